"""The world's sizes: the rate of reports, the mean sparsity, and the numbers of relations and objects."""

import math

from relgrams.world.paper.chance import accepts, uniform
from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.sparsity import log_g
from relgrams.world.paper.state import OBJECTS, RARITY, RATE, UNSEEN_RELATIONS, State
from relgrams.world.paper.weights import log_broad

LARGEST = 1e10
"""No size passes this, where lgamma would lose its fraction. The priors put next to nothing there."""


@kernel
def _set_size(s: State, which: int, value: float) -> None:
    s.totals[0].sizes[which] = value
    s.totals[0].stamp += which != UNSEEN_RELATIONS


@kernel
def log_sizes(s: State) -> float:
    """Every term of the log joint that depends on a size."""
    priors, totals, mentions = s.model.priors[0], s.totals[0], len(s.assignments)
    rate, unseen = totals.sizes[RATE], totals.sizes[UNSEEN_RELATIONS]
    result = (
        (mentions - 1) * math.log(rate) - math.lgamma(mentions) - totals.facts * rate + unseen * log_g(s, 0)
    )
    for place in range(totals.relations):
        result += log_g(s, s.relations[s.relations[place].slot].facts)
    result += _log_drawn(totals.relations + unseen, totals.relations, priors.median_relations, priors.breadth)
    result += _log_drawn(totals.sizes[OBJECTS], priors.seen_objects, priors.median_objects, priors.breadth)
    if priors.learns_rarity:
        result += log_broad(totals.sizes[RARITY], priors.median_rarity, priors.breadth)
    return result


@kernel
def _log_drawn(size: float, seen: int, median: float, breadth: float) -> float:
    """The prior of a population's size, times the ways to say which of its members are the `seen` ones."""
    return log_broad(max(size, 1.0), median, breadth) + math.lgamma(size + 1) - math.lgamma(size - seen + 1)


@kernel
def move_sizes(s: State) -> None:
    """One random-walk step on the logarithm of each size.

    A count steps as its unseen part plus a uniform fraction, and is then rounded down.
    """
    priors, totals = s.model.priors[0], s.totals[0]
    before = log_sizes(s)
    for which in range(len(totals.sizes)):
        if which == RARITY and not priors.learns_rarity:
            continue
        old, counted = totals.sizes[which], which >= UNSEEN_RELATIONS
        seen = priors.seen_objects if which == OBJECTS else 0
        # The step is drawn between the width of the posterior, as far as the data can narrow it, and 3.
        data = totals.relations if RARITY <= which <= UNSEEN_RELATIONS else len(s.assignments)
        width = 3 * (1 + data) ** (-0.5 * math.sqrt(uniform(s.totals)))
        step = width * (2 * uniform(s.totals) - 1)
        new = (old - seen + (uniform(s.totals) if counted else 0.0)) * math.exp(step)
        if new > LARGEST:
            continue
        _set_size(s, which, seen + (float(math.floor(new)) if counted else new))
        after = log_sizes(s)
        if accepts(s.totals, after - before + step):
            totals.log_joint += after - before
            before = after
        else:
            _set_size(s, which, old)
