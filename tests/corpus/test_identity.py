"""Which records are one document, through the real intake."""

import itertools
import shutil
from contextlib import suppress
from datetime import date

import polars as pl
import pytest

from relgrams.corpus.identity import identify
from relgrams.errors import RelgramsError
from relgrams.ids import content_id, digest
from relgrams.settings import load_settings
from relgrams.store.layout import Store
from relgrams.store.purge import scrub, withdraw
from relgrams.store.sources import given_path, given_source
from relgrams.tasks.validated import open_intake
from tests.newsroom import save

FERRY, STRIKE, STORM, VOTE = (
    "The ferry left the harbour.",
    "The union called off the strike.",
    "The storm damaged the pier.",
    "The council approved the budget.",
)


class Shelf:
    """A store that takes files in, and runs no model."""

    def __init__(self, folder):
        self.store = Store(folder).create()

    def add(self, *paths, period=None, stable_ids=False, settings=None):
        """With no paths, reads the configured sources."""
        intake, chosen = open_intake(self.store), load_settings(None, settings)
        sources = [given_path(str(path), chosen, stable_ids=stable_ids) for path in paths]
        for source in sources or [given_source(name, chosen) for name in chosen.sources]:
            intake.add(source, period=period, again=False, progress=lambda count: None)
        intake.finish()
        scrub(intake)
        intake.ledger.save(self.store)
        return self

    def forget(self, *ids, purge=False):
        intake = open_intake(self.store)
        withdraw(intake, ids, purge=purge)
        intake.ledger.save(self.store)

    def tables(self):
        intake = open_intake(self.store)
        ledger = {name: frame.lazy() for name, frame in intake.ledger.frames().items()}
        found = identify(intake.tables()["records"].scan(), **ledger)
        articles = found["articles"].join(intake.tables()["texts"].scan().collect(), on="text_id")
        return articles.select("doc_id", "source", "source_id", "text").sort("doc_id"), found["rejects"]

    def texts(self):
        return sorted(self.tables()[0]["text"])


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "store")


def numbered(*texts):
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


def test_daily_exports_that_number_their_rows_alike_keep_every_article(shelf, tmp_path):
    save(tmp_path / "wire/mon.jsonl", numbered(FERRY, STRIKE))
    save(tmp_path / "wire/tue.jsonl", numbered(STORM, VOTE))
    assert shelf.add(tmp_path / "wire").texts() == sorted([FERRY, STRIKE, STORM, VOTE])


def test_an_export_overwritten_with_other_articles_loses_none(shelf, tmp_path):
    shelf.add(save(tmp_path / "export.jsonl", numbered(FERRY, STRIKE)))
    shelf.add(save(tmp_path / "export.jsonl", numbered(STORM, VOTE)))
    assert shelf.texts() == sorted([FERRY, STRIKE, STORM, VOTE])


def test_a_corrected_row_replaces_its_earlier_text_and_keeps_its_id(shelf, tmp_path):
    before = shelf.add(save(tmp_path / "news.jsonl", numbered(FERRY, STRIKE))).tables()[0]
    after = shelf.add(save(tmp_path / "news.jsonl", numbered(FERRY, STORM))).tables()[0]
    assert sorted(after["text"]) == sorted([FERRY, STORM])
    assert after["doc_id"].equals(before["doc_id"])


def test_a_corrected_row_with_no_id_is_known_by_its_title_and_date(shelf, tmp_path):
    for text in (FERRY, STORM):
        shelf.add(save(tmp_path / "news.jsonl", [{"title": "Port", "date": "2024-01-05", "text": text}]))
    assert shelf.texts() == [STORM]


def test_files_of_one_name_in_two_folders_never_overwrite_each_other(tmp_path):
    files = [
        save(tmp_path / "2023/news.jsonl", numbered(FERRY)),
        save(tmp_path / "2024/news.jsonl", numbered(STORM)),
    ]
    one, other = (
        Shelf(tmp_path / f"s{n}").add(a).add(b).tables()[0] for n, (a, b) in enumerate([files, files[::-1]])
    )
    assert one.equals(other)
    assert sorted(one["source"]) == ["2023/news.jsonl", "2024/news.jsonl"]


def test_a_file_that_has_moved_is_the_same_file(shelf, tmp_path):
    before = shelf.add(save(tmp_path / "here/news.jsonl", numbered(FERRY))).tables()[0]
    shutil.move(tmp_path / "here", tmp_path / "there")
    assert shelf.add(tmp_path / "there/news.jsonl").tables()[0].equals(before)


def test_a_file_and_its_folder_give_what_the_folder_alone_gives(shelf, tmp_path):
    file = save(tmp_path / "wire/mon.jsonl", numbered(FERRY, STRIKE))
    alone = Shelf(tmp_path / "other").add(file.parent).tables()[0]
    assert shelf.add(file).add(file.parent).add(file).tables()[0].equals(alone)


def test_the_later_update_wins_in_every_order_of_arrival(tmp_path):
    url = "https://example.org/ferry"
    files = [
        save(tmp_path / "a.jsonl", [{"id": url, "updated": "2024-03-02T10:00:00Z", "text": STORM}]),
        save(tmp_path / "b.jsonl", [{"id": url, "updated": "2024-03-01T10:00:00Z", "text": FERRY}]),
        save(tmp_path / "c.jsonl", [{"id": url, "text": VOTE}]),
    ]
    for number, order in enumerate(itertools.permutations(files)):
        shelf = Shelf(tmp_path / f"s{number}")
        for file in order:
            shelf.add(file)
        articles, rejects = shelf.tables()
        assert articles["text"].to_list() == [STORM]
        assert rejects["reason"].str.contains("later revision in a.jsonl").to_list() == [True, True]


def test_stable_ids_hold_across_a_sources_files_but_not_across_sources(shelf, tmp_path):
    save(tmp_path / "wire/1.jsonl", numbered(FERRY))
    save(tmp_path / "wire/2.jsonl", numbered(STORM))
    save(tmp_path / "paper/1.jsonl", numbered(VOTE))
    sources = {name: {"path": str(tmp_path / name), "stable_ids": True} for name in ("wire", "paper")}
    assert shelf.add(settings={"sources": sources}).texts() == sorted([STORM, VOTE])


def test_a_file_that_comes_back_empty_deletes_nothing(shelf, tmp_path):
    shelf.add(save(tmp_path / "wire/feed.jsonl", numbered(FERRY, STRIKE)).parent)
    shelf.add(save(tmp_path / "wire/feed.jsonl", []).parent)
    assert shelf.texts() == sorted([FERRY, STRIKE])


def test_a_file_that_only_grows_is_held_once(shelf, tmp_path):
    for count in (1, 2, 3):
        shelf.add(save(tmp_path / "log.jsonl", numbered(FERRY, STRIKE, STORM)[:count]))
    assert open_intake(shelf.store).tables()["records"].rows == 3


def test_a_backfill_takes_only_its_dates_and_twice_adds_nothing(shelf, tmp_path):
    rows = [
        {"id": n, "date": f"2024-0{n}-15", "text": text} for n, text in enumerate([FERRY, STRIKE, STORM], 1)
    ]
    file = save(tmp_path / "news.jsonl", rows)
    february = (date(2024, 2, 1), date(2024, 2, 29))
    assert shelf.add(file, period=february).add(file, period=february).texts() == [STRIKE]
    articles, rejects = shelf.add(file, period=(date(2024, 2, 10), date(2024, 3, 31))).tables()
    assert (sorted(articles["text"]), rejects.height) == (sorted([STRIKE, STORM]), 0)
    assert shelf.add(file).tables()[0].equals(Shelf(tmp_path / "clean").add(file).tables()[0])


def test_reading_a_file_with_the_right_column_replaces_the_wrong_reading(shelf, tmp_path):
    file = save(tmp_path / "news.jsonl", [{"text": FERRY, "story": STORM}])
    assert shelf.add(file).add(file, settings={"reading.text_column": "story"}).texts() == [STORM]


def test_a_source_that_fails_halfway_adds_nothing(shelf, tmp_path):
    save(tmp_path / "wire/a.jsonl", numbered(FERRY))
    save(tmp_path / "wire/b.jsonl", [{"date": "01/02/2024", "text": STORM}])
    with pytest.raises(RelgramsError, match=r"b\.jsonl"):
        shelf.add(tmp_path / "wire")
    assert shelf.texts() == []


def test_a_source_that_fails_takes_nothing_from_the_sources_around_it(shelf, tmp_path):
    files = [
        save(tmp_path / "a.jsonl", numbered(FERRY)),
        save(tmp_path / "b.jsonl", [{"date": "01/02/2024", "text": STORM}]),
        save(tmp_path / "c.jsonl", numbered(VOTE, FERRY)),
    ]
    intake = open_intake(shelf.store)
    for file in files:
        with suppress(RelgramsError):
            intake.add(given_path(str(file), load_settings()), period=None, again=False, progress=print)
    intake.finish()
    intake.ledger.save(shelf.store)
    assert shelf.texts() == sorted([FERRY, FERRY, VOTE])


def test_a_withdrawn_document_stays_out_when_revised_or_reached_by_another_path(shelf, tmp_path):
    file = save(tmp_path / "wire/news.jsonl", numbered(FERRY, STRIKE))
    shelf.add(file).forget("2")
    assert shelf.add(file.parent).texts() == [FERRY]
    assert shelf.add(save(file, numbered(FERRY, STORM)).parent).texts() == [FERRY]


def test_an_id_that_names_two_documents_or_none_withdraws_nothing(shelf, tmp_path):
    shelf.add(save(tmp_path / "a.jsonl", numbered(FERRY, VOTE)), save(tmp_path / "b.jsonl", numbered(STORM)))
    for ids, message in [(("2", "1"), "names 2 documents"), (("2", "9"), "no document")]:
        with pytest.raises(RelgramsError, match=message):
            shelf.forget(*ids)
    assert len(shelf.texts()) == 3


def test_a_damaged_shard_is_read_again_or_named_but_never_lost_in_silence(shelf, tmp_path):
    first, second = save(tmp_path / "a.jsonl", numbered(FERRY)), save(tmp_path / "b.jsonl", numbered(STORM))
    shelf.add(first)
    next(shelf.store.artifacts.glob("ingest/*/texts.parquet")).write_bytes(b"rot")
    with pytest.raises(RelgramsError, match=r"copy of a\.jsonl is damaged"):
        shelf.add(second)
    assert shelf.add(first, second).texts() == sorted([FERRY, STORM])


def test_ids_are_the_same_under_every_library_version():
    frame = pl.DataFrame({"arg1": ["police", None], "rel": "arrest", "arg2": "driver"})
    assert frame.select(content_id("arg1", "rel", "arg2")).to_series().to_list() == [
        3078384237901899321,
        3180794761070348433,
    ]
    assert digest(FERRY) == "298d3d32c7f0ded1b4252ff8626f9e74"
