"""Counting on disk: a timeline for each group of levels, and ranges of its tuples that are counted one by one.

A range's postings lead straight to the windows that it needs, so no range scans the corpus.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams import kernels
from relgrams.grams.kernels import COUNT, DOCUMENTS, Array, Limits, Timeline
from relgrams.grams.windows import TALLIES, Tallying, count_codes, split_codes, starts_of

# Each range maps the whole timeline anew, which would cost quadratic time if their number kept growing.
MOST_RANGES = 32
FEWEST_ROUNDS = 12

LOCATING_COLUMNS = ("global_position", "coref1", "coref2")
ARRAY_TYPES = {
    "slots": np.int32,
    "ids": np.int64,
    "numbers": np.int64,
    "counts": np.int32,
    "documents": np.int32,
    "first_counted": np.bool_,
    "positions": np.int64,
    "codes": np.int32,
    "coref_ids": np.int32,
    "postings": np.uint32,
    "starts": np.int64,
}


class TimelineFiles:
    """The timeline of some levels, as flat arrays in a folder.

    A layer's own documents go in first, and their tuples get codes in order of appearance. Of the earlier
    documents, only occurrences of those tuples follow.
    """

    def __init__(self, folder: Path, levels: Sequence[str], extractions: int) -> None:
        self.folder = folder
        self.levels = levels
        self.tuples = self.rows = self.own_rows = 0
        folder.mkdir(parents=True)
        most = extractions * len(levels)
        lengths = {"ids": most, "slots": 1 << (most * 3 // 2).bit_length()}
        for name, dtype in ARRAY_TYPES.items():
            with (folder / name).open("wb") as file:
                file.truncate(lengths.get(name, 0) * np.dtype(dtype).itemsize)

    def add_own(self, occurrences: pl.DataFrame) -> Array:
        """Add some of the layer's occurrences. Returns, for each row and level, whether its tuple is new there.

        A row with no `global_position` makes its tuples known, but is not counted.
        """
        codes = self._add(occurrences, learn=True)
        highest = np.maximum.accumulate(np.append(self.tuples - 1, codes))
        self.tuples, self.own_rows = int(highest[-1]) + 1, self.rows
        return (codes > highest[:-1]).reshape(-1, len(self.levels))

    def add_earlier(self, occurrences: pl.DataFrame) -> None:
        """Add occurrences of earlier layers, once the layer's own are all in."""
        self._add(occurrences, learn=False)

    def _add(self, occurrences: pl.DataFrame, *, learn: bool) -> Array:
        # Row by row, a position's tuples lie together and the positions stay in order.
        ids = np.column_stack([occurrences[level].fill_null(-1).to_numpy() for level in self.levels]).ravel()
        codes = kernels.find_codes(ids, self.array("slots"), self.array("ids"), self.tuples, learn)
        given = (occurrences[name].fill_null(-1).to_numpy(writable=True) for name in LOCATING_COLUMNS)
        positions, known, coref_ids = kernels.timeline_rows(codes, len(self.levels), *given)
        self.append(positions=positions, codes=known, coref_ids=coref_ids)
        self.rows += len(known)
        return codes

    def index(self, min_documents: float) -> None:
        """Count the tuples, drop the occurrences of those too rare for any kept pair, and build the postings."""
        positions, codes = self.array("positions"), self.array("codes")
        own, earlier = (
            kernels.tally_tuples(positions[rows], codes[rows], self.tuples)
            for rows in (slice(self.own_rows), slice(self.own_rows, None))
        )
        counts, documents = own[COUNT] + earlier[COUNT], own[DOCUMENTS] + earlier[DOCUMENTS]
        self.append(counts=counts, documents=documents, first_counted=(counts > 0) & (earlier[COUNT] == 0))
        kept = documents >= min_documents
        kernels.keep_tuples(positions, codes, self.array("coref_ids").reshape(-1, 2), kept)
        starts = starts_of(counts * kept)
        self.rows, self.own_rows = int(starts[-1]), int(own[COUNT].sum(where=kept))
        postings = np.empty(self.rows, np.uint32)
        kernels.fill_postings(codes[: self.rows], starts, postings)
        self.append(postings=postings, starts=starts)

    def array(self, name: str) -> Array:
        """One array, mapped into memory."""
        path, dtype = self.folder / name, ARRAY_TYPES[name]
        return np.asarray(np.memmap(path, dtype, mode="r+")) if path.stat().st_size else np.empty(0, dtype)

    def append(self, **arrays: npt.ArrayLike) -> None:
        for name, values in arrays.items():
            with (self.folder / name).open("ab") as file:
                np.ascontiguousarray(values, ARRAY_TYPES[name]).tofile(file)

    def timeline(self) -> Timeline:
        positions, codes, postings = (
            self.array(name)[: self.rows] for name in ("positions", "codes", "postings")
        )
        coref_ids = self.array("coref_ids").reshape(-1, 2)[: self.rows]
        return Timeline(positions, codes, coref_ids, postings, self.array("starts"), self.own_rows)


@dataclass(frozen=True)
class CodeRange:
    """Some tuples whose pairs are to be counted, in rounds of at most `cooccurrences`, or of one tuple."""

    files: TimelineFiles
    codes: range
    tallying: Tallying
    cooccurrences: int
    workers: int


def code_ranges(
    files: TimelineFiles, limits: Limits, cooccurrences: int, workers: int
) -> Iterator[CodeRange]:
    """Cut an indexed timeline's tuples into ranges."""
    line = files.timeline()
    tallying = Tallying(limits, kernels.most_neighbours(line.positions, limits.window), TALLIES)
    occurrences = max(FEWEST_ROUNDS * cooccurrences // tallying.reach, files.rows // MOST_RANGES)
    for codes in split_codes(line.starts, range(files.tuples), occurrences):
        yield CodeRange(files, codes, tallying, cooccurrences, workers)


def count_range(part: CodeRange) -> Iterator[pl.DataFrame]:
    """One range's counts, in order. Their ids are the tuples' `numbers`."""
    line, numbers = part.files.timeline(), part.files.array("numbers")
    rounds = split_codes(line.starts, part.codes, part.cooccurrences // part.tallying.reach)
    counted = (count_codes(line, numbers, codes, part.tallying, part.workers) for codes in rounds)
    return _merged(counted, part.cooccurrences)


def write_range(part: CodeRange) -> list[Path]:
    """Count one range into Arrow files. Any process that can see the timeline's folder may do it."""
    paths = []
    for number, counts in enumerate(count_range(part)):
        paths.append(part.files.folder / f"pairs-{part.codes.start}-{number}.arrow")
        counts.write_ipc(paths[-1])
    return paths


def take_file(path: Path) -> pl.DataFrame:
    """Read an Arrow file, and delete it."""
    with path.open("rb") as file:
        rows = pl.read_ipc(file)
    path.unlink()
    return rows


def _merged(frames: Iterable[pl.DataFrame], most_rows: int) -> Iterator[pl.DataFrame]:
    """Join frames up to `most_rows`. Pruning leaves small ones, and a query pays for each file."""
    waiting: list[pl.DataFrame] = []
    for frame in frames:
        if waiting and sum(map(len, waiting)) + frame.height > most_rows:
            yield pl.concat(waiting)
            waiting = []
        if frame.height:
            waiting.append(frame)
    if waiting:
        yield pl.concat(waiting)
