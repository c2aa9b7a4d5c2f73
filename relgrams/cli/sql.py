"""`relgrams sql`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from relgrams.cli.options import DEFAULT_DATA, Data, Json, Version
from relgrams.cli.output import print_rows
from relgrams.console import note
from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    parquet = "parquet"


@app.command()
def sql(
    query: Annotated[str, typer.Argument(help="SQL in Polars' dialect. `SHOW TABLES` lists the tables.")],
    data: Data = DEFAULT_DATA,
    version: Version = None,
    as_json: Json = False,
    format: Annotated[
        Format | None, typer.Option(help="By default a table, or what --output's ending says.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
    ] = None,
) -> None:
    """Run SQL over the release's tables, and the views `unigrams` and `bigrams`."""
    import relgrams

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

    rows = relgrams.open(data, version).sql(query)
    target = output or sys.stdout.buffer
    if format is Format.csv:
        for_spreadsheets(rows).write_csv(target, include_bom=bool(output))
    elif format is Format.parquet:
        rows.write_parquet(target)
    elif format is Format.jsonl:
        rows.write_ndjson(target)
    else:
        print_rows(rows, as_json=False)
    if output:
        note(f"Wrote {rows.height:,} rows to {output}.")


def for_spreadsheets(rows: "pl.DataFrame") -> "pl.DataFrame":
    """Nested values as JSON, and an apostrophe before any text that a spreadsheet would run as a formula."""
    import json

    import polars as pl

    nested = [
        pl.Series(
            name,
            [
                value if value is None else json.dumps(value, default=str, ensure_ascii=False)
                for value in rows[name].to_list()
            ],
            pl.String,
        )
        for name, dtype in rows.schema.items()
        if dtype.is_nested()
    ]
    return rows.with_columns(nested).with_columns(
        pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}")
    )
