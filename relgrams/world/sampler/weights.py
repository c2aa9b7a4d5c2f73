"""The joint probability, as the factor by which it grows when one more mention is read.

Every kernel is written with these factors alone, so the model is stated here and nowhere else.
"""

import math

from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.counts import argument, count, fact, in_pool, tie
from relgrams.world.sampler.sparsity import log_g
from relgrams.world.sampler.state import EVENNESS, NONE, OBJECTS, TIES, UNSEEN_RELATIONS, State


@kernel
def log_broad(size: float, median: float, breadth: float) -> float:
    """The log-normal prior of a size, up to a constant."""
    return -math.log(size) - (math.log(size / median) / breadth) ** 2 / 2


@kernel
def weight(s: State, i: int, k: int, flipped: int, stated: int) -> float:
    """The factor for reading mention i, now unread, as a fact of relation k."""
    wording = dictionary_weight(s, i, k, flipped) if stated else background_weight(s, i, k)
    return wording * fact_weight(s, i, k, flipped)


@kernel
def dictionary_weight(s: State, i: int, k: int, flipped: int) -> float:
    """The chance that relation k's dictionary gives mention i's path: one Dirichlet choice at each level."""
    priors, clue = s.model.priors[0], s.model.clues[i]
    above = s.relations[k].stated
    result = (above + 1) / (s.relations[k].mentions + 1 + priors.vagueness) if priors.vagueness else 1.0
    for level in range(priors.levels):
        here = count(s.cells, in_pool(clue.pool[level], flipped), k) if above else 0
        result *= (here + clue.pseudo_count[level]) / (above + priors.concentration[level])
        above = here
    return result


@kernel
def background_weight(s: State, i: int, k: int) -> float:
    """The chance that a report of relation k states nothing, and has mention i's path."""
    relation, vagueness = s.relations[k], s.model.priors[0].vagueness
    share = (relation.mentions - relation.stated + vagueness) / (relation.mentions + 1 + vagueness)
    return share * s.model.clues[i].background


@kernel
def fact_weight(s: State, i: int, k: int, flipped: int) -> float:
    """The factor for one more report of a fact, which is a new fact if this is its first."""
    priors, totals = s.model.priors[0], s.totals[0]
    subject, object_ = s.readings[i].entity[flipped], s.readings[i].entity[1 - flipped]
    reports = count(s.cells, fact(subject, object_), k)
    result = 1.0
    if priors.tied:
        evenness = totals.sizes[EVENNESS]
        result = (evenness + reports) ** 2 / (totals.tail + 2 * evenness + reports)
    if reports:
        return result
    result *= totals.silence * _growth(s, k, subject, object_)
    if priors.typed:
        for role in range(2):
            entity, above = s.entities[object_ if role else subject], s.relations[k].facts
            for level in range(2):
                here = count(s.cells, argument(entity.category[level], role), k) if above else 0
                concentration = priors.type_concentration[level]
                result *= (here / entity.share[level] + concentration) / (above + concentration)
                above = here
    return result


@kernel
def holds(s: State, k: int, subject: int, object_: int, mirrored: int) -> bool:
    return count(s.cells, fact(object_, subject) if mirrored else fact(subject, object_), k) > 0


@kernel
def _growth(s: State, k: int, subject: int, object_: int) -> float:
    """How the weights of relation k, and of the relations that follow it, change with a new fact."""
    priors, totals, relation = s.model.priors[0], s.totals[0], s.relations[k]
    alpha, beta, reported = priors.rho[0], priors.rho[1], 1 - totals.silence
    result, log_result = 1.0, 0.0
    if relation.parent != NONE and holds(s, relation.parent, subject, object_, relation.mirrored):
        unshared = s.relations[relation.parent].facts - relation.inherited
        result = (alpha + relation.inherited) / (beta + unshared - 1) / reported
    else:
        own = relation.facts - relation.inherited
        log_result = log_g(s, own + 1) - log_g(s, own)
    follower = relation.child
    while follower != NONE:
        child = s.relations[follower]
        if holds(s, follower, subject, object_, child.mirrored):
            own = child.facts - child.inherited
            log_result += log_g(s, own - 1) - log_g(s, own)
            result *= (alpha + child.inherited) / reported
        else:
            result *= beta + relation.facts - child.inherited
        result /= alpha + beta + relation.facts
        follower = child.sibling
    if relation.facts == 0:
        total = totals.relations + totals.sizes[UNSEEN_RELATIONS]
        result *= total + 1
        log_result += log_g(s, relation.facts) + log_broad(total + 1, priors.median_relations, priors.breadth)
        log_result -= log_broad(max(total, 1.0), priors.median_relations, priors.breadth)
    return result * math.exp(log_result)


@kernel
def seat_weight(s: State, one: int, other: int) -> float:
    """The factor for one more mention of two entities, whatever it says of them."""
    priors, totals = s.model.priors[0], s.totals[0]
    first, second = s.entities[one], s.entities[other]
    result, unseen = 1.0, totals.sizes[OBJECTS] - totals.seen_objects
    if first.mentions == 0:
        result *= max(unseen, 0.0) * priors.naming
        unseen -= 1
    if second.mentions == 0 and other != one:
        result *= max(unseen, 0.0) * priors.naming
    if priors.tied and count(s.cells, tie(one, other), NONE) == 0:
        ends = totals.sizes[OBJECTS] * priors.fame + 2 * totals.seen_ties
        result *= max(totals.sizes[TIES] - totals.seen_ties, 0.0) * (priors.fame + first.ties) / ends
        result *= (priors.fame + first.ties + 1 if one == other else 2 * (priors.fame + second.ties)) / (
            ends + 1
        )
    return result
