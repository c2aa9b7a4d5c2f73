"""From a template's members to all that is published of it: support, values, roles and labels."""

import polars as pl

from relgrams.grams.levels import in_words
from relgrams.ids import digest
from relgrams.templates.cues import CUE
from relgrams.templates.labels import role_labels, template_labels
from relgrams.templates.passages import PASSAGE, evoked, hits_of, reliabilities
from relgrams.templates.predicates import arguments_of, with_verbs
from relgrams.templates.roles import CELL, join_cells, with_families

ID_BYTES = 6
VALUES = 5
ROLE_EVIDENCE = 0.6
"""Roles are learned from the passages that leave little doubt."""
ROLE_SHARE = 0.08
"""A role is filled in at least this share of those passages' stories."""
FEWEST_ROLE_STORIES = 3


def describe(
    members: pl.DataFrame, extractions: pl.LazyFrame, stories: pl.DataFrame, min_stories: int
) -> dict[str, pl.DataFrame]:
    """The rows of `templates`, `template_tuples`, `template_slots` and `slot_places`.

    `members` has `cluster_id`, `tuple_id`, `rank`, `weight`, and the parts of each tuple and of its cue.
    """
    members = _with_ids(members, "cluster_id", pl.col("tuple_id").cast(pl.String), "template_id")
    wanted = with_verbs(extractions.drop_nulls("position")).join(members.lazy(), on="verb", how="semi")
    arguments = arguments_of(wanted).join(stories.lazy(), on="doc_id").collect().lazy()
    hits = hits_of(arguments, members.select("template_id", "tuple_id", "rel", *CUE)).join(
        stories, on="doc_id"
    )

    templates = _support(hits).filter(pl.col("stories") >= min_stories)
    hits = hits.join(templates, on="template_id", how="semi")
    reliable = reliabilities(hits)
    members = members.join(reliable, on=["template_id", "tuple_id"])
    hits = hits.join(reliable, on=["template_id", "tuple_id"])
    ranked = templates.sort("stories", "documents", "template_id", descending=[True, True, False])
    return {
        "templates": ranked.with_row_index("rank", 1).join(template_labels(members), on="template_id"),
        "template_tuples": _with_values(members, wanted).with_columns(tuple=in_words()),
        **_roles(with_families(evoked(hits, arguments, ROLE_EVIDENCE))),
    }


def _with_ids(rows: pl.DataFrame, group: str, part: pl.Expr, name: str) -> pl.DataFrame:
    """Add the column `name`: a hash of the parts of each row's group."""
    groups = rows.group_by(group).agg(parts=part.sort())
    ids = pl.Series([digest(*parts, size=ID_BYTES) for parts in groups["parts"].to_list()], dtype=pl.String)
    return rows.join(groups.select(group, ids.alias(name)), on=group)


def _support(hits: pl.DataFrame) -> pl.DataFrame:
    """Each template's articles that hold two of its relations, and those articles' stories that tell it in full.

    Two common verbs meet by chance, and one sentence can be boilerplate; so telling takes three verbs and two
    sentences of a passage.
    """
    verbs = pl.col("verb").filter("literal").n_unique()
    articles = hits.group_by("template_id", "doc_id").agg(verbs).filter(pl.col("verb") > 1)
    passages = hits.group_by(*PASSAGE, "story").agg(pl.col("verb", "sentence_no").n_unique())
    told = passages.filter(pl.col("verb") > 2, pl.col("sentence_no") > 1).join(
        articles, on=PASSAGE[:2], how="semi"
    )
    stories = told.group_by("template_id").agg(stories=pl.col("story").n_unique())
    return articles.group_by("template_id").len("documents").join(stories, on="template_id")


def _commonest(rows: pl.LazyFrame, keys: list[str], value: str, unit: str) -> pl.LazyFrame:
    """For each of `keys`, the list of the values that the most distinct units have."""
    return (
        rows.group_by(*keys, value)
        .agg(pl.col(unit).n_unique())
        .group_by(keys)
        .agg(pl.col(value).sort_by(unit, value, descending=[True, False]).head(VALUES))
    )


def _with_values(members: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """Add the commonest values of each open slot, as in the paper's Table 2."""
    key = ["template_id", "tuple_id"]
    found = extractions.select("doc_id", "arg1", "rel", "arg2", "arg1_kind", "arg2_kind").collect().lazy()
    for arg, other in (("arg1", "arg2"), ("arg2", "arg1")):
        worded = found.filter(pl.col(f"{arg}_kind") != "pronoun").select("doc_id", "rel", other, value=arg)
        open_ = members.lazy().filter(pl.col(arg).is_null()).select(*key, "rel", other)
        matches = [
            worded.join(open_, on=["rel", other]),
            worded.join(open_.filter(pl.col(other).is_null()).drop(other), on="rel"),
        ]
        values = _commonest(pl.concat(matches), key, "value", "doc_id").collect()
        members = members.join(values, on=key, how="left").with_columns(pl.col("value").fill_null([]))
        members = members.rename({"value": f"{arg}_values"})
    return members


def _roles(fillers: pl.DataFrame) -> dict[str, pl.DataFrame]:
    cells = join_cells(fillers)
    stories = pl.col("story").n_unique()
    fillers = (
        fillers.with_columns(least=(ROLE_SHARE * stories.over("template_id")).clip(FEWEST_ROLE_STORIES))
        .join(cells, on=CELL)
        .filter(stories.over("role") >= pl.col("least"))
    )
    cells = _with_ids(
        cells.join(fillers, on="role", how="semi"), "role", pl.concat_str(CELL, separator=";"), "slot_id"
    )
    types = _commonest(fillers.lazy(), ["role"], "type", "story").with_columns(pl.col("type").list.first())
    values = _commonest(fillers.lazy().drop_nulls("head"), ["role"], "head", "story").rename(
        {"head": "values"}
    )
    slots = (
        fillers.group_by("template_id", "role")
        .agg(stories=stories)
        .join(cells.select("role", "slot_id").unique(), on="role")
        .join(role_labels(cells, fillers), on="role")
        .join(types.collect(), on="role")
        .join(values.collect(), on="role", how="left")
        .sort("stories", "slot_id", descending=[True, False])
        .with_columns(pl.col("values").fill_null([]), rank=pl.int_range(1, pl.len() + 1).over("template_id"))
    )
    return {"template_slots": slots, "slot_places": cells}
