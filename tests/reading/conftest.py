import functools
import http.server
import threading

import polars as pl
import pytest

from relgrams.reading.files import find_files
from relgrams.reading.records import read_records
from relgrams.reading.settings import ReadSettings


@pytest.fixture
def records_at():
    """Every record under a path, as dicts."""

    def records(path, **settings):
        reading = ReadSettings(**settings)
        batches = [batch for file in find_files(str(path)) for batch in read_records(file, reading)]
        return pl.concat(batches).to_dicts() if batches else []

    return records


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def read(write, records_at):
    """The records of a file with this name and content."""
    return lambda name, content, **settings: records_at(write(name, content), **settings)


@pytest.fixture
def server(tmp_path):
    """A web server of the test's own folder. `requests` holds the paths that it was asked for."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            served.requests.append(self.path)

    served = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path))
    served.requests, served.host = [], f"127.0.0.1:{served.server_port}"
    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()
