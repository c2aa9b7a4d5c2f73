"""Real processes that die, run out of disk or collide. Readers see a whole release, and no work is lost."""

import json
import multiprocessing
import os
import resource
import signal
import sys
from datetime import date
from importlib import import_module
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import relgrams
from relgrams.store.releases import faults
from tests import newsroom
from tests.running import QUICK_OPTIONS, contents, pointer, run, table

pytestmark = pytest.mark.slow

# Forked from a process that has imported these, a run starts in two seconds rather than in ten.
# Polars must not be among them: its threads do not survive a fork.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    [
        *(
            "prefect.flow_engine",
            "prefect.task_engine",
            "prefect.artifacts",
            "prefect.runtime",
            "prefect_dask",
        ),
        *("great_expectations", "spacy", "numba", "scipy.stats", "markov_clustering", "pytest"),
    ]
)

# One of each kind of stage, since those of a kind are stored alike, and then every step of publishing.
STEPS = {
    "ingest",
    "ledger.json",
    "annotate",
    "fit_names",
    "resolve",
    "count",
    "drafts",
    "held",
    "releases",
    "latest.json",
}


def start(prefect, target, *arguments):
    process = PROCESSES.Process(target=_in_child, args=(prefect, target, arguments))
    process.start()
    return process


def _in_child(prefect, target, arguments):
    import_module("relgrams.gc_tuning")
    from prefect.settings import temporary_settings

    with temporary_settings(
        {"api.url": prefect["PREFECT_API_URL"], "api.auth_string": prefect["PREFECT_API_AUTH_STRING"]}
    ):
        target(*arguments)


def assert_whole(data):
    release = relgrams.open(data)
    assert faults(Path(release.location)) == {}
    assert (
        release.table("documents").collect().height == release.manifest["relgrams"]["measures"]["documents"]
    )
    return release.version


def run_until_a_new_step(data, archive, log):
    """Die just before the first rename of a kind that no earlier run died at, with a draft on disk."""
    survived, replace = log.read_text().split(), Path.replace

    def fatal(draft, target):
        top, *rest = target.relative_to(data).parts
        step = rest[0] if top == "artifacts" or rest == ["latest.json"] else top
        if step in STEPS and step not in survived and (top != "drafts" or target.name == "datapackage.json"):
            log.write_text(" ".join([*survived, step]))
            os.kill(os.getpid(), signal.SIGKILL)
        return replace(draft, target)

    Path.replace = fatal
    run(data, archive)


def test_a_run_killed_at_each_kind_of_step_ends_as_a_clean_one_and_redoes_nothing(
    prefect, built, archive, tmp_path
):
    data, folder, log = tmp_path / "data", tmp_path / "wire", tmp_path / "log"
    newsroom.save(folder / "january.jsonl", newsroom.articles(8))
    old = run(data, folder)[0].release.name
    for file in archive.iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    log.touch()
    finished = {}
    while True:
        process = start(prefect, run_until_a_new_step, data, folder, log)
        process.join(300)
        for record in data.glob("artifacts/*/*/artifact.json"):
            assert finished.setdefault(record, record.stat().st_mtime_ns) == record.stat().st_mtime_ns
        if process.exitcode == 0:
            break
        assert (process.exitcode, assert_whole(data)) == (-signal.SIGKILL, old)
    assert set(log.read_text().split()) == STEPS
    assert assert_whole(data) != old
    assert contents(data) == contents(built)
    assert not list(data.glob("drafts/*"))


def run_out_of_room(data, file, errors):
    from relgrams.cli.main import main

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
    sys.argv, sys.stderr = (
        ["relgrams", "run", str(file), "--data", str(data), *QUICK_OPTIONS],
        errors.open("w", buffering=1),
    )
    main()


def test_a_write_that_fails_halfway_gives_one_message_and_leaves_the_release_whole(prefect, data, tmp_path):
    old, errors = pointer(data), tmp_path / "errors"
    file = newsroom.save(tmp_path / "more.jsonl", newsroom.articles(2, seed=2, prefix="b"))
    process = start(prefect, run_out_of_room, data, file, errors)
    process.join(300)
    assert (process.exitcode, assert_whole(data)) == (1, old)
    assert "File too large" in errors.read_text().splitlines()[-1]
    assert "Traceback" not in errors.read_text()
    outcome, tally = run(data, file)
    assert (outcome.status, tally.built["annotate"]) == ("published", 0)


def run_sources(data, archive, period):
    run(data, settings={"sources.wire.path": str(archive)}, period=period)


def test_a_daily_run_and_a_backfill_at_once_end_as_one_clean_run_while_a_reader_reads(
    prefect, built, archive, tmp_path
):
    data = tmp_path / "data"
    backfill = start(prefect, run_sources, data, archive, (date(2024, 1, 3), date(2024, 1, 9)))
    daily = start(prefect, run_sources, data, archive, None)
    seen = set()
    while backfill.is_alive() or daily.is_alive():
        if (data / "releases/latest.json").exists():
            seen.add(assert_whole(data))
        daily.join(0.05) if daily.is_alive() else backfill.join(0.05)
    assert (backfill.exitcode, daily.exitcode, bool(seen)) == (0, 0, True)
    assert contents(data) == contents(built)


def sabotage(once):
    """Make this worker die on a text that says so, and on the first shard that any worker meets."""
    from relgrams.annotation import annotate

    real = annotate.annotate

    def fatal(texts, *arguments, **options):
        try:
            Path(once).unlink()
        except FileNotFoundError:
            if not texts["text"].str.contains("poison").any():
                return real(texts, *arguments, **options)
        return os.kill(os.getpid(), signal.SIGKILL)

    annotate.annotate = fatal


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler and two worker processes. Yields its address, and a file whose presence kills one worker."""
    from relgrams.tasks.workers import local_cluster

    once = tmp_path_factory.mktemp("cluster") / "once"
    config = {
        "distributed.worker.multiprocessing-method": "forkserver",
        "distributed.scheduler.allowed-failures": 1,
    }
    preload = f"def dask_setup(worker):\n    from {__name__} import sabotage\n    sabotage({str(once)!r})\n"
    with dask.config.set(config), LocalCluster(**local_cluster(2), preload=[preload]) as running:
        yield running.scheduler_address, once


def test_a_cluster_gives_the_same_tables_though_a_worker_is_killed(
    prefect, built, archive, cluster, tmp_path, monkeypatch
):
    address, once = cluster
    once.touch()
    monkeypatch.setattr("relgrams.store.batches.SHARD_CHARACTERS", 12_000)
    with Client(address, set_as_default=False) as client:
        client.get_task_stream()
        _, tally = run(tmp_path / "data", archive, settings={"resources.cluster": address})
        ran = json.dumps([task["key"] for task in client.get_task_stream()])
    assert not once.exists()
    assert tally.built["annotate"] == 5
    assert [task for task in ("write_range", "run_chain", "_make_one") if task not in ran] == []
    assert contents(tmp_path / "data") == contents(built)


def test_a_document_that_crashes_its_worker_goes_to_rejects(data, cluster, tmp_path):
    rows = [
        {"id": "bad", "text": "The poison reached the river."},
        {"id": "good", "text": "The ferry left the harbour."},
    ]
    file = newsroom.save(tmp_path / "more.jsonl", rows)
    run(data, file, settings={"resources.cluster": cluster[0]})
    assert "crashed" in table(data, "rejects").filter(source_id="bad")["reason"].item()
    assert table(data, "documents").filter(source_id="good").height == 1
    assert run(data, file)[0].status == "unchanged"
