"""What differs between two releases, and which of one's templates, relations and entities became the other's."""

from collections.abc import Callable, Iterable

import polars as pl

from relgrams.release.tables import Tables
from relgrams.schemas.catalogue import TABLES

Source = Callable[[str], pl.LazyFrame]
"""A release's tables by name."""

# Under this overlap of members, two things are unrelated more often than not.
LEAST_OVERLAP = 0.2

HEADLINE_TABLES = ("documents", "rejects", "templates", "entities", "relations", "facts")
"""The tables that people ask about first, and that are quick to compare at any size."""


def _members(kind: str, table: Source) -> pl.LazyFrame:
    """What each thing is made of, in terms that mean the same in every release."""
    if kind == "template":
        return table("template_tuples").select(id="template_id", member="tuple_id")
    if kind == "relation":
        return table("mentions").select(
            id="relation_id", member=pl.concat_str("arg1", "path", "arg2", separator="\t")
        )
    names = pl.concat_list("name", "aliases")
    return table("entities").select(id="entity_id", member=names).explode("member")


def match_ids(before: Source, after: Source) -> pl.DataFrame:
    """The rows of `id_changes`: each earlier thing with the later one that it overlaps most, and the new ones."""
    rows = []
    for kind in ("template", "relation", "entity"):
        old, new = (
            _members(kind, side).drop_nulls().unique().with_columns(size=pl.len().over("id"))
            for side in (before, after)
        )
        # Measured against the smaller, since a growing corpus swells a thing without changing what it is.
        best = (
            old.join(new, on="member", suffix="_new")
            .group_by("id", "id_new", "size", "size_new")
            .agg(common=pl.len())
            .with_columns(overlap=pl.col("common") / pl.min_horizontal("size", "size_new"))
            .filter(pl.col("overlap") >= LEAST_OVERLAP)
            .sort(
                "common",
                pl.col("id") == pl.col("id_new"),
                "overlap",
                "id_new",
                descending=[True, True, True, False],
            )
            .unique("id", keep="first", maintain_order=True)
        )
        kept = (
            old.select("id")
            .unique()
            .join(best, on="id", how="left")
            .select("overlap", previous_id="id", id="id_new")
        )
        added = new.select("id").unique().join(best, left_on="id", right_on="id_new", how="anti")
        rows.append(pl.concat([kept, added], how="diagonal").with_columns(kind=pl.lit(kind)))
    return pl.concat([TABLES["id_changes"].conform(frame).collect() for frame in rows])


def compare(before: Tables, after: Tables, names: Iterable[str] | None = None) -> pl.DataFrame:
    """For each table, its rows before and after, and how many keys were added, removed, or kept with other values."""
    rows = []
    for name in [name for name in names or after.tables if name in before.tables and name != "id_changes"]:
        old, new = before.table(name), after.table(name)
        key = list(TABLES[name].key)
        shared = [column for column in new.collect_schema() if column in old.collect_schema()]
        hashed = [side.select(*key, hash=pl.struct(shared).hash()) for side in (old, new)]
        was, now = pl.col("hash"), pl.col("hash_right")
        counts = (
            hashed[0]
            .join(hashed[1], on=key, how="full", nulls_equal=True)
            .select(
                table=pl.lit(name),
                before=was.count(),
                after=now.count(),
                added=was.null_count(),
                removed=now.null_count(),
                changed=(was != now).sum(),
            )
        )
        rows.append(counts.collect())
    return pl.concat(rows)
