"""Rows spread over files by ranges of `tuple_id`, so that each range can be worked on within a memory budget."""

from pathlib import Path

import polars as pl

ID_LIMIT = 2**63


class Shards:
    """Ids are hashes, so equal ranges are balanced, and keep the ids in order."""

    def __init__(self, folder: Path, count: int) -> None:
        folder.mkdir(parents=True)
        self._folder = folder
        self._files: list[list[Path]] = [[] for _ in range(count)]

    def add(self, rows: pl.DataFrame) -> None:
        width = min(-(-ID_LIMIT // len(self._files)), ID_LIMIT - 1)
        shard = (pl.col("tuple_id") // width).clip(upper_bound=len(self._files) - 1)
        pieces = rows.with_columns(shard=shard).partition_by("shard", as_dict=True, include_key=False)
        for number, files in enumerate(self._files):
            files.append(self._folder / f"{number}-{len(files)}.arrow")
            pieces.get((number,), rows.clear()).write_ipc(files[-1])

    def take(self, number: int) -> pl.DataFrame:
        """One range's rows, in the order in which they were added. Its files are deleted."""
        return pl.concat(map(take_file, self._files[number]), rechunk=True)


def take_file(path: Path) -> pl.DataFrame:
    """Read an Arrow file, and delete it."""
    with path.open("rb") as file:
        rows = pl.read_ipc(file)
    path.unlink()
    return rows
