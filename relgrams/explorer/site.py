"""The explorer's addresses. A view's query parameters are its function's, and `format=json` gives its data."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Any, Protocol
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from relgrams.errors import RelgramsError
from relgrams.explorer import about, article, search, templates, tuples, world
from relgrams.explorer.quoting import View
from relgrams.explorer.resident import Resident
from relgrams.query.neighbours import UnknownTuple
from relgrams.query.release import Release
from relgrams.query.release import open as open_release
from relgrams.release.locate import locate
from relgrams.settings import Settings
from relgrams.store.layout import Store
from relgrams.store.releases import latest

PAGES = Path(__file__).with_name("pages")
# No script can run and nothing loads from elsewhere, whatever an article holds.
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

_pages = Environment(
    loader=FileSystemLoader(PAGES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_pages.filters["number"] = "{:,}".format
_pages.globals["longest_article"] = article.LONGEST_ARTICLE

Query = tuple[tuple[str, str], ...]


class Downloads(Protocol):
    """What the explorer needs of the server that gives out a store's files."""

    store: Store

    def folder(self, version: str | None) -> Path: ...

    def base(self, request: Request, version: str) -> str: ...


class Explorer:
    def __init__(self, downloads: Downloads, settings: Settings) -> None:
        self.downloads = downloads
        self.views: dict[str, Callable[..., View]] = {
            "": search.home_view,
            "search": search.search_view,
            "tuple": tuples.tuple_view,
            "templates": templates.templates_view,
            "template": templates.template_view,
            "relations": world.relations_view,
            "relation": world.relation_view,
            "entity": world.entity_view,
            "article": lambda release, text="": article.article_view(release, settings, text),
            "release": about.release_view,
        }
        # A release never changes, so neither does a page of it.
        self._page = lru_cache(maxsize=1024)(self._render)
        self._resident = lru_cache(maxsize=1)(lambda folder: Resident(*locate(folder, None)))
        self._opening = Lock()
        with suppress(RelgramsError):  # `serve` must start, for a run is what mends a damaged release
            if folder := latest(downloads.store):
                self._open(folder)

    def _open(self, folder: Path) -> Release:
        """The latest release is held in memory, and any other is read from its files."""
        if folder != latest(self.downloads.store):
            return open_release(folder)
        with self._opening:
            return self._resident(folder)

    def routes(self) -> list[Route]:
        style = Route("/style.css", lambda request: FileResponse(PAGES / "style.css"))
        return [style, *(Route(f"/{name}", partial(self.answer, name)) for name in self.views)]

    def answer(self, name: str, request: Request) -> Response:
        query = request.query_params
        as_json = query.get("format") == "json"
        try:
            folder = self.downloads.folder(query.get("release"))
            taken = list(inspect.signature(self.views[name]).parameters.values())[1:]
            given = tuple(
                (p.name, query.get(p.name, "")) for p in taken if p.name in query or p.default is p.empty
            )
            base = self.downloads.base(request, folder.name)
            body, status = self._page(name, folder, "release" in query, base, given, as_json), 200
        except (RelgramsError, HTTPException) as error:
            near = error.matches["tuple"].to_list() if isinstance(error, UnknownTuple) else []
            message = (
                error.detail if isinstance(error, HTTPException) else str(error).partition(" Near matches")[0]
            )
            body, status = _show("missing", {"error": message, "near": near}, as_json, None, False, ()), 404
        return Response(body, status, HEADERS, "application/json" if as_json else "text/html")

    def _render(self, name: str, folder: Path, pinned: bool, base: str, query: Query, as_json: bool) -> str:
        view = self.views[name](self._open(folder), **dict(query)) | {"files_at": base}
        return _show(name, view, as_json, folder.name, pinned, query)


def _show(name: str, view: View, as_json: bool, version: str | None, pinned: bool, query: Query) -> str:
    if as_json:
        return json.dumps(view | {"release": version}, default=str, ensure_ascii=False)
    kept = {"release": version} if pinned else {}

    def link(page: str, **parameters: Any) -> str:
        return f"./{page}?{urlencode(parameters | kept)}".removesuffix("?")

    here = f"./{name}?{urlencode([*query, ('release', version)])}"
    template = _pages.get_template(f"{name or 'home'}.html")
    return template.render(
        view=view, link=link, version=version, kept=kept, here=here, page=name, typed=dict(query).get("q", "")
    )
