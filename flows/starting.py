"""Starting a run in this process. Prefect is imported last, so that a worker has its head start."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from relgrams.errors import RelgramsError
from relgrams.store.layout import Store
from relgrams.store.publishing import Outcome
from relgrams.tasks.head_start import head_start
from relgrams.tasks.job import Job


def execute(job: Job) -> Outcome:
    with head_start(job):
        from relgrams.flows.pipeline import pipeline
        from relgrams.flows.server import prefect_server

        with prefect_server(job.store):
            return pipeline(job)


@contextmanager
def notifying_at_start(data: str, config: Path | None) -> Iterator[None]:
    """Send word of a run that fails before it has a flow, as on a typo in the settings."""
    try:
        yield
    except (RelgramsError, OSError) as error:
        from relgrams.flows.server import is_configured, prefect_server
        from relgrams.tasks.notify import explained, find_block, notify

        with suppress(RelgramsError):
            store = Store(data)
            if (block := find_block(store, config)) and (is_configured() or store.prefect.exists()):
                with prefect_server(store):
                    notify(block, explained(error))
        raise
