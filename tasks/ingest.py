"""The task that takes new and changed files into the store."""

import logging
from functools import partial

from relgrams.errors import RelgramsError
from relgrams.store.intake import INGEST, Intake
from relgrams.store.purge import scrub
from relgrams.store.sources import given_source
from relgrams.tasks.job import Job
from relgrams.tasks.progress import Progress
from relgrams.tasks.stages import uncached
from relgrams.tasks.validated import open_intake

log = logging.getLogger(__name__)


@uncached
def ingest(job: Job) -> Intake:
    """A path that cannot be read stops the run. A configured source or file is passed over, and deletes nothing."""

    def pass_over(what: str, error: RelgramsError) -> None:
        job.tally.unread.append(f"{what} was not read: {error}")
        log.warning("%s", job.tally.unread[-1])

    intake = open_intake(job.store)
    with Progress(INGEST, "records") as progress:
        add = partial(intake.add, period=job.period, again=INGEST in job.redo, progress=progress.advance)
        for source in job.given:
            add(source)
        for name in job.source_names:
            try:
                add(
                    given_source(name, job.settings),
                    passing_over=partial(pass_over, f"A file of the source {name}"),
                )
            except RelgramsError as error:
                pass_over(f"The source {name}", error)
        intake.finish()
    if not intake.ledger.files:
        raise RelgramsError(
            " ".join(job.tally.troubles()) or "The sources hold no files, so there is nothing to publish."
        )
    scrub(intake)
    intake.ledger.save(job.store)
    job.tally.note(INGEST, built=intake.files_read > 0)
    return intake
