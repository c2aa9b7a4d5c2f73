"""Where an article evokes a template: a run of sentences that hold the template's cues."""

import polars as pl

from relgrams.templates.cues import CUE
from relgrams.templates.predicates import CLAUSE
from relgrams.templates.tallies import exact_sum

LONGEST_GAP = 6
"""Cues more sentences apart than this are in different passages."""

OUTER_EVIDENCE = 0.2
"""A passage with none of the template's own tuples needs this much; below it, most were not of that event."""

PASSAGE = ("template_id", "doc_id", "opening")
"""A passage's key; `opening` is its first sentence."""


def hits_of(arguments: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """Each clause that holds a cue of a template, with its `rel`, the cue's columns and the passage's `opening`."""
    found = arguments.lazy().select(*CLAUSE, "rel", "place", word="head")
    alone = cues.lazy().filter(pl.col("word").is_null()).drop("place", "word")
    hits = [
        found.select(*CLAUSE, "rel").unique().join(alone, on="verb"),
        found.join(cues.lazy(), on=CUE).drop("place", "word"),
    ]
    sentence = pl.col("sentence_no")
    moved = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in PASSAGE[:2])
    return (
        pl.concat(hits, how="diagonal")
        .sort("template_id", "doc_id", sentence)
        .with_columns(opening=pl.when(moved | (sentence.diff() > LONGEST_GAP)).then(sentence).forward_fill())
        .collect()
    )


def reliabilities(hits: pl.DataFrame) -> pl.DataFrame:
    """For each cue, how often its passages bear the template out: by half for each of two other members' verbs.

    `hits` has `story` and `member`. Each story counts once, and two that bear nothing out are added, to doubt
    rare cues.
    """
    witnesses = hits.filter("member").select(*PASSAGE, "verb").unique().group_by(PASSAGE).len("witnesses")
    own = pl.col("member").any().over(*PASSAGE, "verb")
    return (
        hits.join(witnesses, on=PASSAGE, how="left")
        .with_columns(others=(pl.col("witnesses").fill_null(0) - own).clip(upper_bound=2))
        .group_by("template_id", "cue_id", "story")
        .agg(pl.max("others"))
        .group_by("template_id", "cue_id")
        .agg(reliability=pl.sum("others") / 2 / (pl.len() + 2), stories=pl.len())
    )


def evoked(hits: pl.DataFrame, arguments: pl.DataFrame, least: float) -> pl.DataFrame:
    """The arguments of the clauses in each passage whose `evidence` is at least `least`.

    Evidence is the chance that one of the passage's verbs is right, each at its best cue's `reliability`. A clause
    that two passages claim goes to the surer.
    """
    doubt = (1 - pl.col("reliability")).log()
    passages = (
        hits.group_by(*PASSAGE, "verb")
        .agg(pl.max("reliability"), pl.any("member"))
        .group_by(PASSAGE)
        .agg(pl.any("member"), evidence=1 - exact_sum(doubt).exp())
        .filter(pl.col("member") | (pl.col("evidence") >= OUTER_EVIDENCE), pl.col("evidence") >= least)
        .drop("member")
    )
    clauses = hits.select("template_id", "opening", *CLAUSE).unique().join(passages, on=PASSAGE)
    return arguments.join(clauses.filter(pl.col("evidence") == pl.max("evidence").over(CLAUSE)), on=CLAUSE)
