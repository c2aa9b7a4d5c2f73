"""Vectors that are alike for words that are found among the same words: positive PMI, then latent semantic analysis."""

from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams.levels import ARGUMENTS
from relgrams.release.tables import rows_of
from relgrams.schemas.grams import CONTEXT_LENGTH, WORD_CONTEXTS
from relgrams.stage_kinds import fitted

if TYPE_CHECKING:
    from scipy import sparse

DIMENSIONS = 64
PASSAGE_SENTENCES = 4
MIN_DOCUMENTS = 5
MOST_DOCUMENTS = MOST_WORDS = 8000


@fitted
def fit_word_contexts(extractions: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """A context for each common verb and noun, from the verbs and nouns of the passages that hold it."""
    from scipy import sparse

    drawn = extractions.select("doc_id").unique().sort("doc_id").head(MOST_DOCUMENTS).collect().to_series()
    rows = rows_of(extractions, drawn).with_columns(passage=pl.col("sentence_no") // PASSAGE_SENTENCES)
    found = pl.concat(
        [
            rows.select("doc_id", "passage", word="verb", is_verb=True),
            *(
                rows.filter(pl.col(f"{arg}_kind") == "noun").select("doc_id", "passage", word=arg, is_verb=False)
                for arg in ARGUMENTS
            ),
        ]
    ).unique().collect()  # fmt: skip
    common = found.group_by("word", "is_verb").agg(count=pl.len(), documents=pl.n_unique("doc_id"))
    words = (
        common.filter(pl.col("documents") >= MIN_DOCUMENTS)
        .sort("documents", "word", "is_verb", descending=True)
        .head(MOST_WORDS)
    )
    if words.is_empty():
        return {"word_contexts": WORD_CONTEXTS.empty()}
    cells = found.join(words.with_row_index("code"), on=["word", "is_verb"]).select(
        "code", pl.struct("doc_id", "passage").rank("dense") - 1
    )
    holds = sparse.csr_array((np.ones(cells.height), cells.to_numpy().T))
    together = holds @ holds.T
    together.setdiag(0)
    vectors = np.rint(CONTEXT_LENGTH * unit_contexts(together, DIMENSIONS)).astype(np.int8)
    return {"word_contexts": words.with_columns(context=pl.Series(vectors).arr.to_list())}


def unit_contexts(together: "sparse.csr_array", dimensions: int) -> npt.NDArray[np.float64]:
    """A vector of length 1, or of zeros, for each row of these counts of co-occurrence."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    counts = together.tocoo()
    # The power keeps rare contexts from scoring highest (Levy, Goldberg and Dagan 2015).
    spread = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * spread[counts.col] / max(spread.sum(), 1)
    counts.data = np.log((counts.data + 0.5) / (expected + 0.5)).clip(0)
    counts.eliminate_zeros()
    components = min(dimensions + 1, *counts.shape)
    left, strengths, _ = randomized_svd(normalize(counts.tocsr()), components, n_iter=4, random_state=0)
    # With rows enough to smooth over, the first dimension is what they all have in common.
    vectors = left[:, 1:] * np.sqrt(strengths[1:]) if len(left) > 3 * dimensions else left * strengths
    # Rounding hides the last bits, which differ between processors.
    return normalize(vectors.round(9))
