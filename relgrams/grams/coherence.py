"""Coherence: a weighted sum of the links between a passage's sentences, by how far apart they stand.

The weights are those of a logistic model that tells real articles from the same articles shuffled, and from
pseudo-documents pooled out of several. So the difference of two texts' scores is the log-odds that the first is
the real one.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import numpy.typing as npt

from relgrams.grams.links import HABITS, LINKS, Floats, Passage

Order = npt.NDArray[np.int64]

SPANS = {"next": 1, "near": 3, "any": np.inf}
"""Links are averaged over the pairs of sentences that are at most this far apart."""
PLACES = ("first", "last", "late")
FEATURES = (
    *(f"{link}/{span}" for span in SPANS for link in LINKS),
    *(f"{habit}/{place}" for place in PLACES for habit in HABITS),
)
# What a corpus too small to fit anything gets, and what a larger one's weights are drawn towards.
DEFAULT_WEIGHTS = {
    "words/next": 10.0,
    "arguments/next": 2.0,
    "full_name/any": 20.0,
    "first_mention/any": 20.0,
}
# From a quarter of this to one and a half times it, the test of order moves by under half a point.
PENALTY = 0.002


@lru_cache(maxsize=64)
def pair_shares(size: int) -> Floats:
    """`[i, j, span]`: the share of the sentences at places i and j in the mean over that span."""
    lags = np.arange(size) - np.arange(size)[:, None]
    within = (lags[:, :, None] > 0) & (lags[:, :, None] <= np.array(list(SPANS.values())))
    return within / np.maximum(within.sum(axis=(0, 1)), 1)


@lru_cache(maxsize=64)
def place_shares(size: int) -> Floats:
    """`[i, place]`: how much place i is the first, the last and late, each against the average place."""
    places = np.arange(size)
    shares = np.column_stack([places == 0, places == size - 1, places / max(size - 1, 1) / size])
    return shares - shares.mean(axis=0)


def features(passage: Passage, order: Order | None = None) -> Floats:
    """The `FEATURES` of a passage with its sentences in `order`, by default as they stand."""
    size = len(passage.habits)
    order = np.arange(size) if order is None else order
    links = pair_shares(size).reshape(size**2, -1).T @ passage.links[order[:, None], order].reshape(
        size**2, -1
    )
    habits = place_shares(size).T @ passage.habits[order]
    return np.concatenate([links.ravel(), habits.ravel()])


def as_vector(weights: Mapping[str, float]) -> Floats:
    """Weights in the order of `FEATURES`."""
    return np.array([weights.get(name, 0.0) for name in FEATURES])


def fit_coherence(contrasts: Sequence[Floats]) -> dict[str, float]:
    """Fit the weights to `contrasts`: each a real article's features less those of a spoilt one."""
    from scipy.optimize import minimize
    from scipy.special import expit

    default, rows = as_vector(DEFAULT_WEIGHTS), np.array(contrasts).reshape(-1, len(FEATURES))
    scale = np.sqrt(((rows**2).sum(axis=0) + 1e-3) / (len(rows) + 1))
    scaled, offsets = rows / scale, np.einsum("rf,f->r", rows, default)
    # The fixed part keeps a handful of articles from moving the weights far.
    penalty = PENALTY * len(rows) + 20

    def loss(change: Floats) -> tuple[float, Floats]:
        margins = offsets + np.einsum("rf,f->r", scaled, change)
        slope = 2 * penalty * change - np.einsum("r,rf->f", expit(-margins), scaled)
        return np.logaddexp(0, -margins).sum() + penalty * (change**2).sum(), slope

    change = minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x
    return dict(zip(FEATURES, (default + change / scale).tolist(), strict=True))
