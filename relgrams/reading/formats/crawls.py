"""Web crawls: WARC files of pages, as CC-NEWS has, and WET files of their text.

warcio parses each record. Its own iterator stops for good at a record of the wrong length, which is every record
of a file whose line ends were converted, so the records are cut apart here.
"""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from typing import IO, Any

import urllib3
from warcio.bufferedreaders import ChunkedDataReader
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

_CUT = "broken record: the file is cut short"

# warcio raises the last two for a record that lacks its URI, and for a length of twenty digits.
_BAD_HEADERS = (ArchiveLoadFailed, EOFError, AttributeError, OverflowError)

_START = re.compile(rb"WARC/[01]\.\d+\r?\n(?=[\w-]+:)")
_HEAD_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\nContent-Length: *(\d{1,18})", re.IGNORECASE)
_FOLLOWS = re.compile(rb"[\r\n]*(?:WARC/|\Z)")


def read(content: Content) -> Iterator[Draft]:
    if not content.head.lstrip().startswith(b"WARC/"):
        raise Unreadable("the file is not WARC")
    loader = ArcWarcRecordLoader(verify_http=False)
    for number, (data, fault) in enumerate(_records(content.stream), 1):
        place, cut = f"record {number}", fault == _CUT
        try:
            record = loader.parse_record_stream(io.BytesIO(data), known_format="warc")
        except _BAD_HEADERS:
            yield Draft(place, reason=fault or "broken record: its headers cannot be read", cut_short=cut)
            continue
        url = record.rec_headers.get_header("WARC-Target-URI") or ""
        if cut or (fault and not record.rec_type):
            yield Draft(place, reason=fault, cut_short=cut)
        # A crawler also stores its own log and arguments, passwords and all, under other schemes.
        elif record.rec_type in _DOCUMENTS and url.lower().startswith(("http://", "https://")):
            crawled = record.rec_headers.get_header("WARC-Date")
            draft = Draft(reason=fault) if fault else _document(record, url)
            draft.place, draft.source_id, draft.updated = place, url, crawled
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
                fault = "broken record: it is not of the length that it states"
                fault = _CUT if end == len(window) < wanted else fault
        yield bytes(window[:end]), fault
        del window[:end]


def _document(record: Any, url: str) -> Draft:
    http = record.http_headers
    if http and http.get_statuscode() != "200":
        return Draft(reason=f"{NO_ARTICLE}: the server answered {http.get_statuscode()[:3]}")
    content_type = (http or record.rec_headers).get_header("Content-Type") or "text/html"
    kind = content_type.partition(";")[0].strip().lower()
    if kind not in _PAGES and (kind != "text/plain" or url.endswith("/robots.txt")):
        return Draft(reason=f"{NO_ARTICLE}: {kind[:60]}")
    if record.rec_headers.get_header("WARC-Truncated") is not None:
        return Draft(reason="cut short: the crawler kept only the start of the page")
    try:
        body = _body(record)
    except urllib3.exceptions.HTTPError:
        return Draft(reason="broken record: the page cannot be decompressed")
    if kind in _PAGES:
        from relgrams.reading.formats.pages import read_page

        return read_page(body, _encoding(content_type, body), url)
    text = body.decode(_encoding(content_type, body), "replace")
    if record.rec_type != "conversion":
        return Draft(text=text)
    # WET gives each block of the page one line, and the title comes first.
    lines = text.strip().split("\n")
    return Draft(text="\n\n".join(lines), fields={"title": lines[0] if len(lines) > 1 else None})


def _body(record: Any) -> bytes:
    """warcio undoes gzip and deflate. It fails on Brotli and knows no Zstandard, so urllib3 undoes those."""
    http = record.http_headers
    coding = (http.get_header("Content-Encoding", "") if http else "").strip().lower()
    if coding not in ("br", "zstd"):
        return record.content_stream().read(LARGEST_PAGE + 1)
    chunked = "chunked" in http.get_header("Transfer-Encoding", "").lower()
    packed = (ChunkedDataReader(record.raw_stream) if chunked else record.raw_stream).read()
    response = urllib3.HTTPResponse(io.BytesIO(packed), {"Content-Encoding": coding}, preload_content=False)
    return response.read(LARGEST_PAGE + 1)


def _encoding(content_type: str, body: bytes) -> str:
    """The charset that the server named, if the bytes are in it."""
    header = Message()
    header["Content-Type"] = content_type
    with suppress(LookupError, ValueError):
        if charset := header.get_content_charset():
            body.decode(charset)
            # Browsers read Latin-1 as Windows-1252, and pages rely on it.
            return "cp1252" if charset in ("iso-8859-1", "latin1", "latin-1") else charset
    return encoding_of(body)
