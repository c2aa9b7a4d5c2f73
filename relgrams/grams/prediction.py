"""P(tuple | the tuples before it): the default language model.

The paper's bigrams are too sparse in a corpus of ordinary size, where the strongest clue to a tuple is that an
article keeps to its own people and things. So a tuple is mostly built a part at a time,

    P(arg1 | context) · P(rel | arg1, context) · P(arg2 | arg1, rel, context),

and each factor mixes corpus counts with caches of the article so far. That product is in turn mixed with the Rel-grams
of the last few tuples, at each level.
"""

from collections.abc import Mapping

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.grams.counts import Counts
from relgrams.grams.levels import PARTS, argument_as, with_ids

Weights = Mapping[str, Mapping[str, float]]
"""For each part of the model, its weights by name."""

LEVELS_USED = ("concrete", "word_any", "any_word", "any_any", "type_any")
GRAM_LEVELS = (
    ("any_any", "any_any"),
    ("concrete", "concrete"),
    *((first, second) for first in ("word_any", "any_word") for second in ("word_any", "any_word")),
)

CACHED_TUPLES = 60
RECENCY = 0.75
"""What a tuple's weight in a `recent` cache is multiplied by at each step."""
GRAM_CONTEXT = 5
# Occurrences at which a count is trusted as much as the estimate that it backs off to.
TRUST = 10.0
UNSEEN = 0.5


class Evidence:
    """What the counts and the context say of each candidate, from which the mixtures' components follow.

    `tuples` are in the order of their documents and positions. Each of `candidates` (by default the tuples
    themselves) is a guess at the row of `tuples` that its `context` numbers, and sees only the rows before that.
    """

    def __init__(self, counts: Counts, tuples: pl.DataFrame, candidates: pl.DataFrame | None = None) -> None:
        self._counts = counts
        self._tuples = with_ids(tuples, LEVELS_USED).with_row_index("context")
        self._rows = self._tuples if candidates is None else with_ids(candidates, LEVELS_USED)
        self._context = self._rows["context"].cast(pl.Int64).to_numpy()
        self._before = (
            tuples.select(pl.int_range(pl.len()).over("doc_id")).to_series().to_numpy()[self._context]
        )
        words = pl.concat([frame[part] for frame in (tuples, self._rows) for part in PARTS]).unique()
        coded = pl.col(PARTS).cast(pl.Enum(words)).to_physical()
        self._past, self._guess = self._tuples.select(coded), self._rows.select(coded)
        self.grams = self._rel_grams()
        """For each level, what the Rel-grams of the last few tuples say."""
        rows = self._rows
        bare = with_ids(rows.with_columns(arg2=pl.lit("")), ["any_word"])["any_word"]
        unigrams = counts.unigrams([*rows.select(LEVELS_USED), bare])
        self._numbers = pl.DataFrame(dict(zip([*LEVELS_USED, "bare"], unigrams, strict=True))).with_columns(
            as_arg1=counts.arguments(rows["arg1"])["as_arg1"],
            as_arg2=counts.arguments(rows["arg2"])["as_arg2"],
            type_total=counts.arguments(rows.select(argument_as("arg1", "type")).to_series())["as_arg1"],
        )
        self.factors = {"arg1": self._arg1(), "rel": self._rel(), "arg2": self._arg2()}
        """For each factor, a column for each component."""

    def whole(self, weights: Weights) -> pl.DataFrame:
        """The components of the last mixture, given the weights of the three factors."""
        arg1, rel, arg2 = (mix(self.factors[part], weights[part]) for part in ("arg1", "rel", "arg2"))
        return pl.DataFrame(
            {
                "parts": arg1 * rel * arg2,
                "concrete_grams": self.grams["concrete"],
                "word_any_grams": self.grams["word_any"] * arg2,
                "any_word_grams": self.grams["any_word"] * arg1,
            }
        )

    def probability(self, weights: Weights) -> pl.Series:
        """P(candidate | context)."""
        return mix(self.whole(weights), weights["tuple"])

    def _corpus(self, counts: pl.Series, level: str) -> pl.Series:
        """Add-half smoothing. There are fewer words than tuples of `level`, which leaves room for new ones."""
        distinct, total = self._counts.size(level)
        return (counts + UNSEEN) / (total + UNSEEN * (distinct + 1000))

    def _arg1(self) -> pl.DataFrame:
        corpus = self._corpus(self._numbers["as_arg1"], "word_any")
        caches = {
            "last": self._cache("arg1", "arg1", decay=0),
            "recent_arg1": self._cache("arg1", "arg1", decay=RECENCY),
            "recent_arg2": self._cache("arg1", "arg2", decay=RECENCY),
            "article": self._cache("arg1", "arg1", "arg2"),
        }
        return _with_fallback({"corpus": corpus, **caches}, corpus)

    def _rel(self) -> pl.DataFrame:
        numbers = self._numbers
        corpus = self._corpus(numbers["any_any"], "any_any")
        by_type = _backed_off(numbers["type_any"], numbers["type_total"], corpus)
        by_word = _backed_off(numbers["word_any"], numbers["as_arg1"], by_type)
        components = {
            "corpus": corpus,
            "given_arg1": by_word,
            "given_type": by_type,
            "rel_grams": self.grams["any_any"],
            "article": self._cache("rel", "rel"),
            "article_given_arg1": self._cache("rel", "rel", given="arg1"),
        }
        return _with_fallback(components, by_word)

    def _arg2(self) -> pl.DataFrame:
        numbers, filled = self._numbers, self._rows["arg2"] != ""
        corpus = self._corpus(numbers["as_arg2"], "any_word")
        by_rel = _backed_off(numbers["any_word"], numbers["any_any"], corpus)
        by_both = _backed_off(numbers["concrete"], numbers["word_any"], by_rel)
        # The relation decides whether there is a second argument; a cache only says which.
        bare = (numbers["bare"] + UNSEEN) / (numbers["any_any"] + 2 * UNSEEN)
        components = {
            "given_rel": by_rel,
            "given_both": by_both,
            "recent_arg1": self._cache("arg2", "arg1", decay=RECENCY) * (1 - bare) + bare * ~filled,
            "article": self._cache("arg2", "arg1", "arg2") * (1 - bare) + bare * ~filled,
            "article_given_rel": self._cache("arg2", "arg2", given="rel"),
        }
        return _with_fallback(components, by_both)

    def _cache(self, part: str, *sources: str, decay: float = 1.0, given: str | None = None) -> pl.Series:
        """The share of the earlier tuples' `sources` that are the candidate's `part`; null if there are none.

        A tuple's weight is multiplied by `decay` at each step back. With `given`, only tuples that agree with the
        candidate on that part count.
        """
        hits, total = np.zeros((2, self._rows.height))
        for source in sources:
            # An absent second argument is nothing that a later tuple could take up.
            usable = ((self._tuples[source] != "") | (given is not None)).to_numpy()
            for lag in range(1, CACHED_TUPLES + 1 if decay else 2):
                earlier = (self._context - lag).clip(0)
                counted = (self._before >= lag) & usable[earlier]
                if given:
                    counted &= self._agree(given, given, earlier)
                total += counted * decay ** (lag - 1)
                hits += (counted & self._agree(part, source, earlier)) * decay ** (lag - 1)
        return (pl.Series(hits) / pl.Series(total)).fill_nan(None)

    def _agree(self, part: str, source: str, earlier: npt.NDArray[np.int64]) -> npt.NDArray[np.bool_]:
        return self._past[source].to_numpy()[earlier] == self._guess[part].to_numpy()

    def _rel_grams(self) -> dict[str, pl.Series]:
        """For each level, equation 1 averaged over the last few tuples and shared out over their windows."""
        k, lags = self._counts.window, np.arange(1, GRAM_CONTEXT + 1)
        row, step = np.nonzero(self._before[:, None] >= lags)
        earlier = self._context[row] - lags[step]
        asked = [
            (self._tuples[first].gather(earlier), self._rows[second].gather(row))
            for first, second in GRAM_LEVELS
        ]
        shares = {level: np.zeros(self._rows.height) for level, _ in GRAM_LEVELS}
        unigrams = self._counts.unigrams([self._tuples[level] for level in shares])
        given = {level: counts.gather(earlier) for level, counts in zip(shares, unigrams, strict=True)}
        for (first, second), together in zip(GRAM_LEVELS, self._counts.pairs(asked, k), strict=True):
            slots = k * GRAM_CONTEXT * sum(level == second for _, level in GRAM_LEVELS)
            shares[second] += np.bincount(row, together / (given[first] + 1) / slots, self._rows.height)
        return {level: pl.Series(values) for level, values in shares.items()}


def _backed_off(together: pl.Series, given: pl.Series, fallback: pl.Series) -> pl.Series:
    return (together + TRUST * fallback) / (given + TRUST)


def _with_fallback(components: Mapping[str, pl.Series], fallback: pl.Series) -> pl.DataFrame:
    return pl.DataFrame(components).select(pl.all().fill_null(fallback))


def mix(components: pl.DataFrame, weights: Mapping[str, float]) -> pl.Series:
    """The weighted sum of the columns."""
    return pl.Series(np.sum([weights[column.name] * column.to_numpy() for column in components], axis=0))


def fit_mixture(components: pl.DataFrame, rounds: int = 50) -> dict[str, float]:
    """The weights that make the rows likeliest, by expectation-maximization, with one imagined row for each."""
    likelihoods = components.to_numpy().astype(np.float64)
    weights = np.full(components.width, 1 / components.width)
    for _ in range(rounds):
        shares = likelihoods * weights
        weights = (shares / shares.sum(axis=1, keepdims=True)).sum(axis=0) + 1
        weights /= weights.sum()
    return dict(zip(components.columns, weights.tolist(), strict=True))


def fit_mixtures(counts: Counts, tuples: pl.DataFrame) -> dict[str, dict[str, float]]:
    """Fit all four mixtures to `tuples`, which `counts` must not include."""
    evidence = Evidence(counts, tuples)
    weights = {part: fit_mixture(components) for part, components in evidence.factors.items()}
    return weights | {"tuple": fit_mixture(evidence.whole(weights))}
