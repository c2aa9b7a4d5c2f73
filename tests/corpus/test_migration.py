"""The upgrade from format 1.

`hidden-by-format-1.tar.xz` holds the records that format 1 kept after two days of rolling files, repeated ids,
corrections and withdrawals; the files as they then were; and the `doc_id` of each text that it published.
"""

import json
import tarfile
from pathlib import Path

import pytest

from relgrams.store import ledger
from tests.corpus.shelf import Shelf
from tests.newsroom import save

HIDDEN = {
    "The ferry left the harbour.",
    "The union called off the strike.",
    "The museum opened a new wing.",
    "Rain flooded the valley.",
    "The bank cut its rates.",
}


@pytest.fixture
def shelf(tmp_path):
    with tarfile.open(Path(__file__).with_name("hidden-by-format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    stored = tmp_path / "relgrams-data/ledger.json"
    stored.write_text(stored.read_text().replace("/srv", str(tmp_path)))
    return Shelf(tmp_path / "relgrams-data")


@pytest.fixture
def published(shelf, tmp_path):
    """Less one text that had come back after its purge."""
    ids = json.loads((tmp_path / "published.json").read_text())
    del ids["Cy Vetch stole a boat."]
    return ids


def test_hidden_articles_return_and_published_ones_keep_their_ids_with_or_without_the_files(
    shelf, published, tmp_path
):
    without_files = shelf.ids()
    assert published.items() < without_files.items()
    assert without_files.keys() - published.keys() == HIDDEN
    assert set(shelf.tables()[0]["publisher"].drop_nulls()) == {"example.org"}
    shelf.add(tmp_path / "wire").publish()
    assert without_files.items() < shelf.ids().items()
    assert shelf.ids().keys() - without_files.keys() == {"The baker won a prize."}, (
        "format 1 erased it in error"
    )
    assert "Vetch" not in shelf.everything()


def test_a_withdrawn_text_stays_out_though_it_is_now_cleaned_otherwise_and_its_file_has_grown(
    shelf, tmp_path
):
    with (tmp_path / "wire/log.jsonl").open("a") as file:
        file.write('{"id": "d", "text": "The tide turned."}\n')
    shelf.add(tmp_path / "wire").publish()
    assert [text for text in shelf.texts() if "&" in text or "tide" in text] == ["The tide turned."]
    assert "Vetch" not in shelf.everything()


def test_later_corrections_reach_the_documents_of_format_1(shelf, published, tmp_path):
    pier, arrest = (
        "The storm closed both piers on Friday.",
        "Police arrested Ivo Lande on Monday over the fire at the mill.",
    )
    save(tmp_path / "wire/wed.jsonl", [{"url": "https://www.example.org/pier", "text": pier}])
    save(tmp_path / "wire/mended.jsonl", [{"id": 1, "text": arrest}])
    ids = shelf.add(tmp_path / "wire").ids()
    assert ids[arrest] == published[arrest.replace("Lande", "Lind")]
    assert ids[pier] == published["The storm closed the south pier on Friday."]


def test_an_upgrade_that_is_killed_starts_again(shelf, published, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ledger, "write_text", die)
        shelf.add()
    assert shelf.ids().keys() == published.keys() | HIDDEN
