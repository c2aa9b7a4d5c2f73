"""Rules of the Rel-graph, its templates and their events."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any


def _ends(graph_edges: pl.LazyFrame) -> pl.LazyFrame:
    return pl.concat(graph_edges.select(tuple_id=end) for end in ("first_id", "second_id")).unique()


def _out_of_turn(rows: pl.LazyFrame, *within: str) -> pl.LazyFrame:
    turn = pl.col("rank").rank("ordinal")
    return rows.filter(pl.col("rank") != (turn.over(within) if within else turn))


@rule("stories", "every article with counted tuples tells a story")
def untold(stories: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    return extractions.filter(pl.col("position") == 0).select("doc_id").join(stories, on="doc_id", how="anti")


@rule("cues", "no cue is in more stories than there are")
def too_widespread(cues: pl.LazyFrame, stories: pl.LazyFrame) -> pl.LazyFrame:
    total = stories.select(total=pl.col("story").n_unique())
    return cues.join(total, how="cross").filter(pl.col("stories") > pl.col("total"))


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


@rule("template_tuples", "every template has two tuples or more")
def too_small(template_tuples: pl.LazyFrame, templates: pl.LazyFrame) -> pl.LazyFrame:
    return templates.join(
        template_tuples.filter(pl.len().over("template_id") > 1), on="template_id", how="anti"
    )


@rule("template_tuples", "a tuple is a vertex of the graph, and is in one template")
def shared_or_stray(template_tuples: pl.LazyFrame, graph_edges: pl.LazyFrame) -> pl.LazyFrame:
    stray = template_tuples.join(_ends(graph_edges), on="tuple_id", how="anti")
    return pl.concat([stray, template_tuples.filter(pl.len().over("tuple_id") > 1)])


@rule("template_tuples", "a template's tuples are ranked from 1")
def tuples_out_of_turn(template_tuples: pl.LazyFrame) -> pl.LazyFrame:
    return _out_of_turn(template_tuples, "template_id")


@rule("template_cues", "every template is evoked by its members")
def never_evoked(template_cues: pl.LazyFrame, templates: pl.LazyFrame) -> pl.LazyFrame:
    return templates.join(template_cues.filter("member"), on="template_id", how="anti")


@rule("template_slots", "a template's roles are ranked from 1")
def slots_out_of_turn(template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return _out_of_turn(template_slots, "template_id")


@rule("template_slots", "a template has one date at most")
def two_dates(template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return template_slots.filter(pl.col("label") == "date").filter(pl.len().over("template_id") > 1)


@rule("slot_places", "every role has a place")
def placeless(slot_places: pl.LazyFrame, template_slots: pl.LazyFrame) -> pl.LazyFrame:
    return template_slots.join(slot_places, on="slot_id", how="anti")


@rule("event_arguments", "a filler's span is as long as its text, and not empty")
def bad_span(event_arguments: pl.LazyFrame) -> pl.LazyFrame:
    length = pl.col("end") - pl.col("start")
    return event_arguments.filter((length <= 0) | (length != pl.col("text").str.len_chars()))


@rule("event_arguments", "an event is one template in one article")
def scattered(event_arguments: pl.LazyFrame) -> pl.LazyFrame:
    events = event_arguments.select("event_id", "doc_id", "template_id").unique()
    return events.filter(pl.len().over("event_id") > 1)


@rule("event_arguments", "there are events when a reliable cue has a role")
def no_events(
    event_arguments: pl.LazyFrame, template_cues: pl.LazyFrame, slot_places: pl.LazyFrame
) -> pl.LazyFrame:
    """Such a cue's fillers have a confidence of 0.6, above any `min_confidence`."""
    reliable = template_cues.filter("member", pl.col("word").is_null(), pl.col("reliability") >= 0.75)
    filled = reliable.join(slot_places.filter(pl.col("stories") > 1), on=["template_id", "verb"], how="semi")
    return unless_any(filled, event_arguments)
