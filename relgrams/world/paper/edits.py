"""The only ways in which a mention's relation changes. Each keeps the counts and lists in step."""

import math
from typing import Any

from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.counts import bump, find
from relgrams.world.paper.state import NONE, OF_FACT, OF_RELATION, SAME_PAIR, SAME_PATH, State
from relgrams.world.paper.weights import weight


@kernel
def _relist(assignments: Any, which: int, first: int, i: int, change: int) -> int:
    """Put mention i at the front of a list, or take it off. Returns the list's first mention."""
    if change > 0:
        assignments[i].next[which], assignments[i].previous[which] = first, NONE
        if first != NONE:
            assignments[first].previous[which] = i
        return i
    after, before = assignments[i].next[which], assignments[i].previous[which]
    if after != NONE:
        assignments[after].previous[which] = before
    if before == NONE:
        return after
    assignments[before].next[which] = after
    return first


@kernel
def tally(s: State, i: int, change: int) -> None:
    """Count mention i in its relation (change = 1), or stop counting it (−1)."""
    k, pools, totals = s.assignments[i].relation, s.model.mentions[i].pool, s.totals[0]
    relation = s.relations[k]
    relation.mentions += change
    relation.first = _relist(s.assignments, OF_RELATION, relation.first, i, change)
    bump(s.cells, pools[SAME_PATH], k, change)
    fact = s.cells[find(s.cells, pools[SAME_PAIR], k)]
    fact.first = _relist(s.assignments, OF_FACT, fact.first if fact.count else NONE, i, change)
    if bump(s.cells, pools[SAME_PAIR], k, change) != max(change, 0):
        return
    relation.facts += change
    totals.facts += change
    if relation.facts == max(change, 0):
        # It swaps places with the relation at the border between those in use and the rest.
        border = totals.relations + min(change, 0)
        other = s.relations[border].slot
        s.relations[relation.place].slot, s.relations[other].place = other, relation.place
        s.relations[border].slot, relation.place = k, border
        totals.relations += change


@kernel
def lift(s: State, i: int) -> float:
    """Leave mention i unassigned. Returns the change in the log joint."""
    tally(s, i, -1)
    return -math.log(weight(s, i, s.assignments[i].relation))


@kernel
def put(s: State, i: int, k: int) -> None:
    """Give the unassigned mention i to relation k."""
    s.assignments[i].relation = k
    tally(s, i, 1)


@kernel
def move(s: State, count: int, k: int, weighed: bool) -> float:
    """Move to relation k those of the first `count` noted mentions that are on side 1.

    Returns the change in the log joint if `weighed`; undoing a move needs none.
    """
    change = 0.0
    for n in range(count):
        if s.notes[n].side:
            i = s.notes[n].item
            if weighed:
                change += lift(s, i) + math.log(weight(s, i, k))
            else:
                tally(s, i, -1)
            put(s, i, k)
    return change


@kernel
def note_list(s: State, count: int, which: int, first: int, side: int) -> int:
    """Note the mentions of a list after the first `count` notes. Returns the number of notes."""
    i = first
    while i != NONE:
        s.notes[count].item, s.notes[count].side = i, side
        count += 1
        i = s.assignments[i].next[which]
    return count
