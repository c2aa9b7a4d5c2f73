import functools
import http.server
import threading
from contextlib import nullcontext

import pytest

from relgrams.reading.drafts import DamagedFile
from relgrams.reading.finding import find_files
from relgrams.reading.records import read_records
from relgrams.reading.settings import ReadSettings


@pytest.fixture
def records_at():
    """Every record under a path, as dicts. `damaged` is what the error after the last one must say."""

    def records(path, *, damaged=None, **settings):
        rows = []
        with pytest.raises(DamagedFile, match=damaged) if damaged else nullcontext():
            for file in find_files(str(path)):
                for batch in read_records(file, ReadSettings(**settings)):
                    rows += batch.to_dicts()
        return rows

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
    """A web server of the test's own folder. `requests` holds the paths that it was asked for.

    It answers with the statuses in `refusals` first.
    """

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            if served.refusals:
                self.send_error(served.refusals.pop(0))
            else:
                super().do_GET()

        def log_message(self, *_):
            pass

    served = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path))
    served.requests, served.refusals, served.host = [], [], f"127.0.0.1:{served.server_port}"
    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()
