"""Write the pages of the manual that follow from the code: `python docs/generate.py`."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import polars as pl
import typer.main

from relgrams.cli.main import app
from relgrams.reference import default_in_toml, one_line, sections
from relgrams.release.datapackage import type_name
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.table import Column, Table
from relgrams.schemas.views import VIEWS

Item = TypeVar("Item", bound=Hashable)

NOTICE = "<!-- Written by `make docs`. Edit the code that it describes. -->\n"
MOST_CHOICES = 8
"""A column's possible values are listed if they are so few."""

TABLES_INTRODUCTION = """# Tables

The main tables keep their columns from version to version. Model internals may change. Each release's `README.md`
describes every column of both. A `?` after a type means that the column may be null.
"""
VIEWS_INTRODUCTION = """## Views

Read the Rel-grams through these, with `release.table`, `relgrams sql` or `views.sql`. A pair has a row for each
distance `k` at which its `count` grows; `shared` counts the occurrences that share an argument.
"""
COMMANDS_INTRODUCTION = """# Commands

Rows go to standard output; progress and notes go to standard error. `relgrams COMMAND --help` lists all of a
command's options.
"""
SETTINGS_INTRODUCTION = """# Settings

`relgrams init` writes these to `relgrams.toml`. A variable such as `RELGRAMS_GRAMS__WINDOW=5` overrides the file,
and `--set grams.window=5` overrides both. `RELGRAMS_CONFIG` names another file, `RELGRAMS_DATA` the store, and
`RELGRAMS_CACHE` the folder for downloads.
"""


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Empty if there are no rows."""
    names, body = list(header), [[cell.replace("|", "&#124;") for cell in row] for row in rows]
    first, *rest = (f"| {' | '.join(row)} |" for row in [names, *body])
    return "\n".join([first, "|---" * len(names) + "|", *rest, ""]) if body else ""


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def repeated(items: Iterable[Item], times: int) -> list[Item]:
    return [item for item, count in Counter(items).items() if count >= times]


class ColumnRow(NamedTuple):
    column: str
    type: str
    meaning: str

    @classmethod
    def of(cls, column: Column) -> "ColumnRow":
        choices = [choice for choice in column.choices or () if f"`{choice}`" not in column.meaning]
        listed = 0 < len(choices) == len(column.choices or ()) <= MOST_CHOICES
        meaning = f"{column.meaning.removesuffix('.')}: {code(choices)}." if listed else column.meaning
        return cls(f"`{column.name}`", type_name(column.dtype) + "?" * column.nullable, meaning)


def tables_page() -> Iterator[str]:
    published = [table for table in TABLES.values() if table.published]
    main = [table for table in published if table.main]
    rows = repeated((ColumnRow.of(column) for table in main for column in table.columns), 2)
    # A name with two meanings is described in each table that has it.
    shared = [row for row in rows if row.column not in repeated((row.column for row in rows), 2)]
    yield TABLES_INTRODUCTION
    yield "## Columns of several tables\n"
    yield markdown_table(["Column", "Type", "Meaning"], shared)
    yield "## Main tables\n"
    for table in main:
        yield from _main_table(table, shared)
    yield "## Model internals\n"
    yield "".join(f"- **{table.name}**: {table.row}.\n" for table in published if not table.main)
    yield VIEWS_INTRODUCTION
    context = pl.SQLContext({table.name: table.empty() for table in published})
    views = ([f"`{name}`", code(context.execute(query).collect_schema())] for name, query in VIEWS.items())
    yield markdown_table(["View", "Columns"], views)


def _main_table(table: Table, shared: list[ColumnRow]) -> Iterator[str]:
    rows = [ColumnRow.of(column) for column in table.columns]
    common = ", ".join(row.column for row in rows if row in shared)
    yield f"### {table.name}\n"
    yield (
        f"A row is {table.row}. Key: {code(table.key)}." + f" Shared columns: {common}." * bool(common) + "\n"
    )
    yield markdown_table(["Column", "Type", "Meaning"], (row for row in rows if row not in shared))


class Option(NamedTuple):
    """A command's argument or option."""

    written: str
    meaning: str
    panel: str | None
    """The heading that `--help` gives it, if it belongs to a group."""

    @classmethod
    def of(cls, parameter: Any) -> "Option":
        meaning = (parameter.help or "").replace("\\<", "<")
        if parameter.param_type_name != "option":
            return cls(code([(parameter.metavar or parameter.name).upper().strip("[]")]), meaning, None)
        if parameter.default and not parameter.secondary_opts:
            meaning += f" Default: `{parameter.default}`."
        names = [*parameter.opts, *parameter.secondary_opts]
        return cls(code(names), meaning, parameter.rich_help_panel)


def commands_page() -> Iterator[str]:
    commands = typer.main.get_command(app).commands  # type: ignore[attr-defined]
    options = {name: list(map(Option.of, command.params)) for name, command in commands.items()}
    every = [option for own in options.values() for option in own if option.written.startswith("`-")]
    shared = repeated(every, 3)
    yield COMMANDS_INTRODUCTION
    for panel in dict.fromkeys(option.panel for option in shared):
        yield f"## {panel or 'Shared options'}\n"
        listed = [one for one in shared if one.panel == panel]
        if panel:
            users = (name for name, own in options.items() if any(option.panel == panel for option in own))
            yield f"These are options of {code(users)}.\n"
        if panel == "Reading files":
            yield f"Each is a [setting](settings.md#reading): {', '.join(one.written for one in listed)}.\n"
        else:
            yield markdown_table(["Option", "Meaning"], (one[:2] for one in listed))
    for name, command in commands.items():
        common = ", ".join(one.written for one in options[name] if one in shared and not one.panel)
        yield f"## {name}\n"
        yield one_line(command.help) + f" Shared options: {common}." * bool(common) + "\n"
        yield markdown_table(["Argument", "Meaning"], (one[:2] for one in options[name] if one not in shared))


def settings_page() -> Iterator[str]:
    yield SETTINGS_INTRODUCTION
    for name, meaning, fields in sections():
        yield f"## [{name}]\n\n{meaning}\n" if name and fields else ""
        rows = (
            [f"`{key}`", code(filter(None, [default_in_toml(field)])), one_line(field.description)]
            for key, field in fields.items()
        )
        yield markdown_table(["Setting", "Default", "Meaning"], rows)


def pages() -> dict[Path, str]:
    written = {"tables.md": tables_page(), "commands.md": commands_page(), "settings.md": settings_page()}
    return {
        Path(__file__).with_name(name): NOTICE + "\n".join(filter(None, blocks))
        for name, blocks in written.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
