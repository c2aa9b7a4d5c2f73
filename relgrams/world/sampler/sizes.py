"""The world's sizes: how facts are reported, the mean sparsity, and the numbers of relations, objects and ties."""

import math

from relgrams.world.sampler.chance import accepts, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.sparsity import log_g
from relgrams.world.sampler.state import EVENNESS, OBJECTS, RARITY, RATE, TIES, UNSEEN_RELATIONS, State
from relgrams.world.sampler.weights import log_broad

LARGEST = 1e10
"""No size passes this, where lgamma would lose its fraction. The priors put next to nothing there."""


@kernel
def set_size(s: State, which: int, value: float) -> None:
    totals, priors = s.totals[0], s.model.priors[0]
    totals.sizes[which] = value
    rate, evenness = totals.sizes[RATE], totals.sizes[EVENNESS]
    totals.log_silence = -rate
    if priors.tied:
        tail = totals.tail = evenness**2 / rate
        if tail < 1e5:
            totals.log_silence = (
                2 * math.lgamma(tail + evenness) - math.lgamma(tail + 2 * evenness) - math.lgamma(tail)
            )
        else:  # the same to a part in a million, where those terms would cancel
            totals.log_silence = -evenness * math.log1p(evenness / (tail + (evenness - 1) / 2))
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
        evenness = totals.sizes[EVENNESS]
        result += log_broad(rate, 1.0, priors.breadth) + log_broad(evenness, 1.0, priors.breadth)
        result -= math.lgamma(mentions + 1)
        at_least = totals.facts
        for n in range(totals.most_reports):
            result += at_least * math.log((evenness + n) ** 2 / (totals.tail + 2 * evenness + n))
            at_least -= s.memo[n + 1].facts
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
    for which in range(6):
        if (which == RARITY and not priors.learns_rarity) or (which >= TIES and not priors.tied):
            continue
        old, counted = totals.sizes[which], UNSEEN_RELATIONS <= which <= TIES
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
