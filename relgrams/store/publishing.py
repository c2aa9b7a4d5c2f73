"""Which release is the latest: publishing, holding back, rolling back and accepting. The caller holds the lock."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.store.files import move_into_place
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from relgrams.store.mirror import Mirror
from relgrams.store.releases import (
    faults,
    latest,
    newest,
    point_at,
    published_and_held,
    published_table,
    release_folders,
)
from relgrams.store.settings import PublishSettings


@dataclass(frozen=True)
class Outcome:
    """How a run ended."""

    release: Path
    status: Literal["published", "unchanged", "held", "rolled back"]
    previous: Path | None
    reasons: tuple[str, ...] = ()
    """Why the release is held."""


def publish_or_hold(
    store: Store, release: Path, settings: PublishSettings, objections: Callable[[], list[str]]
) -> Outcome:
    """Make a run's release the latest, unless the store is rolled back or there are objections to a new one."""
    previous, ledger = latest(store), Ledger.load(store)
    ledger.newest = release.name
    ledger.save(store)
    if release == previous:
        return Outcome(promote(store, release, settings), "unchanged", previous)
    if ledger.rolled_back and previous:
        return Outcome(release, "rolled back", previous)
    if release.parent == store.held and (reasons := objections()):
        return Outcome(release, "held", previous, tuple(reasons))
    return Outcome(promote(store, release, settings), "published", previous)


def promote(store: Store, release: Path, settings: PublishSettings) -> Path:
    """Make `release` the latest: files first, pointer last, here and then on S3."""
    folder = store.releases / release.name
    if release != folder:
        store.discard(folder)
        move_into_place(release, folder)
    if latest(store) != folder:
        point_at(store, folder.name)
    if settings.s3_url:
        Mirror(settings).publish(folder)
    return folder


def withdrawn_in(release: Path, ledger: Ledger) -> list[str]:
    """The `doc_id`s of the documents of `release` that have since been withdrawn."""
    if not ledger.withdrawals:
        return []
    documents = published_table(release, "documents").filter(pl.col("text_id").is_in(ledger.withdrawn()))
    return documents.select("doc_id").collect()["doc_id"].to_list()


def roll_back(store: Store, version: str | None, settings: PublishSettings) -> Path:
    """Return to `version`, or to the release before the latest, and stay there until one is accepted."""
    folders, current = release_folders(store.releases), latest(store)
    earlier = folders[: folders.index(current)] if current in folders else folders
    if not version and not earlier:
        raise RelgramsError("There is no earlier release to go back to.")
    return _choose(store, _named(folders, version) if version else earlier[-1], settings, rolled_back=True)


def accept(store: Store, version: str | None, settings: PublishSettings) -> Path:
    """Publish `version`, or the last run's release, held or not, and let runs publish again."""
    if not (wanted := _named(published_and_held(store), version) if version else newest(store)):
        raise RelgramsError("There is no release to accept.")
    return _choose(store, wanted, settings, rolled_back=False)


def _choose(store: Store, release: Path, settings: PublishSettings, *, rolled_back: bool) -> Path:
    ledger = Ledger.load(store)
    if found := faults(release):
        raise RelgramsError(
            f"The release {release.name} is damaged ({', '.join(found)}), so it was not made the latest."
        )
    if withdrawn := withdrawn_in(release, ledger):
        raise RelgramsError(
            f"The release {release.name} holds documents that have been withdrawn ({', '.join(withdrawn[:5])}), "
            "so it was not made the latest. Name another release, or `forget` what should not be in the latest."
        )
    # Whichever step a kill comes after, the store is rolled back, and no run publishes by surprise.
    ledger.rolled_back |= rolled_back
    ledger.save(store)
    chosen = promote(store, release, settings)
    ledger.rolled_back = rolled_back
    ledger.save(store)
    return chosen


def _named(folders: list[Path], version: str) -> Path:
    for folder in folders:
        if folder.name == version:
            return folder
    raise RelgramsError(f"There is no release {version!r}. `relgrams releases` lists them.")
