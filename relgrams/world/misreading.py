"""The chance that a sentence is misread, and that all the reports of a fact are.

A mention's prior is a logistic model of its features. `python -m benchmarks.world_fit` fits the weights.
"""

import json
from functools import cache
from importlib.resources import files

import polars as pl

WEIGHTS_FILE = "misreading.json"
SHARED = 0.35
"""The chance that a misreading comes of something that every report of the fact shares, such as a cut name."""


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


def doubted(probability: pl.Expr, suspicion: pl.Expr) -> pl.Expr:
    """The probability, once the odds of a misreading are multiplied by `suspicion`."""
    return probability / (probability + (1 - probability) * suspicion)


def independent(mentions: pl.LazyFrame, fact: list[str], *, reprints_count: bool = False) -> pl.LazyFrame:
    """Of each fact's mentions, the surest of each passage and then of each document, surest first."""
    ranked = mentions.sort(
        ["probability", "doc_id", "sentence_no", "pair_no"], descending=[True, *[False] * 3]
    )
    if reprints_count:
        return ranked
    document = pl.coalesce("doc_id", pl.col("passage").cast(pl.String))  # a caller's mentions may have none
    passages = ranked.unique([*fact, "passage"], keep="first", maintain_order=True)
    return passages.filter(pl.struct(*fact, document).is_first_distinct())


def some_report_is_right() -> pl.Expr:
    """Over one fact's independent reports, surest first: the chance that not all are misread."""
    misread = 1 - pl.col("probability")
    return 1 - misread.first() * (SHARED + (1 - SHARED) * misread.slice(1).product())
