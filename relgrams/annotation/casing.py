"""Restores the case of text in capitals, which parsers and entity models read as one long name.

spaCy's English taggers were also trained on lower-cased text, so they find many proper nouns by context alone.
A dictionary settles the words that have one spelling, and a word that it lacks is taken for a name.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from relgrams.annotation.capitals import capitalize
from relgrams.annotation.passages import passages
from relgrams.annotation.spellings import spellings
from relgrams.annotation.tokens import Tokens

Tag = Callable[[list[str]], tuple[Tokens, list[str]]]
"""Gives texts' tokens and their tags."""

FEWEST_WORDS = 4
"""Fewer words in capitals, amid other text, are most often a dateline or a row of acronyms."""

_NO_LOWER = re.compile(r"(?<!\S)[^\sa-zß-öø-ÿ][^a-zß-öø-ÿ]{4,}(?<!\s)(?!\S)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_WRITTEN_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]*[a-z]\b")


def restore_case(texts: list[str], tag: Tag) -> list[str]:
    """The texts with each stretch of capitals in ordinary case. Every character stays where it was."""
    stretches = [(n, *stretch) for n, text in enumerate(texts) for stretch in _stretches(text)]
    if not stretches:
        return texts
    tokens, tags = tag([_lower(texts[n][start:end]) for n, start, end, _ in stretches])
    letters = {n: list(texts[n]) for n in {stretch[0] for stretch in stretches}}
    written = {n: _written_names(texts[n]) for n in letters}
    edges = np.searchsorted(tokens.texts, np.arange(len(stretches) + 1))
    for (n, start, _, opens), (first, last) in zip(stretches, pairwise(edges), strict=True):
        words = capitalize(tokens.words[first:last], tags[first:last], written[n], opens=opens)
        for word, offset in zip(words, (start + tokens.offsets[first:last]).tolist(), strict=True):
            letters[n][offset : offset + len(word)] = word
    return ["".join(letters[n]) if n in letters else text for n, text in enumerate(texts)]


def _stretches(text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each stretch of words in capitals, and whether a sentence starts there."""
    if not any(len(_WORD.findall(match[0])) > 1 for match in _NO_LOWER.finditer(text)):
        return
    for start, end in passages(text):
        whole = len(text[start:end].strip())
        for match in _NO_LOWER.finditer(text, start, end):
            words = _WORD.findall(match[0].lower())
            common = sum(word in STOP_WORDS or spellings().is_common(word) for word in words)
            enough = len(words) > 1 and common > 0 if len(match[0]) == whole else common >= FEWEST_WORDS
            if enough and match[0].isupper():
                before = text[max(start, match.start() - 5) : match.start()].rstrip().rstrip("\"'”’")
                yield *match.span(), not before or before[-1] in ".!?:" or match[0][0] in '"“'


def _written_names(text: str) -> dict[str, str]:
    """The words that the text capitalizes inside a sentence and never writes in lower case, by that lower case."""
    words = set(_WORD.findall(text))
    return {name.lower(): name for name in _WRITTEN_NAME.findall(text) if name.lower() not in words}


def _lower(text: str) -> str:
    """`İ` is the one letter whose lower case is two."""
    return text.replace("İ", "i").lower()
