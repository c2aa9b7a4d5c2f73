"""JSON Lines and JSON: a list of articles, one article, or an object that wraps them.

The standard library parses each record. ijson would stream them, but it refuses a whole file for one NaN (which
Python itself writes), one trailing comma or one raw line break in a string.
"""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from typing import Any, NamedTuple, cast

from relgrams.reading.columns import (
    Header,
    count_main_fields,
    header_of,
    match_columns,
    named_columns,
    require_columns,
)
from relgrams.reading.content import LARGEST_PIECE, MIB, Content, too_large
from relgrams.reading.drafts import BROKEN, Draft
from relgrams.reading.formats.news_apis import with_usual_names
from relgrams.reading.settings import ReadSettings

RECORDS_TO_JUDGE_BY = 1000
"""If this many records lack a text field, or one that the settings name, then the file does."""

_DECODER = json.JSONDecoder(strict=False)
_NOTE = ("//", "#", "```")
_NOTES = r"(?:\s|(?://|#|```).*)*+"
_OBJECT_ON_ONE_LINE = re.compile(_NOTES + r"\{.*\},?[ \t]*(?:\n|\Z)")
_VALUE_ON_MANY_LINES = re.compile(_NOTES + r"(?:\[\s*(?:\{|\]|\Z)|\{[ \t]*\n)")
_BETWEEN = re.compile(r"(?:[\s,\[\]]+|(?://|#|```).*)*+")
_LAST_TOKEN = re.compile(r"[\w\\.+-]{0,16}")
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]*")')
# MongoDB, WordPress and the New York Times wrap one value in an object.
_BOXES = ("$date", "$oid", "$numberLong", "rendered", "main")
_USUAL_WRAPPERS = ("articles", "items", "results", "docs", "documents", "records", "data")
_WRAPPED_LIST = re.compile(
    rf'\{{(?:[^\[\]]|\[[^\[\]{{}}]*\])*?"(?:{"|".join(_USUAL_WRAPPERS)})"\s*:\s*\[(?=\s*\{{)'
)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
LONGEST_OPENING = 1000
_ARTICLES_OWN_LISTS = ("comments", "paragraphs", "sentences", "entities")

Value = tuple[str, Any]
"""A place, and what stands there or the error that it gave."""


class _Row(NamedTuple):
    """An object as a row of a table."""

    header: Header
    cells: list[Any]


def read(content: Content) -> Iterator[Draft]:
    values = _lines(content) if _is_by_line(content) else _Values(content.text()).all()
    names: dict[str, None] = {}
    fields: set[str] = set()
    seen = 0
    for outer, value in values:
        for inner, record in _records(value, content.settings):
            place = outer + inner
            if not isinstance(record, _Row):
                why = f"not valid JSON ({record})" if isinstance(record, Exception) else "not a JSON object"
                yield Draft(place, reason=f"{BROKEN}: {why}", cut_short=isinstance(record, EOFError))
                continue
            header, cells = record
            seen += 1
            if seen <= RECORDS_TO_JUDGE_BY:
                names |= dict.fromkeys(header.names)
                fields |= set(header.fields)
            if seen == RECORDS_TO_JUDGE_BY:
                require_columns(list(names), fields, content.settings)
            draft = header.draft(place, cells)
            draft.reason = None if "text" in header.fields else f"{BROKEN}: it has no text field"
            yield draft
    if seen:
        require_columns(list(names), fields, content.settings)


def _is_by_line(content: Content) -> bool:
    """Either kind of file is found under either name."""
    if content.suffix in (".jsonl", ".ndjson", ".jl"):
        return not _VALUE_ON_MANY_LINES.match(content.opening)
    return bool(_OBJECT_ON_ONE_LINE.match(content.opening))


def _lines(content: Content) -> Iterator[Value]:
    for number, line in enumerate(content.lines(), 1):
        if line.isspace() or line.startswith(_NOTE):
            continue
        try:
            yield f"line {number}", _DECODER.decode(line.strip("\ufeff\x00\x1e \n").removesuffix(","))
        except (ValueError, RecursionError) as error:
            yield f"line {number}", _fault(error, at_end=not line.endswith("\n"))


def _fault(error: Exception, *, at_end: bool = False) -> Exception:
    if isinstance(error, json.JSONDecodeError):
        if at_end and _ran_out(error):
            return EOFError("the file is cut short")
        if error.doc[error.pos :].startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
            return ValueError("a comma after the last item")
        return ValueError(error.msg.removesuffix(" at").removesuffix(" starting"))
    return ValueError("nested too deeply, or a number too long")


def _ran_out(error: json.JSONDecodeError) -> bool:
    """Whether the text ends in the middle of a value, as in `"The po`, `tru` or `\\u00`."""
    rest = error.doc[error.pos :].rstrip()
    return error.msg.startswith("Unterminated") or bool(_LAST_TOKEN.fullmatch(rest))


class _Values:
    """The items of a list, or values one after another, with only a window of the file in memory."""

    def __init__(self, stream: TextIOWrapper) -> None:
        self._stream = stream
        self._window = ""
        self._at = 0
        self._line = 1
        self._open_lists = 0

    def all(self) -> Iterator[Value]:
        number, value = 0, None
        while self._skip_separators():
            number += 1
            place = f"line {self._line}, record {number}"
            if opening := self._long_wrapper():
                yield from self._items(place, opening)
            else:
                yield place, (value := self._next_value())
        if self._open_lists > 0 and not isinstance(value, EOFError):
            yield f"line {self._line}", EOFError("the file is cut short: the list is never closed")

    def _long_wrapper(self) -> re.Match[str] | None:
        """The opening of an object that is longer than the window, as far as the list that holds its articles."""
        opening = _WRAPPED_LIST.match(self._window, self._at, self._at + LONGEST_OPENING)
        if self._open_lists or not opening or opening[0].count("{") <= opening[0].count("}"):
            return None
        if len(self._window) - self._at < MIB and self._widen():
            return self._long_wrapper()
        try:
            _DECODER.raw_decode(self._window, self._at)
        except (ValueError, RecursionError):
            return opening
        return None

    def _items(self, place: str, opening: re.Match[str]) -> Iterator[Value]:
        """The items of a wrapped list, one at a time. The wrapper is then read with its list empty."""
        self._advance(opening.end())
        outside, number, value = self._open_lists, 0, None
        while self._skip_separators(_BETWEEN_ITEMS) and self._window[self._at] != "]":
            number += 1
            yield f"{place}, item {number}", (value := self._next_value())
        self._open_lists = outside
        if not isinstance(value, EOFError):
            self._window, self._at = opening[0].replace("\n", " ") + self._window[self._at :], 0
            yield f"{place}, after item {number}", self._next_value()

    def _next_value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                if _ran_out(error) and self._widen():
                    continue
                end = self._next_like_this()
                value = _fault(error, at_end=end == len(self._window))
            except (ValueError, RecursionError) as error:
                value, end = _fault(error), self._next_like_this()
            self._advance(end)
            return value

    def _next_like_this(self) -> int:
        """After a broken record, go on at the next object that begins with the same key, or with any."""
        first = _FIRST_KEY.match(self._window, self._at)
        start = re.compile(r"\{\s*" + (re.escape(first[1]) if first else '"'))
        while not (found := start.search(self._window, self._at + 1)):
            if not self._widen():
                return len(self._window)
        return found.start()

    def _skip_separators(self, between: re.Pattern[str] = _BETWEEN) -> bool:
        """Pass over commas, brackets and comments. False if nothing follows them."""
        while True:
            gap = cast(re.Match[str], between.match(self._window, self._at))
            if gap.end() < len(self._window) or not self._widen():
                break
        self._open_lists += gap[0].count("[") - gap[0].count("]")
        self._advance(self._at + len(gap[0]))
        return self._at < len(self._window)

    def _advance(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _widen(self) -> bool:
        rest = self._window[self._at :]
        if len(rest) >= LARGEST_PIECE:
            raise too_large("one JSON value")
        more = self._stream.read(min(max(MIB, len(rest)), LARGEST_PIECE - len(rest)))
        self._window, self._at = rest + more, 0
        return bool(more)


def _records(value: Any, settings: ReadSettings) -> Iterator[Value]:
    """`value`, or the articles that it wraps. Each object comes as a `_Row`."""
    if not isinstance(value, dict):
        yield "", value
    elif (items := _wrapped(value, row := _row(value, settings), settings)) is None:
        yield "", row
    else:
        for number, item in enumerate(items, 1):
            yield f", item {number}", _row(item, settings) if isinstance(item, dict) else item


def _wrapped(value: dict[str, Any], row: _Row, settings: ReadSettings, depth: int = 0) -> list[Any] | None:
    """The articles inside an API's answer, a data frame's dump or a map from ids; None if `value` is one."""
    if isinstance(value.get("content"), dict) and with_usual_names(value["content"]):
        return [value["content"]]
    header, cells = row
    if "text" in header.fields and not _holds_objects(cells[header.fields["text"]]):
        texts = cells[header.fields["text"]]
        columns = list(value.values())
        if isinstance(texts, dict) and all(isinstance(column, dict) for column in columns):
            return [{name: column.get(key) for name, column in value.items()} for key in texts]
        if len(columns) > 1 and all(isinstance(one, list) and len(one) == len(columns[0]) for one in columns):
            return [dict(zip(value, item, strict=True)) for item in zip(*columns, strict=True)]
        return None
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [
            dict(zip(names, one, strict=False)) if isinstance(one, list) else one for one in value["data"]
        ]
    lists = [
        inner for name, inner in value.items() if _holds_objects(inner) and name not in _ARTICLES_OWN_LISTS
    ]
    articles = [inner for inner in lists if any(_has_text(item, settings) for item in inner[:20])]
    if articles and count_main_fields(header.fields) < 3:
        return [item for inner in articles for item in inner]
    if len(value) > 1 and all(_has_text(inner, settings) for inner in islice(value.values(), 20)):
        return [{"uid": key} | inner if isinstance(inner, dict) else inner for key, inner in value.items()]
    for inner in (inner for inner in value.values() if depth < 2 and isinstance(inner, dict)):
        if (found := _wrapped(inner, _row(inner, settings), settings, depth + 1)) is not None:
            return found
    # With no text in sight, it is the fields of the likeliest records that the user needs to be shown.
    return next((value[name] for name in _USUAL_WRAPPERS if isinstance(value.get(name), list)), None)


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_text(value: Any, settings: ReadSettings) -> bool:
    return isinstance(value, dict) and "text" in _row(value, settings).header.fields


def _row(record: dict[str, Any], settings: ReadSettings) -> _Row:
    """A record as a row. The fields of an inner object are columns too, named as in `meta.date`."""
    if not named_columns(settings):
        record = with_usual_names(record) or record
    flat = dict(record)
    for name, value in record.items():
        if isinstance(value, dict):
            inner = {f"{name}.{key}": item for key, item in value.items()} if len(value) < 200 else {}
            if any(box in value for box in _BOXES):
                flat[name] = _unboxed(value)
            elif "text" in match_columns(tuple(inner), settings):
                del flat[name]
            flat |= inner
    return _Row(header_of(tuple(flat), settings), list(flat.values()))


def _unboxed(value: Any) -> Any:
    while isinstance(value, dict) and (box := next((box for box in _BOXES if box in value), None)):
        value = value[box]
    return value
