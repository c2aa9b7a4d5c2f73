"""A published release, open for reading."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.grams import GramQueries
from relgrams.query.templates import TemplateQueries
from relgrams.query.world import WorldQueries
from relgrams.reading.addresses import without_secrets
from relgrams.release.datapackage import table_files
from relgrams.release.locate import locate
from relgrams.schemas.grams import VIEWS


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
        return f"<relgrams release {self.version} at {without_secrets(self.location)}>"

    def sql(self, query: str) -> pl.DataFrame:
        """Run SQL, in Polars' dialect, over the tables and the readable views."""
        # Knowing that they are sorted lets Polars merge these two, in a third of the time of a hash join.
        by_id = {name: self.table(name).set_sorted("tuple_id") for name in ("tuples", "unigram_counts")}
        context = pl.SQLContext({**self._frames, **by_id})
        words = set(re.findall(r"\w+", query.lower()))
        try:
            for name in words & VIEWS.keys():
                context.register(name, context.execute(VIEWS[name]))
            return context.execute(query).collect()
        except pl.exceptions.PolarsError as error:
            cause = str(error).split("\n\nResolved plan")[0].strip()
            names = f" The tables and views are {', '.join([*self.tables, *VIEWS])}." * (
                "relation '" in cause
            )
            raise RelgramsError(f"The query failed: {cause}{'.' * bool(names)}{names}") from error


def _scan(location: str, paths: list[str]) -> pl.LazyFrame:
    url = urlsplit(location) if location.startswith(("http://", "https://")) else None
    if not url or not url.password:
        return pl.scan_parquet([f"{location}/{path}" for path in paths], glob=False, hive_partitioning=False)
    # Polars sends no password over HTTP, and would print it in its error.
    import fsspec
    from pyarrow.dataset import dataset

    credentials = b64encode(unquote(f"{url.username}:{url.password}").encode()).decode()
    web = fsspec.filesystem("http", headers={"Authorization": f"Basic {credentials}"})
    return pl.scan_pyarrow_dataset(
        dataset([f"{without_secrets(location)}/{path}" for path in paths], filesystem=web)
    )


def open(path_or_url: str | Path, version: str | None = None) -> Release:
    """Open the latest release of a store, or the one named. A release's own folder or URL works too."""
    return Release(*locate(path_or_url, version))
