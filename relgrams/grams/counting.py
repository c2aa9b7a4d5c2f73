"""The count stage: from extractions to the Rel-grams database (Balasubramanian et al. 2012, section 2.1)."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import count as naturals
from math import ceil, inf
from pathlib import Path

import polars as pl

from relgrams.grams import kernels
from relgrams.grams.levels import TYPED_PARTS
from relgrams.grams.partitions import (
    TIMELINE_COLUMNS,
    Part,
    TimelineFiles,
    count_part,
    occurrences_of,
    parts_of,
)
from relgrams.grams.settings import GramSettings
from relgrams.grams.shards import by_hash, by_id_range, scan_shard, scatter
from relgrams.grams.vocabulary import describe, uncounted_tuples
from relgrams.grams.windows import TALLIES, Search
from relgrams.resources import Resources
from relgrams.schemas import grams as schemas
from relgrams.schemas.table import Table

MapParts = Callable[[Callable[[Part], list[Path]], list[Part]], Iterable[list[Path]]]

# Peak memory for each extraction in a shard, and for each meeting in a partition (a row, and its copies).
EXTRACTION_BYTES = 1500
MEETING_BYTES = 250


def count(
    extractions: pl.LazyFrame,
    *,
    grams: GramSettings,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
    map_parts: MapParts = map,
) -> dict[str, pl.DataFrame | Iterator[pl.DataFrame]]:
    """Count tuples and pairs of tuples, at every level of generalization."""
    size = extractions.select(pl.len()).collect().item()
    if not size:
        return {table.name: table.empty() for table in schemas.COUNT_TABLES}
    budget, work = resources.memory_mb * 2**20, scratch / "counting"
    shards = ceil(size * EXTRACTION_BYTES / budget)
    if work.exists():
        shutil.rmtree(work)

    vocabulary = _write_vocabulary(extractions, grams, shards, work)
    timelines = _write_timelines(extractions, vocabulary, grams, shards, work)
    meetings = int(budget / MEETING_BYTES)
    after: list[Part] = []
    before: list[Part] = []
    for files in timelines:
        reach = kernels.most_neighbours(files.array("clocks"), grams.window)
        ahead = Search(grams.window, reach, TALLIES, files.min_documents, neighbour_counts=True)
        least = max(files.min_documents, grams.min_documents)
        back = Search(grams.window, reach, TALLIES[:2], least, backward=True, neighbour_counts=True)
        after += parts_of(files, ahead, meetings, resources.workers)
        before += parts_of(files, back, meetings, resources.workers)
    done = naturals(1)

    def pairs(parts: list[Part]) -> Iterator[pl.DataFrame]:
        for paths in map_parts(count_part, parts):
            for path in paths:
                with path.open("rb") as file:
                    yield pl.read_ipc(file)
                path.unlink()
            progress(next(done), len(after) + len(before))

    def listed(table: Table, wanted: pl.Expr) -> Iterator[pl.DataFrame]:
        return (
            scan_shard(shard).filter(wanted).select(table.schema.names()).collect() for shard in vocabulary
        )

    counted = pl.col("count").is_not_null()
    paired = pl.any_horizontal(files.holds for files in timelines)
    levels = pl.concat(map(scan_shard, vocabulary)).filter(counted).group_by("level")
    return {
        "tuples": listed(schemas.TUPLES, pl.lit(True)),
        "unigram_counts": listed(schemas.UNIGRAM_COUNTS, counted),
        "level_counts": levels.agg(pl.len().cast(pl.Int64).alias("tuples"), pl.sum("count")).collect(),
        "tuple_examples": listed(schemas.TUPLE_EXAMPLES, paired),
        "bigram_counts": pairs(after),
        "preceding_counts": pairs(before),
    }


def _write_vocabulary(extractions: pl.LazyFrame, grams: GramSettings, shards: int, work: Path) -> list[Path]:
    """Describe every tuple, a shard of relations at a time, and regroup the result by ranges of id."""
    columns = ("doc_id", "sentence_no", "position", "confidence", "tuple_id", *TYPED_PARTS)
    grouped = {level: grams.least_documents(group) for group in grams.level_groups for level in group}
    least_documents = dict.fromkeys(schemas.LEVELS, inf) | grouped
    described: list[Path] = []

    def keep(tuples: pl.DataFrame) -> None:
        described.append(work / "by_relation" / f"described-{len(described)}.parquet")
        tuples.write_parquet(described[-1], compression="lz4", statistics=False)

    for shard in scatter(extractions.select(columns), by_hash("rel", shards), work / "by_relation"):
        rows = scan_shard(shard)
        uncounted = uncounted_tuples(rows.filter(pl.col("position").is_null()).collect())
        for tuples in describe(rows.drop_nulls("position").drop("tuple_id").collect(), least_documents):
            keep(tuples)
            uncounted = uncounted.join(tuples, on="tuple_id", how="anti")
        keep(pl.concat([tuples.clear(), uncounted], how="diagonal"))
        shutil.rmtree(shard)
    everything = pl.scan_parquet(described, glob=False, hive_partitioning=False)
    vocabulary = scatter(everything, by_id_range("tuple_id", shards), work / "by_id")
    shutil.rmtree(work / "by_relation")
    return vocabulary


def _write_timelines(
    extractions: pl.LazyFrame, vocabulary: list[Path], grams: GramSettings, shards: int, work: Path
) -> list[TimelineFiles]:
    """Lay out the occurrences of each group of levels, a shard of documents at a time."""
    timelines = [
        TimelineFiles(work / levels[0], levels, grams.least_documents(levels))
        for levels in grams.level_groups
    ]
    for files in timelines:
        files.create()
        for shard in vocabulary:
            files.add_tuples(scan_shard(shard))
    counted = extractions.select(TIMELINE_COLUMNS).drop_nulls("position")
    documents = 0
    for shard in scatter(counted, by_hash("doc_id", shards), work / "by_document"):
        rows = scan_shard(shard).collect()
        occurrences = occurrences_of(rows, documents)
        documents += rows["doc_id"].n_unique()
        for files in timelines:
            files.add_documents(occurrences)
        shutil.rmtree(shard)
    for files in timelines:
        files.index()
    return timelines
