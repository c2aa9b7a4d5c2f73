"""Whether some lines are a vendor's export, one in an unknown layout, or a single article."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from relgrams.reading.drafts import Draft, NoArticles, Unreadable
from relgrams.reading.settings import ReadSettings
from relgrams.reading.vendors import factiva, nexis, proquest
from relgrams.reading.vendors.layout import Layout, whole_line

_LAYOUTS = (*proquest.LAYOUTS, *factiva.LAYOUTS, *nexis.LAYOUTS)
_KNOWN = "Nexis, Factiva and ProQuest are read from text, HTML, DOCX and RTF, with each article's full text"

LONGEST_MARK = 120
"""Only so much of a line is searched, since most files are single articles with long lines."""

_VENDORS_NOTICE = whole_line(
    r"(?:.{0,40}© ?\d{4} (?:Factiva|ProQuest|LexisNexis|NewsBank)\b|Download Request:|Job Number: ?\d|"
    r"ProQuest document ID\b).*|Dow Jones Factiva"
)
_LIST_OF_DOCUMENTS = re.compile(r"^Job Number:\s*\d+\s+Documents? \(\d+\)", re.MULTILINE)
_ARTICLES_EDGE = whole_line(
    r"(?i:(?:document|article|record|result|item):? \d+ of \d+|\d+ of \d+ (?:documents|articles|results)|"
    r"end of (?:document|article)|\d[\d,]* words|-{2,} end of .{1,20} -{2,})"
)
_FIELD = whole_line(
    r"(?i:(headline|title|byline|authors?|author\(s\)|source|publication|section|length|word count|date|published|"
    r"publication date|load-date|record number|accession number|full text|document type)[^\S\n]*:).*"
)
_OF_A_DATABASE = frozenset(
    ["headline", "byline", "word count", "load-date", "record number", "accession number", "full text"]
)
_SIGNS = (
    *(layout.marks[0] for layout in _LAYOUTS),
    _LIST_OF_DOCUMENTS,
    _VENDORS_NOTICE,
    _ARTICLES_EDGE,
    _FIELD,
)
_ANY_SIGN = re.compile("\n(?:" + "|".join(sign.pattern for sign in _SIGNS) + ")", re.MULTILINE)
"""One search that clears a single article, in a fifth of the time that each sign's own would take."""
HTML_HINT = re.compile(
    rb"(?i:factiva|proquest|lexisnexis|newsbank|load-date|end of document|\d of \d+(?:\s|&nbsp;)documents|"
    rb">\s*(?:byline|word count|record number|accession number|full text|length)\s*:)|DOCFULL|>Do[ck]umento? \w{18}"
)
"""A page with none of these is no export, and need not be parsed to find that out."""


def html_label(attributes: Mapping[str, str]) -> str:
    return factiva.html_label(attributes) or proquest.html_label(attributes)


def layout_of(opening: str, settings: ReadSettings, *, known: bool = True) -> Layout | None:
    """The layout of the export that begins so, or None for a single article.

    Any other export is refused, unless the settings name a format. So is every export, if not `known`.
    """
    opening = "\n".join(line[:LONGEST_MARK] for line in opening.split("\n")).replace("\xa0", " ")
    if not _ANY_SIGN.search(f"\n{opening}"):
        return None
    layout = next((one for one in _LAYOUTS if all(mark.search(opening) for mark in one.marks)), None)
    if layout and known:
        return layout
    if _LIST_OF_DOCUMENTS.search(opening) and not layout and not nexis.LENGTH.search(opening):
        raise NoArticles("the list of documents that comes with a download from Nexis Uni")
    sign = "it has a vendor's fields" if layout else _sign_of_an_export(opening)
    if sign and not settings.format:
        raise Unreadable(f"it is an export in a layout that is not known: {sign}. {_KNOWN}")
    return None


def articles(layout: Layout, lines: Iterator[str]) -> Iterator[Draft]:
    number = 0
    for number, draft in enumerate(layout.articles(line.replace("\xa0", " ") for line in lines), 1):
        draft.place = f"article {number}"
        yield draft
    if not number:
        raise Unreadable(f"it is an export in which no article can be found. {_KNOWN}")


def _sign_of_an_export(opening: str) -> str | None:
    if notice := _VENDORS_NOTICE.search(opening):
        return f"it has the line {notice[0].strip()[:60]!r}"
    if len(edges := _ARTICLES_EDGE.findall(opening)) > 1:
        return f"it has {len(edges)} lines such as {edges[0].strip()!r}"
    counts = Counter(label.lower() for label in _FIELD.findall(opening))
    repeated = [label for label, count in counts.items() if count > 1]
    # A list of books or of events repeats a title and a date too.
    if len(repeated) > 2 or (len(repeated) == 2 and _OF_A_DATABASE.intersection(repeated)):
        return f"it repeats the fields {', '.join(repeated[:4])}"
    return None
