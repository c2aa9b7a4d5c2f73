"""Tokens with their offsets, and where among them sentences may start."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

LONGEST_CHUNK = 60
"""spaCy's tokenizer is quadratic in a run of symbols, so a longer run without spaces is cut up first."""

STARTS, MAY_START, CONTINUES = 1, 0, -1
"""Whether a token starts a sentence, in spaCy's coding. The parser decides those that may."""

_CHUNK = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
_LONG_PIECE = re.compile(r"https?://\S+|(\W)\1{3,}|[\w'’]+|.")
_STOP = re.compile(r"(?:[^.][.]|[!?。])[\"'”’»)\]]*$")
_DOUBTFUL_STOP = re.compile(r"[.!?…:;][\"'”’»)\]]*$|[\"”)\]]$|^(?:-+|[–—|])$")
_OPENING = re.compile(r"[\"'`“‘«(\[]*(\w)")
_CLOSERS = frozenset("\"'”’»)]") | {"''"}
_TITLES = frozenset(
    "mr mrs ms dr prof gen col lt maj sgt capt cpl adm sen sens rep reps gov rev pres st mt vs v".split()  # noqa: SIM905
)


@dataclass
class Tokens:
    """A passage's tokens, less white space."""

    words: list[str] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    """Whether white space follows."""
    starts: list[int] = field(default_factory=list)


def chunk_splitter(tokenizer: Any) -> Callable[[str], tuple[str, ...]]:
    """spaCy's tokenizer as a function of a run without spaces, with a bounded memory of its answers."""

    @lru_cache(maxsize=1 << 17)
    def split(chunk: str) -> tuple[str, ...]:
        if len(chunk) > LONGEST_CHUNK:
            return tuple(piece[0] for piece in _LONG_PIECE.finditer(chunk))
        return tuple(token.text for token in tokenizer(chunk))

    return split


def tokenize(text: str, start: int, end: int, split: Callable[[str], tuple[str, ...]], limit: int) -> Tokens:
    """The tokens of `text[start:end]`, with a sure start at least once in `limit` tokens."""
    tokens = Tokens()
    before: tuple[str, ...] = ()
    for match in _CHUNK.finditer(text, start, end):
        words = split(match[0])
        tokens.starts += [_start(before, match[0])] + [CONTINUES] * (len(words) - 1)
        tokens.spaces += [False] * (len(words) - 1) + [True]
        offset = match.start()
        for word in words:
            tokens.offsets.append(offset)
            offset += len(word)
        tokens.words += words
        before = words
    _cut_long(tokens, limit)
    return tokens


def _start(before: tuple[str, ...], chunk: str) -> int:
    """Whether `chunk` starts a sentence, after the chunk whose tokens are `before`."""
    if not before:
        return STARTS
    ending = "".join(before)
    opening = _OPENING.match(chunk)
    if not opening or opening[1].islower() or not _DOUBTFUL_STOP.search(ending):
        return CONTINUES
    stem = ending.rstrip(".").lower()
    if stem in _TITLES or (len(stem) == 1 and ending[0].isupper()):
        return CONTINUES
    last = next((word for word in reversed(before) if word not in _CLOSERS), "")
    abbreviation = len(before) > 1 and before[-1] == "." and len(before[-2]) < 5 and before[-2].istitle()
    return STARTS if last == "." and not abbreviation and _STOP.search(ending) else MAY_START


def _cut_long(tokens: Tokens, limit: int) -> None:
    """Start a sentence wherever `limit` tokens have had no sure start, after the strongest mark in reach."""

    def strength(index: int) -> tuple[bool, bool, bool, int]:
        return (
            tokens.starts[index] == MAY_START,
            tokens.words[index - 1] in ";,",
            tokens.spaces[index - 1],
            index,
        )

    last = 0
    for index, start in enumerate(tokens.starts):
        if start == STARTS:
            last = index
        elif index - last == limit:
            last = max(range(last + limit // 2, index + 1), key=strength)
            tokens.starts[last] = STARTS
