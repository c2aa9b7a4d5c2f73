"""Sources on the web, against real local servers."""

import http.client
import http.server
import socket
import threading
from urllib.parse import urlsplit

import pytest

from relgrams import RelgramsError
from relgrams.reading import web
from relgrams.reading.finding import find_files
from relgrams.reading.records import read_records
from relgrams.reading.settings import ReadSettings

TABLE = "date,text\n01/02/2024,The port closed.\n17/03/2024,It rained.\n"
FEED = '<rss version="2.0"><channel><item><description>The port closed.</description></item></channel></rss>'


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(web, "RETRIES", web.RETRIES.new(backoff_factor=0))


def test_a_file_is_fetched_once_for_its_checksum_its_records_and_the_order_of_its_dates(write, server):
    write("wire/a.csv", TABLE)
    for _ in range(2):
        (file,) = find_files(f"http://{server.host}/wire/a.csv")
        file.checksum()
        assert [str(day) for day in next(read_records(file, ReadSettings()))["date"]] == [
            "2024-02-01",
            "2024-03-17",
        ]
    assert server.requests == ["/wire/a.csv"] * 2


def test_a_busy_server_is_asked_again(write, server, records_at):
    write("a.csv", TABLE)
    server.refusals += [503, 503]
    assert len(records_at(f"http://{server.host}/a.csv")) == 2
    server.refusals += [503] * 9
    with pytest.raises(RelgramsError, match=r"a\.csv: the server answered 503"):
        records_at(f"http://{server.host}/a.csv")


def test_a_folder_that_is_missing_or_down_is_a_failure(server):
    for path in ("gone/", "gone/*.csv"):
        with pytest.raises(RelgramsError, match=r"gone/.*answered 404"):
            find_files(f"http://{server.host}/{path}")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(RelgramsError, match="cannot be reached"):
            find_files(f"http://127.0.0.1:{unanswered.getsockname()[1]}/wire/")


def test_a_folder_gives_all_below_it(write, server):
    for name in ("wire/a.csv", "wire/2024/b.csv", "wire/2024/c.txt", "other.csv"):
        write(name, TABLE)
    names = [file.name for file in find_files(f"http://{server.host}/wire/")]
    assert names == ["wire/2024/b.csv", "wire/2024/c.txt", "wire/a.csv"]
    assert [file.name for file in find_files(f"http://{server.host}/wire/**/*.csv")] == [
        "2024/b.csv",
        "a.csv",
    ]


def test_a_feed_whose_address_ends_in_a_slash_is_read(write, server, records_at):
    write("feed/index.html", FEED)
    assert [row["text"] for row in records_at(f"http://{server.host}/feed/")] == ["The port closed."]
    assert server.requests == ["/feed/"]


def test_the_environments_proxy_is_used(write, server, records_at, monkeypatch):
    write("wire/a.csv", TABLE)
    relayed = []

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            origin = http.client.HTTPConnection(server.host)
            origin.request("GET", urlsplit(self.path).path)
            relayed.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(origin.getresponse().read())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert len(records_at(f"http://{server.host}/wire/")) == 2
        proxy.shutdown()
    assert relayed == [f"http://{server.host}/wire/", f"http://{server.host}/wire/a.csv"]
