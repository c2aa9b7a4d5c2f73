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
from relgrams.world.misreading import prior
from relgrams.world.paper.fitting import fit_paper
from relgrams.world.senses import with_senses
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import spoken_names
from relgrams.world.summary import summarize


@fitted
def fit_relations(
    documents: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    *,
    world: WorldSettings,
    seed: int,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None],
) -> dict[str, pl.DataFrame]:
    """Infer the relations, and what in the world marks a misreading."""
    mentions = resolved(documents, propositions, entity_mentions, world).collect()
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
    senses: pl.LazyFrame,
    type_odds: pl.LazyFrame,
    *,
    world: WorldSettings,
) -> dict[str, pl.DataFrame]:
    """Give each proposition its entities, relation, fact, dates and probability."""
    rows = resolved(documents, propositions, entity_mentions, world).join(
        sentences.select("doc_id", "sentence_no", "counted"), on=["doc_id", "sentence_no"]
    )
    mentions = with_dates(model.apply(rows, senses, type_odds)).collect()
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


def resolved(
    documents: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    settings: WorldSettings,
) -> pl.LazyFrame:
    """Each document's propositions about two different entities, with their senses and prior probabilities."""
    rows = propositions.join(documents.select("doc_id", "text_id", "date"), on="text_id")
    named = entity_mentions.group_by("doc_id", "full_name").agg(
        pl.col("entity_id", "type").sort_by("start").first()
    )
    for arg in ("arg1", "arg2"):
        entities = named.rename({"full_name": arg, "entity_id": f"{arg}_id", "type": f"{arg}_type"})
        rows = rows.rename({f"{arg}_type": f"{arg}_tagged"}).join(entities, on=["doc_id", arg])
    retyped = (pl.col("arg1_type") != pl.col("arg1_tagged")) | (pl.col("arg2_type") != pl.col("arg2_tagged"))
    rows = rows.filter(pl.col("arg1_id") != pl.col("arg2_id")).with_columns(
        features=pl.concat_list("features", pl.when(retyped).then(pl.lit("retyped"))).list.drop_nulls()
    )
    return with_senses(rows.with_columns(probability=prior(pl.col("features"))), back_off=settings.sharing)


STAGES = (fit_relations, find_mentions, infer)
