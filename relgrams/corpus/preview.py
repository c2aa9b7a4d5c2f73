"""What a run would replace, of some files that are only being read."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from posixpath import basename

import polars as pl

from relgrams.corpus.identity import Origin, name_documents
from relgrams.corpus.intake import texts_in, with_text_ids
from relgrams.corpus.revisions import identify
from relgrams.corpus.sources import Given
from relgrams.schemas.corpus import RECORDS, SET_ASIDE

log = logging.getLogger(__name__)

MOST_WARNINGS = 20


class Preview:
    """Sees each file's records pass, and keeps what identity needs of them."""

    def __init__(self) -> None:
        self._records = [RECORDS.empty()]
        self._sources: list[str] = []

    def watch(self, given: Given, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Yields the `batches` of one file as they are."""
        seen = []
        for batch in batches:
            seen.append(
                with_text_ids(batch).drop_nulls("text_id").drop("text").with_columns(other_columns=None)
            )
            yield batch
        if seen:
            origin = Origin(basename(given.path), given.source_name if given.stable_ids else None)
            named = name_documents(pl.concat(seen), origin, RECORDS.empty(), {}, partial(texts_in, given))
            self._records.append(RECORDS.typed(named.with_columns(file_read_id=len(self._sources))))
            self._sources.append(given.path)

    def warn(self) -> None:
        """Log each record that a run would not publish because another stands in its place."""
        reads = pl.LazyFrame({"source": self._sources}, {"source": pl.String}).with_columns(
            file_version=0, file_read_id=pl.int_range(pl.len()).cast(pl.String)
        )
        replaced = identify(pl.concat(self._records).lazy(), reads, SET_ASIDE.empty().lazy())["rejects"]
        where = pl.concat_str("source", "place", separator=", ", ignore_nulls=True)
        for place, reason in (
            replaced.sort("source", "record_no").head(MOST_WARNINGS).select(where, "reason").rows()
        ):
            log.warning("A run would set aside %s: %s.", place, reason)
        if replaced.height > MOST_WARNINGS:
            log.warning("It would set aside %s more in the same way.", f"{replaced.height - MOST_WARNINGS:,}")
