"""The stages of the world: fit on a sample, apply to each partition's propositions, and sum up."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from relgrams.buckets import ONE_BUCKET, Buckets
from relgrams.entities.dates import with_dates
from relgrams.resources import Resources
from relgrams.schemas.world import MENTIONS, NAME_ARTICLES
from relgrams.stage_kinds import fitted, partitioned
from relgrams.world import model
from relgrams.world.diagnostics import diagnose
from relgrams.world.mentions import ARGUMENTS, resolve_mentions
from relgrams.world.paper.fitting import fit_paper
from relgrams.world.sampler import MapChains
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import names_with_articles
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
    map_parts: MapChains | None = None,
) -> dict[str, pl.DataFrame]:
    """Infer the relations, and how often a rightly read fact fails each check. `map_parts` runs chains elsewhere."""
    mentions = resolve_mentions(documents, propositions, entity_mentions, document_entities, world).collect()
    if world.is_paper:
        found = fit_paper(
            mentions, world, seed=seed, workers=resources.workers, checkpoints=scratch, progress=progress
        )
    else:
        found = model.fit(mentions, world, seed, map_parts or map)
    return vars(found) | {"chain_diagnostics": diagnose(found.chain_traces)}


@partitioned
def find_mentions(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    document_entities: pl.LazyFrame,
    senses: pl.LazyFrame,
    *,
    world: WorldSettings,
) -> dict[str, pl.DataFrame]:
    """Give each proposition its entities, relation, fact, dates and probability."""
    rows = resolve_mentions(documents, propositions, entity_mentions, document_entities, world).join(
        sentences.select("doc_id", "sentence_no", "counted"), on=["doc_id", "sentence_no"]
    )
    dated = with_dates(model.with_relations(rows, senses))
    mentions = dated.with_columns(
        date_from=pl.when(pl.col("time_bound").ne_missing("until")).then("date_from"),
        date_to=pl.when(pl.col("time_bound").ne_missing("since")).then("date_to"),
    ).collect()
    uses = pl.concat(mentions.select("doc_id", name=arg, definite=f"{arg}_definite") for arg in ARGUMENTS)
    habits = uses.drop_nulls().group_by("doc_id", "name").agg(pl.col("definite").mean() > 0.5)
    articles = habits.group_by("name").agg(pl.col("definite").sum(), documents=pl.len())
    return {MENTIONS.name: MENTIONS.conform(mentions), NAME_ARTICLES.name: NAME_ARTICLES.conform(articles)}


def infer(
    mentions: pl.LazyFrame,
    check_rates: pl.LazyFrame,
    entities: pl.LazyFrame,
    name_articles: pl.LazyFrame,
    *,
    world: WorldSettings,
    buckets: Buckets = ONE_BUCKET,
) -> dict[str, pl.DataFrame]:
    """Weigh each fact's reports, learn rules from the facts, and derive what they imply."""
    named = pl.concat([mentions.select(entity_id=f"{arg}_id").unique() for arg in ARGUMENTS])
    entities = entities.select("entity_id", "name", "type").join(named, on="entity_id", how="semi")
    names = names_with_articles(entities, name_articles)
    return summarize(mentions, check_rates.collect(), names, world, buckets)


STAGES = (fit_relations, find_mentions, infer)
