"""From the Rel-graph to the well-connected cores of its clusters, as in section 3.2 of the Rel-grams paper."""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.grams.sums import exact_sum
from relgrams.templates.settings import ClusterSettings

HUBS = 3


def adjacency(edges: pl.DataFrame) -> tuple[npt.NDArray[np.int64], sparse.csr_array]:
    """The tuple ids of the vertices, in order, and the symmetric matrix of weights between them."""
    ids, ends = np.unique(edges.select("first_id", "second_id").to_numpy(), return_inverse=True)
    half = sparse.coo_array((edges["weight"].to_numpy(), ends.reshape(-1, 2).T), shape=(len(ids), len(ids)))
    return ids, (half + half.T).tocsr()


def cluster_graph(edges: pl.DataFrame, settings: ClusterSettings, threads: int) -> pl.DataFrame:
    """Each vertex's Markov cluster, named by its least tuple id."""
    from relgrams.templates.markov import cluster

    ids, weights = adjacency(edges)
    labels = cluster(weights, inflation=settings.inflation, keep=settings.keep, threads=threads)
    vertices = pl.DataFrame({"tuple_id": ids, "label": labels})
    return vertices.select("tuple_id", cluster_id=pl.min("tuple_id").over("label"))


def both_ways(edges: pl.DataFrame) -> pl.DataFrame:
    """Each edge from either end: `tuple_id`, `other_id` and `weight`."""
    ends = [("first_id", "second_id"), ("second_id", "first_id")]
    return pl.concat(edges.select("weight", tuple_id=one, other_id=other) for one, other in ends)


def prune(edges: pl.DataFrame, clusters: pl.DataFrame, most: int) -> pl.DataFrame:
    """Each cluster's three best-connected vertices and their neighbours in it, cut to the `most` heaviest.

    Gives `cluster_id`, `tuple_id`, `rank`, and the `weight` of the vertex's edges within the pruned cluster.
    """
    links = both_ways(edges)
    inside = _inside(links, clusters)
    hubs = _ranked(inside).filter(pl.col("rank") <= HUBS).select("cluster_id", "tuple_id")
    near = inside.join(hubs, on=["cluster_id", "tuple_id"]).select("cluster_id", tuple_id="other_id")
    return _ranked(_inside(links, pl.concat([hubs, near]).unique())).filter(pl.col("rank") <= most)


def _inside(links: pl.DataFrame, clusters: pl.DataFrame) -> pl.DataFrame:
    members = clusters.select("cluster_id", "tuple_id")
    return links.join(members, on="tuple_id").join(
        members, left_on=["cluster_id", "other_id"], right_on=["cluster_id", "tuple_id"]
    )


def _ranked(inside: pl.DataFrame) -> pl.DataFrame:
    return (
        inside.group_by("cluster_id", "tuple_id")
        .agg(exact_sum(pl.col("weight")))
        .sort("cluster_id", -pl.col("weight"), "tuple_id")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("cluster_id"))
    )
