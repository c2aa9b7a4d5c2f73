"""The compiled entry point: read a starting world into a state, and sweep every kernel over it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

from relgrams.ids import digest
from relgrams.world.paper.blocks import move_fact, move_path
from relgrams.world.paper.compiling import by_reference, kernel
from relgrams.world.paper.edits import tally
from relgrams.world.paper.gibbs import gibbs
from relgrams.world.paper.sizes import log_sizes, move_sizes
from relgrams.world.paper.split_merge import GUIDED, SMART_MERGE, SMART_SPLIT, split_or_merge
from relgrams.world.paper.state import State
from relgrams.world.paper.weights import weight


@kernel
def _load(s: State) -> None:
    """Count the assignments of a state that has counted nothing."""
    totals = s.totals[0]
    totals.stamp = 1
    totals.log_joint += log_sizes(s)
    for i in range(len(s.assignments)):
        totals.log_joint += math.log(weight(s, i, s.assignments[i].relation))
        tally(s, i, 1)


@kernel
def _sweep(s: State, schedule: Any) -> None:
    """How often a kernel runs depends on nothing that it changes, so each leaves the posterior as it is."""
    for i in range(len(s.assignments)):
        if schedule.gibbs:
            gibbs(s, i, schedule.candidates)
        if schedule.facts:
            move_fact(s, i, schedule.facts)
        if schedule.paths:
            move_path(s, i, schedule.paths)
    for _ in range(schedule.smart_splits):
        split_or_merge(s, SMART_SPLIT)
    for _ in range(schedule.smart_merges):
        split_or_merge(s, SMART_MERGE)
    for _ in range(schedule.guided):
        split_or_merge(s, GUIDED)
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
