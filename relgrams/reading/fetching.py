"""Temporary copies of files behind a URL, each fetched once."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any
from weakref import WeakKeyDictionary

import fsspec

from relgrams.errors import RelgramsError
from relgrams.reading import web

WEB = ("http://", "https://")


@dataclass(frozen=True, eq=False, repr=False)
class Remote:
    """Where a file was found. Each finding is its own, so that a later run fetches the file anew."""

    url: str
    """As given, secrets and all."""
    path: str
    """The file's path on that URL's file system."""


_waiting: WeakKeyDictionary[Remote, IO[bytes]] = WeakKeyDictionary()
"""Copies of what had to be fetched to tell that it is no folder."""
_latest: WeakKeyDictionary[Remote, IO[bytes]] = WeakKeyDictionary()
"""The copy of the file that was opened last, so that its checksum and its records cost one download."""


def keep_for_reading(remote: Remote, copy: IO[bytes]) -> None:
    _waiting[remote] = copy


def fetched(remote: Remote, name: str) -> io.BufferedReader:
    """A stream over a temporary copy: Parquet, Excel and zip need to seek, and many servers cannot."""
    if remote not in _latest:
        _latest.clear()
        with explained(name):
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
    if remote.url.startswith(WEB):
        web.download(remote.path, copy)
    else:
        system, _ = fsspec.core.url_to_fs(remote.url)
        with system.open(remote.path, "rb") as stream:
            shutil.copyfileobj(stream, copy, 1 << 20)
    return copy


@contextmanager
def explained(shown: str) -> Iterator[None]:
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
