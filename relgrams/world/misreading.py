"""The chance that a sentence is read rightly.

A mention's prior is a logistic model of its features. `python -m benchmarks.world_fit` fits the weights.
"""

import json
from functools import cache
from importlib.resources import files

import polars as pl

WEIGHTS_FILE = "misreading.json"


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text("utf-8"))
    return weights


def prior(features: pl.Expr) -> pl.Expr:
    """The chance that a mention with this list of features is read rightly. An unknown feature has weight 0."""
    weights = features.list.eval(
        pl.element().replace_strict(_weights(), default=0.0, return_dtype=pl.Float64)
    )
    return 1 / (1 + (-_weights()["bias"] - weights.list.sum()).exp())


def with_odds_scaled(probability: pl.Expr, factor: pl.Expr) -> pl.Expr:
    """The probability, once the odds of a misreading are multiplied by `factor`."""
    return probability / (probability + (1 - probability) * factor)
