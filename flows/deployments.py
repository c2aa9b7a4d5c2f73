"""Serving the daily and backfill deployments."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import StateType
from prefect.exceptions import TerminationSignal
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.states import Crashed
from prefect.types.entrypoint import EntrypointType

from relgrams.flows.scheduled import backfill, daily
from relgrams.serving.settings import ServeSettings

POLL_SECONDS = 2


def serve_deployments(settings: ServeSettings, suffix: str, ready: Callable[[], None]) -> None:
    """Run the deployments' flow runs, one at a time, until a signal comes. `suffix` ends their names."""
    # The schedule stays on while we are down, so a run that falls due meanwhile starts late and is not lost.
    runner = Runner(name="relgrams", limit=1, pause_on_shutdown=False, query_seconds=POLL_SECONDS)
    schedule = Cron(settings.cron, timezone=settings.timezone)
    by_module = EntrypointType.MODULE_PATH
    deployments = [
        daily.to_deployment(f"daily{suffix}", schedule=schedule, entrypoint_type=by_module),
        backfill.to_deployment(f"backfill{suffix}", entrypoint_type=by_module),
    ]
    _resume([runner.add_deployment(deployment) for deployment in deployments])  # type: ignore[misc, arg-type]
    ready()
    with suppress(KeyboardInterrupt, TerminationSignal):
        asyncio.run(runner.start())


def _resume(deployment_ids: list[UUID]) -> None:
    """Start again each run that was under way when we last stopped. It redoes no finished work."""
    unfinished = {"any_": [StateType.PENDING, StateType.RUNNING, StateType.CANCELLING]}
    interrupted = FlowRunFilter.model_validate(
        {"deployment_id": {"any_": deployment_ids}, "state": {"type": unfinished}}
    )
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(flow_run_filter=interrupted):
            client.set_flow_run_state(
                run.id, Crashed(message="`relgrams serve` stopped during this run."), force=True
            )
            if run.deployment_id and run.state_type != StateType.CANCELLING:
                client.create_flow_run_from_deployment(run.deployment_id, parameters=run.parameters)
