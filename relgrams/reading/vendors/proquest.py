"""ProQuest: a headline, then labelled fields, of which "Full text" is the article."""

import re
from collections.abc import Iterator, Mapping

from relgrams.reading.drafts import Draft
from relgrams.reading.lines import blocks, one_line, unwrapped
from relgrams.reading.vendors.layout import Layout, article, cut_short, pieces, whole_line

_RULE = "_" * 60
_BOUNDARY = whole_line(r"_{55,}|Document \d+ of \d+|Database:\s.{1,300}")
_LABEL = re.compile(r"\s*([A-Z][A-Za-z /()&-]{1,40}):\s*")
# ProQuest drops or adds a space in a label now and then, so labels are compared without them.
_OF_THE_RECORD = re.compile(
    "publication(?:title|date|year|info|subject)|proquestdocument(?:id|link)|documenturl|lastupdated|sourcetype"
)
_OF_THE_ARTICLE = re.compile(
    r"(?:\w*subjects?|businessindexingterm|location|people|company(?:/organization)?|title|url|authors?|"
    r"classification|identifier/keyword|ethnicity|productname|section|pages|firstpage|volume|issue|links|"
    r"copyright|publisher|documenttype|dateline|credit|abstract.*)"
)
_NOT_TEXT = re.compile(r"(?:CREDIT|Credit|CAPTION|Caption|Word count): ?|Illustration(?: Caption:|$)")
_NONE = re.compile(r"(?:Not|None) available\.?", re.IGNORECASE)
_SOURCE = re.compile(r"(.*?)\s*(?:;|\[|\(?(?:\d\d? )?[A-Z][a-z]{2,8}\.? (?:\d\d?, )?\d{4})")


def html_label(attributes: Mapping[str, str]) -> str:
    """A saved page has an anchor where the text file has a rule."""
    return f"{_RULE}\n" if attributes.get("name", "").startswith("DocID_") else ""


def _articles(lines: Iterator[str]) -> Iterator[Draft]:
    had_id = False
    for held, boundary in pieces(lines, _BOUNDARY):
        paragraphs = blocks(_with_labels_apart(held))
        labels = [_label(block) for block in paragraphs]
        # The cover, the list of contents and the closing notice have none of these.
        if "fulltext" in labels or any(map(_OF_THE_RECORD.fullmatch, labels)):
            is_cut = had_id and not boundary and "proquestdocumentid" not in labels
            yield cut_short() if is_cut else _article(paragraphs, labels)
            had_id = "proquestdocumentid" in labels


def _with_labels_apart(lines: list[str]) -> Iterator[str]:
    for line in lines:
        label = _label(line)
        if label == "fulltext" or _OF_THE_RECORD.fullmatch(label) or _OF_THE_ARTICLE.fullmatch(label):
            yield ""
        yield line


def _label(block: str) -> str:
    found = _LABEL.match(block)
    return found[1].replace(" ", "").lower() if found else ""


def _article(paragraphs: list[str], labels: list[str]) -> Draft:
    span = _full_text(labels)
    fields = {
        label: one_line(paragraphs[at].partition(":")[2])
        for at, label in enumerate(labels)
        if at and at not in span
    }
    text = [paragraphs[at].partition(":")[2] if at == span.start else paragraphs[at] for at in span]
    text = unwrapped([block.strip() for block in text if block.strip()])
    credit = next(
        (line.partition(":")[2] for line in text if _label(line) == "credit"), fields.get("credit", "")
    )
    first_label = next(
        at
        for at, label in enumerate(labels)
        if label in ("author", "fulltext") or _OF_THE_RECORD.fullmatch(label)
    )
    citation = fields.get("publicationinfo", "")
    number = fields.get("proquestdocumentid", "").replace(" ", "")
    draft = article(
        _without_captions(text),
        f"urn:proquest:{number}" if number else None,
        title=fields.get("title") or (paragraphs[first_label - 1] if first_label else None),
        date=fields.get("publicationdate") or citation or None,
        publisher=fields.get("publicationtitle", "").partition(";")[0] or _source(citation),
        byline=fields.get("author") or fields.get("authors") or credit.strip(" ;"),
        section=fields.get("section"),
        url=fields.get("documenturl", "").replace(" ", ""),
    )
    draft.updated = fields.get("lastupdated")
    return draft


def _full_text(labels: list[str]) -> range:
    """It runs to the first field of the record, less the fields just above that. "Location:" may be its own."""
    if "fulltext" not in labels:
        return range(0)
    start = labels.index("fulltext")
    below = range(start + 1, len(labels))
    end = at = next((at for at in below if _OF_THE_RECORD.fullmatch(labels[at])), len(labels))
    while (at := at - 1) > start and labels[at]:
        end = at if _OF_THE_ARTICLE.fullmatch(labels[at]) else end
    return range(start, end)


def _without_captions(paragraphs: list[str]) -> list[str]:
    """Credits and captions follow the text, and a caption may run on for a paragraph or two."""
    last_few = range(max(1, len(paragraphs) - 4), len(paragraphs))
    end = next((at for at in last_few if _NOT_TEXT.match(paragraphs[at])), len(paragraphs))
    return [line for line in paragraphs[:end] if not _NOT_TEXT.match(line) and not _NONE.fullmatch(line)]


def _source(citation: str) -> str | None:
    """The publication in "The Herald ; London [London]08 May 2010: 2."."""
    found = _SOURCE.match(citation)
    return found[1] if found else None


LAYOUTS = (
    Layout((whole_line(r"ProQuest ?document ?ID:.*"),), _articles),
    Layout((whole_line(r"Publication (?:info|title):.*"), whole_line(r"Full [Tt]ext:.*")), _articles),
)
