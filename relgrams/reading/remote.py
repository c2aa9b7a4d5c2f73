"""Files behind a URL: on the web, or on any file system that fsspec knows."""

import glob
import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote
from weakref import WeakKeyDictionary

import fsspec
from fsspec.utils import glob_translate

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.reading import web
from relgrams.reading.files import STORE_MARK, File, Remote, is_hidden

_WEB = ("http://", "https://")

_waiting: WeakKeyDictionary[Remote, IO[bytes]] = WeakKeyDictionary()
"""Copies of what had to be fetched to tell that it is no folder."""
_latest: WeakKeyDictionary[Remote, IO[bytes]] = WeakKeyDictionary()
"""The copy of the file that was opened last, so that its checksum and its records cost one download."""


def find_remote(url: str) -> list[File]:
    """The files that `url` names. On the web, a folder is a page of links whose URL ends in a slash."""
    with _explained(_public(url)):
        return _find_on_web(url) if url.startswith(_WEB) else _find_with_fsspec(url)


def fetched(remote: Remote, name: str) -> io.BufferedReader:
    """A stream over a temporary copy: Parquet, Excel and zip need to seek, and many servers cannot."""
    if remote not in _latest:
        _latest.clear()
        with _explained(name):
            _latest[remote] = _waiting.pop(remote) if remote in _waiting else _copy(remote)
    return io.BufferedReader(_Cursor(_latest[remote]))


class _Cursor(io.RawIOBase):
    """A position of its own in a file that others read too, as when dates are looked at ahead."""

    def __init__(self, file: Any) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(self._position)
        self._position = self._file.seek(offset, whence)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        size = self._file.readinto(buffer)
        self._position += size
        return size


def _copy(remote: Remote) -> IO[bytes]:
    copy = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as it is the latest)
    if remote.url.startswith(_WEB):
        web.download(remote.path, copy)
    else:
        system, _ = fsspec.core.url_to_fs(remote.url)
        with system.open(remote.path, "rb") as stream:
            shutil.copyfileobj(stream, copy, 1 << 20)
    return copy


def _find_on_web(url: str) -> list[File]:
    bare = url.partition("?")[0]
    if "*" in bare:
        base = bare[: bare.rindex("/", 0, bare.index("*")) + 1]
        pattern = bare.removeprefix(base)
        depth = web.DEEPEST_FOLDER if "**" in pattern else pattern.count("/")
        with tempfile.TemporaryFile() as listing:
            web.download(base, listing)
            paths = list(web.files_listed(base, listing, depth))
        matches = re.compile(glob_translate(pattern)).match
        return _files_under(base, [path for path in paths if matches(path.removeprefix(base))], url, None)
    remote = Remote(url, url)
    if bare.endswith("/"):
        copy = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts until the file is read)
        if web.is_listing(web.download(url, copy), copy):
            with copy:
                return _files_under(bare, list(web.files_listed(bare, copy)), url, _public(url).rstrip("/"))
        _waiting[remote] = copy
    return [_single(unquote(bare), remote)]


def _find_with_fsspec(url: str) -> list[File]:
    system, path = fsspec.core.url_to_fs(url)
    if glob.has_magic(path) and not system.exists(path):
        base = path[: min(path.index(mark) for mark in "*?[" if mark in path)].rpartition("/")[0]
        found = system.glob(path, detail=True)
        return _files_under(base, [name for name in found if found[name]["type"] == "file"], url, None)
    if system.isdir(path):
        return _files_under(path.rstrip("/"), system.find(path), url, _public(url).rstrip("/"))
    system.info(path)
    return [_single(path, Remote(url, path))]


def _single(path: str, remote: Remote) -> File:
    name = path.rstrip("/").rpartition("/")[2]
    return File(_public(remote.url), None, without_secrets(f"://{name}")[3:], remote=remote)


def _files_under(base: str, paths: list[str], url: str, folder: str | None) -> list[File]:
    first, chain, outer = _public(url).partition("::")
    bare = first.partition("?")[0] if first.startswith(_WEB) else first
    if folder is None:
        bare = bare[: min((bare.index(mark) for mark in "*?[" if mark in bare), default=len(bare))]
        bare = bare[: bare.rfind("/") + 1]
    root = bare if bare.endswith("/") else f"{bare}/"
    prefix = f"{root.rstrip('/').rpartition('/')[2]}/" if folder else ""
    relatives = {path: path.removeprefix(base).lstrip("/") for path in paths}
    stores = tuple(name[: -len(STORE_MARK)] for name in relatives.values() if _is_store_mark(name))
    return [
        File(f"{root}{name}{chain}{outer}", folder, prefix + name, alone=False, remote=Remote(url, path))
        for path, name in relatives.items()
        if not is_hidden(name) and not name.startswith(stores)
    ]


def _is_store_mark(relative: str) -> bool:
    return PurePosixPath(relative).name == STORE_MARK


def _public(url: str) -> str:
    return "::".join(map(without_secrets, url.split("::")))


@contextmanager
def _explained(shown: str) -> Iterator[None]:
    """Each file system has errors of its own, whose messages may quote a secret, so none is passed on."""
    try:
        yield
    except ImportError as error:
        raise RelgramsError(f"Cannot read {shown}: {error}") from None
    except Exception as error:
        cause = error.__cause__ or error
        if status := getattr(getattr(error, "response", None), "status_code", None):
            why = f"the server answered {status}"
        elif isinstance(cause, FileNotFoundError):
            why = "it does not exist"
        elif str(error).startswith("Protocol not known"):
            why = "fsspec knows no such protocol"
        else:
            why = f"it cannot be reached ({type(cause).__name__})"
        raise RelgramsError(f"Cannot read {shown}: {why}. Check the address and its credentials.") from None
