"""Checks of the arguments that several queries share."""

import calendar
import re
from collections.abc import Collection
from datetime import date, datetime

from relgrams.errors import RelgramsError

MOST_ROWS = 100_000_000
"""More than any query returns, and few enough for Polars to count."""

Day = date | str | None


def row_limit(top: int | None) -> int:
    """How many rows `top` asks for. None asks for all."""
    if top is not None and top < 1:
        raise RelgramsError(f"top must be 1 or more, not {top}.")
    return min(top or MOST_ROWS, MOST_ROWS)


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise RelgramsError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def date_range(since: Day, until: Day) -> tuple[date, date]:
    """The first and last days. A year or a month, such as `2017-03`, stands for all of its days."""
    first = _days("since", since)[0] if since else date.min
    last = _days("until", until)[1] if until else date.max
    if first > last:
        raise RelgramsError(f"The range of dates is empty: {first} is after {last}.")
    return first, last


def _days(name: str, value: date | str) -> tuple[date, date]:
    if not isinstance(value, str):
        day = value.date() if isinstance(value, datetime) else value
        return day, day
    try:
        if period := re.fullmatch(r"(\d{4})(?:-(\d\d))?", value.strip()):
            year, first, last = int(period[1]), int(period[2] or 1), int(period[2] or 12)
            return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
        return _days(name, date.fromisoformat(value.strip()))
    except ValueError:
        raise RelgramsError(f"{name} must be a date such as 2017-03-31, not {value!r}.") from None


def valid_text(text: str) -> str:
    """Typed text on one line, without the lone surrogates that a shell can pass and Polars refuses."""
    return " ".join(text.encode(errors="replace").decode().split())
