"""The explorer's addresses. A view's query parameters are its function's.

Every address also takes `release`, the filter, a position in a list, and a `format`.
"""

import inspect
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Protocol
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from relgrams.errors import RelgramsError
from relgrams.explorer import article, charts, search, templates, tuples, world
from relgrams.explorer.notices import catching
from relgrams.explorer.rendering import FILTER, Links, render
from relgrams.explorer.resident import Resident
from relgrams.explorer.view import Position, View, chosen_list, listings, paged
from relgrams.query.arguments import check_choice
from relgrams.query.browsing.description import describe
from relgrams.query.browsing.lists import UnknownId
from relgrams.query.browsing.summaries import publishers, suggested_names
from relgrams.query.neighbours import UnknownTuple
from relgrams.query.release import EarlierRelease, Release
from relgrams.query.release import open as open_release
from relgrams.settings import Settings
from relgrams.store.layout import Store
from relgrams.store.releases import latest

# No script can run and nothing loads from elsewhere, whatever an article holds.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
MEDIA_TYPES = {"html": "text/html", "json": "application/json", "csv": "text/csv", "svg": "image/svg+xml"}
MOST_POSTED_BYTES = 2_000_000

Parameters = tuple[tuple[str, str], ...]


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
            "answer": search.answer_view,
            "publishers": search.publishers_view,
            "tuple": tuples.tuple_view,
            "templates": templates.templates_view,
            "template": templates.template_view,
            "incidents": templates.incidents_view,
            "incident": templates.incident_view,
            "entities": world.entities_view,
            "entity": world.entity_view,
            "facts": world.facts_view,
            "fact": world.fact_view,
            "relations": world.relations_view,
            "relation": world.relation_view,
            "articles": article.articles_view,
            "article": partial(article.article_view, settings),
            "release": lambda release: describe(release.whole),
        }
        # A release never changes, so a view serves its page, its charts and all the pages of its lists.
        self._view = lru_cache(maxsize=64)(self._make_view)
        self._narrowed = lru_cache(maxsize=8)(self._narrow)
        self._resident = lru_cache(maxsize=1)(self._hold)
        self._earlier = lru_cache(maxsize=2)(open_release)
        self._opening = Lock()
        with suppress(RelgramsError):  # `serve` must start, for a run is what mends a damaged release
            if folder := latest(downloads.store):
                self._open(folder)

    def routes(self) -> list[Route]:
        style, icon = render("style.css"), render("icon.svg")
        return [
            Route("/style.css", lambda request: Response(style, media_type="text/css")),
            Route("/icon.svg", lambda request: _response(icon, "svg")),
            Route("/article", self.pasted, methods=["POST"]),
            *(Route(f"/{name}", partial(self.answer, name)) for name in self.views),
        ]

    async def pasted(self, request: Request) -> Response:
        """The text comes in the body, so that no history or log keeps it."""
        body = b""
        async for chunk in request.stream():
            body += chunk[: MOST_POSTED_BYTES - len(body)]
        text = dict(parse_qsl(body.decode(errors="replace"))).get("text", "")
        return await run_in_threadpool(self.answer, "article", request, text)

    def answer(self, name: str, request: Request, text: str | None = None) -> Response:
        given = {key: value for key, value in request.query_params.items() if value}
        format, chart, size = given.pop("format", "html"), given.pop("chart", ""), given.pop("size", "wide")
        own = given | ({"text": text} if text else {})
        links, release = Links(name, {key: value for key, value in given.items() if key != "text"}), None
        try:
            check_choice("format", format, MEDIA_TYPES)
            folder = self.downloads.folder(given.get("release"))
            release = self._open(folder)
            make = self._make_view if "text" in own else self._view
            view = make(name, folder, tuple(links.kept(*FILTER).items()), self._parameters(name, own))
            if format == "svg":
                return _response(charts.draw(charts.lay_out(view, chart, size)), format)
            if format == "csv":
                return _download(name, view, _position(given))
            view = paged(view, _position(given), brief=format == "html")
            view["files_at"] = self.downloads.base(request, folder.name)
            return _page(name or "home", view, format, links, release, 413 if view.get("error") else 200)
        except (RelgramsError, HTTPException) as error:
            return _page("missing", _trouble(error, release), format, links, release, 404)

    def _open(self, folder: Path) -> Release:
        """The latest release is held in memory, and any other is read from its files."""
        with self._opening:
            return (self._resident if folder == latest(self.downloads.store) else self._earlier)(folder)

    def _hold(self, folder: Path) -> Release:
        # These would keep the last release's tables in memory too.
        self._view.cache_clear()
        self._narrowed.cache_clear()
        release = open_release(folder)
        return (
            release if isinstance(release, EarlierRelease) else Resident(release.location, release.manifest)
        )

    def _narrow(self, folder: Path, filter: Parameters) -> tuple[Release, list[str]]:
        with catching() as notices:
            return self._open(folder).where(**dict(filter)), notices

    def _parameters(self, name: str, given: Mapping[str, str]) -> Parameters:
        taken = list(inspect.signature(self.views[name]).parameters.values())[1:]
        return tuple(
            (p.name, given.get(p.name, "")) for p in taken if p.name in given or p.default is p.empty
        )

    def _make_view(self, name: str, folder: Path, filter: Parameters, parameters: Parameters) -> View:
        release, of_filter = self._narrowed(folder, filter) if filter else (self._open(folder), [])
        if isinstance(release, EarlierRelease) and name != "release":
            raise RelgramsError(
                f"Release {release.version} is from an earlier relgrams, so it has only its page of downloads. "
                "`relgrams run` publishes one that has every page."
            )
        with catching() as notices:
            return self.views[name](release, **dict(parameters)) | {"notices": of_filter + notices}


def _position(given: Mapping[str, str]) -> Position:
    start = given.get("start", "0")
    return Position(given.get("list", ""), given.get("sort", ""), int(start[:12]) if start.isdecimal() else 0)


def _trouble(error: Exception, release: Release | None) -> View:
    message = error.detail if isinstance(error, HTTPException) else str(error).partition(" Near matches")[0]
    return {
        "error": message,
        "near": error.matches["tuple"].to_list() if isinstance(error, UnknownTuple) else [],
        "previous": release.manifest["relgrams"]["previous"]
        if release and isinstance(error, UnknownId)
        else None,
    }


def _download(name: str, view: View, position: Position) -> Response:
    chosen = chosen_list(view, position)
    if not chosen:
        raise RelgramsError(
            f"Say which `list` to download. This page has: {', '.join(listings(view)) or 'none'}."
        )
    response = _response(view[chosen].csv(position.sort), "csv")
    stem = "-".join(dict.fromkeys([name, chosen.removeprefix("top_")]))
    response.headers["Content-Disposition"] = f'attachment; filename="{stem}.csv"'
    return response


def _page(name: str, view: View, format: str, links: Links, release: Release | None, status: int) -> Response:
    version = release.version if release else None
    if format == "json":
        return _response(
            json.dumps(view | {"release": version}, default=str, ensure_ascii=False), format, status
        )
    current = release and not isinstance(release, EarlierRelease)
    body = render(
        f"{name}.html",
        view=view,
        links=links,
        link=links.to,
        version=version,
        publishers=release.whole.once(publishers)["publisher"].to_list() if release and current else [],
        suggestions=release.whole.once(suggested_names) if release and current else [],
        longest_article=article.LONGEST_ARTICLE,
    )
    return _response(body, "html", status)


def _response(body: str, format: str, status: int = 200) -> Response:
    return Response(body, status, HEADERS, MEDIA_TYPES[format])
