"""From a template's members to all that is published of it: support, values, roles and labels."""

import polars as pl

from relgrams.corpus.ranges import article_ranges
from relgrams.grams.levels import in_words
from relgrams.templates.cues import CUE
from relgrams.templates.labels import template_labels
from relgrams.templates.passages import PASSAGE, evoked, hits_of, reliabilities
from relgrams.templates.portions import BATCH_TUPLES
from relgrams.templates.predicates import FRESH, TUPLE, arguments_of, having_verbs
from relgrams.templates.slots import VALUES, slots_of
from relgrams.templates.tallies import commonest, with_ids

ROLE_EVIDENCE = 0.05
"""Roles are learned from the passages with this much evidence."""


def evidence_for(verbs: pl.Series, extractions: pl.LazyFrame, stories: pl.LazyFrame) -> pl.DataFrame:
    """The arguments of these verbs in the counted sentences, each with its `story`."""
    counted = having_verbs(extractions, verbs).filter(FRESH)
    return arguments_of(counted).join(stories, on="doc_id").collect()


def with_template_ids(members: pl.DataFrame) -> pl.DataFrame:
    """Add `template_id`, a hash of the tuples of each `cluster_id`."""
    return with_ids(members, "cluster_id", pl.col("tuple_id").cast(pl.String), "template_id")


def ranked(members: pl.DataFrame, extractions: pl.LazyFrame, stories: pl.LazyFrame) -> pl.DataFrame:
    """Each template with its `label`, its `documents` and its `stories`, best supported first."""
    cues = members.select("template_id", *CUE, member_rel="rel")
    counted = having_verbs(extractions, members["verb"]).drop_nulls("position")
    articles = pl.concat(
        _supporting(hits_of(arguments_of(counted.filter(within)).collect(), cues))
        for within in article_ranges(extractions, BATCH_TUPLES)
    )
    support = (
        articles.join(stories.collect(), on="doc_id")
        .group_by("template_id")
        .agg(documents=pl.len(), stories=pl.col("story").filter("nearby").n_unique())
    )
    return (
        template_labels(members)
        .join(support, on="template_id", how="left")
        .fill_null(0)
        .sort("stories", "documents", "template_id", descending=[True, True, False])
    )


def _supporting(hits: pl.DataFrame) -> pl.DataFrame:
    """The articles that hold two of a template's relations, and whether they have two verbs in `nearby` sentences."""
    article = ["template_id", "doc_id"]
    passages = hits.group_by(PASSAGE).agg(pl.col("verb", "sentence_no").n_unique())
    nearby = passages.group_by(article).agg(nearby=(pl.min_horizontal("verb", "sentence_no") > 1).any())
    literal = (
        hits.filter(pl.col("rel") == pl.col("member_rel")).group_by(article).agg(pl.col("verb").n_unique())
    )
    return nearby.join(literal.filter(pl.col("verb") > 1), on=article, how="semi")


def describe(members: pl.DataFrame, outer: pl.DataFrame, arguments: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `template_tuples`, `template_cues`, `template_slots` and `slot_places`.

    `members` has `template_id`, `tuple_id`, `rank`, `weight`, and the parts of each tuple and of its cue. `outer`
    has the cues that evoke a template without being members.
    """
    key = ["template_id", "cue_id"]
    listed = [members.select(*key, *CUE, member=True), outer.select(*key, *CUE, member=False)]
    cues = pl.concat(listed).unique(key, keep="first")
    hits = hits_of(arguments, cues).join(arguments.select("doc_id", "story").unique(), on="doc_id")
    reliable = reliabilities(hits)
    fillers = evoked(hits.join(reliable, on=key), arguments, ROLE_EVIDENCE)
    return {
        "template_tuples": _with_values(members, arguments).with_columns(tuple=in_words()),
        "template_cues": cues.join(reliable, on=key, how="left").with_columns(
            pl.col("stories", "reliability").fill_null(0)
        ),
        **slots_of(fillers),
    }


def _with_values(members: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Add the values of each open slot that most stories have, as in the paper's Table 2."""
    key, side = ["template_id", "tuple_id"], pl.col("side")
    stated = arguments.filter("core", pl.col("rel").is_in(members["rel"].implode()))
    for number, arg, other in ((1, "arg1", "arg2"), (2, "arg2", "arg1")):
        worded = stated.filter(side == number, pl.col("kind") != "pronoun").select(
            *TUPLE, "rel", "story", "head", vote=1
        )
        opposite = stated.filter(side == 3 - number).select(*TUPLE, pl.col("head").alias(other))
        open_ = members.filter(pl.col(arg).is_null()).select(*key, "rel", other)
        matches = [
            worded.join(opposite, on=TUPLE).join(open_, on=["rel", other]),
            worded.join(open_.filter(pl.col(other).is_null()), on="rel"),
        ]
        values = commonest(pl.concat(matches, how="diagonal"), key, "head", VALUES)
        members = members.join(values, on=key, how="left").with_columns(pl.col("head").fill_null([]))
        members = members.rename({"head": f"{arg}_values"})
    return members
