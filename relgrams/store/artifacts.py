"""An artifact: the immutable Parquet files of one stage, in a folder named by their fingerprint."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.table import Table
from relgrams.store import parquet
from relgrams.store.checksums import checksum
from relgrams.store.files import read_json, write_json

log = logging.getLogger(__name__)

Frame = pl.DataFrame | pl.LazyFrame
Outputs = Mapping[str, Frame | Iterable[Frame]]
"""Tables by name. A large one comes as several frames, each of which becomes a file."""

RECORD = "artifact.json"
WRITERS = 2
"""Files that are encoded while the stage makes its next frame. Each holds a frame in memory."""


@dataclass(frozen=True)
class ParquetFile:
    """One Parquet file of a table."""

    file: Path
    rows: int
    size: int
    checksum: str


class StoredTable:
    """A table as the files that hold it."""

    def __init__(self, name: str, parts: Sequence[ParquetFile], makers: Sequence["Artifact"]) -> None:
        self.name = name
        self.parts = parts
        self.makers = makers
        self.rows = sum(part.rows for part in parts)
        self.content = digest(*sorted(part.checksum for part in parts))
        """A hash of its bytes. A stage that is rebuilt to the same bytes disturbs nothing after it."""
        self.files = [part.file for part in parts]
        self.pieces: dict[str, StoredTable] = {}
        """Its rows in each shard or partition, if it was made in those."""

    def scan(self) -> pl.LazyFrame:
        declared = TABLES[self.name]
        if not self.files:
            return declared.empty().lazy()
        # A batch of records outlives the code that wrote it, and lacks any field that was declared since.
        schema = None if declared.user_columns else declared.schema
        return pl.scan_parquet(
            self.files, schema=schema, missing_columns="insert", glob=False, hive_partitioning=False
        )

    def detached(self) -> "StoredTable":
        """A copy that can be scanned, and is small enough to send to a worker."""
        table = copy(self)
        table.parts, table.makers, table.pieces = [], [], {}
        return table

    @property
    def declared(self) -> Table:
        """Its declaration, with any of the user's columns."""
        return TABLES[self.name].with_user_columns(self.scan().collect_schema())


StoredTables = dict[str, StoredTable]


class Artifact:
    """A folder of tables, with the record of what made them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record: dict[str, Any] = read_json(folder / RECORD)
        self.tables: StoredTables = {
            name: StoredTable(
                name,
                [ParquetFile(folder / f["path"], f["rows"], f["bytes"], f["hash"]) for f in files],
                [self],
            )
            for name, files in self.record["tables"].items()
        }

    @property
    def validation_file(self) -> Path:
        return self.folder / "validation.json"

    def validation(self) -> dict[str, Any]:
        """The results of each table's suite. Results that cannot be read count as none."""
        try:
            return read_json(self.validation_file)
        except (FileNotFoundError, ValueError):
            return {}

    @classmethod
    def find(cls, folder: Path) -> "Artifact | None":
        """The artifact in `folder`, if there is one and every byte of it is as it was written."""
        if not folder.exists():
            return None
        try:
            artifact = cls(folder)
            parts = [part for table in artifact.tables.values() for part in table.parts]
            if artifact.record["seal"] == _seal(artifact.record) and all(
                checksum(part.file) == part.checksum for part in parts
            ):
                return artifact
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            pass
        log.warning("The artifact %s is damaged, so it is made again.", folder)
        return None

    @classmethod
    def write(cls, folder: Path, outputs: Outputs, lineage: Mapping[str, Any]) -> "Artifact":
        """Write `outputs`, in their declared types and order, into the empty `folder`."""
        tables = {name: _named(folder, name, files) for name, files in _write(folder, outputs).items()}
        record = {"lineage": lineage, "tables": tables}
        write_json(folder / RECORD, record | {"seal": _seal(record)})
        return cls(folder)


def gather(artifacts: Mapping[str, Artifact], name: str) -> StoredTable:
    """One table from the artifacts of its shards or partitions, each under the name of that."""
    pieces = {
        piece: artifact.tables[name] for piece, artifact in artifacts.items() if name in artifact.tables
    }
    parts = [part for table in pieces.values() for part in table.parts]
    whole = StoredTable(name, parts, [maker for table in pieces.values() for maker in table.makers])
    whole.pieces = pieces
    return whole


def part_names(table: str, count: int) -> list[str]:
    """Where a table's files go, in an artifact and in a release."""
    return [f"{table}.parquet"] if count == 1 else [f"{table}/part-{n:05}.parquet" for n in range(count)]


def _seal(record: Mapping[str, Any]) -> str:
    return digest(repr(record["lineage"]), repr(record["tables"]))


def _write(folder: Path, outputs: Outputs) -> dict[str, dict[Path, int]]:
    """The rows in each file of each table."""
    written: dict[str, dict[Path, int]] = {name: {} for name in outputs}
    writing: deque[Future[None]] = deque()
    with ThreadPoolExecutor(WRITERS) as pool:
        for name, files in written.items():
            for rows in _conformed(TABLES[name], outputs[name]):
                if len(writing) == WRITERS:
                    writing.popleft().result()
                file = folder / f"{name}.{len(files)}"
                writing.append(pool.submit(parquet.write, rows, TABLES[name], file, sum(files.values())))
                files[file] = rows.height
        for future in writing:
            future.result()
    return written


def _conformed(table: Table, frames: Frame | Iterable[Frame]) -> Iterator[pl.DataFrame]:
    """At least one frame, each in the declared types and order."""
    rows = None
    for frame in [frames] if isinstance(frames, Frame) else frames:
        rows = table.typed(frame.lazy()).collect()
        yield rows if rows.select(table.in_order.slice(1).all()).item() else table.conform(rows)
    if rows is None:
        yield table.empty()


def _named(folder: Path, table: str, written: Mapping[Path, int]) -> list[dict[str, Any]]:
    """Give a table's files their lasting names. Returns their entries in the record."""
    entries = []
    for (draft, rows), name in zip(written.items(), part_names(table, len(written)), strict=True):
        file = folder / name
        file.parent.mkdir(exist_ok=True)
        draft.rename(file)
        entries.append({"path": name, "rows": rows, "bytes": file.stat().st_size, "hash": checksum(file)})
    return entries
