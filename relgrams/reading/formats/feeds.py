"""RSS and Atom, through feedparser."""

import io
from collections.abc import Iterator
from typing import Any
from xml.sax import SAXParseException

import feedparser

from relgrams.reading.content import Content
from relgrams.reading.drafts import HEADLINE_ONLY, Draft, Unreadable
from relgrams.reading.markup import html_to_text


def read(content: Content) -> Iterator[Draft]:
    # Given a string, feedparser would take it for an address and fetch it.
    feed = feedparser.parse(io.BytesIO(content.whole()), sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version") and not feed.entries:
        raise Unreadable("the file is damaged, or is not RSS or Atom")
    for number, entry in enumerate(feed.entries, 1):
        # As a plain dict, an entry does not pass off its day of publication as its last change.
        stated = dict(entry)
        bodies = [*entry.get("content", []), entry.get("summary_detail")]
        text, title = max(map(_text, bodies), key=len), _text(entry.get("title_detail"))
        tags = entry.get("tags", [])
        yield Draft(
            f"entry {number}",
            text=text,
            source_id=entry.get("id") or entry.get("link"),
            fields={
                "date": stated.get("published") or stated.get("updated"),
                "title": title,
                "url": entry.get("link"),
                "publisher": entry.get("source", {}).get("title"),
                "byline": entry.get("author_detail", {}).get("name"),
                "section": tags[0].get("term") if len(tags) == 1 else None,
            },
            updated=stated.get("updated"),
            reason=HEADLINE_ONLY if title and not text else None,
        )
    fault = feed.get("bozo_exception")
    if isinstance(fault, SAXParseException) and fault.getMessage().startswith(("no element", "unclosed")):
        raise Unreadable("the feed is cut short")


def _text(detail: Any) -> str:
    if not detail or "value" not in detail:
        return ""
    return html_to_text(detail["value"]) if "html" in detail.get("type", "html") else detail["value"]
