"""Split one relation in two, or merge two (Wang and Russell 2015).

A smart split deals the mentions by their likelihood, and its reverse is a dumb merge of any two relations.
A smart merge picks the partner by likelihood, and its reverse is a dumb split by coin. A third kernel, guided
both ways, starts from two mentions that resemble each other.

Two anchor mentions name the halves.
"""

import math

from relgrams.world.paper.chance import below, choose, uniform
from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.edits import lift, move, note_list, put
from relgrams.world.paper.proposals import any_relation, new_relation, peer
from relgrams.world.paper.state import NONE, OF_RELATION, POOLS, State
from relgrams.world.paper.weights import weight

SMART_SPLIT, SMART_MERGE, GUIDED = range(3)

EFFORT = 48
"""A proposal that involves n mentions goes ahead with chance EFFORT / n, which bounds its expected cost."""


@kernel
def split_or_merge(s: State, kind: int) -> None:
    k, other, i, j = _pick(s, kind)
    size = s.relations[k].mentions + (s.relations[other].mentions if other != k else 0)
    if size < 2 or uniform(s.totals) * size >= EFFORT or (i == j and i != NONE):
        return

    i, j = _note_members(s, k, other, i, j)
    threshold, merging = math.log(uniform(s.totals)), other != k
    if merging:
        log_odds = _log_merge_odds(s, kind, i, j)
        if move(s, size - 1, k, True) - log_odds <= threshold:  # hopeless, however likely the reverse split
            move(s, size - 1, other, False)
            return
    else:
        other, log_odds = new_relation(s), 0.0

    # Split, or retrace the split that would undo this merge.
    change, log_chance = _deal(s, size - 1, k, other, kind != SMART_MERGE, merging)
    if not merging:
        log_odds = _log_merge_odds(s, kind, i, j)
    log_ratio = change + log_odds - log_chance
    accepted = threshold < (-log_ratio if merging else log_ratio)
    if accepted:
        s.totals[0].log_joint += -change if merging else change
    if accepted == merging:
        move(s, size - 1, k, False)


@kernel
def _pick(s: State, kind: int) -> tuple[int, int, int, int]:
    """Two relations, equal for a split, and their anchors where those are already chosen."""
    if kind == GUIDED:
        i = below(s.totals, len(s.assignments))
        j = peer(s, i, below(s.totals, POOLS))
        return s.assignments[i].relation, s.assignments[j].relation, i, j
    other, in_use = any_relation(s), s.totals[0].relations
    if uniform(s.totals) < 0.5:
        return other, other, NONE, NONE
    if in_use == 1:
        return other, other, 0, 0
    if kind == SMART_SPLIT:
        place = (s.relations[other].place + 1 + below(s.totals, in_use - 1)) % in_use
        return s.relations[place].slot, other, NONE, NONE
    j = s.notes[below(s.totals, note_list(s, 0, OF_RELATION, s.relations[other].first, 0))].item
    _weigh_partners(s, j)
    k = s.relations[choose(s.totals, s.notes, in_use)].slot
    return k, other, NONE if k != other else j, j


@kernel
def _weigh_partners(s: State, j: int) -> float:
    """Note how likely each other relation is to give a mention like j. Returns the total."""
    assignment, total = s.assignments[j], 0.0
    for place in range(s.totals[0].relations):
        k = s.relations[place].slot
        s.notes[place].weight = 0.0
        if k != assignment.relation:
            s.notes[place].weight = weight(s, j, k)
        total += s.notes[place].weight
    return total


@kernel
def _log_merge_odds(s: State, kind: int, i: int, j: int) -> float:
    """In the split state: the chance of picking these anchors to merge, over that of picking them to split."""
    if kind == GUIDED:
        return 0.0
    first, second = s.relations[s.assignments[i].relation], s.relations[s.assignments[j].relation]
    in_use, size = s.totals[0].relations, first.mentions + second.mentions
    partner = 1 / (in_use - 1)
    if kind == SMART_MERGE:
        total = _weigh_partners(s, j)
        partner = s.notes[first.place].weight / total
    merge = partner / (in_use * first.mentions * second.mentions)
    return math.log(merge * (in_use - 1) * size * (size - 1))


@kernel
def _note_members(s: State, k: int, other: int, i: int, j: int) -> tuple[int, int]:
    """Choose the anchors not yet chosen. Note j, then in random order all the rest but i."""
    first = size = note_list(s, 0, OF_RELATION, s.relations[k].first, 0)
    if other != k:
        size = note_list(s, first, OF_RELATION, s.relations[other].first, 1)
    if i == NONE:
        at = below(s.totals, first)
        i = s.notes[at].item
        if j == NONE and other == k:
            j = s.notes[(at + 1 + below(s.totals, size - 1)) % size].item
        elif j == NONE:
            j = s.notes[first + below(s.totals, size - first)].item
    for n in range(size):
        if s.notes[n].item == i:
            _swap(s, n, size - 1)
        if s.notes[n].item == j:
            _swap(s, n, 0)
    for n in range(size - 2, 1, -1):
        _swap(s, n, 1 + below(s.totals, n))
    s.notes[0].side = 1
    return i, j


@kernel
def _swap(s: State, n: int, m: int) -> None:
    one, other = s.notes[n], s.notes[m]
    one.item, other.item = other.item, one.item
    one.side, other.side = other.side, one.side


@kernel
def _deal(s: State, noted: int, k: int, other: int, smart: bool, retrace: bool) -> tuple[float, float]:
    """Deal the noted mentions, now all in relation k, between k and `other`; to retrace, as they are noted.

    Returns the change in the log joint, and the log of the chance of that deal. A dumb deal tosses a coin
    whose bias is uniformly distributed, so that lopsided relations can merge.
    """
    change = log_chance = 0.0
    for n in range(noted):
        change += lift(s, s.notes[n].item)
    for n in range(noted):
        note = s.notes[n]
        stay = weight(s, note.item, k)
        leave = weight(s, note.item, other)
        if n:
            for_staying = stay if smart else float(s.relations[k].mentions)
            for_leaving = leave if smart else float(s.relations[other].mentions)
            if not retrace:
                note.side = uniform(s.totals) * (for_staying + for_leaving) < for_leaving
            log_chance += math.log((for_leaving if note.side else for_staying) / (for_staying + for_leaving))
        change += math.log(leave if note.side else stay)
        put(s, note.item, other if note.side else k)
    return change, log_chance
