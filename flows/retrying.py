"""Trying a request again when Prefect's database is busy.

SQLite refuses at once a transaction that has read and now wants to write while another writes. Prefect rolls it back
and answers 503. Its Python client then tries again, but its UI does not.
"""

import asyncio
import random
import time

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PATIENCE_SECONDS = 60
LONGEST_PAUSE = 0.2


class Retrying:
    """Repeats each request that `app` answers with 503, for a while."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        try:
            body = await Request(scope, receive).body()
        except ClientDisconnect:
            return
        deadline = time.monotonic() + PATIENCE_SECONDS
        while await self._was_busy(scope, body, receive, send, last=time.monotonic() > deadline):
            await asyncio.sleep(random.uniform(0, LONGEST_PAUSE))

    async def _was_busy(self, scope: Scope, body: bytes, receive: Receive, send: Send, *, last: bool) -> bool:
        """Make one attempt. Its answer goes to the client, unless it is a 503 and not the `last`."""
        unread, busy = [{"type": "http.request", "body": body}], False

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def forward(message: Message) -> None:
            nonlocal busy
            busy |= message.get("status") == 503 and not last
            if not busy:
                await send(message)

        try:
            await self.app(dict(scope), replay, forward)
        except Exception:  # Starlette raises an error again after answering it
            if not busy:
                raise
        return busy
