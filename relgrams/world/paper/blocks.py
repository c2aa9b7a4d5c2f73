"""Moves that carry many mentions at once: a fact with all its sentences, or a relation's use of a path."""

import math

from relgrams.world.paper.chance import accepts, uniform
from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.counts import find
from relgrams.world.paper.edits import move, note_list
from relgrams.world.paper.proposals import new_relation, proposal_weight, propose
from relgrams.world.paper.state import NONE, OF_FACT, SAME_PAIR, SAME_PATH, State
from relgrams.world.paper.weights import uses


@kernel
def move_fact(s: State, i: int, tries: int) -> None:
    """Offer mention i's fact to a relation that lacks it. A pass over all mentions tries each fact `tries` times."""
    assignment = s.assignments[i]
    if assignment.next[OF_FACT] == NONE and assignment.previous[OF_FACT] == NONE:
        return  # the Gibbs move carries a fact of one sentence
    fact = s.cells[find(s.cells, s.model.mentions[i].pool[SAME_PAIR], assignment.relation)]
    if uniform(s.totals) * fact.count >= tries:
        return
    k = propose(s, i)
    if not uses(s, i, SAME_PAIR, k):
        _offer(s, i, note_list(s, 0, OF_FACT, fact.first, 1), k)


@kernel
def move_path(s: State, i: int, tries: int) -> None:
    """Offer to a relation that lacks it every use that mention i's relation makes of its path."""
    start, size = s.model.mentions[i].pool[SAME_PATH], s.model.mentions[i].pool_size[SAME_PATH]
    if size == 1 or uniform(s.totals) * size >= tries:
        return
    k = propose(s, i)
    if uses(s, i, SAME_PATH, k):
        return
    noted = 0
    for at in range(start, start + size):
        if s.assignments[s.model.members[at]].relation == s.assignments[i].relation:
            s.notes[noted].item, s.notes[noted].side = s.model.members[at], 1
            noted += 1
    _offer(s, i, noted, k)


@kernel
def _offer(s: State, i: int, noted: int, k: int) -> None:
    """Move the noted mentions, of which i is one, if the Metropolis–Hastings test allows."""
    home = s.assignments[i].relation
    if noted == s.relations[home].mentions and k == new_relation(s):
        return
    forward = proposal_weight(s, i, k)
    change = move(s, noted, k, True)
    if accepts(s.totals, change + math.log(proposal_weight(s, i, home) / forward)):
        s.totals[0].log_joint += change
    else:
        move(s, noted, home, False)
