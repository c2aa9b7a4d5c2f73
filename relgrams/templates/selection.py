"""The stage that makes templates of the Rel-graph's clusters."""

import polars as pl

from relgrams.templates.cues import with_cues
from relgrams.templates.describing import describe, evidence_for, ranked, with_template_ids
from relgrams.templates.merging import merge
from relgrams.templates.pruning import both_ways, prune, surroundings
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
    vertices = with_cues(tuples.join(merged.lazy(), on="tuple_id", how="semi").collect())
    members = with_template_ids(
        prune(links, merged, templates_members.most_tuples).join(vertices, on="tuple_id")
    )
    arguments = evidence_for(vertices["verb"], extractions, stories)
    templates = ranked(members, arguments, templates_members.min_stories)
    members = members.join(templates, on="template_id", how="semi")
    outer = surroundings(links, members).join(vertices, on="tuple_id")
    return {"templates": templates, **describe(members, outer, arguments)}
