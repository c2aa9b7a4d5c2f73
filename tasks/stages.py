"""The task that brings one stage up to date: on the whole corpus, on its sample, or a partition at a time."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from relgrams.stage_kinds import kind_of
from relgrams.store.artifacts import Artifact, Outputs, StoredTable, StoredTables, gather
from relgrams.store.partitions import NarrowedTables, Partitions, spread
from relgrams.store.stage import Stage
from relgrams.tasks.culprits import blaming_texts
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.validated import make, reuse
from relgrams.tasks.workers import Workers

# Prefect's input cache has returned stale results for a changed file. Fingerprints decide instead.
uncached = task(cache_policy=NO_CACHE, persist_result=False)

# Partitions whose inputs are copied out of the shards in one pass, each to a file that is open meanwhile.
SPREAD_AT_ONCE = 64


def build(job: Job, function: Callable[..., Outputs], tables: StoredTables) -> StoredTables:
    """The stage's tables, made only if their fingerprint is new. It is a task under the stage's own name."""
    return _build.with_options(name=function.__name__, task_run_name=function.__name__)(job, function, tables)


@uncached
def _build(job: Job, function: Callable[..., Outputs], tables: StoredTables) -> StoredTables:
    views = _views(function, tables)
    stages = {name: Stage(function, view, job.settings, job.models) for name, view in views.items()}
    found = {
        name: None if function.__name__ in job.redo else reuse(job.store, stage)
        for name, stage in stages.items()
    }
    waiting = {name: stages[name] for name, artifact in found.items() if not artifact}
    made = _make_all(job, waiting, tables) if waiting else {}
    for name in stages:
        job.tally.note(function.__name__, built=name in made)
    artifacts = {name: artifact or made[name] for name, artifact in found.items()}
    first = next(iter(artifacts.values()))
    if kind_of(function) != "partitioned":
        return first.tables
    return {name: gather(artifacts, name) for name in first.tables}


def _views(function: Callable[..., Outputs], tables: StoredTables) -> dict[str, Mapping[str, StoredTable]]:
    """The tables as each call of the stage sees them."""
    if (kind := kind_of(function)) == "whole":
        return {kind: tables}
    partitions = _partitions(tables["articles"], tables["texts"])
    if kind == "fitted":
        return {kind: NarrowedTables(tables, partitions, partitions.sample)}
    return {
        name: NarrowedTables(tables, partitions, partitions.documents_of(name)) for name in partitions.names
    }


_partitions = lru_cache(maxsize=1)(Partitions)


def _make_all(job: Job, waiting: dict[str, Stage], tables: StoredTables) -> dict[str, Artifact]:
    resources, names = job.settings.resources, list(waiting)
    made: dict[str, Artifact] = {}
    with Progress(waiting[names[0]].name) as progress, Workers(resources) as workers:
        facilities: dict[str, Any] = {
            "resources": resources,
            "progress": progress if len(names) == 1 else lambda done, total: None,
            # Only a cluster gains by it: on one machine Polars already fills the cores.
            "map_parts": workers.map_parts if "://" in resources.cluster else None,
        }
        for start in range(0, len(names), SPREAD_AT_ONCE):
            group = {name: waiting[name] for name in names[start : start + SPREAD_AT_ONCE]}
            with job.store.draft() as scratch:
                for inputs in zip(*(stage.inputs.values() for stage in group.values()), strict=True):
                    spread(inputs, scratch)
                for name, stage in group.items():
                    with blaming_texts(job, stage, tables, facilities):
                        made[name] = make(job.store, stage, **facilities)
                    if len(names) > 1:
                        progress(len(made), len(names))
    return made
