"""Deleting what nothing needs, and what a purge must not leave. The caller holds the store's lock."""

from pathlib import Path

from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from relgrams.store.mirror import Mirror
from relgrams.store.releases import every_release, latest, newest, release_folders
from relgrams.store.settings import PublishSettings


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


def finish_purge(store: Store, settings: PublishSettings) -> None:
    """Delete every release but the latest and the last run's, and every artifact that the next run will not use."""
    ledger = Ledger.load(store)
    wanted, kept = ledger.wanted(), {latest(store), newest(store)}
    others = [folder for folder in every_release(store) if folder not in kept]
    for folder in [*others, store.scratch, *(f for f in store.artifacts.glob("*/*") if f.name not in wanted)]:
        store.discard(folder)
    if settings.s3_url:
        Mirror(settings).erase(folder.name for folder in others)
    ledger.purge_pending = False
    ledger.save(store)
