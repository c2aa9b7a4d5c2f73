"""Moves that carry many mentions at once: a fact with all its sentences, or a relation's use of a wording."""

import math

from relgrams.world.sampler.chance import accepts, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.counts import count, fact, find, in_pool
from relgrams.world.sampler.edits import is_linked, move, note_list
from relgrams.world.sampler.proposals import new_relation, proposal_weight, propose
from relgrams.world.sampler.state import NONE, OF_FACT, State
from relgrams.world.sampler.weights import holds


@kernel
def move_fact(s: State, i: int, tries: int) -> None:
    """Offer mention i's fact to a relation that lacks it. A pass over all mentions tries each fact `tries` times."""
    reading = s.readings[i]
    if reading.next[OF_FACT] == NONE and reading.previous[OF_FACT] == NONE:
        return  # the Gibbs move carries a fact of one sentence
    subject, object_ = reading.entity[reading.flipped], reading.entity[1 - reading.flipped]
    cell = s.cells[find(s.cells, fact(subject, object_), reading.relation)]
    if uniform(s.totals) * cell.count >= tries:
        return
    k, flipped = propose(s, i)
    if k != NONE and not holds(s, k, subject, object_, flipped ^ reading.flipped):
        _offer(s, i, note_list(s, 0, OF_FACT, cell.first, 1), k, flipped)


@kernel
def move_wording(s: State, i: int, level: int, tries: int) -> None:
    """Offer to a relation that lacks it every use that mention i's relation makes of its path, phrase or class."""
    reading, clue = s.readings[i], s.model.clues[i]
    start, size = clue.pool[level], clue.pool_size[level]
    if size == 1 or not reading.stated or uniform(s.totals) * size >= tries:
        return
    k, flipped = propose(s, i)
    if k == NONE or count(s.cells, in_pool(start, flipped), k):
        return
    noted = 0
    for at in range(start, start + size):
        other = s.readings[s.model.members[at]]
        if other.stated and other.relation == reading.relation and other.flipped == reading.flipped:
            s.notes[noted].item, s.notes[noted].side = s.model.members[at], 1
            noted += 1
    _offer(s, i, noted, k, flipped)


@kernel
def _offer(s: State, i: int, noted: int, k: int, flipped: int) -> None:
    """Move the noted mentions, of which i is one, if the Metropolis–Hastings test allows."""
    home, was_flipped = s.readings[i].relation, s.readings[i].flipped
    if noted == s.relations[home].mentions and (is_linked(s, home) or k == new_relation(s)):
        return
    forward = proposal_weight(s, i, k, flipped)
    change = move(s, noted, k, flipped ^ was_flipped, True)
    if accepts(s.totals, change + math.log(proposal_weight(s, i, home, was_flipped) / forward)):
        s.totals[0].log_joint += change
    else:
        move(s, noted, home, flipped ^ was_flipped, False)
