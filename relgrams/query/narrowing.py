"""A release's tables as they are for some of its documents."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import polars as pl

from relgrams.corpus.positions import number_tuples
from relgrams.release.tables import rows_of
from relgrams.schemas.grams import COUNT_TABLES
from relgrams.schemas.views import VIEWS

SENTENCE = ["doc_id", "sentence_no"]
ORIGINAL = ["repeats_doc_id", "repeats_sentence_no"]

CORPUS_COUNTS = {*(table.name for table in COUNT_TABLES), *VIEWS} - {"tuples"}
"""Sums over the whole corpus, which cannot be taken apart by document."""


class NarrowedTables(Mapping[str, pl.LazyFrame]):
    """Each table holds what the chosen documents report, and counts only those. Fitted models stay whole."""

    def __init__(self, whole: Mapping[str, pl.LazyFrame], doc_ids: pl.Series) -> None:
        self._whole = whole
        self._doc_ids = doc_ids
        self._made: dict[str, pl.LazyFrame] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return len(self._whole)

    def __contains__(self, name: object) -> bool:
        return name in self._whole

    def __getitem__(self, name: str) -> pl.LazyFrame:
        if name not in self._made:
            derived = {
                "sentences": self._sentences,
                "extractions": self._extractions,
                "facts": self._facts,
                "implied_facts": self._implied_facts,
                "relations": self._relations,
                "entities": self._entities,
                "incidents": self._incidents,
                "templates": self._templates,
            }
            self._made[name] = derived[name]() if name in derived else self._by_document(name)
        return self._made[name]

    def _by_document(self, name: str) -> pl.LazyFrame:
        rows = self._whole[name]
        return rows_of(rows, self._doc_ids) if "doc_id" in rows.collect_schema() else rows

    @cached_property
    def _stand_ins(self) -> pl.DataFrame:
        """The reprinted sentences that count here, because the sentence that they repeat was not chosen."""
        return (
            self._by_document("sentences")
            .filter(~pl.col("repeats_doc_id").is_in(self._doc_ids.implode()))
            .select(*SENTENCE, *ORIGINAL)
            .join(self._by_document("documents").select("doc_id", "date"), on="doc_id")
            .sort("date", *SENTENCE, nulls_last=True)
            .unique(ORIGINAL, keep="first", maintain_order=True)
            .drop("date")
            .collect()
        )

    def _sentences(self) -> pl.LazyFrame:
        stands_in = self._stand_ins.lazy().select(*SENTENCE, stands_in=True)
        return (
            self._by_document("sentences")
            .join(stands_in, on=SENTENCE, how="left", maintain_order="left")
            .with_columns(counted=pl.col("counted") | pl.col("stands_in").is_not_null())
            .drop("stands_in")
        )

    def _extractions(self) -> pl.LazyFrame:
        rows, reprints = self._by_document("extractions"), self._stand_ins["doc_id"]
        if reprints.is_empty():
            return rows
        counted = rows_of(self["sentences"], reprints).select(*SENTENCE, "counted")
        renumbered = number_tuples(rows_of(rows, reprints).join(counted, on=SENTENCE), pl.col("counted"))
        others = rows.filter(~pl.col("doc_id").is_in(reprints.unique().implode()))
        return pl.concat([others, renumbered.select(rows.collect_schema().names())], how="vertical_relaxed")

    def _facts(self) -> pl.LazyFrame:
        counts = (
            self["mentions"]
            .group_by("fact_id")
            .agg(mentions=pl.len(), first_seen=pl.min("date"), last_seen=pl.max("date"))
        )
        chosen = pl.element().filter(pl.element().struct.field("doc_id").is_in(self._doc_ids.implode()))
        articles = pl.col("evidence").list.eval(pl.element().struct.field("doc_id")).list.n_unique()
        return (
            _recounted(self._whole["facts"], counts, "fact_id")
            .with_columns(pl.col("evidence").list.eval(chosen))
            .with_columns(pl.min_horizontal("reports", articles))
            .collect()
            .lazy()
        )

    def _implied_facts(self) -> pl.LazyFrame:
        stated = self["facts"].select("fact_id").collect().to_series().implode()
        return self._whole["implied_facts"].filter(
            pl.col("premises").list.eval(pl.element().is_in(stated)).list.all()
        )

    def _relations(self) -> pl.LazyFrame:
        counts = (
            self["mentions"]
            .group_by("relation_id")
            .agg(mentions=pl.len(), facts=pl.col("fact_id").drop_nulls().n_unique())
        )
        return _recounted(self._whole["relations"], counts, "relation_id")

    def _entities(self) -> pl.LazyFrame:
        counts = (
            self["entity_mentions"]
            .group_by("entity_id")
            .agg(mentions=pl.len(), documents=pl.n_unique("doc_id"))
        )
        return _recounted(self._whole["entities"], counts, "entity_id")

    def _counted_events(self) -> pl.LazyFrame:
        return self["events"].join(self["sentences"].filter("counted"), on=SENTENCE, how="semi")

    def _incidents(self) -> pl.LazyFrame:
        """An incident keeps the date, place and participants that all its reports give it."""
        counts = self._counted_events().group_by("incident_id").agg(reports=pl.n_unique("doc_id"))
        return _recounted(self._whole["incidents"], counts, "incident_id")

    def _templates(self) -> pl.LazyFrame:
        counts = self._counted_events().group_by("template_id").agg(documents=pl.n_unique("doc_id"))
        return _recounted(self._whole["templates"], counts, "template_id")


def _recounted(rows: pl.LazyFrame, counts: pl.LazyFrame, key: str) -> pl.LazyFrame:
    """The rows that `counts` has, with its columns in place of their own."""
    schema = rows.collect_schema()
    stale = [name for name in counts.collect_schema() if name != key]
    return rows.drop(stale).join(counts, on=key, maintain_order="left").select(schema.names()).cast(schema)
