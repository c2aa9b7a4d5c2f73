"""Prefect's record of earlier runs: closing what a killed run left open, and erasing what a purge must."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.filters import FlowFilter, FlowRunFilter, TaskRunFilter
from prefect.exceptions import ObjectNotFound
from prefect.runtime import flow_run
from prefect.states import Crashed

from relgrams.errors import RelgramsError
from relgrams.store.layout import Store
from relgrams.tasks.notify import notify

log = logging.getLogger(__name__)

OUR_FLOWS = FlowFilter.model_validate({"name": {"any_": ["relgrams", "relgrams-daily", "relgrams-backfill"]}})
KILLED = (
    "The run's process was killed, perhaps for want of memory. The next run redoes none of its finished work."
)
# Every place in Prefect's database where a message can stand. The runs themselves, with their times and states, stay.
_ERASE = """
    BEGIN IMMEDIATE;
    UPDATE flow_run_state SET message = NULL, data = NULL, result_artifact_id = NULL;
    UPDATE task_run_state SET message = NULL, data = NULL, result_artifact_id = NULL;
    DELETE FROM log;
    DELETE FROM events;
    DELETE FROM event_resources;
    DELETE FROM artifact;
    DELETE FROM artifact_collection;
    COMMIT;
    VACUUM;
"""
_WAIT_SECONDS = 120


def in_states(*types: str) -> dict[str, object]:
    """The part of a Prefect filter that picks runs by the type of their state."""
    return {"state": {"type": {"any_": types}}}


@contextmanager
def marked_as_running(store: Store, block: str | None) -> Iterator[None]:
    """Leave this run's id in the store, whose lock the caller holds. An id found there is that of a killed run."""
    mark = store.prefect / "running"
    store.prefect.mkdir(exist_ok=True)
    with suppress(FileNotFoundError, ValueError, ObjectNotFound), get_client(sync_client=True) as client:
        killed = client.read_flow_run(UUID(mark.read_text()))
        if killed.state and killed.state.is_running():
            client.set_flow_run_state(killed.id, Crashed(message=KILLED), force=True)
        notify(block, KILLED, killed.id)
    end_abandoned_tasks()
    mark.write_text(str(flow_run.id))
    try:
        yield
    finally:
        mark.unlink(missing_ok=True)


def end_abandoned_tasks() -> None:
    """A task reports its own end, so one that died with its run would show as Running for ever."""
    ended = FlowRunFilter.model_validate(in_states("COMPLETED", "FAILED", "CRASHED", "CANCELLED"))
    unfinished = TaskRunFilter.model_validate(in_states("PENDING", "RUNNING"))
    with get_client(sync_client=True) as client:
        for task in client.read_task_runs(
            flow_filter=OUR_FLOWS, flow_run_filter=ended, task_run_filter=unfinished
        ):
            client.set_task_run_state(task.id, Crashed(message="Its run ended first."), force=True)


def erase_history(store: Store) -> None:
    """Erase the logs, messages and artifacts of all runs so far, since an error's message can quote an article."""
    database, ours = store.prefect / "prefect.db", False
    if database.exists():
        with closing(sqlite3.connect(database, timeout=_WAIT_SECONDS, isolation_level=None)) as connection:
            try:
                ours = bool(
                    connection.execute("SELECT 1 FROM flow_run WHERE id = ?", [flow_run.id]).fetchone()
                )
                connection.executescript(_ERASE)
                # Old pages stay in the write-ahead log until it is cut.
                if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise sqlite3.OperationalError("another program is reading it")
            except sqlite3.Error as error:
                raise RelgramsError(
                    f"Cannot erase the logs in {database}: {error}. The next run tries again."
                ) from error
    if flow_run.id and not ours:
        _warn_of_failed_runs()


def _warn_of_failed_runs() -> None:
    with get_client(sync_client=True) as client:
        failed = FlowRunFilter.model_validate(in_states("FAILED", "CRASHED"))
        if client.read_flow_runs(flow_filter=OUR_FLOWS, flow_run_filter=failed, limit=1):
            log.warning(
                "Prefect's database is outside the store, so the purge has not touched it. "
                "The log of a failed run may quote an article: delete the failed runs in the Prefect UI."
            )
