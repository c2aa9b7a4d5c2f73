"""A store's releases: which there are, which is the latest, and whether they are whole."""

import re
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.release.datapackage import Manifest, table_files
from relgrams.release.format import MANIFEST, POINTER, VERSION_PATTERN
from relgrams.store.checksums import checksum
from relgrams.store.files import read_json, share, write_json
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger

_LISTED = ("documents", "extractions", "templates", "facts")


def release_folders(parent: Path) -> list[Path]:
    """The releases in `parent`, oldest first."""
    folders = [
        path.parent
        for path in parent.glob(f"*/{MANIFEST}")
        if re.fullmatch(VERSION_PATTERN, path.parent.name)
    ]
    return sorted(folders, key=lambda folder: (folder.name[:16], (folder / MANIFEST).stat().st_mtime_ns))


def published_and_held(store: Store) -> list[Path]:
    """The published releases, oldest first, then any that is held."""
    return release_folders(store.releases) + release_folders(store.held)


def newest(store: Store) -> Path | None:
    """The release of the last run, be it published, held or rolled back."""
    folders, name = published_and_held(store), Ledger.load(store).newest
    return next((folder for folder in folders if folder.name == name), folders[-1] if folders else None)


def every_release(store: Store) -> list[Path]:
    """Published and held alike, with any that has lost its manifest."""
    folders = [*store.releases.glob("*/"), *store.held.glob("*/")]
    return sorted(folder for folder in folders if re.fullmatch(VERSION_PATTERN, folder.name))


def listing(store: Store) -> pl.DataFrame:
    """A row for each release, newest first."""
    rows, current, status = [], latest(store), "rolled back"
    for folder in reversed(published_and_held(store)):
        manifest = manifest_of(folder)
        tables = manifest["relgrams"]["tables"]
        status = "latest" if folder == current else "earlier" if status == "latest" or not current else status
        rows.append(
            (
                folder.name,
                "held" if folder.parent == store.held else status,
                *(tables[name]["rows"] for name in _LISTED),
                sum(resource["bytes"] for resource in manifest["resources"]),
            )
        )
    return pl.DataFrame(rows, schema=["version", "status", *_LISTED, "bytes"], orient="row")


def latest(store: Store) -> Path | None:
    pointer = store.releases / POINTER
    try:
        folder = store.releases / read_json(pointer)["version"]
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError) as error:
        raise RelgramsError(f"{pointer} is damaged. Delete it, and the next run writes it anew.") from error
    return folder if folder.exists() else None


def point_at(store: Store, version: str) -> None:
    write_json(store.releases / POINTER, {"version": version})


def manifest_of(folder: Path) -> Manifest:
    try:
        return read_json(folder / MANIFEST)
    except (FileNotFoundError, ValueError) as error:
        raise RelgramsError(f"{folder / MANIFEST} is missing or damaged.") from error


def published_table(release: Path, name: str) -> pl.LazyFrame:
    files = [release / path for path in table_files(manifest_of(release))[name]]
    return pl.scan_parquet(files, glob=False, hive_partitioning=False)


def faults(folder: Path, prefix: str = "") -> dict[str, str]:
    """What is wrong with each file of a release, or of those under `prefix`, that is not as its manifest says."""
    try:
        listed = {resource["path"]: resource["hash"] for resource in manifest_of(folder)["resources"]}
    except (RelgramsError, KeyError):
        return {MANIFEST: "missing or damaged"}
    present = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    present = {path for path in present if path.startswith(prefix)}
    listed = {path: expected for path, expected in listed.items() if path.startswith(prefix)}
    found = dict.fromkeys(listed.keys() - present, "missing")
    found |= {path: "changed" for path in listed.keys() & present if checksum(folder / path) != listed[path]}
    # A reader's glob would take a stray file for part of a table.
    found |= {path: "not in the manifest" for path in present - listed.keys() if path.endswith(".parquet")}
    return dict(sorted(found.items()))


def mend(folder: Path, whole: Mapping[str, Path]) -> None:
    """Replace each damaged table file with the file in `whole` that has its checksum, if there is one."""
    broken = faults(folder)
    for entry in [] if MANIFEST in broken else manifest_of(folder)["resources"]:
        if entry["path"] in broken and entry["hash"] in whole:
            share(whole[entry["hash"]], folder / entry["path"])


def intact_twin(parent: Path, fingerprint: str) -> Path | None:
    """The newest release in `parent` with this fingerprint, if one is whole."""
    twins = [folder for folder in release_folders(parent) if folder.name.endswith(fingerprint[:8])]
    whole = (folder for folder in reversed(twins) if not faults(folder))
    return next(
        (folder for folder in whole if manifest_of(folder)["relgrams"]["fingerprint"] == fingerprint), None
    )
