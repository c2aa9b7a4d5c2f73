"""The stage that learns the templates, their roles and their steps from a sample of the articles."""

import polars as pl

from relgrams.resources import Resources
from relgrams.schemas.templates import FITTED_TABLES
from relgrams.stage_kinds import fitted
from relgrams.templates import paper
from relgrams.templates.clusters import cluster_graph, prune
from relgrams.templates.concurrence import concurrent_senses
from relgrams.templates.graph import sense_edges, sense_pairs
from relgrams.templates.listing import member_tuples, templates_of, with_open_values
from relgrams.templates.members import with_templates
from relgrams.templates.roles import roles_of
from relgrams.templates.sample import sample_of
from relgrams.templates.settings import ClusterSettings, GraphSettings, MemberSettings
from relgrams.templates.steps import steps_of


@fitted
def fit_templates(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    extractions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    *,
    templates_graph: GraphSettings,
    templates_clusters: ClusterSettings,
    templates_members: MemberSettings,
    resources: Resources,
) -> dict[str, pl.DataFrame]:
    """Count the senses' Rel-grams, cluster their graph, and describe each cluster."""
    sample = sample_of(documents, sentences, extractions, entity_mentions, templates_graph.min_stories)
    if sample is None:
        return {table.name: table.empty() for table in FITTED_TABLES}
    as_in_paper, clauses = templates_graph.recipe == "paper", sample.found.clauses
    if as_in_paper:
        edges = paper.edges_of(sample.extractions, templates_graph)
    else:
        pairs = sense_pairs(sample.found, sample.counts, sample.parts, sample.senses, templates_graph)
        edges = sense_edges(pairs, templates_graph.neighbours)
    clusters = cluster_graph(edges, templates_clusters, resources.workers)
    members = prune(edges, clusters, templates_members.most_tuples)
    if as_in_paper:
        templates, tuples, senses = paper.templates_of(
            members, sample.extractions, clauses, sample.senses, templates_members
        )
        steps = steps_of(sample, senses, sentences)
    else:
        senses = with_templates(sample.senses, members, sample.articles)
        steps = steps_of(sample, senses, sentences)
        templates, tuples = templates_of(senses, steps, clauses), member_tuples(senses, sample.tuples)

    placed = senses.drop_nulls("template_id")
    return {
        "word_rarities": sample.rarities,
        "sense_counts": sample.counts,
        "graph_edges": edges,
        "graph_clusters": clusters,
        "templates": templates,
        "template_tuples": with_open_values(tuples, sample.extractions),
        "verb_senses": senses,
        "triggers": sample.triggers,
        "concurrent_senses": concurrent_senses(sample.parts, placed),
        "template_steps": steps,
        **roles_of(sample.found, placed, sample.counts),
    }
