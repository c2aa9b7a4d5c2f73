"""A page of any length as lines. lxml would keep every byte that it was fed, so `html.parser` reads it."""

from collections.abc import Callable, Iterator, Mapping
from html.parser import HTMLParser
from typing import IO

from relgrams.english.words import word_set

Label = Callable[[Mapping[str, str]], str]
"""From an element's attributes, what to put before its first line."""

_BLOCKS = word_set("p div li dt dd tr td th table blockquote pre section article h1 h2 h3 h4 h5 h6 hr")
_NOT_TEXT = word_set("script style title noscript figcaption")


def html_lines(text: IO[str], label: Label) -> Iterator[str]:
    """Each line of the page, with an empty one after each block."""
    parser = _Lines(label)
    while chunk := text.read(1 << 16):
        parser.feed(chunk)
        yield from parser.take()
    parser.close()
    parser.end_block()
    yield from parser.take()


class _Lines(HTMLParser):
    def __init__(self, label: Label) -> None:
        super().__init__()
        self._label = label
        self._lines: list[str] = []
        self._words: list[str] = []
        self._mark = ""
        self._skipping: str | None = None

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _NOT_TEXT:
            self._skipping = self._skipping or tag
        elif tag in _BLOCKS:
            self.end_block()
        elif tag == "br":
            self._end_line()
        self._mark = self._label({name: value or "" for name, value in attrs}) or self._mark

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipping:
            self._skipping = None
        elif tag in _BLOCKS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._words.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """As a browser reads `<![if ...]>`. The base class raises on any kind that it does not know."""
        return self.parse_bogus_comment(i)

    def end_block(self) -> None:
        self._end_line()
        self._lines.append("")

    def _end_line(self) -> None:
        if line := " ".join("".join(self._words).split()):
            line, self._mark = self._mark + line, ""
        self._lines += line.split("\n")
        self._words = []
