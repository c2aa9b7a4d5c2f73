"""The tasks that annotate and extract, a shard of texts at a time."""

import logging
from collections import deque
from collections.abc import Collection
from typing import NoReturn

import polars as pl

from relgrams.annotation.stages import annotate
from relgrams.corpus.repeats import sketch
from relgrams.errors import RelgramsError
from relgrams.extraction import stages as extraction
from relgrams.ids import digest
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact, StoredTables, gather
from relgrams.store.code import code_hash
from relgrams.store.intake import Intake
from relgrams.store.layout import Store
from relgrams.store.stage import Models, Stage
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.stages import uncached
from relgrams.tasks.validated import keep, make, reuse
from relgrams.tasks.workers import Parameters, Workers

log = logging.getLogger(__name__)

SHARD_STAGES = (annotate, *extraction.STAGES, sketch)
# A shard that fails is tried in this many pieces, and so on down to the one text at fault.
PIECES = 8
# More failures than this in a row are the machine's fault or ours, and no reason to reject articles.
MOST_FAILURES = 12


@uncached
def annotate_and_extract(job: Job, intake: Intake) -> StoredTables:
    """Bring every shard up to date. Returns their tables, and the ledger's."""
    shards = _Shards(job, intake)
    if shards.waiting:
        total = sum(parameters["texts"].tables["texts"].rows for parameters in shards.waiting)
        with (
            Progress("annotate_and_extract", "texts", total) as progress,
            Workers(job.settings.resources) as workers,
        ):
            progress.advance(0)
            for parameters, result in workers.run(shard, shards.waiting):
                if isinstance(result, BaseException):
                    shards.failed(parameters["texts"], result)
                else:
                    shards.finished(*result)
                    progress.advance(parameters["texts"].tables["texts"].rows)
        if not shards.artifacts:
            shards.give_up()
    ledger = keep(job.store, "ledger", intake.ledger.frames())
    names = {name for artifact in shards.artifacts for name in artifact.tables}
    return intake.tables() | ledger.tables | {name: gather(shards.artifacts, name) for name in names}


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
        artifact = None if stage.name in redo else reuse(store, stage, tables)
        if not artifact:
            built.append(stage.name)
            if not making:
                break
            artifact = make(store, stage, tables)
        artifacts.append(artifact)
        tables |= artifact.tables
    return artifacts, built


class _Shards:
    """Which shards are done and which are waiting."""

    def __init__(self, job: Job, intake: Intake) -> None:
        self.job = job
        self.intake = intake
        self.artifacts: list[Artifact] = []
        self.waiting: deque[Parameters] = deque()
        self.failures: list[BaseException] = []
        # New code or models deserve another try at a text that crashed the old.
        self.recipe = digest(
            *(code_hash(f.__module__) for f in SHARD_STAGES), job.settings.models.model_dump_json()
        )
        crashes = intake.ledger.crashes
        intake.ledger.crashes = {
            text: recipe
            for text, recipe in crashes.items()
            if recipe == self.recipe and "annotate" not in job.redo
        }
        redone = self._texts_to_redo()
        for name in intake.ledger.texts:
            texts = intake.batches[name]
            self._enter(texts, job.redo if not redone.isdisjoint(_text_ids(texts) if redone else ()) else ())

    def _texts_to_redo(self) -> set[str]:
        if self.job.redo.isdisjoint(function.__name__ for function in SHARD_STAGES):
            return set()
        records = self.intake.tables()["records"].scan()
        dated = records.filter(pl.col("date").is_between(*self.job.period)) if self.job.period else records
        return set(dated.select("text_id").collect()["text_id"])

    def _enter(self, texts: Artifact, redo: Collection[str] = ()) -> None:
        if texts.tables["texts"].rows == 1 and _text_ids(texts)[0] in self.intake.ledger.crashes:
            return
        job = self.job
        work: Parameters = {
            "store": job.store,
            "settings": job.settings,
            "models": job.models,
            "texts": texts,
            "redo": redo,
        }
        found, missing = _walk(**work, making=False)
        if missing:
            self.waiting.append(work)
        else:
            self.finished(found, [])

    def finished(self, artifacts: list[Artifact], built: list[str]) -> None:
        self.artifacts += artifacts
        self.failures = []
        for function in SHARD_STAGES:
            self.job.tally.note(function.__name__, built=function.__name__ in built)

    def failed(self, texts: Artifact, error: BaseException) -> None:
        """Narrow a failure down to one text, which then goes to `rejects`."""
        ledger = self.intake.ledger
        if isinstance(error, RelgramsError | OSError) or not isinstance(
            error, Exception | pl.exceptions.PanicException
        ):
            raise error
        self.failures.append(error)
        rows = texts.tables["texts"].scan().collect()
        if len(self.failures) > MOST_FAILURES:
            self.give_up()
        log.warning("A worker failed on %d text(s), with %s.", rows.height, type(error).__name__)
        if rows.height == 1:
            ledger.crashes[rows["text_id"].item()] = self.recipe
        else:
            others = set(ledger.texts)
            self.intake.replace(texts.folder.name, "texts", list(rows.iter_slices(-(-rows.height // PIECES))))
            for name in [name for name in ledger.texts if name not in others]:
                self._enter(self.intake.batches[name])
        ledger.save(self.job.store)

    def give_up(self) -> NoReturn:
        """Stop the run, and blame no text."""
        self.intake.ledger.crashes = {}
        self.intake.ledger.save(self.job.store)
        error = self.failures[-1]
        raise RelgramsError(
            f"The workers fail on every text, perhaps for want of memory: {error!r}"
        ) from error


def _text_ids(texts: Artifact) -> pl.Series:
    return texts.tables["texts"].scan().select("text_id").collect().to_series()
