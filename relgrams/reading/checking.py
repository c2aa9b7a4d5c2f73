"""A draft becomes an article or a reject: its text is cleaned and judged, and its dates are read."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from relgrams.errors import RelgramsError
from relgrams.reading.addresses import without_secrets
from relgrams.reading.cleaning import clean_line, clean_text
from relgrams.reading.dates import AmbiguousDate, in_utc, order_shown, parse_moment
from relgrams.reading.drafts import EMPTY, HEADLINE_ONLY, Draft
from relgrams.reading.files import File
from relgrams.reading.language import other_language
from relgrams.reading.settings import DateOrder, ReadSettings

logger = logging.getLogger(__name__)

LONGEST_LINE = 4096
"""A title, an id or an address is cut to this many characters."""

_UNDECODED = re.compile("[\udc80-\udcff]")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")
_NO_VALUE = frozenset(["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None", "\\N"])


class Checker:
    """Checks the drafts of one file. `reread` gives them again, for a date that the others must settle."""

    def __init__(self, file: File, reading: ReadSettings, reread: Callable[[], Iterator[Draft]]) -> None:
        self._file, self._reading, self._reread = file, reading, reread
        self._unread_dates = 0
        self._first_unread = ""

    def row(self, draft: Draft) -> dict[str, Any]:
        """The columns of `records` for one draft."""
        title = _line(draft.title)
        text, reason = (None, clean_line(draft.reason)) if draft.reason else self._text(draft.text)
        if (text or reason == HEADLINE_ONLY) and (language := other_language(text or "", title)):
            text, reason = None, f"not English: the language is {language}"
        source_id = _identifier(draft.source_id)
        if source_id is None and draft.whole_file:
            source_id = draft.part or self._file.path_in_source
        published = None if reason else self._moment(draft, draft.date)
        updated = None if reason else self._moment(draft, draft.updated)
        return {
            "part": draft.part,
            "place": _place(draft),
            "source_id": source_id,
            "whole_file": draft.whole_file,
            "date": published and published.date(),
            "updated": updated and in_utc(updated),
            "title": title,
            "url": _identifier(draft.url),
            "text": text,
            "reason": reason,
        }

    def warn(self) -> None:
        """Say once what could not be read as dates. Those articles are kept, with none."""
        if self._unread_dates:
            logger.warning(
                "%s: %d date(s) could not be read and were left empty. The first is %s.",
                self._file.name,
                self._unread_dates,
                self._first_unread,
            )

    def _text(self, value: object) -> tuple[str | None, str | None]:
        if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
            value = "\n\n".join(value)
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return None, EMPTY
        if not isinstance(value, str):
            return None, f"broken record: the text is not a string but {type(value).__name__}"
        if len(value) > self._reading.max_characters:
            limit = f"{self._reading.max_characters:,} characters"
            return None, f"too long: past the limit of {limit} (reading.max_characters)"
        text = clean_text(value)
        if "\ufffd" in text and _UNDECODED.search(value):
            return None, "broken record: bytes that are not in the file's encoding (--encoding names it)"
        return (None, EMPTY) if text in _NO_VALUE else (text, None)

    def _moment(self, draft: Draft, value: object) -> datetime | None:
        if value is None:
            return None
        try:
            try:
                return parse_moment(value, self._reading.date_order)
            except AmbiguousDate:
                return parse_moment(value, self._order(draft, value))
        except ValueError:
            self._refuse_contradiction(draft, value)
            self._unread_dates += 1
            self._first_unread = self._first_unread or _example(draft, value)
            return None

    def _refuse_contradiction(self, draft: Draft, value: object) -> None:
        """Under the wrong --date-order, a file's other dates would be swapped."""
        given, shown = self._reading.date_order, order_shown(value)
        if given and shown and shown != given and given not in self._orders_shown[draft.part]:
            raise RelgramsError(
                f"{self._file.name}: the date {_example(draft, value)} is {shown}, "
                f"but --date-order is {given}. Change the option, or leave it out for this file."
            )

    def _order(self, draft: Draft, value: object) -> DateOrder:
        shown = self._orders_shown[draft.part]
        if len(shown) == 1:
            return next(iter(shown))
        why = "has both orders: " + " and ".join(shown.values()) if shown else "has no date that settles it"
        raise RelgramsError(
            f"{self._file.name}: the date {_example(draft, value)} is ambiguous. Day or month may come "
            f"first, and the file {why}. "
            "Say which with --date-order day-first or --date-order month-first."
        )

    @cached_property
    def _orders_shown(self) -> dict[str | None, dict[DateOrder, str]]:
        """For each part of the file, the orders that its dates prove, each with its first proof."""
        shown: dict[str | None, dict[DateOrder, str]] = defaultdict(dict)
        for draft in self._reread():
            for value in (draft.date, draft.updated):
                if (order := order_shown(value)) and order not in shown[draft.part]:
                    shown[draft.part][order] = _example(draft, value)
        return shown


def _place(draft: Draft) -> str | None:
    return ", ".join(filter(None, [draft.part, draft.place])) or None


def _example(draft: Draft, value: object) -> str:
    place = _place(draft)
    return repr(str(value).strip()[:60]) + (f" ({place})" if place else "")


def _line(value: object) -> str | None:
    """A cell as a string. Spreadsheets and data frames turn the id 12 into 12.0, and a gap into NaN."""
    if value is None or isinstance(value, dict | list):
        return None
    whole = isinstance(value, float) and value.is_integer()
    line = clean_line((f"{value:.0f}" if whole else str(value))[:LONGEST_LINE])
    return None if line in _NO_VALUE else line


def _identifier(value: object) -> str | None:
    line = _line(value)
    if line and (whole := _WHOLE_NUMBER.fullmatch(line)):
        return whole[1]
    return line and without_secrets(line, of_article=True)
