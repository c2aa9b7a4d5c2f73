"""The SGML of Gigaword and Reuters-21578. It is not XML, so the lenient parser of `html.parser` reads it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser

from relgrams.reading.content import LARGEST_PIECE, Content, too_large
from relgrams.reading.drafts import HEADLINE_ONLY, Draft, Unreadable
from relgrams.reading.lines import indented_paragraphs, paragraphs

_BOUNDARY = re.compile(r"(<(?:DOC|REUTERS)(?:\s[^<>]*)?>|</(?:DOC|REUTERS)>)", re.IGNORECASE)
_FIELDS = frozenset(["text", "body", "title", "headline", "date", "date_time", "docno", "dateline", "author"])
_DAY_IN_ID = re.compile(r"(?<!\d)((?:19|20)\d{6})\.\d")
_DAY = re.compile(r"\d\d?-[A-Z]{3}-\d{4}")
# html.parser drops a CDATA section, and raises on any other kind.
_SECTION_MARK = re.compile(r"(?:<!)+\[+(?:CDATA\[)?|\]\]>")


def read(content: Content) -> Iterator[Draft]:
    """Each document is parsed alone, so that a broken one cannot take its neighbours with it."""
    pieces: list[str] = []
    start = size = 0
    for number, line in enumerate(content.lines(), 1):
        for position, piece in enumerate(_BOUNDARY.split(line) if "<" in line else [line]):
            if position % 2 and not piece.startswith("</"):
                if pieces:
                    yield _unclosed(start)
                pieces, start, size = [piece], number, 0
            elif position % 2 and pieces:
                yield _document("".join(pieces), f"line {start}")
                pieces = []
            elif pieces:
                pieces.append(piece)
                size += len(piece)
                if size > LARGEST_PIECE:
                    raise too_large(f"the document at line {start}")
    if pieces:
        yield _unclosed(start, cut_short=True)
    if not start:
        raise Unreadable("the file holds no <DOC> or <REUTERS> element")


def _unclosed(line: int, *, cut_short: bool = False) -> Draft:
    return Draft(f"line {line}", reason="broken record: the document is never closed", cut_short=cut_short)


def _document(markup: str, place: str) -> Draft:
    parsed = _Fields()
    parsed.feed(_SECTION_MARK.sub("", markup))
    parsed.close()
    fields = {name: "".join(pieces) for name, pieces in parsed.fields.items()}
    source_id = parsed.attributes.get("id") or parsed.attributes.get("newid") or fields.get("docno")
    stated = fields.get("date") or fields.get("date_time") or ""
    days = _DAY_IN_ID.findall(source_id or "") or _DAY.findall(stated) or [stated]
    # Reuters fills the text of a headline flash with "Blah blah blah."
    text = "" if parsed.attributes.get("type") == "BRIEF" else fields.get("body") or fields.get("text", "")
    blocks = text.split("\x00") if "\x00" in text else indented_paragraphs(text).split("\n\n")
    if "newid" in parsed.attributes:
        blocks = [block for block in blocks if block.strip().lower() not in ("reuter", "reuters")]
    title = fields.get("headline") or fields.get("title")
    text = paragraphs(blocks)
    stated_fields: dict[str, object] = {"date": days[0], "title": title, "byline": fields.get("author")}
    return Draft(place, text, source_id, stated_fields, reason=HEADLINE_ONLY if title and not text else None)


class _Fields(HTMLParser):
    """The text under each innermost field, with NUL between paragraphs, and the outer tags' attributes."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, list[str]] = defaultdict(list)
        self.attributes: dict[str, str | None] = {}
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("doc", "reuters", "text"):
            self.attributes.update(attrs)
        if tag == "text" and "body" in self._open:
            # Older wires put <TEXT> inside <BODY>, where Reuters has it the other way round.
            self._open.remove("body")
            self.fields.pop("body", None)
        if tag in _FIELDS:
            self._open.append(tag)
        elif tag == "p":
            self.handle_data("\x00")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            del self._open[self._open.index(tag) :]

    def handle_data(self, data: str) -> None:
        if self._open:
            self.fields[self._open[-1]].append(data)
