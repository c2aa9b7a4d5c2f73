"""The range of days that a clause's `time` means, given the article's date and the clause's tense."""

import polars as pl

from relgrams.english.calendar import days_of

_KEY = ["time", "tense", "date"]
_RANGE = pl.Struct({"date_from": pl.Date, "date_to": pl.Date})


def with_dates(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Add `date_from` and `date_to` to rows that have `time`, `tense` and the article's `date`.

    Both are inclusive, and null where the phrase names no days that can be known.
    """
    ranges = pl.struct(_KEY).map_batches(_ranges, return_dtype=_RANGE, is_elementwise=True)
    return rows.with_columns(ranges.struct.unnest())


def _ranges(keys: pl.Series) -> pl.Series:
    """Each distinct phrase, tense and date is read once."""
    rows = keys.struct.unnest()
    distinct = rows.drop_nulls("time").unique()
    found = [days_of(*key) or (None, None) for key in distinct.iter_rows()]
    ranges = pl.DataFrame(found, schema=_RANGE.to_schema(), orient="row")
    joined = rows.join(distinct.hstack(ranges), on=_KEY, how="left", nulls_equal=True, maintain_order="left")
    return joined.select("date_from", "date_to").to_struct()
