"""The task that brings one stage up to date."""

from collections.abc import Callable

from prefect import task
from prefect.cache_policies import NO_CACHE

from relgrams.store.artifacts import Outputs, StoredTables
from relgrams.store.stage import Stage
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.validated import make, reuse
from relgrams.tasks.workers import Workers

# Prefect's input cache has returned stale results for a changed file. Fingerprints decide instead.
uncached = task(cache_policy=NO_CACHE, persist_result=False)


def build(job: Job, function: Callable[..., Outputs], tables: StoredTables) -> StoredTables:
    """The stage's tables, made only if their fingerprint is new. It is a task under the stage's own name."""
    return _build.with_options(name=function.__name__, task_run_name=function.__name__)(job, function, tables)


@uncached
def _build(job: Job, function: Callable[..., Outputs], tables: StoredTables) -> StoredTables:
    stage = Stage(function, tables, job.settings, job.models)
    if stage.name not in job.redo and (artifact := reuse(job.store, stage, tables)):
        job.tally.note(stage.name, built=False)
        return artifact.tables
    resources = job.settings.resources
    with Progress(stage.name) as progress, Workers(resources) as workers:
        # Only a cluster gains by it: on one machine Polars already fills the cores.
        map_parts = workers.map_parts if "://" in resources.cluster else None
        artifact = make(job.store, stage, tables, resources=resources, progress=progress, map_parts=map_parts)
    job.tally.note(stage.name, built=True)
    return artifact.tables
