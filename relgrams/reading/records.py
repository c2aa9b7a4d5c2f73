"""A file's records as rows: articles, and rejects with their place and reason."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.reading.addresses import without_secrets
from relgrams.reading.checking import Checker
from relgrams.reading.drafts import HEADLINE_ONLY, NO_ARTICLE, Draft, FileFault, Unreadable
from relgrams.reading.files import File, find_files
from relgrams.reading.formats.choice import read_part
from relgrams.reading.packing import unpack
from relgrams.reading.parts import Part
from relgrams.reading.settings import ReadSettings
from relgrams.schemas.corpus import RECORDS

logger = logging.getLogger(__name__)

BATCH_ROWS = 2048
BATCH_CHARACTERS = 8_000_000

FEW_REJECTS = 4
"""So few say nothing of how a source was read, however small it is."""

_COLUMNS = pl.Schema(
    {name: kind for name, kind in RECORDS.schema.items() if name not in ("reading", "text_id")}
    | {"text": pl.String()}
)
_WITH_SOURCE = pl.Schema([("source", pl.String()), *_COLUMNS.items()])
_ARTICLE_COLUMNS = ["source", "source_id", "date", "title", "url", "text"]


def read_records(file: File, reading: ReadSettings) -> Iterator[pl.DataFrame]:
    """One row for each record of `file`, in batches of bounded size."""
    return _batches(_rows(file, reading), _COLUMNS)


def read_articles(paths: Iterable[str], reading: ReadSettings) -> pl.DataFrame:
    """The articles under `paths`, in one frame. Rejects are logged."""
    none = pl.DataFrame(schema=_WITH_SOURCE).select(_ARTICLE_COLUMNS)
    return pl.concat([none, *stream_articles(paths, reading)])


def stream_articles(paths: Iterable[str], reading: ReadSettings) -> Iterator[pl.DataFrame]:
    """The articles under `paths`, in batches. Rejects are logged as each path ends."""
    for path, files in [(without_secrets(str(path)), find_files(path)) for path in paths]:
        if not files:
            raise RelgramsError(f"{path} holds no files.")
        rows = (row | {"source": file.name} for file in files for row in _rows(file, reading))
        verdicts = [pl.DataFrame(schema=dict.fromkeys(["reason", "place"], pl.String))]
        for batch in _batches(rows, _WITH_SOURCE):
            where = pl.concat_str("source", "place", separator=", ", ignore_nulls=True)
            verdicts.append(batch.select("reason", place=pl.when(pl.col("reason").is_not_null()).then(where)))
            yield batch.filter(pl.col("reason").is_null()).select(_ARTICLE_COLUMNS)
        verdict = pl.concat(verdicts)
        refuse_if_mostly_rejects(path, verdict, reading)
        if verdict.is_empty():
            logger.warning("%s holds no records.", path)
        for reason, count, place in _commonest(verdict).head(20).iter_rows():
            others = f" and {count - 1:,} more" if count > 1 else ""
            logger.warning("Set aside %s%s: %s.", place, others, reason)


def refuse_if_mostly_rejects(source: str, rows: pl.DataFrame, reading: ReadSettings | None = None) -> None:
    """Stop on a source that was probably misread. Images and bare headlines beside articles do not count."""
    reason = pl.col("reason")
    meant = rows.filter(reason.is_null() | ~(reason.str.starts_with(NO_ARTICLE) | (reason == HEADLINE_ONLY)))
    rows = rows if meant.is_empty() else meant
    rejects = rows.filter(reason.is_not_null())
    if rejects.height <= max(FEW_REJECTS, (reading or ReadSettings()).max_reject_share * rows.height):
        return
    causes = "; ".join(
        f"{count:,} × {why}" + (f" (first at {place})" if place else "")
        for why, count, place in _commonest(rejects).head(3).iter_rows()
    )
    raise RelgramsError(
        f"{source} is mostly rejects: {rejects.height:,} of {rows.height:,} records were set aside. "
        f"{causes}. Check its format and its text column, or take the rest with "
        "--set reading.max_reject_share=1."
    )


def _commonest(rows: pl.DataFrame) -> pl.DataFrame:
    counts = rows.drop_nulls("reason").group_by("reason").agg(pl.len(), pl.col("place").first())
    return counts.sort("len", "reason", descending=[True, False])


def _batches(rows: Iterable[dict[str, Any]], schema: pl.Schema) -> Iterator[pl.DataFrame]:
    batch: list[dict[str, Any]] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += len(row["text"] or "")
        if len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS:
            yield pl.from_dicts(batch, schema)
            batch, characters = [], 0
    if batch:
        yield pl.from_dicts(batch, schema)


def _rows(file: File, reading: ReadSettings) -> Iterator[dict[str, Any]]:
    checker = Checker(file, reading, lambda: _drafts(file, reading))
    for number, draft in enumerate(_drafts(file, reading)):
        yield checker.row(draft) | {"record_no": number}
    checker.warn()


def _drafts(file: File, reading: ReadSettings) -> Iterator[Draft]:
    """Damage is one reject, unless it leaves nothing of a file that the user named."""
    found = False
    try:
        with file.open() as stream:
            for part in unpack(file.name, stream, reading):
                for draft in _drafts_of_member(part) if part.member else read_part(part, alone=file.alone):
                    found = True
                    yield draft
    except FileFault as fault:
        way_round = "" if file.alone else " If it holds no articles, leave it out with a glob."
        raise RelgramsError(f"{file.name}: {fault}{way_round}") from None
    except Unreadable as damage:
        if file.alone and not found:
            raise RelgramsError(
                f"Cannot read {file.name}: {damage}. Get a whole copy, convert it, or name its --format."
            ) from None
        yield Draft("the rest of the file" if found else None, reason=str(damage))


def _drafts_of_member(part: Part) -> Iterator[Draft]:
    try:
        for draft in read_part(part, alone=False):
            draft.part = f"{part.member}/{draft.part}" if draft.part else part.member
            yield draft
    except FileFault as fault:
        raise FileFault(f"in {part.member}, {fault}") from None
    except Unreadable as damage:
        yield Draft(reason=str(damage), part=part.member)
