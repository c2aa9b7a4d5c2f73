"""The tokens of a batch of texts, less white space, as flat arrays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from spacy.language import Language
from spacy.tokens import Doc

from relgrams.annotation.boundaries import CONTINUES, STARTS, closing, cut_long, opening
from relgrams.annotation.passages import passages

Indices = npt.NDArray[np.int64]

LONGEST_CHUNK = 60
"""spaCy's tokenizer is quadratic in a run of symbols, so a longer run without spaces does not go to it."""

_READ: list[int | str] = ["ORTH", "NORM", "SPACY", "IDX"]
_CHUNK = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
_VISIBLE = re.compile(r"\S+")
_PIECE = re.compile(r"https?://.+|\W{4,}|[\w']+|.")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def plain(word: str) -> str:
    """A token as the models see it: with the straight quotation marks they were trained on, and not endless."""
    return word[:LONGEST_CHUNK].translate(_STRAIGHT)


@dataclass(frozen=True)
class Tokens:
    """Each field has an entry for every token."""

    words: list[str]
    attributes: npt.NDArray[np.uint64]
    """spaCy's ids of the form that the models see and of its norm, and whether white space follows."""
    texts: Indices
    """Which of the batch's texts it is in."""
    offsets: Indices
    """Where it starts in that text."""
    starts: npt.NDArray[np.int8]
    """Whether it starts a sentence, may do, or does not."""


class _Chunk(NamedTuple):
    """A run without spaces."""

    words: tuple[str, ...]
    attributes: bytes
    opening: int
    closing: int


class Tokenizer:
    """A pipeline's tokenizer, run once on each run without spaces."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._short = lru_cache(maxsize=1 << 17)(self._split)

    def __call__(self, texts: Iterable[str], limit: int) -> Tokens:
        """The tokens of texts that are not blank, with a sure start at least once in `limit` tokens."""
        chunks: list[_Chunk] = []
        places: list[int] = []
        text_ends, firsts = [], []
        for text in texts:
            pattern = _CHUNK if _CHUNK.search(text) else _VISIBLE
            for start, end in passages(text):
                if found := list(pattern.finditer(text, start, end)):
                    firsts.append(len(chunks))
                    places += map(re.Match.start, found)
                    chunks += [
                        self._short(run) if len(run) <= LONGEST_CHUNK else self._split(run)
                        for run in map(re.Match.group, found)
                    ]
            text_ends.append(len(chunks))

        split, packed, opens, closes = zip(*chunks, strict=True)
        words = list(chain.from_iterable(split))
        sizes = np.fromiter(map(len, split), np.int64)
        edges = np.append(0, sizes.cumsum())
        attributes = np.frombuffer(bytearray().join(packed), np.uint64).reshape(len(words), -1)
        attributes[edges[1:] - 1, _READ.index("SPACY")] = 1
        starts = np.full(len(words), CONTINUES, np.int8)
        starts[edges[1:-1]] = np.minimum(np.array(closes[:-1]), np.array(opens[1:]))
        starts[edges[firsts]] = STARTS
        cut_long(starts, words, limit)
        return Tokens(
            words,
            attributes[:, :-1],
            np.repeat(np.arange(len(text_ends)), np.diff(edges[text_ends], prepend=0)),
            np.repeat(places, sizes) + attributes[:, -1].astype(np.int64),
            starts,
        )

    def _split(self, run: str) -> _Chunk:
        straight = run.translate(_STRAIGHT)
        if len(run) > LONGEST_CHUNK:
            pieces = _PIECE.findall(straight)
            doc = Doc(self._nlp.vocab, list(map(plain, pieces)), [False] * len(pieces))
            attributes = doc.to_array(_READ)
            attributes[:, -1] = np.cumsum([0, *map(len, pieces[:-1])])
        else:
            attributes = self._nlp.tokenizer(straight).to_array(_READ)
        cuts = attributes[:, -1].tolist()
        words = tuple(run[start:end] for start, end in zip(cuts, [*cuts[1:], len(run)], strict=True))
        ending = CONTINUES if run[-1].isalnum() else closing([plain(word) for word in words[-5:]])
        return _Chunk(words, attributes.tobytes(), opening(straight), ending)
