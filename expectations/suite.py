"""A table's Great Expectations suite.

Great Expectations has no Polars engine, and batches of pandas would miss a key that repeats across them. So
Polars counts the rows that break each check, exactly, and the suite expects every count to be zero.
"""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.expectations.checks import checks_of
from relgrams.schemas.table import Table

ROWS_SHOWN = 3
_TYPES = "the columns and their types are as declared"


class ValidationFailed(RelgramsError):
    """A table breaks a rule."""


def validate(table: Table, frames: Mapping[str, pl.LazyFrame]) -> dict[str, Any]:
    """Run `table`'s suite and return its results, or raise. `frames` holds it and the tables it refers to."""
    rows = frames[table.name]
    found = rows.collect_schema()
    mistyped = sorted(f"{name}: {dtype}" for name, dtype in set(found.items()) ^ set(table.schema.items()))
    checks = [] if mistyped else checks_of(table)

    by_row = [
        check.broken.sum().alias(check.statement) for check in checks if isinstance(check.broken, pl.Expr)
    ]
    counts = {_TYPES: len(mistyped)} | (rows.select(by_row).collect().row(0, named=True) if by_row else {})
    counts |= {
        check.statement: check.offenders(table.name, frames).select(pl.len()).collect().item()
        for check in checks
        if check.reads
    }

    verdicts = _all_zero(table.name, tuple(counts.items()))
    if failed := [statement for statement in counts if not verdicts[statement]]:
        samples = {
            c.statement: _sample(c.offenders(table.name, frames), table)
            for c in checks
            if c.statement in failed
        } | {_TYPES: mistyped}
        raise ValidationFailed(
            f"Validation failed, so nothing was published. The table {table.name} breaks:"
            + "".join(
                f"\n- the rule that {statement} ({counts[statement]:,} offending):"
                + "".join(f"\n    {row}" for row in samples[statement])
                for statement in failed
            )
        )
    return {
        "success": True,
        "expectations": [
            {"rule": rule, "offending_rows": counts[rule], "success": verdicts[rule]} for rule in counts
        ],
    }


@cache
def _all_zero(name: str, counts: tuple[tuple[str, int], ...]) -> Mapping[str, bool]:
    """A suite's verdicts on these counts. A table's sound shards all have the same, so it runs once for them."""
    return run_suite(name, dict(counts), {statement: (0, 0) for statement, _ in counts})


def _sample(offenders: pl.LazyFrame, table: Table) -> list[str]:
    """A few rows, without the articles' wording, since errors travel to logs and notifications."""
    wording = [column.name for column in table.columns if column.wording]
    rows = offenders.drop(wording, strict=False).head(ROWS_SHOWN).collect()
    return [json.dumps(row, default=str, ensure_ascii=False)[:600] for row in rows.iter_rows(named=True)]


def run_suite(
    name: str, measures: Mapping[str, float], bounds: Mapping[str, tuple[float, float | None]]
) -> dict[str, bool]:
    """Whether each measure that has bounds lies within them."""
    import great_expectations as gx
    import pandas as pd

    batches = _batches()
    expect = gx.expectations.ExpectColumnMaxToBeBetween
    suite = gx.ExpectationSuite(
        name, [expect(column=key, min_value=low, max_value=high) for key, (low, high) in bounds.items()]
    )
    outcome = batches.get_batch({"dataframe": pd.DataFrame([measures])}).validate(suite)
    return {result.expectation_config.kwargs["column"]: bool(result.success) for result in outcome.results}


@cache
def _batches() -> Any:
    import great_expectations as gx
    from great_expectations.data_context.types import base

    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=base.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    source = gx.get_context(project_config=config, mode="ephemeral").data_sources.add_pandas("relgrams")
    return source.add_dataframe_asset("offending_rows").add_batch_definition_whole_dataframe("table")
