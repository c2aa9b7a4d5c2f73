"""Facts, incidents, templates, entities, relations and articles: one by its id, or many as a listing."""

import logging
from collections.abc import Collection
from functools import partial
from typing import Any, cast

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import date_range
from relgrams.query.browsing.evidence import fact_sentences, ordered_quotes, span, with_sentences
from relgrams.query.browsing.listing import Listing
from relgrams.query.incidents import surest_reports, wide_rows
from relgrams.query.names import Entity, places_within
from relgrams.query.narrowing import (
    article_events,
    entity_articles,
    fact_articles,
    numbered_by_article,
    of_chosen,
)
from relgrams.query.profiles import incident_entities, is_incident_of, the_entity
from relgrams.query.release import Release
from relgrams.query.sources import SENTENCE, SOURCE, with_ends, with_sources
from relgrams.release.tables import Tables, rows_of

log = logging.getLogger(__name__)

EVERY = pl.lit(True)
LIKELY = pl.col("probability") >= 0.5
KINDS = {
    "article": ("documents", "doc_id"),
    "entity": ("entities", "entity_id"),
    "fact": ("facts", "fact_id"),
    "implied fact": ("implied_facts", "fact_id"),
    "incident": ("incidents", "incident_id"),
    "relation": ("relations", "relation_id"),
    "rule": ("rules", "rule_id"),
    "template": ("templates", "template_id"),
}


class UnknownId(RelgramsError):
    """An id that this release lacks. An earlier one may have it."""


def row_with_id(tables: Tables, kind: str, id: str) -> dict[str, Any] | None:
    """The row with this id, whatever the filter."""
    name, key = KINDS[kind]
    table = tables.whole.table(name)
    keys = pl.Series(key, [id]).cast(table.collect_schema()[key], strict=False)
    return next(rows_of(table, keys).collect().iter_rows(named=True), None)


def one(tables: Tables, kind: str, id: str) -> dict[str, Any]:
    """The row with this id. An id of the previous release finds the row that took its place."""
    if row := row_with_id(tables, kind, id):
        return row
    heirs = tables.whole.table("id_changes").filter(kind=kind, previous_id=id).drop_nulls("id")
    for heir in heirs.sort("overlap", "id", descending=True).collect()["id"]:
        if row := row_with_id(tables, kind, heir):
            log.warning("That link is from the previous release. This %s took its place.", kind)
            return row
    raise UnknownId(f"This release has no such {kind}. Try a search.")


def recounted(tables: Tables, kind: str, row: dict[str, Any], *counts: str) -> dict[str, Any]:
    """A row as the filter leaves it. If the filter drops it, its `counts` are 0."""
    name, key = KINDS[kind]
    kept = tables.table(name).filter(pl.col(key) == row[key]).collect()
    return kept.row(0, named=True) if kept.height else row | dict.fromkeys(counts, 0)


def having(column: str, values: Collection[int] | pl.Series) -> pl.Expr:
    return pl.col(column).is_in(pl.Series(values, dtype=pl.Int64).implode())


def equal(**values: str) -> pl.Expr:
    """Whether each column has its value, if one is given."""
    return pl.all_horizontal(EVERY, *(pl.col(column) == value for column, value in values.items() if value))


def involving(tables: Tables, entity_id: int) -> pl.Expr:
    """Whether an incident has this entity as a participant, or happened in it."""
    return is_incident_of(tables, [entity_id], places_within(tables, [the_entity(tables, str(entity_id))]))


def happened(tables: Tables, place: Entity | None, first: str, last: str) -> pl.Expr:
    """Whether an incident is at or within a place, and starts in a range of days."""
    chosen = pl.col("date_from").is_between(*date_range(first, last)) if first or last else EVERY
    return (
        chosen & having("place_id", [place.entity_id, *places_within(tables, [place])]) if place else chosen
    )


def fact_sizes(tables: Tables) -> pl.DataFrame:
    """How many `sentences` report each fact."""
    return of_chosen(tables, fact_articles).group_by("fact_id").agg(pl.sum("sentences"))


def fact_listing(tables: Tables, chosen: pl.Expr = EVERY) -> Listing:
    """The likely facts first, and among those the most reported. Each has its best sentence as `evidence`."""
    rows = (
        tables.table("facts")
        .drop("evidence")
        .filter(chosen)
        .join(tables.once(fact_sizes).lazy(), on="fact_id")
    )
    order = rows.sort(LIKELY, "sentences", "probability", "fact_id", descending=True)
    sorts = {
        "sentences": "sentences",
        "probability": "probability",
        "first_seen": "date",
        "statement": "words",
    }
    return Listing(order.collect(), sorts, partial(_described_facts, tables))


def _described_facts(tables: Tables, facts: pl.DataFrame) -> pl.DataFrame:
    best = fact_sentences(tables, facts["fact_id"], most=1)
    rows = with_ends(tables, facts).drop("arg1_type", "arg2_type")
    return _with_evidence(tables, rows, best, "fact_id")


def _with_evidence(tables: Tables, rows: pl.DataFrame, sentences: pl.DataFrame, key: str) -> pl.DataFrame:
    cited = with_sentences(tables, with_sources(tables, sentences)).select(
        key, evidence=pl.struct(pl.exclude(key))
    )
    return rows.join(cited, on=key, how="left", maintain_order="left")


def implied_listing(tables: Tables, chosen: pl.Expr) -> Listing:
    rows = tables.table("implied_facts").filter(chosen).sort("probability", "fact_id", descending=True)
    return Listing(rows.collect(), {"probability": "probability", "statement": "words"})


def incident_listing(tables: Tables, chosen: pl.Expr = EVERY, *, by_role: bool = False) -> Listing:
    """The most reported first. Its file is that of `relgrams incidents`."""
    order = ["reports", "date_from", "incident_id"]
    rows = tables.table("incidents").filter(chosen).sort(order, descending=True, nulls_last=True).collect()
    sorts = {"reports": "articles", "date_from": "date", "place": "place"}
    return Listing(
        rows, sorts, partial(_described_incidents, tables), partial(wide_rows, tables, by_role=by_role)
    )


def _described_incidents(tables: Tables, incidents: pl.DataFrame) -> pl.DataFrame:
    """Each with the surest sentence that reports it, as `evidence`."""
    reports = surest_reports(tables, incidents).select(
        "incident_id", *SENTENCE, spans=pl.concat_list(span("start", "end", pl.lit("trigger")))
    )
    return _with_evidence(tables, _main_roles_first(tables, incidents), reports, "incident_id")


def _main_roles_first(tables: Tables, incidents: pl.DataFrame) -> pl.DataFrame:
    fillers = incidents.select("incident_id", "participants").explode("participants").drop_nulls()
    slot_ids = fillers["participants"].struct.field("slot_id")
    slots = tables.whole.rows("template_slots", slot_ids, ["slot_id", "stories"]).collect()
    ordered = (
        fillers.with_columns(slot_ids)
        .join(slots, on="slot_id", maintain_order="left")
        .sort("stories", descending=True, maintain_order=True)
        .group_by("incident_id")
        .agg("participants")
    )
    return incidents.update(ordered, on="incident_id")


def template_articles(tables: Tables) -> pl.DataFrame:
    return tables.once(article_events).group_by("template_id", "article").len("events")


def counted_templates(tables: Tables) -> pl.DataFrame:
    """`templates`, with how many `articles`, `event_count` events and `incident_count` incidents each has."""
    events = (
        of_chosen(tables, template_articles)
        .lazy()
        .group_by("template_id")
        .agg(articles=pl.len(), event_count=pl.sum("events"))
    )
    incidents = tables.table("incidents").group_by("template_id").agg(incident_count=pl.len())
    return (
        tables.whole.table("templates")
        .join(events, on="template_id", how="left")
        .join(incidents, on="template_id", how="left")
        .with_columns(pl.col("articles", "event_count", "incident_count").fill_null(0))
        .sort("rank")
        .collect()
    )


def template_listing(tables: Tables, template_ids: pl.Series | None = None) -> Listing:
    """These templates in this order, or else all by rank. Under a filter, only those with an event."""
    rows = tables.once(counted_templates)
    if template_ids is not None:
        rows = template_ids.to_frame().join(rows, on="template_id", maintain_order="left")
    if tables.narrowed:
        rows = rows.filter(pl.col("event_count") > 0)
    return Listing(rows, {"articles": "articles", "incident_count": "incidents", "label": "words"})


def nested_template(release: Release, template_id: str) -> pl.DataFrame:
    """A row of `Release.templates`, with the counts of `counted_templates`."""
    counts = release.once(counted_templates).select(
        "template_id", "articles", "event_count", "incident_count"
    )
    return cast(Release, release.whole).templates(template_id).join(counts, on="template_id")


def entity_listing(tables: Tables, chosen: pl.Expr = EVERY) -> Listing:
    rows = tables.table("entities").filter(chosen).sort("documents", "mentions", "entity_id", descending=True)
    return Listing(rows.collect(), {"documents": "articles", "name": "name", "type": "type"})


def relation_listing(tables: Tables, chosen: pl.Expr = EVERY) -> Listing:
    rows = tables.table("relations").filter(chosen, pl.col("facts") > 0)
    order = rows.sort("facts", "label", "relation_id", descending=[True, False, False])
    return Listing(order.collect(), {"facts": "facts", "label": "words"})


def ordered_articles(tables: Tables) -> pl.DataFrame:
    rows = numbered_by_article(tables, tables.table("documents").select("doc_id", *SOURCE, "duplicate_of"))
    return rows.sort("date", "doc_id", descending=True, nulls_last=True).collect()


def article_listing(tables: Tables, entity_id: int | None = None) -> Listing:
    """All articles, or those that name an entity, the newest first."""
    rows = of_chosen(tables, ordered_articles)
    sorts = {"date": "date", "publisher": "publisher", "title": "headline"}
    if entity_id is not None:
        named = tables.whole.once(entity_articles).filter(entity_id=entity_id).drop("entity_id")
        rows, sorts = rows.join(named, on="article", maintain_order="left"), sorts | {"mentions": "mentions"}
    return Listing(rows.drop("article"), sorts)


def value_listing(values: pl.Series) -> Listing:
    """Each distinct `value` with its `count`, the commonest first."""
    counts = values.alias("value").drop_nulls().value_counts().filter(pl.col("value") != "")
    return Listing(
        counts.sort("count", "value", descending=[True, False]), {"count": "count", "value": "words"}
    )


def wording_listing(facts: pl.DataFrame) -> Listing:
    """The wordings of these rows of a `fact_listing`, the commonest first."""
    counts = facts.group_by("wording").agg(pl.sum("mentions"), facts=pl.len())
    return Listing(
        counts.sort("facts", "wording", descending=[True, False]), {"facts": "facts", "wording": "words"}
    )


def rule_listing(tables: Tables, relation_id: int) -> Listing:
    """The rules that link a relation to others."""
    linked = pl.any_horizontal(
        pl.col("relation_id", "second_relation_id", "implied_relation_id") == relation_id
    )
    rows = tables.table("rules").filter(linked).sort("probability", "rule_id", descending=True)
    return Listing(rows.collect(), {"probability": "probability", "support": "cases"})


def inner_rows(row: pl.DataFrame, column: str) -> pl.DataFrame:
    """The list of records in one row's `column`, as a frame with each one's `rank`."""
    return row[column].explode().drop_nulls().struct.unnest().with_row_index("rank", 1)


def neighbour_listing(neighbours: pl.DataFrame) -> Listing:
    """Rows of `Release.next`."""
    shown = [
        "tuple",
        "relevance",
        "probability",
        "association",
        "count",
        "documents",
        "arg1_values",
        "arg2_values",
    ]
    return Listing(neighbours.select(*shown, *SENTENCE), {"count": "count", "probability": "probability"})


SHARED = (ordered_articles, ordered_quotes, counted_templates, fact_sizes, entity_articles, incident_entities)
"""What many pages are cut from, and so is worth deriving before the first is asked for."""
