"""A text's paragraphs, headings and dateline: the stretches that no sentence crosses."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from relgrams.annotation.datelines import find_dateline
from relgrams.english.spellings import spellings

NARROWEST_WRAP, WIDEST_WRAP = 50, 135
"""Wire copy and mail are wrapped at 60 to 80 columns, and line printers at 132."""

_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_BULLET = re.compile(r"[•·▪●*]\s")
_HANGING = re.compile(r"(?:\b(?:a|an|the|of|and|or|by|with|from|to)|[^\W\d_][-\xad])$")
_OPENER = re.compile(r"[\"“]?(?:(?:The|An?|He|She|It|They|We|But|In|On)\b|([A-Z][a-z]+) [a-z])")
_FURNITURE = re.compile(
    r"(?:(?:Story|Article) [Cc]ontinue[sd](?: [Bb]elow)?(?: (?:this )?[Aa]d(?:vertisement)?)?|Advertisement"
    r"|ADVERTISEMENT|Continue [Rr]eading(?: the main story| [Bb]elow)?|Image caption|Media caption)"
    r"(?= [\"“]?[A-Z])"
)


class Passage(NamedTuple):
    start: int
    end: int
    dateline: bool = False


def passages(text: str) -> list[Passage]:
    """The text's passages, in order."""
    dateline = find_dateline(text)
    cuts = {0, len(text), *_line_cuts(text), *_furniture_cuts(text)}
    if dateline:
        cuts = {cut for cut in cuts if not dateline[0] < cut < dateline[1]} | set(dateline)
    return [Passage(*span, span == dateline) for span in pairwise(sorted(cuts)) if text[slice(*span)].strip()]


def _furniture_cuts(text: str) -> Iterator[int]:
    """After the words that a page puts between sentences, where the text has lost its line breaks."""
    for match in _FURNITURE.finditer(text):
        if text[max(0, match.start() - 3) : match.start()].rstrip(' "”')[-1:] in ".!?\n":
            yield match.end()


def _line_cuts(text: str) -> Iterator[int]:
    """A line break ends a passage, unless it only wraps the line."""
    matches = list(_LINE.finditer(text))
    lines = [match[0].strip() for match in matches]
    width = max(map(len, lines))
    wrapped = any(line and following and _runs_on(line, following) for line, following in pairwise(lines))
    for match, (line, following) in zip(matches, pairwise(lines), strict=False):
        if line and not _wraps(line, following, width, wrapped=wrapped):
            yield match.end()


def _runs_on(line: str, following: str) -> bool:
    """Whether the words on each side of a line break show that the sentence goes on."""
    return (
        following[0].islower()
        or line[-1] == ","
        or (len(line) <= WIDEST_WRAP and bool(_HANGING.search(line[-6:])))
    )


def _wraps(line: str, following: str, width: int, *, wrapped: bool) -> bool:
    """Whether the sentence may go on in the next line. `wrapped` says that another one in the text does."""
    if not following or _BULLET.match(following):
        return False
    if _runs_on(line, following):
        return True
    full = width <= WIDEST_WRAP and len(line) + 1 + len(following.split(maxsplit=1)[0]) >= 0.75 * width
    return full and (wrapped or (width >= NARROWEST_WRAP and not _opens_sentence(following)))


def _opens_sentence(line: str) -> bool:
    """Whether its first word has a capital for no other reason."""
    opener = _OPENER.match(line)
    if not opener or not opener[1]:
        return bool(opener)
    return spellings().is_common(opener[1].lower()) and opener[1].lower() not in spellings().names
