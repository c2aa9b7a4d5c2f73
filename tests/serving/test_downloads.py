"""Releases over HTTP."""

import shutil
from datetime import datetime
from http.client import HTTPConnection

import duckdb
import httpx
import polars as pl
import pytest
from fsspec.implementations.http import HTTPFileSystem

import relgrams
from tests.running import pointer, served, table


@pytest.fixture(scope="module")
def url(built):
    with served(built) as address:
        yield address


def test_a_release_opens_from_each_of_its_addresses(built, url):
    for address in (url, f"{url}/releases/", f"{url}/latest/", f"{url}/releases/{pointer(built)}"):
        release = relgrams.open(address)
        assert release.version == pointer(built)
        assert release.table("facts").collect().equals(table(built, "facts"))
    assert pl.read_parquet(f"{url}/latest/templates.parquet").equals(table(built, "templates"))


def test_a_range_of_bytes_can_be_asked_for(url):
    reply = httpx.get(f"{url}/latest/facts.parquet", headers={"Range": "bytes=-4"}, follow_redirects=True)
    assert (reply.status_code, reply.content) == (206, b"PAR1")


class Web(HTTPFileSystem):
    """DuckDB's own HTTP reader is an extension that it would download, so it reads through this."""

    protocol = "http"

    def modified(self, path):
        return datetime(2024, 1, 1)


def test_duckdb_needs_only_views_sql(built, url, monkeypatch):
    query = "SELECT (SELECT count(*) FROM bigrams), (SELECT count(*) FROM facts)"
    expected = [(table(built, "bigram_counts").height, table(built, "facts").height)]
    remote = duckdb.connect(
        config={"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    )
    remote.register_filesystem(Web())
    assert remote.execute(httpx.get(f"{url}/latest/views.sql").text + query).fetchall() == expected
    monkeypatch.chdir(built / "releases" / pointer(built))
    assert (
        duckdb.connect()
        .execute((built / "releases" / pointer(built) / "views.sql").read_text() + query)
        .fetchall()
        == expected
    )


def test_nothing_but_published_releases_is_given_out(data):
    version, held = pointer(data), "20990101T000000Z-00000000"
    shutil.copytree(data / "releases" / version, data / "held" / held)
    (data / "releases" / version / "notes.md").write_text("private")
    paths = [
        "/ledger.json",
        "/releases/../ledger.json",
        "/releases/%2e%2e/ledger.json",
        f"/releases/{held}/facts.parquet",
    ]
    paths += [
        f"/releases/{version}/{rest}" for rest in ("notes.md", "../../ledger.json", "..%2f..%2fledger.json")
    ]
    with served(data) as address:
        connection = HTTPConnection(address.removeprefix("http://"))
        for path in paths:
            connection.request("GET", path)
            reply = connection.getresponse()
            assert (path, reply.status, b"wire" in reply.read()) == (path, 404, False)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Host": "example.org"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_a_page_from_another_origin_is_refused(url, headers):
    assert httpx.get(f"{url}/releases/latest.json", headers=headers).status_code == 403


def test_a_password_guards_everything(built):
    with served(built, password="correct-horse") as address:
        assert httpx.get(f"{address}/releases/latest.json").status_code == 401
        assert httpx.get(f"{address}/releases/latest.json", auth=("relgrams", "wrong")).status_code == 401
        release = relgrams.open(address.replace("://", "://relgrams:correct-horse@"))
        assert release.table("facts").collect().equals(table(built, "facts"))
        assert "horse" not in repr(release)


@pytest.mark.parametrize("command", ["serve", "explore"])
def test_listening_beyond_loopback_needs_a_password(built, cli, command):
    result = cli(command, "--host", "0.0.0.0", "--data", built)
    assert (result.returncode, "needs a password" in result.stderr) == (1, True)
