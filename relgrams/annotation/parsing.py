"""Tags, lemmas, dependency parses and, if asked, entities from a spaCy pipeline."""

import warnings
from functools import partial
from itertools import groupby, pairwise

import numpy as np
import polars as pl
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from relgrams.annotation import network
from relgrams.annotation.casing import restore_case
from relgrams.annotation.fetching import Model
from relgrams.annotation.labels import entity_tag
from relgrams.annotation.tokens import ATTRIBUTES, Tokenizer, Tokens, plain
from relgrams.annotation.trees import Trees, sentence_rows
from relgrams.errors import RelgramsError

MOST_WORDS = 100_000
"""A pipeline keeps every word it has met, so it is loaded afresh when it has this many."""


class Parser:
    """A loaded pipeline, whose memory stays bounded however much it reads."""

    def __init__(self, model: Model, *, entities: bool) -> None:
        self._model, self._entities = model, entities
        self._load()

    def __call__(self, texts: pl.DataFrame, sentence_tokens: int) -> pl.DataFrame:
        """The rows of `parses` for texts that are not blank."""
        if len(self._nlp.vocab) > MOST_WORDS:
            self._load()

        def tag(lowered: list[str]) -> tuple[Tokens, list[str]]:
            tokens = self._tokenizer(lowered, sentence_tokens)
            return tokens, self._parse(tokens).tags.to_list()

        tokens = self._tokenizer(restore_case(texts["text"].to_list(), tag), sentence_tokens)
        return sentence_rows(texts, tokens, self._parse(tokens))

    def _load(self) -> None:
        self._nlp = nlp = load_pipeline(self._model, entities=self._entities)
        self._tokenizer = Tokenizer(nlp)
        self._parse = network.Network(nlp) if network.suits(nlp) else partial(run_pipeline, nlp)


def load_pipeline(model: Model, *, entities: bool) -> Language:
    """The components that relgrams needs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nlp = spacy.load(model.path, exclude=["senter"] if entities else ["senter", "ner"])
    except Exception as error:  # a damaged file or a missing plug-in can raise anything
        raise RelgramsError(f"Cannot load the spaCy pipeline {model.name}: {error}") from error
    assigned = {what for name in nlp.pipe_names for what in nlp.get_pipe_meta(name).assigns}
    needed = {"token.tag": "tagger", "token.dep": "parser", "token.lemma": "lemmatizer"}
    for what, component in (needed | {"doc.ents": "entity recognizer"} if entities else needed).items():
        if what not in assigned:
            raise RelgramsError(f"The spaCy pipeline {model.name} has no {component}. Change models.parser.")
    return nlp


def run_pipeline(nlp: Language, tokens: Tokens) -> Trees:
    """Run any pipeline through spaCy itself, one text to a batch so that no text bears on another."""

    def passage(start: int, end: int) -> Doc:
        norms, spaces = (tokens.attributes[start:end, ATTRIBUTES.index(name)] for name in ("NORM", "SPACY"))
        words, starts = list(map(plain, tokens.words[start:end])), tokens.starts[start:end].tolist()
        return Doc(nlp.vocab, words, (spaces > 0).tolist(), sent_starts=starts).from_array(
            ["NORM"], norms.copy()
        )

    rows = []
    for _, bounds in groupby(pairwise(tokens.bounds.tolist()), key=lambda bound: tokens.texts[bound[0]]):
        for doc in nlp.pipe((passage(*bound) for bound in bounds), batch_size=16):
            rows += [
                (t.lemma_.lower(), t.tag_, t.dep_, t.head.i - t.i, entity_tag(t.ent_iob_, t.ent_type_))
                for t in doc
            ]
    lemmas, tags, deps, steps, entities = map(pl.Series, zip(*rows, strict=True))
    return Trees(lemmas, tags, deps, np.arange(len(rows)) + steps.to_numpy(), entities)
