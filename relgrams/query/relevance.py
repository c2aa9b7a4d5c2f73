"""The probability that a neighbour is an event related to a pattern: the default ranking of `next`.

It is a logistic model, whose weights `benchmarks/next_fit.py` fits to model-labelled neighbours.
"""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.grams.counts import Counts
from relgrams.grams.levels import ARGUMENTS
from relgrams.grams.patterns import Pattern
from relgrams.release.tables import Tables
from relgrams.schemas.grams import LEVELS

Floats = npt.NDArray[np.float64]

WEIGHTS = {
    "bias": -5.49,
    # How many more articles than chance would give have the neighbour's verb, or its word, beside the pattern.
    "verb_lift": 1.47,
    "word_lift": 0.99,
    # The share of those articles in which the verb has one of the pattern's arguments.
    "shares_argument": 1.53,
    # Cosines of contexts.
    "sense_to_sense": 2.83,
    "pattern_to_verb": 4.1,
    "pattern_to_word": 3.07,
    # The neighbour's word is the pattern's own; or its level has none.
    "own_word": 0.68,
    "no_word": 1.38,
}
TRUST = 5
"""A context is halved for a word that only so many documents hold."""
WORDLESS_LEVELS = [level for level, kinds in LEVELS.items() if "word" not in kinds]
ARTICLES = pl.n_unique("doc_id")


class Contexts:
    """Vectors by word, each shortened as its word is rare. An unknown word's is zero."""

    def __init__(self, rows: pl.DataFrame, width: int) -> None:
        self._words = rows["word"]
        trust = (rows["documents"] / (rows["documents"] + TRUST)).to_numpy()
        self._vectors = (
            _unit(rows["context"].list.to_array(width).to_numpy().astype(np.float64)) * trust[:, None]
        )

    def mean(self, words: pl.Series) -> Floats:
        counts = words.alias("word").value_counts()
        times = self._words.to_frame().join(counts, on="word", how="left", maintain_order="left")["count"]
        return times.fill_null(0).to_numpy() @ self._vectors / max(len(words), 1)

    def likeness(self, column: str, vector: Floats) -> pl.Expr:
        """The product of each word's context with the direction of `vector`."""
        products = pl.Series(self._vectors @ _unit(vector))
        return pl.col(column).replace_strict(self._words, products, default=0.0)


class Lexicon:
    """What the fitted tables know of words."""

    def __init__(self, tables: Tables) -> None:
        words = tables.table("word_contexts").collect()
        self.verbs, self.nouns = (
            Contexts(words.filter(is_verb=kind), _width(words)) for kind in (True, False)
        )
        self.verb_shares = words.filter("is_verb").select(
            verb="word", share=pl.col("count") / pl.sum("count")
        )
        senses = (
            tables.table("triggers")
            .sort("stories", "sense")
            .unique("verb", keep="last")
            .select("sense", word="verb")
            .join(tables.table("verb_senses").select("sense", "context", documents="stories"), on="sense")
            .collect()
        )
        self.senses = Contexts(senses, _width(senses))
        """Each verb's commonest sense."""


def relevance(features: pl.DataFrame) -> pl.DataFrame:
    """Each tuple's `verb` and `articles`, whether it `tells_an_event`, and its `relevance`: 0 if it does not."""
    odds = pl.sum_horizontal(pl.col(name) * weight for name, weight in WEIGHTS.items())
    probability = pl.when("tells_an_event").then(1 / (1 + (-odds).exp())).otherwise(0)
    return features.select("tuple_id", "verb", "articles", "tells_an_event", relevance=probability.round(6))


def features(tables: Tables, pattern: Pattern, anchors: pl.DataFrame, beside: pl.DataFrame) -> pl.DataFrame:
    """A column for each of the `WEIGHTS`, for each tuple that is `beside` the pattern's `anchors`."""
    lexicon = tables.whole.once(Lexicon)
    own_words = pl.Series([word for word in (pattern.arg1, pattern.arg2) if word], dtype=pl.String)
    own_verbs = anchors["verb"].unique()
    dull = [*SPEECH_VERBS, *STATE_VERBS, *LIGHT_VERBS, *(own_verbs if len(own_verbs) == 1 else ())]
    vague = _either(
        lambda arg: (pl.col(arg) == pl.col(f"{arg}_word")) & pl.col(f"{arg}_kind").is_in(["pronoun", "value"])
    )
    kept = (
        pl.when(pl.col(arg) == pl.col(f"{arg}_word"), pl.col(arg) != "").then(arg) for arg in ("arg2", "arg1")
    )
    beside = beside.with_columns(word=pl.coalesce(kept))
    clauses = beside.n_unique(["doc_id", "position"])
    tuples = (
        beside.group_by("tuple_id")
        .agg(
            pl.min("verb", "word"),
            articles=ARTICLES,
            vague=vague.mean(),
            no_word=pl.col("level").is_in(WORDLESS_LEVELS).any(),
        )
        .join(_verb_evidence(lexicon, anchors, beside, clauses), on="verb")
        .join(_word_evidence(Counts(tables.whole), beside, clauses), on="word", how="left")
        .with_columns(
            pl.col("word_lift").fill_null(0),
            bias=1.0,
            own_word=pl.col("word").is_in(own_words.implode()).fill_null(False),
            tells_an_event=~pl.col("verb").is_in(dull) & (pl.col("vague") < 0.5),
        )
    )
    context = lexicon.verbs.mean(anchors["verb"]) + lexicon.nouns.mean(own_words) * len(own_words)
    return tuples.with_columns(
        sense_to_sense=lexicon.senses.likeness("verb", lexicon.senses.mean(anchors["verb"])),
        pattern_to_verb=lexicon.verbs.likeness("verb", context),
        pattern_to_word=lexicon.nouns.likeness("word", context) * ~pl.col("own_word"),
    )


def _lift(clauses: int) -> pl.Expr:
    return ((pl.col("articles") + 1) / (clauses * pl.col("share").fill_null(0) + 1)).log()


def _verb_evidence(
    lexicon: Lexicon, anchors: pl.DataFrame, beside: pl.DataFrame, clauses: int
) -> pl.DataFrame:
    own = anchors.select("anchor", own1="arg1", own2=pl.col("arg2").replace("", None))
    shares = _either(lambda arg: pl.any_horizontal(pl.col("own1", "own2") == pl.col(f"{arg}_word")))
    return (
        beside.join(own, on="anchor")
        .with_columns(shares=shares)
        .group_by("verb")
        .agg(articles=ARTICLES, sharing=pl.col("doc_id").filter("shares").n_unique())
        .join(lexicon.verb_shares, on="verb", how="left")
        .select(
            "verb", verb_lift=_lift(clauses), shares_argument=pl.col("sharing") / (pl.col("articles") + 1)
        )
    )


def _word_evidence(counts: Counts, beside: pl.DataFrame, clauses: int) -> pl.DataFrame:
    words = beside.drop_nulls("word").group_by("word").agg(articles=ARTICLES)
    share = counts.arguments(words["word"]).sum_horizontal() / max(counts.size("any_any")[1], 1)
    return words.with_columns(share=share).select("word", word_lift=_lift(clauses))


def _width(rows: pl.DataFrame) -> int:
    return len(rows["context"][0]) if rows.height else 1


def _either(condition: Callable[[str], pl.Expr]) -> pl.Expr:
    return pl.any_horizontal(map(condition, ARGUMENTS)).fill_null(False)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
