"""The store: a folder of artifacts and releases, with one writer at a time."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from relgrams.errors import RelgramsError
from relgrams.release.format import FORMAT_VERSION, refuse_newer
from relgrams.store.checksums import remembered_in
from relgrams.store.files import read_json, write_json

log = logging.getLogger(__name__)


class Store:
    """Where each thing lives."""

    def __init__(self, root: str | Path) -> None:
        if "://" in str(root):
            raise RelgramsError("This command changes a store, so --data must be a folder, not a URL.")
        self.root = Path(root).expanduser().resolve()
        self.marker = self.root / "store.json"
        self.ledger = self.root / "ledger.json"
        self.checksums = self.root / "checksums.json"
        self.artifacts = self.root / "artifacts"
        self.releases = self.root / "releases"
        self.held = self.root / "held"
        self.drafts = self.root / "drafts"
        self.scratch = self.root / "scratch"
        self.prefect = self.root / "prefect"

    def create(self, *, demo: bool = False) -> "Store":
        """Make the store, unless it exists. The demo's articles and a user's never share one."""
        if not self.marker.exists():
            # Clean-ups delete under these names, so a folder that already uses one is not ours to take.
            for folder in (self.artifacts, self.releases, self.held, self.drafts, self.scratch):
                if folder.exists() and not self.marker.exists():
                    raise RelgramsError(
                        f"{self.root} holds {folder.name}/ but is no store. Give --data a new folder."
                    )
            self.root.mkdir(parents=True, exist_ok=True)
            write_json(self.marker, {"format_version": FORMAT_VERSION, "demo": demo})
        if self.require().is_demo != demo:
            holds = "your own documents" if demo else "the demo"
            raise RelgramsError(f"The store at {self.root} holds {holds}. Give --data another folder.")
        return self

    @property
    def is_demo(self) -> bool:
        return bool(read_json(self.marker)["demo"])

    def require(self) -> "Store":
        """Refuse a folder that is no store, or that a newer relgrams wrote."""
        if not self.marker.exists():
            raise RelgramsError(
                f"There is no store at {self.root}. Make one with `relgrams run`, or give --data."
            )
        refuse_newer(read_json(self.marker)["format_version"], f"The store at {self.root}")
        return self

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Wait to be the only writer. The system frees the lock of a process that dies."""
        lock = FileLock(self.require().root / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.warning("Another run is writing to %s. Waiting for it to finish.", self.root)
            lock.acquire()
        try:
            shutil.rmtree(self.drafts, ignore_errors=True)
            # From here on the ledger may be one that an older relgrams would misread.
            if (marker := read_json(self.marker))["format_version"] < FORMAT_VERSION:
                write_json(self.marker, marker | {"format_version": FORMAT_VERSION})
            with remembered_in(self.checksums):
                yield
        finally:
            lock.release()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A new folder, which is deleted unless it has been moved into place."""
        folder = self.drafts / uuid4().hex
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def discard(self, folder: Path) -> None:
        """Delete a folder, if it exists, so that nobody sees half of it."""
        if folder.exists():
            with self.draft() as bin:
                folder.rename(bin / "discarded")
