"""Lines of text as paragraphs. Every container gives its text as lines, with an empty one after a paragraph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

WIDEST_WRAP = 130
"""Text with longer lines than this was not wrapped, so each of its lines is a paragraph."""

_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")


def lines_of(paragraphs: Iterable[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        yield from paragraph.strip().split("\n")
        yield ""


def blocks(lines: Iterable[str]) -> list[str]:
    """The runs of lines between empty ones."""
    return ["\n".join(run) for filled, run in groupby(lines, lambda line: bool(line.strip())) if filled]


def one_line(block: str) -> str:
    return " ".join(block.split())


def unwrapped(blocks: Sequence[str]) -> list[str]:
    """The paragraphs of `blocks`, each on one line, whether or not their lines were wrapped at some width."""
    widths = sorted(len(line) for block in blocks for line in block.split("\n"))
    width = widths[len(widths) * 9 // 10] if widths else 0
    paragraphs: list[list[str]] = []
    for block in blocks:
        above = ""
        for line in block.split("\n"):
            if not above or width > WIDEST_WRAP or _begins_paragraph(line, above, width):
                paragraphs.append([])
            paragraphs[-1].append(line)
            above = line
    return [one_line(" ".join(lines)) for lines in paragraphs]


def _begins_paragraph(line: str, above: str, width: int) -> bool:
    """The line above ended early by choice if this one's first word would have fitted on it with ease."""
    first_word = line.split()[0]
    if first_word[0].islower():
        return False
    filled = (len(above.rstrip()) + len(first_word)) / width
    if _SENTENCE_END.search(above.rstrip()):
        return filled < 0.8 or (line.startswith(("  ", "\t")) and not above[0].isspace())
    return filled < 0.5
