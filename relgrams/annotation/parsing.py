"""Sentences, tags, lemmas, dependency parses and, if asked, entities from a spaCy pipeline."""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

import numpy as np
import numpy.typing as npt
import polars as pl
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model as Network

from relgrams.annotation.boundaries import STARTS
from relgrams.annotation.casing import restore_case
from relgrams.annotation.fetching import Model, brief
from relgrams.annotation.hyphens import without_stray_hyphens
from relgrams.annotation.labels import Entity, type_of
from relgrams.annotation.layers import speed_up
from relgrams.annotation.lemmas import Lemmas
from relgrams.annotation.passages import Passage, passages
from relgrams.annotation.rows import sentence_rows
from relgrams.annotation.tokens import Excerpt, Tokenizer, Tokens, plain
from relgrams.errors import RelgramsError

MOST_WORDS = 100_000
"""A pipeline keeps every word that it has met, so it is loaded afresh when it has this many more."""

SENTENCES_AT_ONCE = 64


class Parser:
    """A loaded pipeline, whose memory stays bounded however much it reads."""

    def __init__(self, model: Model, *, entities: bool) -> None:
        self._model, self._entities = model, entities
        self._load()

    def __call__(self, texts: pl.DataFrame, sentence_tokens: int) -> pl.DataFrame:
        """The rows of `parses` for texts that are not blank."""
        if len(self._nlp.vocab) > self._most_words:
            self._load()
        written = texts["text"].to_list()
        layouts = list(map(passages, written))
        cased = restore_case(
            list(map(without_stray_hyphens, written)), layouts, partial(self._tag, sentence_tokens)
        )
        tokens = self._tokenizer(cased, layouts, sentence_tokens)
        parsed = [doc.to_array(["TAG", "DEP", "HEAD", "LEMMA"]) for doc in self._run(tokens, skip=("ner",))]
        tags, deps, steps, lemmas = np.vstack(parsed).T
        tag_names = self._strings(tags)
        found = {
            "tags": tag_names,
            "deps": self._strings(deps),
            "heads": np.arange(len(steps)) + steps.astype(np.int64),
            "lemmas": self._lemmas(tokens.words, tag_names)
            if self._lemmas
            else self._strings(lemmas).str.to_lowercase(),
        }
        return sentence_rows(texts, tokens, pl.DataFrame(found))

    def recognize(self, excerpts: Sequence[Excerpt]) -> list[list[Entity]]:
        """The names that the pipeline's own entity recognizer finds. It gives no scores, so each is 1."""
        docs = (Doc(self._nlp.vocab, list(map(plain, words))) for words, _ in excerpts)
        return [
            [Entity(e.start, e.end, type_of(e.label_), 1.0) for e in doc.ents if type_of(e.label_)]
            for doc in self._nlp.pipe(docs, batch_size=SENTENCES_AT_ONCE, disable=self._not_for_entities)
        ]

    def _load(self) -> None:
        self._nlp = nlp = load_pipeline(self._model, entities=self._entities)
        self._most_words = len(nlp.vocab) + MOST_WORDS
        self._tokenizer = Tokenizer(nlp)
        self._lemmas = Lemmas(nlp) if Lemmas.suit(nlp) else None
        encoders = {name for name, pipe in nlp.pipeline if "ner" in getattr(pipe, "listening_components", ())}
        self._not_for_entities = [
            name
            for name in nlp.pipe_names
            if name not in encoders and "doc.ents" not in nlp.get_pipe_meta(name).assigns
        ]
        for _, component in nlp.pipeline:
            if isinstance(network := getattr(component, "model", None), Network):
                speed_up(network)

    def _tag(self, sentence_tokens: int, texts: list[str]) -> tuple[Tokens, list[str]]:
        tokens = self._tokenizer(texts, [[Passage(0, len(text))] for text in texts], sentence_tokens)
        return tokens, [token.tag_ for doc in self._run(tokens, skip=("parser", "ner")) for token in doc]

    def _run(self, tokens: Tokens, skip: tuple[str, ...]) -> Iterator[Doc]:
        """A parse from each sure start of a sentence to the next.

        The parser steps through a batch's docs together, so many short ones are several times as fast as one
        long one. Rounding depends on the batch, so a batch is from one text.
        """
        forms, norms, spaces = tokens.attributes.T
        given = np.c_[norms, tokens.starts.astype(np.uint64)]

        def as_doc(part: slice) -> Doc:
            doc = Doc(self._nlp.vocab, forms[part].tolist(), spaces[part].astype(bool).tolist())
            return doc.from_array(["NORM", "SENT_START"], given[part])

        sure = [*np.flatnonzero(tokens.starts == STARTS).tolist(), len(tokens.words)]
        for _, bounds in groupby(pairwise(sure), key=lambda bound: tokens.texts[bound[0]]):
            docs = (as_doc(slice(*bound)) for bound in bounds)
            yield from self._nlp.pipe(docs, batch_size=SENTENCES_AT_ONCE, disable=skip)

    def _strings(self, hashes: npt.NDArray[np.uint64]) -> pl.Series:
        distinct, which = np.unique(hashes, return_inverse=True)
        return pl.Series([self._nlp.vocab.strings[key] for key in distinct.tolist()]).gather(which)


def load_pipeline(model: Model, *, entities: bool) -> Language:
    """The components that relgrams needs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nlp = spacy.load(model.path, exclude=["senter"] if entities else ["senter", "ner"])
    except Exception as error:  # a damaged file or a missing plug-in can raise anything
        raise RelgramsError(f"Cannot load the spaCy pipeline {model.name}: {brief(error)}") from error
    assigned = {what for name in nlp.pipe_names for what in nlp.get_pipe_meta(name).assigns}
    needed = {"token.tag": "tagger", "token.dep": "parser", "token.lemma": "lemmatizer"}
    for what, component in (needed | {"doc.ents": "entity recognizer"} if entities else needed).items():
        if what not in assigned:
            raise RelgramsError(f"The spaCy pipeline {model.name} has no {component}. Change models.parser.")
    return nlp
