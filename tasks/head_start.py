"""A worker that loads the models while Prefect starts. Each takes about as long as annotating forty articles."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from itertools import chain

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.console import note
from relgrams.errors import RelgramsError
from relgrams.expectations.suite import pandas_batches
from relgrams.resources import Resources
from relgrams.store.ledger import Ledger
from relgrams.tasks.job import Job
from relgrams.tasks.workers import Workers

_started: ContextVar[Workers | None] = ContextVar("started", default=None)


@contextmanager
def head_start(job: Job) -> Iterator[None]:
    """Start a local worker now, if the job is likely to have texts to annotate."""
    with Workers(job.settings.resources) as workers:
        if job.settings.resources.cluster == "local" and _has_new_files(job):
            note("Loading the models.")
            workers.start_with(_load, job.settings.models)
        token = _started.set(workers)
        try:
            yield
        finally:
            _started.reset(token)


def shard_workers(resources: Resources) -> Workers:
    """The workers that have had a head start, or else new ones."""
    return _started.get() or Workers(resources)


def _has_new_files(job: Job) -> bool:
    # The flow meets a damaged ledger again, and reports it.
    with suppress(RelgramsError):
        known = Ledger.load(job.store).files
        return any(given.file.location not in known for given in chain(*job.given)) or bool(
            job.source_names and not known
        )
    return False


def _load(models: ModelSettings) -> None:
    """If this fails, so will the first shard, and that is reported."""
    annotate(pl.DataFrame({"text_id": ["0"], "text": ["Ann Lee left."]}), models, threads=1)
    import_module("prefect_dask")
    import_module("relgrams.extraction.stages")
    pandas_batches()
