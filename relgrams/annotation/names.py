"""The names in every sentence, from as few tokens through the tagger as will do.

The tagger reads each distinct run of capitalized words once a text, among its neighbours. It is spared the runs that
the text's other names, a title or the dictionary settle.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

import polars as pl

from relgrams.annotation.capitalized import Run, capitalized_runs
from relgrams.annotation.datelines import dateline_names
from relgrams.annotation.labels import Entity
from relgrams.annotation.spans import joined, moved, within
from relgrams.annotation.tokens import Excerpt, Words
from relgrams.english.spellings import spellings
from relgrams.schemas.annotation import PARSES

Tagger = Callable[[Sequence[Excerpt]], list[list[Entity]]]

CONTEXT = 4
"""Words that the tagger reads on each side of a run."""


class _Sentence(NamedTuple):
    words: Words
    runs: list[Run]
    dateline: bool


class _Window(NamedTuple):
    """A stretch of a sentence for the tagger, and the runs in it that are to be typed."""

    words: Words
    start: int
    runs: list[Run]

    def excerpt(self) -> Excerpt:
        return Excerpt(self.words, [n - self.start for run in self.runs for n in range(run.start, run.end)])


class _Text:
    """One text's sentences, and the names found so far in each distinct run."""

    def __init__(self, sentences: list[_Sentence]) -> None:
        self.sentences = sentences
        self.names: dict[Words, list[Entity]] = {}
        self.runs: dict[Words, Run] = {}
        """The first run of each wording; one that stands alone if there is any, as it is the easier to type."""
        for run in sorted(
            (run for sentence in sentences for run in sentence.runs), key=attrgetter("modifier")
        ):
            self.runs.setdefault(run.words, run)

    def short_forms(self) -> set[Words]:
        """The runs that open or end a longer one, and may turn out to be short for it."""
        longer = [words for words in self.runs if len(words) > 1]
        return {part for words in longer for part in (words[:1], words[-1:], words[-2:]) if part != words}

    def settle(self, waiting: set[Words]) -> None:
        """Type the runs that need no tagger, less those that are `waiting` for their longer forms."""
        known = self._known_names()
        for words, run in self.runs.items():
            untyped = words not in self.names and words not in waiting
            if untyped and (name := known.get(words) or _evident_name(run)):
                self.names[words] = [name._replace(start=0, end=len(words))]

    def _known_names(self) -> dict[Words, Entity]:
        """The names found so far, and the first and last word of each person's."""
        found = {words[e.start : e.end]: e for words, entities in self.names.items() for e in entities}
        people = {words: entity for words, entity in found.items() if entity.type == "person"}
        parts = {part: entity for words, entity in people.items() for part in (words[:1], words[-1:])}
        return parts | {words: entity for words, entity in found.items() if entity.type != "other"}

    def windows(self, waiting: set[Words]) -> Iterator[_Window]:
        """The context of each run that is still untyped. Contexts that touch are one window."""
        for words, runs, _ in self.sentences:
            groups: list[list[Run]] = []
            for run in runs:
                if self.runs[run.words] is run and run.words not in self.names and run.words not in waiting:
                    if not groups or run.start - groups[-1][-1].end > 2 * CONTEXT + 2:
                        groups.append([])
                    groups[-1].append(run)
            for group in groups:
                start, end = max(0, group[0].start - CONTEXT), group[-1].end + CONTEXT
                yield _Window(words[start:end], start, group)

    def entities(self, sentence: _Sentence) -> list[Entity]:
        return [moved(entity, run.start) for run in sentence.runs for entity in self._of(run)]

    def _of(self, run: Run) -> list[Entity]:
        """`Mr Jordan` is a person even in a text that names the country."""
        return [Entity(0, 1, "person", 1.0)] if run.titled and len(run.words) == 1 else self.names[run.words]


def _evident_name(run: Run) -> Entity | None:
    """A surname after a title, or a place or a proper adjective that the dictionary has."""
    text = " ".join(run.words)
    if run.titled:
        return Entity(0, 1, "person", 1.0) if len(run.words) == 1 else None
    if spellings().names.get(text.lower()) != text or text.lower() in spellings().common:
        return None
    if text.lower() in spellings().places:
        return Entity(0, len(run.words), "place", 1.0)
    return Entity(0, len(run.words), "other", 1.0) if run.adjective else None


class NameFinder:
    """Fills in the `entities` and `entity_scores` of rows of `parses`."""

    def __init__(self, tagger: Tagger, *, exact: bool, whole: bool) -> None:
        """An `exact` tagger's scores do not vary with its batch. With `whole`, it reads every sentence."""
        self._tagger, self._exact, self._whole = tagger, exact, whole

    def __call__(self, parses: pl.DataFrame) -> pl.DataFrame:
        rows = zip(
            *(parses[name].to_list() for name in ("text_id", "words", "tags", "dateline")), strict=True
        )
        texts = [_Text(_sentences(list(text))) for _, text in groupby(rows, itemgetter(0))]
        sentences = [sentence for text in texts for sentence in text.sentences]
        found = self._in_sentences(texts) if self._whole else self._in_runs(texts)
        tagged = [
            _token_tags(len(words), list(dateline_names(words)) if dateline else entities)
            for (words, _, dateline), entities in zip(sentences, found, strict=True)
        ]
        return parses.with_columns(
            pl.Series(name, values, PARSES.schema[name])
            for name, values in zip(("entities", "entity_scores"), zip(*tagged, strict=True), strict=True)
        )

    def _in_sentences(self, texts: list[_Text]) -> list[list[Entity]]:
        whole = [[Excerpt(words, range(len(words))) for words, _, _ in text.sentences] for text in texts]
        return list(self._tag(whole))

    def _in_runs(self, texts: list[_Text]) -> list[list[Entity]]:
        """Long forms are typed first, and then the short ones that they do not explain."""
        for waiting in [text.short_forms() for text in texts], [set[Words]() for _ in texts]:
            windows = []
            for text, short in zip(texts, waiting, strict=True):
                text.settle(short)
                windows.append(list(text.windows(short)))
            found = self._tag([[window.excerpt() for window in each] for each in windows])
            for text, each in zip(texts, windows, strict=True):
                for window, entities in zip(each, islice(found, len(each)), strict=True):
                    for run in window.runs:
                        text.names[run.words] = within(run.words, entities, run.start - window.start)
        return [text.entities(sentence) for text in texts for sentence in text.sentences]

    def _tag(self, texts: list[list[Excerpt]]) -> Iterator[list[Entity]]:
        """The names in each excerpt of each text. Texts share a batch only if that changes no score."""
        excerpts = list(chain.from_iterable(texts))
        found = self._tagger(excerpts) if self._exact else chain.from_iterable(map(self._tagger, texts))
        return map(joined, (excerpt.words for excerpt in excerpts), found)


def _sentences(rows: list[tuple[str, list[str], list[str], bool]]) -> list[_Sentence]:
    inner = {
        word
        for _, words, tags, _ in rows
        for word, tag in zip(words[1:], tags[1:], strict=True)
        if tag == "NNP"
    }
    return [
        _Sentence(tuple(words), [] if dateline else list(capitalized_runs(words, tags, inner)), dateline)
        for _, words, tags, dateline in rows
    ]


def _token_tags(size: int, entities: list[Entity]) -> tuple[list[str], list[float]]:
    tags, scores = ["O"] * size, [0.0] * size
    for start, end, kind, score in entities:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
        scores[start:end] = [round(score, 2)] * (end - start)
    return tags, scores
