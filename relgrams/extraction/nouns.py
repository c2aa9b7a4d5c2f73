"""What WordNet says of nouns: their classes, their fixed compounds, and the places behind demonyms."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Nouns:
    classes: dict[str, str]
    """The class of a lower-case noun or two-word compound; `place` for a place's capitalized name."""
    places: dict[str, str]
    """The place of each demonym."""


@cache
def nouns() -> Nouns:
    """Read the table that `relgrams.extraction.wordnet` derived."""
    classes: dict[str, str] = {}
    places: dict[str, str] = {}
    for line in files(__package__).joinpath("nouns.tsv").read_text("ascii").splitlines():
        kind, *entries = line.split("\t")
        if kind == "demonym":
            places.update(entry.split("=") for entry in entries)
        else:
            classes.update(dict.fromkeys(entries, kind))
    return Nouns(classes, places)


def place_of(demonym: str) -> str | None:
    """`Germany` for `German`; None for a word that is no demonym."""
    return nouns().places.get(demonym)
