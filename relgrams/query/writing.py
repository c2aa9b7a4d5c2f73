"""Rows made fit for a file that has fewer types than Parquet."""

import json

import polars as pl

SPREADSHEET_DIGITS = 15
FORMULA = r"\s*[=+\-@]|[\t\r]"
# A hexadecimal id may happen to be all digits, or to read as a power of ten.
FALSE_NUMBER = rf"\d{{{SPREADSHEET_DIGITS + 1},}}$|\d+[eE]\d+$"


def plain_values(rows: pl.DataFrame) -> pl.DataFrame:
    """Durations in ISO 8601, and bytes in hexadecimal."""
    return rows.with_columns(pl.col(pl.Duration).dt.to_string(), pl.col(pl.Binary).bin.encode("hex"))


def for_spreadsheets(rows: pl.DataFrame) -> pl.DataFrame:
    """Nested values as JSON, and an apostrophe before whatever a spreadsheet would run as a formula or round."""
    columns = [_as_text(column) for column in plain_values(rows)]
    guarded = [_guarded(column) if column.dtype == pl.String else column for column in columns]
    headers = _guarded(pl.Series(rows.columns, dtype=pl.String))
    return pl.DataFrame(column.alias(header) for column, header in zip(guarded, headers, strict=True))


def _as_text(column: pl.Series) -> pl.Series:
    if column.dtype.is_nested():
        values = [
            value if value is None else json.dumps(value, default=str, ensure_ascii=False)
            for value in column.to_list()
        ]
        return pl.Series(column.name, values, pl.String)
    too_long = column.dtype.is_integer() and (column.cast(pl.Float64).abs() >= 10**SPREADSHEET_DIGITS).any()
    if too_long:
        return "'" + column.cast(pl.String)
    return column.cast(pl.String) if column.dtype in (pl.Categorical, pl.Enum) else column


def _guarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^({FORMULA}|{FALSE_NUMBER})", "'${1}")


def without_formulas(rows: pl.DataFrame) -> pl.DataFrame:
    """For CSV that is meant for a program, but that someone may open in a spreadsheet."""
    return rows.with_columns(pl.col(pl.String).str.replace(f"^({FORMULA})", "'${1}"))
