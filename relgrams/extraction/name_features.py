"""What the model of names knows of each stretch of a run: its words, their tags, and the rest of the article."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from relgrams.english.folding import LEGAL_FORMS, is_acronym
from relgrams.english.lexicon import DATES, PARTISANS, SAYING
from relgrams.english.names import GENERATIONS, PARTICLES, is_given_name
from relgrams.english.nouns import class_of, is_region
from relgrams.english.proper import (
    GOVERNING,
    INSTITUTIONS,
    TRADES,
    demonym_place,
    is_common,
    is_place_word,
    is_shouted,
    is_title,
)
from relgrams.english.spellings import spellings
from relgrams.english.titles import BEFORE_NAMES, HONORIFICS, QUALIFIERS, RANKS
from relgrams.english.words import word_set
from relgrams.extraction.name_runs import Run
from relgrams.extraction.sentence import Sentence

LONGEST_NAME = 12
"""In tokens. A longer stretch of capitals is a headline or a list."""
CONTEXT = 2
"""The tokens that the model sees on each side of a stretch."""
_IN_CONTEXT = 10
"""How many of a token's features `_of_token` adds to its word's."""

_WORD_LISTS = (
    *map(
        word_set, ("of", "for", "and", "&", "the", "on in", "- –", "'s ’s ' ’", "v v.", "a", ",", "(", "anti")
    ),
    *map(
        word_set, ("day eve", "north south east west", "st st. saint mount fort", "national federal united")
    ),
    word_set("foreign prime special high senior executive majority minority chief press acting"),
    word_set(
        "mp mps pm td msgr comrade supt sen sens reps ag gm councilor baroness monsignor rabbi ayatollah"
    ),
    word_set("king pope bishop major prince lord judge justice"),
    *(LEGAL_FORMS, DATES, PARTISANS, GENERATIONS, PARTICLES, GOVERNING, INSTITUTIONS, TRADES, SAYING),
    *(BEFORE_NAMES, HONORIFICS, QUALIFIERS | RANKS),
)
_CLASSES = ("organization", "place", "building", "event", "message", "time")


def _one_hot(values: Iterable[str]) -> dict[str, bytes]:
    listed = list(values)
    return {value: bytes(each == value for each in listed) for value in [*listed, ""]}


_TAGS = _one_hot("NNP NNPS NN NNS JJ VB VBD VBZ VBG DT IN CD POS HYPH . : `` ''".split())  # noqa: SIM905
_DEPS = _one_hot("compound amod nmod nummod poss nsubj dobj pobj appos conj npadvmod ROOT".split())  # noqa: SIM905
_LABELS = _one_hot(f"{at}-{kind}" for at in "BI" for kind in ("person", "organization", "place", "other"))


class Stretches(NamedTuple):
    """The stretches of an article's runs that could be names."""

    places: list[tuple[Run, int, int]]
    """The run, first token and last token of each."""
    tokens: NDArray[np.float32]
    """A row of features for each token of each run and its context."""
    rows: NDArray[np.int64]
    """The rows in `tokens` of each stretch's first and last."""
    whole: NDArray[np.float32]
    """The features of each stretch as a whole."""
    tagged: list[bool]
    """Whether each is exactly a span of the tagger's."""


class _Article:
    """How an article uses the words of its runs."""

    def __init__(self, sentences: list[Sentence], runs: list[Run]) -> None:
        self.words = set[str]().union(*(sentence.words for sentence in sentences))
        self.runs = Counter(run.words for run in runs)
        self.endings = Counter(words[-1] for words in self.runs if len(words) > 1)
        self.parts = Counter(
            words[first:end]
            for words in self.runs
            for first in range(len(words))
            for end in range(first + 1, min(first + 5, len(words)) + 1)
        )
        """In how many different runs each few words occur."""


def find_stretches(sentences: list[Sentence], runs: list[Run], judged: list[Run]) -> Stretches:
    """Those of the `judged` among an article's runs."""
    article = _Article(sentences, runs)
    places, tokens, rows, whole, tagged = [], list[bytes](), [], [], []
    for run in judged:
        sentence, edges = run.sentence, run.edges
        shift = len(tokens) + CONTEXT - edges[0]
        tokens += [
            _of_token(sentence, at, article) for at in range(edges[0] - CONTEXT, edges[-1] + CONTEXT + 1)
        ]
        for index, first in enumerate(edges):
            tagged_end = _tagged_end(sentence, first)
            for last in edges[index:]:
                if last - first < LONGEST_NAME:
                    places.append((run, first, last))
                    rows.append((first + shift, last + shift))
                    tagged.append(last == tagged_end)
                    whole.append(_of_stretch(run, first, last, article, tagged=tagged[-1]))
    return Stretches(places, _matrix(tokens), np.array(rows), _matrix(whole), tagged)


def _matrix(rows: list[bytes]) -> NDArray[np.float32]:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.float32)


@cache
def no_token() -> bytes:
    """The features of a place beyond the sentence."""
    return _of_word("", "", "", "") + bytes(_IN_CONTEXT)


def _of_token(sentence: Sentence, token: int, article: _Article) -> bytes:
    if not 0 <= token < len(sentence.words) or token in sentence.furniture:
        return no_token()
    word, head, score = sentence.words[token], sentence.heads[token], sentence.entity_scores[token]
    gap = sentence.offsets[token] - sentence.ends[token - 1] if token else 1
    lower = word.lower()
    return _of_word(word, sentence.tags[token], sentence.deps[token], sentence.entities[token]) + bytes(
        (
            *(score > 0.7, score > 0.95, head == token + 1, head > token, gap == 0, gap > 1),
            (word,) in article.runs,
            article.endings.get(word, 0) > 0,
            lower != word and lower in article.words,
            True,
        )
    )


@lru_cache(maxsize=100_000)
def _of_word(word: str, tag: str, dep: str, label: str) -> bytes:
    tags, deps, labels = _TAGS.get(tag, _TAGS[""]), _DEPS.get(dep, _DEPS[""]), _LABELS.get(label, _LABELS[""])
    return _of_spelling(word) + tags + deps + labels


@lru_cache(maxsize=100_000)
def _of_spelling(word: str) -> bytes:
    lower = word.lower()
    kind = class_of(lower)
    shape = (word.islower(), word.istitle(), word.isupper(), word[:1].isdigit(), len(word.rstrip(".")) == 1)
    return bytes(
        (
            *(lower in listed for listed in _WORD_LISTS),
            *(kind == each for each in _CLASSES),
            *shape,
            *(is_acronym(word), is_shouted(word), is_common(word), is_given_name(word), is_title(lower)),
            *(
                is_place_word(word),
                is_region(word),
                demonym_place(word) is not None,
                lower in spellings().names,
            ),
            *(
                lower[:-1] in BEFORE_NAMES,
                lower[:-1] in PARTISANS,
                lower.endswith(("ism", "itic")),
                word.endswith("."),
            ),
        )
    )


def _of_stretch(run: Run, first: int, last: int, article: _Article, *, tagged: bool) -> bytes:
    sentence, edges = run.sentence, run.edges
    words = tuple(sentence.words[first : last + 1])
    is_run = first == edges[0] and last == edges[-1]
    alone, parts = article.runs.get(words, 0) - is_run, article.parts.get(words, 0)
    shape, initials = _of_words(words)
    return shape + bytes(
        (
            *(first == edges[0], last == edges[-1], alone > 0, alone > 2, parts > 1, parts > 2),
            initials in article.words,
            tagged,
            first <= sentence.heads[first] <= last,
            first <= sentence.heads[last] <= last,
        )
    )


def _tagged_end(sentence: Sentence, token: int) -> int:
    """The last token of the tagger's span that starts here, or -1."""
    labels = sentence.entities
    if labels[token][0] != "B":
        return -1
    while token + 1 < len(labels) and labels[token + 1][0] == "I":
        token += 1
    return token


@lru_cache(maxsize=100_000)
def _of_words(words: tuple[str, ...]) -> tuple[bytes, str]:
    """What the dictionary says of some words, and their initials if they are several."""
    text, size = " ".join(words), len(words)
    known = (text.lower() in spellings().names, is_place_word(text), all(map(is_common, words)))
    initials = "".join(word[0] for word in words if word[0].isupper())
    sizes = (size == 1, size == 2, size == 3, size > 5)
    given = name_shape(words)
    several = (len(set(words)) < size, "gsg" in given, "gsgs" in given)
    return bytes((*sizes, *known, *several)), initials if len(initials) > 1 else ""


def name_shape(words: Iterable[str]) -> str:
    """A `g` for each given name, and an `s` for each other word but initials."""
    return "".join(
        "g" if is_given_name(word) else "s" for word in words if word.istitle() and "." not in word
    )
