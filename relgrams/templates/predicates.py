"""A relation as a verb, and its arguments by their places around that verb.

`(police; arrest; man)` and `(man; be arrest in; lima)` have one verb, and the man is the object of both.
"""

import polars as pl

from relgrams.schemas.table import Frame

SUBJECT, OBJECT, TIME, DURATION = "subject", "object", "time", "duration"
_LASTING = "for|to|within"

TUPLE = ("doc_id", "sentence_no", "clause_no")
"""The key of `extractions`."""
FRESH = pl.col("position").is_not_null() | ~pl.col("core")
"""Counted tuples, and those that are never counted but still refer to an event, as `the murder of` does."""
CLAUSE = ("doc_id", "sentence_no", "verb")
"""The columns that the tuples of one clause have in common."""

# Words that are more often particles (`blow up`, `call off`) are left out, and so stay with their verb.
_PREPOSITIONS = (
    "about|above|across|after|against|along|among|around|as|at|before|behind|below|between|beyond|by|during|for|"
    "from|in|inside|into|near|of|on|onto|out of|outside|over|past|since|through|throughout|to|toward|towards|"
    "under|until|upon|via|with|within|without"
)


def with_verbs(tuples: Frame) -> Frame:
    """Add `verb`, and the places of the two arguments as `arg1_place` and `arg2_place`, from `rel`."""
    rel = pl.col("rel")
    stem = rel.str.replace(f" (?:{_PREPOSITIONS})$", "")
    passive = stem.str.contains("^(?:not )?be .")
    return tuples.with_columns(
        verb=stem.str.replace("^(not )?be (.)", "${1}${2}"),
        arg1_place=pl.when(passive).then(pl.lit(OBJECT)).otherwise(pl.lit(SUBJECT)),
        arg2_place=rel.str.extract(f" ({_PREPOSITIONS})$").fill_null(
            pl.when(passive).then(pl.lit("as")).otherwise(pl.lit(OBJECT))
        ),
    )


def having_verbs(extractions: pl.LazyFrame, verbs: pl.Series) -> pl.LazyFrame:
    """The extractions of these verbs, in any voice and with any preposition."""
    relations = with_verbs(extractions.select(pl.col("rel").unique()).collect())
    wanted = relations.filter(pl.col("verb").is_in(verbs.unique().implode()))
    return extractions.filter(pl.col("rel").is_in(wanted["rel"].implode()))


def arguments_of(extractions: pl.LazyFrame) -> pl.LazyFrame:
    """One row for each argument of each tuple, and for its time, which is `side` 0.

    A row has the tuple's key, `rel`, `verb`, `hedged` and `core`, and the argument's `place`, `head`, `type`,
    `kind` and `referent`. A date has no head, and that of a stretch of time is `duration`.
    """
    clauses = with_verbs(extractions)
    shared = (*TUPLE, "rel", "verb", "hedged", "core")
    sides = [
        clauses.filter(pl.col(f"arg{side}") != "").select(
            *shared,
            *(pl.col(f"arg{side}_{name}").alias(name) for name in ("place", "type", "kind", "referent")),
            head=f"arg{side}",
            side=side,
        )
        for side in (1, 2)
    ]
    lasting = pl.col("time").str.to_lowercase().str.extract(f"^({_LASTING}) ")
    times = clauses.drop_nulls("time").select(
        *shared,
        place=lasting.fill_null(TIME),
        type=pl.lit(TIME),
        kind=pl.lit("value"),
        head=pl.when(lasting.is_not_null()).then(pl.lit(DURATION)),
        side=0,
    )
    return pl.concat([*sides, times], how="diagonal")
