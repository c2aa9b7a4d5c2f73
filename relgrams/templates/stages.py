"""The stages that build the Rel-graph, its templates and their events."""

import polars as pl

from relgrams.grams.levels import in_words
from relgrams.templates.clusters import cluster_graph
from relgrams.templates.cues import cues_in, with_cues
from relgrams.templates.graph import graph
from relgrams.templates.pruning import both_ways, prune


def make_templates(
    graph_edges: pl.LazyFrame, graph_clusters: pl.LazyFrame, tuples: pl.LazyFrame, extractions: pl.LazyFrame
) -> dict[str, pl.DataFrame]:
    members = prune(both_ways(graph_edges.collect()), graph_clusters.collect(), 50)
    members = with_cues(members.lazy().join(tuples, on="tuple_id")).collect()
    members = members.with_columns(template_id=pl.col("cluster_id").cast(pl.String), tuple=in_words())
    held = cues_in(extractions.drop_nulls("position")).select("doc_id", "cue_id").collect()
    support = (
        held.join(members, on="cue_id")
        .group_by("template_id", "doc_id")
        .agg(pl.col("verb").n_unique())
        .filter(pl.col("verb") > 1)
        .group_by("template_id")
        .len("documents")
    )
    label = pl.col("verb").sort_by("rank").unique(maintain_order=True).head(3).str.join(", ")
    templates = (
        members.group_by("template_id")
        .agg(label=label)
        .join(support, on="template_id")
        .sort("documents", "template_id", descending=True)
        .with_row_index("rank", 1)
    )
    return {"templates": templates, "template_tuples": members.join(templates, on="template_id", how="semi")}


STAGES = (graph, cluster_graph, make_templates)
