"""Finding files behind a URL: on the web, or on any file system that fsspec knows."""

import glob
import re
import tempfile
from pathlib import PurePosixPath
from urllib.parse import unquote

import fsspec
from fsspec.utils import glob_translate

from relgrams.addresses import without_secrets
from relgrams.reading import web
from relgrams.reading.fetching import WEB, Remote, explained, keep_for_reading
from relgrams.reading.files import STORE_MARK, File, is_hidden


def find_remote(url: str) -> list[File]:
    """The files that `url` names. On the web, a folder is a page of links whose URL ends in a slash."""
    with explained(_public(url)):
        return _find_on_web(url) if url.startswith(WEB) else _find_with_fsspec(url)


def _find_on_web(url: str) -> list[File]:
    bare = url.partition("?")[0]
    if "*" in bare:
        base = bare[: bare.rindex("/", 0, bare.index("*")) + 1]
        pattern = bare.removeprefix(base)
        depth = web.DEEPEST_FOLDER if "**" in pattern else pattern.count("/")
        with tempfile.TemporaryFile() as listing:
            web.download(base, listing)
            paths = list(web.files_listed(base, listing, depth))
        matches = re.compile(glob_translate(pattern)).match
        return _files_under(base, [path for path in paths if matches(path.removeprefix(base))], url, None)
    remote = Remote(url, url)
    if bare.endswith("/"):
        copy = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts until the file is read)
        if web.is_listing(web.download(url, copy), copy):
            with copy:
                return _files_under(bare, list(web.files_listed(bare, copy)), url, _public(url).rstrip("/"))
        keep_for_reading(remote, copy)
    return [_single(unquote(bare), remote)]


def _find_with_fsspec(url: str) -> list[File]:
    system, path = fsspec.core.url_to_fs(url)
    if glob.has_magic(path) and not system.exists(path):
        base = path[: min(path.index(mark) for mark in "*?[" if mark in path)].rpartition("/")[0]
        found = system.glob(path, detail=True)
        return _files_under(base, [name for name in found if found[name]["type"] == "file"], url, None)
    if system.isdir(path):
        return _files_under(path.rstrip("/"), system.find(path), url, _public(url).rstrip("/"))
    system.info(path)
    return [_single(path, Remote(url, path))]


def _single(path: str, remote: Remote) -> File:
    name = path.rstrip("/").rpartition("/")[2]
    return File(_public(remote.url), None, without_secrets(f"://{name}")[3:], remote=remote)


def _files_under(base: str, paths: list[str], url: str, folder: str | None) -> list[File]:
    first, chain, outer = _public(url).partition("::")
    bare = first.partition("?")[0] if first.startswith(WEB) else first
    if folder is None:
        bare = bare[: min((bare.index(mark) for mark in "*?[" if mark in bare), default=len(bare))]
        bare = bare[: bare.rfind("/") + 1]
    root = bare if bare.endswith("/") else f"{bare}/"
    prefix = f"{root.rstrip('/').rpartition('/')[2]}/" if folder else ""
    relatives = {path: path.removeprefix(base).lstrip("/") for path in paths}
    stores = tuple(name[: -len(STORE_MARK)] for name in relatives.values() if _is_store_mark(name))
    return [
        File(f"{root}{name}{chain}{outer}", folder, prefix + name, alone=False, remote=Remote(url, path))
        for path, name in relatives.items()
        if not is_hidden(name) and not name.startswith(stores)
    ]


def _is_store_mark(relative: str) -> bool:
    return PurePosixPath(relative).name == STORE_MARK


def _public(url: str) -> str:
    return "::".join(map(without_secrets, url.split("::")))
