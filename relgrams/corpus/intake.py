"""Taking new and changed files into the store."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path

import polars as pl

from relgrams.corpus.identity import KnownIds, Origin, name_documents
from relgrams.corpus.sources import Given
from relgrams.corpus.withdrawals import blank_purged, withdraw_again, withdraw_copies
from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.reading.drafts import DamagedFile
from relgrams.reading.records import read_records
from relgrams.schemas.corpus import RECORDS
from relgrams.store import checksums
from relgrams.store.batches import Batches
from relgrams.store.code import code_hash
from relgrams.store.ledger import WHOLE, FileVersion, KnownFile

Period = tuple[date, date]

_NO_RECORDS = RECORDS.empty()
_NO_HISTORY = _NO_RECORDS.with_columns(same_bytes=False)
_WHOLE_REJECTS = "^(not English|too long)"


class Intake:
    """One run's reading. A file that cannot be read is named in `unread`, and holds back no other."""

    def __init__(
        self,
        batches: Batches,
        *,
        period: Period | None = None,
        again: bool = False,
        progress: Callable[[int], object] = bool,
    ) -> None:
        self.batches = batches
        self.ledger = batches.ledger
        self.period = period
        self.again = again or bool(batches.damaged)
        self.progress = progress
        self.files_read: list[str] = []
        self.unread: list[RelgramsError] = []
        self._old_shards = set(self.ledger.texts)
        self._namesakes = defaultdict(set)
        for location, file in self.ledger.files.items():
            self._namesakes[file.path].add(location)

    def add(self, source: Sequence[Given]) -> None:
        """Read those of a source's files that are new or changed."""
        present = {given.file.location for given in source}
        for given in source:
            try:
                self._take(given, present)
            except RelgramsError as error:
                self.unread.append(error)

    def finish(self) -> None:
        """Store what is waiting, less the texts of files that were refused. The caller saves the ledger."""
        batches = self.batches
        batches.flush()
        batches.drop_damaged()
        if self.unread:
            taken = set(batches.live_records().select("text_id").collect()["text_id"])
            batches.keep_texts([name for name in self.ledger.texts if name not in self._old_shards], taken)

    @cached_property
    def _known_ids(self) -> KnownIds:
        known, records = KnownIds(), self.batches.tables()["records"].scan()
        known.add(records.select("identity", "doc_id", "text_id", "url").sort("doc_id", "text_id").collect())
        return known

    def _take(self, given: Given, present: Container[str]) -> None:
        checksum = _checksum(given)
        former = self._former_location(given, checksum, present)
        known = _entry(given, self.ledger.files.get(former), checksum)
        version = known.versions[-1]
        period = None if WHOLE in version.reads else self.period
        extent = "/".join(map(str, period)) if period else WHOLE
        damage = None
        if self.again or version.reads.get(extent) != _file_read_id(given, known, checksum, extent):
            rows, damage = self._read(given, known, period)
            # A damaged file is tried again at each run, and fails each run until it is mended or removed.
            extent = f"{extent}, damaged" if damage else extent
            file_read_id = _file_read_id(given, known, checksum, extent)
            if version.reads.get(extent) != file_read_id or self.again:
                self.batches.add_records(file_read_id, rows)
            if extent == WHOLE:
                version.reads = {}
                self._drop_outgrown(known, rows)
            version.reads = version.reads | {extent: file_read_id}
            self.files_read.append(known.path)
        if former != given.file.location:
            del self.ledger.files[former]
        self.ledger.files[given.file.location] = known
        self._namesakes[known.path].add(given.file.location)
        if damage:
            raise damage

    def _read(
        self, given: Given, known: KnownFile, period: Period | None
    ) -> tuple[pl.DataFrame, DamagedFile | None]:
        """The file's records with their `doc_id`s, and the damage that ended them, if any. It stores their texts."""
        found, damage = [], None
        try:
            for batch in map(with_text_ids, read_records(given.file, given.settings)):
                self.progress(batch.height)
                wanted = _dated(batch, period)
                withdraw_copies(self.ledger, wanted)
                purged = self.ledger.withdrawn(purged_only=True)
                for text_id, text in zip(wanted["text_id"], wanted["text"], strict=True):
                    if text and text_id not in purged:
                        self.batches.add_text(text_id, text)
                batch.drop_in_place("text")
                found.append(batch)
        except DamagedFile as error:
            damage = error
        rows = pl.concat(found or [_NO_RECORDS.drop("file_read_id")])

        def texts(text_ids: Collection[str]) -> dict[str, str]:
            stored = self.batches.texts(text_ids)
            if missing := set(rows["text_id"]).intersection(text_ids).difference(stored):
                stored.update(texts_in(given, missing))
            return stored

        history = self._history(known)
        rows = _dated(name_documents(rows, Origin.of(known), history, self._known_ids, texts), period)
        self._known_ids.add(rows)
        if self.ledger.withdrawals:
            withdraw_again(self.ledger, rows, history, texts)
            rows = blank_purged(rows, self.ledger)
        return rows, damage

    def _history(self, file: KnownFile) -> pl.DataFrame:
        """All that the file has held, newest first."""
        earlier = [
            self.batches.records(read).with_columns(same_bytes=version is file.versions[-1])
            for version in reversed(file.versions)
            for read in version.reads.values()
        ]
        return pl.concat(earlier) if earlier else _NO_HISTORY

    def _drop_outgrown(self, file: KnownFile, rows: pl.DataFrame) -> None:
        """Drop the version before if `rows` hold its every article. So a file appended to daily is held once."""
        if len(file.versions) < 2 or self.batches.damaged:
            return
        earlier = pl.concat([_NO_RECORDS, *map(self.batches.records, file.versions[-2].reads.values())])
        # A broken or empty record has been mended if it is gone. One in another language has only rolled on.
        whole = earlier.filter(
            pl.col("text_id").is_not_null() | pl.col("reason").str.contains(_WHOLE_REJECTS)
        )
        article = ["doc_id", "text_id", "updated", "title", "reason"]
        if whole.join(rows, on=article, how="anti", nulls_equal=True).is_empty():
            del file.versions[-2]

    def _former_location(self, given: Given, checksum: str, present: Container[str]) -> str:
        """Where the ledger has this file, if it has moved and so takes its history with it; else where it is."""
        files = self.ledger.files
        for location in [] if given.file.location in files else sorted(self._namesakes[given.path]):
            if location in files and location not in present:
                # A configured source has one file at each path, wherever it is mounted.
                remounted = given.configured and files[location].configured
                if remounted or files[location].versions[-1].checksum == checksum:
                    return location
        return given.file.location


def _dated(records: pl.DataFrame, period: Period | None) -> pl.DataFrame:
    """The records of a backfill's days, and the rejects that have no date."""
    if not period:
        return records
    undated_reject = pl.col("date").is_null() & pl.col("text_id").is_null()
    return records.filter(pl.col("date").is_between(*period) | undated_reject)


def with_text_ids(batch: pl.DataFrame) -> pl.DataFrame:
    return batch.hstack([pl.Series("text_id", [text and digest(text) for text in batch["text"]], pl.String)])


def texts_in(given: Given, text_ids: Collection[str]) -> dict[str, str]:
    """These texts, from a second pass over the file."""
    found: dict[str, str] = {}
    if not text_ids:
        return found
    with suppress(DamagedFile):
        for batch in map(with_text_ids, read_records(given.file, given.settings)):
            found.update(batch.filter(pl.col("text_id").is_in(text_ids)).select("text_id", "text").rows())
            if len(found) == len(text_ids):
                break
    return found


def _checksum(given: Given) -> str:
    """A local file is hashed only if it was touched. One that cannot be read is opened again, to say why."""
    if not given.file.remote:
        with suppress(OSError):
            return checksums.checksum(Path(given.file.location)).removeprefix("sha256:")
    return given.file.checksum()


def _file_read_id(given: Given, known: KnownFile, checksum: str, extent: str) -> str:
    """Two files with the same bytes may have different histories, and so different `doc_id`s."""
    how = code_hash(read_records.__module__), given.settings.model_dump_json()
    return digest(known.path, given.file.location, str(known.stable_ids), checksum, extent, *how)


def _entry(given: Given, known: KnownFile | None, checksum: str) -> KnownFile:
    """A new entry for the file, whose last version has these bytes."""
    # The widest name holds, so that a file and then its folder give what the folder alone would.
    widest = not known or given.configured or (not known.configured and len(given.path) >= len(known.path))
    named = given if widest or not known else known
    versions = {version.checksum: version.model_copy() for version in known.versions} if known else {}
    current = versions.pop(checksum, FileVersion(checksum=checksum))
    return KnownFile(
        source_name=named.source_name,
        path=named.path,
        configured=named.configured,
        stable_ids=named.stable_ids or bool(known and known.stable_ids and not given.configured),
        versions=[*versions.values(), current],
    )
