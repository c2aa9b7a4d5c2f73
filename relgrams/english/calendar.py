"""The days that an English phrase of time names: `on Monday`, `last March`, `two years ago`.

A phrase that only bounds an event (`since May`, `by Friday`), counts from another event (`two days later`) or gives
a length or a habit (`for a year`, `on Mondays`) names none.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from relgrams.english.numbers import CARDINALS

_MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {"sept": 9} | {
    form: number for number, name in enumerate(_MONTHS.split(), 1) for form in (name, name[:3])
}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEAR_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1} | {
    f"this {part}": 0 for part in ("morning", "afternoon", "evening")
}
_STEPS = {"last": -1, "this past": -1, "this": 0, "the current": 0, "next": 1, "this coming": 1}
_COUNTS = CARDINALS | {"a": 1}
NEAR = timedelta(45)
"""A day of a month this near the article's date is that one, whatever the tense: `set May 3 as the deadline`."""
_QUARTERS = ("first", "second", "third", "fourth")

_MONTH = rf"(?P<month>{'|'.join(sorted(MONTH_NUMBERS, reverse=True))})"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)"
_STEP = rf"(?<!the )(?P<step>{'|'.join(sorted(_STEPS, reverse=True))})"
_OF_YEAR = rf"(?: (?:of )?(?:{_YEAR}|(?P<year_step>last|this|next) year))?"
_NO_DATE = re.compile(
    r"^(?:\w+ )?(?:since|before|after|by|than|until|till|through|prior|ahead|following|beyond)\b"
    r"|\b(?:every|each|fiscal|ended|ending)\b"
    r"|\b(?:days?|weeks?|months?|years?) (?:later|after|before|earlier(?! this))\b"
    r"|\bthe (?:following|previous|next|same)\b|\bthat (?:year|month|week)\b"
)
_BETWEEN = re.compile(r"(?:from|between) (.+?) (?:to|and|until|through) (.+)")


class Days(NamedTuple):
    """Both ends are included."""

    first: date
    last: date


class _Context(NamedTuple):
    today: date
    tense: str | None


_Parts = dict[str, str]


def days_of(phrase: str, tense: str | None, today: date | None) -> Days | None:
    """The days that `phrase` names in an article of `today`; None if they cannot be known."""
    text = " ".join(re.findall(r"\d+[:.]\d+|[^\W_]+", phrase.lower()))
    if _NO_DATE.search(text):
        return None
    if ends := _BETWEEN.fullmatch(text):
        start, end = ends.groups()
        if (year := re.search(_YEAR, end)) and not re.search(_YEAR, start):
            start += " " + year[0]
        first, last = _days(start, tense, today), _days(end, tense, today)
        return Days(first.first, last.last) if first and last and first <= last else None
    return _days(text, tense, today)


@lru_cache(maxsize=1 << 12)
def names_days(phrase: str) -> bool:
    """Whether `days_of` can read `phrase`, given an article's date."""
    return days_of(phrase, None, date(2001, 1, 1)) is not None


def _days(text: str, tense: str | None, today: date | None) -> Days | None:
    for pattern, read in _READERS:
        if found := pattern.search(text):
            parts = {name: value for name, value in found.groupdict().items() if value}
            if today is None and "year" not in parts:
                return None
            try:
                return read(parts, _Context(today or date.min, tense))
            except (ValueError, OverflowError):  # February 30
                return None
    return None


def _period(unit: str, day: date) -> Days:
    """The day, week, weekend, month or year that holds `day`. A week starts on Monday."""
    if unit in ("week", "weekend"):
        monday = day - timedelta(day.weekday())
        return Days(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))
    if unit == "month":
        return Days(day.replace(day=1), day + relativedelta(day=31))
    if unit == "year":
        return Days(date(day.year, 1, 1), date(day.year, 12, 31))
    return Days(day, day)


def _shifted(unit: str, steps: int, today: date) -> Days:
    if unit in ("month", "year"):
        return _period(unit, today + relativedelta(months=steps * (12 if unit == "year" else 1)))
    return _period(unit, today + timedelta(steps * (1 if unit == "day" else 7)))


def _choose(candidates: list[Days], step: str | None, context: _Context) -> Days | None:
    """Of a recurring day or month, in order, the one that the tense or `last` or `next` points at."""
    today = context.today
    direction = _STEPS.get(step or "", 0)
    if direction < 0:
        return max((days for days in candidates if days.last < today), default=None)
    if direction > 0:
        return min((days for days in candidates if days.first > today), default=None)
    if context.tense == "past":
        return max((days for days in candidates if days.first <= today), default=None)
    if context.tense == "future":
        return min((days for days in candidates if days.last >= today), default=None)
    # News looks back more than ahead.
    return min(candidates, key=lambda days: max(2 * (days.first - today), today - days.last))


def _in_year(parts: _Parts, context: _Context, days_in: Callable[[int], Days]) -> Days | None:
    if "year" in parts:
        return days_in(int(parts["year"]))
    year = context.today.year
    if "year_step" in parts:
        return days_in(year + _STEPS[parts["year_step"]])
    if parts.get("step") == "this" and context.tense != "future":
        return days_in(year)
    candidates = []
    for step in (-1, 0, 1):
        with suppress(ValueError):  # February 29
            candidates.append(days_in(year + step))
    return _choose(candidates, parts.get("step"), context) if candidates else None


def _day_of_month(parts: _Parts, context: _Context) -> Days | None:
    month, day = MONTH_NUMBERS[parts["month"]], int(parts["day"])
    years = range(context.today.year - 1, context.today.year + 2)
    if parts.keys() == {"month", "day"}:
        for year in years:
            with suppress(ValueError):
                if abs(date(year, month, day) - context.today) <= NEAR:
                    return _period("day", date(year, month, day))
    return _in_year(parts, context, lambda year: _period("day", date(year, month, day)))


def _month(parts: _Parts, context: _Context) -> Days | None:
    month = MONTH_NUMBERS[parts["month"]]
    return _in_year(parts, context, lambda year: _period("month", date(year, month, 1)))


def _quarter(parts: _Parts, context: _Context) -> Days | None:
    month = 3 * _QUARTERS.index(parts["quarter"]) + 1
    return _in_year(
        parts,
        context,
        lambda year: Days(date(year, month, 1), date(year, month + 2, 1) + relativedelta(day=31)),
    )


def _weekday(parts: _Parts, context: _Context) -> Days | None:
    ahead = (WEEKDAYS.index(parts["weekday"]) - context.today.weekday()) % 7
    if "week_step" in parts:
        monday = _shifted("week", _STEPS[parts["week_step"]], context.today).first
        return _period("day", monday + timedelta(WEEKDAYS.index(parts["weekday"])))
    if ahead == 1 and context.tense == "past" and "step" not in parts:
        return None  # Six days ago is `last Tuesday`. This is an article that was updated after its date.
    candidates = [_shifted("day", ahead + step, context.today) for step in (-7, 0, 7)]
    return _choose(candidates, parts.get("step"), context)


def _weekend(parts: _Parts, context: _Context) -> Days | None:
    return _choose(
        [_shifted("weekend", step, context.today) for step in (-1, 0, 1)], parts.get("step"), context
    )


def _near_day(parts: _Parts, context: _Context) -> Days | None:
    return _shifted("day", _NEAR_DAYS[parts["near"]], context.today)


def _near_period(parts: _Parts, context: _Context) -> Days | None:
    return _shifted(parts["unit"], _STEPS[parts["step"]], context.today)


def _ago(parts: _Parts, context: _Context) -> Days | None:
    count = parts["count"]
    steps = int(count) if count.isdigit() else sum(_COUNTS[word] for word in count.split())
    return _shifted(parts["unit"], -steps, context.today)


def _year(parts: _Parts, context: _Context) -> Days | None:
    year = int(parts["year"])
    return Days(date(year, 1, 1), date(year + (9 if "decade" in parts else 0), 12, 31))


_COUNT = "|".join(_COUNTS)
_READERS: list[tuple[re.Pattern[str], Callable[[_Parts, _Context], Days | None]]] = [
    (re.compile(rf"\b{pattern}\b", re.ASCII), read)
    for pattern, read in (
        (rf"(?:{_STEP} )?{_MONTH} (?:the )?{_DAY}\b(?![:.]){_OF_YEAR}", _day_of_month),
        (rf"{_DAY} (?:of )?{_MONTH}\b{_OF_YEAR}", _day_of_month),
        (rf"(?P<near>{'|'.join(_NEAR_DAYS)})", _near_day),
        (
            rf"(?:{_STEP} )?(?P<weekday>{'|'.join(WEEKDAYS)})(?: (?:of )?(?P<week_step>last|this|next) week)?",
            _weekday,
        ),
        (rf"(?:{_STEP} )?{_MONTH}\b{_OF_YEAR}", _month),
        (rf"(?P<quarter>{'|'.join(_QUARTERS)}) quarter{_OF_YEAR}", _quarter),
        (
            rf"(?<!half )(?P<count>\d+|(?:{_COUNT})(?: (?:{_COUNT}))?) (?P<unit>day|week|month|year)s? ago",
            _ago,
        ),
        (rf"(?:{_STEP}|the) weekend", _weekend),
        (rf"{_STEP} (?P<unit>week|month|year)", _near_period),
        (rf"{_YEAR}(?P<decade>(?<=0)s)?", _year),
    )
]
