"""A copy of the releases on S3-compatible storage, laid out as the store's `releases` folder is."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from relgrams.errors import RelgramsError
from relgrams.release.datapackage import views_sql
from relgrams.release.format import MANIFEST, POINTER, VERSION_PATTERN, VIEWS_FILE
from relgrams.store.releases import manifest_of
from relgrams.store.settings import PublishSettings

log = logging.getLogger(__name__)

_MEDIA_TYPES = {".parquet": "application/vnd.apache.parquet", ".json": "application/json"}
# A release's files never change, but a purge deletes them, and a cache should follow within a day.
_LASTS = "max-age=86400, immutable"
_MOVES = "no-cache"


def media_type(path: str) -> str:
    """The content type of a release's file."""
    return _MEDIA_TYPES.get(Path(path).suffix, "text/plain; charset=utf-8")


class Mirror:
    """Publishing needs only the rights to get and put objects, and cleaning up the right to delete them."""

    def __init__(self, settings: PublishSettings) -> None:
        from s3fs import S3FileSystem

        self.url = str(settings.s3_url).rstrip("/")
        self.bucket, _, prefix = self.url.removeprefix("s3://").partition("/")
        self.prefix = f"{prefix}/" if prefix else ""
        self.s3 = S3FileSystem(
            endpoint_url=settings.s3_endpoint, use_listings_cache=False, skip_instance_cache=True
        )

    def publish(self, folder: Path) -> None:
        """Send the files, then the manifest, then the pointer, so that a reader never meets half a release."""
        version, manifest = folder.name, manifest_of(folder)
        views = views_sql(manifest, f"{self.url}/{version}/").encode()
        with self._explained():
            if (current := self._current()) == version:
                return
            if not self._manifest(version):
                before = self._manifest(current).get("resources", []) if current else []
                there = {entry["hash"]: f"{current}/{entry['path']}" for entry in before}
                for entry in manifest["resources"]:
                    self._send(folder / entry["path"], f"{version}/{entry['path']}", there.get(entry["hash"]))
                self._put(f"{version}/{VIEWS_FILE}", views)
                self._put(f"{version}/{MANIFEST}", (folder / MANIFEST).read_bytes())
            self._put(f"latest/{VIEWS_FILE}", views)
            self._put(POINTER, json.dumps({"version": version}).encode())

    def versions(self) -> set[str]:
        """The releases in the bucket. If it cannot be listed, those that lead up to the latest."""
        with self._explained():
            try:
                return {version for path in self._paths("") if (version := _version_of(path))}
            except PermissionError:
                found, version = set(), self._current()
                while version and version not in found:
                    found.add(version)
                    version = self._manifest(version).get("relgrams", {}).get("previous")
                return found

    def delete(self, versions: Iterable[str]) -> None:
        """Delete releases. The one that the pointer names stays, and a versioned bucket keeps its old versions."""
        with self._explained():
            for version in set(versions) - {self._current()}:
                for path in self._files(version):
                    self.s3.rm_file(f"{self.url}/{path}")

    def erase(self, known: Iterable[str]) -> None:
        """After a purge: delete all releases but the latest, with their old versions, or say what may remain.

        `known` names the store's releases, which helps where the bucket cannot be listed.
        """
        self.delete({*known, *self.versions()})
        with self._explained():
            current = self._current()
            try:
                for entry in list(self._object_versions()):
                    if _version_of(entry["Key"].removeprefix(self.prefix)) not in (None, current):
                        self._call("delete_object", Key=entry["Key"], VersionId=entry["VersionId"])
            except OSError as error:
                log.warning(
                    "The earlier releases at %s are deleted, but the bucket would not list or delete old versions "
                    "of its objects (%s). If it keeps versions or holds an unfinished upload, the erased documents "
                    "remain there: delete every version of all that is under a release other than %s.",
                    *(self.url, error, current),
                )

    def _send(self, file: Path, path: str, twin: str | None) -> None:
        """Upload `file`, unless the bucket can copy its `twin` from the last release."""
        if twin:
            with suppress(OSError):
                source = {"Bucket": self.bucket, "Key": self.prefix + twin}
                options = {"CopySource": source, "MetadataDirective": "REPLACE", **_headers(path)}
                self._call("copy_object", Key=self.prefix + path, **options)
                return
        self.s3.put_file(str(file), f"{self.url}/{path}", **_headers(path))

    def _files(self, version: str) -> list[str]:
        """A release's files in the order to delete them: the manifest first, unless nothing else names the rest."""
        try:
            return sorted(self._paths(f"{version}/"), key=lambda path: not path.endswith(MANIFEST))
        except PermissionError:
            listed = [entry["path"] for entry in self._manifest(version).get("resources", [])]
            return [f"{version}/{path}" for path in [*listed, VIEWS_FILE, MANIFEST] if listed]

    def _paths(self, under: str) -> list[str]:
        paths, request = [], {"Prefix": self.prefix + under}
        while True:
            page = self._call("list_objects_v2", **request)
            paths += [entry["Key"].removeprefix(self.prefix) for entry in page.get("Contents", [])]
            if not page["IsTruncated"]:
                return paths
            request["ContinuationToken"] = page["NextContinuationToken"]

    def _object_versions(self) -> Iterator[dict[str, Any]]:
        request = {"Prefix": self.prefix}
        while True:
            page = self._call("list_object_versions", **request)
            yield from page.get("Versions", []) + page.get("DeleteMarkers", [])
            if not page["IsTruncated"]:
                return
            request |= {"KeyMarker": page["NextKeyMarker"], "VersionIdMarker": page["NextVersionIdMarker"]}

    def _current(self) -> str | None:
        """The release that the pointer names. One that cannot be read must not pass for none, which spares nothing."""
        version = self._json(POINTER).get("version")
        if not version and self._is_listed(POINTER):
            raise PermissionError(f"{POINTER} is there, but may not be read")
        return version

    def _is_listed(self, path: str) -> bool:
        try:
            return path in self._paths(path)
        except PermissionError:
            return False

    def _manifest(self, version: str) -> dict[str, Any]:
        return self._json(f"{version}/{MANIFEST}")

    def _json(self, path: str) -> dict[str, Any]:
        """Empty if there is no such file, which S3 tells by a 403 to whoever may not list the bucket."""
        try:
            return json.loads(self.s3.cat_file(f"{self.url}/{path}"))
        except (FileNotFoundError, PermissionError):
            return {}

    def _put(self, path: str, body: bytes) -> None:
        self.s3.pipe_file(f"{self.url}/{path}", body, **_headers(path))

    def _call(self, operation: str, **request: Any) -> dict[str, Any]:
        return self.s3.call_s3(operation, Bucket=self.bucket, **request)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # s3fs turns only some of its client's errors into OSError
            raise RelgramsError(f"Cannot update {self.url}: {error}. The next run tries again.") from error


def _version_of(path: str) -> str | None:
    folder = path.partition("/")[0]
    return folder if re.fullmatch(VERSION_PATTERN, folder) else None


def _headers(path: str) -> dict[str, str]:
    return {"ContentType": media_type(path), "CacheControl": _LASTS if _version_of(path) else _MOVES}
