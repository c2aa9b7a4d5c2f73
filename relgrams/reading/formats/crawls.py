"""Web crawls: WARC files of pages, as CC-NEWS has, and WET files of their text.

warcio parses each record and undoes its HTTP encodings. It cannot go on past a broken record, so the records
are cut apart here.
"""

import io
import re
from collections.abc import Iterator
from typing import IO, Any

from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader

from relgrams.reading.content import (
    LARGEST_PAGE,
    LARGEST_PIECE,
    MIB,
    PAGE_TOO_LONG,
    Content,
    encoding_of,
    too_large,
)
from relgrams.reading.drafts import NO_ARTICLE, Draft, Unreadable

# The other kinds (request, metadata, warcinfo, revisit) describe the crawl, and hold no document.
_DOCUMENTS = ("response", "resource", "conversion")
_PAGES = ("text/html", "application/xhtml+xml")

_START = re.compile(rb"WARC/[01]\.\d+\r?\n(?=[\w-]+:)")
_HEAD_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\nContent-Length: *(\d{1,18})", re.IGNORECASE)
_FOLLOWS = re.compile(rb"[\r\n]*(?:WARC/|\Z)")


def read(content: Content) -> Iterator[Draft]:
    if not content.head.lstrip().startswith(b"WARC/"):
        raise Unreadable("the file is not WARC")
    loader = ArcWarcRecordLoader(verify_http=False)
    for number, (data, fault) in enumerate(_records(content.stream), 1):
        try:
            record = loader.parse_record_stream(io.BytesIO(data), known_format="warc")
        except (ArchiveLoadFailed, EOFError, AttributeError):  # The last is for a header that lacks its URI.
            yield Draft(f"record {number}", reason=fault or "broken record: its headers cannot be read")
            continue
        if record.rec_type in _DOCUMENTS or (fault and not record.rec_type):
            url = record.rec_headers.get_header("WARC-Target-URI")
            crawled = record.rec_headers.get_header("WARC-Date")
            draft = Draft(reason=fault) if fault else _document(record, url)
            draft.place, draft.source_id, draft.updated = f"record {number}", url, crawled
            draft.fields |= {"url": url, "date": draft.fields.get("date") or crawled}
            yield draft


def _records(stream: IO[bytes]) -> Iterator[tuple[bytes, str | None]]:
    """Each record's bytes, and any fault. If its length is not as stated, the next record ends it."""
    window = bytearray()

    def holds(size: int) -> bool:
        while len(window) < size and (more := stream.read1(MIB)):  # type: ignore[attr-defined]
            window.extend(more)
        return len(window) >= size

    def find(pattern: re.Pattern[bytes], start: int) -> int | None:
        while not (found := pattern.search(window, start)):
            start = max(start, len(window) - 64)
            if len(window) > LARGEST_PIECE:
                raise too_large("a broken record")
            if not holds(len(window) + 1):
                return None
        return found.start()

    while (start := find(_START, 0)) is not None:
        del window[:start]
        head = bytes(window[: (find(_HEAD_END, 0) or len(window)) + 3])
        head = head if head.endswith(b"\r\n") else head[:-1]
        stated = _LENGTH.search(head)
        end = len(head) + (int(stated[1]) if stated else 0)
        if end > LARGEST_PAGE:
            yield head, PAGE_TOO_LONG
            while end > 0 and holds(1):
                passed = min(end, len(window))
                del window[:passed]
                end -= passed
            continue
        holds(end + 16)
        fault = None
        if len(window) < end or not _FOLLOWS.match(window, end):
            wanted, end = end, find(_START, 1) or len(window)
            # A file whose line ends were converted has lost one byte a line, and nothing else.
            if b"\r" in head or not 0 <= wanted - end <= window.count(b"\n", 0, end):
                fault = "broken record: it is cut short, or not of the length that it states"
        yield bytes(window[:end]), fault
        del window[:end]


def _document(record: Any, url: str | None) -> Draft:
    http = record.http_headers
    if http and http.get_statuscode() != "200":
        return Draft(reason=f"{NO_ARTICLE}: the server answered {http.get_statuscode()[:3]}")
    content_type = (http or record.rec_headers).get_header("Content-Type") or "text/html"
    kind = content_type.partition(";")[0].strip().lower()
    if kind not in _PAGES and (kind != "text/plain" or (url or "").endswith("/robots.txt")):
        return Draft(reason=f"{NO_ARTICLE}: {kind[:60]}")
    body = record.content_stream().read(LARGEST_PAGE + 1)
    if kind in _PAGES:
        from relgrams.reading.formats.pages import read_page

        return read_page(body, encoding_of(body), url)
    text = body.decode(encoding_of(body), "replace")
    if record.rec_type != "conversion":
        return Draft(text=text)
    # WET gives each block of the page one line, and the title comes first.
    lines = text.strip().split("\n")
    return Draft(text="\n\n".join(lines), fields={"title": lines[0] if len(lines) > 1 else None})
