"""The speed of `annotate` in several processes, by the clock, once each has loaded its models.

    python -m benchmarks.annotation_speed DATA [--workers N] [--articles N]

The entity model runs on a GPU if there is one; `FLAIR_DEVICE=cpu` forbids it.
"""

import argparse
import multiprocessing
import time
from importlib import import_module
from multiprocessing.synchronize import Barrier
from pathlib import Path

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.resources import Resources
from relgrams.store.batches import SHARD_CHARACTERS

LOADING_SECONDS = 600


def sentences(texts: pl.DataFrame) -> int:
    return annotate(texts, ModelSettings(), threads=1).height


def load(loaded: Barrier) -> None:
    import_module("relgrams.gc_tuning")
    sentences(pl.DataFrame({"text_id": ["0"], "text": ["Ann Lee left."]}))
    loaded.wait()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--workers", type=int, default=Resources().workers)
    options.add_argument("--articles", type=int, help="by default, all of AllSides")
    given = options.parse_args()

    news = pl.read_ndjson(given.data / "news/allsides.jsonl.gz", n_rows=given.articles)
    shard = pl.col("text").str.len_chars().cum_sum() // SHARD_CHARACTERS
    shards = news.select("text", text_id="id", shard=shard).partition_by("shard", include_key=False)
    processes = multiprocessing.get_context("spawn")
    loaded = processes.Barrier(given.workers + 1)
    with processes.Pool(given.workers, load, [loaded]) as pool:
        loaded.wait(LOADING_SECONDS)
        start = time.perf_counter()
        found = sum(pool.imap_unordered(sentences, shards))
        seconds = time.perf_counter() - start
    words = news["text"].str.count_matches(r"\S+").sum()
    print(f"{words:,} words, {found:,} sentences: {seconds:.0f} s, {words / seconds:,.0f} words a second")


if __name__ == "__main__":
    main()
