"""Looking after releases: holding back, rolling back, comparing, cleaning and forgetting."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import polars as pl
import pytest

import relgrams
from relgrams.errors import RelgramsError
from tests import newsroom
from tests.running import QUICK_OPTIONS, contents, pointer, run, table


def rows_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def webhook(prefect):
    """A notification block that posts to a server of the test's own. Yields the messages."""
    from prefect.blocks.notifications import CustomWebhookNotificationBlock

    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(200)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Listener)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    CustomWebhookNotificationBlock(name="desk", url=url, json_data={"text": "{{body}}"}).save(
        "desk", overwrite=True
    )
    yield heard
    server.shutdown()


def test_a_new_release_can_be_compared_rolled_back_accepted_and_cleaned(data, archive, cli, tmp_path):
    first = pointer(data)
    more = newsroom.save(tmp_path / "more.jsonl", newsroom.articles(4, seed=1, prefix="b"))
    second = run(data, more)[0].release.name
    changes = {row["table"]: row for row in rows_of(cli("diff", "--data", data, "--json"))}
    assert changes["documents"] == {
        "table": "documents",
        "before": 161,
        "after": 165,
        "added": 4,
        "removed": 0,
        "changed": 0,
    }
    ids = table(data, "id_changes").filter(kind="template")
    assert set(ids["previous_id"].drop_nulls()) == set(
        relgrams.open(data, first).table("templates").collect()["template_id"]
    )
    assert set(ids.drop_nulls()["id"]) == set(table(data, "templates")["template_id"])

    assert cli("rollback", "--data", data).returncode == 0
    assert run(data, archive, more)[0].status == "rolled back"
    assert cli("clean", "--keep", 1, "--data", data).returncode == 0
    listed = rows_of(cli("releases", "--data", data, "--json"))
    assert [(row["version"], row["status"]) for row in listed] == [(second, "rolled back"), (first, "latest")]
    assert rows_of(cli("diff", "--data", data, "--json"))[0]["added"] == 4
    assert cli("verify", "--data", data).returncode == 0

    assert cli("accept", "--data", data).returncode == 0
    assert cli("clean", "--keep", 1, "--data", data).returncode == 0
    assert [path.name for path in (data / "releases").glob("*/")] == [second] == [pointer(data)]
    assert len(list(data.glob("artifacts/normalize/*"))) == 1
    outcome, tally = run(data, archive, more)
    assert (outcome.status, dict(tally.built)) == ("unchanged", {})


def test_a_collapse_is_held_back_with_a_notification_until_it_is_accepted(data, cli, webhook, tmp_path):
    before = pointer(data)
    menus = [
        {"text": "\n\n".join(f"Markets and Commodities {n}{m}" for m in "abcdefghij")} for n in range(250)
    ]
    file = newsroom.save(tmp_path / "menus.jsonl", menus)
    for _ in range(2):
        with pytest.raises(RelgramsError, match="held back: tuples per sentence fell"):
            run(data, file, settings={"publish.notify": "custom-webhook/desk"})
    assert pointer(data) == before
    assert [message.count("relgrams accept") for message in webhook] == [1, 1]
    assert rows_of(cli("diff", "--data", data, "--json"))[0]["added"] == 250
    assert cli("accept", "--data", data).returncode == 0
    assert table(data, "documents").height == 411


def test_a_source_that_is_down_deletes_nothing_and_says_so(data, archive, webhook, tmp_path):
    before = contents(data)
    sources = {"wire": {"path": str(archive)}, "gone": {"path": str(tmp_path / "unmounted")}}
    with pytest.raises(RelgramsError, match="The source gone was not read"):
        run(data, settings={"sources": sources, "publish.notify": "custom-webhook/desk"})
    assert contents(data) == before
    assert len(webhook) == 1


def test_a_bad_file_holds_back_no_other_and_a_whole_file_can_be_forgotten(data, cli, tmp_path):
    folder = tmp_path / "drop"
    newsroom.save(folder / "b.jsonl", newsroom.articles(3, seed=2, prefix="c"))
    newsroom.save(folder / "copy.jsonl", newsroom.articles(4, seed=2, prefix="c"))
    (folder / "a.csv").write_text("error,code\nupstream timeout,504\n")
    with pytest.raises(RelgramsError, match=r"drop/a\.csv"):
        run(data, settings={"sources": {"drop": {"path": str(folder)}}})
    assert table(data, "documents").filter(source="drop/b.jsonl").height == 3
    assert (
        "Withdrew 1 document." in cli("forget", "drop/copy.jsonl", "--data", data, QUICK_OPTIONS[-1]).stderr
    )
    assert table(data, "documents").filter(source="drop/b.jsonl").height == 3


SECRET = {"id": "leak", "title": "Quillfeather sued", "text": "Ivo Quillfeather sued Calder Corp in Oslo."}


def traces(data):
    texts = {path: pl.read_parquet(path).write_ndjson() for path in data.rglob("*.parquet")}
    texts |= {path: path.read_text() for path in data.rglob("*.json")}
    return [path for path, text in texts.items() if "quillfeather" in text.lower()]


def test_a_purge_in_a_rolled_back_store_leaves_no_trace_and_publishes_nothing_else(data, cli, tmp_path):
    run(data, newsroom.save(tmp_path / "more.jsonl", [SECRET]))
    run(data, newsroom.save(tmp_path / "bad.jsonl", [{"id": "bad", "text": "The server failed."}]))
    assert cli("rollback", "--data", data).returncode == 0
    assert traces(data)
    result = cli("forget", "leak", "--purge", "--data", data, *QUICK_OPTIONS[-1:])
    assert "still rolled back" in result.stderr
    assert traces(data) == []
    documents = table(data, "documents")
    assert (documents.height, "bad" in documents["source_id"]) == (161, False)
    assert cli("verify", "--data", data).returncode == 0
    assert cli("accept", "--data", data).returncode == 0
    assert table(data, "rejects").filter(source_id="leak")["reason"].to_list() == ["withdrawn"]
    assert table(data, "documents").height == 162


def test_accept_after_a_mended_file_keeps_the_release_that_the_sources_now_give(data, cli, tmp_path):
    file, rows = tmp_path / "export.jsonl", newsroom.articles(2, seed=3, prefix="d")
    good = run(data, newsroom.save(file, rows))[0].release.name
    run(data, newsroom.save(file, [row | {"text": f"{row['text']} The server failed."} for row in rows]))
    assert cli("rollback", "--data", data).returncode == 0
    run(data, newsroom.save(file, rows))
    assert cli("accept", "--data", data).returncode == 0
    assert contents(data)["sentences.parquet"] == contents(data, good)["sentences.parquet"]


def test_a_flipped_byte_is_reported_and_then_healed(data, archive, cli):
    before = contents(data)
    for file in (
        next(data.glob("artifacts/count/*/layer_tuples.parquet")),
        data / "releases" / pointer(data) / "layer_tuples.parquet",
    ):
        damaged = bytearray(file.read_bytes())
        damaged[len(damaged) // 2] ^= 1
        file.write_bytes(damaged)
    result = cli("verify", "--data", data)
    assert (result.returncode, "tuples.parquet" in result.stderr) == (1, True)
    outcome, tally = run(data, archive)
    assert (outcome.status, set(tally.built), contents(data)) == ("unchanged", {"count"}, before)
    assert cli("verify", "--data", data).returncode == 0


def test_a_store_from_a_newer_version_is_refused(data, archive, cli):
    for file in (data / "store.json", data / "releases" / pointer(data) / "datapackage.json"):
        file.write_text(file.read_text().replace('"format_version": 2', '"format_version": 99'))
    for command in (("run", archive, *QUICK_OPTIONS), ("sql", "SELECT 1"), ("releases",), ("clean",)):
        result = cli(*command, "--data", data)
        assert (result.returncode, "from a newer relgrams" in result.stderr) == (1, True)
