"""Telling people how a run went, at the terminal and on the run's page in the Prefect UI."""

import logging
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl
from prefect.artifacts import create_link_artifact, create_markdown_artifact, create_table_artifact
from prefect.logging import get_run_logger
from prefect.runtime import deployment, flow_run

from relgrams.console import note, printable
from relgrams.errors import RelgramsError
from relgrams.query.release import open as open_release
from relgrams.release.changes import HEADLINE_TABLES, compare
from relgrams.store.artifacts import StoredTables
from relgrams.store.files import read_json
from relgrams.store.releases import faults, latest
from relgrams.tasks.account import Holdings, articles_lines, files_lines, fitting_line
from relgrams.tasks.history import marked_as_running
from relgrams.tasks.job import Job
from relgrams.tasks.notify import explained, notify, notifying, remember_block
from relgrams.tasks.publish import Outcome
from relgrams.tasks.stages import uncached

log = logging.getLogger(__name__)

LISTED_AT_TERMINAL = 10
LISTED_ON_PAGE = 500


@contextmanager
def reporting(job: Job) -> Iterator[StoredTables]:
    """Hold the store for a run, and tell what the run did however it ends. The run fills the dict that this yields."""
    store, block = job.store, job.settings.publish.notify
    with notifying(block), store.lock(), marked_as_running(store, block):
        remember_block(store, block)
        previous = latest(store)
        before, tables = _holdings(previous), StoredTables()
        try:
            yield tables
        finally:
            try:
                _give_account(job, previous, before, tables)
            except Exception as error:  # which must not hide how the run itself ended
                log.warning("Cannot sum up this run: %s", explained(error))


@uncached
def report(job: Job, outcome: Outcome) -> Outcome:
    """Record the release. The run then fails if that is held or a source was not read, so that someone looks."""
    release = outcome.release
    checks = [
        {
            "table": name,
            "checks": len(suite["expectations"]),
            "result": "passed" if suite["success"] else "failed",
        }
        for name, suite in read_json(release / "validation.json")["tables"].items()
    ]
    create_table_artifact(checks, key="validation", description="Validation")
    if outcome.previous and outcome.previous != release and not faults(outcome.previous):
        changes = compare(open_release(outcome.previous), open_release(release), HEADLINE_TABLES).to_dicts()
        create_table_artifact(changes, key="changes", description=f"Changes since {outcome.previous.name}")
    served = release.parent == job.store.releases and _is_served(job)
    link = f"{job.settings.serve.downloads}/releases/{release.name}/" if served else release.as_uri()
    create_link_artifact(link, release.name, key="release", description=f"Release ({outcome.status})")

    troubles = job.tally.troubles()
    if outcome.status == "held":
        troubles.append(
            f"The release {release.name} is held back: {'; '.join(outcome.reasons)}. "
            f"See `relgrams diff`, and publish it with `relgrams accept` if that is right."
        )
    elif troubles:
        troubles.append(f"Nothing was deleted, and whatever else was new is in the release {release.name}.")
    if troubles:
        raise RelgramsError(" ".join(troubles))
    if outcome.status == "rolled back":
        waiting = f"The store is rolled back, so {release.name} waits for `relgrams accept`."
        notify(job.settings.publish.notify, waiting, flow_run.id)
    return outcome


def _holdings(release: Path | None) -> Holdings | None:
    """None if the release is damaged."""
    with suppress(RelgramsError, OSError, pl.exceptions.PolarsError):
        return Holdings.of(open_release(release).table) if release else Holdings.of()
    return None


def _give_account(job: Job, previous: Path | None, before: Holdings | None, tables: StoredTables) -> None:
    tally, explorer = job.tally, job.settings.serve.downloads
    after = (
        Holdings.of(lambda name: tables[name].scan()) if {"documents", "rejects"} <= tables.keys() else None
    )
    current = latest(job.store)
    if not current:
        ending = ["Nothing is published."]
    else:
        start = shlex.join(["relgrams", "explore", "--data", str(job.store.root)])
        ending = [
            f"The latest release is {'still' if current == previous else 'now'} {current.name}.",
            f"Explorer: {explorer}" + ("" if _is_served(job) else f" (start it with: {start})"),
        ]

    def account(most: int) -> str:
        articles = articles_lines(before, after, most) if before and after else []
        files, fitting = files_lines(tally.files_read, tally.unread, most), [fitting_line(tally.fitted)]
        return printable("\n".join([*files, *articles, *(fitting if after else []), *ending]))

    note(brief := account(LISTED_AT_TERMINAL))
    get_run_logger().info("%s", brief)
    create_markdown_artifact(_fenced(account(LISTED_ON_PAGE)), key="summary", description="What this run did")
    create_link_artifact(explorer, "The explorer", key="explorer", description="Explorer")
    stages = [
        {"stage": name, "artifacts built": tally.built[name], "artifacts reused": tally.reused[name]}
        for name in tally.stages
    ]
    create_table_artifact(stages, key="stages", description="Stages")


def _is_served(job: Job) -> bool:
    return bool(job.settings.serve.url or deployment.id)


def _fenced(text: str) -> str:
    """As a block of code, so that no file's name is read as Markdown."""
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}\n{text}\n{fence}"
