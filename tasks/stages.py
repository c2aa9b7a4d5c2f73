"""The task that brings one stage up to date: on the whole corpus, on its sample, or a piece at a time."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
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
from relgrams.tasks.workers import Workers, is_death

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
    resources, first = job.settings.resources, next(iter(waiting.values()))
    made: dict[str, Artifact] = {}
    with Progress(first.name) as progress, closing(_with_inputs_spread(job.store, waiting)) as groups:
        facilities = _facilities(resources)
        if resources.is_remote:  # On one machine, threads already fill the cores.
            facilities["map_parts"] = workers.map_parts
        if len(waiting) == 1:
            facilities["progress"] = progress
        for group in groups:
            sent = _on_workers(job, group, tables, workers) if _suits_workers(waiting, resources) else ()
            # A call that failed on a worker is tried here, where its failure can be traced to a text.
            left = ((piece, call) for piece, call in group.items() if piece not in made)
            here = ((piece, _make_here(job, call, tables, facilities)) for piece, call in left)
            for piece, artifact in chain(sent, here):
                made[piece] = artifact
                if len(waiting) > 1:
                    progress(len(made), len(waiting))
    return made


def _suits_workers(calls: Calls, resources: Resources) -> bool:
    # A stage that hands out tasks of its own stays here, since a worker that waited for them could wait for ever.
    if any("map_parts" in call.facilities for call in calls.values()):
        return False
    is_worth_starting = resources.workers > 1 and len(calls) >= FEWEST_FOR_LOCAL_WORKERS
    return resources.is_remote or (resources.cluster == "local" and is_worth_starting)


def _with_inputs_spread(store: Store, calls: Calls) -> Generator[Calls, None, None]:
    """The calls in groups. A group's inputs lie in files of their own until the next is asked for."""
    pieces = list(calls)
    for start in range(0, len(pieces), SPREAD_AT_ONCE):
        group = {piece: calls[piece] for piece in pieces[start : start + SPREAD_AT_ONCE]}
        with store.draft() as scratch:
            for inputs in zip(*(call.inputs.values() for call in group.values()), strict=True):
                spread(inputs, scratch)
            yield group


def _make_here(job: Job, call: Stage, tables: StoredTables, facilities: dict[str, Any]) -> Artifact:
    with blaming_texts(job, call, tables, facilities):
        return make(job.store, call, **facilities)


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
        if is_death(result):
            raise RelgramsError(f"A worker died twice in the stage {name}, perhaps for want of memory.")
        if isinstance(result, Artifact):
            yield parameters["piece"], result
        else:
            log.warning("A worker failed in %s, with %s. Trying here.", name, type(result).__name__)


@task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{piece}")
def _make_one(piece: str, call: bytes, store: Store, resources: Resources) -> Artifact:
    return make(store, pickle.loads(call), **_facilities(resources))
