"""Back-off: a role says at least what a general phrase does. Whoever is an ecologist at Cornell works for it."""

from itertools import starmap

import polars as pl

from relgrams.english.nouns import class_of
from relgrams.english.paraphrases import BELONGING, LOCATING
from relgrams.english.roles import (
    ENDED,
    LEADERS,
    LEGISLATORS,
    NOT_WITHIN,
    OFFICES_OF_A_PLACE,
    UNEMPLOYED,
    VISITORS,
)
from relgrams.extraction.propositions.parts import Predicate
from relgrams.ids import content_id

TYPES = ["arg1_type", "arg2_type"]
SIGNATURE = [*TYPES, "arg2_country"]
"""What a relation's arguments are. To be in or from a country is another relation than to be in or from a town."""
SENSE = ["sense", *SIGNATURE]
PREDICATE = ["phrase", "head", "preposition", "modifier", "qualifier", "form"]

GENERAL_WORDINGS = {
    "work for": "works for",
    "former work for": "worked for",
    "be from": "is from",
    "be in": "is in",
}
"""The senses that roles back off to."""


def with_senses(mentions: pl.LazyFrame, *, back_off: bool) -> pl.LazyFrame:
    """Add `sense`, and `wider`: the general sense that the phrase seems to imply, if any.

    An office keeps a sense of its own, and any other role has the wider one. Neither depends on another mention, so
    the relation of a phrase holds as the corpus grows.
    """
    if not back_off:
        return mentions.with_columns(sense="phrase", wider=pl.lit(None, pl.String), arg2_country=False)
    found = pl.struct(*PREDICATE, *TYPES).map_batches(
        _senses, pl.Struct({"sense": pl.String, "wider": pl.String}), is_elementwise=True
    )
    locating = pl.coalesce("wider", "sense").is_in(LOCATING)
    return mentions.with_columns(found.struct.unnest()).with_columns(pl.col("arg2_country") & locating)


def own_relation() -> pl.Expr:
    """The id of the relation whose main sense is this row's."""
    return content_id(*SENSE)


def _senses(rows: pl.Series) -> pl.Series:
    every = rows.struct.unnest()
    distinct = every.unique()
    roles = [
        (Predicate(**{name: row[name] or "" for name in PREDICATE[1:]}), (row["arg1_type"], row["arg2_type"]))
        for row in distinct.iter_rows(named=True)
    ]
    known = distinct.with_columns(
        sense=pl.Series(starmap(_sense, roles), dtype=pl.String).fill_null(distinct["phrase"]),
        wider=pl.Series(starmap(_wider, roles), dtype=pl.String),
    )
    found = every.join(known, on=every.columns, how="left", nulls_equal=True, maintain_order="left")
    return found.select("sense", "wider").to_struct()


def _sense(role: Predicate, types: tuple[str, str]) -> str | None:
    """None if it is the phrase itself."""
    if role.form != "noun" or not role.preposition:
        return None
    if not _is_office(role, types) and (wider := _wider(role, types)):
        return wider
    preposition = "of" if role.preposition in BELONGING else role.preposition
    return " ".join(filter(None, (role.qualifier, role.modifier, role.head, preposition)))


def _wider(role: Predicate, types: tuple[str, str]) -> str | None:
    if role.form != "noun":
        return None
    head, preposition = role.head, role.preposition
    past = not ENDED.isdisjoint(role.qualifier.split())
    if types == ("person", "organization"):
        if head in UNEMPLOYED or preposition in ("to", "on", "near"):
            return None
        return "former work for" if past else "work for"
    if types == ("person", "place"):
        return "be from" if preposition == "from" or (preposition == "of" and head not in VISITORS) else None
    if types in (("organization", "place"), ("place", "place")) and not past and head not in NOT_WITHIN:
        belongs = preposition == "of" and (head == "capital" or class_of(head) in ("place", "organization"))
        return "be in" if belongs or preposition in ("in", "from") else None
    return None


def _is_office(role: Predicate, types: tuple[str, str]) -> bool:
    """A `director` and a `finance minister` hold offices that many articles name; a `sales director` does not."""
    if types[0] != "person":
        return role.head == "capital"
    if role.preposition == "from" or role.head in LEGISLATORS:
        return role.head in LEGISLATORS and not role.modifier and not role.qualifier
    offices = LEADERS if types[1] == "organization" else OFFICES_OF_A_PLACE
    if not role.modifier:
        return role.head in offices
    return role.head in ("minister", "secretary") or f"{role.modifier} {role.head}" in offices
