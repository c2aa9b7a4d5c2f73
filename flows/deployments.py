"""Serving the daily and backfill deployments, and looking after their runs."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

import httpx
from prefect import get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.client.schemas.sorting import FlowRunSort
from prefect.exceptions import ObjectNotFound
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.states import Cancelled, Crashed
from prefect.types.entrypoint import EntrypointType

from relgrams.flows.schedule import described, written
from relgrams.flows.scheduled import backfill, daily
from relgrams.serving.settings import ServeSettings
from relgrams.store.layout import Store
from relgrams.tasks.history import end_abandoned_tasks, in_states
from relgrams.tasks.notify import find_block, notify

log = logging.getLogger(__name__)

POLL_SECONDS = 2
WATCH_SECONDS = 5
# Ctrl-C reaches a run's process too, which may report its crash before we hear the signal.
SAME_SIGNAL = timedelta(seconds=2)
INTERRUPTED = "`relgrams serve` stopped during this run. A new run takes it up when it is serving again."
OWNERSHIP = (
    "\n\nThe schedule comes from `serve.cron` and `serve.timezone` in the settings. "
    "An edit here holds, also over a restart, until one of those two changes."
)


class _Runner(Runner):
    """Prefect's own answer to SIGTERM cancels the run under way for good. This one only stops."""

    stop_now: Callable[[], object]

    def handle_sigterm(self, *args: Any, **kwargs: Any) -> None:
        self.stop_now()


def serve_deployments(
    store: Store, settings: ServeSettings, suffix: str, ready: Callable[[str], None]
) -> None:
    """Run the deployments' flow runs, one at a time, until a signal comes.

    `suffix` ends the deployments' names. `ready` is told when the daily run starts.
    """
    # The schedule stays on while we are down, so a run that falls due meanwhile starts late and is not lost.
    runner = _Runner(name="relgrams", limit=1, pause_on_shutdown=False, query_seconds=POLL_SECONDS)
    daily_id = _deploy(runner, daily, f"daily{suffix}", settings)
    watch = _Watch(store, [daily_id, _deploy(runner, backfill, f"backfill{suffix}", None)])
    watch.resume(crashed_since=datetime.now(UTC))
    with get_client(sync_client=True) as client:
        ready(described(client.read_deployment(daily_id), settings))
    signalled = asyncio.run(_until_signal(runner, watch))
    watch.resume(crashed_since=signalled - SAME_SIGNAL)
    watch.look()


def _deploy(runner: Runner, flow: Any, name: str, schedule: ServeSettings | None) -> UUID:
    """The deployment's version records the schedule in the settings, so that only a new one undoes the UI's edits."""
    options: dict[str, Any] = {"entrypoint_type": EntrypointType.MODULE_PATH}
    with get_client(sync_client=True) as client:
        existing = None
        with suppress(ObjectNotFound):
            existing = client.read_deployment_by_name(f"{flow.name}/{name}")
        if schedule:
            version = written(schedule.cron, schedule.timezone)
            options |= {"version": version, "description": flow.description + OWNERSHIP}
            if not existing or existing.version != version:
                for old in existing.schedules if existing else ():
                    client.delete_deployment_schedule(old.deployment_id, old.id)  # type: ignore[arg-type]
                options["schedule"] = Cron(schedule.cron, timezone=schedule.timezone)
    deployment = flow.to_deployment(name, paused=bool(existing and existing.paused), **options)
    if "schedule" not in options:
        deployment.model_fields_set.discard("schedules")
    return runner.add_deployment(deployment)  # type: ignore[return-value]


async def _until_signal(runner: _Runner, watch: "_Watch") -> datetime:
    """Returns when the signal came."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    runner.stop_now = lambda: loop.call_soon_threadsafe(stop.set)
    handlers = {
        number: signal.signal(number, runner.handle_sigterm) for number in (signal.SIGINT, signal.SIGTERM)
    }
    running = asyncio.create_task(runner.start())
    running.add_done_callback(lambda _: stop.set())
    watching = asyncio.create_task(watch.keep_looking())
    await stop.wait()
    signalled = datetime.now(UTC)
    try:
        for task in (watching, running):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return signalled


class _Watch:
    """Does for the deployments' runs what a process that has died cannot."""

    def __init__(self, store: Store, deployment_ids: list[UUID]) -> None:
        self.store = store
        self.deployment_ids = deployment_ids
        self.started = datetime.now(UTC)
        self.seen: set[UUID] = set()

    def resume(self, crashed_since: datetime) -> None:
        """Queue again each run that our stopping has cut short. The new run redoes no finished work."""
        cut_short = self._runs("PENDING", "RUNNING") + self._runs("CRASHED", since=crashed_since)
        with get_client(sync_client=True) as client:
            for run in cut_short:
                client.create_flow_run_from_deployment(
                    run.deployment_id,  # type: ignore[arg-type]
                    parameters=run.parameters,
                    idempotency_key=f"resumes {run.id}",
                )
                client.set_flow_run_state(run.id, Crashed(message=INTERRUPTED), force=True)
            for run in self._runs("CANCELLING"):
                client.set_flow_run_state(run.id, Cancelled(), force=True)

    def look(self) -> None:
        """Send word of each run that has ended badly without saying so, and end the tasks that it left."""
        for run in self._runs("FAILED", "CRASHED", since=self.started):
            if run.id not in self.seen and run.state:
                message = f"The run {run.state_type.lower()}. {run.state.message}"  # type: ignore[union-attr]
                notify(find_block(self.store), message, run.id)
                self.seen.add(run.id)
        end_abandoned_tasks()

    async def keep_looking(self) -> None:
        while True:
            try:
                await asyncio.to_thread(self.look)
            except httpx.HTTPError as error:
                log.warning("Cannot ask Prefect how the runs are doing: %s", type(error).__name__)
            await asyncio.sleep(WATCH_SECONDS)

    def _runs(self, *states: str, since: datetime | None = None) -> list[FlowRun]:
        """The newest runs in these states, less those that entered them before `since`."""
        wanted = FlowRunFilter.model_validate(
            {"deployment_id": {"any_": self.deployment_ids}} | in_states(*states)
        )
        with get_client(sync_client=True) as client:
            runs = client.read_flow_runs(
                flow_run_filter=wanted, sort=FlowRunSort.EXPECTED_START_TIME_DESC, limit=50
            )
        return [run for run in runs if not since or (run.state and run.state.timestamp >= since)]
