"""A store that takes files in, withdraws and publishes through the real code, but runs no model and no Prefect."""

from itertools import count

import polars as pl

from relgrams.corpus.intake import Intake
from relgrams.corpus.migration import upgrade
from relgrams.corpus.revisions import identify
from relgrams.corpus.sources import given_path, given_source
from relgrams.corpus.withdrawals import scrub, withdraw, without_withdrawn
from relgrams.release.format import MANIFEST
from relgrams.settings import Settings, load_settings
from relgrams.store.artifacts import Artifact
from relgrams.store.batches import INGEST, Batches
from relgrams.store.checksums import checksum
from relgrams.store.files import write_json
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from relgrams.store.publishing import promote, publish_or_hold, withdrawn_in
from relgrams.store.releases import latest, published_table
from relgrams.store.upkeep import finish_purge

SETTINGS = Settings()


class Shelf:
    def __init__(self, folder):
        self.store = Store(folder).create()
        self.unread = []
        self._numbers = count()

    def _keep(self, outputs):
        with self.store.draft() as draft:
            folder = self.store.artifacts / INGEST / Artifact.write(draft, outputs, {}).record["seal"]
            if not Artifact.find(folder):
                self.store.discard(folder)
                folder.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(folder)
        return Artifact(folder)

    def batches(self):
        batches = Batches(self.store, self._keep)
        upgrade(batches)
        return batches

    def add(self, *paths, period=None, stable_ids=False, settings=None):
        """With settings and no paths, reads the configured sources."""
        batches, chosen = self.batches(), load_settings(None, settings) if settings else SETTINGS
        intake = Intake(batches, period=period)
        sources = [given_path(str(path), chosen, stable_ids=stable_ids) for path in paths]
        for source in sources or [given_source(name, chosen) for name in chosen.sources]:
            intake.add(source)
        intake.finish()
        if batches.ledger.purge_pending:
            scrub(batches)
        batches.ledger.save(self.store)
        self.unread = [str(error) for error in intake.unread]
        return self

    def forget(self, *ids, purge=False):
        batches = self.batches()
        withdraw(batches, ids, purge=purge)
        batches.ledger.save(self.store)
        return self.add()

    def tables(self):
        """The articles with their texts, and the rejects."""
        batches = self.batches()
        stored, ledger = (
            batches.tables(),
            {name: rows.lazy() for name, rows in batches.ledger.frames().items()},
        )
        found = identify(stored["records"].scan(), **ledger)
        articles = found["articles"].join(stored["texts"].scan().collect(), on="text_id")
        assert articles.height == found["articles"].height
        return articles.sort("doc_id"), found["rejects"]

    def texts(self):
        return sorted(self.tables()[0]["text"])

    def ids(self):
        """The `doc_id` of each text."""
        return dict(self.tables()[0].select("text", "doc_id").rows())

    def publish(self):
        """End a run as the flow does, with releases that hold only documents and rejects."""
        store = self.store
        articles, rejects = self.tables()
        outcome = publish_or_hold(store, self._release(store.held, articles, rejects), SETTINGS.publish, list)
        ledger = Ledger.load(store)
        if withdrawn_in(latest(store), ledger):
            standing = without_withdrawn(latest(store), ledger)
            promote(store, self._release(store.releases, **standing), SETTINGS.publish)
        if ledger.purge_pending:
            finish_purge(store, SETTINGS.publish)
        return outcome

    def served(self):
        """The texts of the latest release."""
        return set(published_table(latest(self.store), "documents").collect()["text"])

    def _release(self, parent, articles, rejects):
        folder = parent / f"20240101T{next(self._numbers):06}Z-00000000"
        folder.mkdir(parents=True)
        tables = {
            "documents": articles.with_columns(duplicate_of=None),
            "rejects": rejects.drop("title", strict=False),
        }
        resources = []
        for name, rows in tables.items():
            rows.write_parquet(file := folder / f"{name}.parquet")
            resources.append({"table": name, "path": file.name, "hash": checksum(file)})
        write_json(folder / MANIFEST, {"resources": resources})
        return folder

    def everything(self):
        """All that the store's files say."""
        tables = [pl.read_parquet(path).write_ndjson() for path in self.store.root.rglob("*.parquet")]
        return "".join([*tables, *(path.read_text() for path in self.store.root.rglob("*.json"))])
