"""Take synthetic tuples through the count stage, for its time and memory; then count a newest layer over them."""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.grams_pairs import DOCUMENT_TUPLES
from relgrams.grams.counting import count
from relgrams.grams.occurrences import list_occurrences
from relgrams.ids import content_id
from relgrams.schemas.entities import EXTRACTIONS
from relgrams.schemas.extraction import ARGUMENT_TYPES
from relgrams.schemas.grams import OCCURRENCES
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact

FILE_TUPLES = DOCUMENT_TUPLES * 20_000
NEWEST_TUPLES = DOCUMENT_TUPLES * 1000


def synthetic(first: int, size: int) -> pl.DataFrame:
    """Extractions skewed as news is: a relation in 12% of them, a third with no `arg2`, half repeating `arg1`."""
    random = np.random.default_rng(first)
    document, position = np.divmod(np.arange(first, first + size), DOCUMENT_TUPLES)

    def words(distinct: int) -> np.ndarray:
        return (np.exp(random.random(size) * np.log(distinct / 1.5)) * 1.5 - 1.5).astype(np.int64)

    fresh = np.where((random.random(size) < 0.5) | (position == 0), np.arange(size), 0)
    numbers = {"arg1": words(1_000_000)[np.maximum.accumulate(fresh)], "arg2": words(1_000_000)}
    relations = np.where(random.random(size) < 0.07, 0, words(100_000))
    rows = pl.DataFrame({**numbers, "rel": relations, "bare": random.random(size) < 0.33})
    types = pl.Series([*ARGUMENT_TYPES, *["person"] * 10, *["other"] * 15])
    filled = pl.when(~pl.col("bare"))
    return rows.select(
        doc_id=pl.Series(document).cast(pl.String).str.zfill(32),
        sentence_no=position // 2,
        position=position,
        clause_no=position % 2,
        arg1=pl.format("w{}", "arg1"),
        rel=pl.format("r{}", "rel"),
        arg2=filled.then(pl.format("w{}", "arg2")).otherwise(pl.lit("")),
        arg1_type=types.gather(numbers["arg1"] % len(types)),
        arg2_type=filled.then(types.gather(numbers["arg2"] % len(types))),
        arg1_referent=pl.col("arg1").cast(pl.Int32),
        arg2_referent=filled.then(pl.col("arg2").cast(pl.Int32)),
    ).with_columns(
        pl.col("sentence_no", "position").cast(pl.Int32), tuple_id=content_id("arg1", "rel", "arg2")
    )


def write_corpus(size: int, folder: Path) -> None:
    for first in range(0, size, FILE_TUPLES):
        rows = synthetic(first, min(FILE_TUPLES, size - first))
        rows.write_parquet(folder / f"extractions.{first:012}", row_group_size=EXTRACTIONS.row_group)
        list_occurrences(rows.lazy())["occurrences"].write_parquet(folder / f"occurrences.{first:012}")


def count_layer(
    folder: Path, extractions: pl.LazyFrame, earlier: pl.LazyFrame, layer: int
) -> tuple[float, str]:
    """Count, and write the tables as a run does. Return the seconds, and all that it cost in words."""
    settings, start, cpu = Settings(), time.perf_counter(), time.process_time()
    with tempfile.TemporaryDirectory(dir=folder) as work:
        given = {"grams": settings.grams, "resources": settings.resources, "scratch": Path(work)}
        tables = Artifact.write(Path(work), count(extractions, earlier, layer=layer, **given), {}).tables
    seconds, gigabytes = (
        time.perf_counter() - start,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20,
    )
    megabytes = sum(part.size for table in tables.values() for part in table.parts) / 1e6
    return seconds, (
        f"{seconds:.0f} s, {time.process_time() - cpu:.0f} CPU s, {gigabytes:.1f} GB; "
        f"{tables['layer_pairs'].rows:,} rows of pairs, {megabytes:,.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuples", type=float, nargs="+", default=[3e6, 30e6])
    parser.add_argument("--folder", type=Path, help="where to work; it needs 0.5 GB for each million tuples")
    options = parser.parse_args()
    nothing, rates = OCCURRENCES.empty().lazy(), []
    for size in map(int, options.tuples):
        # A process for each step, so that its peak memory is its own.
        pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
        with tempfile.TemporaryDirectory(dir=options.folder) as name, pool:
            folder = Path(name)
            pool.submit(write_corpus, size, folder).result()
            pool.submit(count_layer, folder, synthetic(0, 100).lazy(), nothing, 0).result()  # Compiles.
            extractions, occurrences = (
                pl.scan_parquet(folder / f"{table}.*") for table in ("extractions", "occurrences")
            )
            seconds, cost = pool.submit(count_layer, folder, extractions, nothing, 0).result()
            rates.append(seconds / size)
            print(
                f"{size:,} tuples: {cost}; {rates[-1] / rates[0]:.2f}x the first size's time a tuple",
                flush=True,
            )
            newest = synthetic((size // DOCUMENT_TUPLES + 1) * DOCUMENT_TUPLES, NEWEST_TUPLES).lazy()
            _, cost = pool.submit(count_layer, folder, newest, occurrences, 2).result()
            print(f"  a newest layer of {NEWEST_TUPLES:,}: {cost}", flush=True)


if __name__ == "__main__":
    main()
