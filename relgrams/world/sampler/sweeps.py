"""The compiled entry point: read a starting world into a state, and sweep every kernel over it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

from relgrams.ids import digest
from relgrams.world.sampler.blocks import move_fact, move_wording
from relgrams.world.sampler.compiling import by_reference, kernel
from relgrams.world.sampler.edits import seat, tally
from relgrams.world.sampler.gibbs import gibbs
from relgrams.world.sampler.links import link, move_link
from relgrams.world.sampler.referents import follow_referents, move_referent
from relgrams.world.sampler.sizes import log_sizes, move_sizes, set_size
from relgrams.world.sampler.split_merge import GUIDED, SMART_MERGE, SMART_SPLIT, split_or_merge
from relgrams.world.sampler.state import NONE, RATE, State
from relgrams.world.sampler.weights import seat_weight, weight


@kernel
def _load(s: State) -> None:
    """Count the readings of a state that has counted nothing. Links wait in the notes, by relation."""
    totals = s.totals[0]
    set_size(s, RATE, totals.sizes[RATE])
    totals.log_joint += log_sizes(s)
    for i in range(len(s.readings)):
        reading = s.readings[i]
        follow_referents(s, i)
        totals.log_joint += math.log(seat_weight(s, reading.entity[0], reading.entity[1]))
        totals.log_joint += math.log(weight(s, i, reading.relation, reading.flipped, reading.stated))
        seat(s, i, 1)
        tally(s, i, 1)
    for k in range(len(s.readings)):
        if s.notes[k].item != NONE:
            totals.log_joint += link(s, k, s.notes[k].item, s.notes[k].flipped)


@kernel
def _sweep(s: State, schedule: Any) -> None:
    """How often a kernel runs depends on nothing that it changes, so each leaves the posterior as it is."""
    for i in range(len(s.readings)):
        if schedule.gibbs:
            gibbs(s, i, schedule.candidates)
        if schedule.facts:
            move_fact(s, i, schedule.facts)
        if schedule.wordings:
            for level in range(s.model.priors[0].levels):
                move_wording(s, i, level, schedule.wordings)
    for _ in range(schedule.smart_splits):
        split_or_merge(s, SMART_SPLIT)
    for _ in range(schedule.smart_merges):
        split_or_merge(s, SMART_MERGE)
    for _ in range(schedule.guided):
        split_or_merge(s, GUIDED)
    for _ in range(schedule.links * s.totals[0].relations):
        move_link(s)
    for r in range(len(s.referents) if schedule.entities else 0):
        move_referent(s, r)
    for _ in range(schedule.sizes):
        move_sizes(s)


@kernel
def _advance(s: State, schedule: Any, sweeps: int) -> None:
    if s.totals[0].stamp == 0:
        _load(s)
    for _ in range(sweeps):
        _sweep(s, schedule[0])


def _entry_point() -> Callable[[State, Any, int], None]:
    # Numba's cache notices changes to this file alone, but its key includes what a closure holds.
    source = digest(*(file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.py"))))

    @njit(cache=True, nogil=True, error_model="numpy")
    def advance(s: State, schedule: Any, sweeps: int) -> None:
        if source:
            _advance(by_reference(s), schedule, sweeps)

    return advance


advance = _entry_point()
"""advance(state, schedule, sweeps). It releases the interpreter's lock, so chains can run in threads."""
