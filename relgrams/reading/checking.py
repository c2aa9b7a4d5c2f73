"""A draft becomes an article or a reject: its text is cleaned and judged, and its fields are read."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.reading import cells
from relgrams.reading.cleaning import clean_line, clean_text, without_cut_mark
from relgrams.reading.dates import AmbiguousDate, in_utc, is_date, order_shown, parse_moment
from relgrams.reading.drafts import BROKEN, EMPTY, HEADLINE_ONLY, Draft
from relgrams.reading.files import File
from relgrams.reading.language import other_language
from relgrams.reading.settings import DateOrder, ReadSettings
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS

logger = logging.getLogger(__name__)

_UNDECODED = re.compile("[\udc80-\udcff]")
_NAME_OF_A_DATE = re.compile("date|time|publi|posted|day|when", re.IGNORECASE)
_LINES = [field.name for field in FIELDS if field.dtype == pl.String and field.name != "url"]
_DATES = [field.name for field in FIELDS if field.dtype == pl.Date]


class Checker:
    """Checks the drafts of one file. `reread` gives them again, for a date that the others must settle."""

    def __init__(self, file: File, settings: ReadSettings, reread: Callable[[], Iterator[Draft]]) -> None:
        self._file, self._settings, self._reread = file, settings, reread
        self._unread_dates = 0
        self._first_unread = ""
        self._unused_date_column: str | None = None
        self._cut_texts = 0

    def row(self, draft: Draft) -> dict[str, Any]:
        """The columns of `records` for one draft."""
        fields: dict[str, Any] = {name: cells.phrase(draft.fields.get(name)) for name in _LINES}
        fields["url"] = cells.identifier(draft.fields.get("url"))
        fields["byline"] = cells.byline(fields["byline"])
        fields["publisher"] = cells.publisher(fields["publisher"], fields["url"])
        text, reason = (None, clean_line(draft.reason)) if draft.reason else self._text(draft.text)
        if (text or reason == HEADLINE_ONLY) and (language := other_language(text or "", fields["title"])):
            text, reason = None, f"not English: the language is {language}"
        source_id = cells.identifier(draft.source_id)
        if source_id is None and draft.whole_file:
            source_id = draft.part or self._file.path_in_source
        for name in _DATES:
            moment = None if reason else self._moment(draft, draft.fields.get(name))
            fields[name] = moment and moment.date()
        if text and "date" not in draft.fields:
            self._look_for_date_column(draft)
        updated = None if reason else self._moment(draft, draft.updated)
        return fields | {
            "part": draft.part,
            "place": _place(draft),
            "source_id": source_id,
            "whole_file": draft.whole_file,
            "updated": updated and in_utc(updated),
            OTHER_COLUMNS.name: text and cells.other_columns(draft.other_columns, text),
            "text": text,
            "reason": reason,
        }

    def warn(self) -> None:
        """Say once what the articles that were kept lack: a date, or the end of their text."""
        if self._unread_dates:
            logger.warning(
                "%s: %d date(s) could not be read and were left empty. The first is %s.",
                self._file.name,
                self._unread_dates,
                self._first_unread,
            )
        if self._unused_date_column:
            logger.warning(
                "%s: its articles have no date. If the column %r holds it, name that in reading.date_column "
                "(--date-column).",
                self._file.name,
                self._unused_date_column,
            )
        if self._cut_texts:
            logger.warning(
                "%s: %d text(s) are cut short, as by NewsAPI, and hold only the article's start.",
                self._file.name,
                self._cut_texts,
            )

    def _text(self, value: object) -> tuple[str | None, str | None]:
        if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
            value = "\n\n".join(value)
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return None, EMPTY
        if not isinstance(value, str):
            return None, f"{BROKEN}: the text is not a string but {type(value).__name__}"
        if len(value) > self._settings.max_characters:
            limit = f"{self._settings.max_characters:,} characters"
            return None, f"too long: past the limit of {limit} (reading.max_characters)"
        whole_words = without_cut_mark(value)
        self._cut_texts += len(whole_words) < len(value)
        text = clean_text(whole_words)
        if "\ufffd" in text and _UNDECODED.search(value):
            return None, f"{BROKEN}: bytes that are not in the file's encoding (reading.encoding names it)"
        return (None, EMPTY) if text in cells.NO_VALUE or text == "[Removed]" else (text, None)

    def _look_for_date_column(self, draft: Draft) -> None:
        if not self._unused_date_column:
            named = (name for name in draft.other_columns if _NAME_OF_A_DATE.search(name))
            self._unused_date_column = next((n for n in named if is_date(draft.other_columns[n])), None)

    def _moment(self, draft: Draft, value: object) -> datetime | None:
        if value is None:
            return None
        try:
            try:
                return parse_moment(value, self._settings.date_order)
            except AmbiguousDate:
                return parse_moment(value, self._order(draft, value))
        except ValueError:
            self._refuse_contradiction(draft, value)
            self._unread_dates += 1
            self._first_unread = self._first_unread or _example(draft, value)
            return None

    def _refuse_contradiction(self, draft: Draft, value: object) -> None:
        """Under the wrong date order, a file's other dates would be swapped."""
        given, shown = self._settings.date_order, order_shown(value)
        if given and shown and shown != given and given not in self._orders_shown[draft.part]:
            raise RelgramsError(
                f"{self._file.name}: the date {_example(draft, value)} is {shown}, but --date-order is "
                f"{given}. Change that setting (reading.date_order), or leave it out for this file."
            )

    def _order(self, draft: Draft, value: object) -> DateOrder:
        shown = self._orders_shown[draft.part]
        if len(shown) == 1:
            return next(iter(shown))
        why = "has both orders: " + " and ".join(shown.values()) if shown else "has no date that settles it"
        raise RelgramsError(
            f"{self._file.name}: the date {_example(draft, value)} is ambiguous. Day or month may come "
            f"first, and the file {why}. Set reading.date_order (--date-order) to day-first or month-first."
        )

    @cached_property
    def _orders_shown(self) -> dict[str | None, dict[DateOrder, str]]:
        """For each part of the file, the orders that its dates prove, each with its first proof."""
        shown: dict[str | None, dict[DateOrder, str]] = defaultdict(dict)
        for draft in self._reread():
            for value in (*map(draft.fields.get, _DATES), draft.updated):
                if (order := order_shown(value)) and order not in shown[draft.part]:
                    shown[draft.part][order] = _example(draft, value)
        return shown


def _place(draft: Draft) -> str | None:
    return ", ".join(filter(None, [draft.part, draft.place])) or None


def _example(draft: Draft, value: object) -> str:
    place = _place(draft)
    return repr(str(value).strip()[:60]) + (f" ({place})" if place else "")
