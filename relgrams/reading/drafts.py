"""What a format's reader hands on: records as the file has them, and faults of the whole file."""

from dataclasses import dataclass

from relgrams.errors import RelgramsError

NO_ARTICLE = "not an article"
"""Begins the reason of a file or a crawled response that was never meant as one, such as an image."""
EMPTY = "empty document"
HEADLINE_ONLY = f"{EMPTY}: a headline with no text"
"""Feeds and wires carry these on purpose, so they are no sign that a file was misread."""


@dataclass(slots=True)
class Draft:
    """One record, before its values are checked. With a `reason`, it is a reject."""

    place: str | None = None
    text: object = None
    source_id: object = None
    date: object = None
    updated: object = None
    title: object = None
    url: object = None
    reason: str | None = None
    whole_file: bool = False
    part: str | None = None
    """The member of an archive, or the sheet of a workbook, that holds it."""


class FileFault(RelgramsError):
    """A fault of a whole file, which stops the run. The file's name is put before the message."""


class Unreadable(Exception):
    """The rest of a file cannot be read. Among other files, or after some records, this is one reject."""
