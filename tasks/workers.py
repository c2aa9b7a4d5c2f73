"""Where tasks run: on local Dask workers, on a Dask cluster, or in this process."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, Self

from prefect import Task

from relgrams.errors import RelgramsError
from relgrams.resources import Resources

Parameters = dict[str, Any]

CONNECT_SECONDS = 30
# A worker with the default models holds 1.6 GB, and many laptops have more cores than room for one each.
PROCESS_BYTES = 2 * 10**9
WORKER_WAIT_SECONDS = 600
LOCAL_OPTIONS = {
    # A task that has killed two workers has a cause of its own.
    "distributed.scheduler.allowed-failures": 1,
    "distributed.worker.profile.enabled": False,
    "distributed.worker.preload": ["relgrams.garbage"],
    # Dask's own threshold hands every freed array back to the system, and page faults then take a quarter of the time.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 256 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 << 20,
}


class Workers:
    """Dask workers, which start when there is first something for them to do."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._stack = ExitStack()
        self._runner: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, task: Task, waiting: deque[Parameters]) -> Iterator[tuple[Parameters, Any]]:
        """Run `task` on all that is waiting, or joins meanwhile. Yields each result, or the error in its place."""
        if self.resources.cluster == "none":
            while waiting:
                parameters = waiting.popleft()
                yield parameters, task(**parameters, return_state=True).result(raise_on_failure=False)
            return

        from distributed import KilledWorker, as_completed

        runner = self._connect(len(waiting))
        running: dict[Any, tuple[Parameters, Any]] = {}
        finished = as_completed(loop=runner.client.loop)
        while waiting or running:
            # One task a worker, so that a worker's death is laid to the task that it was running.
            while waiting and len(running) < max(1, len(runner.client.nthreads())):
                parameters = waiting.popleft()
                future = runner.submit(task, parameters)
                running[future.wrapped_future] = parameters, future
                finished.add(future.wrapped_future)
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
        import dask
        from distributed.system import MEMORY_LIMIT
        from prefect_dask import DaskTaskRunner

        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        address = self.resources.cluster
        if address == "local":
            self._stack.enter_context(dask.config.set(LOCAL_OPTIONS))
            room = max(1, MEMORY_LIMIT // PROCESS_BYTES - 1)
            runner = DaskTaskRunner(cluster_kwargs=local_cluster(min(tasks, self.resources.workers, room)))
        else:
            runner = DaskTaskRunner(address=address, client_kwargs={"timeout": CONNECT_SECONDS})
        try:
            self._stack.enter_context(runner).client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except OSError as error:
            raise RelgramsError(f"There is no Dask worker to be had at {address}: {error}") from error
        self._runner = runner
        return runner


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
