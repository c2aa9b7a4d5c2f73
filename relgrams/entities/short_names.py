"""Which entity a short name stands for, where its article does not say: `Lee`, `Treasury`, `George Bush`.

A log-linear model chooses among the entities whose names it may shorten and "none of them", by how the sample uses
each, and by the article's other names.
"""

from pathlib import Path

import numpy as np
import polars as pl

from relgrams.entities.candidates import NAME_NO, candidates, with_likeness
from relgrams.entities.short_forms import WELL_KNOWN
from relgrams.entities.usage import AGREEMENT
from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")
"""Fitted by `benchmarks/short_names_fit.py`."""
SURE = 0.75
SURE_AMONG_RELATIVES = 0.85
"""Where an article names two people of one surname, it may use that for both."""


def link_short_names(
    names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame
) -> pl.DataFrame:
    """The rows of `candidates`, with whether the name is `linked` to each in its own document."""
    found = candidates(names, short_names).filter(_may_link().any().over(NAME_NO))
    rated = rate(with_likeness(found, names, companions))
    relatives = (pl.col("personal") & (pl.col("mentions") > 0)).sum().over(NAME_NO) > 1
    sure = pl.col("probability") >= pl.when(relatives).then(SURE_AMONG_RELATIVES).otherwise(SURE)
    # A name that is nearly always one entity's in the other documents needs only to be more likely than not.
    chance, elsewhere = pl.col("probability"), ["key", "candidate"]
    usual = (chance > 0.5) & (chance.mean().over(elsewhere).round(4) >= SURE_AMONG_RELATIVES) & ~relatives
    return rated.with_columns(linked=(sure | usual) & _may_link())


def _may_link() -> pl.Expr:
    """A name that many texts use alone, such as `House`, is too likely a thing of its own. A surname is not."""
    alone, personal = pl.col("alone"), pl.col("personal")
    introduced = ((pl.col("introduced") < pl.col("start")) & ~pl.col("common")).fill_null(False)
    rare = (alone <= pl.col("texts")) & ((alone < 2 * WELL_KNOWN) | personal | introduced)
    return rare | (personal & ~pl.col("short").str.contains(" "))


def features() -> dict[str, pl.Expr]:
    """Each sign counts once for all candidates, and once more for people."""
    return _signs() | {f"person_{name}": sign * pl.col("personal") for name, sign in _signs().items()}


def _signs() -> dict[str, pl.Expr]:
    counts = ("uses", "texts", "alone", "mentions")
    uses, texts, alone, mentions = (pl.col(name).cast(pl.Float64) for name in counts)
    present, kind, cut = mentions > 0, pl.col("type"), pl.col("cut")
    # A rare candidate's companions are mostly this very document's.
    likeness = pl.col("likeness") * (~present | (texts >= WELL_KNOWN))
    several = pl.col("short").str.contains(" ")
    signs = {
        "listed": pl.lit(1),
        "uses": uses.log1p(),
        "used": uses > 0,
        "share_of_uses": uses / (uses.sum().over(NAME_NO) + 1),
        "usual": (uses >= WELL_KNOWN) & (uses >= AGREEMENT * uses.sum().over(NAME_NO)),
        "texts": texts.log() / 2,
        "share_of_texts": texts / texts.sum().over(NAME_NO),
        "alone": alone.log1p() / 2,
        "commoner_than_full": (alone / texts).log1p(),
        "present": present,
        "present_and_first": (pl.col("introduced") < pl.col("start")).fill_null(False),
        "present_once": mentions == 1,
        "only_present": present & (present.sum().over(NAME_NO) == 1),
        "share_of_mentions": mentions / (mentions.sum().over(NAME_NO) + 1),
        "absent_beside_another": ~present & present.any().over(NAME_NO),
        "absent_and_rare": ~present & (texts < 3),
        "absent_but_repeated": ~present * pl.col("own_mentions").log(),
        "likeness": likeness.sqrt(),
        "likeness_if_absent": likeness.sqrt() * ~present,
        "behind_in_likeness": likeness.max().over(NAME_NO).sqrt() - likeness.sqrt(),
        "repeated": pl.col("own_mentions").log(),
        "several_words": several,
        "several_words_present": several & present,
        "common_word": pl.col("common") & ~several,
        "common_words": pl.col("common") & several,
        "given_name": pl.col("given") & ~several & ~present,
        "place_word": pl.col("place_word"),
        "capitals": pl.col("capitals") & (cut != "initials"),
        **{f"of_{each}": kind == each for each in ("person", "organization", "place")},
        **{f"cut_{each}": cut == each for each in ("start", "end", "middle", "inner", "initials")},
        **{
            f"{side}_less_{what}": (cut == side) & (pl.col("dropped") == what)
            for side in ("start", "end")
            for what in ("kind", "place", "words", "name")
        },
        "less_generation": pl.col("dropped") == "generation",
    }
    return {name: sign.cast(pl.Float64) for name, sign in signs.items()}


def rate(found: pl.DataFrame) -> pl.DataFrame:
    """Add each candidate's `probability`."""
    signs, weights = found.select(**_signs()), load_weights(WEIGHTS)
    shared, of_people = (
        signs.to_numpy() @ np.array([weights.get(prefix + name, 0) for name in signs.columns])
        for prefix in ("", "person_")
    )
    # Rounding keeps the order of a sum's terms from deciding anything.
    odds = pl.Series(np.exp((shared + of_people * found["personal"].to_numpy()).round(6)), dtype=pl.Float64)
    rated = found.with_columns(odds=odds)
    return rated.with_columns(
        probability=(pl.col("odds") / (1 + pl.col("odds").sum().over(NAME_NO))).round(6)
    )
