"""What differs between two releases, and which of one's templates, relations and entities became the other's."""

from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from relgrams.release.tables import Tables
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.release import CHANGES, ID_CHANGES, TRACKED

Frames = Mapping[str, pl.LazyFrame]

# Under this overlap of members, two things are unrelated more often than not.
LEAST_OVERLAP = 0.2

# A name that more entities bear, such as a bare surname, tells none from another. Pairing them all would be quadratic.
MOST_HOLDERS = 20

HEADLINE_TABLES = ("documents", "rejects", "templates", "incidents", "entities", "relations", "facts")
"""The tables that people ask about first, and that are quick to compare at any size."""

INPUTS = (*TRACKED, "template_tuples")
"""The tables that `since_previous` reads."""

# In format 1 a relation's id was its rank, so only their words tell these rows from one release to the next.
_FORMAT_1_KEYS = {"facts": ["statement"], "relations": ["label"]}


def since_previous(previous: Tables | None, tables: Frames) -> dict[str, pl.DataFrame]:
    """`changes` and `id_changes`, for a release of `tables` that follows one of any format, or none."""
    before = {name: previous.table(name) for name in previous.tables} if previous else {}
    return {CHANGES.name: _changes(before, tables), ID_CHANGES.name: _id_changes(before, tables)}


def _changes(before: Frames, after: Frames) -> pl.DataFrame:
    rows = [CHANGES.empty()]
    for name, key in TRACKED.items():
        if name not in after or key not in after[name].collect_schema():
            continue
        # Rows that had no id cannot be named as gone.
        had_ids = name in before and key in before[name].collect_schema()
        changes = _row_changes(before[name] if had_ids else after[name].clear(), after[name], [key])
        rows.append(CHANGES.typed(changes.with_columns(table=pl.lit(name), id=key)).collect())
    return CHANGES.conform(pl.concat(rows))


def _row_changes(old: pl.LazyFrame, new: pl.LazyFrame, key: Sequence[str]) -> pl.LazyFrame:
    """The `key` of each row that differs, with its `change`. Only columns that both have are compared."""
    old_types, new_types = old.collect_schema(), new.collect_schema()
    shared = [name for name, dtype in new_types.items() if old_types.get(name) == dtype]
    was, now = (
        side.select(*(pl.col(name).cast(new_types[name]) for name in key), hash=pl.struct(shared).hash())
        for side in (old, new)
    )
    change = (
        pl.when(pl.col("hash").is_null())
        .then(pl.lit("new"))
        .when(pl.col("hash_right").is_null())
        .then(pl.lit("gone"))
        .when(pl.col("hash") != pl.col("hash_right"))
        .then(pl.lit("changed"))
    )
    both = was.join(now, on=key, how="full", nulls_equal=True, coalesce=True)
    return both.select(*key, change=change).drop_nulls("change")


def _members(kind: str, tables: Frames) -> pl.LazyFrame:
    """What each thing is made of, in terms that mean the same in every release."""
    if not tables:
        members = pl.LazyFrame(schema=["id", "member"])
    elif kind == "template":
        members = tables["template_tuples"].select(id="template_id", member="tuple_id")
    elif kind == "relation":
        cited = tables["facts"].select("relation_id", "evidence").explode("evidence").unnest("evidence")
        members = cited.select(id="relation_id", member=pl.format("{}:{}", "doc_id", "sentence_no"))
    else:
        names = pl.concat_list("name", "aliases")
        members = tables["entities"].select(id="entity_id", member=names).explode("member")
    return members.cast(pl.String).drop_nulls().unique().with_columns(size=pl.len().over("id"))


def _sharing(old: pl.LazyFrame, new: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each member that an earlier thing shares with a later one."""
    new = new.select("member", id_new="id", size_new="size")
    is_telling = pl.len().over("member") <= MOST_HOLDERS
    same = old.with_columns(id_new="id").join(new, on=["member", "id_new"])
    others = old.join(new.filter(is_telling), on="member").filter(pl.col("id") != pl.col("id_new"))
    return pl.concat([same, others], how="diagonal")


def _id_changes(before: Frames, after: Frames) -> pl.DataFrame:
    """Each earlier thing with the later one that it overlaps most, and the new ones."""
    rows = []
    for kind in ("template", "relation", "entity"):
        old, new = (_members(kind, tables).collect().lazy() for tables in (before, after))
        # Measured against the smaller, since a growing corpus swells a thing without changing what it is.
        best = (
            _sharing(old, new)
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
    return ID_CHANGES.conform(pl.concat([ID_CHANGES.typed(frame).collect() for frame in rows]))


def compare(before: Tables, after: Tables, names: Iterable[str] | None = None) -> pl.DataFrame:
    """For each table, its rows before and after, and how many keys were added, removed, or kept with other values.

    The last three are null for a table whose key differs between the two releases' formats.
    """
    rows = []
    for name in names or after.tables:
        if name in (CHANGES.name, ID_CHANGES.name) or name not in before.tables or name not in after.tables:
            continue
        old, new = before.table(name), after.table(name)
        sizes = [side.select(pl.len()).collect().item() for side in (old, new)]
        key = list(TABLES[name].key) if name in TABLES else []
        if not all("fact_id" in side.table("facts").collect_schema() for side in (before, after)):
            key = _FORMAT_1_KEYS.get(name, key)
            old, new = (side.drop("relation_id", strict=False) for side in (old, new))
            if name in _FORMAT_1_KEYS:
                old, new = (side.unique(key, keep="first", maintain_order=True) for side in (old, new))
        counts = [None] * 3
        if key and all(set(key) <= set(side.collect_schema()) for side in (old, new)):
            changes = _row_changes(old, new, key).group_by("change").len().collect()
            counts = [dict(changes.rows()).get(change, 0) for change in ("new", "gone", "changed")]
        rows.append((name, *sizes, *counts))
    numbers = dict.fromkeys(("before", "after", "added", "removed", "changed"), pl.Int64)
    return pl.DataFrame(rows, {"table": pl.String, **numbers}, orient="row")
