"""The only ways in which a mention's reading changes. Each keeps the counts and lists in step."""

import math
from typing import Any

from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.counts import argument, bump, fact, find, in_pool, tie
from relgrams.world.sampler.state import NONE, OF_FACT, OF_RELATION, SAME_KINDS, SAME_PAIR, State
from relgrams.world.sampler.weights import holds, weight


@kernel
def _relist(readings: Any, which: int, first: int, i: int, change: int) -> int:
    """Put mention i at the front of a list, or take it off. Returns the list's first mention."""
    if change > 0:
        readings[i].next[which], readings[i].previous[which] = first, NONE
        if first != NONE:
            readings[first].previous[which] = i
        return i
    after, before = readings[i].next[which], readings[i].previous[which]
    if after != NONE:
        readings[after].previous[which] = before
    if before == NONE:
        return after
    readings[before].next[which] = after
    return first


@kernel
def tally(s: State, i: int, change: int) -> None:
    """Count mention i's reading (change = 1), or stop counting it (−1)."""
    reading, clue = s.readings[i], s.model.clues[i]
    k, flipped = reading.relation, reading.flipped
    relation = s.relations[k]
    relation.mentions += change
    relation.first = _relist(s.readings, OF_RELATION, relation.first, i, change)
    if reading.stated:
        relation.stated += change
        for level in range(s.model.priors[0].levels):
            bump(s.cells, in_pool(clue.pool[level], flipped), k, change)
    if s.model.priors[0].typed:
        bump(s.cells, in_pool(clue.pool[SAME_KINDS], flipped), k, change)
    bump(s.cells, in_pool(clue.pool[SAME_PAIR], flipped ^ clue.swapped), k, change)
    tally_fact(s, i, change)


@kernel
def tally_fact(s: State, i: int, change: int) -> None:
    """The part of `tally` that depends on who the mention's entities are."""
    reading, totals = s.readings[i], s.totals[0]
    k, subject, object_ = (
        reading.relation,
        reading.entity[reading.flipped],
        reading.entity[1 - reading.flipped],
    )
    cell = s.cells[find(s.cells, fact(subject, object_), k)]
    cell.first = _relist(s.readings, OF_FACT, cell.first if cell.count else NONE, i, change)
    reports = bump(s.cells, fact(subject, object_), k, change)
    s.memo[reports - change].facts -= 1
    s.memo[reports].facts += 1
    totals.most_reports = max(totals.most_reports, reports)
    if reports != max(change, 0):
        return

    relation = s.relations[k]
    relation.facts += change
    totals.facts += change
    if s.model.priors[0].typed:
        for role in range(2):
            entity = s.entities[object_ if role else subject]
            for level in range(2):
                bump(s.cells, argument(entity.category[level], role), k, change)
    if relation.parent != NONE and holds(s, relation.parent, subject, object_, relation.mirrored):
        relation.inherited += change
        totals.inherited += change
    follower = relation.child
    while follower != NONE:
        child = s.relations[follower]
        if holds(s, follower, subject, object_, child.mirrored):
            child.inherited += change
            totals.inherited += change
        follower = child.sibling

    if relation.facts == max(change, 0):
        # It swaps places with the relation at the border between those in use and the rest.
        border = totals.relations + min(change, 0)
        other = s.relations[border].slot
        s.relations[relation.place].slot, s.relations[other].place = other, relation.place
        s.relations[border].slot, relation.place = k, border
        totals.relations += change


@kernel
def lift(s: State, i: int) -> float:
    """Leave mention i unread. Returns the change in the log joint."""
    reading = s.readings[i]
    tally(s, i, -1)
    return -math.log(weight(s, i, reading.relation, reading.flipped, reading.stated))


@kernel
def put(s: State, i: int, k: int, flipped: int) -> None:
    """Read the unread mention i as relation k."""
    s.readings[i].relation, s.readings[i].flipped = k, flipped
    tally(s, i, 1)


@kernel
def move(s: State, count: int, k: int, flip: int, weighed: bool) -> float:
    """Move to relation k those of the first `count` noted mentions that are on side 1.

    Returns the change in the log joint if `weighed`; undoing a move needs none.
    """
    change = 0.0
    for n in range(count):
        if s.notes[n].side:
            i = s.notes[n].item
            flipped = s.readings[i].flipped ^ flip
            if weighed:
                change += lift(s, i) + math.log(weight(s, i, k, flipped, s.readings[i].stated))
            else:
                tally(s, i, -1)
            put(s, i, k, flipped)
    return change


@kernel
def note_list(s: State, count: int, which: int, first: int, side: int) -> int:
    """Note the mentions of a list after the first `count` notes. Returns the number of notes."""
    i = first
    while i != NONE:
        s.notes[count].item, s.notes[count].side = i, side
        count += 1
        i = s.readings[i].next[which]
    return count


@kernel
def seat(s: State, i: int, change: int) -> None:
    """Count mention i's two entities and their tie (change = 1), or stop counting them (−1)."""
    reading, totals = s.readings[i], s.totals[0]
    reading.seated = max(change, 0)
    tie_changes = bump(s.cells, tie(reading.entity[0], reading.entity[1]), NONE, change) == reading.seated
    totals.seen_ties += change * tie_changes
    for end in range(2):
        entity = s.entities[reading.entity[end]]
        entity.mentions += change
        entity.ties += change * tie_changes
        totals.seen_objects += change * (entity.mentions == reading.seated)


@kernel
def is_linked(s: State, k: int) -> bool:
    """Whether relation k has a link. No move may leave such a relation empty."""
    return s.relations[k].parent != NONE or s.relations[k].child != NONE
