"""HTML and XML through lxml: a stream's elements, and an element's text in paragraphs."""

import html
import re
from collections.abc import Iterator
from typing import IO, Any

from lxml import etree

from relgrams.english.words import word_set
from relgrams.reading.drafts import Unreadable
from relgrams.reading.lines import paragraphs

_BLOCKS = word_set(
    "p div li dt dd tr table ul ol blockquote pre section article h1 h2 h3 h4 h5 h6 hr hl2 block bq paragraph"
)
_NOT_TEXT = word_set("script style head figure iframe noscript svg media aside byttl")
_NAME_IN_PATH = re.compile(r"(?:^|(?<=/))(?=[A-Za-z])")
_NOT_IN_XML = bytes([*range(9), 11, 12, *range(14, 32)])
_CHUNK = 1 << 16
_BREAK = "\x00"
_LINE_BREAKS = re.compile(r"\x01\s*\x01[\s\x01]*")


def html_to_text(markup: str) -> str:
    """The paragraphs of a piece of HTML, such as a feed's entry."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(b"<body>" + markup.encode("utf-8", "replace"), parser)
    return element_text(root)


def element_text(root: Any) -> str:
    """What an element says, with an empty line between blocks. One <br> is a space; two end a block."""
    pieces: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        name = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
        if name in _BLOCKS:
            pieces.append(_BREAK)
        if event != "start":
            pieces.append("\x01" if name == "br" else " " if name in ("td", "th") else "")
            pieces.append("" if element is root else element.tail or "")
        elif name in _NOT_TEXT:
            walk.skip_subtree()
        elif name:
            pieces.append(element.text or "")
        else:
            # An entity of the DTD, which is never fetched. HTML's names are known; others stay as written.
            pieces.append(html.unescape(element.text or ""))
    text = _LINE_BREAKS.sub(_BREAK, "".join(pieces)).replace("\x01", " ")
    return paragraphs(text.split(_BREAK))


def xml_elements(stream: IO[bytes], *names: str, under: str | None = None) -> Iterator[Any]:
    """The elements of these names, each dropped when the next is asked for. Nothing outside is fetched."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names], resolve_entities=False, load_dtd=False, no_network=True
    )
    # Exporters leave space before the declaration, and control characters in the text.
    chunk, fault = stream.read(_CHUNK).lstrip(), None
    unfit = b"" if b"\x00" in chunk[:4] else _NOT_IN_XML
    while True:
        try:
            parser.feed(chunk.translate(None, unfit)) if chunk else parser.close()
        except etree.XMLSyntaxError as error:
            fault = error
        for _, element in parser.read_events():
            # At a fault, the parser ends the elements that were still open. Nothing follows those.
            unclosed = fault and element.tail is None and element.getnext() is None
            if not unclosed and (under is None or getattr(element.getparent(), "tag", None) == under):
                yield element
                release(element)
        if fault:
            raise Unreadable(f"the XML is broken or cut short: {fault.msg}") from fault
        if not chunk:
            return
        chunk = stream.read(_CHUNK)


def release(element: Any) -> None:
    """Drop an element that has been read, and all that came before it, so that memory stays flat."""
    element.clear(keep_tail=True)
    for inner in (element, *element.iterancestors()):
        while inner.getparent() is not None and inner.getprevious() is not None:
            del inner.getparent()[0]


def text_at(element: Any, *paths: str) -> str | None:
    """The text of the first element on `paths` that has any. Its names may be in any namespace."""
    found = (inner for path in paths for inner in element.iterfind(_NAME_IN_PATH.sub("{*}", path)))
    return next(filter(None, map(element_text, found)), None)
