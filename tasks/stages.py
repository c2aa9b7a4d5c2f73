"""The task that brings one stage up to date: on the whole corpus, on its sample, or a piece at a time."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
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
from relgrams.store.stage import Stage, tables_of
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
Stages = Sequence[Callable[..., Outputs]]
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


class Builder:
    """Brings one run's stages up to date, in order. `tables` holds what has been made so far."""

    def __init__(self, job: Job, tables: StoredTables, workers: Workers) -> None:
        self.job = job
        self.tables = tables
        self.workers = workers
        self._made: dict[str, Artifact] = {}
        """By fingerprint."""

    def build(self, function: Callable[..., Outputs], later: Stages) -> StoredTables:
        """The stage's tables, made only if their fingerprint is new. Some `later` stages may be made beside it."""
        job, tables = self.job, self.tables
        name, kind, calls = function.__name__, kind_of(function), _calls(job, function, tables)
        found = {piece: self._find(call) for piece, call in calls.items()}
        if waiting := {piece: call for piece, call in calls.items() if not found[piece]}:
            self._make_all(waiting, later)
        for call in calls.values():
            job.tally.note(name, built=call.fingerprint in self._made)
        if kind == "fitted" and calls[kind].fingerprint in self._made:
            job.tally.fitted[name] = partitions_of(tables["articles"], tables["texts"]).sample.rows.height
        artifacts = {piece: found[piece] or self._made[call.fingerprint] for piece, call in calls.items()}
        first = next(iter(artifacts.values()))
        if kind in ("whole", "fitted"):
            return first.tables
        return {table: gather(artifacts, table) for table in first.tables}

    def _find(self, call: Stage) -> Artifact | None:
        if call.fingerprint in self._made:
            return self._made[call.fingerprint]
        return None if call.name in self.job.redo else reuse(self.job.store, call)

    def _fits_due(self, later: Stages) -> Calls:
        """The later fits that could start now. A fit fills one core, so it goes well beside other work."""
        ready = [fit for fit in later if kind_of(fit) == "fitted" and self.tables.keys() >= {*tables_of(fit)}]
        calls = (call for fit in ready for call in _calls(self.job, fit, self.tables).values())
        # One that shows its progress may be long, and waits for its turn.
        return {
            call.name: call for call in calls if "progress" not in call.facilities and not self._find(call)
        }

    def _make_all(self, waiting: Calls, later: Stages) -> None:
        job, resources = self.job, self.job.settings.resources
        is_sent, facilities = _suits_workers(waiting, resources), _facilities(resources)
        fits = self._fits_due(later) if is_sent else {}
        name, before = ", ".join([next(iter(waiting.values())).name, *fits]), len(self._made)
        total = len(waiting) + len(fits)
        with Progress(name) as progress, closing(_with_inputs_spread(job.store, waiting)) as groups:

            def note(call: Stage, artifact: Artifact) -> None:
                self._made[call.fingerprint] = artifact
                if total > 1:
                    progress(len(self._made) - before, total)

            if resources.is_remote:  # On one machine, threads already fill the cores.
                facilities["map_parts"] = self.workers.map_parts
            if total == 1:
                facilities["progress"] = progress
            for group in groups:
                for call, artifact in self._on_workers(fits | group) if is_sent else ():
                    note(call, artifact)
                fits = {}
                # A call that failed on a worker is tried here, where its failure can be traced to a text.
                for call in [call for call in group.values() if call.fingerprint not in self._made]:
                    with blaming_texts(job, call, self.tables, facilities):
                        note(call, make(job.store, call, **facilities))

    def _on_workers(self, calls: Calls) -> Iterator[tuple[Stage, Artifact]]:
        """The calls that succeed, each with its artifact."""
        unmade = (table for name, table in TABLES.items() if name not in self.tables)
        checked = {read for table in unmade for read in tables_read(table)} & self.tables.keys()
        shared = {"store": self.job.store, "resources": self.job.settings.resources}
        # As bytes, since Prefect and Dask would each search a call for futures.
        waiting = deque(
            {"piece": piece, "call": pickle.dumps(call.detached(checked)), **shared}
            for piece, call in calls.items()
        )
        for parameters, result in self.workers.run(
            _make_one.with_options(name=[*calls.values()][-1].name), waiting
        ):
            call = calls[parameters["piece"]]
            if is_death(result):
                raise RelgramsError(
                    f"A worker died twice in the stage {call.name}, perhaps for want of memory."
                )
            if isinstance(result, Artifact):
                yield call, result
            else:
                log.warning("A worker failed in %s, with %s. Trying here.", call.name, type(result).__name__)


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


def _facilities(resources: Resources) -> dict[str, Any]:
    return {"resources": resources, "progress": lambda done, total: None, "map_parts": None}


@task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{piece}")
def _make_one(piece: str, call: bytes, store: Store, resources: Resources) -> Artifact:
    return make(store, pickle.loads(call), **_facilities(resources))
