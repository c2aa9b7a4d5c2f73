"""The top values of groups of rows, which do not depend on the order of the rows."""

from collections.abc import Sequence

import polars as pl

ID_BYTES = 6
FEW = 3


def commonest(rows: pl.DataFrame, keys: Sequence[str], value: str, most: int) -> pl.DataFrame:
    """For each of `keys`, a list of the `most` values that the most stories have. Past a `FEW`, each needs two."""
    stories = rows.drop_nulls(value).group_by(*keys, value).agg(pl.col("story").n_unique())
    place = pl.int_range(pl.len()).over(keys)
    return (
        stories.sort("story", value, descending=[True, False])
        .filter(place < most, (place < FEW) | (pl.col("story") > 1))
        .group_by(keys)
        .agg(value)
    )
