"""A relation as a verb, and its arguments by their places around that verb.

`(police; arrest; man)` and `(man; be arrest in; lima)` have one verb, and the man is the object of both.
"""

import polars as pl

from relgrams.schemas.table import Frame

SUBJECT, OBJECT, TIME = "subject", "object", "time"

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
