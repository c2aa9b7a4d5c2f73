"""The Rel-graph, its templates, and the events that fill them."""

import polars as pl

from relgrams.schemas.columns import TUPLE_ID
from relgrams.schemas.table import Column, Reference, Table

TEMPLATE_ID = Column("template_id", pl.String, "The template, as a hash of its tuples.")
RANK = Column("rank", pl.Int32, "Its place in its template, from 1.", low=1)
TO_TUPLE = Reference(("tuple_id",), "tuples")
TO_TEMPLATE = Reference(("template_id",), "templates")

GRAPH_EDGES = Table(
    "graph_edges",
    "an edge of the Rel-graph",
    (
        TUPLE_ID.but(name="first_id", meaning="The end with the lesser id."),
        TUPLE_ID.but(name="second_id", meaning="The other end."),
        Column(
            "count", pl.Int64, "The stories in which the two meet; in the paper's graph, the times.", low=1
        ),
        Column("weight", pl.Float64, "How strongly the two are associated.", low=0),
    ),
    key=("first_id", "second_id"),
    references=(Reference(("first_id",), "tuples"), Reference(("second_id",), "tuples")),
)

GRAPH_CLUSTERS = Table(
    "graph_clusters",
    "a vertex of the Rel-graph, with its Markov cluster",
    (TUPLE_ID, TUPLE_ID.but(name="cluster_id", meaning="The cluster, as its least tuple id.")),
    key=("tuple_id",),
    references=(TO_TUPLE,),
)

TEMPLATES = Table(
    "templates",
    "an event template",
    (
        TEMPLATE_ID,
        RANK.but(meaning="Its place by independent support, from 1."),
        Column("label", pl.String, "Its leading verbs."),
        Column("documents", pl.Int64, "The articles that hold two of its relations.", low=1),
    ),
    key=("template_id",),
    order=("rank",),
)

TEMPLATE_TUPLES = Table(
    "template_tuples",
    "a tuple of a template",
    (
        TEMPLATE_ID,
        TUPLE_ID,
        RANK,
        Column("tuple", pl.String, "The tuple in words, with `?` for an open slot."),
        Column("weight", pl.Float64, "The weight of its edges within the template.", low=0),
    ),
    key=("template_id", "tuple_id"),
    references=(TO_TEMPLATE, TO_TUPLE),
    order=("template_id", "rank"),
)

TABLES = (GRAPH_EDGES, GRAPH_CLUSTERS, TEMPLATES, TEMPLATE_TUPLES)
