"""A release's tables by name: the base that each subject's queries build on."""

from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Any, TypeVar

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.schemas.views import views_over

Derived = TypeVar("Derived")


def rows_of(table: pl.LazyFrame, keys: pl.Series) -> pl.LazyFrame:
    """The rows of `table` whose column of the same name as `keys` holds one of them."""
    return table.filter(pl.col(keys.name).is_in(keys.drop_nulls().unique().implode()))


class Tables:
    """Tables that agree with each other, and the settings that made them."""

    def __init__(self, frames: Mapping[str, pl.LazyFrame], settings: Mapping[str, Any]) -> None:
        self._frames = frames
        self._derived: dict[Callable[[Tables], Any], Any] = {}
        self._deriving: dict[Callable[[Tables], Any], Lock] = {}
        self.settings = settings
        """The run's settings, by section, as the manifest records them."""
        self.whole = self
        """These tables before any filter."""

    @property
    def narrowed(self) -> bool:
        """Whether a filter has chosen some of the documents."""
        return self.whole is not self

    @property
    def tables(self) -> list[str]:
        """The names of the tables."""
        return list(self._frames)

    @property
    def views(self) -> dict[str, str]:
        """The SQL of each view."""
        return views_over(self._frames)

    def table(self, name: str) -> pl.LazyFrame:
        """One table or view. Nothing is read until it is collected."""
        if name in self._frames:
            return self._frames[name]
        if name not in self.views:
            listed = ", ".join([*self._frames, *self.views])
            raise RelgramsError(f"There is no table named {name!r}. The tables and views are {listed}.")
        query = self.views[name]
        return pl.SQLContext({table: self.table(table) for table in self._frames if table in query}).execute(
            query
        )

    def rows(self, name: str, keys: pl.Series, columns: Sequence[str]) -> pl.LazyFrame:
        """These columns of the `rows_of` a table."""
        return rows_of(self.table(name), keys).select(columns)

    def once(self, derive: Callable[["Tables"], Derived]) -> Derived:
        """What `derive` makes of these tables. They never change, so it is kept."""
        if derive not in self._derived:
            with self._deriving.setdefault(derive, Lock()):  # many readers may want it at one moment
                if derive not in self._derived:
                    self._derived[derive] = derive(self)
        return self._derived[derive]
