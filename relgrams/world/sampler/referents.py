"""Who a name stands for: moves that give referents another entity, while their mentions keep their relations."""

import math

from relgrams.world.sampler.chance import accepts, below, choose, uniform
from relgrams.world.sampler.compiling import kernel
from relgrams.world.sampler.edits import seat, tally_fact
from relgrams.world.sampler.state import OBJECTS, TIES, State
from relgrams.world.sampler.weights import fact_weight, seat_weight


@kernel
def move_referent(s: State, r: int) -> None:
    """Offer referent r another entity. Now and then, swap two entities in all the referents that are like it."""
    referent = s.referents[r]
    start, options = referent.options, referent.option_count
    if options == 1:
        return
    own = start
    for n in range(options):
        s.notes[n].weight = s.model.options[start + n].weight
        if s.model.options[start + n].entity == referent.entity:
            own = start + n
    offered = start + choose(s.totals, s.notes, options)
    if offered != own:
        log_odds = math.log(s.model.options[own].weight / s.model.options[offered].weight)
        _exchange(s, referent.place, 1, own, offered, log_odds)
    if referent.alike_count > 1 and uniform(s.totals) * referent.alike_count < 0.25:
        one = below(s.totals, options)
        other = (one + 1 + below(s.totals, options - 1)) % options
        _exchange(s, referent.alike, referent.alike_count, start + one, start + other, 0.0)


@kernel
def _exchange(s: State, start: int, count: int, one: int, other: int, log_odds: float) -> None:
    """Swap two options in the `count` referents listed from `start`, if the Metropolis–Hastings test allows."""
    first, second = s.model.options[one], s.model.options[other]
    change, noted = 0.0, 0
    for undoing in range(2):
        noted = 0
        for at in range(start, start + count):
            referent = s.referents[s.model.members[at]]
            if referent.entity != first.entity and referent.entity != second.entity:
                continue
            change += math.log(second.weight / first.weight) * (1 if referent.entity == first.entity else -1)
            referent.entity = first.entity + second.entity - referent.entity
            for n in range(referent.mentions, referent.mentions + referent.mention_count):
                i = s.model.members[n]
                if s.readings[i].seated:
                    tally_fact(s, i, -1)
                    seat(s, i, -1)
                    change -= _log_weight(s, i)
                    s.notes[noted].item = i
                    noted += 1
        for n in range(noted):
            i = s.notes[n].item
            follow_referents(s, i)
            change += _log_weight(s, i)
            seat(s, i, 1)
            tally_fact(s, i, 1)
        if not undoing and accepts(s.totals, change + log_odds):
            s.totals[0].log_joint += change
            return


@kernel
def follow_referents(s: State, i: int) -> None:
    for end in range(2):
        s.readings[i].entity[end] = s.referents[s.model.clues[i].referent[end]].entity


@kernel
def _log_weight(s: State, i: int) -> float:
    """The part of an unseated mention's factor that depends on its entities."""
    reading, totals = s.readings[i], s.totals[0]
    seating = seat_weight(s, reading.entity[0], reading.entity[1])
    if (
        not seating > 0
        or totals.seen_objects > totals.sizes[OBJECTS]
        or totals.seen_ties > totals.sizes[TIES]
    ):
        return -math.inf
    return math.log(seating * fact_weight(s, i, reading.relation, reading.flipped))
