"""Article pages, with the article found among the menus by trafilatura."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import trafilatura

from relgrams.reading.content import LARGEST_PAGE, PAGE_TOO_LONG, Content
from relgrams.reading.dates import StatedDate, parse_moment
from relgrams.reading.drafts import NO_ARTICLE, Draft
from relgrams.reading.markup import paragraphs

# A page that gives nothing becomes a reject, which says more than trafilatura's log does.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)

_PUBLISHED = (
    "article:published_time article:published og:published_time datepublished pubdate publishdate "
    "publish-date publication_date date dc.date dc.date.issued dcterms.created dcterms.date"
)
_MODIFIED = "article:modified_time article:modified og:updated_time datemodified dcterms.modified"
_DAY_IN_URL = re.compile(r"/((?:19|20)\d\d/(?:\d\d|[a-z]{3})/\d\d)/")


def read(content: Content) -> Iterator[Draft]:
    draft = read_page(content.stream.read(LARGEST_PAGE + 1), content.encoding)
    draft.whole_file = True
    yield draft


def read_page(data: bytes, encoding: str, url: str | None = None) -> Draft:
    """The article on a page. Nothing that the page refers to is fetched."""
    if len(data) > LARGEST_PAGE:
        return Draft(reason=PAGE_TOO_LONG)
    # A line break in the source is a space on the page, but trafilatura would end a paragraph there.
    markup = " ".join(data.decode(encoding, "replace").split())
    tree = trafilatura.load_html(markup if "<html" in markup.lower() else f"<html>{markup}</html>")
    if tree is None:
        return Draft(reason=f"{NO_ARTICLE}: a page that is not HTML")
    meta = _meta(tree)
    url = url or _first(tree.xpath("//link[@rel='canonical']/@href")) or meta.get("og:url")
    scripts = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    times = tree.xpath("//time[@pubdate or @itemprop='datePublished']/@datetime | //article//time/@datetime")
    published = [*map(meta.get, _PUBLISHED.split()), _stated("datePublished", scripts), *times[:1]]
    headings = tree.xpath("//h1")
    heading = headings[0].text_content().strip() if len(headings) == 1 else None
    title = meta.get("og:title") or heading or tree.findtext(".//title")
    lines = (_article(tree, strictly=True) or _article(tree, strictly=False)).split("\n")
    return Draft(
        text=paragraphs(lines[1:] if len(lines) > 1 and lines[0].strip() in (title, heading) else lines),
        fields={
            "date": _first_date([*published, *_DAY_IN_URL.findall(url or "")]),
            "title": title,
            "url": url,
            "publisher": meta.get("og:site_name"),
            "byline": meta.get("author"),
            "section": meta.get("article:section"),
        },
        updated=_first_date([*map(meta.get, _MODIFIED.split()), _stated("dateModified", scripts)]),
    )


def _article(tree: Any, *, strictly: bool) -> str:
    """Strictly, no menu comes with a short article, but nothing comes of a page laid out as a table."""
    found = trafilatura.extract(
        tree,
        favor_precision=strictly,
        include_comments=False,
        include_tables=False,
        prune_xpath="//nav|//footer",
    )
    return found or ""


def _meta(tree: Any) -> dict[str, str]:
    found: dict[str, str] = {}
    for element in tree.iterfind(".//meta[@content]"):
        for name in filter(None, map(element.get, ("property", "name", "itemprop"))):
            found.setdefault(name.lower(), element.get("content"))
    return found


def _stated(key: str, scripts: str) -> str | None:
    return _first(re.findall(rf'"{key}"\s*:\s*"([^"]+)"', scripts))


def _first(values: list[str]) -> str | None:
    return str(values[0]) if values else None


def _first_date(values: list[str | None]) -> datetime | StatedDate | None:
    """Only a date that the page states and that reads one way: trafilatura's own search guesses the order."""
    for value in values:
        with suppress(ValueError):
            if moment := parse_moment(value):
                return moment
    return next(map(StatedDate, filter(None, values)), None)
