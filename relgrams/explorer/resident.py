"""A release whose most read tables are held in memory, so that a page decodes next to no Parquet."""

from collections.abc import Sequence
from threading import Thread
from typing import Any

import numpy as np
import polars as pl

from relgrams.grams.levels import PARTS, TYPED_PARTS
from relgrams.query.release import Release

SPANS = [f"{part}_{end}" for part in PARTS for end in ("start", "end")]
OCCURRENCE = ("doc_id", "sentence_no", "position", "confidence", *TYPED_PARTS, *SPANS)
SENTENCE = ("doc_id", "sentence_no", "start", "text")
ARGUMENT = (
    "template_id",
    "doc_id",
    "event_id",
    "slot_id",
    "sentence_no",
    "start",
    "end",
    "text",
    "head",
    "confidence",
)

INDEXED = {
    "sentences": ("doc_id", SENTENCE),
    "extractions": ("rel", OCCURRENCE),
    "event_arguments": ("template_id", ARGUMENT),
}
"""For each large table, the column that finds its rows, and the columns that are held."""
WHOLE = (
    *("documents", "level_counts", "templates", "template_tuples", "template_slots", "graph_edges"),
    *("entities", "entity_mentions", "relations", "facts"),
)
MOST_ROWS = 5_000_000
"""A release with more extractions than this, some 30,000 long articles, is read from its files."""


class Index:
    """A frame's rows by the values of one column. Strings that repeat are held as numbers."""

    def __init__(self, rows: pl.LazyFrame, key: str) -> None:
        self.schema = rows.collect_schema()
        self.key = key
        repeated = [name for name, dtype in self.schema.items() if dtype == pl.String and name != "text"]
        numbered = rows.cast(dict.fromkeys(repeated, pl.Categorical(pl.Categories.random())))
        self.rows = numbered.collect().rechunk()
        groups = self.rows.select(key).with_row_index().group_by(key).agg("index")
        self.places = dict(zip(groups[key], range(groups.height), strict=True))
        self.numbers = groups["index"]

    def find(self, keys: pl.Series) -> pl.LazyFrame:
        places = [self.places[key] for key in keys.unique() if key in self.places]
        numbers = self.numbers.gather(places).explode().drop_nulls().to_numpy()
        return self.rows[np.sort(numbers)].lazy().cast(self.schema)


class Resident(Release):
    """It loads on a thread of its own, and answers from the files meanwhile."""

    def __init__(self, location: str, manifest: dict[str, Any]) -> None:
        super().__init__(location, manifest)
        self._whole: dict[str, pl.LazyFrame] = {}
        self._indexes: dict[str, Index] = {}
        self.loading = Thread(target=self._load)
        self.loading.start()

    def _load(self) -> None:
        if self.manifest["relgrams"]["tables"]["extractions"]["rows"] > MOST_ROWS:
            return
        for name in WHOLE:
            self._whole[name] = self.table(name).collect().rechunk().lazy()
        for name, (key, columns) in INDEXED.items():
            self._indexes[name] = Index(self.table(name).select(columns), key)

    def table(self, name: str) -> pl.LazyFrame:
        return self._whole[name] if name in self._whole and not self.narrowed else super().table(name)

    def rows(self, name: str, keys: pl.Series, columns: Sequence[str]) -> pl.LazyFrame:
        index = None if self.narrowed else self._indexes.get(name)
        if index and index.key == keys.name and set(columns) <= set(index.schema):
            return index.find(keys).select(columns)
        return super().rows(name, keys, columns)
