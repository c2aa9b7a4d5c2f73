"""The News Industry Text Format, as wire services and the New York Times corpus write it."""

from collections.abc import Iterator
from typing import Any

from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft, Unreadable
from relgrams.reading.markup import element_text, text_at, xml_elements


def read(content: Content) -> Iterator[Draft]:
    number = 0
    for number, story in enumerate(xml_elements(content.stream, "nitf"), 1):
        draft = _story(story)
        draft.whole_file = story.getparent() is None
        draft.place = None if draft.whole_file else f"story {number}"
        yield draft
    if not number:
        raise Unreadable("the XML holds no <nitf> element")


def _story(story: Any) -> Draft:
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
