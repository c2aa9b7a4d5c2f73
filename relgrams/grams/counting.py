"""The count stage: from extractions to the Rel-grams database (Balasubramanian et al. 2012, section 2.1).

Counts are stored in layers, oldest articles first. A layer lists only the tuples and pairs that its own articles
hold, each with its total up to the end of that layer, so a new day writes nothing of the older layers again. Layers
that merely added would not be exact: a pair in one old and one new article would be pruned from both.
Nor would it pay to look up the earlier totals: the stored pairs are 25 times as many rows as the occurrences.
"""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from relgrams.buckets import height
from relgrams.grams.kernels import DOCUMENT_SHIFT, Array, Limits
from relgrams.grams.levels import ARGUMENTS, argument_as, at_level
from relgrams.grams.occurrences import COUNTED_COLUMNS, occurrences_of
from relgrams.grams.settings import GramSettings
from relgrams.grams.timelines import (
    CodeRange,
    TimelineFiles,
    code_ranges,
    count_range,
    take_file,
    write_range,
)
from relgrams.resources import Resources
from relgrams.schemas.grams import COUNT_TABLES, LAYER_SIZE, LEVELS, SHARED_AT
from relgrams.stage_kinds import layered

Result = TypeVar("Result")
MapParts = Callable[[Callable[[CodeRange], list[Path]], list[CodeRange]], Iterable[list[Path]]]

# Peak memory for each extraction in a range of articles, and for each co-occurrence in a range of tuples.
EXTRACTION_BYTES = 1500
COOCCURRENCE_BYTES = 250
# The same for each tuple and each row of a timeline that is being indexed.
INDEXED_TUPLE_BYTES, POSTING_BYTES = 45, 4


@layered
def count(
    extractions: pl.LazyFrame,
    earlier_occurrences: pl.LazyFrame,
    *,
    layer: int,
    grams: GramSettings,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
    map_parts: MapParts | None = None,
) -> dict[str, pl.DataFrame | Iterator[pl.DataFrame]]:
    """Count tuples and pairs of tuples, at every level of generalization. `map_parts` counts on other machines."""
    size = height(extractions)
    if not size:
        return {table.name: table.empty() for table in COUNT_TABLES}
    budget, work = resources.memory_bytes, scratch / "counting"
    rows_at_once = max(1, int(budget / EXTRACTION_BYTES))
    shutil.rmtree(work, ignore_errors=True)

    laid_out = Layer(layer, work, _groups(grams), size, resources.workers)
    columns = (*COUNTED_COLUMNS, "sentence_no", "clause_no", "tuple_id")
    for articles in _whole_articles(extractions.select(columns), rows_at_once):
        laid_out.add_own(articles)
    for occurrences in earlier_occurrences.drop("doc_id").collect_batches(chunk_size=rows_at_once):
        laid_out.add_earlier(occurrences)

    def indexed(files: TimelineFiles) -> list[CodeRange]:
        paired = any(files.levels[0] in group for group in grams.level_groups)
        least = grams.least_documents(files.levels)
        files.index(least if paired else inf)
        limits = Limits(grams.window, least, max(least, grams.min_documents))
        return list(code_ranges(files, limits, int(budget / COOCCURRENCE_BYTES), resources.workers))

    largest = max(
        files.tuples * INDEXED_TUPLE_BYTES + files.rows * POSTING_BYTES for files in laid_out.timelines
    )
    with ThreadPoolExecutor(max(1, min(resources.workers, budget // largest))) as pool:
        parts = [part for ranges in pool.map(indexed, laid_out.timelines) for part in ranges]
    return {
        "layer_tuples": map(laid_out.with_counts, laid_out.tuple_files),
        "layer_pairs": (laid_out.as_pairs(rows) for rows in _count_ranges(parts, map_parts, progress)),
        "layer_levels": laid_out.levels(),
        "argument_counts": laid_out.arguments.with_columns(layer=layer),
    }


def _whole_articles(extractions: pl.LazyFrame, rows_at_once: int) -> Iterator[pl.DataFrame]:
    """The rows in one pass, as they are stored: by partition and `doc_id`, which the corpus alone decides."""
    waiting = extractions.clear().collect()
    for batch in extractions.collect_batches(chunk_size=rows_at_once):
        if waiting.height and (new := batch["doc_id"] != waiting["doc_id"][-1]).any():
            yield pl.concat([waiting, batch.filter(~new)])
            waiting, batch = waiting.clear(), batch.filter(new)
        waiting = pl.concat([waiting, batch])
    yield waiting


def _groups(grams: GramSettings) -> list[list[str]]:
    """The groups of levels, each in the order of `LEVELS`; then one of any levels that are in none."""
    grouped = {level for group in grams.level_groups for level in group}
    groups = [*grams.level_groups, LEVELS.keys() - grouped]
    return [[level for level in LEVELS if level in group] for group in groups if group]


def _count_ranges(
    parts: list[CodeRange], map_parts: MapParts | None, progress: Callable[[int, int], None]
) -> Iterator[pl.DataFrame]:
    counted: Iterable[Iterable[pl.DataFrame]] = map(count_range, parts)
    if map_parts:
        counted = (map(take_file, paths) for paths in map_parts(write_range, parts))
    for done, frames in enumerate(counted, 1):
        yield from frames
        progress(done, len(parts))


def count_arguments(extractions: pl.DataFrame) -> pl.DataFrame:
    """How often each word and type is an `arg1`, and an `arg2`."""
    places = [
        extractions.group_by(argument=argument_as(arg, kind)).agg(pl.len().cast(pl.Int64).alias(f"as_{arg}"))
        for arg in ARGUMENTS
        for kind in ("word", "type")
    ]
    return pl.concat(places, how="diagonal").drop_nulls("argument").group_by("argument").sum()


class Layer:
    """A layer as it is laid out on disk: its tuples' words, and a timeline for each group of levels.

    Tuples are numbered in order of appearance. So an extraction's tuples, which share their words, lie together, and
    most pairs are of near numbers. That is what makes the files small.
    """

    def __init__(
        self, number: int, folder: Path, groups: Sequence[Sequence[str]], extractions: int, threads: int
    ) -> None:
        self.number = number
        self.threads = threads
        self.folder = folder
        self.timelines = [TimelineFiles(folder / levels[0], levels, extractions) for levels in groups]
        self.tuple_files: list[Path] = []
        self.arguments = pl.DataFrame()
        self._occurrences = np.zeros(len(LEVELS), np.int64)
        self._next_number = number * LAYER_SIZE
        self._documents = 0

    def _on_each_timeline(self, work: Callable[[TimelineFiles], Result]) -> list[Result]:
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(work, self.timelines))

    def add_own(self, extractions: pl.DataFrame) -> None:
        """Add whole articles of this layer."""
        extractions = extractions.sort(
            pl.col("doc_id").rle_id(), "position", "sentence_no", "clause_no", nulls_last=True
        )
        counted = pl.col("position").is_not_null()
        # An uncounted extraction lists its own tuple, and no generalization of it.
        occurrences = self._located(occurrences_of(extractions)).with_columns(
            pl.when(counted | (pl.col(level) == extractions["tuple_id"])).then(level) for level in LEVELS
        )
        new = np.empty((extractions.height, len(LEVELS)), np.bool_)
        found = self._on_each_timeline(lambda files: files.add_own(occurrences))
        for files, is_new in zip(self.timelines, found, strict=True):
            new[:, _columns(files)] = is_new
        self._number_tuples(extractions, occurrences, new)
        self._occurrences += occurrences.filter(counted).select(pl.col(LEVELS).count()).row(0)
        arguments = [self.arguments, count_arguments(extractions.filter(counted))]
        self.arguments = pl.concat(arguments, how="diagonal").group_by("argument").sum()

    def add_earlier(self, occurrences: pl.DataFrame) -> None:
        """Add rows of earlier layers. They must come in order within each article, but may stop anywhere."""
        located = self._located(occurrences)
        self._on_each_timeline(lambda files: files.add_earlier(located))

    def _located(self, occurrences: pl.DataFrame) -> pl.DataFrame:
        opens = (occurrences["position"] == 0).fill_null(False).cast(pl.Int64)
        documents = self._documents + opens.cum_sum()
        self._documents += int(opens.sum())
        return occurrences.with_columns(
            global_position=documents * 2**DOCUMENT_SHIFT + occurrences["position"]
        )

    def _number_tuples(self, extractions: pl.DataFrame, occurrences: pl.DataFrame, new: Array) -> None:
        """Number the tuples that are `new` at each row and level, and set their words aside."""
        numbers = self._next_number + new.cumsum().reshape(new.shape) - 1
        self._next_number += int(new.sum())
        for files in self.timelines:
            files.append(numbers=numbers[:, _columns(files)][new[:, _columns(files)]])
        tuples = pl.concat(
            extractions.with_columns(tuple_no=numbers[:, column], tuple_id=occurrences[level])
            .filter(new[:, column])
            .select("tuple_no", "tuple_id", "rel", *at_level(level))
            for column, level in enumerate(LEVELS)
        )
        self.tuple_files.append(self.folder / f"tuples-{len(self.tuple_files)}.arrow")
        tuples.sort("tuple_no").write_ipc(self.tuple_files[-1], compression="lz4")

    def _tallies(self, tuples: pl.DataFrame, name: str) -> Array:
        """One of the timelines' arrays by tuple, for a run of consecutive `tuple_no`s."""
        first = tuples["tuple_no"][0] if tuples.height else 0
        values = np.zeros(tuples.height, np.int64)
        for files in self.timelines:
            numbers = files.array("numbers")
            codes = slice(*np.searchsorted(numbers, [first, first + tuples.height]))
            values[numbers[codes] - first] = files.array(name)[codes]
        return values

    def with_counts(self, file: Path) -> pl.DataFrame:
        """Rows of `layer_tuples`, once the timelines are indexed."""
        tuples = take_file(file)
        counts, documents = self._tallies(tuples, "counts"), self._tallies(tuples, "documents")
        return tuples.with_columns(layer=self.number, count=counts, documents=documents)

    def as_pairs(self, counts: pl.DataFrame) -> pl.DataFrame:
        """Rows of `layer_pairs`, from a timeline's counts."""
        repeats = {
            name: pl.when(pl.col(tally) > 0).then(pl.col(tally) - pl.col("documents"))
            for name, tally in (("repeats", "count"), ("preceding_repeats", "preceded"))
        }
        numbered = counts.rename({"first_id": "first_no", "second_id": "second_no"})
        return numbered.with_columns(
            **repeats, overlap=pl.sum_horizontal(SHARED_AT) - pl.col("shared"), layer=self.number
        )

    def levels(self) -> pl.DataFrame:
        """Rows of `layer_levels`, once the timelines are indexed."""
        first_counted = []
        for file in self.tuple_files:
            tuples = pl.read_ipc(file.read_bytes(), columns=["tuple_no", "level"])
            first_counted.append(
                tuples.filter(self._tallies(tuples, "first_counted") > 0)["level"].value_counts()
            )
        distinct = pl.concat(first_counted).group_by("level").agg(tuples=pl.sum("count"))
        totals = pl.DataFrame({"level": list(LEVELS), "count": self._occurrences}).filter(pl.col("count") > 0)
        return totals.join(distinct, on="level", how="left").fill_null(0).with_columns(layer=self.number)


def _columns(files: TimelineFiles) -> list[int]:
    return [list(LEVELS).index(level) for level in files.levels]
