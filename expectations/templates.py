"""Rules of the Rel-graph, its templates, their events and the incidents."""

import polars as pl

from relgrams.expectations.rule import rule


def _ends(graph_edges: pl.LazyFrame) -> pl.LazyFrame:
    return pl.concat(graph_edges.select(tuple_id=end) for end in ("first_id", "second_id")).unique()


def _out_of_turn(rows: pl.LazyFrame, *within: str) -> pl.LazyFrame:
    turn = pl.col("rank").rank("ordinal")
    return rows.filter(pl.col("rank") != (turn.over(within) if within else turn))


def _misquoted(rows: pl.LazyFrame, text: str) -> pl.LazyFrame:
    length = pl.col("end") - pl.col("start")
    return rows.filter((length <= 0) | (length != pl.col(text).str.len_chars()))


@rule("graph_edges", "an edge joins two tuples, the lesser id first, with a positive weight")
def malformed(graph_edges: pl.LazyFrame) -> pl.LazyFrame:
    return graph_edges.filter((pl.col("first_id") >= pl.col("second_id")) | (pl.col("weight") <= 0))


@rule("graph_clusters", "the clusters are a partition of the graph's vertices")
def unclustered(graph_clusters: pl.LazyFrame, graph_edges: pl.LazyFrame) -> pl.LazyFrame:
    return pl.concat([_ends(graph_edges), graph_clusters.select("tuple_id")]).filter(
        pl.len().over("tuple_id") != 2
    )


@rule("graph_clusters", "a cluster is named by its least tuple id")
def misnamed(graph_clusters: pl.LazyFrame) -> pl.LazyFrame:
    return graph_clusters.filter(pl.col("cluster_id") != pl.min("tuple_id").over("cluster_id"))


@rule("templates", "ranks run from 1, by falling support")
def misranked(templates: pl.LazyFrame) -> pl.LazyFrame:
    return pl.concat([_out_of_turn(templates), templates.sort("rank").filter(pl.col("stories").diff() > 0)])


@rule("templates", "a template has no more stories than articles")
def overcounted(templates: pl.LazyFrame) -> pl.LazyFrame:
    return templates.filter(pl.col("stories") > pl.col("documents"))


@rule("template_tuples", "a template's tuples are ranked from 1")
def tuples_out_of_turn(template_tuples: pl.LazyFrame) -> pl.LazyFrame:
    return _out_of_turn(template_tuples, "template_id")


@rule("template_slots", "a template's roles are ranked from 1")
def slots_out_of_turn(template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return _out_of_turn(template_slots, "template_id")


@rule("template_slots", "a template has one date at most")
def two_dates(template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return template_slots.filter(pl.col("label") == "date").filter(pl.len().over("template_id") > 1)


@rule("template_tuples", "every template has a tuple")
def empty_template(template_tuples: pl.LazyFrame, templates: pl.LazyFrame) -> pl.LazyFrame:
    return templates.join(template_tuples, on="template_id", how="anti")


@rule("sense_slots", "every role has a slot")
def slotless(sense_slots: pl.LazyFrame, template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return template_slots.join(sense_slots, on="slot_id", how="anti")


@rule("template_steps", "two verbs come in one order")
def both_orders(template_steps: pl.LazyFrame) -> pl.LazyFrame:
    turned = template_steps.select("template_id", first_verb="second_verb", second_verb="first_verb")
    return template_steps.join(turned, on=["template_id", "first_verb", "second_verb"], how="semi")


@rule("event_arguments", "a filler's span is as long as its text, and not empty")
def bad_span(event_arguments: pl.LazyFrame) -> pl.LazyFrame:
    return _misquoted(event_arguments, "text")


@rule("events", "a trigger's span is as long as its text, and not empty")
def bad_trigger(events: pl.LazyFrame) -> pl.LazyFrame:
    return _misquoted(events, "trigger")


@rule("events", "every argument belongs to an event")
def orphaned(events: pl.LazyFrame, event_arguments: pl.LazyFrame) -> pl.LazyFrame:
    return event_arguments.select("event_id").join(events, on="event_id", how="anti")


@rule("events", "a denied, planned or hypothetical event joins no incident")
def hedged_report(events: pl.LazyFrame) -> pl.LazyFrame:
    return events.filter("hedged").drop_nulls("incident_id")


@rule("report_incidents", "an incident has no more reports than articles with its events")
def overreported(report_incidents: pl.LazyFrame, incidents: pl.LazyFrame) -> pl.LazyFrame:
    articles = report_incidents.group_by("incident_id").agg(articles=pl.n_unique("doc_id"))
    return incidents.join(articles, on="incident_id", how="left").filter(
        pl.col("reports") > pl.col("articles").fill_null(0)
    )


@rule("incidents", "an incident's range of dates is not empty")
def backwards(incidents: pl.LazyFrame) -> pl.LazyFrame:
    return incidents.filter(pl.col("date_from") > pl.col("date_to"))
