"""A phrase of time names a range of days, or none."""

from datetime import date

import pytest

from relgrams.english.calendar import days_of

WEDNESDAY = date(2017, 3, 8)


@pytest.mark.parametrize(
    ("phrase", "tense", "first", "last"),
    [
        ("on Monday", "past", "2017-03-06", None),
        ("on Monday", "future", "2017-03-13", None),
        ("Wednesday night", "past", "2017-03-08", None),
        ("last Wednesday", "past", "2017-03-01", None),
        ("yesterday", None, "2017-03-07", None),
        ("on Dec. 19", "past", "2016-12-19", None),
        ("on 19 December", "future", "2017-12-19", None),
        ("on Feb. 29, 2016", None, "2016-02-29", None),
        ("on Feb. 29", "past", "2016-02-29", None),
        ("in March", "past", "2017-03-01", "2017-03-31"),
        ("last March", "past", "2016-03-01", "2016-03-31"),
        ("in June last year", "past", "2016-06-01", "2016-06-30"),
        ("earlier this month", "past", "2017-03-01", "2017-03-31"),
        ("last week", "past", "2017-02-27", "2017-03-05"),
        ("over the weekend", "past", "2017-03-04", "2017-03-05"),
        ("two years ago", "past", "2015-01-01", "2015-12-31"),
        ("in the 1990s", "past", "1990-01-01", "1999-12-31"),
        ("between 1985 and 1987", "past", "1985-01-01", "1987-12-31"),
        ("from May to June 2014", "past", "2014-05-01", "2014-06-30"),
    ],
)
def test_a_phrase_names_its_days(phrase, tense, first, last):
    assert days_of(phrase, tense, WEDNESDAY) == (date.fromisoformat(first), date.fromisoformat(last or first))


@pytest.mark.parametrize(
    "phrase",
    [
        "since May", "by Friday", "two days later", "for a year", "on Mondays", "every Monday", "in the last year",
        "on February 30", "99999999 years ago", "in May of that year", "the next Monday", "for a second year",
        "in the year ended Sept. 30",
    ],
)  # fmt: skip
def test_what_cannot_be_known_is_none(phrase):
    assert days_of(phrase, "past", WEDNESDAY) is None


def test_an_undated_article_has_only_full_dates():
    assert days_of("on Monday", "past", None) is None
    assert days_of("in 1999", "past", None) == (date(1999, 1, 1), date(1999, 12, 31))


def test_a_past_weekday_that_is_tomorrow_s_names_no_day_unless_it_is_last():
    assert days_of("on Thursday", "past", WEDNESDAY) is None
    assert days_of("last Thursday", "past", WEDNESDAY).first == date(2017, 3, 2)
