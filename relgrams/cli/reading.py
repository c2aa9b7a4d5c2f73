"""`relgrams read`, and the options that tell any command how to read files."""

from typing import Annotated, Any

import typer

from relgrams.cli.options import Config, Json, Set, settings_from
from relgrams.cli.output import MOST_ROWS_SHOWN, note, print_rows

app = typer.Typer()

EXCERPT = 200


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning, rich_help_panel="Reading files")


Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, globs or URLs.")]
TextColumn = Annotated[str | None, _option("--text-column", "NAME", "The column of the articles' text.")]
DateColumn = Annotated[str | None, _option("--date-column", "NAME", "The column of their dates.")]
IdColumn = Annotated[str | None, _option("--id-column", "NAME", "The column of their ids.")]
TitleColumn = Annotated[str | None, _option("--title-column", "NAME", "The column of their headlines.")]
UrlColumn = Annotated[str | None, _option("--url-column", "NAME", "The column of their addresses.")]
UpdatedColumn = Annotated[str | None, _option("--updated-column", "NAME", "The column of their last change.")]
DateOrder = Annotated[
    str | None, _option("--date-order", "ORDER", "How to read 01/02/2024: day-first or month-first.")
]
Format = Annotated[
    str | None,
    _option("--format", "FORMAT", "json, csv, excel, parquet, text, html, feed, warc, nitf or sgml."),
]
Encoding = Annotated[str | None, _option("--encoding", "NAME", "The encoding of text, such as cp1250.")]


def reading_options(**options: str | None) -> dict[str, str | None]:
    """The options above, each under its setting's name, for `settings_from`."""
    return {f"reading.{name}": value for name, value in options.items()}


@app.command()
def read(
    paths: Paths,
    as_json: Json = False,
    text_column: TextColumn = None,
    date_column: DateColumn = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    url_column: UrlColumn = None,
    updated_column: UpdatedColumn = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Show documents as a run would see them. Nothing is stored."""
    import polars as pl

    from relgrams.reading.records import stream_articles

    options = reading_options(
        text_column=text_column,
        date_column=date_column,
        id_column=id_column,
        title_column=title_column,
        url_column=url_column,
        updated_column=updated_column,
        date_order=date_order,
        format=format,
        encoding=encoding,
    )
    text = pl.col("text").str.replace_all(r"\s+", " ")
    excerpt = (
        pl.when(text.str.len_chars() > EXCERPT)
        .then(text.str.head(EXCERPT).str.strip_chars_end() + "…")
        .otherwise(text)
    )
    shown, total = [], 0
    for batch in stream_articles(paths, settings_from(config, assignments, options).reading):
        if as_json:
            print_rows(batch, as_json=True)
        elif total < MOST_ROWS_SHOWN:
            shown.append(batch.head(MOST_ROWS_SHOWN - total).with_columns(excerpt))
        total += batch.height
    if shown and total:
        print_rows(pl.concat(shown), as_json=False, columns=["source_id", "date", "title", "text"])
    if not as_json:
        first = f" These are the first {MOST_ROWS_SHOWN}." if total > MOST_ROWS_SHOWN else ""
        note(f"{total:,} article{'s' * (total != 1)}.{first} --json prints every text in full.")
