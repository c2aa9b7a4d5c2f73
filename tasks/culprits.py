"""Tracing a stage's failure to the texts that cause it, so that they are set aside and the archive goes on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.expectations.suite import ValidationFailed
from relgrams.store.artifacts import Artifact, StoredTables
from relgrams.store.checksums import checksum, forget_all
from relgrams.store.narrowing import SelectedTables, document_key, partitions_of
from relgrams.store.partitions import Selection
from relgrams.store.stage import Stage
from relgrams.tasks.job import Job
from relgrams.tasks.workers import is_death


class TextsAtFault(Exception):
    """A stage fails on these texts. Its cause is the failure."""

    def __init__(self, text_ids: list[str], reason: str) -> None:
        super().__init__(text_ids, reason)
        self.text_ids = text_ids
        self.reason = reason


def could_be_a_text(error: BaseException) -> bool:
    """False of a full disk, a missing model, a lack of memory or a signal."""
    if isinstance(error, ValidationFailed | pl.exceptions.PanicException):
        return True
    return isinstance(error, Exception) and not isinstance(error, RelgramsError | OSError | MemoryError)


def reason_for(error: BaseException, stage: str) -> str:
    """For `rejects`. It leaves out the error's message, which may quote the text."""
    if isinstance(error, ValidationFailed):
        return f"its rows of {error.table} break a rule"
    if is_death(error):
        return "a worker crashed each time it tried this text"
    return f"{stage} fails on this text, with {type(error).__name__}"


@contextmanager
def blaming_texts(
    job: Job, stage: Stage, tables: StoredTables, facilities: Mapping[str, Any]
) -> Iterator[None]:
    """Raise `TextsAtFault` in place of a failure that some documents alone cause."""
    try:
        yield
    except BaseException as error:
        if not could_be_a_text(error):
            raise
        _refuse_damaged_inputs(stage)
        if "articles" not in tables or not any(document_key(table.name) for table in stage.inputs.values()):
            raise

        def fails(documents: pl.DataFrame) -> bool:
            narrowed = SelectedTables(tables, Selection(documents))
            call = Stage(stage.function, narrowed, job.settings, job.models)
            return _raises(type(error), job, call, facilities)  # noqa: F821

        if isinstance(stage.tables, SelectedTables):
            seen = stage.tables.selection.rows
        else:
            seen = partitions_of(tables["articles"], tables["texts"]).documents
        culprits = _offenders(error, seen) if isinstance(error, ValidationFailed) else _bisect(seen, fails)
        if culprits.is_empty():
            raise
        raise TextsAtFault(culprits["text_id"].unique().to_list(), reason_for(error, stage.name)) from error


def _refuse_damaged_inputs(stage: Stage) -> None:
    """A file whose checksum was remembered may have been spoilt by the disk, and then no text is at fault."""
    forget_all()
    for table in stage.inputs.values():
        for part in table.parts:
            if checksum(part.file) != part.checksum:
                raise RelgramsError(f"{part.file} is damaged. The next run makes it again.")


def _offenders(error: ValidationFailed, documents: pl.DataFrame) -> pl.DataFrame:
    key = next((name for name in ("doc_id", "text_id") if name in error.keys.columns), None)
    return documents.join(error.keys, on=key, how="semi") if key else documents.clear()


def _bisect(documents: pl.DataFrame, fails: Callable[[pl.DataFrame], bool]) -> pl.DataFrame:
    """One document on which the stage fails, if it does not fail on just any."""
    suspects, some_pass = documents, False
    while suspects.height > 1:
        first, second = suspects.head(suspects.height // 2), suspects.tail(-(suspects.height // 2))
        if fails(first):
            suspects = first
        elif fails(second):
            suspects, some_pass = second, True
        else:
            return documents.clear()
    others = documents.tail(1) if documents.height > 1 else documents.clear()
    return suspects if some_pass or not fails(others) else documents.clear()


def _raises(kind: type[BaseException], job: Job, stage: Stage, facilities: Mapping[str, Any]) -> bool:
    with job.store.draft() as draft, job.store.draft() as scratch:
        try:
            Artifact.write(draft, stage.run(scratch=scratch, **facilities), {})
        except BaseException as error:
            if not could_be_a_text(error):
                raise
            return type(error) is kind
    return False
