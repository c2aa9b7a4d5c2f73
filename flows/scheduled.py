"""The flows that are deployed: the daily run, and the backfill that people start from the UI.

Neither takes a path. The store is `RELGRAMS_DATA` and the sources are in the settings, so whoever can fill in
the form cannot make the run read anything else.
"""

import os
from contextlib import suppress
from datetime import date
from typing import Any, Literal

from prefect import flow
from prefect.runtime import flow_run

import relgrams.gc_tuning  # noqa: F401  (each scheduled run has a process of its own)
from relgrams.console import note
from relgrams.errors import RelgramsError
from relgrams.flows.pipeline import CORPUS_STAGES, pipeline
from relgrams.release.format import DEFAULT_DATA
from relgrams.settings import load_settings
from relgrams.store.batches import INGEST
from relgrams.store.layout import Store
from relgrams.tasks.job import Job
from relgrams.tasks.notify import find_block, notifying
from relgrams.tasks.shards import SHARD_STAGES

STAGE_NAMES = (INGEST, *(stage.__name__ for stage in (*SHARD_STAGES, *CORPUS_STAGES)))
StageName: Any = Literal[STAGE_NAMES]


def _daily_name() -> str:
    # Read as the run starts: a default parameter would be frozen on the day of deployment.
    start = flow_run.scheduled_start_time
    with suppress(RelgramsError):  # the run itself reports bad settings
        start = start.astimezone(load_settings().serve.zone)
    return f"daily {start:%Y-%m-%d}"


@flow(name="relgrams-daily", flow_run_name=_daily_name, persist_result=False)
def daily() -> str:
    """Take whatever is new or changed in the configured sources, late arrivals included, and publish."""
    return _run()


@flow(name="relgrams-backfill", flow_run_name="backfill {start} to {end}", persist_result=False)
def backfill(start: date, end: date, redo: list[StageName] = []) -> str:  # noqa: B006 (the form's default)
    """Take the articles of a range of dates from the configured sources, and publish.

    Args:
        start: The first day of publication to take.
        end: The last day to take.
        redo: Stages to run again even if they are up to date.
    """
    return _run(period=(start, end), redo=redo)


def _run(**request: Any) -> str:
    """The pipeline's tasks run in this very flow run, so that its page shows them. Returns the version."""
    data = os.environ.get("RELGRAMS_DATA", DEFAULT_DATA)
    try:
        with notifying(find_block(Store(data))):
            job = Job(data, load_settings(), **request)
        outcome = pipeline.fn(job)
    except RelgramsError as error:
        note(f"{flow_run.name} failed: {error}")
        raise
    note(f"{flow_run.name}: release {outcome.release.name} is {outcome.status}.")
    return outcome.release.name
