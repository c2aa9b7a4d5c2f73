"""A range of days, written as the day, month or year that it is."""

from datetime import date, timedelta

Dates = tuple[date, date]
"""The first day and the last."""


def in_iso(dates: Dates) -> str:
    first, last = dates
    formats = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}
    unit = _unit(first, last)
    return f"{first:{formats[unit]}}" if unit else f"{first} to {last}"


def in_words(first: date | None, last: date | None = None) -> str:
    """As people write it."""
    if not first:
        return ""
    last = last or first
    formats = {"day": f"{first.day} %b %Y", "month": "%B %Y", "year": "%Y"}
    if unit := _unit(first, last):
        return f"{first:{formats[unit]}}"
    if last.year == first.year:
        return f"{first.day}{f' {first:%b}' * (last.month != first.month)} to {in_words(last)}"
    return f"{in_words(first)} to {in_words(last)}"


def _unit(first: date, last: date) -> str | None:
    if first == last:
        return "day"
    if first.day == 1 and first.year == last.year and (last == date.max or (last + timedelta(1)).day == 1):
        return "month" if first.month == last.month else "year" if last.month - first.month == 11 else None
    return None
