"""Rows on standard output, for programs or for people."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relgrams.console import many, note, printable
from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    import polars as pl

# Laying out a table costs about a millisecond a row, and nobody reads this many.
MOST_ROWS_SHOWN = 500


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    parquet = "parquet"


FormatOption = Annotated[
    Format | None, typer.Option(help="By default a table, or what --output's ending says.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")]

_ENDINGS = {".jsonl": Format.jsonl, ".ndjson": Format.jsonl, ".csv": Format.csv, ".parquet": Format.parquet}


def chosen_format(as_json: bool, format: Format | None, output: Path | None) -> Format:
    """What `--json`, `--format` and `--output` come to."""
    by_name = _ENDINGS.get(output.suffix.lower(), Format.table) if output else Format.table
    format = Format.jsonl if as_json else format or by_name
    if output and format is Format.table:
        raise RelgramsError(
            f"Cannot tell what to write to {output}. End its name in .jsonl, .csv or .parquet."
        )
    if format is Format.parquet and not output and sys.stdout.isatty():
        raise RelgramsError("Parquet is not for a terminal. Give --output FILE.")
    return format


def write_rows(
    rows: "pl.DataFrame", format: Format, output: Path | None, *, columns: Sequence[str] | None = None
) -> None:
    """Write to a file, or to standard output. A table for people has only `columns`."""
    from relgrams.query.writing import for_spreadsheets, plain_values

    # Polars would report a closed pipe as an error of its own, so Python writes to standard output.
    target = output or BytesIO()
    if format is Format.csv:
        for_spreadsheets(rows).write_csv(target, include_bom=bool(output))
    elif format is Format.parquet:
        rows.write_parquet(target)
    elif format is Format.jsonl:
        plain_values(rows).write_ndjson(target)
    else:
        print_rows(rows, as_json=False, columns=columns)
    if isinstance(target, BytesIO):
        sys.stdout.buffer.write(target.getbuffer())
    else:
        note(f"Wrote {many(rows.height, 'row')} to {output}.")


def print_rows(rows: "pl.DataFrame", as_json: bool, *, columns: Sequence[str] | None = None) -> None:
    """Print every column as JSON Lines, or `columns` (by default all) as a table for people."""
    if as_json:
        sys.stdout.flush()
        for batch in rows.iter_slices(50_000):
            sys.stdout.buffer.write(batch.write_ndjson().encode())
        return

    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = rows.select(columns or rows.columns).head(MOST_ROWS_SHOWN)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, dtype in shown.schema.items():
        table.add_column(Text(name), justify="right" if dtype.is_numeric() else "left", overflow="fold")
    for row in shown.iter_rows():
        table.add_row(*(Text(printable(_cell(value))) for value in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
    if rows.height > shown.height:
        note(f"These are the first {shown.height:,} of {rows.height:,} rows. --json prints them all.")


def excerpt(column: str, length: int) -> "pl.Expr":
    """A column of texts, each on one line and cut to `length`."""
    import polars as pl

    text = pl.col(column).str.replace_all(r"\s+", " ")
    cut = text.str.head(length).str.strip_chars_end() + "…"
    return pl.when(text.str.len_chars() > length).then(cut).otherwise(text)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, dict):
        return " ".join(map(_cell, value.values()))
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1 else str(round(value, 3))
    return "" if value is None else str(value)
