"""`relgrams sql`."""

from typing import TYPE_CHECKING, Annotated

import typer

from relgrams.cli.options import Json, queries
from relgrams.cli.output import FormatOption, Output, chosen_format, write_rows

if TYPE_CHECKING:
    from relgrams.query.release import Release

app = typer.Typer()


@app.command()
@queries
def sql(
    release: "Release",
    query: Annotated[str, typer.Argument(help="SQL in Polars' dialect. `SHOW TABLES` lists the tables.")],
    as_json: Json = False,
    format: FormatOption = None,
    output: Output = None,
) -> None:
    """Run SQL over the release's tables, and the views `unigrams` and `bigrams`."""
    chosen = chosen_format(as_json, format, output)
    write_rows(release.sql(query), chosen, output)
