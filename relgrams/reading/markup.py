"""The text of HTML and XML elements, in paragraphs."""

import html
import re
from typing import Any

from lxml import etree

_BLOCKS = frozenset(
    "p div li dt dd tr table ul ol blockquote pre section article h1 h2 h3 h4 h5 h6 hl2 hr block bq".split()  # noqa: SIM905
)
_UNSPOKEN = frozenset(["script", "style", "head", "figure", "iframe", "noscript", "svg", "media"])
_NAME_IN_PATH = re.compile(r"(?:^|(?<=/))(?=[A-Za-z])")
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
        elif name in _UNSPOKEN:
            walk.skip_subtree()
        elif name:
            pieces.append(element.text or "")
        else:
            # An entity of the DTD, which is never fetched. HTML's names are known; others stay as written.
            pieces.append(html.unescape(element.text or ""))
    text = _LINE_BREAKS.sub(_BREAK, "".join(pieces)).replace("\x01", " ")
    return paragraphs(text.split(_BREAK))


def text_at(element: Any, *paths: str) -> str | None:
    """The text of the first element on `paths` that has any. Its names may be in any namespace."""
    found = (inner for path in paths for inner in element.iterfind(_NAME_IN_PATH.sub("{*}", path)))
    return next(filter(None, map(element_text, found)), None)


def paragraphs(blocks: list[str]) -> str:
    """The blocks that say something, each on one line, with empty lines between."""
    return "\n\n".join(line for block in blocks if (line := " ".join(block.split())))
