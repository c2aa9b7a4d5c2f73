"""A sense's context: a short vector that stands for the senses and nouns that are found near it."""

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams.contexts import unit_contexts
from relgrams.templates.predicates import SENTENCE, Predicates

DIMENSIONS = 60
SCALE = 1000
"""Vectors are rounded to whole numbers at this length, so that their products are exact."""


def contexts_of(found: Predicates, senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """For each sense, the senses and nouns near it, by positive PMI and latent semantic analysis."""
    from scipy import sparse

    anchors = found.clauses.join(senses.select("sense").with_row_index("code"), on="sense")
    nouns = found.arguments.filter(kind="noun").select(*SENTENCE, word="head")
    words = pl.concat([anchors.select(*SENTENCE, word="#" + pl.col("sense")), nouns]).unique()
    around = pl.concat(
        anchors.select("code", "sense", "story", "doc_id", pl.col("sentence_no") + step)
        for step in range(-2, 3)
    )
    met = (
        around.join(words, on=SENTENCE)
        .filter(pl.col("word") != "#" + pl.col("sense"))
        .select("code", "story", pl.col("word").rank("dense") - 1)
        .unique()
    )
    if met.is_empty():
        return np.zeros((senses.height, 1), np.int64)
    shape = (senses.height, int(met["word"].to_numpy().max()) + 1)
    counts = sparse.csr_array((np.ones(met.height), met.select("code", "word").to_numpy().T), shape)
    return np.rint(SCALE * unit_contexts(counts, DIMENSIONS)).astype(np.int64)


def context_matrix(senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """The `context` of each of one or more senses, as a row."""
    return senses["context"].explode().to_numpy().astype(np.int64).reshape(senses.height, -1)


def likeness(one: str, other: str) -> pl.Expr:
    """The cosine of two columns of contexts."""
    return (pl.col(one).cast(pl.List(pl.Int64)) * pl.col(other)).list.sum() / SCALE**2
