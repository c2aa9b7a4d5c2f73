"""A tuple's confidence: a logistic model of how well it overlaps the tuples that people write.

`python -m benchmarks.carb_fit` fits the weights to CaRB's development split.
"""

import json
from functools import cache, lru_cache
from importlib.resources import files
from math import exp

from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.triples import Triple

WEIGHTS_FILE = "confidence.json"
FEATURES = (
    "rule",
    "link",
    "subject",
    "arg1_length",
    "rel_length",
    "arg2_length",
    "gap",
    "crowding",
    "joined",
)

Features = tuple[str | int, ...]


def features(sentence: Sentence, triple: Triple, triples: list[Triple]) -> Features:
    """The value of each of `FEATURES` for one of a sentence's triples. Sizes are in powers of two."""
    clause, deps = triple.clause, sentence.deps
    rel_span = triple.rel_span
    return (
        triple.pattern,
        clause.link if clause and rel_span else "",
        sentence.tags[triple.arg1][:2] if triple.arg1 >= 0 else "",
        _size(triple.arg1_span),
        _size(rel_span),
        _size(triple.arg2_span),
        abs(rel_span[0] - triple.arg1_span[1]).bit_length() if rel_span else 0,
        (10 * len(triples) // len(deps)),
        (triple.arg1 >= 0 and deps[triple.arg1] == "conj")
        + (triple.arg2 >= 0 and deps[triple.arg2] == "conj"),
    )


def _size(span: Span | None) -> int:
    return min((span[1] - span[0] + 1).bit_length(), 5) if span else 0


@lru_cache(maxsize=1 << 15)
def confidence(values: Features) -> float:
    """A value that the fit never saw has weight 0."""
    bias, weights = _model()
    odds = bias + sum(table.get(value, 0.0) for table, value in zip(weights, values, strict=True))
    return round(1 / (1 + exp(-odds)), 3)


@cache
def _model() -> tuple[float, list[dict[str | int, float]]]:
    stored = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text("ascii"))
    return stored["bias"], [
        {int(value) if value.isdigit() else value: weight for value, weight in stored[feature].items()}
        for feature in FEATURES
    ]
