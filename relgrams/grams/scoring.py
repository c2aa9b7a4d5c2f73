"""A release's language model applied to new text: how likely, how coherent, and in what order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams.coherence import as_vector, features
from relgrams.grams.counts import Counts, look_up
from relgrams.grams.links import passages
from relgrams.grams.markers import EVERY_SENTENCE, words_of
from relgrams.grams.paper import DELTA, TEST_WINDOW, tuple_probabilities
from relgrams.grams.prediction import Evidence, Weights

MODELS = ("fitted", "paper")
SENTENCE = ["doc_id", "sentence_no"]

PASSAGE_SENTENCES = 200
"""Links are found between all pairs of a passage's sentences, so a longer document is scored in passages."""
BATCH_PAIRS = 200_000
LEAST_EXPECTED = 3
DOCUMENT_SHARE = 0.7
"""The weight of the rest of the document, against the corpus, in expecting a word."""


@dataclass(frozen=True)
class LanguageModel:
    """The fitted model, or the paper's with its `k`, `delta` and `back_off`."""

    counts: Counts
    name: str = "fitted"
    k: int = TEST_WINDOW
    delta: float = DELTA
    back_off: bool = True

    @cached_property
    def weights(self) -> Weights:
        parts = self.counts.table("model_weights").collect().partition_by("part", as_dict=True)
        return {part: dict(rows.select("name", "weight").rows()) for (part,), rows in parts.items()}

    def probabilities(self, tuples: pl.DataFrame) -> pl.Series:
        """P(tuple | those before it), for counted tuples in the order of their documents and positions."""
        if self.name == "paper":
            return tuple_probabilities(
                self.counts, tuples, k=self.k, delta=self.delta, back_off=self.back_off
            )
        return Evidence(self.counts, tuples).probability(self.weights)

    def expectations(self, extractions: pl.DataFrame) -> pl.DataFrame:
        """Add each counted tuple's `probability` after those before it, and its `lift` over having no context."""
        numbered = extractions.with_row_index("row")
        tuples = _counted(numbered)
        found, alone = self.probabilities(tuples), self.probabilities(tuples.with_columns(doc_id="row"))
        scores = tuples.select("row").with_columns(probability=found, lift=found / alone)
        return numbered.join(scores, on="row", how="left", maintain_order="left").drop("row")

    def score(self, sentences: pl.DataFrame, extractions: pl.DataFrame) -> pl.DataFrame:
        """For each document with a sentence: its sizes, `log_likelihood`, `coherence` and `least_expected`.

        The log-likelihood is the mean over its tuples. Each document's sentences must be together and in order.
        """
        tuples = _counted(extractions)
        tuples = tuples.with_columns(probability=self.probabilities(tuples))
        likelihood = pl.col("probability").log().mean()
        sizes = tuples.group_by("doc_id").agg(tuples=pl.len().cast(pl.Int64), log_likelihood=likelihood)
        if self.name == "paper":
            coherence = sizes.select("doc_id", coherence="log_likelihood")
            expected = tuples.group_by(SENTENCE).agg(expectedness=likelihood)
        else:
            coherence, expected = self._coherence(sentences, tuples), self._expectedness(sentences)
        least = (
            sentences.join(expected, on=SENTENCE)
            .sort("expectedness", "sentence_no")
            .group_by("doc_id")
            .agg(least_expected=pl.struct("sentence_no", "text", "expectedness").head(LEAST_EXPECTED))
        )
        rows = sentences.group_by("doc_id", maintain_order=True).agg(sentences=pl.len().cast(pl.Int64))
        for more in (sizes, coherence, least):
            rows = rows.join(more, on="doc_id", how="left", maintain_order="left")
        return rows.with_columns(pl.col("tuples").fill_null(0))

    def order(self, sentences: pl.DataFrame, extractions: pl.DataFrame) -> list[int]:
        """The rows of `sentences` in their most coherent order, which does not depend on the order given."""
        from relgrams.grams.ordering import best_order

        if sentences.height > PASSAGE_SENTENCES:
            raise RelgramsError(
                f"The text has {sentences.height:,} sentences, and at most {PASSAGE_SENTENCES} can be ordered."
            )
        if sentences.is_empty():
            return []
        neutral = sentences.with_row_index("given").sort("text", "given").with_columns(passage=0)
        (passage,) = passages(self.counts, neutral, _counted(extractions))
        return neutral["given"].gather(best_order(passage, self.weights["coherence"])).to_list()

    def _coherence(self, sentences: pl.DataFrame, tuples: pl.DataFrame) -> pl.DataFrame:
        size, place = pl.len().over("doc_id").cast(pl.Int64), pl.int_range(pl.len()).over("doc_id")
        piece = place * ((size - 1) // PASSAGE_SENTENCES + 1) // size
        rows = sentences.filter(size > 1).with_columns(
            passage=pl.struct("doc_id", piece.alias("piece")).rle_id()
        )
        vector = as_vector(self.weights["coherence"])
        scores = [
            float(np.dot(features(passage), vector))
            for batch in _batches(rows)
            for passage in passages(self.counts, batch, tuples)
        ]
        scored = rows.unique("passage", maintain_order=True).with_columns(
            coherence=pl.Series(scores, dtype=pl.Float64)
        )
        return scored.group_by("doc_id").agg(pl.mean("coherence"))

    def _expectedness(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """How much likelier the rest of the document makes a sentence's words, as a log-ratio.

        Its tuples' lifts are left out. They explain each other, so adding them halves the planted sentences found.
        """
        rows = sentences.with_row_index("row")
        words = words_of(rows).select("row", "marker").join(rows.select("row", *SENTENCE), on="row")
        counts = look_up(
            self.counts.table("marker_counts"), pl.concat([words["marker"], pl.Series([EVERY_SENTENCE])])
        )["count"]
        others = rows.group_by("doc_id").agg(others=pl.len() - 1)
        words = words.with_columns(usual=(counts[:-1] + 1) / (counts[-1] + 2)).join(others, on="doc_id")
        here = (pl.len().over("doc_id", "marker") - 1) / pl.col("others").clip(1)
        lift = (1 - DOCUMENT_SHARE + DOCUMENT_SHARE * here / pl.col("usual")).log()
        return (
            words.with_columns(lift=lift)
            .group_by(SENTENCE)
            .agg(expectedness=pl.sum("lift") / pl.len().sqrt())
        )


def _counted(extractions: pl.DataFrame) -> pl.DataFrame:
    return extractions.drop_nulls("position").sort("doc_id", "position")


def _batches(sentences: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Whole passages, about `BATCH_PAIRS` pairs of sentences at a time."""
    pairs = pl.len().over("passage").cast(pl.Int64).cum_sum().max().over("passage")
    yield from sentences.with_columns(batch=pairs // BATCH_PAIRS).partition_by("batch")
