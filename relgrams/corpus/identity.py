"""Which records are one document, and which revision of it stands.

A document is its source's name with the archive's id or, lacking one, a hash of its content. An id holds only
within its file, unless it is a URL or GUID or the source's ids are stable. Of two revisions the later update
wins, then the later path, then the file's later version and row: never the later arrival of another file.
"""

import polars as pl

from relgrams.ids import digest

_GLOBAL_ID = (
    r"(?i)^([a-z][a-z0-9+.-]*://|urn:|tag:[^,]+,\d{4})|^\{?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\}?$"
)
WITHDRAWN = "withdrawn"
_CRASH = "a worker crashed each time it tried this text"


def identify(
    records: pl.LazyFrame, readings: pl.LazyFrame, withdrawals: pl.LazyFrame, crashes: pl.LazyFrame
) -> dict[str, pl.DataFrame]:
    """The standing revision of each document, and every other record of the files as they now are."""
    rows = name_documents(records, readings)
    withdrawn = is_withdrawn(rows, withdrawals.collect())
    crashed = pl.col("text_id").is_in(crashes.collect()["text_id"].implode())
    rows = rows.with_columns(
        reason=pl.when(withdrawn)
        .then(pl.lit(WITHDRAWN))
        .when(crashed)
        .then(pl.lit(_CRASH))
        .otherwise("reason")
    )

    standing = pl.col("doc_id").is_last_distinct()
    winner = pl.concat_str("source", "place", separator=", ", ignore_nulls=True).last().over("doc_id")
    same_text = pl.col("text_id") == pl.col("text_id").last().over("doc_id")
    revisions = (
        rows.filter(pl.col("reason").is_null())
        .sort("updated", "source", "version", "part", "record_no", nulls_last=False)
        .with_columns(
            reason=pl.when(standing)
            .then(None)
            .when(same_text)
            .then("the same document is read from " + winner)
            .otherwise("replaced by a later revision in " + winner)
        )
    )
    set_aside = pl.concat([rows, revisions]).filter(pl.col("reason").is_not_null(), "current")
    return {"articles": revisions.filter(pl.col("reason").is_null()), "rejects": set_aside}


def is_withdrawn(rows: pl.DataFrame, withdrawals: pl.DataFrame) -> pl.Expr:
    """True of every revision of a document that a tombstone names, by `doc_id` or by its text and id."""
    renamed = rows.join(withdrawals, on=["text_id", "source_id"], how="semi", nulls_equal=True)
    return pl.col("doc_id").is_in(pl.concat([withdrawals["doc_id"], renamed["doc_id"]]).implode())


def name_documents(records: pl.LazyFrame, readings: pl.LazyFrame, *, edited: bool = False) -> pl.DataFrame:
    """Every record ever read, with its file's `source` and `version`, `current`, and its `doc_id`.

    A record that has left its file stays: feeds roll on, and an export that comes back empty deletes nothing.
    One that has been edited away is left out, unless `edited`.
    """
    files = readings.with_columns(current=pl.col("version") == pl.col("version").max().over("source"))
    rows = records.join(files, on="reading").unique(["source", "version", "record_no"]).collect()
    rows = (rows if edited else _without_edited(rows)).join(
        _editions(rows), on=["source", "version"], how="left"
    )

    source_id = pl.col("source_id")
    kind = (
        pl.when(source_id.is_not_null() & (pl.col("stable_ids") | source_id.str.contains(_GLOBAL_ID)))
        .then(pl.concat_list(pl.lit("id"), "source_name", source_id))
        .when("whole_file")
        .then(pl.concat_list(pl.lit("file"), "source", "part"))
        .when(source_id.is_not_null())
        .then(pl.concat_list(pl.lit("row"), "source", "part", pl.col("edition").cast(pl.String), source_id))
        .otherwise(
            pl.concat_list(
                pl.lit("content"), "source_name", "text_id", "title", pl.col("date").cast(pl.String)
            )
        )
    )
    identities = rows.select(pl.when(pl.col("text_id").is_not_null()).then(kind)).to_series().to_list()
    ids = [parts and digest(*(part or "" for part in parts), size=8) for parts in identities]
    return rows.with_columns(doc_id=pl.Series(ids, dtype=pl.String))


def _without_edited(rows: pl.DataFrame) -> pl.DataFrame:
    """Drop a record with no id once a later version of its file has another under its title and date."""
    keyed = pl.col("source_id").is_null() & pl.col("title").is_not_null() & pl.col("date").is_not_null()
    newest = (
        pl.col("version")
        .filter(keyed & pl.col("text_id").is_not_null())
        .max()
        .over("source", "title", "date")
    )
    return rows.filter(~(keyed & (pl.col("version") < newest)).fill_null(False))


def _editions(rows: pl.DataFrame) -> pl.DataFrame:
    """Count how often each file has been overwritten by one with wholly other articles.

    Yesterday's `export.csv` and today's both number their rows from 1, and neither revises the other.
    """
    articles = rows.filter(pl.col("text_id").is_not_null(), pl.col("version").max().over("source") > 0)
    seen_before = [
        pl.col(name).is_not_null() & (pl.col("version") > pl.col("version").min().over("source", name))
        for name in ("text_id", "title")
    ]
    return (
        articles.with_columns(seen=pl.any_horizontal(seen_before))
        .group_by("source", "version")
        .agg(fresh=~pl.col("seen").any() & (pl.len() > 1))
        .sort("source", "version")
        .select(
            "source",
            "version",
            edition=(pl.col("fresh") & ~pl.col("source").is_first_distinct()).cum_sum().over("source"),
        )
        .filter(pl.col("edition") > 0)
    )
