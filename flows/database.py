"""A blank Prefect database, kept in the cache: a copy takes no time, and Prefect's migrations several seconds."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from relgrams.downloads import cache_folder
from relgrams.store.files import move_into_place


@contextmanager
def blank_database(file: Path, *, stays_blank: bool) -> Iterator[None]:
    """Wraps the start of the server whose database is `file`. A missing one is copied from the cache.

    If the cache has none, the server's own is kept there, provided that it `stays_blank` as the server starts.
    Without a cache that can be written, Prefect migrates each new database.
    """
    migrated = False
    if not file.exists():
        with suppress(OSError):
            migrated = not _kept().exists()
            if not migrated:
                # SQLite would apply a deleted database's journal to the copy.
                file.with_name(f"{file.name}-wal").unlink(missing_ok=True)
                _put(file, lambda draft: shutil.copyfile(_kept(), draft))
    yield
    if migrated and stays_blank and file.exists():
        with suppress(OSError, sqlite3.Error), closing(sqlite3.connect(file)) as database:
            _put(_kept(), lambda draft: database.execute("VACUUM INTO ?", [str(draft)]))


def _kept() -> Path:
    return cache_folder() / f"prefect-{version('prefect')}.db"


def _put(file: Path, write: Callable[[Path], object]) -> None:
    draft = file.with_name(f".{file.name}.{uuid4().hex}")
    try:
        write(draft)
        move_into_place(draft, file)
    finally:
        draft.unlink(missing_ok=True)
