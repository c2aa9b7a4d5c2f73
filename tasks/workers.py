"""Where tasks run: on local Dask workers, on a Dask cluster, or in this process."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Self

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.resources import Resources

if TYPE_CHECKING:
    from prefect import Task

Parameters = dict[str, Any]

CONNECT_SECONDS = 30
# A worker with the default models holds 1.6 GB, and many laptops have more cores than room for one each.
PROCESS_BYTES = 2 * 10**9
WORKER_WAIT_SECONDS = 600
LOCAL_OPTIONS = {
    # A task that has killed two workers has a cause of its own.
    "distributed.scheduler.allowed-failures": 1,
    "distributed.worker.profile.enabled": False,
    "distributed.worker.preload": ["relgrams.gc_tuning"],
    # Dask's own threshold hands every freed array back to the system, and page faults then take a quarter of the time.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 256 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 << 20,
}


class Workers:
    """Dask workers, which start when there is first something for them to do."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._stack = ExitStack()
        self._cluster: Any = None
        self._runner: Any = None
        self._first_task: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
        self._cluster = self._runner = self._first_task = None

    def start_with(self, function: Callable[..., None], *arguments: Any) -> None:
        """Start one local worker, whose first task is this call. Waits for neither."""
        from distributed import Client

        cluster = self._local_cluster()
        cluster.scale(1)
        client = self._stack.enter_context(Client(cluster, set_as_default=False))
        self._first_task = client.submit(function, *arguments)

    def run(
        self, task: "Task", waiting: deque[Parameters], meanwhile: Iterable[object] = ()
    ) -> Iterator[tuple[Parameters, Any]]:
        """Run `task` on all that is waiting, or joins later. Yields each result, or the error in its place.

        While no result is ready, it takes steps through `meanwhile`.
        """
        if self.resources.cluster == "none":
            while waiting:
                parameters = waiting.popleft()
                yield parameters, task(**parameters, return_state=True).result(raise_on_failure=False)
            return

        from distributed import KilledWorker, as_completed

        runner = self._connect(len(waiting))
        running: dict[Any, tuple[Parameters, Any]] = {}
        finished = as_completed(loop=runner.client.loop)
        steps = iter(meanwhile)
        if self._first_task:
            # A worker unpacks a task on a second thread, and two threads that import Prefect at once can fail.
            _step_until(self._first_task.done, steps)
            self._first_task.exception()  # waits, and raises nothing
        while waiting or running:
            # One task a worker, so that a worker's death is laid to the task that it was running.
            while waiting and len(running) < max(1, len(runner.client.nthreads())):
                parameters = waiting.popleft()
                future = runner.submit(task, parameters)
                running[future.wrapped_future] = parameters, future
                finished.add(future.wrapped_future)
            _step_until(finished.has_ready, steps)
            parameters, future = running.pop(next(finished))
            try:
                yield parameters, future.result(raise_on_failure=False)
            except KilledWorker as death:
                yield parameters, death

    def map_parts(self, function: Callable[..., Any], *arguments: Iterable[Any]) -> Iterable[Any]:
        """Like `map`, on the workers."""
        client = self._connect(1).client
        futures = [client.submit(function, *each, pure=False) for each in zip(*arguments, strict=True)]
        return (future.result() for future in futures)

    def _connect(self, tasks: int) -> Any:
        if self._runner:
            return self._runner
        from prefect_dask import DaskTaskRunner

        address, wanted = self.resources.cluster, 1
        if address == "local":
            wanted = min(tasks, self._most_local_workers())
            self._local_cluster().scale(wanted)
            runner = DaskTaskRunner(cluster=self._cluster)
        else:
            logging.getLogger("distributed").setLevel(logging.CRITICAL)
            runner = DaskTaskRunner(address=address, client_kwargs={"timeout": CONNECT_SECONDS})
        try:
            self._stack.enter_context(runner).client.wait_for_workers(wanted, timeout=WORKER_WAIT_SECONDS)
        except OSError as error:
            raise RelgramsError(f"There is no Dask worker to be had at {address}: {error}") from error
        self._runner = runner
        return runner

    def _local_cluster(self) -> Any:
        """It has no worker at first."""
        if self._cluster is None:
            import dask
            from distributed import LocalCluster

            logging.getLogger("distributed").setLevel(logging.CRITICAL)
            self._stack.enter_context(dask.config.set(LOCAL_OPTIONS))
            threads = max(1, pl.thread_pool_size() // self._most_local_workers())
            cluster = LocalCluster(**local_cluster(0), env={"POLARS_MAX_THREADS": str(threads)})
            self._cluster = self._stack.enter_context(cluster)
        return self._cluster

    def _most_local_workers(self) -> int:
        from distributed.system import MEMORY_LIMIT

        return min(self.resources.workers, max(1, MEMORY_LIMIT // PROCESS_BYTES - 1))


def _step_until(is_ready: Callable[[], bool], steps: Iterator[object]) -> None:
    for _ in steps:
        if is_ready():
            break


def is_death(result: object) -> bool:
    """Whether a task killed its workers. It goes by name, since Dask is slow to import."""
    return type(result).__name__ == "KilledWorker"


def local_cluster(workers: int) -> dict[str, Any]:
    return {
        "n_workers": workers,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
        "memory_limit": None,
        "silence_logs": logging.CRITICAL,
    }
