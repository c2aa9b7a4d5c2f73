"""What stands in front of every server of ours."""

from base64 import b64encode
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from relgrams.serving.settings import USER, ServeSettings


class Guard:
    """Refuses what a page from another origin asks for and, if `challenge`, whoever lacks the password."""

    def __init__(self, app: ASGIApp, settings: ServeSettings, *, challenge: bool) -> None:
        self.app = app
        self.settings = settings
        secret = settings.password.get_secret_value() if settings.password else None
        self.authorization = (
            b"Basic " + b64encode(f"{USER}:{secret}".encode()) if secret and challenge else None
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal:
            await (refusal if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _refusal(self, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "")
        try:
            # Any site can point a name of its own at 127.0.0.1, and is then the same origin as itself.
            known_host = bool(self.settings.password) or self._is_ours(urlsplit(f"//{host}").hostname)
            same_origin = "origin" not in headers or urlsplit(headers["origin"]).netloc == host
        except ValueError:
            known_host = same_origin = False
        embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        if not known_host or not same_origin or embedded:
            return PlainTextResponse("Requests from another origin are refused.", 403)
        if self.authorization and not compare_digest(
            headers.get("authorization", "").encode(), self.authorization
        ):
            return PlainTextResponse(
                "A password is needed.", 401, {"WWW-Authenticate": 'Basic realm="relgrams"'}
            )
        return None

    def _is_ours(self, name: str | None) -> bool:
        public = self.settings.url and urlsplit(self.settings.url).hostname
        return bool(name) and (name in ("localhost", public) or ip_address(str(name)).is_loopback)
