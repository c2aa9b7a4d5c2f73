"""The files that a path names: one file, a folder, a glob or an fsspec URL."""

import glob
import logging
import os
from collections.abc import Iterator
from pathlib import Path

from relgrams.errors import RelgramsError
from relgrams.reading.files import STORE_MARK, File, is_hidden, legible

logger = logging.getLogger(__name__)


def find_files(path: str) -> list[File]:
    """The files that `path` names, sorted. Hidden files and stores inside a folder are passed over."""
    path = os.fspath(path)
    if not path:
        raise RelgramsError("A path is empty. Name a file, a folder, a glob or a URL.")
    if path.startswith("file://"):
        from urllib.parse import unquote

        path = path.removeprefix("file://").removeprefix("localhost")
        path = path if os.path.lexists(path) else unquote(path)
    if "://" in path:
        from relgrams.reading.remote import find_remote

        files = find_remote(path)
    else:
        try:
            files = _find_local(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises on `~draft.csv`)
        except OSError as error:
            raise RelgramsError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    return sorted(files, key=lambda file: (file.name, file.location))


def _find_local(path: Path) -> list[File]:
    if path.is_file():
        return [File(str(path.resolve()), None, legible(path.name))]
    if path.is_dir():
        folder = path.resolve()
        if (folder / STORE_MARK).exists():
            raise RelgramsError(
                f"{path} is a relgrams store, not a folder of articles. --data names a store."
            )
        return [
            File(location, str(folder), legible(f"{folder.name}/{relative}"), alone=False)
            for location, relative in _walk(str(folder), "", frozenset([str(folder)]))
        ]
    if path.exists():
        raise RelgramsError(f"{path} is a pipe or a device. Save what it gives as a file, and name that.")
    if glob.has_magic(str(path)):
        return _match(path)
    raise RelgramsError(f"{path} does not exist. Name a file, a folder, a glob or a URL.")


def _walk(folder: str, prefix: str, above: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Each file's location and its path from the top. `above` stops a link that leads back up."""
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if not is_hidden(entry.name)]
    for entry in entries:
        if entry.is_file():
            yield entry.path, prefix + entry.name
        elif not entry.is_dir():
            logger.warning("Passed over %s: it is a broken link, a pipe or a device.", prefix + entry.name)
        elif (real := os.path.realpath(entry)) not in above and not Path(real, STORE_MARK).exists():
            yield from _walk(entry.path, f"{prefix}{entry.name}/", above | {real})


def _match(pattern: Path) -> list[File]:
    """A glob's files, and those in the folders that it matches. A folder that exists is taken as written."""
    base = next((parent for parent in pattern.parents if parent.is_dir()), Path())
    rest = pattern.relative_to(base)
    if not glob.has_magic(rest.parts[0]):
        raise RelgramsError(f"{base / rest.parts[0]} does not exist, so {pattern} matches nothing.")
    base = base.resolve()
    found: dict[str, str] = {}
    for relative in glob.iglob(str(rest), root_dir=base, recursive=True):  # noqa: PTH207 (leaves out dot files)
        match = base / relative
        inside = (match, *match.parents[: len(Path(relative).parts) - 1])
        if is_hidden(relative) or any((folder / STORE_MARK).exists() for folder in inside):
            continue
        if match.is_file():
            found[str(match)] = Path(relative).as_posix()
        elif match.is_dir() and rest.name != "**":
            found.update(_walk(str(match), f"{Path(relative).as_posix()}/", frozenset([str(match)])))
    return [File(location, None, legible(name), alone=False) for location, name in found.items()]
