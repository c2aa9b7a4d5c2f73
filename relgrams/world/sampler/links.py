"""Correlated relations: a child holds with chance ρ wherever its parent does. A parent has no parent."""

import math

from relgrams.world.sampler.chance import accepts, below, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.counts import count, in_pool
from relgrams.world.sampler.edits import note_list
from relgrams.world.sampler.proposals import any_relation, peer
from relgrams.world.sampler.sparsity import log_g
from relgrams.world.sampler.state import NONE, OF_FACT, OF_RELATION, SAME_PAIR, State
from relgrams.world.sampler.weights import holds

BLIND = 0.1
"""The share of proposed parents that are chosen with no regard to shared pairs."""


@kernel
def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@kernel
def _log_link(s: State, k: int) -> float:
    """What relation k's link adds to the log joint."""
    priors, child = s.model.priors[0], s.relations[k]
    alpha, beta, shared = priors.rho[0], priors.rho[1], child.inherited
    result = _log_beta(alpha + shared, beta + s.relations[child.parent].facts - shared) - _log_beta(
        alpha, beta
    )
    result += log_g(s, child.facts - shared) - log_g(s, child.facts)
    return result + math.log(priors.link_odds) - shared * math.log1p(-s.totals[0].silence)


@kernel
def link(s: State, k: int, parent: int, mirrored: int) -> float:
    """Make relation k follow `parent`, unless that is NONE. Returns the change in the log joint."""
    if parent == NONE:
        return 0.0
    child = s.relations[k]
    child.parent, child.mirrored, child.sibling = parent, mirrored, s.relations[parent].child
    s.relations[parent].child = k
    i = child.first
    while i != NONE:
        reading = s.readings[i]
        if reading.previous[OF_FACT] == NONE:
            child.inherited += holds(
                s, parent, reading.entity[0], reading.entity[1], mirrored ^ reading.flipped
            )
        i = reading.next[OF_RELATION]
    s.totals[0].inherited += child.inherited
    s.totals[0].links += 1
    return _log_link(s, k)


@kernel
def unlink(s: State, k: int) -> float:
    """Free relation k from its parent, if it has one. Returns the change in the log joint."""
    child = s.relations[k]
    if child.parent == NONE:
        return 0.0
    change, parent = -_log_link(s, k), s.relations[child.parent]
    if parent.child == k:
        parent.child = child.sibling
    else:
        elder = parent.child
        while s.relations[elder].sibling != k:
            elder = s.relations[elder].sibling
        s.relations[elder].sibling = child.sibling
    s.totals[0].inherited -= child.inherited
    s.totals[0].links -= 1
    child.parent, child.mirrored, child.inherited = NONE, 0, 0
    return change


@kernel
def _log_chance(s: State, k: int, parent: int, mirrored: int) -> float:
    """The chance of proposing this parent for k, against the half chance of proposing to unlink them."""
    share, i = 0.0, s.relations[k].first
    while i != NONE:
        clue, reading = s.model.clues[i], s.readings[i]
        thing = in_pool(clue.pool[SAME_PAIR], reading.flipped ^ clue.swapped ^ mirrored)
        share += count(s.cells, thing, parent) / clue.pool_size[SAME_PAIR]
        i = reading.next[OF_RELATION]
    blind = BLIND / (s.totals[0].relations * s.model.priors[0].directions)
    return math.log(2 * (blind + (1 - BLIND) * share / s.relations[k].mentions))


@kernel
def _propose_parent(s: State, k: int) -> tuple[int, int]:
    """Mostly, the relation of a mention that shares its pair with one of k's."""
    if uniform(s.totals) < BLIND:
        return any_relation(s), below(s.totals, s.model.priors[0].directions)
    i = s.notes[below(s.totals, note_list(s, 0, OF_RELATION, s.relations[k].first, 0))].item
    j = peer(s, i, SAME_PAIR)
    mirrored = (
        s.readings[i].flipped ^ s.model.clues[i].swapped ^ s.readings[j].flipped ^ s.model.clues[j].swapped
    )
    return s.readings[j].relation, mirrored


@kernel
def move_link(s: State) -> None:
    """Choose a relation, and propose to link it, to unlink it, or to swap it with its parent."""
    k = any_relation(s)
    relation = s.relations[k]
    if relation.child != NONE:
        return
    parent, mirrored = relation.parent, relation.mirrored
    child_after, parent_after, log_odds = k, NONE, 0.0
    if parent == NONE:
        parent_after, mirrored = _propose_parent(s, k)
        if parent_after == k or s.relations[parent_after].parent != NONE:
            return
        log_odds = -_log_chance(s, k, parent_after, mirrored)
    elif uniform(s.totals) < 0.5:
        log_odds = _log_chance(s, k, parent, mirrored)
    elif s.relations[parent].child == k and relation.sibling == NONE:
        child_after, parent_after = parent, k
    else:
        return
    change = unlink(s, k) + link(s, child_after, parent_after, mirrored)
    if accepts(s.totals, change + log_odds):
        s.totals[0].log_joint += change
    else:
        unlink(s, child_after)
        link(s, k, parent, mirrored)
