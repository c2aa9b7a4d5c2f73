"""A file unpacked: decompressed, and taken apart if it is an archive, within the limits on size."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any, cast

from relgrams.reading.drafts import FileFault, Unreadable
from relgrams.reading.files import is_hidden, legible
from relgrams.reading.settings import ReadSettings

MIB = 1 << 20
HEAD_BYTES = MIB
"""How much is seen before the format and the encoding are chosen."""
LARGEST_PIECE = 64 * MIB
"""The most that is held at once: a line, a record or a feed."""
LARGEST_PAGE = 16 * MIB
PAGE_TOO_LONG = f"too long: the page is past the limit of {LARGEST_PAGE // MIB} MiB"
DEEPEST_PACKING = 5

# Given every encoding to choose from, chardet takes "It cost £5." for Greek.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "ascii")
_CODECS = {
    b"\x1f\x8b": "gzip",
    b"BZh": "bzip2",
    b"\xfd7zXZ\x00": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}
_PACKED_SUFFIXES = (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd")


@dataclass
class Allowance:
    """Refuses a file once it has unpacked to too many times the bytes that were read of it."""

    packed: IO[bytes]
    times: int
    unpacked: int = 0

    def spend(self, size: int) -> None:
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

    def __init__(self, source: Any, allowance: Allowance | None) -> None:
        self._source, self._allowance = source, allowance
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
        if self._allowance:
            self._allowance.spend(len(chunk))
        return chunk


class Part:
    """A stream of bytes in one format: a file, or a member of an archive."""

    def __init__(
        self, name: str, source: Any, reading: ReadSettings, allowance: Allowance, member: str | None = None
    ) -> None:
        self.name, self.member, self.reading, self.allowance = name, member, reading, allowance
        self._on_disk = source is allowance.packed
        replay = _Replay(source, None if self._on_disk else allowance)
        self.head = replay.head
        self.stream = io.BufferedReader(replay, 1 << 16)

    @property
    def suffix(self) -> str:
        """The end of its name that tells the format, in lower case."""
        path = PurePosixPath(self.name.lower())
        return (path.with_suffix("") if path.suffix in _PACKED_SUFFIXES else path).suffix

    @cached_property
    def encoding(self) -> str:
        return self.reading.encoding or encoding_of(self.head)

    @cached_property
    def opening(self) -> str:
        """The first lines, to tell the format and the layout by."""
        return re.sub(r"\r\n?", "\n", self.head[: 1 << 16].decode(self.encoding, "replace"))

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
        if self._on_disk:
            self.allowance.packed.seek(0)
            yield self.allowance.packed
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


def unpack(name: str, stream: IO[bytes], reading: ReadSettings) -> Iterator[Part]:
    """The parts of a file. Each must be read before the next is asked for."""
    return _unpack(Part(name, stream, reading, Allowance(stream, reading.max_expansion)), 0)


def _unpack(part: Part, depth: int) -> Iterator[Part]:
    if depth > DEEPEST_PACKING:
        raise FileFault(f"it is packed more than {DEEPEST_PACKING} layers deep. Unpack it first.")
    codec = next((codec for magic, codec in _CODECS.items() if part.head.startswith(magic)), None)
    if codec:
        plain = _decompressed(codec, part.stream)
        yield from _unpack(Part(part.name, plain, part.reading, part.allowance, part.member), depth + 1)
    elif part.head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not is_office_file(part):
        yield from _members(part, _zip_members(part), depth)
    elif part.head[257:262] == b"ustar":
        yield from _members(part, _tar_members(part), depth)
    else:
        yield part


def is_office_file(part: Part) -> bool:
    """Whether a zip file is a workbook or a word processor's document, and so no archive."""
    marks = (b"[Content_Types].xml", b"_rels/.rels", b"xl/workbook.", b"mimetypeapplication/")
    first_member = part.head[30:130]
    return first_member.startswith((*marks, b"xl/", b"docProps/")) or part.suffix in (
        ".xlsx",
        ".ods",
        ".docx",
    )


def _decompressed(codec: str, stream: IO[bytes]) -> Any:
    if codec == "gzip":
        import gzip

        return gzip.GzipFile(fileobj=stream)
    if codec == "bzip2":
        import bz2

        return bz2.BZ2File(stream)
    if codec == "xz":
        import lzma

        return lzma.LZMAFile(stream)
    from fsspec.compression import compr

    return compr["zstd"](stream, mode="rb")


def _members(archive: Part, members: Iterator[tuple[str, IO[bytes]]], depth: int) -> Iterator[Part]:
    for name, stream in members:
        path = legible(name).replace("\\", "/").lstrip("/").removeprefix("./")
        if not is_hidden(path):
            member = f"{archive.member}/{path}" if archive.member else path
            yield from _unpack(Part(path, stream, archive.reading, archive.allowance, member), depth + 1)


def _zip_members(part: Part) -> Iterator[tuple[str, IO[bytes]]]:
    import zipfile

    with part.seekable() as file:
        try:
            archive = zipfile.ZipFile(file)
            members = [member for member in archive.infolist() if not member.is_dir()]
            part.allowance.check(
                sum(member.file_size for member in members), sum(member.compress_size for member in members)
            )
            for member in members:
                if member.flag_bits & 1:
                    raise Unreadable("the zip file needs a password")
                with archive.open(member) as stream:
                    yield member.filename, stream
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
            raise Unreadable(f"the zip file is damaged or cut short ({error})") from error


def _tar_members(part: Part) -> Iterator[tuple[str, IO[bytes]]]:
    import tarfile

    try:
        with tarfile.open(fileobj=part.stream, mode="r|", encoding="utf-8") as archive:
            while member := archive.next():
                if member.isfile():
                    yield member.name, cast(IO[bytes], archive.extractfile(member))
                # tarfile remembers every member, and the New York Times corpus has 1.8 million.
                archive.members.clear()  # type: ignore[attr-defined]
    except tarfile.TarError as error:
        raise Unreadable(f"the tar file is damaged or cut short ({error})") from error
