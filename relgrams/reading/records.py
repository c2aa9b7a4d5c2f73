"""A file's records as rows: articles, and rejects with their place and reason."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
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
from relgrams.reading.files import File
from relgrams.reading.finding import find_files
from relgrams.reading.formats.choice import read_content
from relgrams.reading.packing import unpack
from relgrams.reading.settings import ReadSettings
from relgrams.schemas.corpus import RECORDS
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS

logger = logging.getLogger(__name__)

BATCH_ROWS = 2048
BATCH_CHARACTERS = 2_000_000

FEW_REJECTS = 4
"""So few say nothing of how a file was read, however small it is."""

_FIELDS = [field.name for field in (*FIELDS, OTHER_COLUMNS)]
_OF_THE_RECORD = ["record_no", "place", "source_id", "part", "whole_file", "updated", *_FIELDS, "reason"]
_COLUMNS = pl.Schema({name: RECORDS.schema[name] for name in _OF_THE_RECORD} | {"text": pl.String()})
_ARTICLE_COLUMNS = ["source_id", *_FIELDS, "text"]
_THE_REST = "the rest of the file"
_TAKE_THE_REST = "or take the rest with the setting reading.max_reject_share=1."


def read_records(file: File, settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """One row for each record of `file`, in batches of bounded size.

    A damaged file gives all that can be read of it, and then raises `DamagedFile`.
    """
    return _batches(_rows(file, settings))


class OpenFile(NamedTuple):
    """A file that is about to be read."""

    name: str
    settings: ReadSettings
    records: Iterator[pl.DataFrame]


def read_articles(paths: Iterable[str], settings: ReadSettings) -> pl.DataFrame:
    """The articles under `paths`, in one frame. Rejects are logged."""
    none = _articles(pl.DataFrame(schema=_COLUMNS), "")
    return pl.concat([none, *stream_articles(paths, settings)], rechunk=True)


def stream_articles(paths: Iterable[str], settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """The articles under `paths`, in batches."""
    files: list[File] = []
    for path in paths:
        if not (found := find_files(path)):
            raise RelgramsError(f"{without_secrets(str(path))} holds no files.")
        files += found
    return articles_in(OpenFile(file.name, settings, read_records(file, settings)) for file in files)


def articles_in(files: Iterable[OpenFile]) -> Iterator[pl.DataFrame]:
    """The files' articles. At the end, rejects are logged, and then every file that failed is named in one error."""
    faults: list[str] = []
    rejects = [pl.DataFrame(schema=dict.fromkeys(["reason", "place"], pl.String))]
    for name, settings, records in files:
        batches: list[pl.DataFrame] = []
        try:
            for batch in records:
                batches.append(batch["reason", "place"])
                yield _articles(batch, name)
            if not batches:
                logger.warning("%s holds no records.", name)
            elif any(map(_has_rejects, batches)):
                refuse_if_mostly_rejects(name, pl.concat(batches), settings)
        except RelgramsError as fault:
            faults.append(str(fault))
        rejects += [_placed_rejects(batch, name) for batch in batches if _has_rejects(batch)]
    for reason, count, place in _commonest(pl.concat(rejects)).head(20).iter_rows():
        others = f" and {count - 1:,} more" if count > 1 else ""
        logger.warning("Set aside %s%s: %s.", place, others, reason)
    if faults:
        raise RelgramsError("\n".join(faults))


def _has_rejects(batch: pl.DataFrame) -> bool:
    return batch.get_column("reason").null_count() < batch.height


def _placed_rejects(batch: pl.DataFrame, name: str) -> pl.DataFrame:
    place = pl.concat_str(pl.lit(name), "place", separator=", ", ignore_nulls=True)
    return batch.drop_nulls("reason").select("reason", place=place)


def _articles(batch: pl.DataFrame, source: str) -> pl.DataFrame:
    """A source may be a million files of one article, so this starts no Polars query for a sound batch."""
    kept = batch.filter(pl.col("reason").is_null()) if _has_rejects(batch) else batch
    return kept[_ARTICLE_COLUMNS].insert_column(0, pl.Series("source", [source] * kept.height, pl.String))


def refuse_if_mostly_rejects(source: str, rows: pl.DataFrame, settings: ReadSettings) -> None:
    """Stop on a file that was probably misread. Images and bare headlines beside articles do not count."""
    reason = pl.col("reason")
    meant = rows.filter(reason.is_null() | ~(reason.str.starts_with(NO_ARTICLE) | (reason == HEADLINE_ONLY)))
    rows = rows if meant.is_empty() else meant
    rejects = rows.filter(reason.is_not_null())
    if rejects.height <= max(FEW_REJECTS, settings.max_reject_share * rows.height):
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


def _batches(rows: Iterable[dict[str, Any]]) -> Iterator[pl.DataFrame]:
    batch: list[dict[str, Any]] = []
    characters, damage = 0, None
    try:
        for row in rows:
            batch.append(row)
            characters += len(row["text"] or "")
            if len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS:
                yield pl.from_dicts(batch, _COLUMNS)
                batch, characters = [], 0
    except DamagedFile as error:
        damage = error
    if batch:
        yield pl.from_dicts(batch, _COLUMNS)
    if damage:
        raise damage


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
