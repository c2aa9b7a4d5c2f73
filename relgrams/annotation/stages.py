"""The annotate stage, which runs on one shard of texts."""

import polars as pl

from relgrams.annotation import annotate as annotator
from relgrams.annotation.settings import ModelSettings


def annotate(texts: pl.LazyFrame, *, models: ModelSettings) -> dict[str, pl.DataFrame]:
    """Parse the texts and find their names, on one thread: each core has a worker of its own."""
    return {"parses": annotator.annotate(texts.collect(), models, threads=1)}
