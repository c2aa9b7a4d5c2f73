"""A small logistic model over a frame's rows. `python -m benchmarks.events_fit` fits the weights of each."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import polars as pl

WEIGHTS_FILE = "logistic.json"
NUMBERS = "numbers"

Weights = dict[str, dict[str, float]]
"""The weights of a model's `numbers`, and those of the values of each of its `categories`."""


@dataclass(frozen=True)
class Model:
    name: str
    numbers: Mapping[str, pl.Expr]
    """Features with one weight each. Null counts as 0."""
    categories: Mapping[str, pl.Expr] = field(default_factory=dict)
    """Strings with a weight for each value. A value that has none counts as 0."""
    file: str = WEIGHTS_FILE

    def number_columns(self) -> list[pl.Expr]:
        numbers = {"bias": pl.lit(1), **self.numbers}
        return [value.cast(pl.Float64).fill_null(0).alias(name) for name, value in numbers.items()]

    def probability(self) -> pl.Expr:
        weights = _weights(self.file)[self.name]
        terms = [column * weights[NUMBERS][column.meta.output_name()] for column in self.number_columns()]
        terms += [
            value.replace_strict(weights[name], default=0, return_dtype=pl.Float64)
            for name, value in self.categories.items()
            if weights[name]
        ]
        return (1 / (1 + (-pl.sum_horizontal(terms)).exp())).round(4)


def crossed(*parts: str | pl.Expr) -> pl.Expr:
    """A category made of several."""
    return pl.concat_str(parts, separator="|")


@cache
def _weights(file: str) -> dict[str, Weights]:
    weights: dict[str, Weights] = json.loads(files(__package__).joinpath(file).read_text("utf-8"))
    return weights
