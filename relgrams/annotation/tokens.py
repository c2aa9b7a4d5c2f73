"""The tokens of a batch of texts, less white space, as flat arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from spacy.language import Language
from spacy.tokens import Doc

from relgrams.annotation.boundaries import CONTINUES, STARTS, closing, cut_long, opening, run_together
from relgrams.annotation.hyphens import AFTER_BRACKET, LINE_BREAK, keep_names_whole, rejoin
from relgrams.annotation.passages import Passage

Indices = npt.NDArray[np.int64]
Words = tuple[str, ...]

LONGEST_CHUNK = 60
"""spaCy's tokenizer is quadratic in a run of symbols, so a longer run without spaces does not go to it."""

_READ: list[int | str] = ["ORTH", "NORM", "SPACY"]
_RUN = r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+"
_CHUNK = re.compile(f"{_RUN}(?:{LINE_BREAK}{_RUN})*")
_LETTERS = re.compile(f"[A-Za-z]{{1,{LONGEST_CHUNK}}}")
"""One token, unless the tokenizer lists it as an exception, as it does `cannot`."""
_VISIBLE = re.compile(r"\S+")
_PIECE = re.compile(r"https?://.+|\W{4,}|[\w']+|.")
_DATELINE_MARK = re.compile(r"-{2,}|[()/]")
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
    ends: Indices
    starts: npt.NDArray[np.int8]
    """Whether it starts a sentence, may do, or does not."""
    in_dateline: npt.NDArray[np.bool_]


class Excerpt(NamedTuple):
    """Words for an entity tagger."""

    words: Words
    asked: Sequence[int]
    """The places of those whose labels are wanted. The others are their context."""


class _Chunk(NamedTuple):
    """A run without spaces."""

    words: tuple[str, ...]
    attributes: bytes
    """For each token, the three of `Tokens.attributes`, and where it starts and ends in the run."""
    opening: int
    closing: int


def _cuts(text: str, passage: Passage) -> list[int]:
    """Where tokens part with no space between them, though spaCy would not part them."""
    span = passage.start, passage.end
    marks = (_DATELINE_MARK if passage.dateline else AFTER_BRACKET).finditer(text, *span)
    cuts = [cut for mark in marks for cut in mark.span()]
    return cuts if passage.dateline else sorted([*run_together(text, *span), *cuts])


class Tokenizer:
    """A pipeline's tokenizer, run once on each run without spaces."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._exceptions = frozenset(getattr(nlp.tokenizer, "rules", None) or ())
        self._short = lru_cache(maxsize=1 << 17)(self._split)

    def __call__(self, texts: list[str], layouts: list[list[Passage]], limit: int) -> Tokens:
        """The tokens of texts that are not blank, with a sure start at least once in `limit` tokens."""
        chunks: list[_Chunk] = []
        places: list[int] = []
        text_ends, firsts, datelines = [], [], []
        for text, layout in zip(texts, layouts, strict=True):
            pattern = _CHUNK if _CHUNK.search(text) else _VISIBLE
            for passage in layout:
                pieces = pairwise([passage.start, *_cuts(text, passage), passage.end])
                if found := [run for piece in pieces for run in pattern.finditer(text, *piece)]:
                    firsts.append(len(chunks))
                    datelines.append(passage.dateline)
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
        offsets, ends = np.repeat(places, sizes) + attributes[:, -2:].T.astype(np.int64)
        in_dateline = np.repeat(datelines, np.diff(edges[firsts], append=len(words)))
        starts = np.full(len(words), CONTINUES, np.int8)
        starts[edges[1:-1]] = np.minimum(np.array(closes[:-1]), np.array(opens[1:]))
        starts[in_dateline] = CONTINUES
        starts[edges[firsts]] = STARTS
        cut_long(starts, words, limit)
        owners = np.repeat(np.arange(len(text_ends)), np.diff(edges[text_ends], prepend=0))
        return Tokens(words, attributes[:, :-2], owners, offsets, ends, starts, in_dateline)

    def _split(self, written: str) -> _Chunk:
        if _LETTERS.fullmatch(written) and written not in self._exceptions:
            lexeme = self._nlp.vocab[written]
            attributes = np.array([lexeme.orth, lexeme.norm, False, 0, len(written)], np.uint64)
            return _Chunk((written,), attributes.tobytes(), opening(written), CONTINUES)
        run, places = rejoin(written)
        straight = run.translate(_STRAIGHT)
        if len(run) > LONGEST_CHUNK:
            pieces = _PIECE.findall(straight)
            doc = Doc(self._nlp.vocab, list(map(plain, pieces)), [False] * len(pieces))
        else:
            doc = self._nlp.tokenizer(straight)
            pieces = [token.text for token in doc]
            if "-" in run and len(whole := keep_names_whole(pieces)) < len(pieces):
                pieces, doc = whole, Doc(self._nlp.vocab, whole, [False] * len(whole))
        cuts = [0, *accumulate(map(len, pieces))]
        words = tuple(run[start:end] for start, end in pairwise(cuts))
        bounds = np.array([places[cut] for cut in cuts], np.uint64)
        attributes = np.column_stack([doc.to_array(_READ), bounds[:-1], bounds[1:]])
        ending = CONTINUES if run[-1].isalnum() else closing([plain(word) for word in words[-5:]])
        return _Chunk(words, attributes.tobytes(), opening(straight), ending)
