"""From a template's members to all that is published of it: support, values, roles and labels."""

import polars as pl

from relgrams.grams.levels import in_words
from relgrams.ids import digest
from relgrams.templates.cues import CUE
from relgrams.templates.labels import role_labels, template_labels
from relgrams.templates.passages import PASSAGE, evoked, hits_of, reliabilities
from relgrams.templates.predicates import FRESH, TUPLE, arguments_of, having_verbs
from relgrams.templates.roles import CELL, join_cells, with_families

ID_BYTES = 6
VALUES = 5
ROLE_EVIDENCE = 0.1
"""Roles are learned from the passages with this much evidence."""
ROLE_SHARE = 0.05
"""A role is filled in at least this share of those passages' stories."""
FEWEST_ROLE_STORIES = 3
MOST_ROLES = 12


def evidence_for(verbs: pl.Series, extractions: pl.LazyFrame, stories: pl.LazyFrame) -> pl.DataFrame:
    """The arguments of these verbs in the counted sentences, each with its `story`."""
    counted = having_verbs(extractions, verbs).filter(FRESH)
    return arguments_of(counted).join(stories, on="doc_id").collect()


def with_template_ids(members: pl.DataFrame) -> pl.DataFrame:
    """Add `template_id`, a hash of the tuples of each `cluster_id`."""
    return _with_ids(members, "cluster_id", pl.col("tuple_id").cast(pl.String), "template_id")


def ranked(members: pl.DataFrame, arguments: pl.DataFrame, min_stories: int) -> pl.DataFrame:
    """The rows of `templates`, for those that `min_stories` stories tell in full.

    Two common verbs meet by chance, and one sentence can be boilerplate; so to tell in full takes three verbs and
    two sentences of one passage.
    """
    stated = arguments.filter("core")
    hits = hits_of(stated, members.select("template_id", *CUE, member_rel="rel"))
    verbs = pl.col("verb").filter(pl.col("rel") == pl.col("member_rel")).n_unique()
    articles = hits.group_by("template_id", "doc_id").agg(verbs).filter(pl.col("verb") > 1)
    stories = (
        hits.group_by(PASSAGE)
        .agg(pl.col("verb", "sentence_no").n_unique())
        .filter(pl.col("verb") > 2, pl.col("sentence_no") > 1)
        .join(articles, on=PASSAGE[:2], how="semi")
        .join(_stories(arguments), on="doc_id")
        .group_by("template_id")
        .agg(stories=pl.col("story").n_unique())
    )
    return (
        template_labels(members)
        .join(articles.group_by("template_id").len("documents"), on="template_id", how="left")
        .join(stories, on="template_id", how="left")
        .fill_null(0)
        .filter(pl.col("stories") >= min_stories)
        .sort("stories", "documents", "template_id", descending=[True, True, False])
        .with_row_index("rank", 1)
    )


def describe(members: pl.DataFrame, outer: pl.DataFrame, arguments: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `template_tuples`, `template_cues`, `template_slots` and `slot_places`.

    `members` has `template_id`, `tuple_id`, `rank`, `weight`, and the parts of each tuple and of its cue. `outer`
    has the cues that evoke a template without being members.
    """
    key = ["template_id", "cue_id"]
    listed = [rows.select(*key, *CUE, member=rows is members) for rows in (members, outer)]
    cues = pl.concat(listed).unique(key, keep="first")
    hits = hits_of(arguments, cues).join(_stories(arguments), on="doc_id")
    reliable = reliabilities(hits)
    fillers = evoked(hits.join(reliable, on=key), arguments, ROLE_EVIDENCE)
    return {
        "template_tuples": _with_values(members, arguments).with_columns(tuple=in_words()),
        "template_cues": cues.join(reliable, on=key),
        **_roles(with_families(fillers)),
    }


def _stories(arguments: pl.DataFrame) -> pl.DataFrame:
    return arguments.select("doc_id", "story").unique()


def _with_ids(rows: pl.DataFrame, group: str, part: pl.Expr, name: str) -> pl.DataFrame:
    """Add the column `name`: a hash of the parts of each row's group."""
    groups = rows.group_by(group).agg(parts=part.sort())
    ids = pl.Series([digest(*parts, size=ID_BYTES) for parts in groups["parts"].to_list()], dtype=pl.String)
    return rows.join(groups.select(group, ids.alias(name)), on=group)


def _commonest(rows: pl.LazyFrame, keys: list[str], value: str, unit: str) -> pl.LazyFrame:
    """For each of `keys`, the list of the values that the most distinct units have."""
    return (
        rows.group_by(*keys, value)
        .agg(pl.col(unit).n_unique())
        .group_by(keys)
        .agg(pl.col(value).sort_by(unit, value, descending=[True, False]).head(VALUES))
    )


def _with_values(members: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Add the commonest values of each open slot, as in the paper's Table 2."""
    key = ["template_id", "tuple_id"]
    stated = arguments.lazy().filter("core")
    for side, arg, other in ((1, "arg1", "arg2"), (2, "arg2", "arg1")):
        worded = stated.filter(pl.col("side") == side, pl.col("kind") != "pronoun").select(
            *TUPLE, "rel", value="head"
        )
        opposite = stated.filter(pl.col("side") == 3 - side).select(*TUPLE, pl.col("head").alias(other))
        open_ = members.lazy().filter(pl.col(arg).is_null()).select(*key, "rel", other)
        matches = [
            worded.join(opposite, on=TUPLE).join(open_, on=["rel", other]).drop(other),
            worded.join(open_.filter(pl.col(other).is_null()).drop(other), on="rel"),
        ]
        values = _commonest(pl.concat(matches), key, "value", "doc_id").collect()
        members = members.join(values, on=key, how="left").with_columns(pl.col("value").fill_null([]))
        members = members.rename({"value": f"{arg}_values"})
    return members


def _roles(fillers: pl.DataFrame) -> dict[str, pl.DataFrame]:
    cells = join_cells(fillers)
    stories = pl.col("story").n_unique()
    least = (
        fillers.filter("member")
        .group_by("template_id")
        .agg(least=(ROLE_SHARE * stories).clip(FEWEST_ROLE_STORIES))
    )
    fillers = fillers.filter("member").join(cells, on=CELL)
    # Abstract fillers are many and say least, so they are the first to go.
    abstract = pl.col("family").is_in(["other", "number"]).all()
    roles = (
        fillers.group_by("template_id", "role")
        .agg(stories=stories, worth=stories / (1 + 2 * abstract))
        .join(least, on="template_id")
        .filter(pl.col("stories") >= pl.col("least"))
        .sort("worth", "role", descending=[True, False])
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("template_id"))
        .filter(pl.col("rank") <= MOST_ROLES)
    )
    fillers = fillers.join(roles, on="role", how="semi")
    cells = _with_ids(
        cells.join(roles, on="role", how="semi"), "role", pl.concat_str(CELL, separator=";"), "slot_id"
    )
    types = _commonest(fillers.lazy(), ["role"], "type", "story").with_columns(pl.col("type").list.first())
    values = _commonest(fillers.lazy().drop_nulls("head"), ["role"], "head", "story").rename(
        {"head": "values"}
    )
    slots = (
        roles.join(cells.select("role", "slot_id").unique(), on="role")
        .join(role_labels(fillers), on="role")
        .join(types.collect(), on="role")
        .join(values.collect(), on="role", how="left")
        .with_columns(pl.col("values").fill_null([]))
    )
    return {"template_slots": slots, "slot_places": cells}
