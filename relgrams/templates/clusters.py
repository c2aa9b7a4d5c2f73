"""The stage that clusters the Rel-graph."""

import polars as pl

from relgrams.resources import Resources
from relgrams.templates.graph import adjacency
from relgrams.templates.settings import ClusterSettings


def cluster_graph(
    graph_edges: pl.LazyFrame, *, templates_clusters: ClusterSettings, resources: Resources
) -> dict[str, pl.DataFrame]:
    """Each vertex's cluster, named by its least tuple id."""
    from relgrams.templates.markov import cluster

    ids, weights = adjacency(graph_edges.collect())
    labels = cluster(
        weights,
        inflation=templates_clusters.inflation,
        keep=templates_clusters.keep,
        threads=resources.workers,
    )
    vertices = pl.DataFrame({"tuple_id": ids, "label": labels})
    return {"graph_clusters": vertices.select("tuple_id", cluster_id=pl.min("tuple_id").over("label"))}
