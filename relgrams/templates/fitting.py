"""The stage that learns the templates, their roles and their steps from a sample of the articles."""

import polars as pl

from relgrams.ids import content_id
from relgrams.resources import Resources
from relgrams.schemas.templates import FITTED_TABLES, SENSE_SLOTS, TRIGGERS, VERB_SENSES
from relgrams.stage_kinds import fitted
from relgrams.templates import paper
from relgrams.templates.candidates import Fitted
from relgrams.templates.circumstances import DATE
from relgrams.templates.clusters import cluster_graph, prune
from relgrams.templates.concurrence import concurrent_senses, count_parts
from relgrams.templates.contexts import contexts_of
from relgrams.templates.events import events_of
from relgrams.templates.graph import count_senses, sense_edges
from relgrams.templates.members import best_first, listed_tuples, ranked, sense_labels, with_templates
from relgrams.templates.predicates import IS_NAMED_PERSON, SENTENCE, Predicates, predicates_of
from relgrams.templates.roles import roles_of
from relgrams.templates.senses import STORIES, TRIGGER, senses_of, triggers_of, tuples_of
from relgrams.templates.settings import ClusterSettings, EventSettings, GraphSettings, MemberSettings
from relgrams.templates.steps import steps_of
from relgrams.templates.stories import keywords_of, rarities_of, stories_of, words_of
from relgrams.templates.tallies import commonest

MOST_ARTICLES = 6000
"""A larger sample is thinned to this, which bounds the stage's time."""
ROLE_VALUES = 8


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
    chosen = documents.select("doc_id").sort(content_id("doc_id")).head(MOST_ARTICLES).collect().lazy()
    documents, sentences, extractions, entity_mentions = (
        rows.join(chosen, on="doc_id", how="semi")
        for rows in (documents, sentences, extractions, entity_mentions)
    )
    words = words_of(sentences, entity_mentions)
    rarities = rarities_of(words)
    stories = stories_of(keywords_of(words, rarities), documents)
    counted = extractions.join(sentences.filter("counted").select(SENTENCE), on=SENTENCE, how="semi")
    counted = counted.join(stories.lazy(), on="doc_id")
    found = predicates_of(counted)
    clauses = found.clauses.join(stories, on="doc_id", maintain_order="left")
    triggers = triggers_of(clauses, templates_graph.min_stories)
    found = Predicates(clauses.join(triggers.drop("stories"), on=TRIGGER), found.arguments)
    if found.clauses.is_empty():
        return {table.name: table.empty() for table in FITTED_TABLES}

    tuples = (
        tuples_of(found, counted)
        .join(triggers, on=["sense", *TRIGGER])
        .sort("counted", "stories", "tuple_id", descending=True)
    )
    senses = senses_of(found.clauses).join(
        tuples.unique("sense", keep="first").select("sense", "tuple_id"), on="sense", maintain_order="left"
    )
    senses = sense_labels(found, senses).with_columns(
        context=pl.Series(contexts_of(found, senses)).arr.to_list()
    )
    counts, parts = count_senses(found, senses), count_parts(found)
    as_in_paper = templates_graph.recipe == "paper"
    edges = (
        paper.edges_of(counted, templates_graph)
        if as_in_paper
        else sense_edges(counts, parts, senses, templates_graph)
    )
    clusters = cluster_graph(edges, templates_clusters, resources.workers)
    members = prune(edges, clusters, templates_members.most_tuples)
    if as_in_paper:
        templates, tuples, senses = paper.templates_of(
            members, counted, found.clauses, senses, templates_members
        )
    else:
        senses = with_templates(senses, members, stories.height)
        templates, tuples = _templates_of(senses, tuples, found.clauses)

    placed = senses.drop_nulls("template_id")
    triggers, roles = triggers.join(senses, on="sense", how="semi"), roles_of(found, placed, counts)
    model = Fitted(
        TRIGGERS.conform(triggers), VERB_SENSES.conform(senses), SENSE_SLOTS.conform(roles["sense_slots"])
    )
    arguments = events_of(sentences, extractions, entity_mentions, model).arguments
    # The default, so that a change of this setting fits nothing again.
    published = arguments.filter(pl.col("confidence") >= EventSettings().min_confidence)
    return {
        "word_rarities": rarities,
        "sense_counts": counts.filter(pl.col("stories") > 1),
        "graph_edges": edges,
        "graph_clusters": clusters,
        "templates": templates,
        "template_tuples": listed_tuples(tuples, counted),
        "verb_senses": senses,
        "triggers": triggers,
        "concurrent_senses": concurrent_senses(parts, placed),
        "template_steps": steps_of(found, placed, sentences),
        "sense_slots": roles["sense_slots"],
        "template_slots": _with_values(roles["template_slots"], published.join(stories, on="doc_id")),
    }


def _with_values(roles: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Add each role's commonest `values`, from the published `arguments` of events that are told as fact.

    Every clause of its verbs would not do, since most who `attack` in the news do so in words. A value stands with no
    sentence to check it against, so it is never a person's name. Any other name but a place's may be a mistyped
    person's, and needs a second story.
    """
    stated = arguments.filter(~pl.col("hedged"), pl.col("slot") != DATE, ~IS_NAMED_PERSON.fill_null(False))
    stated = stated.filter(
        (pl.col("kind") != "name") | (pl.col("type") == "place") | (STORIES.over("slot_id", "head") > 1)
    )
    values = commonest(stated, ["slot_id"], "head", ROLE_VALUES).rename({"head": "values"})
    return roles.join(values, on="slot_id", how="left", maintain_order="left").with_columns(
        pl.col("values").fill_null([])
    )


def _templates_of(
    senses: pl.DataFrame, tuples: pl.DataFrame, clauses: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The templates, and their tuples in order: each sense's commonest, then its synonyms'."""
    senses = best_first(senses).drop_nulls("template_id")
    placed = senses.filter(pl.col("leading") | (pl.col("weight") > 0)).select(
        "sense", "template_id", "weight"
    )
    occurrences = clauses.join(senses.select("sense", "template_id", member="verb"), on="sense")
    tuples = placed.join(tuples, on="sense", maintain_order="left_right").filter(
        pl.col("sense").is_first_distinct() | (pl.col("counted") & (pl.col("stories") > 1))
    )
    return ranked(senses.filter("leading"), occurrences), tuples.sort(
        ~pl.col("sense").is_first_distinct(), maintain_order=True
    )
