"""Telling people how a run went: artifacts in the Prefect UI, and a notification when it needs someone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from prefect.artifacts import create_link_artifact, create_table_artifact
from prefect.blocks.core import Block
from prefect.runtime import deployment, flow_run

from relgrams.errors import RelgramsError
from relgrams.query.release import open as open_release
from relgrams.release.changes import HEADLINE_TABLES, compare
from relgrams.settings import Settings
from relgrams.store.files import read_json
from relgrams.store.releases import faults
from relgrams.tasks.job import Job
from relgrams.tasks.publish import Outcome
from relgrams.tasks.stages import uncached

log = logging.getLogger(__name__)


@uncached
def report(job: Job, outcome: Outcome) -> Outcome:
    """Record the run. It then fails if its release is held or a source was not read, so that someone looks."""
    tally, release = job.tally, outcome.release
    stages = [
        {"stage": name, "artifacts built": tally.built[name], "artifacts reused": tally.reused[name]}
        for name in tally.stages
    ]
    create_table_artifact(stages, key="stages", description="Stages")
    results = read_json(release / "validation.json")["tables"]
    checks = [
        {
            "table": name,
            "checks": len(suite["expectations"]),
            "result": "passed" if suite["success"] else "failed",
        }
        for name, suite in results.items()
    ]
    create_table_artifact(checks, key="validation", description="Validation")
    if outcome.previous and outcome.previous != release and not faults(outcome.previous):
        changes = compare(open_release(outcome.previous), open_release(release), HEADLINE_TABLES).to_dicts()
        create_table_artifact(changes, key="changes", description=f"Changes since {outcome.previous.name}")
    served = release.parent == job.store.releases and (job.settings.serve.url or deployment.id)
    link = f"{job.settings.serve.downloads}/releases/{release.name}/" if served else release.as_uri()
    create_link_artifact(link, release.name, key="release", description=f"Release ({outcome.status})")

    troubles = tally.troubles()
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
        notify(job.settings, f"The store is rolled back, so {release.name} waits for `relgrams accept`.")
    return outcome


@contextmanager
def notifying(settings: Settings) -> Iterator[None]:
    """Send word of any failure."""
    try:
        yield
    except Exception as error:
        notify(settings, str(error) if isinstance(error, RelgramsError | OSError) else repr(error))
        raise


def notify(settings: Settings, message: str) -> None:
    if not (name := settings.publish.notify):
        return
    try:
        block = Block.load(name)
        block.notify(message, subject=f"relgrams run {flow_run.name} needs attention")  # type: ignore[union-attr]
    except Exception as error:  # a notification that fails must not hide what it was about
        log.warning("Cannot notify through the block %s: %s", name, type(error).__name__)
