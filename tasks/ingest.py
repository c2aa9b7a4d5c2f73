"""The task that takes new and changed files into the store."""

import logging

import polars as pl

from relgrams.corpus.intake import Intake
from relgrams.corpus.sources import given_source
from relgrams.corpus.withdrawals import scrub
from relgrams.errors import RelgramsError
from relgrams.store.batches import INGEST, Batches
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.stages import uncached
from relgrams.tasks.validated import open_batches

log = logging.getLogger(__name__)


@uncached
def ingest(job: Job) -> Batches:
    """A file or source that cannot be read is passed over and deletes nothing. The run fails at its end."""
    batches, tally = open_batches(job.store), job.tally
    with Progress(INGEST, "records") as progress:
        intake = Intake(batches, period=job.period, again=INGEST in job.redo, progress=progress.advance)
        for source in job.given:
            intake.add(source)
        for name in job.source_names:
            try:
                intake.add(given_source(name, job.settings))
            except RelgramsError as error:
                tally.unread.append(f"The source {name} was not read: {error}")
        tally.unread += map(str, intake.unread)
        tally.files_read = intake.files_read
        for trouble in tally.unread:
            log.warning("%s", trouble)
        intake.finish()
    _refuse_to_publish_nothing(job, batches)
    if batches.ledger.purge_pending:
        scrub(batches)
    batches.ledger.save(job.store)
    tally.note(INGEST, built=bool(intake.files_read))
    return batches


def _refuse_to_publish_nothing(job: Job, batches: Batches) -> None:
    articles = batches.live_records().filter(pl.col("text_id").is_not_null())
    if job.period and _is_empty(articles.filter(pl.col("date").is_between(*job.period))):
        cause = (
            f"The sources hold no article dated {job.period[0]} to {job.period[1]}, so nothing was published."
        )
        raise RelgramsError(" ".join([cause, *job.tally.troubles()]))
    if not batches.ledger.files or (job.tally.unread and _is_empty(articles)):
        raise RelgramsError(
            " ".join(job.tally.troubles()) or "The sources hold no files, so there is nothing to publish."
        )


def _is_empty(rows: pl.LazyFrame) -> bool:
    return rows.head(1).collect().is_empty()
