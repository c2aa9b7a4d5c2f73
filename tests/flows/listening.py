"""Small web servers on loopback, for a run to talk to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def answering(answer):
    """Yields the address of a server. `answer(request, body)` gives each reply's status, body and any headers."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def reply(self):
            status, body, *headers = answer(self, self.rfile.read(int(self.headers["Content-Length"] or 0)))
            self.send_response(status)
            for name, value in dict([("Content-Length", len(body)), *headers]).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = reply

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # a test may kill the client
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def webhook(name):
    """Saves the block `custom-webhook/NAME` on the current Prefect server, and yields the messages that it gets."""
    from prefect.blocks.notifications import CustomWebhookNotificationBlock

    heard = []

    def hear(_, body):
        heard.append(json.loads(body)["text"])
        return 200, b""

    with answering(hear) as url:
        block = CustomWebhookNotificationBlock(name=name, url=url, json_data={"text": "{{body}}"})
        block.save(name, overwrite=True)
        yield heard
