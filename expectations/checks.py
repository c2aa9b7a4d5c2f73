"""Every check of a table: those that follow from its declaration, then the rules of the domain."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import polars as pl

from relgrams import expectations
from relgrams.expectations.rule import RULES
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.table import Column, Reference, Table

# A subject's rules are declared as its module loads.
for _module in iter_modules(expectations.__path__):
    if _module.name not in ("checks", "collapse", "own", "suite"):
        import_module(f"{expectations.__name__}.{_module.name}")


@dataclass(frozen=True)
class Check:
    """A statement about a table, and how to find the rows that break it."""

    statement: str
    broken: pl.Expr | Callable[..., pl.LazyFrame]
    """What is true of such a row, where the row alone tells; else a function that returns those rows."""
    reads: tuple[str, ...] = ()
    """The tables that the function takes."""

    def offenders(self, table: str, frames: Mapping[str, pl.LazyFrame]) -> pl.LazyFrame:
        if isinstance(self.broken, pl.Expr):
            return frames[table].filter(self.broken)
        return self.broken(*(frames[name] for name in self.reads))


def tables_read(table: Table) -> list[str]:
    """The table's own name, and those of the tables that it is checked against."""
    return sorted({table.name}.union(*(check.reads for check in checks_of(table))))


def checks_of(table: Table) -> list[Check]:
    """Declared checks first, then rules."""
    return [
        *_declared_checks(table),
        *(Check(statement, finder, _parameters(finder)) for statement, finder in RULES[table.name].items()),
    ]


@cache
def _parameters(finder: Callable[..., pl.LazyFrame]) -> tuple[str, ...]:
    return tuple(inspect.signature(finder).parameters)


@cache
def _declared_checks(table: Table) -> list[Check]:
    return [
        *(check for column in table.columns for check in _column_checks(column)),
        _key_check(table),
        *(_reference_check(table, reference) for reference in table.references),
    ]


def _column_checks(column: Column) -> Iterator[Check]:
    name, value = column.name, pl.col(column.name)
    if not column.nullable:
        yield Check(f"{name} is never null", value.is_null())
    if column.dtype.is_float():
        yield Check(f"{name} is finite", ~value.is_finite())
    if column.low is not None:
        yield Check(f"{name} is at least {column.low}", value < column.low)
    if column.high is not None:
        yield Check(f"{name} is at most {column.high}", value > column.high)
    if column.choices:
        yield Check(
            f"{name} is one of {', '.join(column.choices)}", ~value.cast(pl.String).is_in(column.choices)
        )


def _key_check(table: Table) -> Check:
    def repeated(rows: pl.LazyFrame) -> pl.LazyFrame:
        if set(table.order) <= set(table.key):
            # Grouping a billion rows would not fit in memory. A key can repeat only where its leading
            # column comes in two runs, or where a run is out of order, so only those runs are grouped.
            lead = pl.col(table.sort_order[0])
            starts = rows.filter(lead.ne_missing(lead.shift()) | ~table.in_order).select(lead)
            suspects = starts.group_by(lead).len().filter((pl.col("len") > 1) | lead.is_null()).collect()
            rows = (
                rows.join(suspects.lazy(), on=lead, how="semi", nulls_equal=True)
                if suspects.height
                else rows.clear()
            )
        return rows.group_by(table.key).agg(copies=pl.len()).filter(pl.col("copies") > 1)

    return Check(f"({', '.join(table.key)}) is unique", repeated, reads=(table.name,))


def _reference_check(table: Table, reference: Reference) -> Check:
    def dangling(rows: pl.LazyFrame, target: pl.LazyFrame) -> pl.LazyFrame:
        key = TABLES[reference.table].key
        return rows.drop_nulls(reference.columns).join(
            target, left_on=reference.columns, right_on=key, how="anti"
        )

    statement = f"({', '.join(reference.columns)}) refers to a row of {reference.table}"
    return Check(statement, dangling, reads=(table.name, reference.table))
