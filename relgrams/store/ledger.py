"""The ledger: what the store has been given. All else in the store can be made again from it and its batches."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from relgrams.errors import RelgramsError
from relgrams.schemas.corpus import FILE_READS, SET_ASIDE
from relgrams.store.files import write_text
from relgrams.store.layout import Store

WHOLE = "all"
"""The extent of a read that took all of a file."""
WITHDRAWN = "withdrawn"


class FileVersion(BaseModel):
    """The bytes that a file once had."""

    checksum: str
    reads: dict[str, str] = Field(default={}, validation_alias=AliasChoices("reads", "readings"))
    """Each `file_read_id`, by its extent: `WHOLE`, a backfill's dates, or what a damaged file gave."""


class KnownFile(BaseModel):
    source_name: str
    path: str
    """The source's name, then the file's path within it."""
    configured: bool
    stable_ids: bool
    versions: list[FileVersion] = []


class Withdrawal(BaseModel, frozen=True):
    """A text that is never published again, under any id. The ids are those that it had."""

    doc_id: str
    text_id: str
    source_id: str | None
    purged: bool
    loose_id: str | None = None
    """A hash of the text without case, spaces and quotation marks, by which a copy of it is known."""
    with_file: bool = False
    """Whether a whole file was withdrawn. Then a revision that this text had replaced stands again."""


class Failure(BaseModel, frozen=True):
    """Why a text is set aside, until the code or the settings change."""

    reason: str
    recipe: str


class Ledger(BaseModel):
    files: dict[str, KnownFile] = {}
    """By location, which is written nowhere else."""
    records: dict[str, list[str]] = {}
    """The `file_read_id`s in each batch of `records`, by its fingerprint."""
    texts: list[str] = []
    """The fingerprints of the shards of `texts`."""
    withdrawals: list[Withdrawal] = []
    failures: dict[str, Failure] = {}
    """By `text_id`."""
    purge_pending: bool = False
    """True from a purge until the releases and artifacts that held its documents are gone."""
    rolled_back: bool = False
    """While true, runs hold their releases back."""
    newest: str | None = None
    """The release of the last run that finished. Mended sources can lead back to an old one."""
    in_use: list[str] = []
    """The artifacts of the last run that finished."""
    finished: float = 0
    """When `in_use` last changed. A newer artifact is an unfinished run's, which the next run will want."""

    @classmethod
    def load(cls, store: Store) -> "Ledger":
        # Starting afresh would publish what was withdrawn, and lose the articles that have left their feeds.
        if not store.ledger.exists() and any(store.releases.glob("*")):
            raise RelgramsError(f"{store.ledger} is missing. Restore it from a backup, or use a new store.")
        try:
            return cls.model_validate_json(store.ledger.read_bytes()) if store.ledger.exists() else cls()
        except ValidationError as error:
            raise RelgramsError(f"{store.ledger} is damaged. Restore it from a backup.") from error

    def save(self, store: Store) -> None:
        live = {read for _, _, read in self.file_reads()}
        self.records = {batch: held for batch, held in self.records.items() if not live.isdisjoint(held)}
        text = self.model_dump_json(indent=1)
        if not store.ledger.exists() or store.ledger.read_bytes() != text.encode():
            write_text(store.ledger, text)

    def wanted(self) -> set[str]:
        """The artifacts that the next run will look for."""
        return {*self.in_use, *self.records, *self.texts}

    def withdrawn(self, *, purged_only: bool = False) -> set[str]:
        """The `text_id`s that are withdrawn."""
        return {each.text_id for each in self.withdrawals if each.purged or not purged_only}

    def file_reads(self) -> Iterator[tuple[str, int, str]]:
        """The location, version and id of each read."""
        for location, file in self.files.items():
            for number, version in enumerate(file.versions):
                for read in version.reads.values():
                    yield location, number, read

    def sources(self) -> dict[str, str]:
        """Each location's `source`: its path, or as much more of the location as tells it from a namesake."""
        sources = {location: file.path for location, file in self.files.items()}
        while True:
            namesakes = defaultdict(list)
            for location, source in sources.items():
                namesakes[source].append(location)
            clashing = [location for group in namesakes.values() if len(group) > 1 for location in group]
            if not clashing:
                return sources
            for location in clashing:
                sources[location] = "/".join(location.split("/")[-(sources[location].count("/") + 2) :])

    def frames(self) -> dict[str, pl.DataFrame]:
        """The ledger as the tables that `identify` reads."""
        sources = self.sources()
        reads = [(sources[location], version, read) for location, version, read in self.file_reads()]
        set_aside = {text_id: (text_id, failure.reason, False) for text_id, failure in self.failures.items()}
        for each in sorted(self.withdrawals, key=lambda each: not each.with_file):
            set_aside[each.text_id] = (each.text_id, WITHDRAWN, each.with_file)
        return {
            "file_reads": pl.DataFrame(reads, schema=FILE_READS.schema, orient="row"),
            "set_aside": pl.DataFrame(list(set_aside.values()), schema=SET_ASIDE.schema, orient="row"),
        }
