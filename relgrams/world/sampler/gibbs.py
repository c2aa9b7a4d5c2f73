"""The Gibbs move: draw one mention's relation, direction and source of wording, given all the others."""

import math

from relgrams.world.sampler.chance import choose, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.edits import is_linked, put, tally
from relgrams.world.sampler.proposals import proposal_weight, propose
from relgrams.world.sampler.state import NONE, State
from relgrams.world.sampler.weights import background_weight, dictionary_weight, fact_weight, weight


@kernel
def gibbs(s: State, i: int, draws: int) -> None:
    """Redraw mention i: among all relations if they are few, else among its own and `draws` proposals.

    Dividing each proposal's weight by its chance makes the second an exact Gibbs step too, on a wider space.
    """
    reading = s.readings[i]
    k, flipped, stated = reading.relation, reading.flipped, reading.stated
    alone = s.relations[k].mentions == 1
    stays = alone and is_linked(s, k)
    if alone:  # its relation is now the new one
        tally(s, i, -1)
    reading.relation = NONE
    few = s.totals[0].relations < draws and not stays
    count = _note_all(s) if few else _note_proposals(s, i, k, flipped, 0 if stays else draws)
    reading.relation = k
    if not alone:
        if count == 1:
            return
        tally(s, i, -1)

    for n in range(count):
        note = s.notes[n]
        wording = dictionary_weight(s, i, note.item, note.flipped) + background_weight(s, i, note.item)
        note.weight *= wording * fact_weight(s, i, note.item, note.flipped)
        if not few:
            note.weight /= proposal_weight(s, i, note.item, note.flipped)
    chosen = s.notes[choose(s.totals, s.notes, count)]

    background = background_weight(s, i, chosen.item)
    if background > 0:
        odds = dictionary_weight(s, i, chosen.item, chosen.flipped) / background
        reading.stated = uniform(s.totals) * (1 + odds) < odds
    if chosen.item != k or chosen.flipped != flipped or reading.stated != stated:
        gain = weight(s, i, chosen.item, chosen.flipped, reading.stated) / weight(s, i, k, flipped, stated)
        s.totals[0].log_joint += math.log(gain)
    put(s, i, chosen.item, chosen.flipped)


@kernel
def _note_all(s: State) -> int:
    """Note every relation in use and one new one, in every direction."""
    directions = s.model.priors[0].directions
    count = (s.totals[0].relations + 1) * directions
    for n in range(count):
        note = s.notes[n]
        note.item, note.flipped, note.weight = s.relations[n // directions].slot, n % directions, 1.0
    return count


@kernel
def _note_proposals(s: State, i: int, k: int, flipped: int, draws: int) -> int:
    """Note (k, flipped) and the distinct proposals, each weighted by how often it came."""
    count = 0
    for draw in range(draws + 1):
        if draw:
            k, flipped = propose(s, i)
        if k == NONE:
            continue
        n = 0
        while n < count and (s.notes[n].item != k or s.notes[n].flipped != flipped):
            n += 1
        if n == count:
            s.notes[n].item, s.notes[n].flipped, s.notes[n].weight = k, flipped, 0.0
            count += 1
        s.notes[n].weight += 1
    return count
