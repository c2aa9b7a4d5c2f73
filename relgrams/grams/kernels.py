"""The inner loops of counting.

Each co-occurrence of an occurrence with a neighbour becomes one 64-bit key, from the high bits down:

    tuple | neighbour | occurrence of the tuple | distance | flags

Sorting the keys brings a pair's co-occurrences together, by document and occurrence and with the nearest first, so
one pass then gives every count.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

Array = npt.NDArray

DOCUMENT_SHIFT = 32
PLACES = 4
FLAG_BITS = PLACES + 1
"""One for each place where an argument is shared; then one if the tuple occurs again before the neighbour."""
COUNT, DOCUMENTS, SHARED = range(3)
PRECEDED = SHARED + PLACES + 1
"""The tallies of a pair. Those after `SHARED` are the same for each place."""
POSTINGS_AHEAD, IDS_AHEAD = 8, 16
CACHE_LINE = 64


class Timeline(NamedTuple):
    """Occurrences of tuples in reading order, with an index by tuple. Tuples have codes 0, 1, …"""

    positions: Array
    """Each row's document, shifted by `DOCUMENT_SHIFT`, plus its position. Rows may share a position."""
    codes: Array
    coref_ids: Array
    """What each row's two arguments refer to, or 0; no rows if sharing is not counted."""
    postings: Array
    """Row numbers, by code and then by position."""
    starts: Array
    """Where each code's postings start, and last where they end."""
    own_rows: int
    """Only the pairs that so many first rows hold are counted, though in all the rows."""


class Limits(NamedTuple):
    """Which pairs are kept."""

    window: int
    min_documents: int = 1
    min_preceding: int = 1
    """The documents that a pair needs for its `PRECEDED` to be kept too."""


class Shifts(NamedTuple):
    """Where the fields of a key start."""

    tuple: int
    neighbour: int
    occurrence: int
    distance: int


@intrinsic
def _prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Ask the processor for the memory so many bytes into an array. Past its end, this does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(start, cgutils.voidptr_t), [arguments[1]])
        # To read, into every level of the cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return types.void(array, types.int64), generate


@njit(cache=True, nogil=True)
def find_codes(ids: Array, slots: Array, known: Array, size: int, learn: bool) -> Array:
    """The place of each id among the first `size` that are `known`, or -1. With `learn`, new ids are appended.

    `slots` is a hash table with linear probing, of places plus one. Its length is a power of two. Ids are hashes
    already, and a negative one stands for no tuple.
    """
    codes, mask = np.full(len(ids), -1, np.int32), len(slots) - 1
    for row, tuple_id in enumerate(ids):
        _prefetch(slots, (ids[min(row + IDS_AHEAD, len(ids) - 1)] & mask) * slots.itemsize)
        if tuple_id < 0:
            continue
        slot = tuple_id & mask
        while slots[slot] and known[slots[slot] - 1] != tuple_id:
            slot = (slot + 1) & mask
        if learn and not slots[slot]:
            known[size] = tuple_id
            size += 1
            slots[slot] = size
        codes[row] = slots[slot] - 1
    return codes


@njit(cache=True, nogil=True)
def timeline_rows(
    codes: Array, levels: int, positions: Array, coref1: Array, coref2: Array
) -> tuple[Array, Array, Array]:
    """`positions`, `codes` and `coref_ids`, from extractions with a code at each level. Negative ones are skipped."""
    at, known = np.empty(len(codes), np.int64), np.empty(len(codes), np.int32)
    coref_ids, size = np.empty((len(codes), 2), np.int32), 0
    for row, position in enumerate(positions):
        for code in codes[row * levels : (row + 1) * levels]:
            at[size], known[size] = position, code
            coref_ids[size, 0], coref_ids[size, 1] = coref1[row], coref2[row]
            size += (code >= 0) & (position >= 0)
    return at[:size], known[:size], coref_ids[:size]


@njit(cache=True, nogil=True)
def tally_tuples(positions: Array, codes: Array, size: int) -> Array:
    """The occurrences of each of `size` codes, and its documents, as two lines."""
    tallies, last_document = np.zeros((2, size), np.int32), np.full(size, -1, np.int32)
    for row, code in enumerate(codes):
        tallies[COUNT, code] += 1
        tallies[DOCUMENTS, code] += last_document[code] != positions[row] >> DOCUMENT_SHIFT
        last_document[code] = positions[row] >> DOCUMENT_SHIFT
    return tallies


@njit(cache=True, nogil=True)
def keep_tuples(positions: Array, codes: Array, coref_ids: Array, kept: Array) -> None:
    """Move the rows of the `kept` codes to the front."""
    size = 0
    for row, code in enumerate(codes):
        if kept[code]:
            positions[size], codes[size] = positions[row], code
            coref_ids[size, 0], coref_ids[size, 1] = coref_ids[row, 0], coref_ids[row, 1]
            size += 1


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
def _places_shared(one: int, two: int, other_one: int, other_two: int) -> int:
    """A bit for each place where two tuples' arguments corefer."""
    first = (one != 0) * ((one == other_one) | (one == other_two) << 1)
    return first | (two != 0) * ((two == other_one) | (two == other_two) << 1) << 2


@njit(cache=True, nogil=True)
def pack_cooccurrences(
    line: Timeline, low: int, high: int, window: int, shifts: Shifts, keys: Array, at: Array, met: Array
) -> int:
    """Write the keys of codes `low` to `high`, and return how many. `at` gets the positions of their postings.

    `met` holds, for each neighbour, the last code that met it in the timeline's own rows; it is empty if all are.
    """
    positions, codes, coref_ids, postings, starts, own_rows = line
    base, size = starts[low], 0
    for code in range(low, high):
        first, end = starts[code] - base, starts[code + 1] - base
        for posting in range(first, end):
            # Windows lie scattered. Fetching them early halves the time.
            ahead = np.int64(postings[min(base + posting + POSTINGS_AHEAD, len(postings) - 1)])
            for offset in range(0, 3 * CACHE_LINE, CACHE_LINE):
                _prefetch(positions, ahead * positions.itemsize + offset)
                _prefetch(codes, ahead * codes.itemsize + offset)
                _prefetch(coref_ids, ahead * 2 * coref_ids.itemsize + offset)
            row = np.int64(postings[base + posting])
            here = at[posting] = positions[row]
            if posting > first and here == at[posting - 1]:
                continue
            mine = (code - low) << shifts.tuple | (posting - first) << shifts.occurrence
            again = positions[postings[base + posting + 1]] - here if posting + 1 < end else window
            is_own = row < own_rows
            one, two = (coref_ids[row, 0], coref_ids[row, 1]) if len(coref_ids) else (0, 0)
            # Unsigned indices spare Numba's test for negative ones.
            for other in range(np.uint64(row + 1), np.uint64(len(positions))):
                distance, neighbour = positions[other] - here, np.uint32(codes[other])
                if distance > window:
                    break
                key = mine | np.int64(neighbour) << shifts.neighbour | distance << shifts.distance
                if len(coref_ids):
                    key |= _places_shared(one, two, coref_ids[other, 0], coref_ids[other, 1])
                    key |= int(again < distance) << PLACES
                keys[np.uint64(size)] = key
                if not is_own:
                    size += (distance != 0) & (met[neighbour] == code)
                elif distance:
                    size += 1
                    if len(met):
                        met[neighbour] = code
    return size


@njit(cache=True)
def _field(key: int, start: int, end: int) -> int:
    return (key & ((1 << end) - 1)) >> start


@njit(cache=True, inline="always")
def _tally_pair(keys: Array, at: Array, shifts: Shifts, growth: Array) -> tuple[int, int, int]:
    """Add one pair's co-occurrences to `growth` by distance. Return its documents and its range of distances."""
    documents, least, most = 0, len(growth), 0
    last, document, nearest = -1, -1, 0
    for key in keys:
        occurrence = _field(key, shifts.occurrence, shifts.neighbour)
        distance, flags = _field(key, shifts.distance, shifts.occurrence), _field(key, 0, shifts.distance)
        least, most = min(least, distance), max(most, distance)
        growth[distance, PRECEDED] += 1 - (flags >> PLACES)
        if occurrence == last:
            continue
        last = occurrence
        growth[distance, COUNT] += 1
        if at[occurrence] >> DOCUMENT_SHIFT != document:
            document, nearest = at[occurrence] >> DOCUMENT_SHIFT, distance
            documents += 1
            growth[distance, DOCUMENTS] += 1
        elif distance < nearest:
            growth[nearest, DOCUMENTS] -= 1
            growth[distance, DOCUMENTS] += 1
            nearest = distance
        if _field(flags, 0, PLACES):
            growth[distance, SHARED] += 1
            for place in range(PLACES):
                growth[distance, SHARED + 1 + place] += flags >> place & 1
    return documents, least, most


@njit(cache=True, nogil=True)
def tally_cooccurrences(
    keys: Array, at: Array, starts: Array, low: int, shifts: Shifts, limits: Limits, rows: Array, size: int
) -> int:
    """Append the counts of sorted `keys` to the first `size` columns of `rows`, and return the new size.

    The lines of `rows` are the two codes, the distance, and as many of the tallies as it has room for. A pair has
    a column at each distance where `COUNT` or `PRECEDED` grows; the one that does not is 0 there.
    """
    growth = np.zeros((limits.window + 1, PRECEDED + 1), np.int32)
    totals = np.zeros(PRECEDED + 1, np.int32)
    wanted, end = len(rows) - 3, 0
    while end < len(keys):
        start, key = end, keys[end]
        end += 1
        while end < len(keys) and keys[end] >> shifts.neighbour == key >> shifts.neighbour:
            end += 1
        if end - start < limits.min_documents:
            continue
        code, neighbour = low + (key >> shifts.tuple), _field(key, shifts.neighbour, shifts.tuple)
        if end - start == 1 and _field(key, 0, shifts.distance) == 0:  # Most pairs, and far quicker.
            rows[0, size], rows[1, size] = code, neighbour
            rows[2, size] = _field(key, shifts.distance, shifts.occurrence)
            for tally in range(wanted):
                rows[3 + tally, size] = tally < SHARED or (tally == PRECEDED and limits.min_preceding == 1)
            size += 1
            continue
        documents, least, most = _tally_pair(
            keys[start:end], at[starts[code] - starts[low] :], shifts, growth
        )
        totals[:] = 0
        for distance in range(least, most + 1):
            follows = growth[distance, COUNT] > 0
            precedes = (
                growth[distance, PRECEDED] > 0 and wanted > PRECEDED and documents >= limits.min_preceding
            )
            for tally in range(PRECEDED + 1):
                totals[tally] += growth[distance, tally]
                growth[distance, tally] = 0
            if (follows or precedes) and documents >= limits.min_documents:
                rows[0, size], rows[1, size], rows[2, size] = code, neighbour, distance
                for tally in range(wanted):
                    rows[3 + tally, size] = totals[tally]
                rows[3 + COUNT, size] *= follows
                if wanted > PRECEDED:
                    rows[3 + PRECEDED, size] *= precedes
                size += 1
    return size
