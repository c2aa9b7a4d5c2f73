"""A corrupt table stops the run, names its fault, and leaves `latest.json` alone."""

import re
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgrams.expectations.checks import checks_of
from relgrams.expectations.suite import ValidationFailed, validate
from relgrams.schemas.catalogue import TABLES
from relgrams.store.artifacts import Artifact
from tests.running import pointer, run


@pytest.fixture(scope="module")
def frames(built):
    artifacts = [Artifact(record.parent) for record in built.glob("artifacts/*/*/artifact.json")]
    return {name: table.scan().collect() for artifact in artifacts for name, table in artifact.tables.items()}


def with_rows(name, rows):
    """A table that this corpus leaves empty gets a made-up row to corrupt."""
    if rows.height:
        return rows
    return pl.select(
        pl.lit(column.choices[0] if column.choices else 1).cast(column.dtype, strict=False).alias(column.name)
        for column in TABLES[name].columns
    )


def first_row(rows, name, value):
    return rows.with_columns(
        pl.when(pl.int_range(pl.len()) == 0)
        .then(pl.lit(value))
        .otherwise(name)
        .cast(rows.schema[name])
        .alias(name)
    )


def corrupt(table, rows):
    """One fault of each kind that the table can have, with the rule that each breaks."""
    required = [column.name for column in table.columns if not column.nullable][-1]
    rules = [f"({', '.join(table.key)}) is unique", f"{required} is never null"]
    for column in [column for column in table.columns if column.low is not None and column.name != required][
        -1:
    ]:
        rows = first_row(rows, column.name, column.low - 1)
        rules.append(f"{column.name} is at least {column.low}")
    for reference in table.references[:1]:
        stray = rows.drop_nulls(reference.columns[1:]).tail(1)
        name = reference.columns[0]
        rows = pl.concat(
            [rows, first_row(stray, name, "nobody" if rows.schema[name] == pl.String else 2**31 - 2)]
        )
        rules.append(f"refers to a row of {reference.table}")
    return pl.concat([rows, rows.head(1), first_row(rows.head(1), required, None)]), rules


@pytest.mark.parametrize("name", TABLES)
def test_each_table_is_checked_for_keys_nulls_ranges_references_and_types(frames, name):
    table, lazy = TABLES[name], {other: rows.lazy() for other, rows in frames.items()}
    rows, rules = corrupt(table, with_rows(name, frames[name]))
    with pytest.raises(ValidationFailed) as failure:
        validate(table, lazy | {name: rows.lazy()})
    message = str(failure.value)
    assert [rule for rule in [f"The table {name} ", *rules, '    {"'] if rule not in message] == []
    with pytest.raises(ValidationFailed, match=f"types are as declared(.|\n)*{table.key[0]}: Null"):
        validate(table, lazy | {name: lazy[name].with_columns(pl.lit(None).alias(table.key[0]))})


@pytest.mark.parametrize(
    ("stage", "name", "change", "rule"),
    [
        ("count", "layer_pairs", lambda rows: rows.with_columns(documents=1000 - pl.col("k")), "grow"),
        ("count", "layer_tuples", lambda rows: rows.clear(), "offending"),
        ("infer", "facts", lambda rows: rows.with_columns(pl.col("mentions") + 1), "mentions report"),
    ],
)
def test_a_stage_that_goes_wrong_publishes_nothing(data, archive, monkeypatch, stage, name, change, rule):
    from relgrams.store import artifacts

    write, before = artifacts._conformed, pointer(data)

    def faulty(table, parts):
        if table.name == name:
            parts = [change(part) for part in ([parts] if isinstance(parts, artifacts.Frame) else parts)]
        return write(table, parts)

    monkeypatch.setattr(artifacts, "_conformed", faulty)
    with pytest.raises(ValidationFailed, match=re.compile(f"The table {name} .*{rule}", re.S)):
        run(data, archive, redo=[stage])
    assert pointer(data) == before
    assert [path.name for path in Path(data, "releases").glob("*/")] == [before]
    assert run(data, archive)[0].status == "unchanged"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from("abc"), st.none() | st.sampled_from("xy"), st.none() | st.sampled_from("xy")
        ),
        max_size=8,
    ),
    st.booleans(),
)
def test_the_key_check_finds_exactly_the_repeats_in_any_order(keys, in_order):
    table = TABLES["id_changes"]
    rows = pl.DataFrame(keys, schema=dict.fromkeys(table.key, pl.String), orient="row")
    (check,) = (check for check in checks_of(table) if check.statement.endswith("is unique"))
    found = check.broken((rows.sort(table.key) if in_order else rows).lazy()).collect()
    assert set(found.select(table.key).rows()) == {key for key in keys if keys.count(key) > 1}
