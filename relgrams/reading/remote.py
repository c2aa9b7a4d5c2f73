"""Files behind a URL, through fsspec."""

import glob
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote

import fsspec

from relgrams.errors import RelgramsError
from relgrams.reading.addresses import without_secrets
from relgrams.reading.files import STORE_MARK, File, is_hidden

_WEB = ("http://", "https://")


def find_remote(url: str) -> list[File]:
    """The files that `url` names. On the web, a folder is a URL that ends in a slash."""
    shown = _public(url)
    with _explained(shown):
        system, path = _file_system(url)
        on_web = path.startswith(_WEB)
        bare = path.partition("?")[0] if on_web else path
        if "*" in bare if on_web else glob.has_magic(bare) and not system.exists(path):
            base = bare[: min(bare.index(mark) for mark in "*?[" if mark in bare)].rpartition("/")[0]
            paths = [
                found for found, facts in system.glob(path, detail=True).items() if facts["type"] == "file"
            ]
            return _files_under(base, paths, url, None)
        if bare.endswith("/") if on_web else system.isdir(path):
            return _files_under(bare.rstrip("/"), system.find(path), url, shown.rstrip("/"))
        system.info(path)
    name = (unquote(bare) if on_web else bare).rstrip("/").rpartition("/")[2]
    return [File(shown, None, without_secrets(f"://{name}")[3:], remote=(url, path))]


@contextmanager
def fetched(url: str, path: str, name: str) -> Iterator[IO[bytes]]:
    """A temporary copy: Parquet, Excel and zip need to seek, and many servers cannot."""
    with tempfile.TemporaryFile() as copy:
        with _explained(name):
            system, _ = _file_system(url)
            options = {"block_size": 0} if path.startswith(_WEB) else {}
            with system.open(path, "rb", **options) as stream:
                shutil.copyfileobj(stream, copy, 1 << 20)
        copy.seek(0)
        yield copy


def _file_system(url: str) -> tuple[Any, str]:
    if not url.startswith(_WEB):
        return fsspec.core.url_to_fs(url)
    from aiohttp import ClientTimeout

    # By default aiohttp ends any download after five minutes, and waits as long for a silent server.
    patience = ClientTimeout(total=None, sock_connect=15, sock_read=60)
    return fsspec.core.url_to_fs(url, client_kwargs={"timeout": patience})


def _files_under(base: str, paths: list[str], url: str, folder: str | None) -> list[File]:
    first, chain, outer = _public(url).partition("::")
    bare = first.partition("?")[0] if first.startswith(_WEB) else first
    if folder is None:
        bare = bare[: min((bare.index(mark) for mark in "*?[" if mark in bare), default=len(bare))]
        bare = bare[: bare.rfind("/") + 1]
    root = bare if bare.endswith("/") else f"{bare}/"
    prefix = f"{root.rstrip('/').rpartition('/')[2]}/" if folder else ""
    # A web server's listing also links to itself, sorted in other ways.
    relatives = {path: path.removeprefix(base).lstrip("/") for path in paths if not _is_listing(path)}
    stores = tuple(name[: -len(STORE_MARK)] for name in relatives.values() if _is_store_mark(name))
    return [
        File(f"{root}{relative}{chain}{outer}", folder, prefix + relative, alone=False, remote=(url, path))
        for path, relative in relatives.items()
        if not is_hidden(relative) and not relative.startswith(stores)
    ]


def _is_listing(path: str) -> bool:
    return path.startswith(_WEB) and ("?" in path or path.endswith("/"))


def _is_store_mark(relative: str) -> bool:
    return PurePosixPath(relative).name == STORE_MARK


def _public(url: str) -> str:
    return "::".join(map(without_secrets, url.split("::")))


@contextmanager
def _explained(shown: str) -> Iterator[None]:
    """Each file system has errors of its own, whose messages may quote a secret, so none is passed on."""
    try:
        yield
    except ImportError as error:
        raise RelgramsError(f"Cannot read {shown}: {error}") from None
    except Exception as error:
        cause = error.__cause__ or error
        if status := getattr(cause, "status", None):
            why = f"the server answered {status}"
        elif isinstance(cause, FileNotFoundError):
            why = "it does not exist"
        elif str(error).startswith("Protocol not known"):
            why = "fsspec knows no such protocol"
        else:
            why = f"it cannot be reached ({type(cause).__name__})"
        raise RelgramsError(f"Cannot read {shown}: {why}. Check the address and its credentials.") from None
