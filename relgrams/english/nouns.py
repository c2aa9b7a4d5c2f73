"""What WordNet says of nouns: their classes, their fixed compounds, and the places behind demonyms."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from relgrams.english.lexicon import STATES


@dataclass(frozen=True)
class Nouns:
    classes: dict[str, str]
    """The class of a lower-case noun or two-word compound; `place` for a place's capitalized name."""
    places: dict[str, str]
    """The place of each demonym."""
    countries: frozenset[str]


@cache
def nouns() -> Nouns:
    """Read the table that `relgrams.english.wordnet` derived."""
    classes: dict[str, str] = {}
    places: dict[str, str] = {}
    countries: list[str] = []
    for line in files(__package__).joinpath("nouns.tsv").read_text("ascii").splitlines():
        kind, *entries = line.split("\t")
        if kind == "demonym":
            places.update(entry.partition("=")[::2] for entry in entries)
        elif kind == "country":
            countries += entries
        else:
            classes.update(dict.fromkeys(entries, kind))
    return Nouns(classes, places, frozenset(countries))


@lru_cache(maxsize=1 << 16)
def class_of(lemma: str) -> str:
    """The class of a common noun; `other` if it has none. An `ex-president` is what a president is."""
    classes = nouns().classes
    return classes.get(lemma) or classes.get(lemma.rpartition("-")[2], "other")


def is_region(name: str) -> bool:
    """Whether a name is one that follows a town's: a country's, or a state's."""
    return name.lower() in STATES or name in nouns().countries


def place_of(demonym: str) -> str | None:
    """`Germany` for `German`; None for a word that is no demonym."""
    return nouns().places.get(demonym)
