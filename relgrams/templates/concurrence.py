"""Which senses tell one happening, as `explode` and `kill` do in `killed in the explosion`."""

import polars as pl

from relgrams.english.conflict import PARTS_OF_AN_ATTACK
from relgrams.templates.contexts import likeness
from relgrams.templates.predicates import Predicates
from relgrams.templates.senses import STORIES

PAIR = ("first", "second")

PART_STORIES, PART_SHARE = 2, 0.01
PART_LIKENESS = 0.35
"""The cosine of their contexts. Attacks also "rise" and "leave", in any company."""


def count_parts(found: Predicates) -> pl.DataFrame:
    """The stories in which the `first` sense is `told` as a part of the `second`, and is `surely` so."""
    clauses = found.clauses
    return (
        clauses.select("doc_id", "part_of", "story", "surely_a_part", first="sense")
        .join(clauses.select("doc_id", part_of="trigger_start", second="sense"), on=["doc_id", "part_of"])
        .group_by(PAIR)
        .agg(told=STORIES, surely=pl.col("story").filter("surely_a_part").n_unique())
    )


def concurrent_senses(parts: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The pairs of senses, both ways round, that tell one happening.

    Either one is often a part of the other, or they are in one template and are both parts or wholes of a third.
    """
    parts = (
        parts.join(senses.filter(~pl.col("stray")), left_on="first", right_on="sense")
        .join(senses.select(second="sense", whole_context="context"), on="second")
        .filter(pl.col("surely") >= PART_STORIES, pl.col("told") >= PART_SHARE * pl.col("stories"))
        .filter(likeness("context", "whole_context") >= PART_LIKENESS)
        .select(PAIR)
    )
    direct = pl.concat([parts, parts.select(first="second", second="first")])
    placed = direct.join(senses.select("template_id", first="sense"), on="first")
    siblings = placed.join(placed, on=["second", "template_id"]).select("first", second="first_right")
    known = senses.filter(pl.col("sense").is_in(PARTS_OF_AN_ATTACK)).select(first="sense")
    attacks = known.join(known.select(second="first"), how="cross")
    return pl.concat([direct, siblings, attacks]).filter(pl.col("first") != pl.col("second")).unique()
