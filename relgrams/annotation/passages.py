"""A text's paragraphs and headings: the stretches that no sentence crosses."""

import re
from collections.abc import Iterator
from itertools import pairwise

WIDEST_WRAP = 135
"""Wire copy and mail are wrapped at 60 to 80 columns, and line printers at 132."""

_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_BULLET = re.compile(r"[•·▪●*]\s")


def passages(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each passage. A line break ends one, unless it only wraps the line."""
    lines = [(line.start(), line.end(), line[0].strip()) for line in _LINE.finditer(text)]
    width = max(len(line) for _, _, line in lines)
    start = None
    for (line_start, line_end, line), (_, _, following) in pairwise(lines):
        if line:
            start = line_start if start is None else start
            if not _wraps(line, following, width):
                yield start, line_end
                start = None


def _wraps(line: str, following: str, width: int) -> bool:
    """Whether the sentence on `line` may go on in the next, in a text whose longest line is `width`."""
    if not following or _BULLET.match(following):
        return False
    if following[0].islower() or line[-1] == ",":
        return True
    if len(line) > WIDEST_WRAP:
        return False
    if _hangs(line):
        return True
    full = len(line) + 1 + len(following.split(maxsplit=1)[0])
    return width <= WIDEST_WRAP and full >= 0.75 * width


def _hangs(line: str) -> bool:
    """Whether the line ends in a word that ends no heading."""
    return line.rsplit(maxsplit=1)[-1] in {"a", "an", "the", "of", "and", "or", "by", "with", "from", "to"}
