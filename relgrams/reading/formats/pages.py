"""Article pages, with the article found among the menus by trafilatura."""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import trafilatura

from relgrams.reading.content import LARGEST_PAGE, PAGE_TOO_LONG, Content
from relgrams.reading.dates import StatedDate, parse_moment
from relgrams.reading.drafts import NO_ARTICLE, Draft
from relgrams.reading.html_lines import html_lines
from relgrams.reading.lines import paragraphs
from relgrams.reading.vendors import exports

# A page that gives nothing becomes a reject, which says more than trafilatura's log does.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)

SHORTEST_PROSE = 50
"""In characters. A shorter paragraph says nothing of where the article is."""

_PUBLISHED = (
    "article:published_time article:published og:published_time datepublished pubdate publishdate "
    "publish-date publication_date date dc.date dc.date.issued dcterms.created dcterms.date"
)
_MODIFIED = "article:modified_time article:modified og:updated_time datemodified dcterms.modified"
_DAY_IN_URL = re.compile(r"/((?:19|20)\d\d/(?:\d\d|[a-z]{3})/\d\d)/")


def read(content: Content) -> Iterator[Draft]:
    if exports.HTML_HINT.search(content.head):
        opening = html_lines(io.StringIO(content.head_as_text()), exports.html_label)
        if layout := exports.layout_of("\n".join(opening), content.settings):
            text = io.TextIOWrapper(content.stream, content.encoding, "replace")
            yield from exports.articles(layout, html_lines(text, exports.html_label))
            return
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
    text = _article(tree)
    if _join_blocks(tree, text):
        text = max(text, _article(tree), key=len)
    lines = text.split("\n")
    return Draft(
        text=paragraphs(lines[1:] if len(lines) > 1 and lines[0].strip() in (title, heading) else lines),
        fields={
            "date": _first_date([*published, *_DAY_IN_URL.findall(url or "")]),
            "title": title,
            "url": url,
            "publisher": None if url else meta.get("og:site_name"),
            "byline": meta.get("author"),
            "section": meta.get("article:section"),
        },
        updated=_first_date([*map(meta.get, _MODIFIED.split()), _stated("dateModified", scripts)]),
    )


def _article(tree: Any) -> str:
    """Strictly, no menu comes with a short article, but nothing comes of a page laid out as a table."""
    found = (
        trafilatura.extract(
            tree,
            favor_precision=strictly,
            include_comments=False,
            include_tables=False,
            prune_xpath="//nav|//footer",
        )
        for strictly in (True, False)
    )
    return next(filter(None, found), "")


def _join_blocks(tree: Any, found: str) -> bool:
    """Where adverts cut a body into blocks of one style, trafilatura keeps one. Move them all into the first."""
    styles: dict[tuple[object, ...], list[Any]] = defaultdict(list)
    for block in dict.fromkeys(paragraph.getparent() for paragraph in tree.iter("p")):
        if _prose(block):
            story = next(block.iterancestors("article"), None) if block.tag != "article" else block
            depth = sum(1 for _ in block.iterancestors())
            styles[story, depth, block.tag, *block.get("class", "").split()[:1]].append(block)

    def kept(blocks: list[Any]) -> int:
        return sum(len(text) for block in blocks for text in _prose(block) if text[:SHORTEST_PROSE] in found)

    blocks = max(styles.values(), key=kept, default=[])
    if not kept(blocks) or all(kept([block]) for block in blocks):
        return False
    for block in blocks[1:]:
        blocks[0].extend(list(block))
    return True


def _prose(block: Any) -> list[str]:
    """A block's paragraphs that are neither short nor mostly links."""
    texts = (
        (" ".join(one.text_content().split()), "".join(one.xpath(".//a//text()")))
        for one in block.iterfind("p")
    )
    return [text for text, links in texts if len(text) >= max(SHORTEST_PROSE, 2 * len(links))]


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
