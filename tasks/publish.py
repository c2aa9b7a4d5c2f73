"""The task that publishes a release, or holds it back."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import polars as pl

from relgrams.expectations.collapse import collapses
from relgrams.expectations.own import unmet
from relgrams.query.release import open as open_release
from relgrams.release.changes import match_ids
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.release import ID_CHANGES
from relgrams.store.artifacts import StoredTables
from relgrams.store.assembly import assemble, release_fingerprint
from relgrams.store.files import move_into_place
from relgrams.store.ledger import Ledger
from relgrams.store.releases import faults, intact_twin, latest, manifest_of, mend, release_folders
from relgrams.store.upkeep import erase_all_but, promote
from relgrams.tasks.history import erase_history
from relgrams.tasks.job import Job
from relgrams.tasks.stages import uncached
from relgrams.tasks.validated import keep, without_wording


@dataclass(frozen=True)
class Outcome:
    """How a run ended."""

    release: Path
    status: Literal["published", "unchanged", "held", "rolled back"]
    previous: Path | None
    reasons: tuple[str, ...] = ()
    """Why the release is held."""


@uncached
def publish(job: Job, tables: StoredTables) -> Outcome:
    """Make a release of `tables` unless there is one, and point `latest.json` at it unless it must wait."""
    store, settings = job.store, job.settings
    previous = latest(store)
    ledger = Ledger.load(store)
    originals = tables
    if not settings.publish.wording:
        tables = {name: without_wording(store, table) for name, table in tables.items()}
    fingerprint = release_fingerprint(tables, settings, job.models)
    release = intact_twin(store.releases, fingerprint) or intact_twin(store.held, fingerprint)
    whole_before = previous
    if not release and previous and faults(previous):
        # Releases share their files with artifacts, so one flipped byte reaches several, and one rebuild mends all.
        whole = {part.checksum: part.file for table in tables.values() for part in table.parts}
        for folder in release_folders(store.releases):
            mend(folder, whole)
        release = intact_twin(store.releases, fingerprint)
        whole_before = None if faults(previous) else previous
    release = release or _make(job, tables, fingerprint, whole_before)

    in_use = sorted(
        {maker.folder.name for table in [*originals.values(), *tables.values()] for maker in table.makers}
    )
    if in_use != ledger.in_use:
        ledger.in_use, ledger.finished = in_use, time.time()
    ledger.newest = release.name
    ledger.save(store)

    if ledger.purge_pending:
        erase_history(store)
        return Outcome(erase_all_but(store, release, settings.publish), "published", None)
    if release == previous:
        promote(store, release, settings.publish)
        return Outcome(release, "unchanged", previous)
    if ledger.rolled_back and previous:
        return Outcome(release, "rolled back", previous)
    if release.parent == store.held:
        reasons = _collapses(previous, release, settings.publish.collapse) if previous else []
        if reasons := reasons + unmet(settings.publish.expectations, open_release(release).table):
            return Outcome(release, "held", previous, tuple(reasons))
    return Outcome(promote(store, release, settings.publish), "published", previous)


def _make(job: Job, tables: StoredTables, fingerprint: str, previous: Path | None) -> Path:
    """Every release starts among the held ones, where no reader looks."""
    store = job.store
    before = open_release(previous).table if previous else lambda name: TABLES[name].empty().lazy()
    changes = match_ids(before, lambda name: tables[name].scan())
    inputs = {name: tables[name] for name in ("template_tuples", "mentions", "entities")}
    tables = tables | keep(store, "publish", {ID_CHANGES.name: changes}, inputs).tables
    about = {
        "fingerprint": fingerprint,
        "previous": previous and previous.name,
        "measures": _measures(tables),
    }
    with store.draft() as draft:
        version = assemble(draft, tables, job.settings, job.models, about)["version"]
        for stale in release_folders(store.held):
            store.discard(stale)
        move_into_place(draft, store.held / version)
    return store.held / version


def _measures(tables: StoredTables) -> dict[str, Any]:
    sentences = tables["sentences"].rows
    return {
        "documents": tables["documents"].rows,
        "withdrawn": tables["withdrawals"].scan().select(pl.col("doc_id").n_unique()).collect().item(),
        "sentences": sentences,
        "tuples_per_sentence": tables["extractions"].rows / max(1, sentences),
    }


def _collapses(previous: Path, release: Path, share: float) -> list[str]:
    before, after = (manifest_of(folder)["relgrams"]["measures"] for folder in (previous, release))
    return collapses(before, after, share)
