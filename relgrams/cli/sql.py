"""`relgrams sql`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from relgrams.cli.options import Json, queries
from relgrams.cli.output import print_rows
from relgrams.console import note
from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    from relgrams.query.release import Release

app = typer.Typer()


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    parquet = "parquet"


@app.command()
@queries
def sql(
    release: "Release",
    query: Annotated[str, typer.Argument(help="SQL in Polars' dialect. `SHOW TABLES` lists the tables.")],
    as_json: Json = False,
    format: Annotated[
        Format | None, typer.Option(help="By default a table, or what --output's ending says.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
    ] = None,
) -> None:
    """Run SQL over the release's tables, and the views `unigrams` and `bigrams`."""
    from relgrams.query.writing import for_spreadsheets, plain_values

    endings = {
        ".jsonl": Format.jsonl,
        ".ndjson": Format.jsonl,
        ".csv": Format.csv,
        ".parquet": Format.parquet,
    }
    format = (
        Format.jsonl
        if as_json
        else format or (endings.get(output.suffix.lower()) if output else Format.table)
    )
    if output and format in (None, Format.table):
        raise RelgramsError(
            f"Cannot tell what to write to {output}. End its name in .jsonl, .csv or .parquet."
        )
    if format is Format.parquet and not output and sys.stdout.isatty():
        raise RelgramsError("Parquet is not for a terminal. Give --output FILE.")

    rows = release.sql(query)
    target = output or sys.stdout.buffer
    if format is Format.csv:
        for_spreadsheets(rows).write_csv(target, include_bom=bool(output))
    elif format is Format.parquet:
        rows.write_parquet(target)
    elif format is Format.jsonl:
        plain_values(rows).write_ndjson(target)
    else:
        print_rows(rows, as_json=False)
    if output:
        note(f"Wrote {rows.height:,} rows to {output}.")
