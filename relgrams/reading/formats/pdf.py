"""A PDF of one article, through PDFium."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2

from relgrams.reading.content import Content
from relgrams.reading.drafts import EMPTY, Draft, Unreadable
from relgrams.reading.lines import blocks, unwrapped
from relgrams.reading.vendors import exports

MARGIN_LINES = 3
"""A running head or foot is among so many of a page's first or last lines."""

# PDFium's marks for a hyphen that breaks a word at a line's end.
_BROKEN_WORD = re.compile("[\x02\ufffe]\n?")


def read(content: Content) -> Iterator[Draft]:
    pages = _pages(content)
    # The pages' heads and feet would run into the articles of an export.
    exports.layout_of("\n".join(line for page in pages for line in page), content.settings, known=False)
    text = "\n\n".join(unwrapped(blocks(_without_running_heads(pages))))
    reason = None if text else f"{EMPTY}: the PDF has no text, so it is probably a scan that needs OCR"
    yield Draft(text=text, reason=reason, whole_file=True)


def _pages(content: Content) -> list[list[str]]:
    """Each page's lines, as far as a document's limit on length and a little more."""
    pages, size = [], 0
    with content.seekable() as file:
        try:
            with closing(pypdfium2.PdfDocument(file)) as document:
                for page in document:
                    text = page.get_textpage().get_text_range().replace("\r\n", "\n")
                    page.close()
                    pages.append(_BROKEN_WORD.sub("", text).strip().split("\n"))
                    if (size := size + len(text)) > 2 * content.settings.max_characters:
                        break
        except pypdfium2.PdfiumError as error:
            raise Unreadable("the PDF is damaged, cut short or locked") from error
    return pages


def _without_running_heads(pages: list[list[str]]) -> Iterator[str]:
    """Leave out the lines that stand in the margin of most pages, whatever numbers they hold."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    margins = Counter(
        line for page in pages for line in {*map(shape, page[:MARGIN_LINES] + page[-MARGIN_LINES:])}
    )
    running = {line for line, count in margins.items() if line and count > max(1, len(pages) / 2)}
    for page in pages:
        for at, line in enumerate(page):
            if MARGIN_LINES <= at < len(page) - MARGIN_LINES or shape(line) not in running:
                yield line
