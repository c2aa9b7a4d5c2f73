"""The flows that are deployed: the daily run, and the backfill that people start from the UI.

Neither takes a path. The store is `RELGRAMS_DATA` and the sources are in the settings, so whoever can fill in
the form cannot make the run read anything else.
"""

import os
from datetime import date
from typing import Any, Literal

from prefect import flow
from prefect.runtime import flow_run

from relgrams.console import note
from relgrams.errors import RelgramsError
from relgrams.flows.pipeline import CORPUS_STAGES, pipeline
from relgrams.release.format import DEFAULT_DATA
from relgrams.settings import load_settings
from relgrams.store.intake import INGEST
from relgrams.tasks.job import Job
from relgrams.tasks.report import notifying
from relgrams.tasks.shards import SHARD_STAGES

STAGE_NAMES = (INGEST, *(stage.__name__ for stage in (*SHARD_STAGES, *CORPUS_STAGES)))
StageName: Any = Literal[STAGE_NAMES]


def _daily_name() -> str:
    # Read as the run starts: a default parameter would be frozen on the day of deployment.
    return f"daily {flow_run.scheduled_start_time.astimezone(load_settings().serve.zone):%Y-%m-%d}"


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
    settings = load_settings()
    with notifying(settings):
        job = Job(os.environ.get("RELGRAMS_DATA", DEFAULT_DATA), settings, **request)
    try:
        outcome = pipeline.fn(job)
    except RelgramsError as error:
        note(f"{flow_run.name} failed: {error}")
        raise
    note(f"{flow_run.name}: release {outcome.release.name} is {outcome.status}.")
    return outcome.release.name
