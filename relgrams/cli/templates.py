"""`templates` and `events`."""

import typer

import relgrams
from relgrams.cli.options import DEFAULT_DATA, Data, Json, Version
from relgrams.cli.output import print_rows

app = typer.Typer()


@app.command()
def templates(data: Data = DEFAULT_DATA, version: Version = None, as_json: Json = False) -> None:
    """Browse the event templates."""
    print_rows(relgrams.open(data, version).templates(), as_json)
