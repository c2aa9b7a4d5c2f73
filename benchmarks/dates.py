"""How many of TimeBank's years, months and days a release covers, and how many of those it gets right.

python -m benchmarks.dates DATA STORE, after `relgrams run DATA/events/timebank.jsonl.gz --data STORE`
"""

import argparse
from datetime import date, timedelta
from pathlib import Path

import polars as pl

import relgrams
from relgrams.english.calendar import WEEKDAYS

_UNITS = {4: "1y", 7: "1mo", 10: "1d"}


def labelled_times(data: Path) -> pl.DataFrame:
    """Each labelled year, month or day: where it starts, its words, and its first and last days."""
    times = pl.read_ndjson(data / "events" / "timebank.jsonl.gz").explode("times").unnest("times")
    value, start = pl.col("value"), pl.col("span").list.first()
    first = (value + "-01-01").str.head(10).str.to_date()
    return times.filter(value.str.contains(r"^\d{4}(-\d\d){0,2}$")).select(
        source_id="id",
        at=start,
        words=pl.col("text").str.slice(start, pl.col("span").list.last() - start),
        first=first,
        last=first.dt.offset_by(value.str.len_chars().replace_strict(_UNITS)) - timedelta(1),
    )


def found_times(times: pl.DataFrame, store: Path) -> pl.DataFrame:
    """Each labelled time with the first tuple of its sentence that has it in `time`, dated ones first."""
    release = relgrams.open(store)
    documents = release.table("documents").select("doc_id", "source_id", "date")
    sentences = release.table("sentences").select("doc_id", "sentence_no", "start", "text")
    tuples = release.table("extractions").select(
        "doc_id", "sentence_no", "clause_no", "time", "date_from", "date_to"
    )
    within = pl.col("at").is_between(
        pl.col("start"), pl.col("start") + pl.col("text").str.len_chars(), "left"
    )
    placed = times.lazy().join(documents, on="source_id").join(sentences, on="doc_id").filter(within)
    held = placed.join(tuples, on=["doc_id", "sentence_no"]).filter(
        pl.col("time").str.contains(pl.col("words"), literal=True)
    )
    ranked = held.sort(pl.col("date_from").is_null(), "clause_no")
    return ranked.unique(["source_id", "at"], keep="first").collect()


def simplest(words: str, today: date) -> date | None:
    """The baseline: `today`, `yesterday`, and a weekday as the last such day."""
    words = words.lower()
    if words in WEEKDAYS:
        return today - timedelta((today.weekday() - WEEKDAYS.index(words)) % 7)
    return {"today": today, "yesterday": today - timedelta(1)}.get(words)


def report(name: str, found: pl.DataFrame, labelled: int) -> None:
    dated = found.drop_nulls("date_from")
    right = dated.filter(date_from=pl.col("first"), date_to=pl.col("last")).height
    print(f"{name:<24}covered {dated.height / labelled:.1%}  right {right / dated.height:.1%}  of {labelled}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds events/")
    parser.add_argument("store", type=Path, help="a store that holds TimeBank")
    options = parser.parse_args()
    times = labelled_times(options.data)
    found = found_times(times, options.store)
    days = pl.Series([simplest(*row) for row in found.select("words", "date").iter_rows()], dtype=pl.Date)
    report("weekdays and yesterday", found.with_columns(date_from=days, date_to=days), times.height)
    report("relgrams", found, times.height)


if __name__ == "__main__":
    main()
