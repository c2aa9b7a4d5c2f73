"""The stage that makes templates of the Rel-graph's clusters."""

import polars as pl

from relgrams.templates.cues import with_cues
from relgrams.templates.describing import describe, evidence_for, ranked, with_template_ids
from relgrams.templates.merging import merge
from relgrams.templates.portions import sample_of
from relgrams.templates.pruning import both_ways, prune
from relgrams.templates.settings import MemberSettings
from relgrams.templates.topics import on_topic, outer_cues

# With fewer stories than this to an article, a cluster is one story retold, or one sentence of boilerplate.
INDEPENDENT_SHARE = 0.15


def make_templates(
    graph_edges: pl.LazyFrame,
    graph_clusters: pl.LazyFrame,
    cues: pl.LazyFrame,
    cue_contexts: pl.LazyFrame,
    tuples: pl.LazyFrame,
    extractions: pl.LazyFrame,
    stories: pl.LazyFrame,
    *,
    templates_members: MemberSettings,
) -> dict[str, pl.DataFrame]:
    """Merge the fragments of each event, prune, keep what enough stories support, and find the roles."""
    links = both_ways(graph_edges.collect())
    merged = merge(links, graph_clusters.collect(), templates_members.merge_share)
    contexts, known = cue_contexts.collect(), cues.collect()
    pruned = prune(links, merged, templates_members.most_tuples)
    focused = on_topic(pruned, contexts, templates_members.min_likeness)
    members = with_template_ids(with_cues(tuples.join(focused.lazy(), on="tuple_id").collect()))
    enough = pl.max_horizontal(templates_members.min_stories, INDEPENDENT_SHARE * pl.col("documents"))
    templates = (
        ranked(members, extractions, stories).filter(pl.col("stories") >= enough).with_row_index("rank", 1)
    )
    members = members.join(templates, on="template_id", how="semi")
    # A cue that strayed from the topic still evokes its own cluster's template, rather than the likest.
    own = pruned.join(members.select("cluster_id", "template_id").unique(), on="cluster_id")
    outer = pl.concat([own.select("template_id", "tuple_id"), outer_cues(members, contexts)])
    outer = outer.unique("tuple_id", keep="first").join(known, on="tuple_id")
    arguments = evidence_for(pl.concat([members["verb"], outer["verb"]]), sample_of(extractions), stories)
    return {"templates": templates, **describe(members, outer, arguments)}
