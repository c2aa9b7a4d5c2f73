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


def paragraphs(blocks: Iterable[str]) -> str:
    """The blocks that say something, each on one line, with empty lines between."""
    return "\n\n".join(filter(None, map(one_line, blocks)))


def indented_paragraphs(text: str) -> str:
    """The `paragraphs` of a wire's text, where an indent or an empty line starts each."""
    return paragraphs(re.split(r"\n(?:[ \t]+|\n)", text))


def unwrapped(blocks: Sequence[str]) -> list[str]:
    """The paragraphs of `blocks`, each on one line, whether or not their lines were wrapped at some width."""
    widths = sorted(len(line) for block in blocks for line in block.split("\n"))
    width = widths[len(widths) * 9 // 10] if widths else 0
    found: list[list[str]] = []
    for block in blocks:
        above = ""
        for line in block.split("\n"):
            if not above or width > WIDEST_WRAP or _begins_paragraph(line, above, width):
                found.append([])
            found[-1].append(line)
            above = line
    return [one_line(" ".join(lines)) for lines in found]


def _begins_paragraph(line: str, above: str, width: int) -> bool:
    """The line above ended early by choice if this one's first word would have fitted on it with ease."""
    first_word = line.split()[0]
    if first_word[0].islower():
        return False
    filled = (len(above.rstrip()) + len(first_word)) / width
    if _SENTENCE_END.search(above.rstrip()):
        return filled < 0.8 or (line.startswith(("  ", "\t")) and not above[0].isspace())
    return filled < 0.5
