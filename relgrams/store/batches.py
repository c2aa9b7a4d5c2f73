"""The store's own copy of its input: batches of records, and each text once, in shards that never change."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.schemas.corpus import RECORDS
from relgrams.store.artifacts import Artifact, Outputs, StoredTables, gather
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger

Keep = Callable[[Outputs], Artifact]
"""Validates frames and stores them as an artifact of the ingest stage."""

INGEST = "ingest"
# About ten seconds of the models' time: long beside a task's overhead, and short to lose in a crash.
SHARD_CHARACTERS = 400_000
BATCH_RECORDS = 200_000

_OF_A_RECORD = RECORDS.schema.names()[1:]


class Batches:
    """The batches and shards, and the ledger that lists them. Nothing counts until the ledger is saved."""

    def __init__(self, store: Store, keep: Keep) -> None:
        self.store = store
        self.ledger = Ledger.load(store)
        self.keep = keep
        found = {name: Artifact.find(store.artifacts / INGEST / name) for name in self._listed()}
        self.artifacts = {name: artifact for name, artifact in found.items() if artifact}
        self.damaged = found.keys() - self.artifacts.keys()
        self._new_texts: dict[str, str] = {}
        self._characters = 0
        self._new_records: dict[str, pl.DataFrame] = {}
        self._record_count = 0
        self._open_batch: dict[tuple[str], pl.DataFrame] = {}

    def _listed(self) -> list[str]:
        return [*self.ledger.records, *self.ledger.texts]

    def tables(self) -> StoredTables:
        whole = {name: self.artifacts[name] for name in self._listed() if name in self.artifacts}
        return {name: gather(whole, name) for name in ("records", "texts")}

    @cached_property
    def _text_ids(self) -> set[str]:
        return set(self.tables()["texts"].scan().select("text_id").collect()["text_id"])

    def add_text(self, text_id: str, text: str) -> None:
        if text_id not in self._text_ids:
            self._text_ids.add(text_id)
            self._new_texts[text_id] = text
            self._characters += len(text)
            if self._characters >= SHARD_CHARACTERS:
                self._flush_texts()

    def add_records(self, file_read_id: str, rows: pl.DataFrame) -> None:
        self._new_records[file_read_id] = pl.DataFrame(
            [pl.Series("file_read_id", [file_read_id] * rows.height, pl.String), *rows[_OF_A_RECORD]]
        )
        self._record_count += rows.height
        if self._record_count >= BATCH_RECORDS:
            self._flush_records()

    def texts(self, text_ids: Collection[str]) -> dict[str, str]:
        """Those of these texts that the store has."""
        found = {text_id: self._new_texts[text_id] for text_id in text_ids if text_id in self._new_texts}
        if stored := [text_id for text_id in text_ids if text_id not in found and text_id in self._text_ids]:
            found.update(
                self.tables()["texts"].scan().filter(pl.col("text_id").is_in(stored)).collect().rows()
            )
        return found

    def records(self, file_read_id: str) -> pl.DataFrame:
        """The records of one read of a file; none if their batch is damaged."""
        if file_read_id in self._new_records:
            return self._new_records[file_read_id]
        if (file_read_id,) not in self._open_batch:
            holders = [name for name, held in self.ledger.records.items() if file_read_id in held]
            for name in [name for name in holders if name in self.artifacts][-1:]:
                rows = self.artifacts[name].tables["records"].scan().collect()
                self._open_batch = rows.partition_by("file_read_id", as_dict=True)
        return self._open_batch.get((file_read_id,), RECORDS.empty())

    def replace(self, name: str, table: str, pieces: Iterable[pl.DataFrame]) -> None:
        """Put new batches in the place of the batch `name`."""
        if table == "texts":
            self.ledger.texts.remove(name)
        else:
            del self.ledger.records[name]
        self._open_batch = {}
        for piece in pieces:
            self._store(table, piece)

    def keep_texts(self, shards: Sequence[str], wanted: set[str]) -> None:
        """Drop all other texts from these shards."""
        for name in shards:
            rows = self.artifacts[name].tables["texts"].scan()
            if dropped := set(rows.select("text_id").collect()["text_id"]) - wanted:
                self.replace(name, "texts", [rows.remove(pl.col("text_id").is_in(dropped)).collect()])
                self._text_ids.difference_update(dropped)

    def live_records(self) -> pl.LazyFrame:
        """The records of the reads that the ledger lists, with their `source` and `file_version`."""
        return (
            self.tables()["records"].scan().join(self.ledger.frames()["file_reads"].lazy(), on="file_read_id")
        )

    def flush(self) -> None:
        self._flush_records()
        self._flush_texts()

    def drop_damaged(self) -> None:
        """A damaged batch leaves the ledger only when all that it held has been read again."""
        if not self.damaged:
            return
        tables, ledger = self.tables(), self.ledger
        with_text = tables["records"].scan().filter(pl.col("reason").is_null())
        textless = with_text.join(tables["texts"].scan(), on="text_id", how="anti")
        intact = {read for name, held in ledger.records.items() if name not in self.damaged for read in held}
        lost = {read for name in self.damaged for read in ledger.records.get(name, [])} - intact
        lost |= set(textless.select("file_read_id").collect()["file_read_id"])
        if paths := sorted(
            {ledger.files[place].path for place, _, read in ledger.file_reads() if read in lost}
        ):
            raise RelgramsError(
                f"The store's copy of {', '.join(paths[:5])}{' and others' if paths[5:] else ''} is damaged. "
                "Run those files again as they were, or restore "
                f"{self.store.artifacts / INGEST / min(self.damaged)} from a backup."
            )
        ledger.records = {name: held for name, held in ledger.records.items() if name not in self.damaged}
        ledger.texts = [name for name in ledger.texts if name not in self.damaged]
        self.damaged = set()

    def _flush_texts(self) -> None:
        texts = pl.DataFrame({"text_id": list(self._new_texts), "text": list(self._new_texts.values())})
        self._store("texts", texts)
        self._new_texts, self._characters = {}, 0

    def _flush_records(self) -> None:
        # A file that is read again in the same way supersedes its stored records.
        for name, held in list(self.ledger.records.items()):
            if name in self.artifacts and (again := self._new_records.keys() & held):
                rows = self.artifacts[name].tables["records"].scan()
                self.replace(name, "records", [rows.remove(pl.col("file_read_id").is_in(again)).collect()])
        self._store("records", pl.concat([RECORDS.empty(), *self._new_records.values()]))
        self._new_records, self._record_count = {}, 0

    def _store(self, table: str, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        artifact = self.keep({table: rows})
        name = artifact.folder.name
        self.artifacts[name] = artifact
        self.damaged.discard(name)
        if table == "records":
            self.ledger.records[name] = rows["file_read_id"].unique().sort().to_list()
        elif name not in self.ledger.texts:
            self.ledger.texts.append(name)
