"""`relgrams read`, and the options that tell any command how to read files."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from relgrams.cli.options import Config, Json, Set, settings_from
from relgrams.cli.output import MOST_ROWS_SHOWN, excerpt, print_rows
from relgrams.console import note
from relgrams.errors import RelgramsError

app = typer.Typer()

EXCERPT = 200


Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, globs or URLs.")]
Reading = dict[str, str | None]
"""The options below, each under its setting's name, for `settings_from`."""

_OPTIONS = {
    "text_column": ("NAME", "The column of the articles' text."),
    "date_column": ("NAME", "The column of their dates."),
    "id_column": ("NAME", "The column of their ids."),
    "title_column": ("NAME", "The column of their headlines."),
    "url_column": ("NAME", "The column of their addresses."),
    "updated_column": ("NAME", "The column of their last change."),
    "publisher_column": ("NAME", "The column of their publishers."),
    "byline_column": ("NAME", "The column of their authors."),
    "section_column": ("NAME", "The column of their sections."),
    "date_order": ("ORDER", "How to read 01/02/2024: day-first or month-first."),
    "format": ("FORMAT", "The format of every file, such as json, csv, text or html."),
    "encoding": ("NAME", "The encoding of text, such as cp1250."),
}


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that say how to read files. It gets them together, as its `reading`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        reading = {f"reading.{name}": given.pop(name) for name in _OPTIONS}
        command(reading=reading, **given)

    parameters = [own for own in signature(command).parameters.values() if own.name != "reading"]
    for name, (metavar, meaning) in _OPTIONS.items():
        option = typer.Option(
            "--" + name.replace("_", "-"), metavar=metavar, help=meaning, rich_help_panel="Reading files"
        )
        parameters.append(
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option])
        )
    with_options.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


@app.command()
@reads_files
def read(
    reading: Reading,
    paths: Paths,
    stable_ids: Annotated[
        bool, typer.Option("--stable-ids", help="An id means the same article in every file of a source.")
    ] = False,
    as_json: Json = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Show documents as a run would see them. Nothing is stored."""
    import polars as pl

    from relgrams.corpus.preview import Preview
    from relgrams.corpus.sources import given_path
    from relgrams.reading.records import articles_in, read_records

    settings, preview = settings_from(config, assignments, reading), Preview()
    given = [one for path in paths for one in given_path(path, settings, stable_ids=stable_ids)]
    files = ((one.file.name, preview.watch(one, read_records(one.file, one.settings))) for one in given)
    shown, total, failure = [], 0, None
    try:
        for batch in articles_in(files):
            if as_json:
                print_rows(batch, as_json=True)
            elif total < MOST_ROWS_SHOWN:
                shown.append(batch.head(MOST_ROWS_SHOWN - total).with_columns(excerpt("text", EXCERPT)))
            total += batch.height
    except RelgramsError as error:
        failure = error
    preview.warn()
    if shown and total:
        print_rows(
            pl.concat(shown), as_json=False, columns=["source_id", "date", "publisher", "title", "text"]
        )
    if not as_json and (total or not failure):
        first = f" These are the first {MOST_ROWS_SHOWN}." if total > MOST_ROWS_SHOWN else ""
        note(f"{total:,} article{'s' * (total != 1)}.{first} --json prints every text in full.")
    if failure:
        raise failure
