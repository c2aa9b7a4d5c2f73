"""Checksums of files, which a store remembers so that a run need not hash a whole archive."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from relgrams.store.files import write_text

# A disk can spoil a file without a write. So each is hashed again after one to two such spans, not all on one day.
TRUSTED_SECONDS = 15 * 86_400
# A second write within one tick of the file system's clock leaves a file's times as they were.
TICK_SECONDS = 2


class _Known(NamedTuple):
    path: str
    signature: str
    ctime_ns: int
    checksum: str
    trusted_until: int


_LIST = TypeAdapter(list[_Known])
_known: ContextVar[dict[str, _Known] | None] = ContextVar("known checksums", default=None)


def checksum(file: Path) -> str:
    """A file's hash, in the notation of `datapackage.json`."""
    status = file.stat()
    known = (_known.get() or {}).get(_signature(status))
    if known and (status.st_nlink > 1 or known.path == str(file)):
        return known.checksum
    with file.open("rb") as stream:
        found = "sha256:" + hashlib.file_digest(stream, "sha256").hexdigest()
    if time.time() - status.st_mtime > TICK_SECONDS:
        remember(file, found, status)
    return found


def remember(file: Path, found: str, status: os.stat_result | None = None) -> None:
    """Take `found` as the checksum of `file`, which has just been hashed."""
    if (known := _known.get()) is not None:
        status = status or file.stat()
        until = int(time.time() + TRUSTED_SECONDS * (1 + int(found[-2:], 16) / 256))
        signature = _signature(status)
        known.setdefault(signature, _Known(str(file), signature, status.st_ctime_ns, found, until))


def forget_all() -> None:
    """Have every file hashed again."""
    (_known.get() or {}).clear()


@contextmanager
def remembered_in(record: Path) -> Iterator[None]:
    """Meanwhile, `checksum` hashes only the files that have been touched since they were listed in `record`."""
    listed = []
    with suppress(FileNotFoundError, ValueError):
        listed = _LIST.validate_json(record.read_bytes())
    known = {
        entry.signature: entry
        for entry, status in _unwritten(listed)
        if status.st_ctime_ns == entry.ctime_ns and time.time() < entry.trusted_until
    }
    token = _known.set(known)
    try:
        yield
    finally:
        _known.reset(token)
        # Making or deleting a hard link moves a file's ctime, so that is read again.
        kept = [entry._replace(ctime_ns=now.st_ctime_ns) for entry, now in _unwritten(list(known.values()))]
        if kept != listed:
            with suppress(OSError):  # a full disk has its own report, and this costs only time
                write_text(record, _LIST.dump_json(kept).decode())


def _unwritten(entries: list[_Known]) -> Iterator[tuple[_Known, os.stat_result]]:
    for entry in entries:
        with suppress(OSError):
            if _signature(status := Path(entry.path).stat()) == entry.signature:
                yield entry, status


def _signature(status: os.stat_result) -> str:
    """The same for all hard links to a file, until it is written to."""
    return f"{status.st_dev}:{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"
