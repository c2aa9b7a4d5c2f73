"""Sums, top values and ids of groups of rows, none of which depends on the order of the rows."""

from collections.abc import Sequence

import polars as pl

from relgrams.ids import digest

ID_BYTES = 6


def exact_sum(weights: pl.Expr) -> pl.Expr:
    """A sum in millionths, which unlike a sum of floats does not depend on the order of its terms."""
    return ((weights * 1e6).round().cast(pl.Int64).sum() * 1e-6).round(6)


def tally(rows: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """For each of `keys`, its `stories`, and its `vote`: the sum of each story's largest."""
    return (
        rows.group_by(*keys, "story")
        .agg(pl.max("vote"))
        .group_by(keys)
        .agg(exact_sum(pl.col("vote")), stories=pl.len())
    )


def commonest(rows: pl.DataFrame, keys: Sequence[str], value: str, most: int) -> pl.DataFrame:
    """For each of `keys`, a list of the `most` values with the highest vote."""
    best = pl.col(value).sort_by("vote", value, descending=[True, False]).head(most)
    return tally(rows.drop_nulls(value), [*keys, value]).group_by(keys).agg(best)


def with_ids(rows: pl.DataFrame, group: str, part: pl.Expr, name: str) -> pl.DataFrame:
    """Add the column `name`: a hash of the parts of each row's group."""
    groups = rows.group_by(group).agg(parts=part.sort())
    ids = pl.Series([digest(*parts, size=ID_BYTES) for parts in groups["parts"].to_list()], dtype=pl.String)
    return rows.join(groups.select(group, ids.alias(name)), on=group)
