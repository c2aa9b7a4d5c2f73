"""Extractions reduced to the numbers that counting needs, so that an old article's words are not read again."""

import polars as pl

from relgrams.grams.levels import ARGUMENTS, TYPED_PARTS, ids_by_level
from relgrams.stage_kinds import partitioned

COUNTED_COLUMNS = ("doc_id", "position", *TYPED_PARTS, "arg1_referent", "arg2_referent")


@partitioned
def list_occurrences(extractions: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """Each counted extraction, as the ids of its tuples."""
    return {
        "occurrences": occurrences_of(extractions.drop_nulls("position").select(COUNTED_COLUMNS).collect())
    }


def occurrences_of(extractions: pl.DataFrame) -> pl.DataFrame:
    """The rows of `occurrences`, in the order given.

    Two arguments corefer if they have the same referent or, where they have none, the same word.
    """
    words = pl.Enum(pl.concat([extractions[arg] for arg in ARGUMENTS]).unique().sort())

    def coref_id(arg: str) -> pl.Expr:
        by_word = pl.when(pl.col(arg) != "").then(-1 - pl.col(arg).cast(words).to_physical().cast(pl.Int32))
        return pl.coalesce(pl.col(f"{arg}_referent") + 1, by_word, 0).cast(pl.Int32)

    located = extractions.select("doc_id", "position", coref1=coref_id("arg1"), coref2=coref_id("arg2"))
    return located.with_columns(ids_by_level(extractions))
