"""How many mentions of each pool each relation has, in one hash table with linear probing."""

from typing import Any

import numpy as np

from relgrams.world.paper.compiling import kernel


@kernel
def _home(pool: int, relation: int, mask: int) -> int:
    word = np.uint64(pool) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(relation)
    word = (word ^ (word >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(word >> np.uint64(32)) & mask  # type: ignore[return-value]


@kernel
def find(cells: Any, pool: int, relation: int) -> int:
    """The cell that counts this, or else the empty one that would."""
    mask = len(cells) - 1
    at = _home(pool, relation, mask)
    while cells[at].count != 0 and (cells[at].pool != pool or cells[at].relation != relation):
        at = (at + 1) & mask
    return at


@kernel
def count(cells: Any, pool: int, relation: int) -> int:
    return np.int64(cells[find(cells, pool, relation)].count)  # type: ignore[return-value]


@kernel
def bump(cells: Any, pool: int, relation: int, change: int) -> int:
    """Change a count, and return it."""
    at = find(cells, pool, relation)
    cell = cells[at]
    total = cell.count + change
    cell.pool, cell.relation, cell.count = pool, relation, total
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
        if (at - _home(np.int64(cell.pool), np.int64(cell.relation), mask)) & mask >= (at - gap) & mask:  # type: ignore[arg-type]
            cells[gap] = cell
            cell.count = 0
            gap = at
        at = (at + 1) & mask
