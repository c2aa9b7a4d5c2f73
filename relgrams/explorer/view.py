"""A view is the data behind a page. Here its listings are cut to one page, and its sentences into marked pieces."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from relgrams.errors import RelgramsError
from relgrams.query.browsing.listing import Listing
from relgrams.query.threads import side_by_side

View = dict[str, Any]

PAGE = 25
PREVIEW = 5
"""How many rows a list shows while it shares a page with others."""


class Position(NamedTuple):
    """Which of a view's lists is being read, in which order and from which row."""

    list: str = ""
    sort: str = ""
    start: int = 0


def listings(view: View) -> dict[str, Listing]:
    return {name: value for name, value in view.items() if isinstance(value, Listing)}


def chosen_list(view: View, position: Position) -> str:
    """The list that has the page to itself: the one asked for, or the only one."""
    names = list(listings(view))
    if position.list and position.list not in names:
        raise RelgramsError(f"This page has no such list. It has: {', '.join(names) or 'none'}.")
    return position.list or (names[0] if len(names) == 1 else "")


def paged(view: View, position: Position, *, brief: bool) -> View:
    """Each listing becomes the rows on show, and `lists` says how many there are and where the next page starts."""
    chosen, pages, lists = chosen_list(view, position), {}, {}
    for name, listing in listings(view).items():
        count = listing.rows.height
        sort, start, size = (
            (position.sort, position.start, PAGE) if name == chosen else ("", 0, PREVIEW if brief else PAGE)
        )
        last = max(count - 1, 0) // size * size
        start = start if start < count else last
        if count and chosen in ("", name):
            pages[name] = partial(listing.page, sort, start, size)
        lists[name] = {
            "count": count,
            "start": start,
            "previous": max(start - size, 0) if start else None,
            "next": start + size if start + size < count else None,
            "last": last,
            "sort": sort,
            "sorts": {label: listing.first_sort(column) for column, label in listing.sorts.items()},
        }
    shown = dict(zip(pages, side_by_side(*pages.values()), strict=True))
    rows = {name: list(map(with_pieces, shown[name].to_dicts())) if name in shown else [] for name in lists}
    return view | rows | {"list": chosen, "lists": lists, "next": lists[chosen]["next"] if chosen else None}


def with_pieces(row: View) -> View:
    """A row, and any row within it, with its sentence cut at its spans."""
    row = {name: with_pieces(value) if isinstance(value, dict) else value for name, value in row.items()}
    if "sentence_start" in row:
        row["pieces"] = pieces(row["sentence"], row.pop("sentence_start"), row.pop("spans", None) or [])
    if "roles" in row and "pieces" in row:
        row["sentences"] = [row["pieces"]]
    return row


def pieces(sentence: str | None, offset: int, spans: Iterable[Mapping[str, Any]]) -> list[View]:
    """Cut a sentence that starts at `offset` wherever a span starts or ends.

    A piece has its `text`, and the other values of the spans that cover it. The shortest span has the last word.
    """
    text = sentence or ""
    inside = [
        span
        for span in spans
        if span["start"] is not None and offset <= span["start"] < span["end"] <= offset + len(text)
    ]
    inside.sort(key=lambda span: span["start"] - span["end"])
    cuts = {0, len(text), *(span[end] - offset for span in inside for end in ("start", "end"))}
    cut = []
    for start, end in pairwise(sorted(cuts)):
        piece: View = {"text": text[start:end], "mark": None}
        for span in inside:
            if span["start"] <= offset + start < span["end"]:
                piece |= {name: value for name, value in span.items() if name not in ("start", "end")}
        cut.append(piece)
    return cut
