"""The task that brings one stage up to date: on the whole corpus, on its sample, or a piece at a time."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE

from relgrams.errors import RelgramsError
from relgrams.expectations.checks import tables_read
from relgrams.resources import Resources
from relgrams.schemas.catalogue import TABLES
from relgrams.stage_kinds import kind_of
from relgrams.store.artifacts import Artifact, Outputs, StoredTables, gather
from relgrams.store.layout import Store
from relgrams.store.narrowing import LAYER, SelectedTables, partitions_of, spread
from relgrams.store.stage import Stage
from relgrams.tasks.culprits import blaming_texts
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.validated import make, reuse
from relgrams.tasks.workers import Workers

log = logging.getLogger(__name__)

# Prefect's input cache has returned stale results for a changed file. Fingerprints decide instead.
uncached = task(cache_policy=NO_CACHE, persist_result=False)

# Partitions whose inputs are copied out of the shards in one pass, each to a file that is open meanwhile.
SPREAD_AT_ONCE = 64
# Local workers take as long to start as a few partitions take here.
FEWEST_FOR_LOCAL_WORKERS = 6

Result = TypeVar("Result")
Calls = dict[str, Stage]
"""The calls of one stage, by the name of their partition or layer."""


def in_task(name: str, work: Callable[[], Result]) -> Result:
    """Do `work` as a task of this name."""
    return _do.with_options(name=name, task_run_name=name)(_Unsent(work))


class _Unsent(Generic[Result]):
    """Prefect pickles a task's parameters into every task that it submits. This goes as None."""

    __slots__ = ("work",)

    def __init__(self, work: Callable[[], Result]) -> None:
        self.work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


@uncached
def _do(unsent: _Unsent[Result]) -> Result:
    return unsent.work()


def build(job: Job, function: Callable[..., Outputs], tables: StoredTables, workers: Workers) -> StoredTables:
    """The stage's tables, made only if their fingerprint is new."""
    name, kind, calls = function.__name__, kind_of(function), _calls(job, function, tables)
    found = {piece: None if name in job.redo else reuse(job.store, call) for piece, call in calls.items()}
    waiting = {piece: calls[piece] for piece, artifact in found.items() if not artifact}
    made = _make_all(job, waiting, tables, workers) if waiting else {}
    for piece in calls:
        job.tally.note(name, built=piece in made)
    if kind == "fitted" and made:
        job.tally.fitted[name] = partitions_of(tables["articles"], tables["texts"]).sample.rows.height
    artifacts = {piece: artifact or made[piece] for piece, artifact in found.items()}
    first = next(iter(artifacts.values()))
    if kind in ("whole", "fitted"):
        return first.tables
    return {table: gather(artifacts, table) for table in first.tables}


def _calls(job: Job, function: Callable[..., Outputs], tables: StoredTables) -> Calls:
    call = partial(Stage, function, settings=job.settings, models=job.models)
    if (kind := kind_of(function)) == "whole":
        return {kind: call(tables)}
    partitions = partitions_of(tables["articles"], tables["texts"])
    if kind == "fitted":
        return {kind: call(SelectedTables(tables, partitions.sample))}
    if kind == "layered":
        return {
            LAYER.format(number): call(SelectedTables(tables, *selections), layer=number)
            for number, selections in partitions.layers.items()
        }
    return {name: call(SelectedTables(tables, selection)) for name, selection in partitions.by_name.items()}


def _make_all(job: Job, waiting: Calls, tables: StoredTables, workers: Workers) -> dict[str, Artifact]:
    pieces, made = list(waiting), dict[str, Artifact]()
    resources, name = job.settings.resources, waiting[pieces[0]].name
    many = len(pieces) >= FEWEST_FOR_LOCAL_WORKERS and resources.workers > 1
    remote = "://" in resources.cluster
    # A stage that hands out tasks of its own stays here, since a worker that waited for them could wait for ever.
    send = "map_parts" not in waiting[pieces[0]].facilities and (
        remote or (many and resources.cluster == "local")
    )
    with Progress(name) as progress:
        # Only a cluster gains by `map_parts`: on one machine threads already fill the cores.
        facilities = _facilities(resources) | {"map_parts": workers.map_parts if remote else None}
        if len(pieces) == 1:
            facilities["progress"] = progress
        for start in range(0, len(pieces), SPREAD_AT_ONCE):
            group = {piece: waiting[piece] for piece in pieces[start : start + SPREAD_AT_ONCE]}
            with job.store.draft() as scratch:
                for inputs in zip(*(call.inputs.values() for call in group.values()), strict=True):
                    spread(inputs, scratch)
                for piece, artifact in _on_workers(job, group, tables, workers) if send else ():
                    made[piece] = artifact
                    progress(len(made), len(pieces))
                # A call that failed on a worker is tried here, where its failure can be traced to a text.
                for piece in [piece for piece in group if piece not in made]:
                    with blaming_texts(job, group[piece], tables, facilities):
                        made[piece] = make(job.store, group[piece], **facilities)
                    if len(pieces) > 1:
                        progress(len(made), len(pieces))
    return made


def _facilities(resources: Resources) -> dict[str, Any]:
    return {"resources": resources, "progress": lambda done, total: None, "map_parts": None}


def _on_workers(
    job: Job, calls: Calls, tables: StoredTables, workers: Workers
) -> Iterator[tuple[str, Artifact]]:
    """The artifacts of those calls that succeed."""
    checked = {read for name, table in TABLES.items() if name not in tables for read in tables_read(table)}
    shared = {"store": job.store, "resources": job.settings.resources}
    # As bytes, since Prefect and Dask would each search a call for futures.
    waiting = deque(
        {"piece": piece, "call": pickle.dumps(call.detached(checked & tables.keys())), **shared}
        for piece, call in calls.items()
    )
    name = next(iter(calls.values())).name
    for parameters, result in workers.run(_make_one.with_options(name=name), waiting):
        if type(result).__name__ == "KilledWorker":
            raise RelgramsError(f"A worker died twice in the stage {name}, perhaps for want of memory.")
        if isinstance(result, Artifact):
            yield parameters["piece"], result
        else:
            log.warning("A worker failed in %s, with %s. Trying here.", name, type(result).__name__)


@task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{piece}")
def _make_one(piece: str, call: bytes, store: Store, resources: Resources) -> Artifact:
    return make(store, pickle.loads(call), **_facilities(resources))
