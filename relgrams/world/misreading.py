"""The chance that a sentence is read rightly.

A mention's prior is a logistic model of its features. `python -m benchmarks.world_fit` fits the weights.
"""

from pathlib import Path

import polars as pl

from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")


def prior(features: pl.Expr) -> pl.Expr:
    """The chance that a mention with this list of features is read rightly. An unknown feature has weight 0."""
    weights = features.list.eval(
        pl.element().replace_strict(load_weights(WEIGHTS), default=0.0, return_dtype=pl.Float64)
    )
    return 1 / (1 + (-load_weights(WEIGHTS)["bias"] - weights.list.sum()).exp())


def with_odds_scaled(probability: pl.Expr, factor: pl.Expr) -> pl.Expr:
    """The probability, once the odds of a misreading are multiplied by `factor`."""
    return probability / (probability + (1 - probability) * factor)
