"""The world's sizes: the rate of reporting, the mean sparsity, and the numbers of relations, objects and ties."""

import math

from relgrams.world.sampler.chance import accepts, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.sparsity import log_g
from relgrams.world.sampler.state import OBJECTS, RARITY, RATE, TIES, UNSEEN_RELATIONS, State
from relgrams.world.sampler.weights import log_broad

LARGEST = 1e10
"""No size passes this, where lgamma would lose its fraction. The priors put next to nothing there."""


@kernel
def set_size(s: State, which: int, value: float) -> None:
    totals, priors = s.totals[0], s.model.priors[0]
    totals.sizes[which] = value
    rate = totals.sizes[RATE]
    totals.log_silence = -math.log1p(rate * priors.salience) if priors.tied else -rate
    totals.silence = math.exp(totals.log_silence)
    if which != UNSEEN_RELATIONS and which != (OBJECTS if priors.tied else TIES):
        totals.stamp += 1


@kernel
def log_sizes(s: State) -> float:
    """Every term of the log joint that depends on a size."""
    priors, totals, mentions = s.model.priors[0], s.totals[0], len(s.readings)
    rate, unseen, objects = totals.sizes[RATE], totals.sizes[UNSEEN_RELATIONS], totals.sizes[OBJECTS]
    result = totals.facts * totals.log_silence + unseen * log_g(s, 0)
    for place in range(totals.relations):
        relation = s.relations[s.relations[place].slot]
        result += log_g(s, relation.facts - relation.inherited)
    result -= totals.inherited * math.log1p(-totals.silence) if totals.inherited else 0.0
    result += _log_drawn(totals.relations + unseen, totals.relations, priors.median_relations, priors.breadth)
    result += _log_drawn(objects, totals.seen_objects, priors.median_objects, priors.breadth)
    if priors.tied:
        result += log_broad(rate, 1.0, priors.breadth) - math.lgamma(mentions + 1)
        at_least = totals.facts
        for reports in range(1, totals.most_reports + 1):
            result -= at_least * math.log(reports + priors.salience + 1 / rate)
            at_least -= s.memo[reports].facts
        result += _log_drawn(totals.sizes[TIES], totals.seen_ties, priors.median_ties, priors.breadth)
        result += math.lgamma(objects * priors.fame) - math.lgamma(
            objects * priors.fame + 2 * totals.seen_ties
        )
    else:
        result += (mentions - 1) * math.log(rate) - math.lgamma(mentions)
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
    for which in range(5):
        if (which == RARITY and not priors.learns_rarity) or (which == TIES and not priors.tied):
            continue
        old, counted = totals.sizes[which], which >= UNSEEN_RELATIONS
        seen = totals.seen_objects if which == OBJECTS else totals.seen_ties if which == TIES else 0
        # The step is drawn between the width of the posterior, as far as the data can narrow it, and 3.
        data = totals.relations if RARITY <= which <= UNSEEN_RELATIONS else len(s.readings)
        width = 3 * (1 + data) ** (-0.5 * math.sqrt(uniform(s.totals)))
        step = width * (2 * uniform(s.totals) - 1)
        new = (old - seen + (uniform(s.totals) if counted else 0.0)) * math.exp(step)
        if new > LARGEST:
            continue
        set_size(s, which, seen + (float(math.floor(new)) if counted else new))
        after = log_sizes(s)
        if accepts(s.totals, after - before + step):
            totals.log_joint += after - before
            before = after
        else:
            set_size(s, which, old)
