"""CSV and TSV, with any usual separator, and with anything above the header."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from relgrams.reading.columns import HEADER_SEARCH_ROWS, Header, find_header, require_columns
from relgrams.reading.drafts import Draft
from relgrams.reading.parts import LARGEST_PIECE, Part

SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"


def read(part: Part) -> Iterator[Draft]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_PIECE))
    opening = part.opening.split("\n")
    header, dialect = _layout(opening, part)
    require_columns(header.names, header.fields, part.reading)
    width = len(header.names)
    if '\\"' in part.opening:
        sample = opening[header.row :]
        dialect = min(dialect, dialect | {"escapechar": "\\"}, key=lambda one: _faults(sample, one, width))
    for number, cells in _rows(islice(enumerate(part.lines(), 1), header.row + 1, None), dialect, width):
        place = f"line {number}"
        if cells is None:
            yield Draft(place, reason="broken record: a quotation mark is out of place or never closed")
        elif len(cells) == 1 and cells[0].strip() == "```":
            continue
        elif width == 1 and cells == [""]:
            yield Draft(place)
        elif _fits(cells, header):
            yield from header.drafts(place, cells)
        else:
            fields = f"{len(cells)} field{'s' * (len(cells) != 1)}"
            yield Draft(place, reason=f"broken record: {fields} where the header has {width}")


def _layout(lines: list[str], part: Part) -> tuple[Header, dict[str, Any]]:
    """The separator is the one under which some early line names the most columns."""

    def header_under(separator: str) -> Header:
        rows = (next(csv.reader([line], **_dialect(separator)), []) for line in lines[:HEADER_SEARCH_ROWS])
        return find_header(rows, part.reading)

    separator, header = max(((one, header_under(one)) for one in SEPARATORS), key=lambda pair: pair[1].merit)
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
    lines: Iterable[tuple[int, str]], dialect: dict[str, Any], width: int
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line and its cells, or None if its quoting is broken.

    A stray quotation mark takes in the lines after it, so those are read again.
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
                yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            yield number, _unquoted(line, dialect["delimiter"], width)


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """Tab-separated files often quote nothing, and there a text may well begin with a quotation."""
    cells = line.rstrip("\n").split(separator)
    return cells if separator in ("\t", _NO_SEPARATOR) and len(cells) == width else None
