"""Every tuple at every level, with its counts, its commonest arguments and an example."""

from collections.abc import Iterator

import polars as pl

from relgrams.grams.levels import PARTS, at_each_level
from relgrams.schemas.grams import LEVELS

ARGUMENT_VALUES = 3
ARGUMENTS = ("arg1", "arg2")


def describe_levels(extractions: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """`describe` the counted tuples of each level, then list the uncounted ones, which have no counts.

    `extractions` must hold every row of each relation that it holds.
    """
    counted = extractions.filter(pl.col("position").is_not_null())
    known = []
    for level, rows in zip(LEVELS, at_each_level(best_examples_first(counted)), strict=True):
        described = describe(rows, level)
        known.append(described.select("tuple_id"))
        yield described
    uncounted = extractions.filter(pl.col("position").is_null()).with_columns(own_id="tuple_id")
    own = pl.concat(rows.filter(pl.col("tuple_id") == pl.col("own_id")) for rows in at_each_level(uncounted))
    unknown = own.select("tuple_id", *PARTS, "level").unique("tuple_id")
    yield pl.concat(
        [described.clear(), unknown.join(pl.concat(known), on="tuple_id", how="anti")], how="diagonal"
    )


def best_examples_first(extractions: pl.DataFrame) -> pl.DataFrame:
    """Put the surest extractions first, and number the documents in `doc_no`."""
    numbered = extractions.with_columns(doc_no=pl.col("doc_id").rank("dense"))
    return numbered.sort(-pl.col("confidence"), "doc_no", "sentence_no")


def describe(rows: pl.DataFrame, level: str) -> pl.DataFrame:
    """One row a tuple, from its occurrences at one level. The first occurrence is the example."""
    tuples = rows.group_by("tuple_id").agg(
        pl.col(*PARTS, "level", "doc_id", "sentence_no").first(),
        count=pl.len().cast(pl.Int64),
        documents=pl.col("doc_no").n_unique().cast(pl.Int64),
    )
    none = pl.lit([], pl.List(pl.String))
    for arg, kind in zip(ARGUMENTS, LEVELS[level], strict=True):
        if kind == "word":
            tuples = tuples.with_columns(none.alias(f"{arg}_values"))
        else:
            values = _commonest(rows.select("tuple_id", value=f"{arg}_word"))
            tuples = tuples.join(values, on="tuple_id", how="left")
            tuples = tuples.with_columns(pl.col("value").fill_null(none).alias(f"{arg}_values")).drop("value")
    return tuples


def _commonest(values: pl.DataFrame) -> pl.DataFrame:
    counts = values.filter(pl.col("value") != "").group_by("tuple_id", "value").len()
    ranked = counts.sort("len", "value", descending=[True, False])
    return ranked.group_by("tuple_id").agg(pl.col("value").head(ARGUMENT_VALUES))
