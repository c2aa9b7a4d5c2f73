"""What a file holds once unpacked, as bytes, text or lines, within the limits on size."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from posixpath import splitext
from typing import IO, Any

from relgrams.reading.drafts import FileFault, Unreadable
from relgrams.reading.settings import ReadSettings

MIB = 1 << 20
HEAD_BYTES = MIB
"""How much is seen before the format and the encoding are chosen."""
LARGEST_PIECE = 64 * MIB
"""The most that is held at once: a line, a record or a feed."""
LARGEST_PAGE = 16 * MIB
PAGE_TOO_LONG = f"too long: the page is past the limit of {LARGEST_PAGE // MIB} MiB"

# Given every encoding to choose from, chardet takes "It cost £5." for Greek.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "ascii")
_PACKED_SUFFIXES = (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd")


@dataclass
class ExpansionLimit:
    """Refuses a file once it has unpacked to too many times the bytes that were read of it."""

    packed: IO[bytes]
    times: int
    unpacked: int = 0

    def add(self, size: int) -> None:
        self.unpacked += size
        self.check(self.unpacked, self.packed.tell())

    def check(self, unpacked: int, packed: int) -> None:
        if unpacked > max(LARGEST_PIECE, self.times * packed):
            raise FileFault(
                f"it unpacks to more than {self.times} times its size, the limit on decompressed size. "
                "If you trust it, unpack it yourself or raise reading.max_expansion."
            )


class _Replay(io.RawIOBase):
    """A stream whose head can be seen before it is read, and whose damage shows only when it is reached."""

    def __init__(self, source: Any, limit: ExpansionLimit | None) -> None:
        self._source, self._limit = source, limit
        self._damage: Exception | None = None
        chunks, size = [], 0
        while size < HEAD_BYTES and (chunk := self._pull(HEAD_BYTES - size)):
            chunks.append(chunk)
            size += len(chunk)
        self.head = b"".join(chunks)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._unread.read(len(buffer)) or self._pull(len(buffer))
        if not chunk and self._damage:
            raise Unreadable("the file is damaged or cut short, and cannot be unpacked") from self._damage
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def _pull(self, size: int) -> bytes:
        try:
            chunk = b"" if self._damage else self._source.read1(size)
        except FileFault:
            raise
        except Exception as error:  # Each codec has errors of its own.
            self._damage, chunk = error, b""
        if self._limit:
            self._limit.add(len(chunk))
        return chunk


class Content:
    """A stream of bytes in one format: a file, or a member of an archive."""

    def __init__(
        self, name: str, source: Any, settings: ReadSettings, limit: ExpansionLimit, member: str | None = None
    ) -> None:
        self.name, self.member, self.settings, self.limit = name, member, settings, limit
        self.as_stored = source is limit.packed
        """Whether these are the file's own bytes, not unpacked from it."""
        replay = _Replay(source, None if self.as_stored else limit)
        self.head = replay.head
        self.stream = io.BufferedReader(replay, 1 << 16)

    @cached_property
    def suffix(self) -> str:
        """The end of its name that tells the format, in lower case."""
        stem, suffix = splitext(self.name.lower())
        return splitext(stem)[1] if suffix in _PACKED_SUFFIXES else suffix

    @cached_property
    def encoding(self) -> str:
        return self.settings.encoding or encoding_of(self.head)

    @cached_property
    def opening(self) -> str:
        """The first lines, to tell the format and the layout by."""
        return self.head_as_text(1 << 16)

    def head_as_text(self, size: int = HEAD_BYTES) -> str:
        return self.head[:size].decode(self.encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")

    def text(self) -> io.TextIOWrapper:
        """The stream as text. A byte that is not of the encoding is escaped, and spoils only its record."""
        return io.TextIOWrapper(self.stream, self.encoding, "surrogateescape")

    def lines(self) -> Iterator[str]:
        readline = self.text().readline
        while line := readline(LARGEST_PIECE):
            if len(line) == LARGEST_PIECE:
                raise too_large("a line")
            yield line

    def whole(self) -> bytes:
        data = self.stream.read(LARGEST_PIECE)
        if len(data) == LARGEST_PIECE:
            raise too_large("it")
        return data

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes as a file on disk, for formats that keep their index at the end."""
        if self.as_stored:
            self.limit.packed.seek(0)
            yield self.limit.packed
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy, MIB)
            copy.seek(0)
            yield copy


def encoding_of(data: bytes) -> str:
    """The encoding, by chardet. What begins as ASCII is read as UTF-8."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=HEAD_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
        prefer_superset=False,
    )["encoding"]
    return "utf-8-sig" if found is None or found in ("ascii", "utf-8") else found


def too_large(what: str) -> FileFault:
    return FileFault(
        f"{what} is larger than {LARGEST_PIECE // MIB} MiB, the limit on what is read in one piece. "
        "Split it, or save it as JSON Lines with one article a line."
    )
