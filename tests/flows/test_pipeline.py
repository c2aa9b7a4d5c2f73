"""The whole flow, on a real Prefect server with real models."""

import hashlib
import json
import shutil
import threading
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import relgrams
from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from tests import newsroom
from tests.running import QUICK_OPTIONS, contents, pointer, run, table

PROMISED = (
    "documents rejects sentences extractions layer_tuples layer_pairs graph_edges templates "
    "template_tuples template_slots event_arguments mentions entities relations relation_phrases facts"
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
    assert (about["format_version"], about["seed"], about["settings"]["world"]["sweeps"]) == (2, 0, 16)
    assert about["libraries"]["polars"] == pl.__version__
    assert "en_core_web_sm" in about["models"]
    assert about["tables"]["sentences"]["lineage"]["stage"] == "normalize"
    assert "extractions" in about["tables"]["layer_pairs"]["lineage"]["inputs"]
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
    def times():
        files = [
            path for path in data.rglob("*") if path.is_file() and path.name not in ("lock", "checksums.json")
        ]
        return {path: path.stat().st_mtime_ns for path in files if data / "prefect" not in path.parents}

    before = times()
    outcome, tally = run(data, archive)
    assert (outcome.status, dict(tally.built), times()) == ("unchanged", {}, before)


def test_a_changed_setting_rebuilds_only_the_stage_that_reads_it(data, archive):
    outcome, tally = run(data, archive, settings={"templates.events.min_confidence": 0.9})
    assert outcome.status == "published"
    assert {"find_events"} <= set(tally.built) <= {"find_events", "link_reports", "join_incidents"}
    assert (outcome.release / "extractions.parquet").samefile(
        next(data.glob("artifacts/resolve/*/extractions.parquet"))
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


@pytest.mark.slow
def test_a_new_day_rebuilds_only_its_own_partition_and_refits_nothing(
    data, archive, monkeypatch, tmp_path, capfd, caplog
):
    whole = table(data, "sentences")
    monkeypatch.setattr("relgrams.store.partitions.SMALL_CORPUS", 100)
    monkeypatch.setattr("relgrams.store.partitions.PARTITION_DOCUMENTS", 70)
    monkeypatch.setattr("relgrams.tasks.stages.FEWEST_FOR_LOCAL_WORKERS", 2)
    spare = shutil.copytree(data, tmp_path / "spare")
    before, _ = run(data, archive)
    assert table(data, "sentences").sort("doc_id", "sentence_no").equals(whole)
    assert "Fitted anew on " in capfd.readouterr().err

    _, tally = run(spare, archive, settings={"resources.cluster": "local", "resources.workers": 2})
    assert "normalize, fit names: done" in capfd.readouterr().err
    assert (tally.built["fit_names"], tally.reused["fit_names"], len(tally.fitted)) == (1, 0, 5)
    assert contents(spare) == contents(data)
    assert "A worker failed" not in caplog.text

    news = [{"date": "2024-06-02", "text": "The ferry left the harbour."}]
    after, tally = run(data, archive, newsroom.save(tmp_path / "more.jsonl", news))
    parts = sorted(path.relative_to(after.release) for path in after.release.glob("extractions/*.parquet"))
    shared = [(before.release / part).samefile(after.release / part) for part in parts]
    assert len(parts) > 2
    assert shared == [True] * (len(parts) - 1) + [False]
    assert [tally.built[stage] for stage in ("normalize", "resolve", "fit_names")] == [1, 1, 0]
    assert "Nothing was refitted." in capfd.readouterr().err


def test_stages_over_the_whole_archive_give_the_same_bytes_in_little_memory(
    built, data, archive, monkeypatch
):
    from relgrams.buckets import Buckets

    counts, whole = [], Buckets.of

    def counted(buckets, *arguments, **options):
        counts.append(len(frames := list(whole(buckets, *arguments, **options))))
        return frames

    monkeypatch.setattr(Buckets, "of", counted)
    monkeypatch.setattr("relgrams.resources.Resources.memory_bytes", 30_000)
    run(data, archive, redo=["find_repeats", "list_entities", "join_incidents", "infer"])
    assert [count > 1 for count in counts] == [True] * 4
    assert contents(data) == contents(built)


def test_the_user_s_columns_and_the_publisher_reach_the_release(data, tmp_path):
    row = {
        "url": "https://www.example.org/ferry",
        "desk": "ports",
        "words": 5,
        "text": "The ferry left the harbour.",
    }
    run(data, newsroom.save(tmp_path / "more.jsonl", [row]))
    release = relgrams.open(data)
    assert release.sql("SELECT publisher, desk FROM documents WHERE words = 5").rows() == [
        ("example.org", "ports")
    ]
    (resource,) = (entry for entry in release.manifest["resources"] if entry["name"] == "documents")
    assert [field["name"] for field in resource["schema"]["fields"]] == table(data, "documents").columns


def test_a_text_that_breaks_any_stage_is_a_reject_and_stops_nothing(data, monkeypatch, tmp_path):
    from relgrams.store.stage import Stage

    texts = {name: f"The {name} reached the river." for name in ("acid", "oil", "dye", "barge")}
    ids, real = {name: digest(text) for name, text in texts.items()}, Stage.run

    def faulty(stage, **facilities):
        def holds(table, name):
            return stage.tables[table].scan().filter(text_id=ids[name]).collect().height

        if (stage.name == "sketch" and holds("texts", "acid")) or (
            stage.name == "resolve" and holds("documents", "oil")
        ):
            raise IndexError
        made = real(stage, **facilities)
        if stage.name == "normalize":
            made = {
                "sentences": made["sentences"].with_columns(
                    start=pl.when(text_id=ids["dye"]).then(-1).otherwise("start")
                )
            }
        return made

    monkeypatch.setattr(Stage, "run", faulty)
    file = newsroom.save(
        tmp_path / "more.jsonl", [{"id": name, "text": text} for name, text in texts.items()]
    )
    run(data, file)
    assert dict(table(data, "rejects").filter(source="more.jsonl").select("source_id", "reason").rows()) == {
        "acid": "extraction fails on this text, with IndexError",
        "oil": "resolve fails on this text, with IndexError",
        "dye": "its rows of sentences break a rule",
    }
    assert table(data, "documents").filter(source="more.jsonl")["source_id"].to_list() == ["barge"]
    outcome, tally = run(data, file)
    assert (outcome.status, dict(tally.built)) == ("unchanged", {})


def test_a_fault_that_any_text_meets_is_blamed_on_none(data, monkeypatch, tmp_path):
    file = newsroom.save(tmp_path / "more.jsonl", [{"text": "The ferry left the harbour."}])
    for broken, message in (
        ("sketches.content_id", "fail on every text"),
        ("normalize.pl", "has no attribute"),
    ):
        with monkeypatch.context() as patch, pytest.raises(Exception, match=message):
            patch.setattr(f"relgrams.corpus.{broken}", None)
            run(data, file)
    assert Ledger.load(Store(data)).failures == {}


def test_a_backfill_of_days_with_no_article_says_so_and_publishes_nothing(prefect, archive, tmp_path):
    with pytest.raises(RelgramsError, match="no article dated 1999-01-01 to 1999-01-02"):
        run(tmp_path / "data", archive, period=(date(1999, 1, 1), date(1999, 1, 2)))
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
