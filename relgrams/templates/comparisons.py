"""How two accounts of a happening compare, whether they are events or whole reports."""

import polars as pl

from relgrams.templates.grouping import NEAR_DEGREES

NEWS_DAYS = 7
"""What happened longer than this before its article is background."""

CLUES = ("patients", "agents", "heads", "numbers", "dead", "modifiers", "names_nearby", "nouns_nearby")
"""Lists of hashes. Whoever resigns, dies or meets is a patient, since that tells one such event from another."""


def paired_columns(accounts: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Each pair with the columns of its `one` account, and those of its `other` as `_right`."""
    others = accounts[pairs["other"]].select(pl.all().name.suffix("_right"))
    return pl.concat([pairs, accounts[pairs["one"]], others], how="horizontal")


def paired(accounts: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """The `paired_columns`, and how many of each of the `CLUES` the two share."""
    shared = (
        pl.col(clue).list.set_intersection(right(clue)).list.len().alias(f"shared_{clue}") for clue in CLUES
    )
    return (
        paired_columns(accounts, pairs).with_columns(shared).with_columns(one_death=pl.col("shared_dead") > 0)
    )


def right(name: str) -> pl.Expr:
    return pl.col(f"{name}_right")


def is_background(side: str = "") -> pl.Expr:
    return (pl.col(f"last_day{side}") + NEWS_DAYS < pl.col(f"published{side}")).fill_null(False)


def _agreement(clue: str) -> dict[str, pl.Expr]:
    both = (pl.col(clue).list.len() > 0) & (right(clue).list.len() > 0)
    return {
        f"same_{clue}": pl.col(f"shared_{clue}") > 0,
        f"other_{clue}": both & (pl.col(f"shared_{clue}") == 0),
    }


def _overlap(clue: str) -> pl.Expr:
    return pl.col(f"shared_{clue}") / (1 + pl.col(clue).list.len() * right(clue).list.len()).sqrt()


_DATED, _DATED_RIGHT = pl.col("first_day").is_not_null(), right("first_day").is_not_null()
_DATES_DIFFER = (pl.col("first_day") > right("last_day")) | (right("first_day") > pl.col("last_day"))
_SAME_DAY = (pl.col("first_day") == right("last_day")) & (pl.col("last_day") == right("first_day"))
_NESTED = pl.col("areas").list.contains(right("areas").list.first()) | right("areas").list.contains(
    pl.col("areas").list.first()
)
_NEAR = (
    (pl.col("latitude") - right("latitude")) ** 2 + (pl.col("longitude") - right("longitude")) ** 2
) < NEAR_DEGREES**2
_MAPPED = pl.col("latitude").is_not_null() & right("latitude").is_not_null()
_SAME_PLACE = pl.col("place") == right("place")

COMPARISONS = {
    "same_day": _SAME_DAY,
    "dates_overlap": ~_DATES_DIFFER & ~_SAME_DAY,
    "dates_differ": _DATES_DIFFER,
    "background_and_undated": (is_background() & ~_DATED_RIGHT) | (is_background("_right") & ~_DATED),
    "same_place": _SAME_PLACE,
    "same_day_and_place": _SAME_DAY & (_SAME_PLACE | _NESTED),
    "places_fit": _MAPPED & ~_SAME_PLACE & (_NESTED | _NEAR),
    "places_differ": _MAPPED & ~_NESTED & ~_NEAR,
    "places_unmapped": ~_MAPPED & ~_SAME_PLACE,
    **{
        name: value
        for clue in ("patients", "agents", "heads", "numbers", "modifiers")
        for name, value in _agreement(clue).items()
    },
    "two_patients": pl.col("shared_patients") > 1,
    "one_side_only": pl.col("mutual") & (pl.col("shared_patients") == 1),
    "parties_named_once": pl.col("mutual")
    & ((pl.col("patients").list.len() > 0) ^ (right("patients").list.len() > 0)),
    "one_death": pl.col("one_death"),
    "names_nearby": _overlap("names_nearby"),
    "other_names_nearby": _agreement("names_nearby")["other_names_nearby"],
    "nouns_nearby": _overlap("nouns_nearby"),
    "mutual": pl.col("mutual"),
    "violent": pl.col("violent"),
}
"""The features of a pair, whether in one article or in two."""
