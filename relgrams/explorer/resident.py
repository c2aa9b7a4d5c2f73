"""A release held in memory, with indexes, so that a page decodes next to no Parquet and scans no large table."""

from collections.abc import Sequence
from threading import Thread, main_thread
from typing import Any

import numpy as np
import polars as pl

from relgrams.english.word_vectors import noun_vectors, verb_vectors
from relgrams.explorer import charts, rendering
from relgrams.query.browsing import lists, summaries
from relgrams.query.browsing.articles import counted_relations
from relgrams.query.concordance import Concordance
from relgrams.query.release import Release
from relgrams.query.relevance import Lexicon
from relgrams.query.search import counted_lines

WHOLE = (
    *("documents", "entities", "facts", "incidents", "events", "quotes", "sentences", "entity_mentions"),
    *("templates", "template_tuples", "template_slots", "template_steps", "graph_edges"),
    *("relations", "relation_phrases", "implied_facts", "layer_levels", "argument_counts"),
)
INDEXED = {
    "documents": ("doc_id",),
    "entities": ("entity_id",),
    "sentences": ("doc_id",),
    "extractions": ("doc_id", "rel"),
    "entity_mentions": ("doc_id",),
    "events": ("doc_id", "incident_id"),
    "event_arguments": ("doc_id",),
    "mentions": ("doc_id", "fact_id", "relation_id", "head"),
    "layer_tuples": ("tuple_id",),
}
"""For each large table, the columns that find its rows. Any other way reads its files, unless it is `WHOLE`."""
HELD = {
    "extractions": pl.exclude("^arg._(text|referent|link|link_confidence|bound|quantity)$"),
    "mentions": pl.exclude("passage", "features", "path"),
    "layer_tuples": pl.col("tuple_id", "tuple_no", "count", "rel"),
}
"""The columns that pages read, of the tables in which the others are long."""
MOST_TUPLES = 5_000_000
"""A release with more extractions than this is read from its files."""


class Index:
    """The numbers of a frame's rows, in order of one column's hashes."""

    def __init__(self, column: pl.Series) -> None:
        self._dtype = pl.String if column.dtype == pl.Categorical else column.dtype
        hashes = self._hashes(column)
        self._numbers = hashes.arg_sort().to_numpy()
        self._sorted = hashes.to_numpy()[self._numbers]

    def _hashes(self, keys: pl.Series) -> pl.Series:
        return keys.cast(self._dtype).hash()

    def find(self, keys: pl.Series) -> np.ndarray:
        hashes = self._hashes(keys.drop_nulls()).unique().to_numpy()
        starts = np.searchsorted(self._sorted, hashes)
        counts = np.searchsorted(self._sorted, hashes, side="right") - starts
        places = np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        return np.sort(self._numbers[places])


class Resident(Release):
    """It loads on a thread of its own, and answers from the files meanwhile."""

    def __init__(self, location: str, manifest: dict[str, Any]) -> None:
        super().__init__(location, manifest)
        self._held: dict[str, pl.DataFrame] = {}
        self._indexes: dict[tuple[str, str], Index] = {}
        self.loading = Thread(target=self._load)
        self.loading.start()

    def _load(self) -> None:
        if self.manifest["relgrams"]["tables"]["extractions"]["rows"] > MOST_TUPLES:
            return
        for name in dict.fromkeys([*WHOLE, *INDEXED]):
            if not main_thread().is_alive():  # the program is ending, and waits for this thread
                return
            rows = self.table(name).select(HELD.get(name, pl.all()))
            self._held[name] = (rows if name in WHOLE else _compact(rows)).collect().rechunk()
            for key in INDEXED.get(name, ()):
                self._indexes[name, key] = Index(self._held[name][key])
        self._warm_up()

    def _warm_up(self) -> None:
        """Do now what the first reader of each kind of page would wait for."""
        self.once(Concordance).build_index()
        for derive in (Lexicon, counted_lines, counted_relations, *lists.SHARED):
            self.once(derive)
        self.ask("Who met the president?")  # reads the names and the word lists
        counted_lines(self.where(pl.lit(False)))  # derives what every filter needs
        for vectors in (verb_vectors, noun_vectors):
            vectors(["report"])  # reads its table
        rendering.compile_pages()
        summaries.verbs_in_order([])  # imports networkx
        nowhere = {"place": "", "latitude": 0, "longitude": 0, "count": 1}
        charts.draw(charts.lay_out({"places": [nowhere]}, "places", "narrow"))  # starts Vega

    def table(self, name: str) -> pl.LazyFrame:
        held = name in WHOLE and name in self._held and not self.narrowed
        return self._held[name].lazy() if held else super().table(name)

    def rows(self, name: str, keys: pl.Series, columns: Sequence[str]) -> pl.LazyFrame:
        index = None if self.narrowed else self._indexes.get((name, keys.name))
        if not index or not set(columns) <= set(self._held[name].columns):
            return super().rows(name, keys, columns)
        found = self._held[name][list(columns)][index.find(keys)]
        return found.lazy().cast({pl.selectors.categorical(): pl.String})


def _compact(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Strings that repeat are held as numbers."""
    repeated = pl.selectors.string() - pl.selectors.ends_with("text")
    return rows.cast({repeated: pl.Categorical(pl.Categories.random())})
