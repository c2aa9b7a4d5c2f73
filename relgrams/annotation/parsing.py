"""Tags, lemmas and dependency parses from a spaCy pipeline."""

from dataclasses import dataclass
from functools import lru_cache

import spacy
from spacy.tokens import Doc

from relgrams.annotation.fetching import Model
from relgrams.annotation.labels import entity_tag
from relgrams.annotation.tokens import Tokens, chunk_splitter

_PLAIN = str.maketrans("‘’“”", "''\"\"")


@dataclass
class Parse:
    tags: list[str]
    lemmas: list[str]
    deps: list[str]
    heads: list[int]
    entities: list[str]
    starts: list[int]


class Parser:
    def __init__(self, model: Model, *, entities: bool) -> None:
        self.nlp = spacy.load(model.path, exclude=["senter"] if entities else ["senter", "ner"])
        self.split = chunk_splitter(self.nlp.tokenizer)
        self.lemma = lru_cache(maxsize=1 << 17)(self._lemma)

    def _lemma(self, word: str, tag: str) -> str:
        doc = Doc(self.nlp.vocab, words=[word], tags=[tag])
        for name in ("attribute_ruler", "lemmatizer"):
            doc = self.nlp.get_pipe(name)(doc)
        return doc[0].lemma_.lower()

    def parse(self, passages: list[Tokens]) -> list[Parse]:
        docs = [
            Doc(self.nlp.vocab, [w.translate(_PLAIN) for w in p.words], p.spaces, sent_starts=list(p.starts))
            for p in passages
        ]
        return [
            Parse(
                [t.tag_ for t in doc],
                [self.lemma(t.text, t.tag_) for t in doc],
                [t.dep_ for t in doc],
                [t.head.i for t in doc],
                [entity_tag(t.ent_iob_, t.ent_type_) for t in doc],
                [s.start for s in doc.sents],
            )
            for doc in self.nlp.pipe(docs, batch_size=64, disable=["attribute_ruler", "lemmatizer"])
        ]
