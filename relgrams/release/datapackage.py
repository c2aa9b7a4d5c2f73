"""What a release says of itself: `datapackage.json`, the dataset card and `views.sql`."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.table import Column, Table
from relgrams.schemas.views import views_over

Manifest = dict[str, Any]

_GROUPS = {
    True: (
        "Main tables",
        "Build on these. Their columns keep their names and meanings from version to version.",
    ),
    False: (
        "Model internals",
        "The queries and the models use these. A new version may change or drop them.",
    ),
}


def table_files(manifest: Mapping[str, Any]) -> dict[str, list[str]]:
    """The relative paths of each table's files."""
    files: dict[str, list[str]] = {}
    for resource in manifest["resources"]:
        if "table" in resource:
            files.setdefault(resource["table"], []).append(resource["path"])
    return files


def table_schema(table: Table, *, wording: bool) -> dict[str, Any]:
    """`table` in the Table Schema of the Data Package standard."""
    return {"fields": [_field(column, wording) for column in table.columns], "primaryKey": list(table.key)}


def main_first(tables: Iterable[Table]) -> list[Table]:
    """The main tables, then the model internals, each in the order of the pipeline."""
    return sorted(tables, key=lambda table: not table.main)


def table_role(table: Table) -> str:
    return "main" if table.main else "model internal"


def _field(column: Column, wording: bool) -> dict[str, Any]:
    dtype = column.dtype
    kinds = {
        "integer": dtype.is_integer(),
        "number": dtype.is_float(),
        "boolean": dtype == pl.Boolean,
        "date": dtype == pl.Date,
        "datetime": dtype == pl.Datetime,
        "object": dtype == pl.Struct,
        "array": dtype.is_nested(),
        "string": True,
    }
    limits = {"minimum": column.low, "maximum": column.high, "enum": column.choices}
    required = not column.nullable and (wording or not column.wording)
    return {
        "name": column.name,
        "type": next(kind for kind, fits in kinds.items() if fits),
        "description": column.meaning,
        "constraints": {"required": required}
        | {key: value for key, value in limits.items() if value is not None},
    }


def data_dictionary(tables: Iterable[Table], heading: str) -> str:
    """Each table's columns, in Markdown: first the main tables, then the model internals."""
    ordered = main_first(tables)
    return "\n".join(
        f"{heading} {title}\n\n{purpose}\n\n{_columns_of([t for t in ordered if t.main == main], heading + '#')}"
        for main, (title, purpose) in _GROUPS.items()
    )


def _columns_of(tables: Iterable[Table], heading: str) -> str:
    lines = []
    for table in tables:
        links = "".join(f" {_code(ref.columns)} → `{ref.table}`." for ref in table.references)
        lines += [
            f"{heading} {table.name}\n",
            f"A row is {table.row}. Key: {_code(table.key)}.{links}\n",
            "| Column | Type | Meaning |\n|---|---|---|",
            *map(_dictionary_row, table.columns),
            "",
        ]
    return "\n".join(lines)


def _dictionary_row(column: Column) -> str:
    kind = type_name(column.dtype) + ", or null" * column.nullable
    return f"| `{column.name}` | {kind} | {column.meaning.replace('|', '&#124;')} |"


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def type_name(dtype: Any) -> str:
    if isinstance(dtype, pl.List | pl.Array):
        return f"List of {type_name(dtype.inner)}"
    if isinstance(dtype, pl.Struct):
        return f"Struct ({', '.join(field.name for field in dtype.fields)})"
    return str(dtype.base_type())


def dataset_card(manifest: Manifest, dates: tuple[Any, Any]) -> str:
    about = manifest["relgrams"]
    tables = [TABLES[name] for name in table_files(manifest)]
    rows = {table.name: about["tables"][table.name]["rows"] for table in tables}
    period = f", dated {dates[0]} to {dates[1]}" if dates[0] else ""
    wording = (
        "It quotes the articles, so their publishers' terms apply to it."
        if about["settings"]["publish"]["wording"]
        else "The articles' wording is left out: titles, sentences and surface spans are null."
    )
    listing = "\n".join(
        f"| [{table.name}](#{table.name}) | {rows[table.name]:,} | {table.row} |"
        for table in tables
        if table.main
    )
    internals = ", ".join(f"[{table.name}](#{table.name})" for table in tables if not table.main)
    return f"""# relgrams release {manifest["version"]}

Rel-grams, event templates and facts from {rows["documents"]:,} articles{period}. {wording}

No person has checked these rows. Models and rules made them, so some are misreadings. A fact's probability is the
probability that the corpus reports it, which is not the probability that it is true.

- Models: {", ".join(f"`{name}` ({version})" for name, version in about["models"].items())}
- `datapackage.json` has each file's checksum, the settings, the seed, the library versions and each table's lineage.
- `validation.json` has the result of every check.
- `views.sql` names every table for DuckDB: in this folder, run `duckdb -init views.sql`.

The files are plain Parquet, as in `polars.read_parquet("facts.parquet")`. A large table is a folder of them.

| Table | Rows | A row is |
|---|--:|---|
{listing}

The other tables are model internals: {internals}.

{data_dictionary(tables, "##")}"""


def views_sql(manifest: Mapping[str, Any], base: str = "") -> str:
    """DuckDB views over the files under `base`. Each file is listed, since HTTP has no globs."""

    def literal(path: str) -> str:
        return "'" + (base + path).replace("'", "''") + "'"

    tables = {
        name: f"SELECT * FROM read_parquet([{', '.join(map(literal, paths))}])"
        for name, paths in table_files(manifest).items()
    }
    queries = tables | {name: " ".join(query.split()) for name, query in views_over(tables).items()}
    return "".join(f'CREATE OR REPLACE VIEW "{name}" AS {query};\n' for name, query in queries.items())
