"""A store that an earlier version wrote opens whole, and takes new articles.

Each `format-N.tar.xz` is the store of the first 24 articles of `tests.newsroom`, less Prefect's history. It is never
made again: a new format adds a store of its own.
"""

import tarfile
from pathlib import Path

import pytest

import relgrams
from tests import newsroom
from tests.running import QUICK_OPTIONS, run, table


@pytest.mark.parametrize(
    "packed", sorted(Path(__file__).parent.glob("format-*.tar.xz")), ids=lambda path: path.name
)
def test_a_released_store_opens_whole_and_goes_on(packed, prefect, cli, tmp_path):
    with tarfile.open(packed) as archive:
        archive.extractall(tmp_path, filter="data")
    data = tmp_path / "relgrams-data"
    release = relgrams.open(data)
    for name in release.tables:
        assert release.table(name).collect().height == release.manifest["relgrams"]["tables"][name]["rows"]
    assert release.sql("SELECT count(*) FROM facts").item()
    assert cli("verify").returncode == 0

    documents = table(data, "documents")
    run(data, newsroom.save(tmp_path / "more.jsonl", [{"id": "new", "text": "The ferry left the harbour."}]))
    assert table(data, "documents").remove(source_id="new").select(documents.columns).equals(documents)
    assert (
        relgrams.open(data, release.version).sql("SELECT count(*) FROM documents").item() == documents.height
    )
    assert relgrams.open(data).next("police; arrest; ?").height
    assert cli("verify", release.version).returncode == 0
    assert relgrams.open(data).manifest["relgrams"]["previous"] == release.version

    # `forget` takes the settings that the latest release records, which an earlier version wrote.
    assert cli("rollback").returncode == 0
    result = cli("forget", documents["doc_id"][0], QUICK_OPTIONS[-1])
    assert result.returncode == 0, result.stderr
    assert table(data, "documents")["doc_id"].equals(documents["doc_id"][1:])
