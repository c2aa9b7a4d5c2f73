"""Vectors for senses. A sense's context stands for the senses and nouns that are found near it."""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.english.word_vectors import Vectors, noun_vectors, unit, verb_vectors
from relgrams.grams.contexts import unit_contexts
from relgrams.templates.predicates import PREDICATE, SENTENCE, Predicates
from relgrams.templates.senses import STORIES

DIMENSIONS = 60
REACH = 2
"""The words of sentences this far from a sense are its context."""
SCALE = 1000
"""Vectors are rounded to whole numbers at this length, so that their products are exact."""


def contexts_of(found: Predicates, senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """For each sense, the senses and nouns near it, by positive PMI and latent semantic analysis."""
    from scipy import sparse

    clauses = found.clauses.join(senses.select("sense").with_row_index("code"), on="sense")
    if clauses.is_empty():
        return np.zeros((senses.height, 1), np.int64)
    nouns = found.arguments.filter(kind="noun").join(clauses, on=PREDICATE, how="semi")
    words = pl.concat(
        [
            clauses.select(*SENTENCE, word="code"),
            nouns.select(*SENTENCE, word=pl.col("head").rank("dense") - 1 + senses.height),
        ]
    )
    # Sentences are numbered through all the articles, with room between them.
    lengths = words.group_by("doc_id").agg(length=pl.max("sentence_no") + 1 + 2 * REACH).sort("doc_id")
    starts = lengths.select("doc_id", start=pl.col("length").cum_sum() - pl.col("length") + REACH)
    line = pl.col("start") + pl.col("sentence_no")
    held = words.join(starts, on="doc_id").select(line, "word").to_numpy().T
    shape = (int(lengths["length"].sum()), int(held[1].max()) + 1)
    in_sentence = sparse.csr_array((np.ones(held.shape[1], bool), held), shape)

    # A sense's occurrences in one story are one row, so that each word beside it counts once a story.
    told = clauses.select("doc_id", "sentence_no", "code", "story").join(starts, on="doc_id")
    told = told.select("code", line, row=pl.struct("code", "story").rank("dense") - 1)
    code, lines, row = told.to_numpy().T
    steps = np.arange(-REACH, REACH + 1)
    cells = np.repeat(row, len(steps)), (lines[:, None] + steps).ravel()
    nearby = sparse.csr_array((np.ones(len(cells[0]), bool), cells), (row.max() + 1, shape[0]))
    of_sense = sparse.csr_array((np.ones(len(row), bool), (code, row)), (senses.height, nearby.shape[0]))
    counts = of_sense.astype(np.float64) @ (nearby @ in_sentence)
    counts.setdiag(0)
    return np.rint(SCALE * unit_contexts(counts, DIMENSIONS)).astype(np.int64)


def meaning_vectors(found: Predicates, senses: pl.DataFrame) -> Vectors:
    """For each sense, the pretrained vector of its verbs."""
    return unit(_sums(found.clauses.select("sense", "story", word="verb"), senses, verb_vectors))


def argument_vectors(found: Predicates, senses: pl.DataFrame) -> Vectors:
    """For each sense, the pretrained vector of how its nouns differ from all senses'. It is short if they are few."""
    nouns = found.arguments.filter(kind="noun").select(*PREDICATE, word="head")
    nouns = nouns.join(found.clauses.select(*PREDICATE, "sense", "story"), on=PREDICATE)
    sums = _sums(nouns, senses, noun_vectors)
    sums -= np.outer(sums @ (usual := unit(sums.sum(axis=0))), usual)
    return sums / np.sqrt((sums**2).sum(axis=1, keepdims=True) + 4)


def _sums(rows: pl.DataFrame, senses: pl.DataFrame, vectors_of: Callable[[pl.Series], Vectors]) -> Vectors:
    """The sum of the vectors of each sense's `word`s, each weighed by the root of its stories."""
    from scipy import sparse

    words = rows.join(senses.select("sense").with_row_index("code"), on="sense")
    words = words.group_by("code", "word").agg(STORIES.sqrt()).sort("code", "word")
    distinct = words["word"].unique().sort()
    cells = words["code"].to_numpy(), words["word"].rank("dense").to_numpy() - 1
    weights = sparse.csr_array((words["story"].to_numpy(), cells), (senses.height, len(distinct)))
    return weights @ vectors_of(distinct)


def context_matrix(senses: pl.DataFrame) -> npt.NDArray[np.int64]:
    """The `context` of each of one or more senses, as a row."""
    return senses["context"].explode().to_numpy().astype(np.int64).reshape(senses.height, -1)


def likeness(one: str, other: str) -> pl.Expr:
    """The cosine of two columns of contexts."""
    return (pl.col(one).cast(pl.List(pl.Int64)) * pl.col(other)).list.sum() / SCALE**2
