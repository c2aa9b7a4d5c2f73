"""A published release, open for reading."""

from base64 import b64encode
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

import polars as pl

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.query.grams import GramQueries
from relgrams.query.templates import TemplateQueries
from relgrams.query.world import WorldQueries
from relgrams.release.datapackage import table_files
from relgrams.release.format import FORMAT_VERSION
from relgrams.release.locate import locate


class Release(GramQueries, TemplateQueries, WorldQueries):
    """One version of the tables. It never changes, whatever is published later."""

    def __init__(self, location: str, manifest: dict[str, Any]) -> None:
        frames = {name: _scan(location, paths) for name, paths in table_files(manifest).items()}
        super().__init__(frames, manifest["relgrams"]["settings"])
        self.location = location
        self.manifest = manifest
        """The contents of `datapackage.json`."""
        self.version: str = manifest["version"]

    def __repr__(self) -> str:
        return f"<relgrams release {self.version} at {without_secrets(self.location)}{', filtered' * self.narrowed}>"


class EarlierRelease(Release):
    """A release of an earlier format. Its tables can be read, but they lack what the queries need."""

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise RelgramsError(
            f"Release {self.version} has format {self.manifest['relgrams']['format_version']}, from an earlier "
            "relgrams, so it answers only `sql`, with no filter. `relgrams run` upgrades the store and publishes "
            "a release that answers every query."
        )

    next = score = order = extract = templates = events = incidents = _refuse
    ask = why_unanswered = same = search = entity = export = _narrow = _refuse


def _scan(location: str, paths: list[str]) -> pl.LazyFrame:
    url = urlsplit(location) if location.startswith(("http://", "https://")) else None
    if not url or not url.password:
        return pl.scan_parquet([f"{location}/{path}" for path in paths], glob=False, hive_partitioning=False)
    # Polars sends no password over HTTP, and would print it in its error.
    import fsspec
    from pyarrow.dataset import dataset

    credentials = b64encode(unquote(f"{url.username}:{url.password}").encode()).decode()
    web = fsspec.filesystem(
        "http", headers={"Authorization": f"Basic {credentials}"}, client_kwargs={"trust_env": True}
    )
    return pl.scan_pyarrow_dataset(
        dataset([f"{without_secrets(location)}/{path}" for path in paths], filesystem=web)
    )


def open(path_or_url: str | Path, version: str | None = None) -> Release:
    """Open the latest release of a store, or the one named. A release's own folder or URL works too."""
    location, manifest = locate(path_or_url, version)
    current = manifest["relgrams"]["format_version"] == FORMAT_VERSION
    return (Release if current else EarlierRelease)(location, manifest)
