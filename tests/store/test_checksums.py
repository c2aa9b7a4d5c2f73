"""A store hashes a file again only when it may have changed."""

import hashlib
import os
import time

import pytest

from relgrams.store import checksums
from relgrams.store.checksums import checksum, remembered_in


@pytest.fixture
def file(tmp_path):
    """A file whose checksum is remembered in `record.json`."""
    path = tmp_path / "part.parquet"
    path.write_bytes(b"old")
    os.utime(path, (1000, 1000))
    with remembered_in(tmp_path / "record.json"):
        checksum(path)
        os.link(path, tmp_path / "link")
    return path


def hashes_needed(file, monkeypatch):
    hashed, real = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *given: hashed.append(given) or real(*given))
    with remembered_in(file.with_name("record.json")):
        assert checksum(file) == "sha256:" + hashlib.sha256(file.read_bytes()).hexdigest()
    return len(hashed)


def test_neither_an_untouched_file_nor_its_link_is_hashed_again(file, monkeypatch):
    assert [hashes_needed(path, monkeypatch) for path in (file, file.with_name("link"))] == [0, 0]


def test_a_write_is_noticed_though_size_and_date_are_as_they_were(file, monkeypatch):
    before = file.stat().st_ctime_ns
    while file.stat().st_ctime_ns == before:
        file.write_bytes(b"new")
    os.utime(file, (1000, 1000))
    assert hashes_needed(file, monkeypatch) == 1


def test_every_file_is_hashed_again_within_a_month(file, monkeypatch):
    later = time.time() + 2 * checksums.TRUSTED_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert hashes_needed(file, monkeypatch) == 1


def test_a_damaged_record_counts_as_none(file, monkeypatch):
    file.with_name("record.json").write_text("[[")
    assert hashes_needed(file, monkeypatch) == 1
