"""How English words and names are capitalized, from WordNet 3.0."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("spellings.tsv")

_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("men", "man"),
    ("est", ""),
    ("est", "e"),
)


@dataclass(frozen=True)
class Spellings:
    """The keys are in lower case."""

    common: frozenset[str]
    names: dict[str, str]
    """Words, and phrases of up to four, that mostly have capitals."""
    places: frozenset[str]
    """The names whose first sense is a place."""

    def is_common(self, word: str) -> bool:
        """Whether it is a form of a word that is written in lower case."""
        stems = (word.removesuffix(ending) + stem for ending, stem in _ENDINGS if word.endswith(ending))
        return word in self.common or not self.common.isdisjoint(stems)


@cache
def spellings() -> Spellings:
    words: dict[str, list[str]] = defaultdict(list)
    for line in TABLE.read_text("ascii").splitlines():
        kind, *listed = line.split("\t")
        words[kind] += listed
    names = {name.lower(): name for name in words["name"]}
    return Spellings(frozenset(words["common"]), names, frozenset(words["place"]))
