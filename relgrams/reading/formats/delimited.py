"""CSV and TSV, with any usual separator, and with anything above the header."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from relgrams.reading.columns import HEADER_SEARCH_ROWS, Header, find_header, require_columns
from relgrams.reading.content import LARGEST_PIECE, Content
from relgrams.reading.drafts import Draft

SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_CUT: list[str] = []
"""Stands for the cells of a row in which the file ends."""


def read(content: Content) -> Iterator[Draft]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_PIECE))
    opening = content.opening.split("\n")
    header, dialect = _layout(opening, content)
    require_columns(header.names, header.fields, content.settings)
    width = len(header.names)
    if '\\"' in content.opening:
        sample = opening[header.row :]
        dialect = min(dialect, dialect | {"escapechar": "\\"}, key=lambda one: _faults(sample, one, width))
    lines = islice(enumerate(content.lines(), 1), header.row + 1, None)
    for number, cells in _rows(lines, dialect, width, header.fields["text"] + 1):
        place = f"line {number}"
        if cells is None:
            yield Draft(place, reason="broken record: a quotation mark is out of place or never closed")
        elif cells is _CUT:
            yield Draft(place, reason="broken record: the file is cut short", cut_short=True)
        elif len(cells) == 1 and cells[0].strip() == "```":
            continue
        elif width == 1 and cells == [""]:
            yield Draft(place)
        elif _fits(cells, header):
            yield from header.drafts(place, cells)
        else:
            fields = f"{len(cells)} field{'s' * (len(cells) != 1)}"
            yield Draft(place, reason=f"broken record: {fields} where the header has {width}")


def _layout(lines: list[str], content: Content) -> tuple[Header, dict[str, Any]]:
    """The separator is the one under which some early line names the most columns."""

    def header_under(separator: str) -> Header:
        rows = (next(csv.reader([line], **_dialect(separator)), []) for line in lines[:HEADER_SEARCH_ROWS])
        return find_header(rows, content.settings)

    separator, header = max(((one, header_under(one)) for one in SEPARATORS), key=lambda pair: pair[1].score)
    # In a table of one column, a comma is part of the text.
    return header, _dialect(separator if len(header.names) > 1 else _NO_SEPARATOR)


def _dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": True}


def _fits(cells: list[str], header: Header) -> bool:
    """Empty cells may be added or left off at the end, but a row must reach its text."""
    if not "".join(cells).strip():
        return True
    return len(cells) > header.fields["text"] and not "".join(cells[len(header.names) :]).strip()


def _faults(lines: list[str], dialect: dict[str, Any], width: int) -> int:
    return sum(cells is None or len(cells) > width for _, cells in _rows(enumerate(lines), dialect, width))


def _rows(
    lines: Iterable[tuple[int, str]], dialect: dict[str, Any], width: int, needed: int = 0
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line and its cells, or None if its quoting is broken.

    A stray quotation mark takes in the lines after it, so those are read again. The file is cut short if
    it ends within a quotation, or before its last row has the `needed` cells.
    """
    fresh = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := (again.popleft() if again else next(fresh, None)):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), strict=True, **dialect):
                last = taken[-1][1]
                cut = len(cells) < needed and not last.endswith("\n") and last.strip("` \x1a\x00")
                yield taken[0][0], _CUT if cut else cells
                taken.clear()
            return
        except csv.Error as error:
            number, line = taken[0]
            if "end of data" in str(error) and _is_cut(
                [text for _, text in taken], dialect["delimiter"], width
            ):
                yield number, _CUT
                return
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            yield number, _unquoted(line, dialect["delimiter"], width)


def _is_cut(lines: list[str], separator: str, width: int) -> bool:
    """Whether an open quotation runs to the end because the file stops. After a stray mark, whole rows follow."""
    rows_follow = len(lines) > 1 and all(line.count(separator) == width - 1 for line in lines[1:])
    return not lines[-1].endswith("\n") and not rows_follow and not _unquoted(lines[0], separator, width)


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """Tab-separated files often quote nothing, and there a text may well begin with a quotation."""
    cells = line.rstrip("\n").split(separator)
    return cells if separator in ("\t", _NO_SEPARATOR) and len(cells) == width else None
