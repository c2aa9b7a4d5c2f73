"""Restores the case of text in capitals or title case, which parsers and entity models read as one long name.

spaCy's English taggers were also trained on lower-cased text, so they find many proper nouns by context alone.
A dictionary settles the words that have one spelling, and a word that it lacks is taken for a name.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from relgrams.annotation.capitals import capitalize
from relgrams.annotation.datelines import in_ordinary_case
from relgrams.annotation.passages import Passage
from relgrams.annotation.tokens import Tokens
from relgrams.english.spellings import spellings

Tag = Callable[[list[str]], tuple[Tokens, list[str]]]
"""Gives texts' tokens and their tags."""

FEWEST_WORDS = 4
"""Fewer words in capitals, amid other text, are most often a row of acronyms."""

LONGEST_HEADING = 200
"""The most characters in a passage that is taken for title case."""

_NO_LOWER = re.compile(r"(?<!\S)[^\sa-zß-öø-ÿ][^a-zß-öø-ÿ]{4,}(?<!\s)(?!\S)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_WRITTEN_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]*[a-z]\b")


class _Stretch(NamedTuple):
    """Words in capitals or in title case."""

    start: int
    end: int
    opens: bool
    """Whether a sentence starts there."""


def restore_case(texts: list[str], layouts: list[list[Passage]], tag: Tag) -> list[str]:
    """The texts with capitals and title case made ordinary. Every character stays where it was."""
    stretches = [(n, stretch) for n, text in enumerate(texts) for stretch in _stretches(text, layouts[n])]
    texts = list(map(_with_plain_datelines, texts, layouts))
    if not stretches:
        return texts
    tokens, tags = tag([_lower(texts[n][start:end]) for n, (start, end, _) in stretches])
    letters = {n: list(texts[n]) for n in {n for n, _ in stretches}}
    written = {n: _written_names(texts[n]) for n in letters}
    edges = np.searchsorted(tokens.texts, np.arange(len(stretches) + 1))
    for (n, (start, end, opens)), part in zip(stretches, starmap(slice, pairwise(edges)), strict=True):
        titled = not texts[n][start:end].isupper()
        if titled and not _has_verb(tokens.words[part], tags[part]):
            continue  # It may be one long name.
        words = capitalize(tokens.words[part], tags[part], written[n], opens=opens)
        spans = (start + np.c_[tokens.offsets[part], tokens.ends[part]]).tolist()
        for word, (first, last) in zip(words, spans, strict=True):
            given = texts[n][first:last]
            if not titled or (word.islower() and given[1:] == given[1:].lower()):
                letters[n][first:last] = word if len(word) == len(given) else word[0] + _lower(given[1:])
    return ["".join(letters[n]) if n in letters else text for n, text in enumerate(texts)]


def _has_verb(words: list[str], tags: list[str]) -> bool:
    """The tagger often takes a headline's verb for a plural: `Trump fires FBI director`."""
    inner = zip(words[1:-1], tags[1:-1], strict=True)
    plural = any(tag == "NNS" and word not in spellings().names for word, tag in inner)
    return any(tag.startswith("VB") for tag in tags) or (plural and len(words) > 4)


def _with_plain_datelines(text: str, layout: list[Passage]) -> str:
    for start, end, dateline in layout:
        if dateline:
            text = text[:start] + in_ordinary_case(text[start:end]) + text[end:]
    return text


def _stretches(text: str, layout: list[Passage]) -> Iterator[_Stretch]:
    has_capitals = any(len(_WORD.findall(match[0])) > 1 for match in _NO_LOWER.finditer(text))
    for start, end, dateline in layout:
        if dateline:
            continue
        if end - start <= LONGEST_HEADING and _in_title_case(text[start:end]):
            yield _Stretch(start, end, opens=True)
        elif has_capitals:
            yield from _in_capitals(text, start, end)


def _in_title_case(passage: str) -> bool:
    """Whether all but the short words have a capital, and two or more of them usually have none."""
    words = re.findall(r"(?<![-'’\w])[^\W\d_]+", passage)
    if len(words) < 3 or any(word.islower() and (len(word) > 4 or word not in STOP_WORDS) for word in words):
        return False
    common = sum(word.istitle() and _is_ordinary(word.lower()) for word in words)
    return common >= (2 if len(words) > 3 else 1) and sum(map(str.isupper, words)) < len(words) / 2


def _is_ordinary(word: str) -> bool:
    return word in STOP_WORDS or spellings().is_common(word)


def _in_capitals(text: str, start: int, end: int) -> Iterator[_Stretch]:
    whole = len(text[start:end].strip())
    for match in _NO_LOWER.finditer(text, start, end):
        words = _WORD.findall(match[0].lower())
        common = sum(map(_is_ordinary, words))
        enough = len(words) > 1 and common > 0 if len(match[0]) == whole else common >= FEWEST_WORDS
        if enough and match[0].isupper():
            before = text[max(start, match.start() - 5) : match.start()].rstrip().rstrip("\"'”’")
            yield _Stretch(*match.span(), opens=not before or before[-1] in ".!?:" or match[0][0] in '"“')


def _written_names(text: str) -> dict[str, str]:
    """The words that the text capitalizes inside a sentence and never writes in lower case, by that lower case."""
    words = set(_WORD.findall(text))
    prose = (line for line in text.splitlines() if len(line) > LONGEST_HEADING or not _in_title_case(line))
    names = _WRITTEN_NAME.findall(" ".join(prose))
    return {name.lower(): name for name in names if name.lower() not in words}


def _lower(text: str) -> str:
    """`İ` is the one letter whose lower case is two."""
    return text.replace("İ", "i").lower()
