"""Markov clustering's expansion and pruning, fused so that the square of the matrix is never held.

A matrix here is CSC with each column in order of falling value. That order lets a column's small products be
skipped unseen. Products are summed as integers, so a sum does not depend on the order of its terms, and
vertices that the graph cannot tell apart stay tied to the last bit.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from numba import njit

Array = npt.NDArray[Any]

kernel = njit(cache=True, nogil=True, error_model="numpy")

UNIT = np.float32(2**30)
"""A column's whole mass, as an integer."""

# A product is skipped if it is below 1/keep² of its column's largest, and below this too. Against
# `mcl -S 50 -R 50` on 20,000 vertices, the adjusted Rand index is 0.996 at 1e-3 and 0.999 at 3e-4.
NEGLIGIBLE = 3e-4

# A positive float's leading bits grow with its logarithm: dropping 19 leaves 16 buckets to each doubling.
BUCKET_SHIFT = 19
BUCKETS = 256
# Up to here, sorting by insertion is quicker than filling buckets; past the second, it is too slow to risk.
FEW = 16
MANY = 256


class Columns(NamedTuple):
    """The three arrays of a CSC matrix."""

    values: Array
    rows: Array
    starts: Array


class Workspace(NamedTuple):
    """One thread's scratch arrays, each as long as the graph has vertices."""

    sums: Array
    """Zero between columns."""
    rows: Array
    values: Array
    ranked_rows: Array
    ranked_values: Array
    buckets: Array


def workspace(vertices: int) -> Workspace:
    rows, values = np.zeros(vertices + 1, np.uint32), np.zeros(vertices + 1, np.float32)
    sums, buckets = np.zeros(vertices, np.int32), np.zeros(BUCKETS + 1, np.uint32)
    return Workspace(sums, rows, values, rows.copy(), values.copy(), buckets)


@kernel
def _multiply(flow: Columns, column: int, keep: int, work: Workspace) -> np.int64:
    """Put one column of the square in `work.rows` and `work.values`, and return its length."""
    values, rows, starts = flow
    sums, found = work.sums, work.rows
    largest = np.float32(0)
    for step in range(starts[column], starts[column + 1]):
        largest = max(largest, values[step] * UNIT * values[starts[rows[step]]])
    least = max(largest * np.float32(min(NEGLIGIBLE, (1 / keep) ** 2)), min(largest, np.float32(1)))
    # Unsigned indices spare Numba a test for negative ones at every access.
    length = np.uint64(0)
    for step in range(starts[column], starts[column + 1]):
        via, share = rows[step], values[step] * UNIT
        for onward in range(np.uint64(starts[via]), np.uint64(starts[via + 1])):
            product = share * values[onward]
            if product < least:
                break
            row = rows[onward]
            before = sums[row]
            found[length] = row
            length += np.uint64(before == 0)
            sums[row] = before + np.int32(product) + np.int32(1)
    for place in range(length):
        work.values[place] = sums[found[place]]
        sums[found[place]] = 0
    return np.int64(length)


@kernel
def _sort(values: Array, rows: Array, length: int) -> None:
    """Put the first `length` entries in order of falling value. Quick when they are nearly so."""
    if length > MANY:
        order = np.argsort(-values[:length], kind="mergesort")
        values[:length], rows[:length] = values[order], rows[order]
        return
    one = np.uint64(1)
    for entry in range(one, np.uint64(length)):
        value, row, place = values[entry], rows[entry], np.uint64(entry)
        while place > 0 and values[place - one] < value:
            values[place], rows[place] = values[place - one], rows[place - one]
            place -= one
        values[place], rows[place] = value, row


@kernel
def _shortlist(work: Workspace, length: int, keep: int) -> int:
    """Copy the `keep` largest entries and their near equals to `work.ranked_*`, roughly in order; count them."""
    if length <= FEW:
        for entry in range(length):
            work.ranked_values[entry], work.ranked_rows[entry] = work.values[entry], work.rows[entry]
        return length
    bits, buckets = work.values.view(np.uint32), work.buckets
    top = np.uint32(0)
    for entry in range(length):
        top = max(top, bits[entry])
    buckets[:] = 0
    for entry in range(length):
        buckets[np.uint32(min((top - bits[entry]) >> BUCKET_SHIFT, BUCKETS))] += 1
    listed, last = 0, 0
    for last in range(BUCKETS + 1):
        buckets[last], listed = listed, listed + buckets[last]
        if listed >= min(keep, length):
            break
    for entry in range(length):
        bucket = np.uint32(min((top - bits[entry]) >> BUCKET_SHIFT, BUCKETS))
        if bucket <= last:
            place = buckets[bucket]
            buckets[bucket] += 1
            work.ranked_values[place], work.ranked_rows[place] = work.values[entry], work.rows[entry]
    return listed


@kernel
def _cut(values: Array, length: int, keep: int) -> int:
    """How many of the ranked `values` survive. Entries tied for the last place stay or go together.

    They stay, as in a large clique, unless they would double the column and still weigh less after squaring
    than the entries above them, as the other leaves of a star do.
    """
    if length <= keep:
        return length
    tied = values[keep - 1]
    end = keep
    while end < length and values[end] == tied:
        end += 1
    if end <= 2 * keep:
        return end
    above, weight_above = 0, 0.0
    while values[above] > tied:
        weight_above += (values[above] / tied) ** 2
        above += 1
    return above if weight_above > end - above else end


@kernel
def expand(flow: Columns, first: int, end: int, keep: int, work: Workspace) -> Columns:
    """Columns `first` to `end` of the square of `flow`, cut to `keep` entries and scaled to a largest of 1."""
    room = (end - first) * min(keep, len(work.sums))
    values, rows = np.empty(room, np.float32), np.empty(room, np.uint32)
    starts = np.zeros(end - first + 1, np.int64)
    filled = 0
    flow_rows, flow_starts = flow.rows, flow.starts
    ranked_values, ranked_rows = work.ranked_values, work.ranked_rows
    for column in range(first, end):
        via = flow_rows[flow_starts[column]]
        if flow_starts[column + 1] - flow_starts[column] == flow_starts[via + 1] - flow_starts[via] == 1:
            # Settled, as most columns are after a few iterations.
            ranked_values[0], ranked_rows[0], length = 1, flow_rows[flow_starts[via]], 1
        else:
            length = _shortlist(work, _multiply(flow, column, keep, work), keep)
            _sort(ranked_values, ranked_rows, length)
            length = _cut(ranked_values, length, keep)
        if filled + length > len(values):
            values = np.concatenate((values, np.empty(filled + length, np.float32)))
            rows = np.concatenate((rows, np.empty(filled + length, np.uint32)))
        for entry in range(length):
            values[filled + entry] = ranked_values[entry] / ranked_values[0]
            rows[filled + entry] = ranked_rows[entry]
        filled += length
        starts[column - first + 1] = filled
    return Columns(values[:filled], rows[:filled], starts)


@kernel
def sort_columns(matrix: Columns) -> None:
    """Put each column in order of falling value, in place."""
    for column in range(len(matrix.starts) - 1):
        first, end = matrix.starts[column], matrix.starts[column + 1]
        _sort(matrix.values[first:end], matrix.rows[first:end], end - first)
