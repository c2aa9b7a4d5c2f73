"""The top values of groups of rows, which do not depend on the order of the rows."""

from collections.abc import Sequence

import polars as pl

ID_BYTES = 6


def commonest(rows: pl.DataFrame, keys: Sequence[str], value: str, most: int) -> pl.DataFrame:
    """For each of `keys`, a list of the `most` values that the most stories have."""
    stories = rows.drop_nulls(value).group_by(*keys, value).agg(pl.col("story").n_unique())
    return stories.group_by(keys).agg(
        pl.col(value).sort_by("story", value, descending=[True, False]).head(most)
    )
