"""How a table is declared. Its Parquet types, suite, manifest entry and dictionary follow from this."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)


@dataclass(frozen=True)
class Column:
    """A named, typed quantity."""

    name: str
    dtype: pl.DataType | type[pl.DataType]
    meaning: str
    nullable: bool = False
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] | None = None
    wording: bool = False
    """Whether it quotes the articles: a title, a sentence or a surface span."""
    ends_with: str | None = None
    """A column of wording whose text, where it has any, ends this one's."""

    def but(self, **changes: Any) -> "Column":
        """The same quantity under another name, meaning or constraint."""
        return replace(self, **changes)


@dataclass(frozen=True)
class Reference:
    """A row's `columns`, unless one is null, are the key of a row of `table`."""

    columns: tuple[str, ...]
    table: str


@dataclass(frozen=True)
class Table:
    """A table: what a row is, its columns, and what ties it to the others."""

    name: str
    row: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    references: tuple[Reference, ...] = ()
    order: tuple[str, ...] = ()
    """Columns that sort each file ahead of the key."""
    published: bool = True
    main: bool = False
    """Whether a downstream team wants it. The other published tables are model internals."""
    user_columns: bool = False
    """Whether the user's own columns follow the declared ones."""
    row_group: int = 131_072
    """Rows in a Parquet row group: the least that a filtered read can fetch."""
    page_rows: int | None = None
    """Rows in a page, the least that it must decode; by default a row group's. Larger ones compress better."""

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.dtype for column in self.columns})

    @property
    def sort_order(self) -> list[str]:
        return list(dict.fromkeys(self.order + self.key))

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    @property
    def in_order(self) -> pl.Expr:
        """True of a row that sorts strictly after the one above it. False of the first, and where a null decides."""
        after = pl.lit(False)
        for column in map(pl.col, reversed(self.sort_order)):
            after = (column > column.shift()) | ((column == column.shift()) & after)
        return after.fill_null(False)

    def typed(self, frame: Frame) -> Frame:
        """The declared columns of `frame`, in their declared types; then the user's, if the table takes them."""
        declared = [pl.col(column.name).cast(column.dtype) for column in self.columns]
        return frame.select(*declared, *([pl.exclude(self.schema.names())] if self.user_columns else []))

    @property
    def without_wording(self) -> list[pl.Expr]:
        """Each column that quotes the articles, as it is published when they must not be quoted."""
        blank = [pl.lit(None, column.dtype).alias(column.name) for column in self.columns if column.wording]
        cut = [_shortened(column.name, column.ends_with) for column in self.columns if column.ends_with]
        return blank + cut

    def with_user_columns(self, stored: pl.Schema) -> "Table":
        """This table with the user's columns that its files have. Any text in them may quote an article."""
        added = [
            Column(name, dtype, "A column of the user's files.", nullable=True, wording=dtype == pl.String)
            for name, dtype in stored.items()
            if name not in self.schema
        ]
        return replace(self, columns=(*self.columns, *added), user_columns=False)

    def conform(self, frame: Frame) -> Frame:
        """The declared columns of `frame`, in their declared types, with the rows in their declared order."""
        return self.typed(frame).sort(self.sort_order, nulls_last=True)


def _shortened(name: str, ending: str) -> pl.Expr:
    kept = pl.col(name).str.head(-pl.col(ending).str.len_chars().cast(pl.Int64))
    return (kept + "…").fill_null(pl.col(name))
