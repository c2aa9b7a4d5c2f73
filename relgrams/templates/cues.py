"""Cues: the generalized tuples that can signal an event, with voice and preposition set aside.

A cue is a verb alone, or a verb with a common noun in one of its places. `(?; kill; ?)` and `(?; be kill in; ?)`
are one cue, and so are `(?; kill; soldier)` and `(soldier; be kill; ?)`. Names make no cues: they mark a story,
not a kind of event.
"""

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.table import Frame
from relgrams.templates.predicates import OBJECT, with_verbs

CUE = ("verb", "place", "word")

# These say nothing of what happened, and stand next to everything.
_REPORTING = """
    say tell add state note explain write tweet confirm insist argue warn stress emphasize emphasise assert maintain
    contend admit acknowledge concede reply respond answer comment remark recall disclose inform indicate conclude
    observe mention reiterate repeat read quote assure affirm caution report cite refer describe believe think feel
    suggest speculate hope expect assume guess suppose imagine wonder ask reckon know understand realize realise
    mean seem appear be become remain include
"""
# These take their meaning from their object, and are cues only with it.
_LIGHT = """
    have do make take get give go come put let keep involve use see look find show need want like begin start continue
    end happen occur follow bring hold leave call speak talk consider provide try help work announce receive allow
"""
REPORTING_VERBS = [*_REPORTING.split(), "point out", "go on"]
LIGHT_VERBS = [*_LIGHT.split(), "take place"]


def cues_in(extractions: pl.LazyFrame) -> pl.LazyFrame:
    """One row for each cue of each extraction: its columns, with `arg1` and `arg2` those of the cue's tuple.

    Adds `cue_id` and the cue's parts.
    """
    verb, wildcard = pl.col("verb"), pl.lit(None, pl.String)
    eventive = with_verbs(extractions).filter(
        ~pl.col("negated"), ~verb.is_in(REPORTING_VERBS), verb.str.contains(r"^\pL{2}")
    )
    full = ~verb.is_in(LIGHT_VERBS)
    forms = [
        eventive.filter(full).with_columns(arg1=wildcard, arg2=wildcard),
        eventive.filter(_is_noun("arg1"), full | (pl.col("arg1_place") == OBJECT)).with_columns(
            arg2=wildcard
        ),
        eventive.filter(_is_noun("arg2"), full | (pl.col("arg2_place") == OBJECT)).with_columns(
            arg1=wildcard
        ),
    ]
    return with_cues(pl.concat(forms))


def with_cues(tuples: Frame) -> Frame:
    """Add `cue_id` and its parts to tuples that have one argument at most."""
    first, second = (pl.col(arg).fill_null("") != "" for arg in ("arg1", "arg2"))
    return (
        with_verbs(tuples)
        .with_columns(
            place=pl.when(first).then("arg1_place").when(second).then("arg2_place"),
            word=pl.when(first).then("arg1").when(second).then("arg2"),
        )
        .with_columns(cue_id=content_id(*CUE))
    )


def _is_noun(arg: str) -> pl.Expr:
    return (pl.col(f"{arg}_kind") == "noun") & pl.col(arg).str.contains(r"^\pL")
