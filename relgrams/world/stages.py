"""The stages of the world: fit on a sample, apply to each partition's propositions, and sum up."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from relgrams.entities.dates import with_dates
from relgrams.resources import Resources
from relgrams.schemas.world import MENTIONS, NAME_ARTICLES
from relgrams.stage_kinds import fitted, partitioned
from relgrams.world import model
from relgrams.world.diagnostics import diagnose
from relgrams.world.mentions import resolve_mentions
from relgrams.world.paper.fitting import fit_paper
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import spoken_names
from relgrams.world.summary import summarize


@fitted
def fit_relations(
    documents: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    document_entities: pl.LazyFrame,
    *,
    world: WorldSettings,
    seed: int,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None],
) -> dict[str, pl.DataFrame]:
    """Infer the relations, and what in the world marks a misreading."""
    mentions = resolve_mentions(documents, propositions, entity_mentions, document_entities, world).collect()
    if world.is_paper:
        found = fit_paper(
            mentions, world, seed=seed, workers=resources.workers, checkpoints=scratch, progress=progress
        )
    else:
        found = model.fit(mentions, world, seed)
    return vars(found) | {"chain_diagnostics": diagnose(found.chain_traces)}


@partitioned
def find_mentions(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    document_entities: pl.LazyFrame,
    senses: pl.LazyFrame,
    type_odds: pl.LazyFrame,
    *,
    world: WorldSettings,
) -> dict[str, pl.DataFrame]:
    """Give each proposition its entities, relation, fact, dates and probability."""
    rows = resolve_mentions(documents, propositions, entity_mentions, document_entities, world).join(
        sentences.select("doc_id", "sentence_no", "counted"), on=["doc_id", "sentence_no"]
    )
    dated = with_dates(model.apply(rows, senses, type_odds))
    mentions = dated.with_columns(
        date_from=pl.when(pl.col("time_bound").ne_missing("until")).then("date_from"),
        date_to=pl.when(pl.col("time_bound").ne_missing("since")).then("date_to"),
    ).collect()
    uses = pl.concat(
        mentions.select("doc_id", name=arg, definite=f"{arg}_definite") for arg in ("arg1", "arg2")
    )
    articles = uses.drop_nulls().group_by("doc_id", "name").agg(pl.col("definite").mean() > 0.5)
    return {MENTIONS.name: MENTIONS.conform(mentions), NAME_ARTICLES.name: NAME_ARTICLES.conform(articles)}


def infer(
    mentions: pl.LazyFrame,
    turnovers: pl.LazyFrame,
    entities: pl.LazyFrame,
    name_articles: pl.LazyFrame,
    *,
    world: WorldSettings,
) -> dict[str, pl.DataFrame]:
    """Weigh each fact's reports, learn rules from the facts, and derive what they imply."""
    names = spoken_names(entities.select("entity_id", "name", "type"), name_articles)
    return summarize(mentions, turnovers.collect(), names, world)


STAGES = (fit_relations, find_mentions, infer)
