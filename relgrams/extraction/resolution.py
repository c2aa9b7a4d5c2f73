"""How sure it is that a pronoun or a description stands for the name that the rules chose: a logistic model.

`python -m benchmarks.resolution_fit` fits the weights to model-labelled choices.
"""

from functools import lru_cache
from math import exp
from pathlib import Path

from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")
LEAST_CONFIDENCE = {"pronoun": 0.9, "description": 0.8, "speaker": 0.8}
"""A less likely choice is dropped, and the argument stays unresolved."""

Evidence = tuple[str, ...]


def is_sure(link: str, evidence: Evidence, confidence: float) -> bool:
    """A pronoun that speaks is held to the speaker's bar."""
    return confidence >= LEAST_CONFIDENCE["speaker" if "speaker" in evidence else link]


@lru_cache(maxsize=4096)
def link_confidence(evidence: Evidence) -> float:
    """A feature that the fit never saw has weight 0."""
    weights = load_weights(WEIGHTS)
    return round(1 / (1 + exp(-sum(weights.get(feature, 0) for feature in ("bias", *evidence)))), 2)
