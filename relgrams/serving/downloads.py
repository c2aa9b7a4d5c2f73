"""Published releases over HTTP, with range requests. Only what a manifest lists is given out."""

import re
from functools import lru_cache
from html import escape
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Route

from relgrams.release.datapackage import views_sql
from relgrams.release.format import MANIFEST, POINTER, VERSION_PATTERN, VIEWS_FILE
from relgrams.store.layout import Store
from relgrams.store.mirror import media_type
from relgrams.store.releases import latest, manifest_of, release_folders

_MOVES = {"Cache-Control": "no-cache"}


class Downloads:
    """`/releases/VERSION/FILE`, `/releases/latest.json`, and `/latest/FILE`, which redirects to the first."""

    def __init__(self, store: Store, public_url: str | None) -> None:
        self.store = store
        self.public_url = public_url

    def routes(self) -> list[Route]:
        return [
            Route("/releases/", self.index),
            Route(f"/releases/{POINTER}", self.pointer),
            Route("/releases/latest/{path:path}", self.redirect),
            Route("/latest/{path:path}", self.redirect),
            Route("/releases/{version}/{path:path}", self.file),
        ]

    def folder(self, version: str | None) -> Path:
        """A published release, by default the latest."""
        named = self.store.releases / version if version and re.fullmatch(VERSION_PATTERN, version) else None
        folder = named if version else latest(self.store)
        if not folder or not (folder / MANIFEST).exists():
            raise HTTPException(
                404,
                "There is no such release."
                if version
                else "Nothing is published yet. Make a release with `relgrams run`.",
            )
        return folder

    def base(self, request: Request, version: str) -> str:
        """The absolute URL of a release's folder."""
        return f"{(self.public_url or str(request.base_url)).rstrip('/')}/releases/{version}/"

    def index(self, request: Request) -> Response:
        return _links(
            "Releases", [f"{folder.name}/" for folder in reversed(release_folders(self.store.releases))]
        )

    def pointer(self, request: Request) -> Response:
        return JSONResponse({"version": self.folder(None).name}, headers=_MOVES)

    def redirect(self, request: Request) -> Response:
        version, path = self.folder(None).name, request.path_params["path"]
        if path == VIEWS_FILE:
            return self._views(request, version)
        return RedirectResponse(self.base(request, version) + quote(path), headers=_MOVES)

    def file(self, request: Request) -> Response:
        folder, path = self.folder(request.path_params["version"]), request.path_params["path"]
        listed = [MANIFEST, VIEWS_FILE, *(resource["path"] for resource in _manifest(folder)["resources"])]
        if not path:
            return _links(f"Release {folder.name}", listed)
        if path == VIEWS_FILE:
            return self._views(request, folder.name)
        if path not in listed or not (folder / path).is_file():
            raise HTTPException(
                404, f"The release has no such file. A large table is several, which {VIEWS_FILE} lists."
            )
        return FileResponse(folder / path, media_type=media_type(path))

    def _views(self, request: Request, version: str) -> Response:
        """Unlike the copy on disk, this names each file by its URL, all in one version."""
        return PlainTextResponse(
            views_sql(_manifest(self.folder(version)), self.base(request, version)), headers=_MOVES
        )


_manifest = lru_cache(maxsize=32)(manifest_of)


def _links(title: str, paths: list[str]) -> Response:
    items = "".join(f'<li><a href="{quote(path)}">{escape(path)}</a>' for path in paths)
    return HTMLResponse(
        f'<!doctype html><html lang="en"><title>{title}</title><h1>{title}</h1><ul>{items}</ul>'
    )
