"""A fast run of any pipeline that is built like `en_core_web_sm`, with the results that spaCy gives."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from spacy import attrs
from spacy.language import Language
from spacy.tokens import Doc

from relgrams.annotation import transitions
from relgrams.annotation.labels import entity_tag
from relgrams.annotation.layers import PIECES, Encoder, find
from relgrams.annotation.products import ROWS, Floats, pack, product
from relgrams.annotation.tokens import ATTRIBUTES, Indices, Tokens, plain
from relgrams.annotation.transitions import BEGIN, NONE, UNIT
from relgrams.annotation.trees import Trees, lower_lifted_arcs, sentence_firsts

GROUP = 400
"""Tokens that go through the layers together: few enough to stay in the processor's cache."""

_PIPES = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
_UNINFLECTED = ["NN", "NNP", "NNPS", "JJ", "CD"]


def suits(nlp: Language) -> bool:
    """Whether the pipeline has the architecture that `Network` computes."""

    def encoder(config: dict[str, Any]) -> bool:
        embed, encode = config.get("embed", {}), config.get("encode", {})
        return (
            config["@architectures"] == "spacy.Tok2Vec.v2"
            and embed["@architectures"] == "spacy.MultiHashEmbed.v2"
            and not embed["include_static_vectors"]
            and set(embed["attrs"]) <= set(ATTRIBUTES)
            and encode["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
            and (encode["window_size"], encode["maxout_pieces"]) == (1, PIECES)
        )

    def scorer(config: dict[str, Any]) -> bool:
        shape = [
            config.get(key) for key in ("@architectures", "extra_state_tokens", "maxout_pieces", "use_upper")
        ]
        return shape == ["spacy.TransitionBasedParser.v2", False, 2, True]

    if nlp.pipe_names not in (_PIPES, [*_PIPES, "ner"]):
        return False
    config = {name: nlp.get_pipe_config(name) for name in nlp.pipe_names}
    return (
        all(config[name]["factory"] == name for name in config)
        and encoder(config["tok2vec"]["model"])
        and all(find(nlp.get_pipe(name).model, "tok2vec-listener") for name in ("tagger", "parser"))  # type: ignore[attr-defined]
        and scorer(config["parser"]["model"])
        and not config["parser"]["learn_tokens"]
        and ("ner" not in config or (scorer(ner := config["ner"]["model"]) and encoder(ner["tok2vec"])))
    )


class Network:
    """The tagger, parser, lemmatizer and, if it has one, entity recognizer of a pipeline that `suits`."""

    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        pipes: dict[str, Any] = dict(nlp.pipeline)
        self._encoder = Encoder(pipes["tok2vec"].model)
        softmax = find(pipes["tagger"].model, "softmax")[0]
        self._tagger = pack(softmax.get_param("W").T), softmax.get_param("b")
        self._tags = pl.Series(pipes["tagger"].labels)
        self._parser, deps = transitions.read_scorer(pipes["parser"], transitions.PARSER_MOVES)
        self._deps = np.array([*deps, "ROOT"], object)
        self._lifted = np.array(["||" in dep for dep in self._deps])
        self._lemmatizers = pipes["attribute_ruler"], pipes["lemmatizer"]
        _trim(nlp)
        self._lemma = cache(self._lemmatize)
        self._entity_encoder = Encoder(pipes["ner"].model) if "ner" in pipes else None
        if self._entity_encoder:
            self._recognizer, types = transitions.read_scorer(pipes["ner"], transitions.ENTITY_MOVES)
            self._entities = pl.Series(
                entity_tag("B" if move in (BEGIN, UNIT) else "I", types[label])
                for move, label in zip(self._recognizer.moves, self._recognizer.labels, strict=True)
            )

    def __call__(self, tokens: Tokens) -> Trees:
        tag_ids, heads, labels = np.empty((3, len(tokens.words)), np.int64)
        starts = tokens.starts.copy()
        for vectors, places in _encoded(self._encoder, tokens):
            best = (product(vectors, self._tagger[0])[:, : len(self._tags)] + self._tagger[1]).argmax(axis=1)
            parts = product(vectors, self._parser.lower)
            for rows, passage in places:
                tag_ids[passage] = best[rows]
                transitions.parse_passage(
                    self._parser, parts[rows], starts[passage], heads[passage], labels[passage]
                )
        firsts = np.repeat(tokens.bounds[:-1], np.diff(tokens.bounds))
        heads = np.where(heads == NONE, np.arange(len(heads)), heads + firsts)
        deps = self._deps[labels].tolist()
        lower_lifted_arcs(heads, deps, np.flatnonzero(self._lifted[labels]))
        tags = self._tags.gather(tag_ids)
        return Trees(self._lemmas(tokens, tags), tags, pl.Series(deps), heads, self._recognize(tokens, heads))

    def _recognize(self, tokens: Tokens, heads: Indices) -> pl.Series | None:
        if not self._entity_encoder:
            return None
        firsts, actions = sentence_firsts(heads), np.empty_like(heads)
        for vectors, places in _encoded(self._entity_encoder, tokens):
            parts = product(vectors, self._recognizer.lower)
            for rows, passage in places:
                transitions.recognize_passage(
                    self._recognizer, parts[rows], firsts[passage], actions[passage]
                )
        return self._entities.gather(actions)

    def _lemmas(self, tokens: Tokens, tags: pl.Series) -> pl.Series:
        """The rules for lemmas cost more than the parser, but all that they use is a word and its tag."""
        lower = pl.Series(tokens.words).str.to_lowercase()
        inflected = (~tags.is_in(_UNINFLECTED)).arg_true()
        lemmas = map(self._lemma, lower.gather(inflected).to_list(), tags.gather(inflected).to_list())
        return lower.scatter(inflected, pl.Series(list(lemmas), dtype=pl.String))

    def _lemmatize(self, word: str, tag: str) -> str:
        ruler, lemmatizer = self._lemmatizers
        return lemmatizer(ruler(Doc(self._vocab, [plain(word)], tags=[tag])))[0].lemma_.lower()


def _trim(nlp: Language) -> None:
    """Cut the cost of a new word, most of which goes on unused attributes and on searching lists."""
    used = {attrs.IDS[name] for name in (*ATTRIBUTES, "LOWER")}
    nlp.vocab.lex_attr_getters = {key: get for key, get in nlp.vocab.lex_attr_getters.items() if key in used}
    index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
    for part_of_speech, lemmas in list(index.items()):
        index[part_of_speech] = set(lemmas)


def _encoded(encoder: Encoder, tokens: Tokens) -> Iterator[tuple[Floats, list[tuple[slice, slice]]]]:
    """The vectors of a few passages at a time, with each passage's rows and its tokens in the batch."""
    norm, space, orth = (tokens.attributes[:, ATTRIBUTES.index(name)] for name in ("NORM", "SPACY", "ORTH"))
    _, examples, forms = np.unique(orth + 2 * norm + space, return_index=True, return_inverse=True)
    embedded = encoder.embed(tokens, examples)
    cuts = np.flatnonzero(np.diff(tokens.bounds[:-1] // GROUP, prepend=-1))
    for first, last in pairwise([*cuts, len(tokens.bounds) - 1]):
        places, row = [], encoder.reach
        for start, end in pairwise(tokens.bounds[first : last + 1].tolist()):
            places.append((slice(row, row + end - start), slice(start, end)))
            row += end - start + encoder.reach
        vectors = np.zeros((row + ROWS + -row % ROWS, embedded.shape[1]), np.float32)
        for rows, passage in places:
            vectors[rows] = embedded[forms[passage]]
        yield encoder.encode(vectors), places
