"""The joint probability, as the factor by which it grows when one more mention is assigned.

Every kernel is written with this factor alone, so the model is stated here and nowhere else.
"""

import math

from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.counts import count
from relgrams.world.paper.sparsity import log_g
from relgrams.world.paper.state import RATE, SAME_PAIR, SAME_PATH, UNSEEN_RELATIONS, State


@kernel
def log_broad(size: float, median: float, breadth: float) -> float:
    """The log-normal prior of a size, up to a constant."""
    return -math.log(size) - (math.log(size / median) / breadth) ** 2 / 2


@kernel
def uses(s: State, i: int, pool: int, k: int) -> int:
    """How many mentions of relation k have mention i's path, or its pair."""
    return count(s.cells, s.model.mentions[i].pool[pool], k)


@kernel
def weight(s: State, i: int, k: int) -> float:
    """The factor for giving mention i, now unassigned, to relation k."""
    priors = s.model.priors[0]
    path = (uses(s, i, SAME_PATH, k) + priors.pseudo_count) / (s.relations[k].mentions + priors.concentration)
    return path if uses(s, i, SAME_PAIR, k) else path * _new_fact(s, k)


@kernel
def _new_fact(s: State, k: int) -> float:
    """The factor for one more reported fact of relation k, which may found it."""
    priors, totals, facts = s.model.priors[0], s.totals[0], s.relations[k].facts
    log_factor = log_g(s, facts + 1) - totals.sizes[RATE]
    if facts:
        return math.exp(log_factor - log_g(s, facts))
    total = totals.relations + totals.sizes[UNSEEN_RELATIONS]
    log_factor += log_broad(total + 1, priors.median_relations, priors.breadth)
    return (total + 1) * math.exp(
        log_factor - log_broad(max(total, 1.0), priors.median_relations, priors.breadth)
    )
