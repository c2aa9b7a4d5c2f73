"""Sparse counts of (thing, relation), in one hash table with linear probing.

A thing is an integer whose remainder by four says what it is, so that the kinds of thing cannot collide.
"""

from typing import Any

import numpy as np

from relgrams.world.sampler.compiling import kernel


@kernel
def in_pool(pool: int, flipped: int) -> int:
    return (pool * 2 + flipped) * 4


@kernel
def argument(category: int, role: int) -> int:
    return (category * 2 + role) * 4 + 1


@kernel
def fact(subject: int, object_: int) -> int:
    return ((subject << 30) + object_) * 4 + 2


@kernel
def tie(one: int, other: int) -> int:
    return ((min(one, other) << 30) + max(one, other)) * 4 + 3


@kernel
def _home(thing: int, relation: int, mask: int) -> int:
    word = np.uint64(thing) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(relation)
    word = (word ^ (word >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(word >> np.uint64(32)) & mask  # type: ignore[return-value]


@kernel
def find(cells: Any, thing: int, relation: int) -> int:
    """The cell that counts this, or else the empty one that would."""
    mask = len(cells) - 1
    at = _home(thing, relation, mask)
    while cells[at].count != 0 and (cells[at].thing != thing or cells[at].relation != relation):
        at = (at + 1) & mask
    return at


@kernel
def count(cells: Any, thing: int, relation: int) -> int:
    return np.int64(cells[find(cells, thing, relation)].count)  # type: ignore[return-value]


@kernel
def bump(cells: Any, thing: int, relation: int, change: int) -> int:
    """Change a count, and return it."""
    at = find(cells, thing, relation)
    cell = cells[at]
    total = cell.count + change
    cell.thing, cell.relation, cell.count = thing, relation, total
    if total == 0:
        _close_gap(cells, at)
    return total


@kernel
def _close_gap(cells: Any, gap: int) -> None:
    """Move back the cells whose probes would stop at a newly empty one."""
    mask = len(cells) - 1
    at = (gap + 1) & mask
    while cells[at].count != 0:
        cell = cells[at]
        if (at - _home(cell.thing, np.int64(cell.relation), mask)) & mask >= (at - gap) & mask:  # type: ignore[arg-type]
            cells[gap] = cell
            cell.count = 0
            gap = at
        at = (at + 1) & mask
