"""The probability of each answer, from the features of its candidates. `benchmarks/questions.py` fits the weights.

A candidate's log odds are linear in its features. An article counts once, by its best candidate, and an answer's odds
add up over the articles. Where a question has one answer, the others' odds count against each.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from relgrams.query.asking.reader import Candidate
from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")
SHARPNESS = 2.0
"""Odds add as their squares do, so that ten weak reports do not outweigh one clear one."""


def log_odds(candidate: Candidate) -> float:
    known = load_weights(WEIGHTS)
    return sum(known.get(name, 0.0) * value for name, value in candidate.features.items())


def pooled(scored: Sequence[tuple[float, Candidate]]) -> float:
    """An answer's log odds, from those of its candidates, which come best first."""
    by_article = {candidate.sentence[0]: score for score, candidate in reversed(scored)}
    return float(np.logaddexp.reduce(SHARPNESS * np.array([*by_article.values()]))) / SHARPNESS


def probabilities(odds: np.ndarray, rivalry: float) -> np.ndarray:
    """`rivalry` is 1 if only one of the answers can be right, and 0 if each stands alone."""
    own = np.exp(odds)
    return np.asarray(own / (1 + own + rivalry * (own.sum() - own)))
