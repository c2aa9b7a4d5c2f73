"""Back-off: a rare role says at least what a general phrase does. Whoever is an ecologist at Cornell works for it."""

import polars as pl

from relgrams.english.nouns import class_of
from relgrams.english.paraphrases import BELONGING
from relgrams.english.roles import LEADERS, LEGISLATORS, OFFICES_OF_A_PLACE, OUTSIDERS, VISITORS
from relgrams.ids import content_id

TYPES = ["arg1_type", "arg2_type"]
SENSE = ["sense", *TYPES]
PREDICATE = ["phrase", "head", "preposition", "modifier", "qualifier", "form"]

GENERAL_WORDINGS = {
    "work for": "works for",
    "former work for": "worked for",
    "be from": "is from",
    "be in": "is in",
}
"""The senses that roles back off to."""
_BODIES = ("place", "organization")
_NOT_WITHIN = ("capital", "member", "colony", "neighbor", "neighbour")


def with_senses(mentions: pl.LazyFrame, *, back_off: bool) -> pl.LazyFrame:
    """Add `sense`. It depends on no other mention, so the relation of a phrase holds as the corpus grows."""
    if not back_off:
        return mentions.with_columns(sense="phrase")

    def senses(rows: pl.Series) -> pl.Series:
        every = rows.struct.unnest()
        distinct = every.unique()
        found = pl.Series("sense", [_sense(**row) for row in distinct.iter_rows(named=True)], pl.String)
        return every.join(
            distinct.with_columns(found),
            on=every.columns,
            how="left",
            nulls_equal=True,
            maintain_order="left",
        )["sense"]

    return mentions.with_columns(
        sense=pl.struct(*PREDICATE, *TYPES).map_batches(senses, pl.String, is_elementwise=True)
    )


def own_relation() -> pl.Expr:
    """The id of the relation whose main sense is this row's."""
    return content_id(*SENSE)


def _sense(
    phrase: str,
    head: str,
    preposition: str | None,
    modifier: str | None,
    qualifier: str | None,
    form: str,
    arg1_type: str,
    arg2_type: str,
) -> str:
    if form != "noun" or preposition is None:
        return phrase
    own = " ".join(
        filter(None, (qualifier, modifier, head, "of" if preposition in BELONGING else preposition))
    )
    if (arg1_type, arg2_type) == ("person", "organization"):
        if _is_office(head, modifier, LEADERS) or head in OUTSIDERS or preposition in ("to", "on", "near"):
            return own
        return "former work for" if qualifier and "former" in qualifier else "work for"
    if (arg1_type, arg2_type) == ("person", "place"):
        if preposition == "from" and head not in LEGISLATORS:
            return "be from"
        if (
            _is_office(head, modifier, OFFICES_OF_A_PLACE)
            or head in VISITORS
            or preposition not in ("of", "from")
        ):
            return own
        return own if head in LEGISLATORS and not modifier and not qualifier else "be from"
    if arg1_type in ("organization", "place") and arg2_type == "place" and not qualifier:
        within = preposition in ("in", "from") or (preposition == "of" and class_of(head) in _BODIES)
        if within and head not in OUTSIDERS and head not in _NOT_WITHIN:
            return "be in"
    return own


def _is_office(head: str, modifier: str | None, offices: frozenset[str]) -> bool:
    """A `director` and a `finance minister` hold offices that many articles name; a `sales director` does not."""
    if modifier is None:
        return head in offices
    return head in ("minister", "secretary") or f"{modifier} {head}" in offices
