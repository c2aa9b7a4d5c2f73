"""What a run would replace, of some files that are only being read."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter

import polars as pl

from relgrams.corpus.identity import Origin, articles_of, set_identities
from relgrams.corpus.intake import texts_in, with_text_ids
from relgrams.corpus.revisions import identify
from relgrams.corpus.sources import Given
from relgrams.schemas.corpus import RECORDS, SET_ASIDE

log = logging.getLogger(__name__)

MOST_WARNINGS = 20

_COLUMNS = ("file_read_id", "record_no", "place", "identity", "text_id", "date", "updated")
_KEPT = attrgetter(*_COLUMNS[1:])


class Preview:
    """Sees each file's records pass, and keeps what `identify` needs of them."""

    def __init__(self) -> None:
        self._revisions: dict[str, list[tuple[object, ...]]] = defaultdict(list)

    def watch(self, given: Given, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Yields the `batches` of one file as they are."""
        records = []
        for batch in batches:
            records += articles_of(with_text_ids(batch))
            yield batch
        set_identities(records, Origin.of(given), partial(texts_in, given))
        for record in records:
            self._revisions[record.identity].append((given.path, *_KEPT(record)))

    def warn(self) -> None:
        """Log each record that a run would not publish because another stands in its place."""
        rows = [row for revisions in self._revisions.values() if len(revisions) > 1 for row in revisions]
        found = pl.DataFrame(rows, {name: RECORDS.schema[name] for name in _COLUMNS}, orient="row")
        records = pl.concat([RECORDS.empty(), found], how="diagonal").with_columns(doc_id="identity").lazy()
        reads = records.select("file_read_id", source="file_read_id", file_version=0).unique()
        replaced = identify(records, reads, SET_ASIDE.empty().lazy())["rejects"]
        where = pl.concat_str("source", "place", separator=", ", ignore_nulls=True)
        for place, reason in (
            replaced.sort("source", "record_no").head(MOST_WARNINGS).select(where, "reason").rows()
        ):
            log.warning("A run would set aside %s: %s.", place, reason)
        if replaced.height > MOST_WARNINGS:
            log.warning("It would set aside %s more in the same way.", f"{replaced.height - MOST_WARNINGS:,}")
