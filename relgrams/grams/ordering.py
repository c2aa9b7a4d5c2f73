"""The order of a passage's sentences with the highest coherence, by iterated local search."""

from collections.abc import Mapping

import numpy as np
from numba import njit

from relgrams.grams.coherence import PLACES, SPANS, Order, as_vector, pair_shares, place_shares
from relgrams.grams.links import LINKS, Floats, Passage

# A sweep costs the cube of the length. This many steps find the best order of any short passage.
STEPS = 20_000_000
RESTARTS = range(3, 300)


def best_order(passage: Passage, weights: Mapping[str, float]) -> Order:
    """Sentence numbers, first to last."""
    size, vector = len(passage.habits), as_vector(weights)
    if size < 2:
        return np.arange(size)
    link_weights, habit_weights = np.split(vector, [len(SPANS) * len(LINKS)])
    by_span = passage.links @ link_weights.reshape(len(SPANS), -1).T
    by_lag = by_span @ pair_shares(size)[0].T
    by_place = passage.habits @ habit_weights.reshape(len(PLACES), -1).T @ place_shares(size).T

    random, best, best_score = np.random.default_rng(0), np.arange(size), -np.inf
    for _ in range(np.clip(STEPS // size**3, RESTARTS.start, RESTARTS.stop)):
        # Two neighbouring blocks change places, which no move of one sentence can do without a loss.
        a, b, c = np.sort(random.choice(size + 1, 3, replace=False))
        order = np.concatenate([best[:a], best[b:c], best[a:b], best[c:]])
        _climb(order, by_lag, by_place)
        early, late = np.triu_indices(size, 1)
        score = by_lag[order[early], order[late], late - early].sum() + by_place[order, range(size)].sum()
        if score > best_score + 1e-9:
            best, best_score = order, score
    return best


@njit(cache=True)
def _swap(order: Order, place: int, by_lag: Floats, by_place: Floats) -> float:
    """Swap the sentence at `place` with the next, and return the gain."""
    a, b = order[place], order[place + 1]
    gain = by_lag[b, a, 1] - by_lag[a, b, 1]
    gain += by_place[b, place] + by_place[a, place + 1] - by_place[a, place] - by_place[b, place + 1]
    for lag in range(1, place + 1):
        links = by_lag[order[place - lag]]
        gain += links[b, lag] + links[a, lag + 1] - links[a, lag] - links[b, lag + 1]
    for lag in range(1, len(order) - place - 1):
        c = order[place + 1 + lag]
        gain += by_lag[a, c, lag] + by_lag[b, c, lag + 1] - by_lag[b, c, lag] - by_lag[a, c, lag + 1]
    order[place], order[place + 1] = b, a
    return gain


@njit(cache=True)
def _climb(order: Order, by_lag: Floats, by_place: Floats) -> None:
    """Move one sentence at a time to its best place, until none has a better."""
    moved = True
    while moved:
        moved = False
        for start in range(len(order)):
            for step in (-1, 1):
                trial, place, gain, best = order.copy(), start, 0.0, 1e-9
                while 0 <= place + step < len(order):
                    gain += _swap(trial, min(place, place + step), by_lag, by_place)
                    place += step
                    if gain > best:
                        best, moved = gain, True
                        for index in range(len(order)):
                            order[index] = trial[index]
