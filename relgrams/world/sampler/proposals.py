"""Where a mention might go: to the relation of a mention that resembles it, to any relation, or to a new one.

Drawing a proposal and finding its chance both take constant time, however many relations there are.
"""

from relgrams.world.sampler.chance import below, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.counts import count, in_pool
from relgrams.world.sampler.state import NONE, SAME_KINDS, SAME_PAIR, State

BLIND = 0.25
"""How often any relation, and likewise a new one, is proposed, for each time that a given pool is asked."""


@kernel
def pool_at(s: State, n: int) -> int:
    """The nth of the pools that this model uses: its levels, SAME_KINDS if it has types, and SAME_PAIR."""
    priors = s.model.priors[0]
    return n if n < priors.levels else n - priors.levels + SAME_PAIR - priors.typed


@kernel
def pools_used(s: State) -> int:
    return s.model.priors[0].levels + s.model.priors[0].typed + 1


@kernel
def peer(s: State, i: int, pool: int) -> int:
    """A uniformly chosen mention of one of mention i's pools; it may be i."""
    clue = s.model.clues[i]
    return s.model.members[clue.pool[pool] + below(s.totals, clue.pool_size[pool])]


@kernel
def new_relation(s: State) -> int:
    return s.relations[s.totals[0].relations].slot


@kernel
def any_relation(s: State) -> int:
    return s.relations[below(s.totals, s.totals[0].relations)].slot


@kernel
def propose(s: State, i: int) -> tuple[int, int]:
    """A relation and a direction for mention i. The relation is NONE when the draw gives nothing."""
    draw = uniform(s.totals) * (pools_used(s) + 2 * BLIND) - 2 * BLIND
    if draw < 0:
        k = new_relation(s) if draw < -BLIND else any_relation(s)
        return k, below(s.totals, s.model.priors[0].directions)
    source = pool_at(s, int(draw))
    j = peer(s, i, source)
    reading = s.readings[j]
    if reading.relation == NONE or (source < SAME_KINDS and not reading.stated):
        return NONE, 0
    turn = s.model.clues[i].swapped ^ s.model.clues[j].swapped if source == SAME_PAIR else 0
    return reading.relation, reading.flipped ^ turn


@kernel
def proposal_weight(s: State, i: int, k: int, flipped: int) -> float:
    """The chance that `propose` gives this, up to a constant factor."""
    directions, clue = s.model.priors[0].directions, s.model.clues[i]
    if s.relations[k].mentions == 0:
        return BLIND * (1 + (s.totals[0].relations == 0)) / directions
    result = BLIND / (directions * s.totals[0].relations)
    for n in range(pools_used(s)):
        pool = pool_at(s, n)
        turned = flipped ^ clue.swapped if pool == SAME_PAIR else flipped
        if clue.pool_size[pool] > 1:
            result += count(s.cells, in_pool(clue.pool[pool], turned), k) / clue.pool_size[pool]
    return result
