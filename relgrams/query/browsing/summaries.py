"""Many rows summed up for one look: what an archive covers, counts over time, places, networks and steps."""

from typing import Any, NamedTuple

import polars as pl

from relgrams.query.browsing.listing import Listing
from relgrams.query.browsing.lists import LIKELY, fact_sizes
from relgrams.query.sources import with_ends
from relgrams.release.tables import Tables

NODES = 12
HIGHLIGHTS = 3
"""Of facts, and again of incidents."""
ROLE_COLUMNS = 3
SUGGESTED_NAMES = 150
TAIL = 0.1
PERIODS = {"1d": 90, "1w": 600, "1mo": 3000}
"""The most days that a timeline spans in bars of each width. A longer one has a bar a year."""


class Node(NamedTuple):
    label: str
    note: str = ""
    entity_id: int | None = None


class Edge(NamedTuple):
    first: int
    second: int
    weight: float


def network(nodes: list[Node], edges: list[Edge]) -> dict[str, Any]:
    """The first node is the middle, and an edge joins two places in the list of nodes."""
    return {"nodes": [node._asdict() for node in nodes], "edges": [edge._asdict() for edge in edges]}


def row_counts(tables: Tables, names: list[str]) -> dict[str, int]:
    counts = pl.collect_all(tables.table(name).select(pl.len()) for name in names)
    return {name: count.item() for name, count in zip(names, counts, strict=True)}


def publishers(tables: Tables) -> pl.DataFrame:
    """Each `publisher`, with its `articles` and their `first` and `last` days. The largest comes first."""
    return (
        tables.table("documents")
        .drop_nulls("publisher")
        .group_by("publisher")
        .agg(articles=pl.len(), first=pl.min("date"), last=pl.max("date"))
        .sort("articles", "publisher", descending=[True, False])
        .collect()
    )


def suggested_names(tables: Tables) -> list[str]:
    top = tables.table("entities").select("name", "documents").sort("documents", "name", descending=True)
    return top.head(SUGGESTED_NAMES).collect()["name"].unique(maintain_order=True).to_list()


def timeline(dates: pl.Series) -> list[dict[str, Any]]:
    """The `count` of dates in each period from `date` to before `until`, with the empty periods between.

    Dates far from the rest are left out, since one in 1945 would squeeze the news into a single bar.
    """
    day = pl.col("date").cast(pl.Int32)
    first, last = day.quantile(TAIL), day.quantile(1 - TAIL)
    reach = last - first + 31
    known = dates.drop_nulls().alias("date").to_frame().filter(day.is_between(first - reach, last + reach))
    if known.is_empty():
        return []
    days = known.select((pl.max("date") - pl.min("date")).dt.total_days()).item()
    period = next((period for period, most in PERIODS.items() if days <= most), "1y")
    counts = known.group_by(pl.col("date").dt.truncate(period)).len("count").sort("date")
    bars = counts.upsample("date", every=period).fill_null(0)
    return bars.with_columns(until=pl.col("date").dt.offset_by(period)).to_dicts()


def incident_charts(incidents: pl.DataFrame) -> dict[str, Any]:
    """A `timeline` and the `places` of incidents, and how many of them are `located`."""
    dates = incidents.filter((pl.col("date_to") - pl.col("date_from")).dt.total_days() <= 31)
    located = incidents.drop_nulls("latitude")
    places = located.group_by("place", "place_id", "latitude", "longitude").len("count")
    return {
        "timeline": timeline(dates["date_from"]),
        "places": places.sort("count", "place", "place_id", descending=[True, False, False]).to_dicts(),
        "located": located.height,
    }


def linked_entities(tables: Tables, entity_id: int, facts: pl.DataFrame) -> Listing:
    """The entities that share one of these `facts` with an entity, the most reported first. A claim links none."""
    forward = pl.col("arg1_id") == entity_id
    likely = with_ends(tables, facts.filter(LIKELY, "asserted"))
    rows = (
        likely.group_by(
            entity_id=pl.when(forward).then("arg2_id").otherwise("arg1_id"),
            name=pl.when(forward).then("arg2").otherwise("arg1"),
        )
        .agg(pl.first("statement", "fact_id"), pl.sum("sentences"), facts=pl.len())
        .sort("sentences", "name", "entity_id", descending=[True, False, False])
    )
    return Listing(rows, {"sentences": "sentences", "name": "name"})


def entity_network(tables: Tables, name: str, linked: pl.DataFrame) -> dict[str, Any]:
    """An entity, those that it is most linked to, and the facts among those."""
    drawn = linked.head(NODES)
    place = {entity_id: n for n, entity_id in enumerate(drawn["entity_id"], 1)}
    among = (
        tables.table("facts")
        .filter(pl.all_horizontal(pl.col("arg1_id", "arg2_id").is_in(list(place))), LIKELY, "asserted")
        .join(tables.once(fact_sizes).lazy(), on="fact_id")
        .group_by("arg1_id", "arg2_id")
        .agg(pl.sum("sentences"))
        .sort("arg1_id", "arg2_id")
    )
    spokes = [Edge(0, n, weight) for n, weight in enumerate(drawn["sentences"], 1)]
    rim = [Edge(place[first], place[second], weight) for first, second, weight in among.collect().iter_rows()]
    rim = [edge._replace(weight=min(edge.weight, spokes[0].weight)) for edge in rim]
    nodes = drawn.select("name", pl.col("statement").str.replace(name, "…", literal=True), "entity_id")
    return network([Node(name), *(Node(*row) for row in nodes.rows())], spokes + rim)


def template_network(tables: Tables, members: list[dict[str, Any]]) -> dict[str, Any]:
    """The Rel-graph among a template's leading tuples, as in the first paper's Figure 1."""
    drawn = members[:NODES]
    place = {member["tuple_id"]: n for n, member in enumerate(drawn)}
    among = pl.all_horizontal(pl.col("first_id", "second_id").is_in(list(place)))
    edges = tables.table("graph_edges").filter(among).select("first_id", "second_id", "weight").collect()
    return network(
        [Node(member["tuple"]) for member in drawn],
        [Edge(place[first], place[second], weight) for first, second, weight in edges.iter_rows()],
    )


def highlights(facts: pl.DataFrame, incidents: Listing) -> list[dict[str, Any]]:
    """The most reported facts, by their first report, and the most reported incidents, in order of date."""
    stated = (
        facts.filter(LIKELY)
        .drop_nulls("first_seen")
        .head(HIGHLIGHTS)
        .select("asserted", kind=pl.lit("fact"), id="fact_id", date_from="first_seen", text="statement")
    )
    happened = incidents.detail(incidents.rows.drop_nulls("date_from").head(HIGHLIGHTS)).select(
        "date_from",
        "date_to",
        "place",
        "participants",
        "evidence",
        kind=pl.lit("incident"),
        id="incident_id",
        text="label",
    )
    return pl.concat([stated, happened], how="diagonal").sort("date_from", "id").to_dicts()


def verbs_in_order(steps: list[dict[str, Any]]) -> list[list[str]]:
    """A template's verbs in the order that they happen. The verbs of one list have no order among them."""
    import networkx as nx

    order = nx.DiGraph()
    for step in sorted(steps, key=lambda step: -step["probability"]):
        first, second = step["first_verb"], step["second_verb"]
        order.add_nodes_from((first, second))
        if not nx.has_path(order, second, first):  # surer steps overrule one that would close a circle
            order.add_edge(first, second)
    return [sorted(verbs) for verbs in nx.topological_generations(order)]


def commonest_roles(slots: list[dict[str, Any]], incidents: pl.DataFrame) -> list[dict[str, Any]]:
    """The roles that are filled often enough to get a column of their own in a table of incidents."""
    filled = incidents["participants"].explode().struct.field("slot_id").drop_nulls().value_counts()
    top = filled.sort("count", "slot_id", descending=True).head(ROLE_COLUMNS)["slot_id"].to_list()
    return [{"slot_id": slot["slot_id"], "label": slot["label"]} for slot in slots if slot["slot_id"] in top]
