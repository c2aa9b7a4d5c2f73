"""A small logistic model over a frame's rows. `python -m benchmarks.events_fit` fits the weights of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from relgrams.english.word_vectors import form_vectors
from relgrams.weights import load_weights

WEIGHTS_FILE = Path(__file__).with_suffix(".json")
DIMENSIONS = 48
"""So many of a word vector's strongest dimensions have weights."""
NUMBERS = "numbers"

Weights = dict[str, dict[str, float]]
"""The weights of a model's `numbers`, of the values of each of its `categories`, and of its `texts`' dimensions."""


@dataclass(frozen=True)
class Model:
    name: str
    numbers: Mapping[str, pl.Expr]
    """Features with one weight each. Null counts as 0."""
    categories: Mapping[str, pl.Expr] = field(default_factory=dict)
    """Strings with a weight for each value. A value that has none counts as 0."""
    file: Path = WEIGHTS_FILE
    texts: Mapping[str, pl.Expr] = field(default_factory=dict)
    """Strings that count as the sum of their words' vectors, over the root of how many there are."""

    def number_columns(self) -> list[pl.Expr]:
        numbers = {"bias": pl.lit(1), **self.numbers}
        return [value.cast(pl.Float64).fill_null(0).alias(name) for name, value in numbers.items()]

    def word_columns(self) -> list[pl.Expr]:
        words = (text.str.to_lowercase().str.extract_all("[a-z]{3,}") for text in self.texts.values())
        return [column.alias(name) for name, column in zip(self.texts, words, strict=True)]

    def probability(self) -> pl.Expr:
        weights = load_weights(self.file)[self.name]
        terms = [column * weights[NUMBERS][column.meta.output_name()] for column in self.number_columns()]
        terms += [
            value.replace_strict(weights[name], default=0, return_dtype=pl.Float64)
            for name, value in self.categories.items()
            if weights[name]
        ]
        terms += [_score(words, weights[words.meta.output_name()]) for words in self.word_columns()]
        return (1 / (1 + (-pl.sum_horizontal(terms)).exp())).round(4)


def crossed(*parts: str | pl.Expr) -> pl.Expr:
    """A category made of several."""
    return pl.concat_str(parts, separator="|")


def _score(words: pl.Expr, weights: dict[str, float]) -> pl.Expr:
    forms, vectors = form_vectors()
    scores = pl.Series((vectors[:, :DIMENSIONS] @ np.array([*weights.values()])).round(6))
    each = pl.element().replace_strict(pl.Series(forms), scores, default=0, return_dtype=pl.Float64)
    return words.list.eval(each).list.sum() / words.list.len().clip(1).sqrt()
