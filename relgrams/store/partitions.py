"""Partitions, layers and the sample: the documents that each call of a stage sees.

All are functions of the corpus alone, so any order of runs gives the same ones.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
import polars as pl

from relgrams.ids import digest

SMALL_CORPUS = 5000
"""Up to this many documents are one partition, and are fitted whole."""
PARTITION_DOCUMENTS = 1500
SAMPLE_DOCUMENTS = 20_000
GROWTH = 1.1
LAYER_STEP = 1000
"""The middle layer grows by this many documents at a time, or by a hundredth of the archive if that is more."""

# Documents lie on one line: by day, then by the start of the id, which is a hash. Undated ones come last.
_ID_BITS, _DAY_BITS = 24, 23
_DAY = (pl.col("date").cast(pl.Int64) + 2 ** (_DAY_BITS - 2)).fill_null(2**_DAY_BITS - 1)
_SORT_KEY = _DAY * 2**_ID_BITS + pl.col("doc_id").str.head(_ID_BITS // 4).str.to_integer(base=16)


def date_ranges(
    keys: np.ndarray, most: int, start: int = 0, bits: int = _DAY_BITS + _ID_BITS
) -> Iterator[tuple[str, int]]:
    """Halve the line until no range holds more than `most` of the sorted `keys`. Yields each name and size.

    The cuts are fixed in advance, so a new day changes its own range or halves it, and leaves the others alone.
    """
    if len(keys) <= most or not bits:
        yield f"{start:012x}-{bits}", len(keys)
        return
    middle = start + 2 ** (bits - 1)
    cut = np.searchsorted(keys, middle)
    for half, first in ((keys[:cut], start), (keys[cut:], middle)):
        if len(half):
            yield from date_ranges(half, most, first, bits - 1)


def oldest_count(documents: int) -> int:
    """How many of the documents count as old. It moves when the archive has grown by a tenth."""
    count = min(documents, SMALL_CORPUS)
    while count and (grown := int(count * GROWTH) + 1) <= documents and documents > SMALL_CORPUS:
        count = grown
    return count


def layer_ends(keys: np.ndarray) -> list[int]:
    """How many documents lie in each layer and those before it. A layer is made of whole partitions."""
    if len(keys) <= SMALL_CORPUS:
        return [len(keys)]
    old = oldest_count(len(keys))
    step = max(LAYER_STEP, old // 100)
    recent = old + (len(keys) - old) // step * step
    # Of a prefix's ranges only the last can take a later document, so the others are partitions of the whole.
    closed = [end - list(date_ranges(keys[:end], PARTITION_DOCUMENTS))[-1][1] for end in (old, recent)]
    return [*closed, len(keys)]


class Selection:
    """Some documents, as rows of `Partitions.documents`."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.rows = rows
        self._ids: dict[str, tuple[pl.Series, str]] = {}

    @cached_property
    def partitions(self) -> list[str]:
        return self.rows["partition"].unique().sort().to_list()

    @cached_property
    def shards(self) -> list[str]:
        """Those that hold their texts."""
        return self.rows["shard"].drop_nulls().unique().sort().to_list()

    def ids(self, column: str) -> tuple[pl.Series, str]:
        """The distinct values of `doc_id` or `text_id`, and a hash of them."""
        if column not in self._ids:
            ids = self.rows[column].unique().sort()
            self._ids[column] = ids, digest(" ".join(ids.to_list()))
        return self._ids[column]


class Partitions:
    """A corpus's documents by range of dates."""

    def __init__(self, articles: pl.LazyFrame, shards: pl.LazyFrame) -> None:
        """`shards` gives the `shard` of each `text_id`."""
        rows = (
            articles.select("doc_id", "text_id", sort_key=_SORT_KEY)
            .join(shards, on="text_id", how="left")
            .sort("sort_key", "doc_id")
            .collect()
        )
        keys = rows["sort_key"].to_numpy()
        self.sizes = dict(
            date_ranges(keys, SMALL_CORPUS if len(keys) <= SMALL_CORPUS else PARTITION_DOCUMENTS)
        )
        numbers = np.repeat(np.arange(len(self.sizes)), list(self.sizes.values()))
        self.documents = rows.with_columns(pl.Series("partition", list(self.sizes)).gather(numbers))
        """Oldest first."""
        self._layer_ends = layer_ends(keys)
        bounds = pairwise([0, *np.cumsum(list(self.sizes.values())).tolist()])
        self.by_name = {name: self._between(*pair) for name, pair in zip(self.sizes, bounds, strict=True)}

    @cached_property
    def layers(self) -> dict[int, tuple[Selection, Selection]]:
        """The documents of each layer that has any, and those of the layers before it."""
        return {
            number: (self._between(start, end), self._between(0, start))
            for number, (start, end) in enumerate(pairwise([0, *self._layer_ends]))
            if end > start or not number
        }

    @cached_property
    def sample(self) -> Selection:
        """The old layer or, if that is too large, those of its documents with the least ids."""
        return Selection(self.layers[0][0].rows.sort("doc_id").head(SAMPLE_DOCUMENTS))

    def are_whole(self, selection: Selection) -> bool:
        """Whether it has every document of its partitions."""
        return selection.rows.height == sum(self.sizes[name] for name in selection.partitions)

    def _between(self, start: int, end: int) -> Selection:
        return Selection(self.documents[start:end])
