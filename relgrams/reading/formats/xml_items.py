"""News items in XML: NITF (wires, and the New York Times corpus), NewsML-G2, RCV1 and Factiva."""

from collections.abc import Callable, Iterator
from typing import Any

from relgrams.reading.cleaning import is_markup
from relgrams.reading.content import Content
from relgrams.reading.drafts import NO_ARTICLE, Draft, Unreadable
from relgrams.reading.lines import indented_paragraphs
from relgrams.reading.markup import element_text, text_at, xml_elements
from relgrams.reading.vendors import factiva
from relgrams.reading.vendors.layout import article


def read_nitf(content: Content) -> Iterator[Draft]:
    return _items(content, "nitf", _nitf, place="story")


def read_newsml(content: Content) -> Iterator[Draft]:
    return _items(content, "newsItem", _newsml)


def read_rcv1(content: Content) -> Iterator[Draft]:
    return _items(content, "newsitem", _rcv1)


def read_factiva(content: Content) -> Iterator[Draft]:
    return _items(content, "article", _factiva)


def _items(
    content: Content, name: str, read_item: Callable[[Any], Draft], place: str = "item"
) -> Iterator[Draft]:
    number = 0
    for number, item in enumerate(xml_elements(content.stream, name), 1):
        draft = read_item(item)
        draft.whole_file = item.getparent() is None
        draft.place = None if draft.whole_file else f"{place} {number}"
        yield draft
    if not number:
        raise Unreadable(f"the XML holds no <{name}> element")


def _nitf(story: Any) -> Draft:
    # The Times gives its lead paragraphs twice: alone, and again in the full text.
    bodies = story.findall(".//{*}block[@class='full_text']") or story.findall(".//{*}body.content")
    titles = [*story.iterfind(".//{*}hl1"), *story.iterfind("{*}head/{*}title")]
    day = [
        _stated(story, f"meta[@name='publication_{x}']", "content") for x in ("year", "month", "day_of_month")
    ]
    issued = _stated(story, "date.issue", "norm") or _stated(story, "date.release", "norm")
    return Draft(
        text="\n\n".join(map(element_text, bodies)),
        source_id=_stated(story, "doc-id", "id-string"),
        fields={
            "date": _stated(story, "pubdata", "date.publication")
            or issued
            or _stated(story, "story.date", "norm")
            or "-".join(filter(None, day)),
            "title": next(filter(None, map(element_text, titles)), None),
            "url": _stated(story, "pubdata", "ex-ref"),
            "publisher": _stated(story, "pubdata", "name") or text_at(story, ".//distributor"),
            "byline": text_at(story, ".//byline"),
            "section": _stated(story, "pubdata", "position.section")
            or _stated(story, "meta[@name='online_sections']", "content"),
        },
        updated=issued,
    )


def _stated(story: Any, path: str, attribute: str) -> str | None:
    element = story.find(f".//{{*}}{path}[@{attribute}]")
    return None if element is None else element.get(attribute)


def _newsml(item: Any) -> Draft:
    kind, status = (_code(item, f"{{*}}itemMeta/{{*}}{name}") for name in ("itemClass", "pubStatus"))
    if kind not in ("text", "composite", "") or status in ("canceled", "withheld"):
        return Draft(reason=f"{NO_ARTICLE}: a {kind if kind != 'text' else status} item"[:80])
    inline = item.findtext("{*}contentSet/{*}inlineData") or ""
    text = text_at(item, "contentSet//body.content", "contentSet//body", "contentSet/inlineXML")
    changed = text_at(item, "itemMeta/versionCreated")
    draft = article(
        (text or (inline if is_markup(inline) else indented_paragraphs(inline))).split("\n\n"),
        item.get("guid"),
        date=text_at(item, "itemMeta/firstCreated", "contentMeta/contentCreated") or changed,
        title=text_at(item, "contentMeta/headline", "contentSet//hl1"),
        publisher=text_at(item, "itemMeta/provider/name")
        or _code(item, "{*}itemMeta/{*}provider")
        or text_at(item, "rightsInfo/copyrightHolder/name"),
        byline=text_at(item, "contentMeta/by", "contentMeta/creator/name"),
        section=text_at(item, "contentMeta/subject/name"),
    )
    draft.updated = changed
    return draft


def _code(item: Any, path: str) -> str:
    """A value as `text` in `ninat:text`, or as it stands."""
    element = item.find(path)
    return (
        "" if element is None else (element.get("qcode") or element.get("literal") or "").rpartition(":")[2]
    )


def _rcv1(item: Any) -> Draft:
    source = item.find("metadata/dc[@element='dc.source']")
    return article(
        (text_at(item, "text") or "").split("\n\n"),
        item.get("itemid"),
        date=item.get("date"),
        title=text_at(item, "headline", "title"),
        publisher=None if source is None else source.get("value"),
        byline=text_at(item, "byline"),
    )


def _factiva(item: Any) -> Draft:
    texts = [
        element_text(part) if len(part) else indented_paragraphs(part.text or "")
        for part in item.iter("{*}leadParagraph", "{*}tailParagraphs")
    ]
    return article(
        "\n\n".join(texts).split("\n\n"),
        factiva.urn(text_at(item, "accessionNo")),
        date=text_at(item, "publicationDate"),
        title=text_at(item, "headline"),
        publisher=text_at(item, "sourceName"),
        byline=text_at(item, "byline"),
        section=text_at(item, "sectionName"),
    )
