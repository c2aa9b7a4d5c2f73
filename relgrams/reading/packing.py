"""A file unpacked: decompressed, and taken apart if it is an archive. Nothing is extracted by name to disk."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, cast

from relgrams.reading.content import LARGEST_PIECE, MIB, Content, ExpansionLimit
from relgrams.reading.drafts import FileFault, Unreadable
from relgrams.reading.files import is_hidden, legible
from relgrams.reading.settings import ReadSettings

DEEPEST_PACKING = 5

_CODECS = {
    b"\x1f\x8b": "gzip",
    b"BZh": "bz2",
    b"\xfd7zXZ\x00": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}
_FIRST_NAME_AT = 30
"""Where a zip file has the name of its first member."""
_OFFICE_MEMBERS = (
    b"[Content_Types].xml",
    b"_rels/",
    b"mimetypeapp",
    b"xl/",
    b"word/",
    b"customXml/",
    b"docProps/",
)


def unpack(name: str, stream: IO[bytes], settings: ReadSettings) -> Iterator[Content]:
    """What a file holds, member by member. Each must be read before the next is asked for."""
    limit = ExpansionLimit(stream, settings.max_expansion)
    _try_unpacking(stream, limit)
    return _unpack(Content(name, stream, settings, limit), 0)


def _try_unpacking(stream: IO[bytes], limit: ExpansionLimit) -> None:
    """Unpack the start, and parse none of it: 64 MiB of empty lines take a minute to read but no time to count."""
    codec = _codec(stream.read(8))
    stream.seek(0)
    if codec:
        plain, size = _decompressed(codec, stream), 0
        # Damage is reported when reading reaches it.
        with suppress(Exception):
            while max(size, stream.tell() * limit.times) <= LARGEST_PIECE and (chunk := plain.read(MIB)):
                size += len(chunk)
        limit.check(size, stream.tell())
        stream.seek(0)


def _codec(head: bytes) -> str | None:
    return next((codec for magic, codec in _CODECS.items() if head.startswith(magic)), None)


def _unpack(content: Content, depth: int) -> Iterator[Content]:
    if depth > DEEPEST_PACKING:
        raise FileFault(f"it is packed more than {DEEPEST_PACKING} layers deep. Unpack it first.")
    if codec := _codec(content.head):
        plain = _decompressed(codec, content.stream)
        yield from _unpack(
            Content(content.name, plain, content.settings, content.limit, content.member), depth + 1
        )
    elif content.head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not _is_office_file(content):
        yield from _members(content, _zip_members(content), depth)
    elif content.head[257:262] == b"ustar":
        yield from _members(content, _tar_members(content), depth)
    else:
        yield content


def _is_office_file(content: Content) -> bool:
    """Whether a zip file is a workbook or a word processor's document, and so no archive."""
    return content.head.startswith(_OFFICE_MEMBERS, _FIRST_NAME_AT) or content.suffix in (
        ".xlsx",
        ".ods",
        ".docx",
    )


def _decompressed(codec: str, stream: IO[bytes]) -> Any:
    from fsspec.compression import compr

    return compr[codec](stream, mode="rb")


def _members(archive: Content, members: Iterator[tuple[str, IO[bytes]]], depth: int) -> Iterator[Content]:
    for name, stream in members:
        path = legible(name).replace("\\", "/").lstrip("/").removeprefix("./")
        if not is_hidden(path):
            member = f"{archive.member}/{path}" if archive.member else path
            yield from _unpack(Content(path, stream, archive.settings, archive.limit, member), depth + 1)


def _zip_members(content: Content) -> Iterator[tuple[str, IO[bytes]]]:
    import zipfile

    with content.seekable() as file:
        try:
            archive = zipfile.ZipFile(file)
            members = [member for member in archive.infolist() if not member.is_dir()]
            content.limit.check(
                sum(member.file_size for member in members), sum(member.compress_size for member in members)
            )
            for member in members:
                if member.flag_bits & 1:
                    raise Unreadable("the zip file needs a password")
                with archive.open(member) as stream:
                    yield member.filename, stream
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
            raise Unreadable(f"the zip file is damaged or cut short ({error})") from error


def _tar_members(content: Content) -> Iterator[tuple[str, IO[bytes]]]:
    import tarfile

    try:
        with tarfile.open(fileobj=content.stream, mode="r|", encoding="utf-8") as archive:
            while member := archive.next():
                if member.isfile():
                    yield member.name, cast(IO[bytes], archive.extractfile(member))
                # tarfile remembers every member, and the New York Times corpus has 1.8 million.
                archive.members.clear()  # type: ignore[attr-defined]
    except tarfile.TarError as error:
        raise Unreadable(f"the tar file is damaged or cut short ({error})") from error
