"""A record's values other than its text and dates, as the tables hold them."""

import json
import math
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from urllib.parse import urlsplit

from relgrams.addresses import without_secrets
from relgrams.reading.cleaning import clean_line, is_markup, printed_list, unescaped

LONGEST_LINE = 4096
"""A value is cut to this many characters."""
NO_VALUE = frozenset(["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None", "\\N"])
SHARED_LETTERS = 50
"""A column that holds so many of the text's first letters repeats the text."""

_WHOLE_NUMBER = re.compile(r"(\d+)\.0")
_BY = re.compile(r"by:? ", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sub|sup)(?: [^<>]*)?>")
_NOT_LETTERS = re.compile(r"[\W_]+")


def line(value: object) -> str | None:
    """A cell as a string. Spreadsheets and data frames turn the id 12 into 12.0, and a gap into NaN."""
    if value is None or isinstance(value, dict | list):
        return None
    whole = isinstance(value, float) and value.is_integer()
    text = clean_line((f"{value:.0f}" if whole else str(value))[:LONGEST_LINE])
    return None if text in NO_VALUE else text


def identifier(value: object) -> str | None:
    text = line(value)
    if text and (whole := _WHOLE_NUMBER.fullmatch(text)):
        return whole[1]
    return text and without_secrets(text, of_article=True)


def phrase(value: object) -> str | None:
    """Words for people to read. Of an object that is its `name`; a list, as of authors, is joined."""
    if value is None:
        return None
    if isinstance(value, str) and (items := printed_list(value)) is not None:
        value = items
    if isinstance(value, list):
        value = "; ".join(filter(None, map(phrase, value)))
    value = value.get("name") if isinstance(value, dict) else value
    if isinstance(value, str):
        value = unescaped(_INLINE_TAG.sub("", value) if "</" in value else value)
    return line(value)


def byline(stated: str | None) -> str | None:
    return stated and stated[by.end() if (by := _BY.match(stated)) else 0 :]


def publisher(stated: str | None, url: str | None) -> str | None:
    """The stated name, or else the host of the address that stands in its place or of the article's own."""
    if stated and "://" not in stated:
        return stated
    if not (address := stated or url):
        return None
    try:
        host = urlsplit(address).hostname
    except ValueError:
        return None
    return host.removeprefix("www.") if host else None


def other_columns(columns: Mapping[str, object], text: str) -> str | None:
    """The single values among `columns` that do not repeat the article, as a JSON object."""
    kept = {}
    for name, cell in columns.items():
        value = _scalar(cell)
        if value is not None and not (isinstance(value, str) and _repeats(value, text)):
            kept[clean_line(name)] = value
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":")) if kept else None


def _scalar(cell: object) -> str | float | None:
    if isinstance(cell, str | date | time):
        text = line(cell if isinstance(cell, str) else cell.isoformat())
        is_address = text and "://" in text and " " not in text
        return without_secrets(text, of_article=True) if text and is_address else text
    if isinstance(cell, float | Decimal):
        number = float(cell)
        if not math.isfinite(number):
            return None
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    if isinstance(cell, int):
        return cell if abs(cell) < 2**63 else str(cell)
    return None


def _repeats(value: str, text: str) -> bool:
    if len(value) < SHARED_LETTERS:
        return value == text
    start = _NOT_LETTERS.sub("", text[: 4 * SHARED_LETTERS]).lower()[:SHARED_LETTERS]
    return is_markup(value) or start in _NOT_LETTERS.sub("", value).lower()
