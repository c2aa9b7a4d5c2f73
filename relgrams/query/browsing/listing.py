"""A list of any length that can be counted, sorted, read by the page, and written out whole."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import polars as pl

from relgrams.query.arguments import check_choice
from relgrams.query.writing import for_spreadsheets

Step = Callable[[pl.DataFrame], pl.DataFrame]


@dataclass(frozen=True, eq=False)
class Listing:
    rows: pl.DataFrame
    """All of them, in their usual order."""
    sorts: Mapping[str, str] = field(default_factory=dict)
    """The columns that it can be sorted by, and what a reader calls each."""
    detail: Step = pl.DataFrame.clone
    """Adds what takes too long to look up for rows that nobody sees."""
    table: Step | None = None
    """Takes the place of `detail` in a file."""

    sources: Step = pl.DataFrame.clone
    """Adds the columns of `sorts` that `rows` lacks, ahead of `detail`."""

    def page(self, sort: str, start: int, size: int) -> pl.DataFrame:
        return self.detail(self.sources(self._sorted(sort).slice(start, size)))

    def csv(self, sort: str) -> str:
        """Every row, safe to open in a spreadsheet."""
        rows = (self.table or self.detail)(self.sources(self._sorted(sort)))
        flat = rows.unnest(pl.selectors.struct()).drop("spans", "sentence_start", strict=False)
        return for_spreadsheets(flat).write_csv(include_bom=True)

    def first_sort(self, column: str) -> str:
        """Words are wanted from A, and numbers and dates from the greatest."""
        return column if self._is_text(column) else f"-{column}"

    def _is_text(self, column: str) -> bool:
        return self.rows.schema.get(column) == pl.String or column == "publisher"

    def _sorted(self, sort: str) -> pl.DataFrame:
        """`sort` is a column, after a minus for the greatest first. Ties keep their usual order."""
        if not sort:
            return self.rows
        column = sort.removeprefix("-")
        check_choice("sort", column, self.sorts)
        key = pl.col(column).str.to_lowercase() if self._is_text(column) else pl.col(column)
        rows = self.rows if column in self.rows else self.sources(self.rows)
        return rows.sort(key, descending=sort != column, nulls_last=True, maintain_order=True)
