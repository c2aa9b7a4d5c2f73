"""Take synthetic tuples through the count stage, for its time and memory; then time `next` on the result."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

import relgrams
from benchmarks.grams_pairs import DOCUMENT_TUPLES
from relgrams.grams.counting import count
from relgrams.grams.levels import in_words
from relgrams.ids import content_id
from relgrams.release.format import FORMAT_VERSION, MANIFEST
from relgrams.schemas.corpus import SENTENCES
from relgrams.schemas.entities import EXTRACTIONS
from relgrams.schemas.extraction import ARGUMENT_TYPES
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact

FILE_TUPLES = DOCUMENT_TUPLES * 20_000
QUOTED_TUPLES = 10_000_000
"""Only a corpus this small gets sentences, which `next` reads and counting does not."""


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
        confidence=random.random(size, np.float32),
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
        if size <= QUOTED_TUPLES:
            text = pl.format("{} and so on, for the length of a sentence of news, " * 3, *[in_words()] * 3)
            sentences = rows.filter(pl.col("position") % 2 == 0).select("doc_id", "sentence_no", text=text)
            sentences.write_parquet(folder / f"sentences.{first:012}", row_group_size=SENTENCES.row_group)


def run_stage(folder: Path) -> tuple[float, float, int]:
    """Count, and write the tables as a run does. Return the seconds, the peak gigabytes and the rows of pairs."""
    settings, extractions = Settings(), pl.scan_parquet(folder / "extractions.*")
    relgrams.count_pairs(extractions.head(100))  # Loads the compiled kernels.
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        outputs = count(
            extractions, grams=settings.grams, resources=settings.resources, scratch=Path(scratch)
        )
        tables = Artifact.write(folder, outputs, {}).tables
    seconds = time.perf_counter() - start

    files = {name: [part.file for part in table.parts] for name, table in tables.items()}
    files |= {name: sorted(folder.glob(f"{name}.*")) for name in ("extractions", "sentences")}
    resources = [
        {"path": str(file.relative_to(folder)), "table": name} for name in files for file in files[name]
    ]
    about = {"format_version": FORMAT_VERSION, "settings": settings.model_dump(mode="json")}
    (folder / MANIFEST).write_text(
        json.dumps({"version": "synthetic", "resources": resources, "relgrams": about})
    )
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, tables["bigram_counts"].rows


def time_next(folder: Path) -> None:
    release = relgrams.open(folder)
    patterns = [f"w{word}; r{rel}; ?" for word in (2, 9, 30, 70) for rel in (1, 3, 8)]
    release.next("w1; r1; ?")
    for options in ({}, {"examples": False}, {"direction": "before", "by": "association"}):
        times = []
        for pattern in patterns:
            start = time.perf_counter()
            release.next(pattern, **options)
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"  next {options or ''}: median {median(times):.0f} ms, slowest {max(times):.0f} ms (target 50)"
        )
    start = time.perf_counter()
    command = [sys.executable, "-m", "relgrams", "next", patterns[0], "--data", str(folder)]
    subprocess.run(command, check=True, capture_output=True)
    print(f"  relgrams next: {time.perf_counter() - start:.2f} s (target 1)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuples", type=float, nargs="+", default=[10e6, 100e6])
    parser.add_argument("--folder", type=Path, help="where to work; it needs 0.5 GB for each million tuples")
    options = parser.parse_args()
    rates = []
    for size in map(int, options.tuples):
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            # A process for each step, so that the stage's peak memory is its own.
            with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
                pool.submit(write_corpus, size, Path(folder)).result()
                seconds, gigabytes, rows = pool.submit(run_stage, Path(folder)).result()
            rates.append(seconds / size)
            print(
                f"{size:,} tuples, {rows:,} rows of bigram_counts: {seconds:.0f} s, {gigabytes:.1f} GB (target 8); "
                f"{rates[-1] / rates[0]:.2f}x the first size's time a tuple (target 1.3)",
                flush=True,
            )
            if size <= QUOTED_TUPLES:
                time_next(Path(folder))


if __name__ == "__main__":
    main()
