"""A copy of the releases on S3-compatible storage, laid out as the store's `releases` folder is."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from relgrams.errors import RelgramsError
from relgrams.release.datapackage import views_sql
from relgrams.release.format import MANIFEST, POINTER, VERSION_PATTERN, VIEWS_FILE
from relgrams.store.releases import manifest_of
from relgrams.store.settings import PublishSettings


class Mirror:
    def __init__(self, settings: PublishSettings) -> None:
        import boto3

        self.url = str(settings.s3_url).rstrip("/")
        self.bucket, _, prefix = self.url.removeprefix("s3://").partition("/")
        self.prefix = f"{prefix}/" if prefix else ""
        with self._explained():
            self.client = boto3.session.Session().client("s3", endpoint_url=settings.s3_endpoint)

    def publish(self, folder: Path) -> None:
        """Send the files, then the manifest, then the pointer, so that a reader never meets half a release."""
        version, manifest = folder.name, manifest_of(folder)
        views = views_sql(manifest, f"{self.url}/{version}/").encode()
        with self._explained():
            current = (self._json(POINTER) or {}).get("version")
            if current == version:
                return
            if not self._json(f"{version}/{MANIFEST}"):
                before = (current and self._json(f"{current}/{MANIFEST}")) or {"resources": []}
                there = {
                    entry["hash"]: f"{self.prefix}{current}/{entry['path']}" for entry in before["resources"]
                }
                for entry in manifest["resources"]:
                    key = f"{self.prefix}{version}/{entry['path']}"
                    if entry["hash"] in there:
                        self.client.copy(
                            {"Bucket": self.bucket, "Key": there[entry["hash"]]}, self.bucket, key
                        )
                    else:
                        self.client.upload_file(str(folder / entry["path"]), self.bucket, key)
                self._put(f"{version}/{VIEWS_FILE}", views)
                self._put(f"{version}/{MANIFEST}", (folder / MANIFEST).read_bytes())
            self._put(f"latest/{VIEWS_FILE}", views)
            self._put(POINTER, json.dumps({"version": version}).encode())

    def versions(self) -> set[str]:
        with self._explained():
            names = {key.removeprefix(self.prefix).partition("/")[0] for key in self._keys("")}
        return {name for name in names if re.fullmatch(VERSION_PATTERN, name)}

    def delete(self, versions: Iterable[str]) -> None:
        """Delete releases, each one's manifest first. The one that the pointer names stays."""
        with self._explained():
            for version in set(versions) - {(self._json(POINTER) or {}).get("version")}:
                for key in sorted(self._keys(f"{version}/"), key=lambda key: not key.endswith(MANIFEST)):
                    self.client.delete_object(Bucket=self.bucket, Key=key)

    def _keys(self, under: str) -> list[str]:
        pages = self.client.get_paginator("list_objects_v2").paginate(
            Bucket=self.bucket, Prefix=self.prefix + under
        )
        return [entry["Key"] for page in pages for entry in page.get("Contents", [])]

    def _json(self, path: str) -> Any:
        try:
            return json.load(self.client.get_object(Bucket=self.bucket, Key=self.prefix + path)["Body"])
        except self.client.exceptions.NoSuchKey:
            return None

    def _put(self, path: str, body: bytes) -> None:
        self.client.put_object(Bucket=self.bucket, Key=self.prefix + path, Body=body)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from boto3.exceptions import Boto3Error
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            raise RelgramsError(f"Cannot update {self.url}: {error}. The next run tries again.") from error
