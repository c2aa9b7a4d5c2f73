"""The Gibbs move: draw one mention's relation, given all the others."""

import math

from relgrams.world.paper.chance import choose
from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.edits import put, tally
from relgrams.world.paper.proposals import proposal_weight, propose
from relgrams.world.paper.state import NONE, State
from relgrams.world.paper.weights import weight


@kernel
def gibbs(s: State, i: int, draws: int) -> None:
    """Redraw mention i: among all relations if they are few, else among its own and `draws` proposals.

    Dividing each proposal's weight by its chance makes the second an exact Gibbs step too, on a wider space.
    """
    assignment = s.assignments[i]
    k = assignment.relation
    alone = s.relations[k].mentions == 1
    if alone:  # its relation is now the new one
        tally(s, i, -1)
    assignment.relation = NONE
    few = s.totals[0].relations < draws
    count = _note_all(s) if few else _note_proposals(s, i, k, draws)
    assignment.relation = k
    if not alone:
        if count == 1:
            return
        tally(s, i, -1)

    for n in range(count):
        note = s.notes[n]
        note.weight *= weight(s, i, note.item) / (1.0 if few else proposal_weight(s, i, note.item))
    chosen = s.notes[choose(s.totals, s.notes, count)].item
    if chosen != k:
        s.totals[0].log_joint += math.log(weight(s, i, chosen) / weight(s, i, k))
    put(s, i, chosen)


@kernel
def _note_all(s: State) -> int:
    """Note every relation in use and one new one."""
    count = s.totals[0].relations + 1
    for n in range(count):
        s.notes[n].item, s.notes[n].weight = s.relations[n].slot, 1.0
    return count


@kernel
def _note_proposals(s: State, i: int, k: int, draws: int) -> int:
    """Note k and the distinct proposals, each weighted by how often it came."""
    count = 0
    for draw in range(draws + 1):
        if draw:
            k = propose(s, i)
        if k == NONE:
            continue
        n = 0
        while n < count and s.notes[n].item != k:
            n += 1
        if n == count:
            s.notes[n].item, s.notes[n].weight = k, 0.0
            count += 1
        s.notes[n].weight += 1
    return count
