"""A file's records as rows: articles, and rejects with their place and reason."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.reading.checking import Checker
from relgrams.reading.content import Content
from relgrams.reading.drafts import (
    Draft,
    FileFault,
    NoArticles,
    Unreadable,
)
from relgrams.reading.files import File
from relgrams.reading.finding import find_files
from relgrams.reading.formats.choice import read_content
from relgrams.reading.packing import unpack
from relgrams.reading.rejects import THE_REST, RejectTally
from relgrams.reading.settings import ReadSettings
from relgrams.schemas.corpus import RECORDS
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS

logger = logging.getLogger(__name__)

BATCH_ROWS = 2048
BATCH_CHARACTERS = 2_000_000

MOST_REASONS_LOGGED = 20

_FIELDS = [field.name for field in (*FIELDS, OTHER_COLUMNS)]
_OF_THE_RECORD = ["record_no", "place", "source_id", "part", "whole_file", "updated", *_FIELDS, "reason"]
_COLUMNS = pl.Schema({name: RECORDS.schema[name] for name in _OF_THE_RECORD} | {"text": pl.String()})
_ARTICLE_COLUMNS = ["source_id", *_FIELDS, "text"]


def read_records(file: File, settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """One row for each record of `file`, in batches of bounded size.

    A damaged file gives all that can be read of it, and then raises `DamagedFile`. One that is mostly
    rejects ends in a plain `RelgramsError`.
    """
    rejects = RejectTally()
    yield from _batches(_rows(file, settings, rejects))
    if not rejects.records:
        logger.warning("%s holds no records.", file.name)
    rejects.refuse_bad_file(file.name, settings.max_reject_share)


def read_articles(paths: Iterable[str], settings: ReadSettings) -> pl.DataFrame:
    """The articles under `paths`, in one frame. Rejects are logged."""
    none = _articles(pl.DataFrame(schema=_COLUMNS), "", RejectTally())
    return pl.concat([none, *stream_articles(paths, settings)], rechunk=True)


def stream_articles(paths: Iterable[str], settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """The articles under `paths`, in batches."""
    files: list[File] = []
    for path in paths:
        if not (found := find_files(path)):
            raise RelgramsError(f"{without_secrets(str(path))} holds no files.")
        files += found
    return articles_in((file.name, read_records(file, settings)) for file in files)


def articles_in(files: Iterable[tuple[str, Iterator[pl.DataFrame]]]) -> Iterator[pl.DataFrame]:
    """The articles among each named file's records. At the end, rejects are logged and failed files raise one error."""
    faults: list[str] = []
    rejects = RejectTally()
    for name, records in files:
        try:
            for batch in records:
                yield _articles(batch, name, rejects)
        except RelgramsError as fault:
            faults.append(str(fault))
    for reason, count in rejects.counts.most_common(MOST_REASONS_LOGGED):
        others = f" and {count - 1:,} more" if count > 1 else ""
        logger.warning("Set aside %s%s: %s.", rejects.first_places[reason], others, reason)
    if faults:
        raise RelgramsError("\n".join(faults))


def _articles(batch: pl.DataFrame, source: str, rejects: RejectTally) -> pl.DataFrame:
    """The batch's articles. The rest are added to `rejects`."""
    # A source may be a million files of one article, so a sound batch starts no Polars query.
    if batch.get_column("reason").null_count() < batch.height:
        for reason, place in batch.drop_nulls("reason").select("reason", "place").iter_rows():
            rejects.add(reason, f"{source}, {place}" if place else source)
        batch = batch.filter(pl.col("reason").is_null())
    return batch[_ARTICLE_COLUMNS].insert_column(0, pl.Series("source", [source] * batch.height, pl.String))


def _batches(rows: Iterable[dict[str, Any]]) -> Iterator[pl.DataFrame]:
    batch: list[dict[str, Any]] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += len(row["text"] or "")
        if len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS:
            yield pl.from_dicts(batch, _COLUMNS)
            batch, characters = [], 0
    if batch:
        yield pl.from_dicts(batch, _COLUMNS)


def _rows(file: File, settings: ReadSettings, rejects: RejectTally) -> Iterator[dict[str, Any]]:
    checker = Checker(file, settings, lambda: _drafts(file, settings))
    for number, draft in enumerate(_drafts(file, settings)):
        row: dict[str, Any] = checker.row(draft) | {"record_no": number}
        rejects.add(row["reason"], row["place"], cut_short=draft.cut_short)
        yield row
    checker.warn()


def _drafts(file: File, settings: ReadSettings) -> Iterator[Draft]:
    """What cannot be read is one more reject. A file that the user named must be of a kind that holds articles."""
    found = False
    try:
        with file.open() as stream:
            for content in unpack(file.name, stream, settings):
                drafts = _of_member(content) if content.member else read_content(content, alone=file.alone)
                for draft in drafts:
                    found = True
                    yield draft
    except FileFault as fault:
        way_round = "" if file.alone else " If it holds no articles, leave it out with a glob."
        raise RelgramsError(f"{file.name}: {fault}{way_round}") from None
    except Unreadable as fault:
        lost = file.alone or not isinstance(fault, NoArticles)
        yield Draft(THE_REST if found else None, reason=str(fault), cut_short=lost)


def _of_member(content: Content) -> Iterator[Draft]:
    try:
        for draft in read_content(content, alone=False):
            draft.part = f"{content.member}/{draft.part}" if draft.part else content.member
            yield draft
    except FileFault as fault:
        raise FileFault(f"in {content.member}, {fault}") from None
    except Unreadable as fault:
        yield Draft(reason=str(fault), part=content.member, cut_short=not isinstance(fault, NoArticles))
