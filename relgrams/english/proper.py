"""The words of which the names of places and organizations are made."""

from functools import lru_cache

from relgrams.english.folding import is_acronym
from relgrams.english.nouns import class_of, is_region, nouns
from relgrams.english.spellings import spellings
from relgrams.english.titles import BEFORE_NAMES
from relgrams.english.words import word_set

LINKS = word_set("of for and the on in at to &")
"""Small words that may stand inside a name, and never end one."""

INSTITUTIONS = word_set(
    "academy administration agency airport army assembly association authority bank board bureau cabinet "
    "center centre chamber church college commission committee congress constitution council court department embassy "
    "federation force forces foundation fund guard government house institute league ministry museum navy office "
    "organisation organization parliament party patrol police republic reserve school senate service state society "
    "treasury union university"
)
"""Nouns that head the name of a body."""

LEGISLATURES = word_set("house senate congress parliament")
NATIONAL = LEGISLATURES | {"constitution"}
"""By itself such a word means the nation's, where `Council` may be anyone's."""
GOVERNING = LEGISLATURES | word_set("court ministry department cabinet government council")
"""The institutions that a tagger takes for their buildings."""

TRADES = word_set(
    "inc corp corporation co company ltd plc llc ag sa nv group holdings holding airlines airways air motors motor "
    "industries technologies technology systems electronics energy news media entertainment communications "
    "pharmaceuticals capital partners bank university college international"
)
"""Words at the end of an organization's name that writers drop after the first time."""


@lru_cache(maxsize=50_000)
def is_common(word: str) -> bool:
    """Whether a word, however it is capitalized here, is also an ordinary word in lower case."""
    return spellings().is_common(word.lower()) or word.lower() in LINKS


def is_shouted(word: str) -> bool:
    """Whether it is an ordinary word in capitals, such as a link's `MORE`."""
    return len(word) > 3 and word.isupper() and is_common(word) and not is_region(word.title())


def is_title(word: str) -> bool:
    """Whether a lower-case word names someone's post or calling: `senators`, `treasurer`."""
    singular = word.removesuffix("s")
    return word in BEFORE_NAMES or singular in BEFORE_NAMES or class_of(word) == "person"


@lru_cache(maxsize=50_000)
def demonym_place(name: str) -> str | None:
    """`Iraq` for `Iraqi` and `Iraqis`."""
    places = nouns().places
    place = places.get(name) or places.get(name.removesuffix("s"))
    return place if place != name else None


@lru_cache(maxsize=50_000)
def is_place_word(name: str) -> bool:
    """Whether a name is a country's, a state's or a well-known place's, or their people's."""
    known = nouns().classes.get(name.replace(".", "")) == "place" and not (name.istitle() and is_common(name))
    return known or is_region(name) or demonym_place(name) is not None


@lru_cache(maxsize=50_000)
def is_generic(name: str) -> bool:
    """Whether a name only says what kind of body it is, as `Foreign Ministry` does."""
    words = name.lower().split()
    of_a_body = any(word in INSTITUTIONS and word != "state" for word in words)
    return of_a_body and len(words) < 5 and all(map(is_common, words)) and not is_place_word(name)


def split_owner(name: str) -> tuple[str, str]:
    """The place, people or acronym that opens a name, and the rest: `Russia's`, `Navy`. The first may be empty."""
    words = name.split()
    for cut in (2, 1):
        owner = " ".join(words[:cut]).removesuffix("'s")
        if cut < len(words) and (is_place_word(owner) or is_acronym(owner) or owner.lower() in LEGISLATURES):
            return owner, " ".join(words[cut:])
    return "", name
