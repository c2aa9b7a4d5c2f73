"""The ledger: what the store has been given. All else in the store can be made again from it and its batches."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl
from pydantic import BaseModel, ValidationError

from relgrams.errors import RelgramsError
from relgrams.schemas.corpus import READINGS, WITHDRAWALS
from relgrams.store.files import write_text
from relgrams.store.layout import Store

WHOLE = "all"
"""The period of a reading that no backfill's dates have narrowed."""


class FileVersion(BaseModel):
    """The bytes that a file once had."""

    checksum: str
    readings: dict[str, str] = {}
    """The hash of each reading, by the period that it covers."""


class KnownFile(BaseModel):
    source_name: str
    path: str
    """The source's name, then the file's path within it."""
    configured: bool
    stable_ids: bool
    versions: list[FileVersion] = []


class Withdrawal(BaseModel, frozen=True):
    """A tombstone. The text and id find the document again if its file comes back under another path."""

    doc_id: str
    text_id: str
    source_id: str | None
    purged: bool


class Ledger(BaseModel):
    files: dict[str, KnownFile] = {}
    """By location, which is written nowhere else."""
    records: dict[str, list[str]] = {}
    """The readings in each artifact of `records`, by its fingerprint."""
    texts: list[str] = []
    """The fingerprints of the shards of `texts`."""
    withdrawals: list[Withdrawal] = []
    crashes: dict[str, str] = {}
    """For each text that kills a worker, a hash of the code and models that it killed."""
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
        try:
            return cls.model_validate_json(store.ledger.read_bytes()) if store.ledger.exists() else cls()
        except ValidationError as error:
            raise RelgramsError(f"{store.ledger} is damaged. Restore it from a backup.") from error

    def save(self, store: Store) -> None:
        live = {reading for _, _, reading in self.readings()}
        self.records = {batch: held for batch, held in self.records.items() if not live.isdisjoint(held)}
        text = self.model_dump_json(indent=1)
        if not store.ledger.exists() or store.ledger.read_bytes() != text.encode():
            write_text(store.ledger, text)

    def wanted(self) -> set[str]:
        """The artifacts that the next run will look for."""
        return {*self.in_use, *self.records, *self.texts}

    def readings(self) -> Iterator[tuple[str, int, str]]:
        """The location, version and hash of each reading."""
        for location, file in self.files.items():
            for number, version in enumerate(file.versions):
                for reading in version.readings.values():
                    yield location, number, reading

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
        readings = [
            (
                sources[location],
                self.files[location].source_name,
                self.files[location].stable_ids,
                version,
                reading,
            )
            for location, version, reading in self.readings()
        ]
        return {
            "readings": pl.DataFrame(readings, schema=READINGS.schema, orient="row"),
            "withdrawals": tombstones(self.withdrawals),
            "crashes": pl.DataFrame({"text_id": list(self.crashes)}, schema={"text_id": pl.String}),
        }


def tombstones(withdrawals: list[Withdrawal]) -> pl.DataFrame:
    rows = {(stone.doc_id, stone.text_id): stone.source_id for stone in withdrawals}
    return pl.DataFrame(
        [(*key, value) for key, value in rows.items()], schema=WITHDRAWALS.schema, orient="row"
    )
