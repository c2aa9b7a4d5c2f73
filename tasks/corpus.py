"""Bringing the stages after the shards up to date, without the texts that break one."""

import logging
from functools import partial

import polars as pl

from relgrams.store.artifacts import StoredTables
from relgrams.store.ledger import Failure, Ledger
from relgrams.tasks.culprits import TextsAtFault
from relgrams.tasks.job import Job
from relgrams.tasks.stages import Builder, Stages, in_task
from relgrams.tasks.validated import keep
from relgrams.tasks.workers import Workers

log = logging.getLogger(__name__)

# A stage that fails on more texts than this in one run, and on more than this share of all, is itself at fault.
MOST_BLAMED, MOST_BLAMED_SHARE = 10, 0.01


def build_corpus(job: Job, stages: Stages, tables: StoredTables, recipe: str) -> None:
    """Add every stage's tables. When a stage fails on a few texts, they are set aside and the stages start again."""
    stored = dict(tables)
    ledger = Ledger.load(job.store)
    blamed: dict[str, Failure] = {}
    while True:
        failures = ledger.failures | blamed
        frames = ledger.model_copy(update={"failures": failures}).frames()
        tables.clear()
        tables |= stored | keep(job.store, "ledger", frames).tables
        try:
            build_stages(job, stages, tables)
        except TextsAtFault as fault:
            blamed |= dict.fromkeys(fault.text_ids, Failure(reason=fault.reason, recipe=recipe))
            if len(blamed) > max(MOST_BLAMED, MOST_BLAMED_SHARE * stored["texts"].rows):
                culprits = (
                    stored["records"].scan().filter(pl.col("text_id").is_in(list(blamed))).select("doc_id")
                )
                named = ", ".join(culprits.unique().sort("doc_id").head(20).collect()["doc_id"])
                log.warning(
                    "Too many documents fail to blame them. `relgrams forget` takes their ids: %s", named
                )
                raise (fault.__cause__ or fault) from None
            log.warning("Set aside %d text(s): %s.", len(fault.text_ids), fault.reason)
        else:
            ledger.failures = failures
            ledger.save(job.store)
            return


def build_stages(job: Job, stages: Stages, tables: StoredTables) -> None:
    """Add each stage's tables as they are made, so that a run that fails can still say what it read."""
    with Workers(job.settings.resources) as workers:
        builder = Builder(job, tables, workers)
        for number, stage in enumerate(stages, 1):
            tables |= in_task(stage.__name__, partial(builder.build, stage, stages[number:]))
