"""A batch's parses as flat columns, and the work on them that needs no model."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl
import pyarrow as pa

from relgrams.annotation.tokens import Indices, Tokens
from relgrams.schemas.annotation import PARSES


@dataclass(frozen=True)
class Trees:
    """Each field has an entry for every token. A head is an index into the batch, and a root is its own."""

    lemmas: pl.Series
    tags: pl.Series
    deps: pl.Series
    heads: Indices
    entities: pl.Series | None


def sentence_firsts(heads: Indices) -> npt.NDArray[np.bool_]:
    """Whether each token is the first of its sentence: whether no arc joins it or a later one to an earlier one."""
    tokens = np.arange(len(heads))
    opened = np.bincount(np.minimum(tokens, heads) + 1, minlength=len(heads) + 1)
    closed = np.bincount(np.maximum(tokens, heads) + 1, minlength=len(heads) + 1)
    return (opened - closed).cumsum()[:-1] == 0


def lower_lifted_arcs(heads: Indices, deps: list[str], lifted: Indices) -> None:
    """Undo the lifting by which a parser avoids crossing arcs (Nivre and Nilsson 2005), in place.

    A token labelled `relcl||dobj` is the `relcl` of the nearest `dobj` below its present head.
    """
    edges = np.append(np.flatnonzero(sentence_firsts(heads)), len(heads))
    for token, sentence in zip(lifted.tolist(), np.searchsorted(edges, lifted, side="right"), strict=True):
        deps[token], _, wanted = deps[token].partition("||")
        start, end = edges[sentence - 1 : sentence + 1]
        children = defaultdict(list)
        for child, head in enumerate(heads[start:end].tolist(), start):
            if child not in (head, token):
                children[head].append(child)
        below = list(children[heads[token]])
        for child in below:
            if deps[child] == wanted:
                heads[token] = child
                break
            below += children[child]


def sentence_rows(texts: pl.DataFrame, tokens: Tokens, trees: Trees) -> pl.DataFrame:
    """Fold the tokens into the rows of `parses`."""
    firsts = np.flatnonzero(sentence_firsts(trees.heads))
    edges = np.append(firsts, len(trees.heads))
    first = np.repeat(firsts, np.diff(edges))
    words = pl.Series(tokens.words)
    owners, starts = tokens.texts[firsts], tokens.offsets[firsts]
    ends = (tokens.offsets + words.str.len_chars().to_numpy())[edges[1:] - 1]
    written = texts["text"].to_list()

    def fold(values: pl.Series | Indices) -> pl.Series:
        return pl.Series(pa.LargeListArray.from_arrays(edges, pl.Series(values).to_arrow()))

    return pl.DataFrame(
        {
            "text_id": texts["text_id"].gather(owners),
            "sentence_no": np.arange(len(owners)) - np.searchsorted(owners, owners),
            "start": starts,
            "text": [written[owner][start:end] for owner, start, end in np.c_[owners, starts, ends].tolist()],
            "words": fold(words),
            "offsets": fold(tokens.offsets - tokens.offsets[first]),
            "lemmas": fold(trees.lemmas),
            "tags": fold(trees.tags),
            "deps": fold(trees.deps),
            "heads": fold(trees.heads - first),
            "entities": None if trees.entities is None else fold(trees.entities),
        }
    ).cast(PARSES.schema)
