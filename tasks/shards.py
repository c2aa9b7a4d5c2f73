"""The tasks that annotate and extract, a shard of texts at a time."""

import logging
from collections import deque
from collections.abc import Collection
from functools import partial

import polars as pl

from relgrams.annotation.stages import annotate
from relgrams.corpus.sketches import sketch
from relgrams.errors import RelgramsError
from relgrams.expectations.suite import ValidationFailed
from relgrams.extraction import stages as extraction
from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact, StoredTables, gather
from relgrams.store.batches import Batches
from relgrams.store.layout import Store
from relgrams.store.ledger import Failure
from relgrams.store.narrowing import document_key
from relgrams.store.stage import Models, Stage
from relgrams.tasks.culprits import could_be_a_text, reason_for
from relgrams.tasks.head_start import shard_workers
from relgrams.tasks.job import Job
from relgrams.tasks.preloading import preloading
from relgrams.tasks.progress import Progress
from relgrams.tasks.stages import in_task, uncached
from relgrams.tasks.validated import make, reuse
from relgrams.tasks.workers import Parameters, Workers

log = logging.getLogger(__name__)

SHARD_STAGES = (annotate, *extraction.STAGES, sketch)
# A shard that fails is tried in this many pieces, and so on down to the one text at fault.
PIECES = 8
# Before any text is blamed, this one must pass. If it fails too, the fault is the machine's or ours.
CONTROL_TEXT = "The mayor of Oslo, Anna Berg, opened the bridge on Monday."


def annotate_and_extract(job: Job, batches: Batches, recipe: str) -> StoredTables:
    """Bring every shard up to date. Returns their tables, and the records."""
    return in_task("annotate_and_extract", partial(_update_shards, job, batches, recipe))


def _update_shards(job: Job, batches: Batches, recipe: str) -> StoredTables:
    shards = _Shards(job, batches, recipe)
    # These workers end here, since the models that they hold would crowd the later stages.
    with shard_workers(job.settings.resources) as workers:
        if shards.waiting:
            shards.run_on(workers)
    batches.ledger.failures |= shards.blamed
    batches.ledger.save(job.store)
    return shards.tables() | batches.tables()


@uncached
def shard(
    store: Store, settings: Settings, models: Models, texts: Artifact, redo: Collection[str]
) -> tuple[list[Artifact], list[str]]:
    """One shard's artifacts, and the stages that had to run."""
    return _walk(store, settings, models, texts, redo, making=True)


def _walk(
    store: Store, settings: Settings, models: Models, texts: Artifact, redo: Collection[str], *, making: bool
) -> tuple[list[Artifact], list[str]]:
    """Go through a shard's stages. Unless `making`, stop at the first that would have to run."""
    tables, artifacts, built = dict(texts.tables), [], []
    for function in SHARD_STAGES:
        stage = Stage(function, tables, settings, models)
        artifact = None if stage.name in redo else reuse(store, stage)
        if not artifact:
            built.append(stage.name)
            if not making:
                break
            artifact = make(store, stage)
        artifacts.append(artifact)
        tables |= artifact.tables
    return artifacts, built


class _Shards:
    """Which shards are done and which are waiting."""

    def __init__(self, job: Job, batches: Batches, recipe: str) -> None:
        self.job = job
        self.batches = batches
        self.recipe = recipe
        self.done: dict[str, list[Artifact]] = {}
        self.waiting: deque[Parameters] = deque()
        self.blamed: dict[str, Failure] = {}
        self.control: Artifact | None = None
        # New code, models or settings deserve another try at a text that failed under the old.
        ledger = batches.ledger
        ledger.failures = {
            text: failure
            for text, failure in ledger.failures.items()
            if failure.recipe == recipe and not job.redo
        }
        redone = self._texts_to_redo()
        for name in ledger.texts:
            texts = batches.artifacts[name]
            self._enter(texts, job.redo if redone and not redone.isdisjoint(_text_ids(texts)) else ())

    def run_on(self, workers: Workers) -> None:
        total = sum(parameters["texts"].tables["texts"].rows for parameters in self.waiting)
        with Progress("annotate_and_extract", "texts", total) as progress:
            progress.advance(0)
            for parameters, result in workers.run(shard, self.waiting, preloading()):
                if isinstance(result, BaseException):
                    self.failed(parameters["texts"], result)
                elif parameters["texts"] is not self.control:
                    self.finished(parameters["texts"], *result)
                    progress.advance(parameters["texts"].tables["texts"].rows)

    def tables(self) -> StoredTables:
        """Each table of the shard stages. Where there is no shard, they are empty."""
        holders: dict[str, dict[str, Artifact]] = {
            name: {} for name in TABLES if document_key(name) == "text_id"
        }
        for shard_name, artifacts in sorted(self.done.items()):
            for artifact in artifacts:
                for name in artifact.tables:
                    holders[name][shard_name] = artifact
        return {name: gather(artifacts, name) for name, artifacts in holders.items()}

    def _texts_to_redo(self) -> set[str]:
        if self.job.redo.isdisjoint(function.__name__ for function in SHARD_STAGES):
            return set()
        records = self.batches.tables()["records"].scan()
        dated = records.filter(pl.col("date").is_between(*self.job.period)) if self.job.period else records
        return set(dated.select("text_id").collect()["text_id"])

    def _work(self, texts: Artifact, redo: Collection[str]) -> Parameters:
        job = self.job
        return {
            "store": job.store,
            "settings": job.settings,
            "models": job.models,
            "texts": texts,
            "redo": redo,
        }

    def _enter(self, texts: Artifact, redo: Collection[str] = ()) -> None:
        work = self._work(texts, redo)
        found, missing = _walk(**work, making=False)
        if not missing:
            self.finished(texts, found, [])
        elif texts.tables["texts"].rows > 1 or _text_ids(texts)[0] not in self.batches.ledger.failures:
            self.waiting.append(work)

    def finished(self, texts: Artifact, artifacts: list[Artifact], built: list[str]) -> None:
        self.done[texts.folder.name] = artifacts
        for function in SHARD_STAGES:
            self.job.tally.note(function.__name__, built=function.__name__ in built)

    def failed(self, texts: Artifact, error: BaseException) -> None:
        """Narrow a failure down to one text, which then goes to `rejects`."""
        if not could_be_a_text(error):
            raise error
        if texts is self.control:
            raise RelgramsError(
                f"The workers fail on every text, perhaps for want of memory: {error!r}"
            ) from error
        if not self.control:
            control = pl.DataFrame({"text_id": [digest(CONTROL_TEXT)], "text": [CONTROL_TEXT]})
            self.control = self.batches.keep({"texts": control})
            self.waiting.appendleft(self._work(self.control, [stage.__name__ for stage in SHARD_STAGES]))
        ledger, rows = self.batches.ledger, texts.tables["texts"].scan().collect()
        cause = str(error).partition(". ")[2] if isinstance(error, ValidationFailed) else type(error).__name__
        log.warning("A worker failed on %d text(s): %s", rows.height, cause)
        if rows.height == 1:
            self.blamed[rows["text_id"].item()] = Failure(
                reason=reason_for(error, "extraction"), recipe=self.recipe
            )
            return
        others = set(ledger.texts)
        self.batches.replace(texts.folder.name, "texts", rows.iter_slices(-(-rows.height // PIECES)))
        ledger.save(self.job.store)
        for name in [name for name in ledger.texts if name not in others]:
            self._enter(self.batches.artifacts[name])


def _text_ids(texts: Artifact) -> pl.Series:
    return texts.tables["texts"].scan().select("text_id").collect().to_series()
