"""The views of the templates, and of one."""

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.explorer.drawing import draw_graph
from relgrams.explorer.quoting import View, events_in, with_sentences
from relgrams.explorer.resident import ARGUMENT
from relgrams.query.release import Release

PAGE = 50
DRAWN = 12
EVENTS = 6


def templates_view(release: Release, start: str = "0") -> View:
    """A page of the templates, best first."""
    first = int(start) if start.isdecimal() and len(start) < 10 else 0
    rows = release.table("templates").sort("rank").slice(first, PAGE + 1).collect()
    return {
        "templates": rows.head(PAGE).to_dicts(),
        "next": first + PAGE if rows.height > PAGE else None,
        "why_none": None if rows.height or first else release.why_no_templates(),
    }


def template_view(release: Release, id: str) -> View:
    """A template's graph, its roles, its tuples and its best-filled events."""
    if release.table("templates").filter(template_id=id).collect().is_empty():
        raise RelgramsError(
            "This release has no such template. Templates are inferred anew for each release."
        )
    template = release.templates(id).row(0, named=True)
    drawn = {member["tuple_id"]: member["tuple"] for member in template["tuples"][:DRAWN]}
    among = pl.col("first_id", "second_id").is_in(list(drawn))
    edges = (
        release.table("graph_edges")
        .filter(pl.all_horizontal(among))
        .select("first_id", "second_id", "weight")
    )

    filled = release.rows("event_arguments", pl.Series("template_id", [id]), ARGUMENT).collect()
    merit = filled.group_by("doc_id", "event_id").agg(
        roles=pl.col("slot_id").n_unique(), sure=pl.col("confidence").max().round(1)
    )
    best = (
        merit.sort("sure", "roles", "event_id", descending=True)
        .unique("doc_id", keep="first", maintain_order=True)
        .head(EVENTS)
    )
    slots = (
        release.table("template_slots")
        .filter(template_id=id)
        .select("slot_id", slot="label", slot_rank="rank")
        .collect()
    )
    rows = best.join(filled, on=["doc_id", "event_id"], maintain_order="left").join(
        slots, on="slot_id", maintain_order="left"
    )
    return template | {
        "graph": draw_graph(drawn, edges.collect().rows()),
        "event_count": merit.height,
        "events": events_in(with_sentences(release, rows)),
    }
