"""One worker's memory as it annotates and extracts a corpus, shard by shard.

python -m benchmarks.extraction_memory DATA [--entities spacy] [--articles N]
"""

import argparse
import gzip
import json
import resource
from itertools import islice
from pathlib import Path

import polars as pl
import psutil

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.extraction.stages import extract_rules


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--entities", default=ModelSettings().entities)
    options.add_argument("--articles", type=int, help="by default, all")
    options.add_argument("--shard", type=int, default=250)
    given = options.parse_args()
    models = ModelSettings(entities=given.entities)
    done = 0
    with gzip.open(given.data / "news/allsides.jsonl.gz", "rt", encoding="utf-8") as lines:
        articles = map(json.loads, islice(lines, given.articles))
        while shard := [(article["id"], article["text"]) for article in islice(articles, given.shard)]:
            texts = pl.DataFrame(shard, schema=["text_id", "text"], orient="row")
            extract_rules(annotate(texts, models, threads=1).lazy())
            done += len(shard)
            print(f"{done:7,} articles: {psutil.Process().memory_info().rss >> 20:,} MB", flush=True)
    print(f"Peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10:,} MB")


if __name__ == "__main__":
    main()
