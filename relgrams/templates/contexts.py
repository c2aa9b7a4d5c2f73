"""A sense's context: a short vector that stands for the senses and nouns that are found near it."""

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.templates.predicates import SENTENCE, Predicates

DIMENSIONS = 60
SCALE = 1000
"""Vectors are rounded to whole numbers at this length, so that their products are exact."""


def contexts_of(found: Predicates, senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """For each sense, the senses and nouns near it, by positive PMI and latent semantic analysis."""
    from scipy import sparse
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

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
    counts = sparse.csr_array((np.ones(met.height), met.select("code", "word").to_numpy().T), shape).tocoo()
    # The power keeps rare contexts from scoring highest (Levy, Goldberg and Dagan 2015).
    spread = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * spread[counts.col] / spread.sum()
    counts.data = np.log((counts.data + 0.5) / (expected + 0.5)).clip(0)
    contexts = normalize(counts.tocsr())
    left, strengths, _ = randomized_svd(contexts, min(DIMENSIONS + 1, *shape), n_iter=4, random_state=0)
    # With senses enough to smooth over, the first dimension is what they all have in common.
    vectors = left[:, 1:] * np.sqrt(strengths[1:]) if senses.height > 3 * DIMENSIONS else left * strengths
    return np.rint(SCALE * normalize(vectors.round(9))).astype(np.int64)


def context_matrix(senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """The `context` of each of one or more senses, as a row."""
    return senses["context"].explode().to_numpy().astype(np.int64).reshape(senses.height, -1)
