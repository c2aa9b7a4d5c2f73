"""What the vendors' layouts share."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from relgrams.reading.content import LARGEST_PIECE, too_large
from relgrams.reading.drafts import BROKEN, HEADLINE_ONLY, Draft

_COPYRIGHT = re.compile(
    r"\W*(?:copyright\W+(?:\(c\)\W*|by )?(?:\d{4}|(?-i:[A-Z]).{0,80}\d{4}\W*$)|\(c\) ?(?:copyright|\d{4}))"
    r"|\(?©|.{0,200}all rights reserved\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    """How one vendor lays out an export."""

    marks: tuple[re.Pattern[str], ...]
    """An export's opening has them all."""
    articles: Callable[[Iterator[str]], Iterator[Draft]]
    """From its lines."""


def whole_line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*+(?:{pattern})[^\S\n]*$", re.MULTILINE)


def pieces(
    lines: Iterable[str], boundary: re.Pattern[str]
) -> Iterator[tuple[list[str], re.Match[str] | None]]:
    """The lines before each boundary, with that boundary; then those after the last, with None."""
    held: list[str] = []
    size = 0
    for line in lines:
        if found := boundary.match(line):
            yield held, found
            held, size = [], 0
        elif held or line.strip():
            held.append(line.rstrip())
            size += len(line) + 1
            if size > LARGEST_PIECE:
                raise too_large("one article")
    yield held, None


def is_copyright(paragraph: str) -> bool:
    return len(paragraph) < 500 and bool(_COPYRIGHT.match(paragraph))


def article(paragraphs: list[str], source_id: str | None = None, **fields: object) -> Draft:
    text = "\n\n".join(paragraph for paragraph in paragraphs if paragraph and not is_copyright(paragraph))
    reason = HEADLINE_ONLY if fields.get("title") and not text else None
    return Draft(text=text, source_id=source_id, fields=fields, reason=reason)


def unknown(vendor: str, lack: str) -> Draft:
    return Draft(reason=f"{BROKEN}: it is not in {vendor}'s known layout, since it has no {lack}")


def cut_short() -> Draft:
    return Draft(reason=f"{BROKEN}: the file ends in the middle of an article", cut_short=True)
