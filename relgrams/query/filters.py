"""The one filter that serves every query, and SQL over what it leaves."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Self

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import Day, date_range, valid_text
from relgrams.query.narrowing import CORPUS_COUNTS, NarrowedTables
from relgrams.release.tables import Tables

log = logging.getLogger(__name__)

PUBLISHERS_LISTED = 12


class Filterable(Tables):
    """Tables that can be narrowed to some of their documents."""

    def where(
        self,
        sql: str | pl.Expr | None = None,
        *,
        since: Day = None,
        until: Day = None,
        publisher: str | Iterable[str] | None = None,
    ) -> Self:
        """The same release, with every table and query over the matching documents only.

        `sql` is a condition on the columns of `documents`. `since` and `until` are days of publication, and are
        inclusive. `publisher` is one name or several, in any case. A document must meet all that are given.
        """
        conditions = []
        if since or until:
            conditions.append(pl.col("date").is_between(*date_range(since, until)))
        if publisher is not None:
            conditions.append(self._published_by([publisher] if isinstance(publisher, str) else publisher))
        if isinstance(sql, pl.Expr):
            conditions.append(sql)
        elif sql is not None:
            chosen = self.sql(f"SELECT doc_id FROM documents WHERE ({sql}\n)")["doc_id"]
            conditions.append(pl.col("doc_id").is_in(chosen.implode()))
        return self._narrow(conditions) if conditions else self

    def sql(self, query: str) -> pl.DataFrame:
        """Run SQL, in Polars' dialect, over the tables and the readable views."""
        query = query.encode(errors="replace").decode()
        words = set(re.findall(r"\w+", query.lower()))
        if self.narrowed and (counts := words & CORPUS_COUNTS):
            raise RelgramsError(
                f"`{min(counts)}` holds counts of the whole corpus, so it takes no filter. "
                "`relgrams next` counts within a filter, and `extractions` has the rows to count."
            )
        # Narrowing a table takes time, so only those that the query names are narrowed.
        frames = {name: (self if name in words else self.whole).table(name) for name in self.tables}
        with self._explained():
            frames |= {name: self.whole.table(name) for name in words & self.views.keys()}
            return pl.SQLContext(frames).execute(query).collect()

    def rows(self, name: str, keys: pl.Series, columns: Sequence[str]) -> pl.LazyFrame:
        if isinstance(self._frames, NarrowedTables) and name in self._frames:
            return self._frames.rows(name, keys, columns)
        return super().rows(name, keys, columns)

    def _published_by(self, publishers: Iterable[str]) -> pl.Expr:
        wanted = {_publisher_key(name): name for name in map(valid_text, publishers)}
        counts = self.whole.table("documents").group_by("publisher").len().drop_nulls().collect()
        known = counts.sort("len", "publisher", descending=[True, False])["publisher"].to_list()
        for key in sorted(wanted.keys() - set(map(_publisher_key, known))):
            listed = ", ".join(known[:PUBLISHERS_LISTED]) + ", …" * (len(known) > PUBLISHERS_LISTED)
            log.warning("No article is from %r. The publishers are: %s.", wanted[key], listed or "none")
        return pl.col("publisher").is_in([name for name in known if _publisher_key(name) in wanted])

    def _narrow(self, conditions: list[pl.Expr]) -> Self:
        with self._explained():
            doc_ids = self.table("documents").filter(conditions).select("doc_id").collect().to_series()
        narrowed = copy(self)
        narrowed._frames, narrowed._derived, narrowed._deriving = NarrowedTables(self.whole, doc_ids), {}, {}
        return narrowed

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except pl.exceptions.PolarsError as error:
            cause = str(error).split("\n\nResolved plan")[0].strip()
            if "relation '" in cause:
                cause += f"\nThe tables and views are {', '.join([*self.tables, *self.views])}."
            raise RelgramsError(f"The query failed: {cause}") from error


def _publisher_key(name: str) -> str:
    return name.casefold().removeprefix("www.")
