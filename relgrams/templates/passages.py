"""Where an article evokes a template: a run of sentences that hold the template's cues."""

import polars as pl

from relgrams.templates.cues import CUE
from relgrams.templates.predicates import CLAUSE

LONGEST_GAP = 6
"""Cues more sentences apart than this are in different passages."""

PASSAGE = ("template_id", "doc_id", "opening")
"""A passage's key; `opening` is its first sentence."""


def hits_of(arguments: pl.LazyFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Each clause that holds a member's cue, with the member's columns and the passage's `opening`.

    `literal` says whether the clause has the member's own relation, in voice and preposition too.
    """
    cues = members.lazy().rename({"rel": "member_rel"})
    found = arguments.select(*CLAUSE, "rel", "place", word="head")
    alone = cues.filter(pl.col("word").is_null()).drop("place", "word")
    hits = pl.concat(
        [
            found.select(*CLAUSE, "rel").unique().join(alone, on="verb"),
            found.join(cues, on=CUE).drop("place", "word"),
        ],
        how="diagonal",
    )
    sentence = pl.col("sentence_no")
    moved = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in PASSAGE[:2])
    return (
        hits.with_columns(literal=pl.col("rel") == pl.col("member_rel"))
        .drop("rel", "member_rel")
        .sort("template_id", "doc_id", sentence)
        .with_columns(opening=pl.when(moved | (sentence.diff() > LONGEST_GAP)).then(sentence).forward_fill())
        .collect()
    )


def reliabilities(hits: pl.DataFrame) -> pl.DataFrame:
    """For each member, how often its passages bear the template out: by half for each of two other verbs.

    `hits` has `story`. Each story counts once, and two that bear nothing out are added, to doubt rare cues.
    """
    others = (pl.col("verb").n_unique().over(PASSAGE) - 1).clip(upper_bound=2)
    return (
        hits.with_columns(others=others)
        .group_by("template_id", "tuple_id", "story")
        .agg(pl.max("others"))
        .group_by("template_id", "tuple_id")
        .agg(reliability=pl.sum("others") / 2 / (pl.len() + 2), stories=pl.len())
    )


def evoked(hits: pl.DataFrame, arguments: pl.LazyFrame, least: float) -> pl.DataFrame:
    """The arguments of the clauses in each passage whose `evidence` is at least `least`.

    Evidence is the chance that one of the passage's verbs is right, each at its best cue's `reliability`.
    """
    doubt = (1 - pl.col("reliability")).sort().product()
    passages = (
        hits.group_by(*PASSAGE, "verb")
        .agg(pl.max("reliability"))
        .group_by(PASSAGE)
        .agg(evidence=1 - doubt)
        .filter(pl.col("evidence") >= least)
    )
    clauses = hits.select("template_id", "opening", *CLAUSE).unique().join(passages, on=PASSAGE)
    return arguments.join(clauses.lazy(), on=CLAUSE).collect()
