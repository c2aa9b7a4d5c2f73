"""A release's tables as they are for some of its documents."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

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
            self._made[name] = self._recounts[name]().collect().lazy()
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
    def _stand_ins(self) -> pl.DataFrame:
        """The reprinted sentences that count here, because the sentence that they repeat was not chosen."""
        repeats = self._whole.table("sentences").filter(~pl.col("counted")).select(*SENTENCE, *ORIGINAL)
        return (
            repeats.join(self["documents"].select("doc_id", "date"), on="doc_id")
            .filter(~pl.col("repeats_doc_id").is_in(self._doc_ids.implode()))
            .sort("date", *SENTENCE, nulls_last=True)
            .unique(ORIGINAL, keep="first", maintain_order=True)
            .select(SENTENCE)
            .collect()
        )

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
        mentions = self._whole.rows("mentions", self._doc_ids, ["fact_id", "date", "attribution"])
        counts = mentions.group_by("fact_id").agg(
            mentions=pl.len(),
            first_seen=pl.min("date"),
            last_seen=pl.max("date"),
            asserted=pl.col("attribution").is_null().any(),
        )
        chosen = pl.element().filter(pl.element().struct.field("doc_id").is_in(self._doc_ids.implode()))
        articles = pl.col("evidence").list.eval(pl.element().struct.field("doc_id")).list.n_unique()
        return (
            self._recounted("facts", counts, "fact_id")
            .with_columns(pl.col("evidence").list.eval(chosen))
            .with_columns(pl.min_horizontal("reports", articles))
        )

    def _implied_facts(self) -> pl.LazyFrame:
        stated = self["facts"].select("fact_id").collect().to_series().implode()
        all_stated = pl.col("premises").list.eval(pl.element().is_in(stated)).list.all()
        return self._whole.table("implied_facts").filter(all_stated)

    def _relations(self) -> pl.LazyFrame:
        mentions = self._whole.rows("mentions", self._doc_ids, ["relation_id", "fact_id"])
        facts = pl.col("fact_id").drop_nulls().n_unique()
        counts = mentions.group_by("relation_id").agg(mentions=pl.len(), facts=facts)
        return self._recounted("relations", counts, "relation_id")

    def _entities(self) -> pl.LazyFrame:
        uses = rows_of(self._whole.once(entity_articles).lazy(), self._doc_ids)
        counts = uses.group_by("entity_id").agg(pl.sum("mentions"), documents=pl.len())
        return self._recounted("entities", counts, "entity_id")

    def _reports(self, key: str, count: str) -> pl.LazyFrame:
        """For each value of a column of `events`, how many articles report it in a sentence that counts."""
        repeats = self._whole.table("sentences").filter(~pl.col("counted")).select(SENTENCE)
        uncounted = repeats.join(self._stand_ins.lazy(), on=SENTENCE, how="anti")
        events = self["events"].drop_nulls(key).join(uncounted, on=SENTENCE, how="anti")
        return events.select(key, "doc_id").unique().group_by(key).len(count)

    def _incidents(self) -> pl.LazyFrame:
        """An incident keeps the date, place and participants that all its reports give it."""
        return self._recounted("incidents", self._reports("incident_id", "reports"), "incident_id")

    def _templates(self) -> pl.LazyFrame:
        return self._recounted("templates", self._reports("template_id", "documents"), "template_id")

    def _recounted(self, name: str, counts: pl.LazyFrame, key: str) -> pl.LazyFrame:
        """The rows of a table that `counts` has, with its columns in place of their own."""
        rows = self._whole.table(name)
        schema = rows.collect_schema()
        stale = [column for column in counts.collect_schema() if column != key]
        return (
            rows.drop(stale).join(counts, on=key, maintain_order="left").select(schema.names()).cast(schema)
        )


def entity_articles(tables: Tables) -> pl.DataFrame:
    """For each entity and each article that names it: its `mentions` there, and the first one's `sentence_no`."""
    uses = tables.table("entity_mentions").group_by("entity_id", "doc_id")
    return uses.agg(pl.min("sentence_no"), mentions=pl.len()).collect()


def _updated(rows: pl.LazyFrame, changes: pl.DataFrame, column: str) -> pl.LazyFrame:
    keys = [name for name in changes.columns if name != column]
    joined = rows.join(changes.lazy().rename({column: "changed"}), on=keys, how="left", maintain_order="left")
    return joined.with_columns(pl.coalesce("changed", column).alias(column)).drop("changed")
