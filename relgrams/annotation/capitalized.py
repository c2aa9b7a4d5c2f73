"""The runs of capitalized words in a sentence: the only places where names are looked for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from relgrams.annotation.hyphens import PARTY_LABEL
from relgrams.annotation.tokens import Words
from relgrams.english.spellings import spellings

_PARTICLES = frozenset({"de", "del", "la", "le", "da", "di", "du", "bin", "van", "von", "der", "al"})
_LINKS = _PARTICLES | {"of", "the", "for", "on", "&", "-"}
_TITLES = frozenset(
    "mr mr. mrs mrs. ms ms. miss dr dr. president senator sen. rep. gov. gen. lt. col. sgt. capt. rev. prof.".split()  # noqa: SIM905
)
_DATES = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december jan. feb. aug. sept. oct. nov. dec.""".split()  # noqa: SIM905
)
_NO_NAMES = _TITLES | _DATES | {"vice", "prime", "minister", "ceo", "tv"}
_BEFORE_MONTH = frozenset({"in", "on", "last", "next", "since", "until", "early", "late", "this", "-"})
_OPENERS = frozenset({"The", "A", "He", "She", "It", "They", "We", "But", "In", "On", "This"})
_BEFORE_OPENER = frozenset({"``", "''", ":", ".", "-LRB-", "NFP"})

MOST_WORDS = 12
"""A longer run is cut."""


class Run(NamedTuple):
    """Capitalized words, with the small words and numbers that names have among them."""

    start: int
    end: int
    words: Words
    titled: bool
    """Whether a title such as `Mr` comes before it."""
    adjective: bool
    modifier: bool
    """Whether a noun or a hyphen follows: `the Obama administration`."""


def capitalized_runs(words: list[str], tags: list[str], inner: set[str]) -> Iterator[Run]:
    """The runs that may hold a name, less their titles. `inner` has the proper nouns inside the text's sentences."""
    for first, end in _spans(words, tags, inner):
        start = first
        while start < end and words[start].lower() in _TITLES:
            start += 1
        while start < end and words[end - 1].lower() in _DATES and words[end - 1].endswith(("day", ".")):
            end -= 1
        if not all(word.lower() in _NO_NAMES for word in words[start:end]) and not _is_may(words, start, end):
            numbered = end < len(words) and words[end].isdigit() and len(words[end]) < 4
            end += numbered and words[end - 1].lower() not in _DATES
            titled = start > first and words[start][0].isupper()
            modifier = end < len(tags) and tags[end] in ("NN", "NNS", "JJ", "HYPH")
            yield Run(start, end, tuple(words[start:end]), titled, tags[end - 1] == "JJ", modifier)


def _spans(words: list[str], tags: list[str], inner: set[str]) -> list[list[int]]:
    spans: list[list[int]] = []
    for token in [n for n, word in enumerate(words) if _is_capitalized(word)]:
        if (words[token] not in inner or words[token] in _OPENERS) and _only_opens(words, tags, token):
            continue
        if spans and token - spans[-1][0] < MOST_WORDS and _links(words, tags, spans[-1][1], token):
            spans[-1][1] = token + 1
        else:
            particle = token > 0 and words[token - 1] in _PARTICLES and (not spans or spans[-1][1] < token)
            spans.append([token - particle, token + 1])
    return spans


def _is_may(words: list[str], start: int, end: int) -> bool:
    """Whether the run is the month, which is also a surname."""
    before, after = "".join(words[start - 1 : start]), "".join(words[end : end + 1])
    dated = before.lower() in _BEFORE_MONTH or before.isdigit() or after.isdigit()
    return dated and words[start:end] == ["May"]


@lru_cache(maxsize=1 << 16)
def _is_capitalized(word: str) -> bool:
    return word != word.lower() and word != "I" and not PARTY_LABEL.fullmatch(word)


def _only_opens(words: list[str], tags: list[str], token: int) -> bool:
    """Whether it is a common word that has its capital from opening the sentence or a quotation."""
    word, tag = words[token], tags[token]
    if (
        (token and tags[token - 1] not in _BEFORE_OPENER)
        or tag.startswith("NNP")
        or word[1:] != word[1:].lower()
    ):
        return False
    lower = word.lower()
    if lower in STOP_WORDS:
        return True
    modifies_name = tag[0] in "NJ" and "".join(words[token + 1 : token + 2]).istitle()
    return spellings().is_common(lower) and lower not in spellings().names and not modifies_name


def _links(words: list[str], tags: list[str], end: int, token: int) -> bool:
    """Whether the words between a run and a later capital can stand inside one name."""
    between = words[end:token]
    if (words[token] in _OPENERS and words[token] != "A") or tags[end] == ":":
        return False
    if between in (["and"], ["'s"], ["’s"], ["'"], ["’"]):
        # `Food and Drug Administration` and `People's Party`, but not `Iraq and Syria` or `China's Xi`.
        sides = words[end - 1].lower(), words[token].lower()
        return all(spellings().is_common(word) and word not in spellings().places for word in sides)
    if between and words[token].lower() in _NO_NAMES:
        return False
    return len(between) <= 2 and _LINKS.issuperset(between)
