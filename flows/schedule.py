"""The daily run's schedule, which the settings give and the Prefect UI may edit."""

import asyncio
from datetime import timedelta

from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.schedules import CronSchedule
from pydantic import ValidationError

from relgrams.errors import RelgramsError
from relgrams.serving.settings import ServeSettings


def check_cron(settings: ServeSettings) -> None:
    """Refuse what Prefect would, and what it would read as never or as several runs a minute."""
    from prefect.server.schemas import schedules

    try:
        schedule = schedules.CronSchedule(cron=settings.cron, timezone=settings.timezone)
        first, second = asyncio.run(schedule.get_dates(n=2))
    except ValueError as error:
        cause = (
            "is no cron expression" if isinstance(error, ValidationError) else "names no day that will come"
        )
        raise RelgramsError(f"serve.cron, {settings.cron!r}, {cause}. Write one like '0 5 * * *'.") from error
    if second - first < timedelta(minutes=1):
        raise RelgramsError(
            f"serve.cron, {settings.cron!r}, would start several runs a minute, since Prefect reads a sixth field "
            "as seconds. Write five: minute, hour, day, month and day of the week."
        )


def written(cron: str, timezone: str | None) -> str:
    return f"{cron} ({timezone or 'UTC'})"


def described(deployment: DeploymentResponse, settings: ServeSettings) -> str:
    """When the deployment runs, and who said so if it was not the settings."""
    active = [entry.schedule for entry in deployment.schedules if entry.active and not deployment.paused]
    found = [
        written(each.cron, each.timezone) if isinstance(each, CronSchedule) else str(each) for each in active
    ]
    if found == [written(settings.cron, settings.timezone)]:
        return found[0]
    return f"{'; '.join(found) or 'off'}, as set in the Prefect UI"
