"""The Prefect server that a run reports to: the configured one, or else Prefect's own, embedded here."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from filelock import FileLock
from prefect import get_client
from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.settings import get_current_settings, temporary_settings

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.flows.database import blank_database
from relgrams.flows.retrying import Retrying
from relgrams.serving.guard import Guard
from relgrams.serving.listen import bind, listening
from relgrams.serving.settings import USER, ServeSettings
from relgrams.store.layout import Store


def is_configured() -> bool:
    return bool(get_current_settings().api.url)


@contextmanager
def prefect_server(store: Store, serve: ServeSettings | None = None) -> Iterator[str]:
    """Yields the address of the server's UI.

    With `serve`, an embedded server has its UI and scheduler. Without, it is this run's alone: on a free
    loopback port, under a password that nobody else has. Its history is kept in the store, unless Prefect's
    settings name a database.
    """
    current = get_current_settings()
    if is_configured():
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                raise RelgramsError(
                    f"The Prefect server at {without_secrets(str(current.api.url))} does not answer ({error}). "
                    "Start it, or unset PREFECT_API_URL to use an embedded one."
                )
        yield without_secrets(str(current.ui_url))
        return

    from prefect.server.api.server import create_app

    private = ServeSettings.model_validate({"password": secrets.token_hex()})
    settings = serve or private
    listener = bind(settings.host, serve.prefect_port if serve else 0)
    address = settings.address(listener.getsockname()[1])
    credentials = settings.password and f"{USER}:{settings.password.get_secret_value()}"
    store.prefect.mkdir(exist_ok=True)
    changes: Any = {
        "api.url": f"{address}/api",
        "api.auth_string": credentials,
        "server.api.auth_string": credentials,
        "server.api.cors_allowed_origins": address,
        "server.ui.enabled": bool(serve),
        "server.ui.api_url": "/api",
        "server.ui.static_directory": str(store.prefect / "ui"),
        "server.ui.show_promotional_content": False,
        "server.register_blocks_on_start": bool(serve),
        # Or a run, which registers no blocks, would leave a note for `serve` that they are registered.
        "server.memoize_block_auto_registration": False,
    }
    file, database = store.prefect / "prefect.db", current.server.database.connection_url
    ours = not database or database.get_secret_value().endswith(str(current.home / "prefect.db"))
    if ours:
        changes["server.database.connection_url"] = f"sqlite+aiosqlite:///{file}"
    with ExitStack() as stack:
        stack.enter_context(temporary_settings(changes))
        # Two servers that migrate one new database at once both fail.
        with (
            FileLock(store.prefect / "lock"),
            blank_database(file, stays_blank=not serve) if ours else nullcontext(),
        ):
            app = Retrying(create_app(ephemeral=not serve, ignore_cache=True))
            stack.enter_context(listening(Guard(app, settings, challenge=False), listener))
        stack.callback(EventsWorker.drain_all, timeout=10)
        stack.callback(APILogWorker.drain_all, timeout=10)
        yield address
