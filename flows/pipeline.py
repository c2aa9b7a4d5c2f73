"""The pipeline, from files to a release."""

from prefect import flow

from relgrams.corpus.identity import identify
from relgrams.corpus.normalize import normalize
from relgrams.entities import stages as entities
from relgrams.grams import stages as grams
from relgrams.tasks.ingest import ingest
from relgrams.tasks.job import Job
from relgrams.tasks.publish import Outcome, publish
from relgrams.tasks.report import report, reporting
from relgrams.tasks.shards import annotate_and_extract
from relgrams.tasks.stages import build
from relgrams.templates import stages as templates
from relgrams.world import stages as world

CORPUS_STAGES = (identify, normalize, *entities.STAGES, *grams.STAGES, *templates.STAGES, *world.STAGES)


@flow(name="relgrams", validate_parameters=False, persist_result=False)
def pipeline(job: Job) -> Outcome:
    """Add the job's documents to its store, bring every stage up to date, and publish."""
    with reporting(job) as tables:
        tables |= annotate_and_extract(job, ingest(job))
        for stage in CORPUS_STAGES:
            tables |= build(job, stage, tables)
        return report(job, publish(job, tables))
