"""Finding a release: in a store, in a folder of its own, or at a URL."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.release.format import MANIFEST, POINTER, VERSION_PATTERN, refuse_newer


class _Refused(RelgramsError):
    """A server said 403. S3 says so of a missing file too, to whoever may not list the bucket."""


def locate(where: str | Path, version: str | None) -> tuple[str, dict[str, Any]]:
    """The folder or URL of a release, and its manifest. `where` is a store, its `releases`, or one release."""
    root = str(where).rstrip("/") if "://" in str(where) else str(Path(where).expanduser().absolute())
    version = None if version == "latest" else version
    if version and not re.fullmatch(VERSION_PATTERN, version):
        raise RelgramsError(f"There is no release {version!r}. `relgrams releases` lists them.")
    # `latest/` moves, and a reader that followed it could see half of one release and half of the next.
    root = root.removesuffix("/latest") if "://" in root else root
    refusals: list[_Refused] = []

    def probe(location: str) -> dict[str, Any] | None:
        try:
            return _json(location)
        except _Refused as refusal:
            refusals.append(refusal)
            return None

    for releases in (f"{root}/releases", root):
        chosen = version or (probe(f"{releases}/{POINTER}") or {}).get("version")
        if chosen and (manifest := probe(f"{releases}/{chosen}/{MANIFEST}")):
            return f"{releases}/{chosen}", _checked(manifest, root)
    for folder in (root, f"{root}/held/{version}")[: 2 if version else 1]:
        if (manifest := probe(f"{folder}/{MANIFEST}")) and version in (None, manifest.get("version")):
            return folder, _checked(manifest, root)
    if refusals:
        raise RelgramsError(
            f"There is no release at {without_secrets(root)}, or none that you may read. {refusals[0]}"
        )
    if version:
        raise RelgramsError(
            f"There is no release {version} at {without_secrets(root)}. `relgrams releases` lists them."
        )
    raise RelgramsError(
        f"There is no release at {without_secrets(root)}. Make one with `relgrams run`, or give --data."
    )


def read_bytes(location: str) -> bytes | None:
    """None if there is no such file."""
    try:
        if "://" not in location:
            return Path(location).read_bytes()
        import fsspec

        # Unless told to, aiohttp ignores the proxy variables.
        options = {"client_kwargs": {"trust_env": True}} if location.startswith("http") else {}
        filesystem, path = fsspec.url_to_fs(location, **options)
        return bytes(filesystem.cat_file(path))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except Exception as error:  # each fsspec backend has errors of its own
        cause = str(error).replace(urlsplit(location).netloc, urlsplit(without_secrets(location)).netloc)
        forbidden = isinstance(error, PermissionError) or getattr(error, "status", None) == 403
        kind = _Refused if forbidden and "://" in location else RelgramsError
        raise kind(f"Cannot read {without_secrets(location)}: {cause}") from error


def _json(location: str) -> dict[str, Any] | None:
    data = read_bytes(location)
    try:
        return json.loads(data) if data is not None else None
    except ValueError as error:
        raise RelgramsError(f"{without_secrets(location)} is damaged: {error}") from error


def _checked(manifest: dict[str, Any], root: str) -> dict[str, Any]:
    if "relgrams" not in manifest:
        raise RelgramsError(f"The {MANIFEST} at {without_secrets(root)} is not a relgrams release.")
    refuse_newer(manifest["relgrams"]["format_version"], f"The release at {without_secrets(root)}")
    return manifest
