"""Dates are read in any usual spelling, and day and month are never swapped in silence."""

from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgrams import RelgramsError
from relgrams.reading.dates import AmbiguousDate, in_utc, parse_moment


def table(*dates):
    return "date,text\n" + "".join(f'"{day}",It rained.\n' for day in dates)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-03-05", "2024/3/5", "   2024/03/05 9:30", "2024.03.05", "20240305", "20240305T231000+1100"),
        *("2024-03-05T23:10:00-05:00", "2024-03-05 23:10:00 UTC", "20240305231000", "2024/3/5 11:10 PM"),
        *("5 Mar 2024", "March 5th, 2024", "05-MAR-24", "Tue, 05 Mar 2024 23:10:00 -0500"),
        *("Published: Tuesday, March 5, 2024 at 9:30 PM ET", 45356, 45356.75, 1709640000, 1709640000000),
        date(2024, 3, 5),
    ],
)
def test_every_usual_spelling_gives_the_day_as_written(spelling):
    assert parse_moment(spelling).date() == date(2024, 3, 5)


@pytest.mark.parametrize(
    "value", ["2024", "March 2024", "5 March", "2024-13-05", "31/31/2024", "soon", 7, True]
)
def test_no_part_of_a_date_is_made_up(value):
    with pytest.raises(ValueError):
        parse_moment(value)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from("/.-"),
    st.sampled_from(["Y", "y", "Y 9:30"]),
)
def test_a_date_with_the_year_last_is_right_or_called_ambiguous(day, mark, year):
    for order, form in (
        ("day-first", f"%d{mark}%m{mark}%{year}"),
        ("month-first", f"%m{mark}%d{mark}%{year}"),
    ):
        assert parse_moment(day.strftime(form), order).date() == day
        if day.day > 12 or day.day == day.month:
            assert parse_moment(day.strftime(form)).date() == day
        else:
            with pytest.raises(AmbiguousDate):
                parse_moment(day.strftime(form))


def test_a_named_zone_is_read_the_same_on_every_computer():
    assert in_utc(parse_moment("5 Mar 2024 23:00 EST")) == datetime(2024, 3, 6, 4)


@pytest.mark.parametrize(
    ("proof", "meant"), [("17/03/2024", date(2024, 2, 1)), ("3/17/2024", date(2024, 1, 2))]
)
def test_a_date_far_down_the_file_settles_the_order(read, proof, meant):
    records = read("a.csv", table(*["01/02/2024"] * 2500, proof))
    assert [row["date"] for row in records] == [*[meant] * 2500, date(2024, 3, 17)]


def test_unsettled_dates_stop_with_the_line_the_value_and_the_fix(read):
    with pytest.raises(RelgramsError, match=r"a.csv: the date '01/02/2024' \(line 3\).*--date-order"):
        read("a.csv", table("2024-01-20", "01/02/2024"))
    assert read("a.csv", table("01/02/2024"), date_order="day-first")[0]["date"] == date(2024, 2, 1)


def test_a_file_with_both_orders_stops(read):
    with pytest.raises(RelgramsError, match="both orders"):
        read("a.csv", table("01/02/2024", "17/03/2024", "03/17/2024"))


def test_an_order_that_the_file_contradicts_is_refused(read):
    with pytest.raises(RelgramsError, match=r"is month-first, but --date-order is day-first"):
        read("a.csv", table("01/02/2024", "03/17/2024"), date_order="day-first")


def test_an_article_with_an_unreadable_date_is_kept_with_a_warning(read, caplog):
    records = read("a.csv", table("", "N/A", "last spring"))
    assert [(row["date"], row["text"]) for row in records] == [(None, "It rained.")] * 3
    assert "1 date(s)" in caplog.text
    assert "'last spring' (line 4)" in caplog.text


@pytest.mark.parametrize(
    "written",
    [
        "Mar. 5, 2024, 4:12 p.m. ET",
        "March 5th, 2024 Tuesday, Late Edition - Final",
        "Tuesday 5 March 2024 14.05 BST",
        "Published: 10:32 EST, 5 March 2024 | Updated: 09:10 EST, 7 March 2024",
        "Updated 9:05 AM ET, Tue March 5, 2024",
        "Di, 05 Mar 2024 08:30:00",
        "March 5-11, 2024",
        "the 5th of March, 2024",
        "5. März 2024",
        "5 de marzo de 2024",
        "2024年3月5日",
        "2024-03-05 at teatime",
    ],
)
def test_newspapers_styles_give_the_day(written):
    assert parse_moment(written).date() == date(2024, 3, 5)
