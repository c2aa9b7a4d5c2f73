"""How a rule of the domain is declared."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl

Finder = Callable[..., pl.LazyFrame]

RULES: dict[str, dict[str, Finder]] = defaultdict(dict)
"""For each table, its rules by their statements."""


def unless_any(cause: pl.LazyFrame, effect: pl.LazyFrame) -> pl.LazyFrame:
    """Some rows of `cause`, if `effect` has none."""
    return (
        cause.head(5).join(effect.head(1).select(found=pl.len()), how="cross").filter(found=0).drop("found")
    )


def rule(table: str, statement: str) -> Callable[[Finder], Finder]:
    """Declare that `statement` holds of `table`.

    The decorated function returns the rows that break the rule. Its parameters are named after tables, of the
    same stage or an earlier one, and receive them as LazyFrames.
    """

    def declare(finder: Finder) -> Finder:
        RULES[table][statement] = finder
        return finder

    return declare
