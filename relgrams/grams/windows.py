"""#(R, R', k): how many occurrences of one tuple another follows within k positions.

A follower counts once an occurrence, at its nearest distance, so a count never exceeds the first tuple's own.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from numbers import Integral

import numpy as np
import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams import kernels
from relgrams.grams.kernels import Array, Limits, Shifts, Timeline
from relgrams.schemas.grams import SHARED_AT

TALLIES = ("count", "documents", "shared", *SHARED_AT, "preceded")

KEY_BITS = 63
# The keys of this many occurrences are sorted within a core's own cache.
BLOCK_BITS = 12
# Co-occurrences that one thread takes at a time: enough to hide the cost of making a frame.
TASK_COOCCURRENCES = 1 << 20


def count_pairs(
    frame: pl.DataFrame | pl.LazyFrame, window: int = 10, *, documents: bool = False
) -> pl.DataFrame:
    """Count which tuples follow which, from the columns `doc_id`, `position` and `tuple_id` (any integers).

    Gives `first_id`, `second_id`, `k` and the cumulative `count`, at each `k` where it grows, sorted and
    unpruned; with `documents`, also the documents behind each count. Rows may come in any order and positions
    may have gaps. Tuples at one position do not follow each other. Rows with no position are left out.
    """
    if not isinstance(window, Integral) or window < 1:
        raise RelgramsError(f"The window must be a whole number, 1 or more, not {window!r}.")
    return _count(_checked(frame), int(window), TALLIES[: 1 + documents])


def count_shared(frame: pl.DataFrame, window: int) -> pl.DataFrame:
    """As `count_pairs`, with `documents` and the `shared` counts.

    `coref1` and `coref2` say what each argument refers to, or are 0.
    """
    return _count(frame, window, TALLIES[:-1])


def _count(rows: pl.DataFrame, window: int, tallies: Sequence[str]) -> pl.DataFrame:
    positions = global_positions(rows["doc_id"], rows["position"])
    tuples = rows["tuple_id"]
    coref_ids = np.empty((0, 2), np.int32)
    if "shared" in tallies:
        coref_ids = rows.select("coref1", "coref2").cast(pl.Int32).to_numpy(order="c", writable=True)
    if np.any(positions[1:] < positions[:-1]):
        order = np.argsort(positions)
        positions, tuples = positions[order], tuples.gather(order)
        coref_ids = coref_ids[order] if len(coref_ids) else coref_ids
    ids, codes = _encode(tuples)
    starts = starts_of(np.bincount(codes, minlength=len(ids)))
    postings = np.empty(len(codes), np.uint32)
    kernels.fill_postings(codes, starts, postings)
    line = Timeline(positions, codes, coref_ids, postings, starts, len(codes))
    window = max(1, min(window, int(positions.astype(np.uint32).max(initial=0))))
    tallying = Tallying(Limits(window), kernels.most_neighbours(positions, window), tallies)
    return count_codes(line, ids, range(len(ids)), tallying, pl.thread_pool_size())


def _checked(frame: pl.DataFrame | pl.LazyFrame) -> pl.DataFrame:
    names, schema = ("doc_id", "position", "tuple_id"), frame.collect_schema()
    if missing := [name for name in names if name not in schema]:
        raise RelgramsError(f"Counting needs the columns {', '.join(names)}; {missing[0]} is missing.")
    rows = frame.lazy().select(names).drop_nulls("position").collect()
    if rows.is_empty():
        return rows.cast({name: pl.Int64 for name in names if not schema[name].is_integer()})
    for name in names:
        if name != "doc_id" and not schema[name].is_integer():
            raise RelgramsError(f"{name} must hold integers, not {schema[name]}.")
        if rows[name].has_nulls():
            raise RelgramsError(f"{name} is null in {rows[name].null_count():,} rows that have a position.")
    return rows


def global_positions(doc_ids: pl.Series, positions: pl.Series) -> Array:
    """One number for each row that orders rows by document and position, with documents far apart."""
    if positions.is_empty():
        return np.empty(0, np.int64)
    places = positions.cast(pl.Int64).to_numpy()
    if int(places.max()) - int(places.min()) >= 2**31:
        raise RelgramsError("Positions must be less than 2**31 apart. Number each document's tuples from 0.")
    lengths, names = doc_ids.rle().struct.unnest().get_columns()
    numbers = np.arange(len(names)) if names.n_unique() == len(names) else names.rank("dense").to_numpy()
    combined = np.repeat(numbers.astype(np.int64) << kernels.DOCUMENT_SHIFT, lengths.to_numpy())
    combined += places - places.min()
    return combined


def _encode(values: pl.Series) -> tuple[Array, Array]:
    """The distinct integers in order, and each value's rank among them."""
    distinct = np.sort(values.unique().to_numpy())
    ranks = pl.DataFrame({"value": distinct}).with_row_index("code")
    codes = values.to_frame("value").join(ranks, on="value", how="left", maintain_order="left")["code"]
    return distinct, codes.to_numpy().astype(np.int32)


def starts_of(counts: Array) -> Array:
    """Where each run starts, and last where they end, for runs of these lengths."""
    starts = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=starts[1:])
    return starts


def split_codes(starts: Array, codes: range, occurrences: int) -> Iterator[range]:
    """Cut `codes` into runs of at most `occurrences` postings. A commoner tuple is a run by itself."""
    low = codes.start
    while low < codes.stop:
        fits = int(np.searchsorted(starts, starts[low] + occurrences, side="right")) - 1
        high = min(max(fits, low + 1), codes.stop)
        yield range(low, high)
        low = high


@dataclass(frozen=True)
class Tallying:
    """What to count after each occurrence."""

    limits: Limits
    reach: int
    """The most neighbours that an occurrence can have."""
    tallies: Sequence[str]
    """The first so many of `TALLIES`."""


def count_codes(line: Timeline, ids: Array, codes: range, tallying: Tallying, workers: int) -> pl.DataFrame:
    """The counts of the tuples in `codes` with all their neighbours, in order of code. `ids` name the codes."""
    tasks = list(split_codes(line.starts, codes, TASK_COOCCURRENCES // tallying.reach)) or [codes]
    with ThreadPoolExecutor(workers) as pool:
        return pl.concat(pool.map(lambda task: _count_task(line, ids, task, tallying), tasks), rechunk=False)


def _count_task(line: Timeline, ids: Array, codes: range, tallying: Tallying) -> pl.DataFrame:
    rows = _tally(line, codes, tallying)
    columns = {"first_id": ids.take(rows[0]), "second_id": ids.take(rows[1]), "k": rows[2].copy()}
    wide = (
        "preceded" not in tallying.tallies
    )  # The stored counts are narrow; those of `count_pairs` get summed.
    for name, values in zip(tallying.tallies, rows[3:], strict=True):
        columns[name] = values.astype(np.int64 if wide and not name.startswith("shared") else np.int32)
    return pl.DataFrame(columns)


def _tally(line: Timeline, codes: range, tallying: Tallying) -> Array:
    starts, window = line.starts, tallying.limits.window
    flag_bits = kernels.FLAG_BITS if len(line.coref_ids) else 0
    low_bits, code_bits = flag_bits + window.bit_length(), len(starts).bit_length()
    spare_bits = KEY_BITS - low_bits - code_bits
    occurrences = int(starts[codes.stop] - starts[codes.start])
    keys, at = np.empty(occurrences * tallying.reach + 1, np.int64), np.empty(occurrences, np.int64)
    met = np.full(len(starts) if line.own_rows < len(line.codes) else 0, -1, np.int32)
    rows, size = np.empty((3 + len(tallying.tallies), len(keys)), np.int32), 0
    for block in split_codes(starts, codes, 1 << min(BLOCK_BITS, spare_bits // 2)):
        occurrence_bits = int(starts[block.stop] - starts[block.start] - 1).bit_length()
        if occurrence_bits > spare_bits:
            raise RelgramsError(f"A window of {window:,} is too wide for so many tuples. Choose a narrower.")
        neighbour = low_bits + occurrence_bits
        shifts = Shifts(neighbour + code_bits, neighbour, low_bits, flag_bits)
        packed = keys[
            : kernels.pack_cooccurrences(line, block.start, block.stop, window, shifts, keys, at, met)
        ]
        packed.sort()
        size = kernels.tally_cooccurrences(
            packed, at, starts, block.start, shifts, tallying.limits, rows, size
        )
    return rows[:, :size]
