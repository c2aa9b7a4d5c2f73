"""Running an ASGI app on a thread, so that it can never outlive this process."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

import uvicorn
from starlette.types import ASGIApp

from relgrams.errors import RelgramsError

STOP_SECONDS = 10
# A program may give a whole article in the address, as `/article?text=`.
LONGEST_REQUEST = 1 << 19


def bind(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise RelgramsError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another in [serve]."
        ) from error
    # Else each small reply waits 40 ms for the client's delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def listening(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    """Serve `app` from when it is ready until the block ends."""
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            http="h11",
            h11_max_incomplete_event_size=LONGEST_REQUEST,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=2,
        )
    )
    thread = threading.Thread(target=copy_context().run, args=(server.run, [listener]), daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise RelgramsError("The server did not start. The lines above say why.")
            time.sleep(0.02)
        yield
    finally:
        server.should_exit = True
        thread.join(STOP_SECONDS)
        listener.close()
