"""A file's records as rows: articles, and rejects with their place and reason."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.reading.addresses import without_secrets
from relgrams.reading.checking import Checker
from relgrams.reading.content import Content
from relgrams.reading.drafts import (
    BROKEN,
    HEADLINE_ONLY,
    NO_ARTICLE,
    DamagedFile,
    Draft,
    FileFault,
    NoArticles,
    Unreadable,
)
from relgrams.reading.files import File, find_files
from relgrams.reading.formats.choice import read_content
from relgrams.reading.packing import unpack
from relgrams.reading.settings import ReadSettings
from relgrams.schemas.corpus import RECORDS
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS

logger = logging.getLogger(__name__)

BATCH_ROWS = 2048
BATCH_CHARACTERS = 8_000_000

FEW_REJECTS = 4
"""So few say nothing of how a source was read, however small it is."""

_FIELDS = [field.name for field in (*FIELDS, OTHER_COLUMNS)]
_OF_THE_RECORD = ["record_no", "place", "source_id", "part", "whole_file", "updated", *_FIELDS, "reason"]
_COLUMNS = pl.Schema({name: RECORDS.schema[name] for name in _OF_THE_RECORD} | {"text": pl.String()})
_WITH_SOURCE = pl.Schema([("source", pl.String()), *_COLUMNS.items()])
_ARTICLE_COLUMNS = ["source", "source_id", *_FIELDS, "text"]
_THE_REST = "the rest of the file"
_TAKE_THE_REST = "or take the rest with the setting reading.max_reject_share=1."


def read_records(file: File, settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """One row for each record of `file`, in batches of bounded size.

    A damaged file gives all that can be read of it, and then raises `DamagedFile`.
    """
    return _batches(_rows(file, settings), _COLUMNS)


def read_articles(paths: Iterable[str], settings: ReadSettings) -> pl.DataFrame:
    """The articles under `paths`, in one frame. Rejects are logged."""
    none = pl.DataFrame(schema=_WITH_SOURCE).select(_ARTICLE_COLUMNS)
    return pl.concat([none, *stream_articles(paths, settings)])


def stream_articles(paths: Iterable[str], settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """The articles under `paths`, in batches. Rejects are logged as each path ends, and faults raised last."""
    faults: list[RelgramsError] = []
    for path, files in [(without_secrets(str(path)), find_files(path)) for path in paths]:
        if not files:
            raise RelgramsError(f"{path} holds no files.")
        verdicts = [pl.DataFrame(schema=dict.fromkeys(["reason", "place"], pl.String))]
        earlier_faults = len(faults)
        for batch in _batches(_rows_of_files(files, settings, faults), _WITH_SOURCE):
            where = pl.concat_str("source", "place", separator=", ", ignore_nulls=True)
            verdicts.append(batch.select("reason", place=pl.when(pl.col("reason").is_not_null()).then(where)))
            yield batch.filter(pl.col("reason").is_null()).select(_ARTICLE_COLUMNS)
        verdict = pl.concat(verdicts)
        if len(faults) == earlier_faults:
            refuse_if_mostly_rejects(path, verdict, settings)
            if verdict.is_empty():
                logger.warning("%s holds no records.", path)
        for reason, count, place in _commonest(verdict).head(20).iter_rows():
            others = f" and {count - 1:,} more" if count > 1 else ""
            logger.warning("Set aside %s%s: %s.", place, others, reason)
    if faults:
        raise RelgramsError("\n".join(map(str, faults)))


def refuse_if_mostly_rejects(source: str, rows: pl.DataFrame, settings: ReadSettings | None = None) -> None:
    """Stop on a source that was probably misread. Images and bare headlines beside articles do not count."""
    reason = pl.col("reason")
    meant = rows.filter(reason.is_null() | ~(reason.str.starts_with(NO_ARTICLE) | (reason == HEADLINE_ONLY)))
    rows = rows if meant.is_empty() else meant
    rejects = rows.filter(reason.is_not_null())
    if rejects.height <= max(FEW_REJECTS, (settings or ReadSettings()).max_reject_share * rows.height):
        return
    causes = "; ".join(
        f"{count:,} × {why}" + (f" (first at {place})" if place else "")
        for why, count, place in _commonest(rejects).head(3).iter_rows()
    )
    raise RelgramsError(
        f"{source} is mostly rejects: {rejects.height:,} of {rows.height:,} records were set aside. "
        f"{causes}. Check its format and its text column, {_TAKE_THE_REST}"
    )


def _commonest(rows: pl.DataFrame) -> pl.DataFrame:
    counts = rows.drop_nulls("reason").group_by("reason").agg(pl.len(), pl.col("place").first())
    return counts.sort("len", "reason", descending=[True, False])


def _batches(rows: Iterable[dict[str, Any]], schema: pl.Schema) -> Iterator[pl.DataFrame]:
    batch: list[dict[str, Any]] = []
    characters, damage = 0, None
    try:
        for row in rows:
            batch.append(row)
            characters += len(row["text"] or "")
            if len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS:
                yield pl.from_dicts(batch, schema)
                batch, characters = [], 0
    except DamagedFile as error:
        damage = error
    if batch:
        yield pl.from_dicts(batch, schema)
    if damage:
        raise damage


def _rows_of_files(
    files: list[File], settings: ReadSettings, faults: list[RelgramsError]
) -> Iterator[dict[str, Any]]:
    for file in files:
        try:
            yield from (row | {"source": file.name} for row in _rows(file, settings))
        except RelgramsError as fault:
            faults.append(fault)


def _rows(file: File, settings: ReadSettings) -> Iterator[dict[str, Any]]:
    checker = Checker(file, settings, lambda: _drafts(file, settings))
    damage = _Damage()
    for number, draft in enumerate(_drafts(file, settings)):
        row = checker.row(draft) | {"record_no": number}
        damage.count(row, cut_short=draft.cut_short)
        yield row
    checker.warn()
    damage.refuse(file.name, settings.max_reject_share)


@dataclass
class _Damage:
    """Tells a damaged file from a sound one with some rejects."""

    records: int = 0
    broken: int = 0
    first_broken: str = ""
    first_cut: str = ""

    def count(self, row: dict[str, Any], *, cut_short: bool) -> None:
        self.records += 1
        if reason := row["reason"]:
            cause = reason + (f", at {row['place']}" if row["place"] not in (None, _THE_REST) else "")
            if cut_short:
                self.first_cut = self.first_cut or cause
            elif reason.startswith(BROKEN):
                self.broken += 1
                self.first_broken = self.first_broken or cause

    def refuse(self, name: str, max_share: float) -> None:
        if self.first_cut:
            raise DamagedFile(
                f"Cannot read {'all of ' * (self.records > 1)}{name}: {self.first_cut}. "
                "Get a whole copy, convert it, or name its format in reading.format (--format)."
            )
        if self.broken > max_share * self.records and self.broken >= min(self.records, FEW_REJECTS + 1):
            raise DamagedFile(
                f"{name} is mostly rejects: {self.broken:,} of {self.records:,} records are broken. "
                f"The first is a {self.first_broken}. Check its format, {_TAKE_THE_REST}"
            )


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
        yield Draft(_THE_REST if found else None, reason=str(fault), cut_short=lost)


def _of_member(content: Content) -> Iterator[Draft]:
    try:
        for draft in read_content(content, alone=False):
            draft.part = f"{content.member}/{draft.part}" if draft.part else content.member
            yield draft
    except FileFault as fault:
        raise FileFault(f"in {content.member}, {fault}") from None
    except Unreadable as fault:
        yield Draft(reason=str(fault), part=content.member, cut_short=not isinstance(fault, NoArticles))
