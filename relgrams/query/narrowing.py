"""A release's tables as they are for some of its documents.

What each article reports is counted once for the whole release, so a filter only adds up its own articles' counts.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from relgrams.corpus.positions import number_tuples
from relgrams.query.sources import SENTENCE
from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.grams import COUNT_TABLES
from relgrams.schemas.views import VIEWS

ORIGINAL = ["repeats_doc_id", "repeats_sentence_no"]
_KEYS = (*SENTENCE, "clause_no")

CORPUS_COUNTS = {*(table.name for table in COUNT_TABLES), *VIEWS} - {"tuples"}
"""Sums over the whole corpus, which cannot be taken apart by document."""


class NarrowedTables(Mapping[str, pl.LazyFrame]):
    """Each table holds what the chosen documents report, and counts only those. Fitted models stay whole."""

    def __init__(self, whole: Tables, doc_ids: pl.Series) -> None:
        self._whole = whole
        self._doc_ids = doc_ids
        self._made: dict[str, pl.LazyFrame] = {}
        self._recounts = {
            "facts": self._facts,
            "implied_facts": self._implied_facts,
            "relations": self._relations,
            "entities": self._entities,
            "incidents": self._incidents,
            "templates": self._templates,
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole.tables)

    def __len__(self) -> int:
        return len(self._whole.tables)

    def __contains__(self, name: object) -> bool:
        return name in self._whole.tables

    def __getitem__(self, name: str) -> pl.LazyFrame:
        if name in self._recounts and name not in self._made:
            self._made[name] = self._recounts[name]()
        return self._made[name] if name in self._made else self._chosen(name, self._whole.table(name))

    def rows(self, name: str, keys: pl.Series, columns: Sequence[str]) -> pl.LazyFrame:
        """As `Tables.rows`. The whole release finds them, since it may have an index."""
        schema = self._whole.table(name).collect_schema()
        if "doc_id" not in schema:
            own = name in self._recounts
            return rows_of(self[name], keys).select(columns) if own else self._whole.rows(name, keys, columns)
        needed = list(dict.fromkeys([*columns, keys.name, *(key for key in _KEYS if key in schema)]))
        return self._chosen(name, self._whole.rows(name, keys, needed)).select(columns)

    def _chosen(self, name: str, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Of some rows of the whole release, those of the chosen documents, with reprints standing in."""
        schema = rows.collect_schema()
        if "doc_id" not in schema:
            return rows
        rows = rows_of(rows, self._doc_ids)
        if name == "sentences" and "counted" in schema:
            return _updated(rows, self._stand_ins.with_columns(counted=True), "counted")
        if name == "extractions" and "position" in schema:
            return _updated(rows, self._positions, "position")
        return rows

    @cached_property
    def _is_chosen(self) -> np.ndarray:
        return _is_among(self._whole, self._doc_ids)

    def _own(self, counts: Callable[[Tables], pl.DataFrame]) -> pl.DataFrame:
        return _of_articles(self._whole.once(counts), self._is_chosen)

    @cached_property
    def _stand_ins(self) -> pl.DataFrame:
        return stand_ins(self._whole, self._is_chosen)

    @cached_property
    def _positions(self) -> pl.DataFrame:
        """The tuples of the articles that have a stand-in, numbered again."""
        reprints = self._stand_ins["doc_id"]
        counted = self.rows("sentences", reprints, [*SENTENCE, "counted"])
        tuples = self._whole.rows("extractions", reprints, [*_KEYS, "core", "arg1", "rel", "arg2"]).join(
            counted, on=SENTENCE
        )
        return number_tuples(tuples, pl.col("counted")).select(*_KEYS, "position").collect()

    def _facts(self) -> pl.LazyFrame:
        counts = (
            self._own(fact_articles)
            .group_by("fact_id")
            .agg(
                pl.sum("mentions"),
                pl.any("asserted"),
                first_seen=pl.min("date"),
                last_seen=pl.max("date"),
                reports=pl.min_horizontal(pl.first("reports"), pl.len()),
            )
        )
        chosen = pl.element().filter(pl.element().struct.field("doc_id").is_in(self._doc_ids.implode()))
        return self._recounted("facts", counts, "fact_id").with_columns(pl.col("evidence").list.eval(chosen))

    def _implied_facts(self) -> pl.LazyFrame:
        stated = self["facts"].select("fact_id").collect().to_series().implode()
        all_stated = pl.col("premises").list.eval(pl.element().is_in(stated)).list.all()
        return self._whole.table("implied_facts").filter(all_stated)

    def _relations(self) -> pl.LazyFrame:
        mentions = self._whole.rows("mentions", self._doc_ids, ["relation_id", "fact_id"])
        facts = pl.col("fact_id").drop_nulls().n_unique()
        counts = mentions.group_by("relation_id").agg(mentions=pl.len(), facts=facts)
        return self._recounted("relations", counts.collect(), "relation_id")

    def _entities(self) -> pl.LazyFrame:
        counts = self._own(entity_articles).group_by("entity_id").agg(pl.sum("mentions"), documents=pl.len())
        return self._recounted("entities", counts, "entity_id")

    def _reports(self, key: str, count: str) -> pl.DataFrame:
        """For each value of a column of `events`, how many articles report it in a sentence that counts."""
        events = self._own(article_events).select(key, "article", "counted", *SENTENCE).drop_nulls(key)
        standing_in = events.remove("counted").join(self._stand_ins, on=SENTENCE, how="semi")
        counted = pl.concat([events.filter("counted"), standing_in])
        return counted.select(key, "article").unique().group_by(key).len(count)

    def _incidents(self) -> pl.LazyFrame:
        """An incident keeps the date, place and participants that all its reports give it."""
        return self._recounted("incidents", self._reports("incident_id", "reports"), "incident_id")

    def _templates(self) -> pl.LazyFrame:
        return self._recounted("templates", self._reports("template_id", "documents"), "template_id")

    def _recounted(self, name: str, counts: pl.DataFrame, key: str) -> pl.LazyFrame:
        """The rows of a table that `counts` has, with its columns in place of their own."""
        rows = self._whole.table(name)
        schema = rows.collect_schema()
        typed = counts.cast({column: schema[column] for column in counts.columns})
        kept = rows.drop(typed.drop(key).columns).join(typed.lazy(), on=key, maintain_order="left")
        return kept.select(schema.names())


def of_chosen(tables: Tables, counts: Callable[[Tables], pl.DataFrame]) -> pl.DataFrame:
    """Of rows with an `article`, which are derived once from the whole release, those that the filter leaves."""
    rows = tables.whole.once(counts)
    return _of_articles(rows, tables.once(chosen_articles)) if tables.narrowed else rows


def chosen_articles(tables: Tables) -> np.ndarray:
    """By `article`, whether the filter leaves it."""
    return _is_among(tables.whole, tables.table("documents").select("doc_id").collect().to_series())


def stand_ins(whole: Tables, is_chosen: np.ndarray) -> pl.DataFrame:
    """The reprinted sentences that count under a filter, because the sentence that they repeat was not chosen."""
    repeats = _of_articles(whole.once(reprinted_sentences), is_chosen)
    alone = repeats.filter(~is_chosen[repeats["original"].to_numpy()])
    return alone.unique(ORIGINAL, keep="first", maintain_order=True).select(SENTENCE)


def _is_among(whole: Tables, doc_ids: pl.Series) -> np.ndarray:
    return whole.once(_articles)["doc_id"].is_in(doc_ids.implode()).to_numpy()


def _of_articles(rows: pl.DataFrame, is_chosen: np.ndarray) -> pl.DataFrame:
    return rows.filter(is_chosen[rows["article"].to_numpy()])


def _articles(tables: Tables) -> pl.DataFrame:
    return tables.table("documents").select("doc_id", "date").with_row_index("article").collect()


def numbered_by_article(tables: Tables, rows: pl.LazyFrame) -> pl.LazyFrame:
    """Rows with a `doc_id`, with that document's number as `article`."""
    return rows.join(tables.once(_articles).lazy().drop("date"), on="doc_id", maintain_order="left")


def reprinted_sentences(tables: Tables) -> pl.DataFrame:
    """The sentences that do not count, the oldest first, with the number of each one's `original` article."""
    articles = tables.once(_articles).lazy()
    return (
        tables.table("sentences")
        .filter(~pl.col("counted"))
        .select(*SENTENCE, *ORIGINAL)
        .join(articles, on="doc_id")
        .join(articles.select(repeats_doc_id="doc_id", original="article"), on="repeats_doc_id")
        .sort("date", *SENTENCE, nulls_last=True)
        .collect()
    )


def fact_articles(tables: Tables) -> pl.DataFrame:
    """For each fact and each article that reports it: its `mentions` and `sentences` there, and all its `reports`."""
    mentions = numbered_by_article(tables, tables.table("mentions").drop_nulls("fact_id"))
    counts = mentions.group_by("fact_id", "article").agg(
        pl.first("date"),
        mentions=pl.len(),
        sentences=pl.n_unique("sentence_no"),
        asserted=pl.col("attribution").is_null().any(),
    )
    facts = tables.table("facts").select("fact_id", "reports", anywhere="asserted")
    joined = counts.join(facts, on="fact_id")
    return joined.with_columns(pl.col("asserted") & pl.col("anywhere")).drop("anywhere").collect()


def entity_articles(tables: Tables) -> pl.DataFrame:
    """For each entity and each article that names it: its `mentions` there, and the first one's `sentence_no`."""
    uses = numbered_by_article(tables, tables.table("entity_mentions")).group_by("entity_id", "article")
    return uses.agg(pl.min("sentence_no"), mentions=pl.len()).collect()


def article_events(tables: Tables) -> pl.DataFrame:
    """Each event's template and incident, and whether its sentence is `counted`."""
    repeats = tables.once(reprinted_sentences).lazy().select(*SENTENCE, counted=False)
    events = tables.table("events").select(*SENTENCE, "template_id", "incident_id")
    marked = events.join(repeats, on=SENTENCE, how="left").with_columns(pl.col("counted").fill_null(True))
    return numbered_by_article(tables, marked).collect()


def _updated(rows: pl.LazyFrame, changes: pl.DataFrame, column: str) -> pl.LazyFrame:
    keys = [name for name in changes.columns if name != column]
    joined = rows.join(changes.lazy().rename({column: "changed"}), on=keys, how="left", maintain_order="left")
    return joined.with_columns(pl.coalesce("changed", column).alias(column)).drop("changed")
