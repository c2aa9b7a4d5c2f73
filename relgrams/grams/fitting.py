"""The stage that fits the default language model, on documents that are taken out of the counts meanwhile."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from relgrams.grams.coherence import features, fit_coherence
from relgrams.grams.counting import count_arguments
from relgrams.grams.counts import PAIR, Counts, largest_counts, look_up
from relgrams.grams.levels import TYPED_PARTS, generalize
from relgrams.grams.links import Floats, passages
from relgrams.grams.markers import count_markers
from relgrams.grams.prediction import fit_mixtures
from relgrams.grams.settings import GramSettings
from relgrams.grams.windows import count_pairs
from relgrams.ids import content_id
from relgrams.release.tables import Tables, rows_of
from relgrams.stage_kinds import fitted

HELD_OUT_SHARE = 0.2
MOST_HELD_OUT = 600
# Markers are common words, whose habits are known long before this many documents.
MOST_MARKER_DOCUMENTS = 4000
FITTED_SENTENCES = 30
"""Of one held-out document."""
FITTED_TUPLES = 15_000
"""Of all together."""
# Articles are also cut to this many sentences, since short ones are the hard cases. That wins 1.5 points in the test
# of order, on each of Wikinews, Reuters-21578 and MUC-4.
HEAD_SENTENCES = range(4, 11)
SHUFFLES = 8
POOL = 10
"""Articles whose sentences are pooled into pseudo-documents, as in the paper."""


@fitted
def fit_language_model(
    extractions: pl.LazyFrame,
    sentences: pl.LazyFrame,
    layer_tuples: pl.LazyFrame,
    layer_pairs: pl.LazyFrame,
    layer_levels: pl.LazyFrame,
    argument_counts: pl.LazyFrame,
    *,
    grams: GramSettings,
    seed: int,
) -> dict[str, pl.DataFrame]:
    """Count markers, and fit the weights of the tuple mixtures and of coherence to the oldest layer's counts."""
    counted = extractions.drop_nulls("position")
    drawn = (
        counted.select("doc_id")
        .unique()
        .collect()
        .sort(content_id(pl.lit(str(seed)), "doc_id"), "doc_id")["doc_id"]
    )
    held = drawn.head(min(int(len(drawn) * HELD_OUT_SHARE), MOST_HELD_OUT))
    rest = drawn[len(held) : MOST_MARKER_DOCUMENTS]
    columns = (
        "doc_id",
        "sentence_no",
        "position",
        *TYPED_PARTS,
        "arg1_kind",
        "arg2_kind",
        "arg1_text",
        "arg2_text",
    )
    tuples = rows_of(counted, held).select(columns).collect().sort("doc_id", "position")
    texts = sentences.select("doc_id", "sentence_no", "text")
    held_texts = rows_of(texts, held).collect().sort("doc_id", "sentence_no")

    markers = [count_markers(rows_of(texts, rest).collect())]
    tables = {
        "layer_tuples": layer_tuples,
        "layer_pairs": layer_pairs,
        "layer_levels": layer_levels,
        "argument_counts": argument_counts,
        **{name: rows.lazy() for name, rows in _sum_markers(markers).items()},
    }
    counts = HeldOutCounts(tables, grams, tuples)
    weights = fit_mixtures(
        counts, tuples.filter(pl.col("sentence_no") < FITTED_SENTENCES).head(FITTED_TUPLES)
    )
    weights["coherence"] = fit_coherence(_contrasts(counts, held_texts, tuples, np.random.default_rng(seed)))
    # Rounding hides the last bits, which differ between processors.
    rows = [(part, name, round(weight, 6)) for part in weights for name, weight in weights[part].items()]
    return {
        **_sum_markers([*markers, count_markers(held_texts)]),
        "model_weights": pl.DataFrame(rows, ["part", "name", "weight"], orient="row"),
    }


class HeldOutCounts(Counts):
    """The counts as they would be had some documents never been counted."""

    def __init__(self, tables: Mapping[str, pl.LazyFrame], grams: GramSettings, held: pl.DataFrame) -> None:
        super().__init__(Tables(tables, {"grams": grams.model_dump()}))
        self._forms = generalize(held)
        self._unigrams = self._forms.group_by("tuple_id").len("own")
        self._arguments = count_arguments(held).lazy()
        self._pairs = pl.concat(
            count_pairs(self._forms.filter(pl.col("level").is_in(group)), grams.window, documents=True)
            .with_columns(least=grams.least_documents(group))
            for group in grams.level_groups
        )  # fmt: skip

    def size(self, level: str) -> tuple[int, int]:
        distinct, total = super().size(level)
        return distinct, total - self._forms.filter(level=level).height

    def _found_unigrams(self, ids: pl.Series) -> pl.DataFrame:
        both = super()._found_unigrams(ids).join(self._unigrams, on="tuple_id", how="left")
        return both.select("tuple_id", pl.col("count") - pl.col("own").fill_null(0))

    def arguments(self, words: pl.Series) -> pl.DataFrame:
        return super().arguments(words) - look_up(self._arguments, words.alias("argument"))

    def _found_pairs(self, asked: pl.DataFrame, k: int) -> pl.DataFrame:
        found = super()._found_pairs(asked, k)
        own = largest_counts(self._pairs.lazy().join(found.lazy(), on=PAIR, how="semi"), k)
        least = self._pairs.select("first_id", "least").unique()
        both = (
            found.join(own, on=PAIR, how="left", suffix="_own")
            .join(least, on="first_id", how="left")
            .fill_null(0)
        )
        kept = both.filter(pl.col("documents") - pl.col("documents_own") >= pl.col("least"))
        return kept.with_columns(pl.col("count") - pl.col("count_own"))


def _sum_markers(batches: list[tuple[pl.DataFrame, pl.DataFrame]]) -> dict[str, pl.DataFrame]:
    markers, shapes = map(pl.concat, zip(*batches, strict=True))
    return {
        "marker_counts": markers.group_by("marker").sum(),
        "shape_counts": shapes.group_by("first_shape", "second_shape").sum(),
    }


def pseudo_documents(sentences: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """For each `passage`, as many sentences drawn at random from the pool of `POOL` passages that it is in."""
    pool = sentences["passage"].rle_id().to_numpy() // POOL
    return sentences[np.lexsort((random.random(len(pool)), pool))].with_columns(sentences["passage"])


def _contrasts(
    counts: Counts, sentences: pl.DataFrame, tuples: pl.DataFrame, random: np.random.Generator
) -> list[Floats]:
    """Each held-out article's features, less those of its shuffles and of its pseudo-document."""
    real = sentences.filter(pl.col("sentence_no") < FITTED_SENTENCES).with_columns(passage="doc_id")
    real = real.filter(pl.len().over("passage") > 2)
    if real.is_empty():
        return []
    pooled = pseudo_documents(real, random).with_columns(passage="pseudo " + pl.col("passage"))
    described = passages(counts, pl.concat([real, pooled]), tuples)
    articles, contrasts = len(described) // 2, []
    for article, pseudo in zip(described[:articles], described[articles:], strict=True):
        for size in (len(article.habits), min(len(article.habits), random.choice(HEAD_SENTENCES))):
            own = features(article.head(size))
            for spoilt in (article.head(size), pseudo.head(size)):
                contrasts += [own - features(spoilt, random.permutation(size)) for _ in range(SHUFFLES)]
    return contrasts
