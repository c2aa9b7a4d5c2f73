"""In how many independent stories two things stand within a few sentences of each other."""

from collections.abc import Iterator

import numpy as np
import polars as pl

REACH = 3
"""Sentences this far apart are in one passage. They hold about ten tuples, the paper's window."""

BLOCK_MEETINGS = 4_000_000
"""About this many meetings are held at once."""


def clock() -> pl.Expr:
    """A number for each row's sentence, in reading order, with documents far apart."""
    return pl.col("doc_id").rank("dense").cast(pl.Int64) * 2**32 + pl.col("sentence_no")


def meetings(anchors: pl.DataFrame, others: pl.DataFrame, reach: int) -> Iterator[pl.DataFrame]:
    """Blocks of `code`, `other` and the `stories` in which they are at most `reach` sentences apart.

    Both frames have `code` and `clock`, and `anchors` has `story`. A block holds all the rows of its codes.
    """
    others = others.sort("clock")
    clocks, codes = others["clock"].to_numpy(), others["code"]
    anchors = anchors.sort("code")
    at = anchors["clock"].to_numpy()
    spans = anchors.select(
        "code",
        pl.col("story").rank("dense"),
        low=pl.Series(np.searchsorted(clocks, at - reach)),
        high=pl.Series(np.searchsorted(clocks, at + reach, "right")),
    ).filter(pl.col("high") > pl.col("low"))
    spans = spans.with_columns(block=(pl.col("high") - pl.col("low")).cum_sum() // BLOCK_MEETINGS)
    for part in spans.with_columns(pl.min("block").over("code")).partition_by("block"):
        met = part.select("code", "story", other=pl.int_ranges("low", "high", dtype=pl.UInt32)).explode(
            "other"
        )
        met = met.with_columns(other=codes.gather(met["other"]))
        yield met.unique().group_by("code", "other").agg(stories=pl.len())
