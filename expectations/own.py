"""The user's own Great Expectations suites, which hold a release back."""

import json
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.expectations.suite import pandas_batches
from relgrams.schemas.catalogue import TABLES

log = logging.getLogger(__name__)


def load_suites(files: Mapping[str, Path]) -> dict[str, Any]:
    """The suite of each table in `publish.expectations`."""
    published = [name for name, table in TABLES.items() if table.published]
    if unknown := [name for name in files if name not in published]:
        raise RelgramsError(
            f"publish.expectations names {unknown[0]!r}, which is no table. They are {', '.join(published)}."
        )
    return {name: _load(file) for name, file in files.items()}


def unmet(files: Mapping[str, Path], table: Callable[[str], pl.LazyFrame]) -> list[str]:
    """A reason to hold the release for each critical expectation that it fails. Milder ones are only logged."""
    reasons = []
    for name, suite in load_suites(files).items():
        rows = _needed(table(name), suite).collect().to_pandas()
        outcome = pandas_batches().get_batch({"dataframe": rows}).validate(suite, result_format="BASIC")
        for result in (result for result in outcome.results if not result.success):
            reason = f"the table {name} fails {_described(result)} in {files[name].name}"
            if result.expectation_config.severity == "critical":
                reasons.append(reason)
            else:
                log.warning("In this release, %s.", reason)
    return reasons


def _load(file: Path) -> Any:
    import great_expectations as gx
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    pandas_batches()  # a suite belongs to the current context
    try:
        saved = json.loads(file.read_bytes())
        # Given these as they are saved, a suite would drop in silence each one that it cannot build.
        expectations = [ExpectationConfiguration(**each).to_domain_obj() for each in saved["expectations"]]
        return gx.ExpectationSuite(file.stem, expectations, saved.get("suite_parameters"))
    except Exception as error:  # Great Expectations has many, with no common base
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise RelgramsError(
            f"Cannot read {file}, from publish.expectations, as a suite of Great Expectations 1: {cause}"
        ) from error


def _needed(rows: pl.LazyFrame, suite: Any) -> pl.LazyFrame:
    """Only the columns that the suite names, since pandas holds them all in memory."""
    configurations = [expectation.configuration for expectation in suite.expectations]
    if any(each.type.startswith("expect_table_column") for each in configurations):
        return rows
    arguments = str([each.kwargs for each in configurations])
    columns = rows.collect_schema().names()
    return rows.select([name for name in columns if repr(name)[1:-1] in arguments] or columns[0])


def _described(result: Any) -> str:
    """The expectation, and by how much it is missed. Values that are not numbers may quote an article."""
    configuration, found = result.expectation_config, result.result
    columns = [str(value) for key, value in configuration.kwargs.items() if key.startswith("column")]
    if "unexpected_count" in found:
        extent = f" ({found['unexpected_count']:,} of {found['element_count']:,} rows)"
    elif isinstance(found.get("observed_value"), int | float):
        extent = f" (found {round(found['observed_value'], 4):,})"
    else:
        extent = "" if found else " (it is not met, or cannot be evaluated on these columns)"
    return f"{configuration.type}{' on ' * bool(columns)}{' and '.join(columns)}{extent}"
