"""The count stage: from extractions to the Rel-grams database (Balasubramanian et al. 2012, section 2.1)."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import count as naturals
from math import ceil
from pathlib import Path

import polars as pl

from relgrams.corpus.ranges import article_ranges
from relgrams.grams import kernels
from relgrams.grams.levels import ids_by_level
from relgrams.grams.partitions import (
    TIMELINE_COLUMNS,
    IdRange,
    TimelineFiles,
    count_range,
    id_ranges,
    occurrences_of,
    write_part,
)
from relgrams.grams.settings import GramSettings
from relgrams.grams.shards import Shards, take_file
from relgrams.grams.vocabulary import merge, spelt_out, strings_in, tally, uncounted_tuples
from relgrams.grams.windows import TALLIES, Search
from relgrams.resources import Resources
from relgrams.schemas import grams as schemas
from relgrams.schemas.table import Table

MapParts = Callable[[Callable[[IdRange], list[Path]], list[IdRange]], Iterable[list[Path]]]

# Peak memory for each extraction in a range of articles, and for each co-occurrence in a partition.
EXTRACTION_BYTES = 1500
COOCCURRENCE_BYTES = 250


def count(
    extractions: pl.LazyFrame,
    *,
    grams: GramSettings,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
    map_parts: MapParts | None = None,
) -> dict[str, pl.DataFrame | Iterator[pl.DataFrame]]:
    """Count tuples and pairs of tuples, at every level of generalization. `map_parts` counts on other machines."""
    size = extractions.select(pl.len()).collect().item()
    if not size:
        return {table.name: table.empty() for table in schemas.COUNT_TABLES}
    budget, work = resources.memory_mb * 2**20, scratch / "counting"
    rows_at_once = max(1, int(budget / EXTRACTION_BYTES))
    if work.exists():
        shutil.rmtree(work)

    strings = strings_in(extractions)
    vocabulary, timelines = _lay_out(
        extractions, strings, grams, rows_at_once, ceil(size / rows_at_once), work
    )
    cooccurrences = int(budget / COOCCURRENCE_BYTES)
    after: list[IdRange] = []
    before: list[IdRange] = []
    for files in timelines:
        reach = kernels.most_neighbours(files.array("positions"), grams.window)
        ahead = Search(grams.window, reach, TALLIES, files.min_documents, neighbour_counts=True)
        least = max(files.min_documents, grams.min_documents)
        back = Search(grams.window, reach, TALLIES[:2], least, backward=True, neighbour_counts=True)
        after += id_ranges(files, ahead, cooccurrences, resources.workers)
        before += id_ranges(files, back, cooccurrences, resources.workers)
    done = naturals(1)

    def pairs(parts: list[IdRange]) -> Iterator[pl.DataFrame]:
        counted: Iterable[Iterable[pl.DataFrame]] = map(count_range, parts)
        if map_parts:
            counted = (map(take_file, paths) for paths in map_parts(write_part, parts))
        for frames in counted:
            yield from frames
            progress(next(done), len(after) + len(before))

    def listed(table: Table, wanted: pl.Expr) -> Iterator[pl.DataFrame]:
        for rows in ranges:
            yield spelt_out(rows.filter(wanted).select(table.schema.names()).collect(), strings)

    ranges = [pl.scan_ipc(path, glob=False, hive_partitioning=False) for path in vocabulary]
    counted = pl.col("count") > 0
    paired = pl.any_horizontal(files.holds for files in timelines)
    levels = pl.concat(ranges).filter(counted).group_by("level")
    return {
        "tuples": listed(schemas.TUPLES, pl.lit(True)),
        "unigram_counts": listed(schemas.UNIGRAM_COUNTS, counted),
        "level_counts": spelt_out(
            levels.agg(pl.len().cast(pl.Int64).alias("tuples"), pl.sum("count")).collect(), strings
        ),
        "tuple_examples": listed(schemas.TUPLE_EXAMPLES, paired),
        "bigram_counts": pairs(after),
        "preceding_counts": pairs(before),
    }


def _tally_articles(
    extractions: pl.LazyFrame,
    strings: pl.Series,
    rows_at_once: int,
    tuples: Shards,
    values: Shards,
    work: Path,
) -> list[Path]:
    """Tally a range of articles at a time. Returns the files of their occurrences, in order."""
    columns = ("sentence_no", "confidence", "tuple_id", *TIMELINE_COLUMNS)
    files: list[Path] = []
    documents = 0
    for within in article_ranges(extractions, rows_at_once):
        rows = extractions.filter(within).select(columns).collect()
        counted = rows.drop_nulls("position")
        ids = list(ids_by_level(counted))
        found, behind = tally(counted, ids, strings)
        tuples.add(
            pl.concat(
                [found, uncounted_tuples(rows.filter(pl.col("position").is_null()), strings)], how="diagonal"
            )
        )
        values.add(behind)
        files.append(work / f"occurrences-{len(files)}.arrow")
        occurrences_of(counted, ids, strings, documents).write_ipc(files[-1])
        documents += counted["doc_id"].n_unique()
    return files


def _lay_out(
    extractions: pl.LazyFrame,
    strings: pl.Series,
    grams: GramSettings,
    rows_at_once: int,
    shards: int,
    work: Path,
) -> tuple[list[Path], list[TimelineFiles]]:
    """Write every tuple, in files by range of id, and the timeline of each group of levels."""
    tuples, values = Shards(work / "tuples", shards), Shards(work / "values", shards)
    occurrences = _tally_articles(extractions, strings, rows_at_once, tuples, values, work)

    timelines = [
        TimelineFiles(work / levels[0], levels, grams.least_documents(levels)).create()
        for levels in grams.level_groups
    ]
    least = {level: files.min_documents for files in timelines for level in files.levels}
    vocabulary = [work / f"vocabulary-{number}.arrow" for number in range(shards)]
    for number, path in enumerate(vocabulary):
        rows = merge(tuples.take(number), values.take(number), strings, least)
        rows.write_ipc(path, compression="lz4")
        for files in timelines:
            files.add_tuples(rows)
    for rows in map(take_file, occurrences):
        for files in timelines:
            files.add_documents(rows)
    for files in timelines:
        files.index()
    return vocabulary, timelines
