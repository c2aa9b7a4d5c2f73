"""Each row gets the days that its time names in its own article."""

from datetime import date

import polars as pl

from relgrams.entities.dates import with_dates


def test_one_phrase_means_other_days_in_other_articles():
    rows = pl.LazyFrame(
        {
            "time": ["on Monday", None, "on Monday", "on Monday"],
            "tense": ["past", None, "past", None],
            "date": [date(2017, 3, 8), date(2017, 3, 8), date(2017, 3, 15), None],
        }
    )
    assert with_dates(rows).collect()["date_from"].to_list() == [
        date(2017, 3, 6),
        None,
        date(2017, 3, 13),
        None,
    ]
    assert with_dates(rows.clear()).collect().schema["date_to"] == pl.Date
