"""A file to read, here or behind a URL."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING

from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    from relgrams.reading.fetching import Remote

STORE_MARK = "store.json"
_HIDDEN = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class File:
    """Where it is, and what to call it."""

    location: str
    """Its absolute path, or its URL without secrets. No table holds this."""
    folder: str | None
    """The location of the folder that was named; None for a file named singly or by a glob."""
    name: str
    """For messages and tables: its path from the named folder's name, or from a glob's fixed part."""
    alone: bool = True
    """Whether the user named this very file, and so expects articles in it."""
    remote: "Remote | None" = field(default=None, repr=False, compare=False)

    @property
    def path_in_source(self) -> str:
        """The name, less the named folder's own."""
        return self.name.partition("/")[2] if self.folder else self.name

    @contextmanager
    def open(self) -> Iterator[BufferedReader]:
        """Its bytes, as a stream that can seek."""
        if self.remote:
            from relgrams.reading.fetching import fetched

            with fetched(self.remote, self.name) as copy:
                yield copy
            return
        try:
            stream = Path(self.location).open("rb")  # noqa: SIM115
        except OSError as error:
            raise RelgramsError(f"Cannot open {self.name}: {error.strerror}.") from error
        with stream:
            yield stream

    def checksum(self) -> str:
        """The SHA-256 of its bytes."""
        with self.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


def is_hidden(relative: str) -> bool:
    """Whether a path goes through a dot file, an Office lock file or what macOS adds to a zip."""
    return any(name not in (".", "..") and name.startswith(_HIDDEN) for name in relative.split("/"))


def legible(name: str) -> str:
    """A file's name as valid Unicode, the same under every locale."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
