"""The pipeline, from files to a release."""

import json

from prefect import flow

from relgrams.corpus import stages as corpus
from relgrams.corpus.withdrawals import without_withdrawn
from relgrams.entities import stages as entities
from relgrams.grams import stages as grams
from relgrams.ids import digest
from relgrams.store.artifacts import StoredTables
from relgrams.store.code import code_hash
from relgrams.store.ledger import Ledger
from relgrams.store.publishing import withdrawn_in
from relgrams.store.releases import faults, latest
from relgrams.store.upkeep import finish_purge
from relgrams.tasks.corpus import build_corpus, build_stages
from relgrams.tasks.history import erase_history
from relgrams.tasks.ingest import ingest
from relgrams.tasks.job import Job
from relgrams.tasks.publish import Outcome, publish, replace_latest
from relgrams.tasks.report import report, reporting
from relgrams.tasks.shards import SHARD_STAGES, annotate_and_extract
from relgrams.tasks.validated import keep
from relgrams.templates import stages as templates
from relgrams.world import stages as world

CORPUS_STAGES = (*corpus.STAGES, *entities.STAGES, *grams.STAGES, *templates.STAGES, *world.STAGES)


@flow(name="relgrams", validate_parameters=False, persist_result=False)
def pipeline(job: Job) -> Outcome:
    """Add the job's documents to its store, bring every stage up to date, and publish."""
    with reporting(job) as tables:
        recipe = _recipe(job)
        stored = annotate_and_extract(job, ingest(job), recipe)
        tables |= stored
        build_corpus(job, CORPUS_STAGES, tables, recipe)
        outcome = publish(job, tables)
        _carry_out_withdrawals(job, stored, outcome)
        return report(job, outcome)


def _recipe(job: Job) -> str:
    """A hash of all the code, models and settings that a text passes through."""
    code = [code_hash(stage.__module__) for stage in (*SHARD_STAGES, *CORPUS_STAGES)]
    return digest(*code, json.dumps([job.models, job.settings.recorded() | {"reading": None}]))


def _carry_out_withdrawals(job: Job, stored: StoredTables, outcome: Outcome) -> None:
    """If the run's release must wait, the latest is made again from its own documents, less the withdrawn."""
    store = job.store
    ledger, release = Ledger.load(store), latest(store)
    waits = release != outcome.release
    if waits and ledger.withdrawals and release and not faults(release) and withdrawn_in(release, ledger):
        tables = stored | keep(store, "identify", without_withdrawn(release, ledger)).tables
        build_stages(job, [stage for stage in CORPUS_STAGES if stage is not corpus.identify], tables)
        replace_latest(job, tables)
    if ledger.purge_pending:
        erase_history(store)
        finish_purge(store, job.settings.publish)
