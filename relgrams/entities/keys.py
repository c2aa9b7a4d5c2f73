"""The key under which a name is looked up, and the user's splits, which change it."""

import polars as pl

from relgrams.english.folding import name_key
from relgrams.entities.settings import EntitySettings


def folded(column: str) -> pl.Expr:
    def fold_all(names: pl.Series) -> pl.Series:
        distinct = names.drop_nulls().unique().to_list()
        return names.replace_strict(
            distinct, list(map(name_key, distinct)), default=None, return_dtype=pl.String
        )

    return pl.col(column).map_batches(fold_all, return_dtype=pl.String, is_elementwise=True)


def with_keys(names: pl.LazyFrame, settings: EntitySettings) -> pl.LazyFrame:
    """Rows of `text_names` with `key`, `form_key` and `detached`, which marks a name that the user split off.

    Where an article takes one name of a split for another, the form as written stands. `local_name` is
    `full_name` but for that.
    """
    names = names.with_columns(key=folded("full_name"), form_key=folded("form"))
    names = names.with_columns(local_name="full_name", detached=False)
    for group in settings.split:
        # "Isis" and "ISIS" have one key, so they are told apart as written.
        exact = len(set(map(name_key, group))) < len(group)
        listed = list(group if exact else map(name_key, group))
        full, form = (pl.col("local_name"), pl.col("form")) if exact else (pl.col("key"), pl.col("form_key"))
        stands = form.is_in(listed[1:]) | (form.is_in(listed) & full.is_in(listed))
        names = names.with_columns(
            local_name=pl.when(stands).then("form").otherwise("local_name"),
            key=pl.when(stands).then("form_key").otherwise("key"),
        )
        detached = full.is_in(listed[1:])
        names = names.with_columns(
            key=pl.when(detached & exact).then("=" + full).otherwise("key"),
            detached=pl.col("detached") | detached,
        )
    return names
