"""Web crawls, through warcio: WARC files of pages, as CC-NEWS has, and WET files of their text."""

import codecs
from collections.abc import Iterator
from email.message import Message
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from relgrams.reading.drafts import NO_ARTICLE, Draft, Unreadable
from relgrams.reading.parts import MIB, Part

# The other kinds (request, metadata, warcinfo, revisit) describe the crawl, and hold no document.
_DOCUMENTS = ("response", "resource", "conversion")
_PAGES = ("text/html", "application/xhtml+xml")
_LARGEST_BODY = 16 * MIB


def read(part: Part) -> Iterator[Draft]:
    try:
        for number, record in enumerate(WARCIterator(part.stream), 1):
            if record.rec_type in _DOCUMENTS:
                url = record.rec_headers.get_header("WARC-Target-URI")
                crawled = record.rec_headers.get_header("WARC-Date")
                draft = _document(record, url)
                draft.place, draft.source_id, draft.url = f"record {number}", url, url
                draft.date, draft.updated = draft.date or crawled, crawled
                yield draft
    except (
        ArchiveLoadFailed,
        EOFError,
        AttributeError,
    ) as error:  # The last is for a header that lacks its URI.
        raise Unreadable("the file is damaged, cut short or not WARC") from error


def _document(record: Any, url: str | None) -> Draft:
    http = record.http_headers
    if http and http.get_statuscode() != "200":
        return Draft(reason=f"{NO_ARTICLE}: the server answered {http.get_statuscode()[:3]}")
    content = Message()
    content["Content-Type"] = (http or record.rec_headers).get_header("Content-Type") or "text/html"
    kind = content.get_content_type()
    if kind not in _PAGES and (kind != "text/plain" or (url or "").endswith("/robots.txt")):
        return Draft(reason=f"{NO_ARTICLE}: {kind[:60]}")
    body = record.content_stream().read(_LARGEST_BODY + 1)
    if len(body) > _LARGEST_BODY:
        return Draft(reason=f"too long: the page is past the limit of {_LARGEST_BODY // MIB} MiB")
    record.raw_stream.read(MIB)
    if getattr(record.raw_stream, "limit", 0):
        return Draft(reason="broken record: it is cut short")
    charset = _known(content.get_content_charset())
    if kind in _PAGES:
        from relgrams.reading.formats.pages import read_page

        return read_page(body, charset, url)
    # WET gives each block of the page one line, and the title comes first.
    lines = body.decode(charset or "utf-8", "replace").strip().split("\n")
    if record.rec_type == "conversion":
        return Draft(text="\n\n".join(lines), title=lines[0] if len(lines) > 1 else None)
    return Draft(text="\n".join(lines))


def _known(charset: str | None) -> str | None:
    """The codec for a server's charset. Browsers read Latin-1 as Windows-1252, and servers count on it."""
    try:
        name = codecs.lookup(charset or "").name
        "a".encode(name)
    except (LookupError, ValueError):
        return None
    return "cp1252" if name in ("iso8859-1", "ascii") else name
