"""The stage that makes templates of the Rel-graph's clusters."""

import polars as pl

from relgrams.templates.cues import with_cues
from relgrams.templates.describing import describe
from relgrams.templates.merging import merge
from relgrams.templates.pruning import both_ways, prune
from relgrams.templates.settings import MemberSettings


def make_templates(
    graph_edges: pl.LazyFrame,
    graph_clusters: pl.LazyFrame,
    tuples: pl.LazyFrame,
    extractions: pl.LazyFrame,
    stories: pl.LazyFrame,
    *,
    templates_members: MemberSettings,
) -> dict[str, pl.DataFrame]:
    """Merge the fragments of each event, prune, keep what enough stories support, and find the roles."""
    links = both_ways(graph_edges.collect())
    merged = merge(links, graph_clusters.collect(), templates_members.merge_share)
    pruned = prune(links, merged, templates_members.most_tuples)
    members = with_cues(tuples.join(pruned.lazy(), on="tuple_id").collect())
    return describe(members, extractions, stories.collect(), templates_members.min_stories)
