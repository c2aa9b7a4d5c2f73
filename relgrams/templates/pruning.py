"""From clusters to their well-connected cores, as in section 3.2 of the Rel-grams paper."""

import polars as pl

from relgrams.templates.tallies import exact_sum

HUBS = 3


def both_ways(edges: pl.DataFrame) -> pl.DataFrame:
    """Each edge from either end: `tuple_id`, `other_id` and `weight`."""
    ends = [("first_id", "second_id"), ("second_id", "first_id")]
    return pl.concat(edges.select("weight", tuple_id=one, other_id=other) for one, other in ends)


def prune(links: pl.DataFrame, clusters: pl.DataFrame, most: int) -> pl.DataFrame:
    """Each cluster's three best-connected vertices and their neighbours in it, cut to the `most` heaviest.

    `links` is `both_ways` of the edges. Gives `cluster_id`, `tuple_id`, `rank`, and the number (`ties`) and `weight`
    of the vertex's edges within the pruned cluster.
    """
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
        .agg(exact_sum(pl.col("weight")), ties=pl.len())
        .sort("cluster_id", -pl.col("weight"), "tuple_id")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("cluster_id"))
    )
