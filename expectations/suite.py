"""A table's Great Expectations suite.

Great Expectations has no Polars engine, and batches of pandas would miss a key that repeats across them. So
Polars counts the rows that break each check, exactly, and the suite expects every count to be zero.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import polars as pl
import polars.selectors as cs

from relgrams.errors import RelgramsError
from relgrams.expectations.checks import checks_of
from relgrams.schemas.table import Table

ROWS_SHOWN = 3
_TYPES = "the columns and their types are as declared"


class ValidationFailed(RelgramsError):
    """A table breaks a rule. The message quotes no article, since it travels to logs and notifications."""

    def __init__(self, message: str, table: str, keys: pl.DataFrame) -> None:
        super().__init__(message)
        self.table = table
        self.keys = keys
        """The distinct keys of the offending rows, with `text_id` and `doc_id` where the rows have them."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.table, self.keys)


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

    verdicts = dict(zip(counts, _are_zero(tuple(counts.values())), strict=True))
    if failed := [statement for statement in counts if not verdicts[statement]]:
        offenders = {c.statement: c.offenders(table.name, frames) for c in checks if c.statement in failed}
        samples = {statement: _sample(found) for statement, found in offenders.items()} | {_TYPES: mistyped}
        raise ValidationFailed(
            f"Validation failed, so nothing was published. The table {table.name} breaks:"
            + "".join(
                f"\n- the rule that {statement} ({counts[statement]:,} offending):"
                + "".join(f"\n    {row}" for row in samples[statement])
                for statement in failed
            ),
            table.name,
            _keys(offenders.values(), table),
        )
    return {
        "success": True,
        "expectations": [
            {"rule": rule, "offending_rows": counts[rule], "success": verdicts[rule]} for rule in counts
        ],
    }


@cache
def _are_zero(counts: tuple[int, ...]) -> list[bool]:
    """The suite's verdicts on these counts. All sound tables with as many checks have the same, so it runs once."""
    return within_bounds(counts, [0] * len(counts), most=0)


def _sample(offenders: pl.LazyFrame) -> list[str]:
    """A few rows' numbers and hashes. Any other text may be an article's, be it only a name or a lemma."""
    shown = cs.numeric() | cs.boolean() | cs.temporal() | (cs.ends_with("_id") - cs.matches("^source_id$"))
    rows = offenders.head(ROWS_SHOWN).select(shown).collect()
    return [json.dumps(row, default=str)[:600] for row in rows.iter_rows(named=True)]


def _keys(offenders: Iterable[pl.LazyFrame], table: Table) -> pl.DataFrame:
    """A rule may return other columns than its table's, so a key can be null in part."""
    wanted = cs.by_name(*{*table.key, "text_id", "doc_id"}, require_all=False)
    found = [rows.select(wanted).collect() for rows in offenders]
    keys = pl.concat([table.empty().select(wanted), *found], how="diagonal_relaxed")
    return keys.select(sorted(keys.columns)).unique(maintain_order=True)


def within_bounds(
    measures: Sequence[float], floors: Sequence[float], most: float | None = None
) -> list[bool]:
    """Whether each measure is at least its floor, and no more than `most` above it."""
    import great_expectations as gx
    import pandas as pd

    margins = pd.DataFrame({"margin": pd.Series(measures) - pd.Series(floors)})
    batch = pandas_batches().get_batch({"dataframe": margins})
    expectation = gx.expectations.ExpectColumnValuesToBeBetween(column="margin", min_value=0, max_value=most)
    (outcome,) = batch.validate(
        gx.ExpectationSuite("bounds", [expectation]), result_format="COMPLETE"
    ).results
    return [number not in outcome.result["unexpected_index_list"] for number in margins.index]


@cache
def pandas_batches() -> Any:
    """Where Great Expectations takes a pandas frame from, in a context that stores and sends nothing."""
    import great_expectations as gx
    from great_expectations.data_context.types import base

    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=base.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    source = gx.get_context(project_config=config, mode="ephemeral").data_sources.add_pandas("relgrams")
    return source.add_dataframe_asset("offending_rows").add_batch_definition_whole_dataframe("table")
