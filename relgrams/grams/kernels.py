"""The inner loops of counting.

Each co-occurrence of an occurrence with a neighbour becomes one 64-bit key, from the high bits down:

    tuple | neighbour | occurrence of the tuple | distance | places shared

Sorting the keys brings a pair's co-occurrences together, by document and occurrence and with the nearest first, so
one pass then gives every count.
"""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from numba import njit

Array = npt.NDArray

DOCUMENT_SHIFT = 32
SHARING_BITS = 4
TALLIES = 7
"""Occurrences, documents, occurrences that share an argument, and those again for each of four places."""


class Timeline(NamedTuple):
    """Occurrences of tuples in reading order, with an index by tuple. A tuple's code is its id's rank."""

    positions: Array
    """Each row's document, shifted by `DOCUMENT_SHIFT`, plus its position. Rows may share a position."""
    codes: Array
    coref_ids: Array
    """What each row's two arguments refer to, or 0; no rows if sharing is not counted."""
    postings: Array
    """Row numbers, by code and then by position."""
    starts: Array
    """Where each code's postings start, and last where they end."""


class Shifts(NamedTuple):
    """Where the fields of a key start."""

    tuple: int
    neighbour: int
    occurrence: int
    distance: int


@njit(cache=True, nogil=True)
def fill_postings(codes: Array, starts: Array, postings: Array) -> None:
    """Sort row numbers by code, stably, by counting."""
    free = starts[:-1].copy()
    for row in range(len(codes)):
        postings[free[codes[row]]] = row
        free[codes[row]] += 1


@njit(cache=True, nogil=True)
def most_neighbours(positions: Array, window: int) -> int:
    """The most rows that any run of `window` positions holds."""
    most, behind = 1, 0
    for row in range(len(positions)):
        while positions[row] - positions[behind] >= window:
            behind += 1
        most = max(most, row - behind + 1)
    return most


@njit(cache=True)
def _places_shared(coref_ids: Array, row: int, other: int) -> int:
    places = 0
    for mine in range(2):
        for theirs in range(2):
            same = (coref_ids[row, mine] != 0) & (coref_ids[row, mine] == coref_ids[other, theirs])
            places |= int(same) << (2 * mine + theirs)
    return places


@njit(cache=True, nogil=True)
def pack_cooccurrences(
    line: Timeline, low: int, high: int, window: int, step: int, shifts: Shifts, keys: Array, seen: Array
) -> int:
    """Write the keys of codes `low` to `high`, looking ahead (`step` 1) or back (-1), and return how many.

    `seen` gets the global_position of each of their postings.
    """
    positions, codes, coref_ids, postings, starts = line
    base, size, sharing = starts[low], 0, len(coref_ids) > 0
    # Touch both ends of each window first. In a loop of their own the scattered reads overlap, which saves a third
    # of the time. They go to a key that is overwritten, only so that the compiler keeps them.
    for posting in range(base, starts[high]):
        row = np.int64(postings[posting])
        edge = np.minimum(np.maximum(row + step * window, 0), len(positions) - 1)
        seen[posting - base] = positions[row]
        keys[0] ^= positions[edge] ^ codes[row] ^ codes[edge]
        if sharing:
            keys[0] ^= coref_ids[row, 0] ^ coref_ids[edge, 0]
    for code in range(low, high):
        for occurrence in range(starts[code + 1] - starts[code]):
            at = starts[code] - base + occurrence
            if occurrence and seen[at] == seen[at - 1]:
                continue
            row = np.int64(postings[base + at])
            mine = (code - low) << shifts.tuple | occurrence << shifts.occurrence
            other = row + step
            while 0 <= other < len(positions):
                distance = (positions[other] - seen[at]) * step
                if distance > window:
                    break
                if distance:
                    key = mine | np.int64(codes[other]) << shifts.neighbour | distance << shifts.distance
                    keys[size] = key | _places_shared(coref_ids, row, other) if sharing else key
                    size += 1
                other += step
    return size


@njit(cache=True)
def _field(key: int, start: int, end: int) -> int:
    return (key & ((1 << end) - 1)) >> start


@njit(cache=True)
def _tally_pair(keys: Array, seen: Array, shifts: Shifts, growth: Array) -> tuple[int, int, int]:
    """Add one pair's co-occurrences to `growth` by distance. Return its documents and its range of distances."""
    documents, least, most = 0, len(growth), 0
    last, document, nearest = -1, -1, 0
    for key in keys:
        occurrence = _field(key, shifts.occurrence, shifts.neighbour)
        if occurrence == last:
            continue
        last = occurrence
        distance = _field(key, shifts.distance, shifts.occurrence)
        least, most = min(least, distance), max(most, distance)
        growth[distance, 0] += 1
        if seen[occurrence] >> DOCUMENT_SHIFT != document:
            document, nearest = seen[occurrence] >> DOCUMENT_SHIFT, distance
            documents += 1
            growth[distance, 1] += 1
        elif distance < nearest:
            growth[nearest, 1] -= 1
            growth[distance, 1] += 1
            nearest = distance
        places = _field(key, 0, shifts.distance)
        if places:
            growth[distance, 2] += 1
            for place in range(SHARING_BITS):
                growth[distance, 3 + place] += places >> place & 1
    return documents, least, most


@njit(cache=True, nogil=True)
def tally_cooccurrences(
    keys: Array,
    seen: Array,
    starts: Array,
    low: int,
    window: int,
    shifts: Shifts,
    min_documents: int,
    rows: Array,
    size: int,
) -> int:
    """Append the counts of sorted `keys` to the first `size` columns of `rows`, and return the new size.

    The lines of `rows` are the two codes, the distance, and as many of the tallies as it has room for.
    """
    growth = np.zeros((window + 1, TALLIES), np.int32)
    totals = np.zeros(TALLIES, np.int32)
    wanted, end = len(rows) - 3, 0
    while end < len(keys):
        start, key = end, keys[end]
        end += 1
        while end < len(keys) and keys[end] >> shifts.neighbour == key >> shifts.neighbour:
            end += 1
        if end - start < min_documents:
            continue
        code, neighbour = low + (key >> shifts.tuple), _field(key, shifts.neighbour, shifts.tuple)
        if end - start == 1 and _field(key, 0, shifts.distance) == 0:  # Most pairs, and far quicker.
            rows[0, size], rows[1, size] = code, neighbour
            rows[2, size] = _field(key, shifts.distance, shifts.occurrence)
            for tally in range(wanted):
                rows[3 + tally, size] = tally < 2
            size += 1
            continue
        documents, least, most = _tally_pair(
            keys[start:end], seen[starts[code] - starts[low] :], shifts, growth
        )
        totals[:] = 0
        for distance in range(least, most + 1):
            if growth[distance, 0] == 0:
                continue
            for tally in range(TALLIES):
                totals[tally] += growth[distance, tally]
                growth[distance, tally] = 0
            if documents >= min_documents:
                rows[0, size], rows[1, size], rows[2, size] = code, neighbour, distance
                for tally in range(wanted):
                    rows[3 + tally, size] = totals[tally]
                size += 1
    return size
