"""Joining the fragments into which Markov clustering breaks one event."""

import polars as pl

from relgrams.templates.tallies import exact_sum


def merge(links: pl.DataFrame, clusters: pl.DataFrame, share: float) -> pl.DataFrame:
    """`clusters`, with two joined wherever the edges between them weigh `share` of all their edges.

    The share is the geometric mean of the two clusters' own, so a large one cannot swallow all around it.
    Each round joins the pairs that are each other's closest, so a chain of weak ties cannot run away.
    """
    ends = pl.col("cluster_id", "other")
    ties = (
        links.join(clusters, on="tuple_id")
        .join(clusters.select(other_id="tuple_id", other="cluster_id"), on="other_id")
        .select(ends, "weight")
    )
    while True:
        ties = ties.group_by(ends).agg(exact_sum(pl.col("weight")))
        volumes = [exact_sum(pl.col("weight")).over(end) for end in ("cluster_id", "other")]
        closest = (
            ties.with_columns(closeness=pl.col("weight") / (volumes[0] * volumes[1]).sqrt())
            .filter(pl.col("cluster_id") != pl.col("other"), pl.col("closeness") >= share)
            .sort("closeness", pl.min_horizontal(ends), pl.max_horizontal(ends))
            .unique("cluster_id", keep="last")
        )
        mutual = closest.join(
            closest, left_on=["cluster_id", "other"], right_on=["other", "cluster_id"], how="semi"
        ).filter(pl.col("cluster_id") > pl.col("other"))
        if mutual.is_empty():
            return clusters
        ties = ties.with_columns(ends.replace(mutual["cluster_id"], mutual["other"]))
        clusters = clusters.with_columns(pl.col("cluster_id").replace(mutual["cluster_id"], mutual["other"]))
