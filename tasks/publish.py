"""The tasks that make a release, and publish it or hold it back."""

import time
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.expectations.collapse import collapses
from relgrams.expectations.own import unmet
from relgrams.query.release import open as open_release
from relgrams.release.changes import INPUTS, since_previous
from relgrams.store.artifacts import StoredTables
from relgrams.store.assembly import assemble, release_fingerprint
from relgrams.store.checksums import remember
from relgrams.store.files import move_into_place
from relgrams.store.ledger import WITHDRAWN, Ledger
from relgrams.store.publishing import Outcome, promote, publish_or_hold
from relgrams.store.releases import (
    faults,
    intact_twin,
    latest,
    manifest_of,
    mend,
    published_table,
    release_folders,
)
from relgrams.tasks.job import Job
from relgrams.tasks.stages import uncached
from relgrams.tasks.validated import keep, without_wording


@uncached
def publish(job: Job, tables: StoredTables) -> Outcome:
    """Make a release of `tables` unless there is one, and point `latest.json` at it unless it must wait."""
    store, shown = job.store, _as_published(job, tables)
    # Each was hashed in this run, if only by the worker that wrote it.
    for table in [*tables.values(), *shown.values()]:
        for part in table.parts:
            remember(part.file, part.checksum)
    release = _existing(job, shown)
    if not release:
        # Every release starts among the held ones, where no reader looks.
        stale = release_folders(store.held)
        release = _make(job, shown, store.held, latest(store))
        for folder in set(stale) - {release}:
            store.discard(folder)

    ledger = Ledger.load(store)
    in_use = sorted(
        {maker.folder.name for table in [*tables.values(), *shown.values()] for maker in table.makers}
    )
    if in_use != ledger.in_use:
        ledger.in_use, ledger.finished = in_use, time.time()
    ledger.save(store)
    return publish_or_hold(store, release, job.settings.publish, lambda: _objections(job, release))


@uncached
def replace_latest(job: Job, tables: StoredTables) -> None:
    """Publish `tables` in the place of the latest release, while the run's own release goes on waiting."""
    store = job.store
    promote(
        store, _make(job, _as_published(job, tables), store.releases, latest(store)), job.settings.publish
    )


def _as_published(job: Job, tables: StoredTables) -> StoredTables:
    if job.settings.publish.wording:
        return tables
    return {name: without_wording(job.store, table) for name, table in tables.items()}


def _existing(job: Job, tables: StoredTables) -> Path | None:
    store = job.store
    fingerprint = release_fingerprint(tables, job.settings, job.models)
    release = intact_twin(store.releases, fingerprint) or intact_twin(store.held, fingerprint)
    if release or not (previous := latest(store)) or not faults(previous):
        return release
    # Releases share their files with artifacts, so one flipped byte reaches several, and one rebuild mends all.
    whole = {part.checksum: part.file for table in tables.values() for part in table.parts}
    for folder in release_folders(store.releases):
        mend(folder, whole)
    return intact_twin(store.releases, fingerprint)


def _make(job: Job, tables: StoredTables, parent: Path, previous: Path | None) -> Path:
    store = job.store
    previous = previous if previous and not faults(previous) else None
    about = {
        "fingerprint": release_fingerprint(tables, job.settings, job.models),
        "previous": previous and previous.name,
        "measures": _measures(tables),
    }
    inputs = {name: tables[name] for name in INPUTS if name in tables}
    changes = since_previous(
        open_release(previous) if previous else None, {n: t.scan() for n, t in inputs.items()}
    )
    tables = tables | keep(store, "publish", changes, inputs).tables
    with store.draft() as draft:
        version = assemble(draft, tables, job.settings, job.models, about)["version"]
        store.discard(parent / version)
        move_into_place(draft, parent / version)
    return parent / version


def _measures(tables: StoredTables) -> dict[str, Any]:
    sentences = tables["sentences"].rows
    withdrawn = (
        tables["rejects"].scan().filter(reason=WITHDRAWN).select(pl.col("doc_id").drop_nulls().n_unique())
    )
    return {
        "documents": tables["documents"].rows,
        "withdrawn": withdrawn.collect().item(),
        "sentences": sentences,
        "tuples_per_sentence": tables["extractions"].rows / max(1, sentences),
    }


def _objections(job: Job, release: Path) -> list[str]:
    """Why a new release should wait: it has collapsed, or it breaks one of the user's own suites."""
    settings = job.settings.publish
    reasons = unmet(settings.expectations, lambda name: published_table(release, name))
    if previous := latest(job.store):
        before, after = (manifest_of(folder)["relgrams"]["measures"] for folder in (previous, release))
        reasons += collapses(before, after, settings.collapse)
    return reasons
