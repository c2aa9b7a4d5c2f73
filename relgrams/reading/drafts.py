"""What a format's reader hands on: records as the file has them, and faults of the whole file."""

from dataclasses import dataclass, field

from relgrams.errors import RelgramsError

NO_ARTICLE = "not an article"
"""Begins the reason of a file or a record that was never meant as one, such as an image."""
BROKEN = "broken record"
EMPTY = "empty document"
HEADLINE_ONLY = f"{EMPTY}: a headline with no text"
"""Feeds and wires carry these on purpose, so they are no sign that a file was misread."""


@dataclass(slots=True)
class Draft:
    """One record, before its values are checked. With a `reason`, it is a reject."""

    place: str | None = None
    text: object = None
    source_id: object = None
    fields: dict[str, object] = field(default_factory=dict)
    """Values under the names of `schemas.fields.FIELDS`."""
    other_columns: dict[str, object] = field(default_factory=dict)
    updated: object = None
    reason: str | None = None
    whole_file: bool = False
    part: str | None = None
    """The member of an archive, or the sheet of a workbook, that holds it."""
    cut_short: bool = False
    """Whether the file ends in the middle of this record."""


class DamagedFile(RelgramsError):
    """Some or all of a file could not be read. The records that came before this error are sound."""


class FileFault(RelgramsError):
    """A fault that a setting may mend. Nothing of the file is taken, and its name is put before the message."""


class Unreadable(Exception):
    """The rest of a file, or of an archive's member, cannot be read."""


class NoArticles(Unreadable):
    """A file of a kind that holds no articles. Among other files it is one reject, and no fault."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"{NO_ARTICLE}: {kind}")
