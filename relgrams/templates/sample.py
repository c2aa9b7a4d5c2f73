"""The articles that templates are fitted on, read as senses and counted."""

from typing import NamedTuple

import polars as pl

from relgrams.ids import content_id
from relgrams.templates.concurrence import count_parts
from relgrams.templates.contexts import contexts_of
from relgrams.templates.graph import count_senses
from relgrams.templates.predicates import SENTENCE, UNSAID, Predicates, predicates_of
from relgrams.templates.senses import TRIGGER, sense_labels, senses_of, triggers_of, tuples_of
from relgrams.templates.stories import keywords_of, rarities_of, stories_of, words_of

MOST_ARTICLES = 6000
"""A larger sample is thinned to this, which bounds the time of the fit."""


class Sample(NamedTuple):
    articles: int
    rarities: pl.DataFrame
    extractions: pl.LazyFrame
    """Those of the sentences that are no reprints, with their `story`."""
    found: Predicates
    """Their clauses, with their `sense` and `story`."""
    triggers: pl.DataFrame
    tuples: pl.DataFrame
    """The tuple of each trigger, best first."""
    senses: pl.DataFrame
    counts: pl.DataFrame
    """The rows of `sense_counts`."""
    parts: pl.DataFrame
    """How often one sense is told as a part of another."""


def sample_of(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    extractions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    min_stories: int,
) -> Sample | None:
    """The sample, unless it has no sense that `min_stories` hold."""
    chosen = documents.select("doc_id", "date").sort(content_id("doc_id")).head(MOST_ARTICLES).collect()
    sentences, entity_mentions = (
        rows.join(chosen.lazy(), on="doc_id", how="semi") for rows in (sentences, entity_mentions)
    )
    words = words_of(sentences, entity_mentions)
    rarities = rarities_of(words)
    stories = stories_of(keywords_of(words, rarities), chosen.lazy())
    counted = extractions.join(sentences.filter("counted").select(SENTENCE), on=SENTENCE, how="semi")
    counted = counted.join(stories.lazy(), on="doc_id")
    clauses, arguments = predicates_of(counted)
    clauses = clauses.join(stories, on="doc_id", maintain_order="left")
    triggers = triggers_of(clauses, min_stories)
    found = Predicates(clauses.join(triggers.drop("stories"), on=TRIGGER), arguments)
    if found.clauses.is_empty():
        return None

    tuples = tuples_of(found, counted).join(triggers, on=["sense", *TRIGGER])
    own_verb = (pl.col("verb") == pl.col("sense")) & (pl.col("object") != UNSAID)
    tuples = tuples.sort("counted", own_verb, "stories", "tuple_id", descending=True)
    commonest = tuples.unique("sense", keep="first").select("sense", "tuple_id")
    senses = sense_labels(found, senses_of(found.clauses).join(commonest, on="sense", maintain_order="left"))
    senses = senses.with_columns(context=pl.Series(contexts_of(found, senses)).arr.to_list())
    return Sample(
        articles=stories.height,
        rarities=rarities,
        extractions=counted,
        found=found,
        triggers=triggers.join(senses, on="sense", how="semi"),
        tuples=tuples,
        senses=senses,
        counts=count_senses(found, senses),
        parts=count_parts(found),
    )
