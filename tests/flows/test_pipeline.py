"""The whole flow, on a real Prefect server with real models."""

import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import relgrams
from relgrams.errors import RelgramsError
from relgrams.schemas.catalogue import TABLES
from tests import newsroom
from tests.running import QUICK_OPTIONS, contents, pointer, run, table

PROMISED = (
    "documents rejects sentences extractions tuples unigram_counts bigram_counts graph_edges templates "
    "template_tuples template_slots event_arguments mentions entities relations relation_paths facts"
).split()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def test_every_stage_gives_rows(built):
    assert [name for name in PROMISED if table(built, name).is_empty()] == []
    documents = table(built, "documents")
    assert documents.height == 161
    reprint, first = (
        documents.row(by_predicate=pl.col("source_id") == name, named=True) for name in ("reprint", "a0")
    )
    assert reprint["duplicate_of"] == first["doc_id"]
    assert table(built, "rejects").select("source", "source_id").rows() == [("wire/later.jsonl", "blank")]


def test_the_files_are_what_the_manifest_says_in_four_readers(built):
    folder = built / "releases" / pointer(built)
    for entry in json.loads((folder / "datapackage.json").read_text())["resources"]:
        file = folder / entry["path"]
        assert (entry["bytes"], entry["hash"]) == (
            file.stat().st_size,
            f"sha256:{hashlib.sha256(file.read_bytes()).hexdigest()}",
        )
        if file.suffix == ".parquet":
            readers = (
                pl.read_parquet,
                pq.read_table,
                pd.read_parquet,
                lambda path: duckdb.read_parquet(path).fetchall(),
            )
            assert {len(reader(str(file))) for reader in readers} == {entry["rows"]}


def test_the_release_says_how_it_was_made_and_names_no_local_path(built):
    release = relgrams.open(built)
    about = release.manifest["relgrams"]
    assert (about["format_version"], about["seed"], about["settings"]["world"]["sweeps"]) == (1, 0, 16)
    assert about["libraries"]["polars"] == pl.__version__
    assert "en_core_web_sm" in about["models"]
    assert about["tables"]["sentences"]["lineage"]["stage"] == "normalize"
    assert "extractions" in about["tables"]["bigram_counts"]["lineage"]["inputs"]
    folder = built / "releases" / release.version
    card = (folder / "README.md").read_text()
    assert all(f"`{column.name}`" in card for name in release.tables for column in TABLES[name].columns)
    assert json.loads((folder / "validation.json").read_text())["tables"].keys() >= set(release.tables)
    texts = [file.read_text() for file in folder.glob("*.*") if file.suffix != ".parquet"]
    assert not any(
        "pytest-" in text
        for text in [*texts, *(table(built, name).write_ndjson() for name in ("documents", "rejects"))]
    )


def test_a_secret_in_a_url_reaches_no_file_log_or_prefect_record(data, built, tmp_path, capfd):
    newsroom.save(tmp_path / "site/news.jsonl", [{"text": "The ferry left the harbour."}, {"text": ""}])
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    run(data, f"http://desk:hunter22@127.0.0.1:{server.server_port}/news.jsonl?token=hunter22")
    server.shutdown()
    assert table(data, "documents").height == 162
    stored = [
        file.read_bytes()
        for file in [*data.rglob("*.json"), *built.parent.parent.glob("prefect0/prefect/prefect.db*")]
    ]
    stored += [
        pl.read_parquet(file).write_ndjson().encode() for file in data.glob("artifacts/*/*/re*.parquet")
    ]
    assert any(b'"<Job>"' in content for content in stored)
    assert not any(b"hunter22" in content for content in [*stored, "".join(capfd.readouterr()).encode()])


def test_a_second_run_does_no_work_and_makes_no_release(data, archive):
    before = {
        path: path.stat().st_mtime_ns for path in data.rglob("*") if path.is_file() and path.name != "lock"
    }
    outcome, tally = run(data, archive)
    assert (outcome.status, dict(tally.built)) == ("unchanged", {})
    assert {
        path: path.stat().st_mtime_ns for path in data.rglob("*") if path.is_file() and path.name != "lock"
    } == before


def test_a_changed_setting_rebuilds_only_the_stage_that_reads_it(data, archive):
    outcome, tally = run(data, archive, settings={"world.sweeps": 20})
    assert (outcome.status, set(tally.built)) == ("published", {"infer"})
    assert (outcome.release / "extractions.parquet").samefile(
        next(data.glob("artifacts/normalize/*/extractions.parquet"))
    )


def test_batches_in_another_order_give_the_same_bytes_and_parse_each_text_once(built, archive, tmp_path):
    folder, data = tmp_path / "wire", tmp_path / "data"
    folder.mkdir()
    for name in ("later.jsonl", "january.jsonl"):
        (folder / name).write_bytes((archive / name).read_bytes())
        _, tally = run(data, folder)
    assert (tally.built["annotate"], tally.reused["annotate"]) == (1, 1)
    assert pl.read_parquet(data / "artifacts/ingest/*/texts.parquet")["text_id"].is_unique().all()
    assert contents(data) == contents(built)


def test_a_large_corpus_is_published_in_parts_with_the_same_rows(data, archive, monkeypatch):
    whole = table(data, "extractions")
    monkeypatch.setattr("relgrams.corpus.normalize.DOCUMENTS_A_PART", 70)
    outcome, _ = run(data, archive, redo=["normalize"])
    assert len(list((outcome.release / "extractions").glob("*.parquet"))) == 3
    assert table(data, "extractions").equals(whole)


def test_a_corpus_with_text_but_no_tuple_is_not_published(prefect, tmp_path):
    file = newsroom.save(tmp_path / "menu.jsonl", [{"text": "Markets and Commodities"}])
    with pytest.raises(RelgramsError, match=r"extractions(.|\n)*a corpus with text has a tuple"):
        run(tmp_path / "data", file)
    assert not (tmp_path / "data/releases").exists()


def test_a_store_with_no_article_publishes_empty_tables_and_its_rejects(prefect, cli, tmp_path):
    result = cli("run", newsroom.save(tmp_path / "blank.jsonl", [{"text": " "}]), *QUICK_OPTIONS)
    assert "Read 0 articles" in result.stdout, result.stderr
    assert table(tmp_path / "relgrams-data", "rejects").height == 1


def test_a_release_without_wording_quotes_no_article(data, archive):
    outcome, tally = run(data, archive, settings={"publish.wording": False})
    release = relgrams.open(data)
    everything = "".join(table(data, name).write_ndjson() for name in release.tables)
    everything += "".join(
        file.read_text() for file in outcome.release.glob("*.*") if file.suffix != ".parquet"
    )
    assert not tally.built
    assert table(data, "sentences").height == 161 * 6
    for wording in ("exploded near the", "Bombing in", "praised the", "a profit of"):
        assert wording not in everything
    assert release.next("bomb; explode near; ?").height
