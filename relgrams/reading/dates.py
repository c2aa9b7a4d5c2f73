"""Dates as archives spell them. Day and month are never guessed."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from relgrams.reading.settings import DateOrder

_BLANKS = frozenset(["", "-", "na", "n/a", "nan", "nat", "none", "null", "unknown", "\\n", "0000-00-00"])
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4}) ?([/. -]) ?(?P<month>\d\d?) ?\2 ?(?P<day>\d\d?)(?!\d)")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
# A weekly's "March 4-10" is dated by its first day.
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|d|\.)?(?: ?[-–/] ?\d\d?(?:st|nd|rd|th)?)?"
_YEAR = r"(?:, ?| )(?P<year>\d{4})(?!\d)"
_ENGLISH_DAYS = [
    re.compile(rf"\b{_MONTH} ?{_DAY} ?{_YEAR}", re.IGNORECASE),
    re.compile(rf"(?<![\d:.-]){_DAY} (?:of )?{_MONTH}{_YEAR}", re.IGNORECASE),
]
_OTHER_DAY = re.compile(r"(?<!\d)\d\d?(?:\.|er)? (?:de )?[^\W\d]{3,}\.? (?:de )?\d{4}(?!\d)")
_OTHER_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "sv", "ru"]
_EAST_ASIAN_DAY = re.compile(r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]")
_LABEL = re.compile(r"^(?:first |last )?(?:published|updated|posted|modified)(?: on)?:? *", re.IGNORECASE)
_ZONES = {"ET": -5, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class AmbiguousDate(ValueError):
    """A date such as 01/02/2024, with no order to read it by."""


@dataclass(frozen=True)
class StatedDate:
    """What a page gives as its date, where that reads no way or two ways. It is warned of, and never settled."""

    text: str

    def __str__(self) -> str:
        return self.text


def is_date(value: object) -> bool:
    """Whether `value` spells a date in some order. A number alone proves nothing."""
    try:
        return (
            not _NUMBER.fullmatch(str(value))
            and parse_moment(value, order_shown(value) or "day-first") is not None
        )
    except ValueError:
        return False


def parse_moment(value: object, order: DateOrder | None = None) -> datetime | None:
    """The moment that `value` spells, in its own time zone; None if blank; ValueError if it is no date."""
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime(value.year, value.month, value.day)
    elif (text := " ".join(str(value).split())).lower() in _BLANKS:
        return None
    elif len(text) > 200 or isinstance(value, StatedDate):
        raise ValueError(text)
    else:
        moment = _parse(text, order)
    if not 1600 <= moment.year < 2200:
        raise ValueError(value)
    return moment


def in_utc(moment: datetime) -> datetime:
    """`moment` in UTC, with no zone. One that names no zone is taken to be in UTC."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def order_shown(value: object) -> DateOrder | None:
    """The order that a date proves: 13/02/2024 can only be day first."""
    if isinstance(value, str) and not _MONTH_NAME.search(value) and (found := _YEAR_LAST.search(value)):
        first, second = int(found[1]), int(found[3])
        if 12 < first <= 31 and second <= 12:
            return "day-first"
        if 12 < second <= 31 and first <= 12:
            return "month-first"
    return None


@lru_cache(maxsize=4096)
def _parse(text: str, order: DateOrder | None) -> datetime:
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        text = _LABEL.sub("", text)
    if day_named := _day_in_words(text):
        return _with_time(day_named, text)
    if _MONTH_NAME.search(text):
        return _from_words(text)
    if found := _YEAR_FIRST.search(text) or _EAST_ASIAN_DAY.search(text):
        year, month, day = int(found["year"]), int(found["month"]), int(found["day"])
    elif found := _YEAR_LAST.search(text):
        first, second, year = int(found[1]), int(found[3]), _full_year(int(found[4]))
        order = order or order_shown(text)
        if order is None and first != second and 1 <= first <= 12 and 1 <= second <= 12:
            raise AmbiguousDate(text)
        day, month = (first, second) if order == "day-first" else (second, first)
    else:
        raise ValueError(text)
    named = datetime(year, month, day)
    if found[0] == text:
        return named
    return _with_time(named, f"{text[: found.start()]}{named:%Y-%m-%d}{text[found.end() :]}")


def _day_in_words(text: str) -> datetime | None:
    """The first day that `text` names by its month, whatever edition, label or weekday stands around it."""
    if named := [found for pattern in _ENGLISH_DAYS if (found := pattern.search(text))]:
        first = min(named, key=lambda found: found.start())
        month = _MONTH_NAME.pattern.split("|").index(first["month"][:3].casefold()) + 1
        return datetime(int(first["year"]), month, int(first["day"]))
    if found := _OTHER_DAY.search(text):
        # Vendors write dates in the language of the reader's menus, even for English articles.
        import dateparser

        strictly: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
        return dateparser.parse(found[0], languages=_OTHER_LANGUAGES, settings=strictly)
    return None


def _with_time(day: datetime, text: str) -> datetime:
    """`day`, at the time that `text` gives if that can be read."""
    with suppress(ValueError):
        if (moment := _from_words(text)).date() == day.date():
            moment.utcoffset()  # An offset of more than a day raises only when it is used.
            return moment
    return day


def _from_number(text: str) -> datetime:
    """The count of digits tells a spreadsheet's day number from 20240305, and from Unix time in each unit."""
    digits = text.partition(".")[0]
    if len(digits) == 5:
        return _SPREADSHEET_DAY_ZERO + timedelta(days=float(text))
    if len(digits) in (8, 14) or (len(digits) == 12 and digits.startswith(("19", "20"))):
        return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
    if len(digits) in (9, 10, 12, 13, 15, 16, 18, 19):
        return _EPOCH + timedelta(seconds=float(text) / 1000 ** ((len(digits) - 9) // 3))
    raise ValueError(text)


def _from_words(text: str) -> datetime:
    """dateutil fills a missing year, month or day from a default, so two defaults show whether it did."""
    with warnings.catch_warnings(action="ignore"):
        try:
            one, other = (
                _parser().parse(text, default=default, tzinfos=_zone)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            )
        except ArithmeticError as error:
            raise ValueError(text) from error
    if one != other:
        raise ValueError(text)
    return one


def _zone(name: str | None, offset: int | None) -> int | None:
    """Seconds east of UTC. Left to itself, dateutil would go by this computer's own zone."""
    return _ZONES[name] * 3600 if offset is None and name in _ZONES else offset


def _full_year(year: int) -> int:
    """POSIX's rule for two digits, which does not move with today's date as dateutil's does."""
    return year if year >= 100 else year + (1900 if year >= 69 else 2000)


@cache
def _parser() -> Any:
    from dateutil import parser

    class FixedCentury(parser.parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else _full_year(year)

    return parser.parser(FixedCentury())
