"""Ranges of whole articles, for work that must fit in memory."""

from collections.abc import Iterator

import polars as pl


def article_ranges(extractions: pl.LazyFrame, tuples: int) -> Iterator[pl.Expr]:
    """Filters that cut the articles into ranges of `doc_id`, each with about this many tuples. At least one."""
    sizes = extractions.group_by("doc_id").len().sort("doc_id").collect()
    if sizes.is_empty():
        yield pl.lit(True)
    batch = (pl.col("len").cast(pl.Int64).cum_sum() - pl.col("len")) // tuples
    ranges = sizes.group_by(batch=batch).agg(first=pl.min("doc_id"), last=pl.max("doc_id")).sort("batch")
    for _, first, last in ranges.iter_rows():
        yield pl.col("doc_id").is_between(pl.lit(first), pl.lit(last))
