"""Counting on disk: a timeline for each group of levels, and partitions of it that are counted one by one.

A partition is a range of tuple ids. Its postings lead straight to the windows that it needs, so no partition scans
the corpus.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams import kernels
from relgrams.grams.kernels import Array, Timeline
from relgrams.grams.levels import TYPED_PARTS
from relgrams.grams.vocabulary import numbered
from relgrams.grams.windows import Search, count_codes, encode, global_positions, split_codes, starts_of

TIMELINE_COLUMNS = ("doc_id", "position", *TYPED_PARTS, "arg1_referent", "arg2_referent")

# Each partition maps the whole timeline anew, which would cost quadratic time if their number kept growing.
MOST_RANGES = 32
FEWEST_ROUNDS = 12

ARRAY_TYPES = {
    "ids": np.int64,
    "counts": np.int64,
    "positions": np.int64,
    "codes": np.int32,
    "coref_ids": np.int32,
    "postings": np.uint32,
    "starts": np.int64,
}


@dataclass(frozen=True)
class TimelineFiles:
    """The timeline of some levels, as flat arrays in a folder. It omits tuples too rare for any kept pair."""

    folder: Path
    levels: Sequence[str]
    min_documents: int

    @property
    def holds(self) -> pl.Expr:
        """Whether a tuple, with its `level` and `documents`, is on this timeline."""
        return pl.col("level").is_in(self.levels) & (pl.col("documents") >= self.min_documents)

    def create(self) -> Self:
        self.folder.mkdir()
        for name in ARRAY_TYPES:
            (self.folder / name).write_bytes(b"")
        return self

    def add_tuples(self, tuples: pl.DataFrame) -> None:
        """Add to the vocabulary. Ids must come in order, within a call and from one to the next."""
        kept = tuples.select("tuple_id", "count", "level", "documents").filter(self.holds)
        self._append(ids=kept["tuple_id"], counts=kept["count"])

    def add_documents(self, occurrences: pl.DataFrame) -> None:
        """Add whole documents, as `occurrences_of` gives them, once the vocabulary is complete."""
        ids = self.array("ids")
        if not len(ids):
            return
        # Row by row, a position's tuples lie together and the positions stay in order.
        tuples = occurrences.select(self.levels).fill_null(-1).to_numpy(order="c").ravel()
        distinct, ranks = encode(pl.Series(tuples))
        places = np.searchsorted(ids, distinct).clip(max=len(ids) - 1)
        codes = np.where(ids[places] == distinct, places, -1)[ranks]
        kept = np.flatnonzero(codes >= 0)
        rows = occurrences.select("global_position", "coref1", "coref2")[kept // len(self.levels)]
        self._append(
            positions=rows["global_position"],
            codes=codes[kept],
            coref_ids=rows.drop("global_position").to_numpy(),
        )

    def index(self) -> None:
        """Build the postings, once the documents are all in."""
        codes, starts = self.array("codes"), starts_of(self.array("counts"))
        postings = np.empty(len(codes), np.uint32)
        kernels.fill_postings(codes, starts, postings)
        self._append(postings=postings, starts=starts)

    def array(self, name: str) -> Array:
        """One array, mapped into memory."""
        path, dtype = self.folder / name, ARRAY_TYPES[name]
        # Copy-on-write counts as writable, so Numba reuses the code that it compiled for arrays in memory.
        return np.asarray(np.memmap(path, dtype, mode="c")) if path.stat().st_size else np.empty(0, dtype)

    def timeline(self, *, sharing: bool) -> Timeline:
        line = Timeline(*map(self.array, Timeline._fields))
        coref_ids = line.coref_ids.reshape(-1, 2)
        return line._replace(coref_ids=coref_ids if sharing else coref_ids[:0])

    def _append(self, **arrays: npt.ArrayLike) -> None:
        for name, values in arrays.items():
            with (self.folder / name).open("ab") as file:
                np.ascontiguousarray(values, ARRAY_TYPES[name]).tofile(file)


def occurrences_of(
    extractions: pl.DataFrame, ids: list[pl.Series], strings: pl.Series, first_document: int
) -> pl.DataFrame:
    """Counted extractions in order: each one's `global_position`, its `ids` by level, and what its arguments refer to.

    Two arguments corefer if they have the same referent or, where they have none, the same word.
    """
    positions = global_positions(extractions["doc_id"], extractions["position"])
    arguments = pl.concat([extractions["arg1"], extractions["arg2"]]).replace("", None)
    referents = pl.concat([extractions["arg1_referent"], extractions["arg2_referent"]]).cast(pl.Int32)
    by_word = (-1 - numbered(arguments, strings).cast(pl.Int32)).fill_null(0)
    coref_ids = (referents + 1).zip_with(referents.is_not_null(), by_word)
    occurrences = pl.DataFrame(ids).with_columns(
        global_position=positions + (first_document << kernels.DOCUMENT_SHIFT),
        coref1=coref_ids[: extractions.height],
        coref2=coref_ids[extractions.height :],
    )
    return occurrences.sort("global_position")


@dataclass(frozen=True)
class IdRange:
    """One partition's work. It is done in rounds of at most `cooccurrences`, or of one tuple."""

    files: TimelineFiles
    codes: range
    search: Search
    cooccurrences: int
    workers: int


def id_ranges(files: TimelineFiles, search: Search, cooccurrences: int, workers: int) -> Iterator[IdRange]:
    """Cut a timeline's tuples into partitions."""
    starts = files.array("starts")
    occurrences = max(FEWEST_ROUNDS * cooccurrences // search.reach, int(starts[-1]) // MOST_RANGES)
    for codes in split_codes(starts, range(len(starts) - 1), occurrences):
        yield IdRange(files, codes, search, cooccurrences, workers)


def count_range(part: IdRange) -> Iterator[pl.DataFrame]:
    """One partition's counts, in order."""
    files, search = part.files, part.search
    line, ids = files.timeline(sharing="shared" in search.tallies), files.array("ids")
    rounds = split_codes(line.starts, part.codes, part.cooccurrences // search.reach)
    counted = (count_codes(line, ids, codes, search, part.workers) for codes in rounds)
    return _merged(counted, part.cooccurrences)


def write_part(part: IdRange) -> list[Path]:
    """Count one partition into Arrow files. Any process that can see the timeline's folder may do it."""
    side, paths = "before" if part.search.backward else "after", []
    for number, counts in enumerate(count_range(part)):
        paths.append(part.files.folder / f"{side}-{part.codes.start}-{number}.arrow")
        counts.write_ipc(paths[-1])
    return paths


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
