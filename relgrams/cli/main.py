"""The `relgrams` command."""

import io
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from relgrams.cli import grams, reading, releases, running, serving, sql, templates, world
from relgrams.console import note
from relgrams.errors import RelgramsError

app = typer.Typer(
    help="Rel-grams, event templates and facts from a news archive, as validated Parquet. Start with `demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _panel, _modules in {
    "Build": (running, reading),
    "Query": (sql, grams, templates, world),
    "Operate": (serving, releases),
}.items():
    for _module in _modules:
        for _command in _module.app.registered_commands:
            _command.rich_help_panel = _panel
        app.add_typer(_module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"relgrams {version('relgrams')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def main() -> None:
    """Run a command. What the user can put right ends it with one message and no traceback."""
    import_module("relgrams.gc_tuning")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a locale may have no `é`
        sys.stdout.reconfigure(errors="replace")
    log = logging.getLogger("relgrams")
    log.handlers, log.propagate = [_Notes(logging.WARNING)], False
    # Prefect's own lines go to its UI. Here they would repeat each error, with a traceback.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    os.environ.setdefault("PREFECT_LOGGING_EXTRA_LOGGERS", "relgrams")
    os.environ.setdefault("PREFECT_LOGGING_TO_API_WHEN_MISSING_FLOW", "ignore")
    # SIGTERM does what Ctrl-C does, so that a run records its end and the servers close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="relgrams")
    except (RelgramsError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(1)
