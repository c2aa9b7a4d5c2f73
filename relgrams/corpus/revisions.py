"""The identify stage: which revision of each document stands, and why every other record does not.

The later update stands. Failing that, within a file, the later version and row; and between files, a text that no
file has mended, then the later date, then the later path. Arrival plays no part, so a backfill of an old file
cannot undo a correction.
"""

import calendar
import re

import polars as pl

from relgrams.corpus.user_columns import with_user_columns
from relgrams.schemas.corpus import ARTICLES

_REASON = pl.col("reason")
_CALENDAR = {
    form: str(number)
    for names in (calendar.day_name, calendar.month_name[1:])
    for number, name in enumerate(map(str.lower, names), 1)
    for form in (name, name[:3])
}


def identify(
    records: pl.LazyFrame, file_reads: pl.LazyFrame, set_aside: pl.LazyFrame
) -> dict[str, pl.DataFrame]:
    """The standing revision of each document, and the records that are not published, each with its reason.

    A record that has left its file stays: feeds roll on, and an export that comes back empty deletes nothing.
    """
    files = file_reads.with_columns(current=pl.col("file_version") == pl.max("file_version").over("source"))
    rows = (
        records.join(files, on="file_read_id")
        .sort("file_read_id")
        .unique(["source", "file_version", "record_no"], keep="first")
        .join(set_aside.rename({"reason": "set_aside"}), on="text_id", how="left")
        .with_columns(reason=pl.coalesce("set_aside", "reason"))
        .collect()
    )
    revisions = _explained(_in_order(rows.drop_nulls("doc_id")))
    articles = revisions.filter(_REASON.is_null()).sort("doc_id")
    # An earlier version of a file is listed only for what no later one holds.
    last_of_its_text = pl.struct("doc_id", "text_id").is_last_distinct()
    listed = revisions.filter(_REASON.is_not_null(), pl.col("current") | last_of_its_text)
    last_of_its_kind = pl.struct("source", "source_id", "title", "reason").is_last_distinct()
    textless = rows.filter(pl.col("doc_id").is_null()).sort("file_version", "record_no")
    unread = textless.filter(pl.col("current") | last_of_its_kind)
    return {
        "articles": with_user_columns(articles.select(ARTICLES.schema.names()), articles["other_columns"]),
        "rejects": pl.concat([listed, unread], how="diagonal"),
    }


def _in_order(revisions: pl.DataFrame) -> pl.DataFrame:
    """Each document's revisions, with the one that stands last."""
    sources = pl.Enum(sorted(revisions["source"].unique(), key=_natural_order))
    # A file that should never have come replaces nothing.
    counts = ~pl.col("with_file").fill_null(False)
    within_file = revisions.sort(counts, "updated", "file_version", "record_no").with_row_index("order")
    last_in_file = pl.col("updated", "date", "text_id").last().over("doc_id", "source").name.prefix("last_")
    mended = (pl.col("text_id") != pl.col("last_text_id")).any().over("doc_id", "text_id")
    return (
        within_file.with_columns(last_in_file)
        .with_columns(mended=mended)
        .sort(
            counts,
            "last_updated",
            ~pl.col("mended").last().over("doc_id", "source"),
            "last_date",
            pl.col("source").cast(sources),
            "order",
        )
    )


def _natural_order(path: str) -> tuple[str, str]:
    """So that `day-10` comes after `day-9`, `thu` after `wed` and `february` after `january`."""
    numbered = re.sub("[a-z]+", lambda word: _CALENDAR.get(word[0], word[0]), path.lower())
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), numbered), path


def _explained(revisions: pl.DataFrame) -> pl.DataFrame:
    """Give a reason to all but the last of each document. If that one is set aside, no earlier one returns."""
    stands = pl.col("doc_id").is_last_distinct()
    where = pl.concat_str("source", "place", separator=", ", ignore_nulls=True).last().over("doc_id")
    same_text = pl.col("text_id") == pl.col("text_id").last().over("doc_id")
    return revisions.with_columns(
        reason=pl.when(stands | _REASON.is_not_null())
        .then(_REASON)
        .when(same_text)
        .then("the same document is read from " + where)
        .otherwise("replaced by a later revision in " + where),
        replaced_by=pl.when(~stands & _REASON.last().over("doc_id").is_null()).then("doc_id"),
    )
