"""Moving `latest.json`, and deleting what nothing needs. The caller holds the store's lock."""

from pathlib import Path

from relgrams.errors import RelgramsError
from relgrams.store.files import move_into_place
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from relgrams.store.mirror import Mirror
from relgrams.store.releases import every_release, faults, latest, made, newest, point_at, release_folders
from relgrams.store.settings import PublishSettings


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


def roll_back(store: Store, version: str | None, settings: PublishSettings) -> Path:
    """Return to `version`, or to the release before the latest, and stay there until one is accepted."""
    folders, current = release_folders(store.releases), latest(store)
    earlier = folders[: folders.index(current)] if current in folders else folders
    if not version and not earlier:
        raise RelgramsError("There is no earlier release to go back to.")
    chosen = _whole(_named(folders, version) if version else earlier[-1])
    _pin(store, True)
    return promote(store, chosen, settings)


def accept(store: Store, version: str | None, settings: PublishSettings) -> Path:
    """Publish `version`, or the last run's release, held or not, and let runs publish again."""
    if not (wanted := _named(made(store), version) if version else newest(store)):
        raise RelgramsError("There is no release to accept.")
    chosen = promote(store, _whole(wanted), settings)
    _pin(store, False)
    return chosen


def clean(store: Store, settings: PublishSettings) -> list[Path]:
    """Delete all releases but the latest and the `keep` newest, and the artifacts that the next run cannot use.

    A release holds its own links to its files, so it needs no artifact.
    """
    ledger = Ledger.load(store)
    wanted = ledger.wanted()
    folders = release_folders(store.releases)
    doomed = [folder for folder in folders[: max(0, len(folders) - settings.keep)] if folder != latest(store)]
    if settings.s3_url:
        Mirror(settings).delete([folder.name for folder in doomed])
    doomed += [
        folder
        for folder in [*store.artifacts.glob("*/*"), *store.scratch.glob("*")]
        if folder.name not in wanted and folder.stat().st_mtime < ledger.finished
    ]
    for folder in doomed:
        store.discard(folder)
    return doomed


def erase_all_but(store: Store, release: Path, settings: PublishSettings) -> Path:
    """After a purge: publish `release`, and delete every other, and every artifact that it was not made from."""
    kept = accept(store, release.name, settings)
    ledger = Ledger.load(store)
    wanted = ledger.wanted()
    others = [folder for folder in every_release(store) if folder != kept]
    for folder in [*others, store.scratch, *(f for f in store.artifacts.glob("*/*") if f.name not in wanted)]:
        store.discard(folder)
    if settings.s3_url:
        Mirror(settings).erase(folder.name for folder in others)
    ledger.purge_pending = False
    ledger.save(store)
    return kept


def _named(folders: list[Path], version: str) -> Path:
    for folder in folders:
        if folder.name == version:
            return folder
    raise RelgramsError(f"There is no release {version!r}. `relgrams releases` lists them.")


def _whole(folder: Path) -> Path:
    if found := faults(folder):
        raise RelgramsError(
            f"The release {folder.name} is damaged ({', '.join(found)}), so it was not made the latest."
        )
    return folder


def _pin(store: Store, rolled_back: bool) -> None:
    ledger = Ledger.load(store)
    ledger.rolled_back = rolled_back
    ledger.save(store)
