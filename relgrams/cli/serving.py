"""The commands that set relgrams up to run unattended."""

import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from relgrams.cli.options import DEFAULT_DATA, Config, Data, settings_from
from relgrams.console import note
from relgrams.errors import RelgramsError

app = typer.Typer()

Host = Annotated[
    str | None, typer.Option(help="The address to listen on. Any but loopback needs a password.")
]
Port = Annotated[
    int | None, typer.Option(help="The port of the downloads and the explorer; by default 8400.")
]


@app.command()
def init(
    source: Annotated[
        str | None, typer.Argument(help="The folder, glob or URL that daily runs read.")
    ] = None,
    config: Config = None,
) -> None:
    """Write a commented `relgrams.toml`."""
    from relgrams.reference import settings_file
    from relgrams.settings import SETTINGS_FILE

    file = config or Path(SETTINGS_FILE)
    if file.exists():
        raise RelgramsError(f"{file} exists already. Move it away first, or name another file with --config.")
    if source and "://" not in source and file.resolve().parent != Path.cwd().resolve():
        source = str(Path(source).expanduser().absolute())
    file.write_text(settings_file(source), encoding="utf-8")
    note(f"Wrote {file}. {'Start' if source else 'Fill in [sources.news], then start'} `relgrams serve`.")


@app.command()
def serve(
    data: Data = DEFAULT_DATA,
    config: Config = None,
    host: Host = None,
    port: Port = None,
    prefect_port: Annotated[
        int | None, typer.Option(help="The port of the Prefect UI; by default 4200.")
    ] = None,
) -> None:
    """Run Prefect with its UI, the daily schedule, backfills, the downloads and the explorer."""
    options = {"host": host, "port": port, "prefect_port": prefect_port}
    # Flow runs are processes of their own, which find the store and the settings through these.
    os.environ["RELGRAMS_DATA"] = str(Path(data).expanduser().resolve())
    os.environ |= {f"RELGRAMS_SERVE__{name.upper()}": str(value) for name, value in options.items() if value}
    if config:
        os.environ["RELGRAMS_CONFIG"] = str(config.resolve())
    settings = settings_from(config, None)
    settings.serve.require_safe()
    if not settings.sources:
        note(
            "The settings name no source, so daily runs will have nothing to read. `relgrams init PATH` adds one."
        )

    from relgrams.flows.deployments import serve_deployments
    from relgrams.flows.schedule import check_cron
    from relgrams.flows.server import is_configured, prefect_server
    from relgrams.ids import digest
    from relgrams.serving.app import serving
    from relgrams.store.layout import Store
    from relgrams.tasks.notify import remember_block

    check_cron(settings.serve)
    store, web = Store(data).create(), settings.serve
    remember_block(store, settings.publish.notify)
    # On a shared server, two stores' deployments must not take each other's runs.
    suffix = f"-{digest(str(store.root), size=3)}" if is_configured() else ""
    with suppress(KeyboardInterrupt), serving(store, settings), prefect_server(store, web) as ui:

        def ready(schedule: str) -> None:
            note(f"Prefect UI:             {ui}")
            note(f"Explorer and downloads: {web.downloads}")
            note(f"Daily run:              {schedule}")
            note("Ready. Ctrl-C stops it.")

        serve_deployments(store, web, suffix, ready)


@app.command()
def explore(data: Data = DEFAULT_DATA, config: Config = None, host: Host = None, port: Port = None) -> None:
    """Serve the downloads and the explorer, and nothing else."""
    from relgrams.serving.app import serving
    from relgrams.store.layout import Store

    settings = settings_from(config, None, {"serve.host": host, "serve.port": port})
    settings.serve.require_safe()
    with suppress(KeyboardInterrupt), serving(Store(data).require(), settings):
        note(f"Explorer and downloads: {settings.serve.downloads}\nReady. Ctrl-C stops it.")
        signal.pause()
