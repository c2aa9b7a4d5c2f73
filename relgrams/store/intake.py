"""Taking files into the store: their records, and each new text once, in shards that never change."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from datetime import date

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.reading.records import read_records, refuse_if_mostly_rejects
from relgrams.schemas.corpus import RECORDS
from relgrams.store.artifacts import Artifact, Outputs, StoredTables, gather
from relgrams.store.code import code_hash
from relgrams.store.layout import Store
from relgrams.store.ledger import WHOLE, FileVersion, KnownFile, Ledger
from relgrams.store.sources import Given

Keep = Callable[[Outputs], Artifact]
"""Validates frames and stores them as an artifact of the ingest stage."""

INGEST = "ingest"
# About ten seconds of the models' time: long beside a task's overhead, and short to lose in a crash.
SHARD_CHARACTERS = 400_000
BATCH_RECORDS = 200_000

_ARTICLE = ["source_id", "part", "text_id", "title", "date", "updated", "url"]


class Intake:
    """The store's batches of records and shards of texts, and the ledger that lists them."""

    def __init__(self, store: Store, ledger: Ledger, keep: Keep) -> None:
        self.store = store
        self.ledger = ledger
        self.keep = keep
        found = {
            name: Artifact.find(store.artifacts / INGEST / name) for name in [*ledger.records, *ledger.texts]
        }
        self.batches = {name: artifact for name, artifact in found.items() if artifact}
        self.damaged = found.keys() - self.batches.keys()
        self.files_read = 0
        self._namesakes = defaultdict(set)
        for location, file in ledger.files.items():
            self._namesakes[file.path].add(location)
        self._text_ids: set[str] | None = None
        self._texts: dict[str, str] = {}
        self._characters = 0
        self._records: list[pl.DataFrame] = []
        self._record_count = 0

    def tables(self) -> StoredTables:
        listed = [
            self.batches[name] for name in [*self.ledger.records, *self.ledger.texts] if name in self.batches
        ]
        return {name: gather(listed, name) for name in ("records", "texts")}

    def add(
        self,
        source: Sequence[Given],
        *,
        period: tuple[date, date] | None,
        again: bool,
        progress: Callable[[int], object],
        passing_over: Callable[[RelgramsError], None] | None = None,
    ) -> None:
        """Read those of a source's files that are new or changed.

        If one of them fails, none is taken, unless `passing_over` is there to hear of it. A source that is mostly
        rejects fails as a whole.
        """
        span = "/".join(map(str, period)) if period else WHOLE
        present = {given.file.location for given in source}
        entries: dict[str, KnownFile | None] = {}
        fresh: dict[str, pl.DataFrame] = {}
        taken: list[str] = []

        def take(given: Given) -> None:
            location, checksum = given.file.location, given.file.checksum()
            former = self._former_location(given, checksum, present, entries)
            known = _entry(given, self.ledger.files.get(former), checksum)
            version = known.versions[-1]
            covered = WHOLE if WHOLE in version.readings else span
            reading = _reading(given, checksum, covered)
            if again or self.damaged or version.readings.get(covered) != reading:
                with self._all_or_nothing():
                    fresh[location] = self._read(
                        given, reading, None if covered == WHOLE else period, progress
                    )
                version.readings = ({} if covered == WHOLE else version.readings) | {covered: reading}
            else:
                taken.append(reading)
            entries[former], entries[location] = None, known

        with self._all_or_nothing():
            for given in source:
                try:
                    take(given)
                except RelgramsError as error:
                    if not passing_over:
                        raise
                    passing_over(error)
            if fresh and not period:
                # Judged with the files already taken, so that one bad day in a good source stops nothing.
                rows = pl.concat([*fresh.values(), self._stored_records(taken)])
                refuse_if_mostly_rejects(source[0].source_name or source[0].path, rows, source[0].reading)
        for location, entry in entries.items():
            if not entry:
                del self.ledger.files[location]
                continue
            self.ledger.files[location] = entry
            self._namesakes[entry.path].add(location)
            if location in fresh and not period and self._has_outgrown(entry, fresh[location]):
                del entry.versions[-2]

    def finish(self) -> None:
        """Store what is waiting. A damaged batch leaves the ledger only when all that it held has been read again."""
        self._flush_records()
        self._flush_texts()
        if not self.damaged:
            return
        tables = self.tables()
        records = tables["records"].scan()
        textless = records.drop_nulls("text_id").join(tables["texts"].scan(), on="text_id", how="anti")
        intact = {r for name, held in self.ledger.records.items() if name not in self.damaged for r in held}
        lost = {r for name in self.damaged for r in self.ledger.records.get(name, [])} - intact
        lost |= set(textless.select("reading").collect()["reading"])
        if paths := sorted(
            {self.ledger.files[place].path for place, _, reading in self.ledger.readings() if reading in lost}
        ):
            raise RelgramsError(
                f"The store's copy of {', '.join(paths[:5])}{' and others' if paths[5:] else ''} is damaged. "
                "Run those files again as they were, or restore "
                f"{self.store.artifacts / INGEST / min(self.damaged)} from a backup."
            )
        self.ledger.records = {
            name: held for name, held in self.ledger.records.items() if name not in self.damaged
        }
        self.ledger.texts = [name for name in self.ledger.texts if name not in self.damaged]
        self.damaged = set()

    def replace(self, name: str, table: str, pieces: Sequence[pl.DataFrame]) -> None:
        """Put new batches in the place of the batch `name`."""
        if table == "texts":
            self.ledger.texts.remove(name)
        else:
            del self.ledger.records[name]
        for piece in pieces:
            self._store(table, piece)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """After a failure, forget the texts that were met meanwhile."""
        before, shards = set(self._texts), len(self.ledger.texts)
        try:
            yield
        except RelgramsError:
            for name in self.ledger.texts[shards:]:
                texts = self.batches[name].tables["texts"].scan()
                self.replace(name, "texts", [texts.filter(pl.col("text_id").is_in(list(before))).collect()])
            self._texts = {key: text for key, text in self._texts.items() if key in before}
            self._text_ids = None
            raise

    def _read(
        self, given: Given, reading: str, period: tuple[date, date] | None, progress: Callable[[int], object]
    ) -> pl.DataFrame:
        if self._text_ids is None:
            self._text_ids = (
                set(self.tables()["texts"].scan().select("text_id").collect()["text_id"]) | self._texts.keys()
            )
        batches = [RECORDS.empty()]
        for batch in read_records(given.file, given.reading):
            progress(batch.height)
            if period:
                undated_reject = pl.col("date").is_null() & pl.col("text").is_null()
                batch = batch.filter(pl.col("date").is_between(*period) | undated_reject)
            ids = pl.Series(
                [text and self._take_text(text, self._text_ids) for text in batch["text"]], dtype=pl.String
            )
            batches.append(RECORDS.typed(batch.with_columns(reading=pl.lit(reading), text_id=ids)))
        rows = pl.concat(batches)
        self._records.append(rows)
        self._record_count += rows.height
        self.files_read += 1
        if self._record_count >= BATCH_RECORDS:
            self._flush_records()
        return rows

    def _take_text(self, text: str, stored: set[str]) -> str:
        text_id = digest(text)
        if text_id not in stored:
            stored.add(text_id)
            self._texts[text_id] = text
            self._characters += len(text)
            if self._characters >= SHARD_CHARACTERS:
                self._flush_texts()
        return text_id

    def _flush_texts(self) -> None:
        self._store("texts", pl.DataFrame({"text_id": list(self._texts), "text": list(self._texts.values())}))
        self._texts, self._characters = {}, 0

    def _flush_records(self) -> None:
        if self._records:
            self._store("records", pl.concat(self._records).unique(RECORDS.key))
        self._records, self._record_count = [], 0

    def _store(self, table: str, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        artifact = self.keep({table: rows})
        name = artifact.folder.name
        self.batches[name] = artifact
        self.damaged.discard(name)
        if table == "records":
            self.ledger.records[name] = rows["reading"].unique().sort().to_list()
        elif name not in self.ledger.texts:
            self.ledger.texts.append(name)

    def _stored_records(self, readings: list[str]) -> pl.DataFrame:
        if not readings:
            return RECORDS.empty()
        return self.tables()["records"].scan().filter(pl.col("reading").is_in(readings)).collect()

    def _has_outgrown(self, file: KnownFile, rows: pl.DataFrame) -> bool:
        """Whether `rows` hold every article of the version before. So a file appended to daily is held once."""
        if len(file.versions) < 2 or rows.height < 2 or self.damaged:
            return False
        earlier = self._stored_records(list(file.versions[-2].readings.values())).drop_nulls("text_id")
        return earlier.join(rows, on=_ARTICLE, how="anti", nulls_equal=True).is_empty()

    def _former_location(self, given: Given, checksum: str, *taken: Container[str]) -> str:
        """Where the ledger has this file, if it has moved and so takes its history with it; else where it is."""
        files = self.ledger.files
        for location in [] if given.file.location in files else sorted(self._namesakes[given.path]):
            if location in files and not any(location in places for places in taken):
                # A configured source has one file at each path, wherever it is mounted.
                remounted = given.configured and files[location].configured
                if remounted or files[location].versions[-1].checksum == checksum:
                    return location
        return given.file.location


def _reading(given: Given, checksum: str, period: str) -> str:
    how = code_hash(read_records.__module__), given.reading.model_dump_json()
    return digest(given.file.name, checksum, period, *how)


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
