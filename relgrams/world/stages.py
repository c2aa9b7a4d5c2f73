"""The stage that infers the world."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from relgrams.resources import Resources
from relgrams.schemas import world as schemas
from relgrams.world.discovery import discover
from relgrams.world.settings import WorldSettings


def infer(
    counted_pairs: pl.LazyFrame,
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    *,
    world: WorldSettings,
    seed: int,
    resources: Resources,
    scratch: Path,
    progress: Callable[[int, int], None],
) -> dict[str, pl.DataFrame]:
    """Infer entities, relations and facts by MCMC."""
    dated = counted_pairs.join(documents.select("doc_id", "date"), on="doc_id").sort(schemas.MENTION_KEY)
    found = discover(
        dated,
        world,
        seed=seed,
        workers=resources.workers,
        sentences=sentences,
        checkpoints=scratch,
        progress=progress,
        cluster_unstated=False,
    )
    # A release gives no relation to a mention that states nothing, and so lists no relation of such mentions.
    tables = vars(found) | {
        "mentions": found.mentions.with_columns(pl.when("stated").then("relation_id")),
        "relations": found.relations.join(found.relation_paths, on="relation_id", how="semi"),
        "mention_samples": found.mention_samples.hstack(found.mentions.select(schemas.MENTION_KEY)),
    }
    return {table.name: table.conform(tables[table.name]) for table in schemas.TABLES}


STAGES = (infer,)
