"""Models and corpora that conda-forge packages, fetched once into the user's cache."""

import asyncio
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from relgrams.errors import RelgramsError


def cache_folder() -> Path:
    """`RELGRAMS_CACHE`, or the platform's cache folder."""
    folder = Path(os.environ.get("RELGRAMS_CACHE") or user_cache_path("relgrams"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@dataclass(frozen=True)
class Package:
    """One version of a conda-forge package. It is unpacked, never installed."""

    name: str
    version: str
    platform: str = "noarch"

    def fetch(self) -> Path:
        """The folder that holds the package's files."""
        folder = cache_folder() / f"{self.name}-{self.version}"
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    unpacked = Path(scratch) / "package"
                    try:
                        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread has a loop running
                            thread.submit(asyncio.run, self._unpack_into(unpacked)).result()
                    except Exception as error:  # rattler's errors share no base class
                        raise RelgramsError(
                            f"Cannot fetch {self.name} {self.version} from conda-forge: {error}. "
                            f"Check the network, or unpack that package into {folder}."
                        ) from error
                    unpacked.rename(folder)
        return folder

    async def _unpack_into(self, folder: Path) -> None:
        from rattler import Client, Gateway, Subdir
        from rattler.package_streaming import download_and_extract

        gateway = Gateway(cache_dir=cache_folder() / "conda-index")
        found = await gateway.query(
            ["conda-forge"], [Subdir(self.platform)], [f"{self.name} =={self.version}"], recursive=False
        )
        builds = [record for records in found for record in records]
        if not builds:
            raise LookupError("there is no such package")
        newest = max(builds, key=lambda record: (record.build_number, record.build))
        await download_and_extract(Client(), newest.url, folder, newest.sha256)
