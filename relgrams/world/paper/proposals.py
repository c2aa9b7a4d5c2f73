"""Where a mention might go: to the relation of a mention that resembles it, to any relation, or to a new one.

Drawing a proposal and finding its chance both take constant time, however many relations there are.
"""

from relgrams.world.paper.chance import below, uniform
from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.state import POOLS, State
from relgrams.world.paper.weights import uses

BLIND = 0.25
"""How often any relation, and likewise a new one, is proposed, for each time that a given pool is asked."""


@kernel
def peer(s: State, i: int, pool: int) -> int:
    """A uniformly chosen mention of one of mention i's pools; it may be i."""
    mention = s.model.mentions[i]
    return s.model.members[mention.pool[pool] + below(s.totals, mention.pool_size[pool])]


@kernel
def new_relation(s: State) -> int:
    return s.relations[s.totals[0].relations].slot


@kernel
def any_relation(s: State) -> int:
    return s.relations[below(s.totals, s.totals[0].relations)].slot


@kernel
def propose(s: State, i: int) -> int:
    """A relation for mention i; NONE if the draw falls on an unassigned mention."""
    draw = uniform(s.totals) * (POOLS + 2 * BLIND) - 2 * BLIND
    if draw < 0:
        return new_relation(s) if draw < -BLIND else any_relation(s)
    return s.assignments[peer(s, i, int(draw))].relation


@kernel
def proposal_weight(s: State, i: int, k: int) -> float:
    """The chance that `propose` gives this, up to a constant factor."""
    if s.relations[k].mentions == 0:
        return BLIND * (1 + (s.totals[0].relations == 0))
    result, sizes = BLIND / s.totals[0].relations, s.model.mentions[i].pool_size
    for pool in range(POOLS):
        if sizes[pool] > 1:
            result += uses(s, i, pool, k) / sizes[pool]
    return result
