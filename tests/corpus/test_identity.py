"""Which records are one document, through the real intake."""

import gzip
import itertools
import logging
import shutil
from datetime import date

import polars as pl
import pytest

from relgrams.corpus.preview import Preview
from relgrams.corpus.sources import given_path
from relgrams.errors import RelgramsError
from relgrams.ids import content_id, digest
from relgrams.reading.records import read_records
from tests.corpus.shelf import SETTINGS, Shelf
from tests.newsroom import save

FERRY, STRIKE, STORM, VOTE = (
    "The ferry left the harbour.",
    "The union called off the strike.",
    "The storm damaged the pier.",
    "The council approved the budget.",
)
WRONG, RIGHT = (
    f"Police arrested {name} on Monday over the fire at the mill." for name in ("Ivo Lund", "Ivo Lind")
)


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "store")


def numbered(*texts):
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


def test_daily_exports_that_number_their_rows_alike_keep_every_article(shelf, tmp_path):
    save(tmp_path / "wire/mon.jsonl", numbered(FERRY, STRIKE))
    save(tmp_path / "wire/tue.jsonl", numbered(STORM, VOTE))
    assert shelf.add(tmp_path / "wire").texts() == sorted([FERRY, STRIKE, STORM, VOTE])


@pytest.mark.parametrize(
    "tuesday",
    [
        numbered(STORM, VOTE),
        numbered(STORM),
        numbered(STRIKE, STORM),
        [{"id": 1, "title": "In brief", "text": STORM}, {"id": 2, "text": VOTE}],
    ],
    ids=["other articles", "one row", "a story carried over", "a recurring headline"],
)
def test_a_rolling_file_loses_no_article_and_moves_no_id(shelf, tmp_path, tuesday):
    monday = [{"id": 1, "title": "In brief", "text": FERRY}, {"id": 2, "text": STRIKE}]
    before = shelf.add(save(tmp_path / "latest.jsonl", monday)).ids()
    shelf.add(save(tmp_path / "latest.jsonl", tuesday))
    assert shelf.texts() == sorted({row["text"] for row in monday + tuesday})
    assert before.items() <= shelf.ids().items()


def test_a_daily_report_in_one_wording_is_a_new_article_each_day(shelf, tmp_path):
    for day, text in (("2024-01-05", WRONG), ("2024-01-06", RIGHT)):
        shelf.add(save(tmp_path / "latest.jsonl", [{"id": 1, "date": day, "text": text}]))
    assert shelf.texts() == [RIGHT, WRONG]


def test_corrected_rows_replace_their_earlier_texts_keep_their_ids_and_are_listed(shelf, tmp_path):
    mended = "The ferry left the old harbour."
    before = shelf.add(save(tmp_path / "news.jsonl", numbered(WRONG, FERRY))).ids()
    assert shelf.add(save(tmp_path / "news.jsonl", numbered(RIGHT, mended))).ids() == {
        RIGHT: before[WRONG],
        mended: before[FERRY],
    }
    assert shelf.tables()[1].sort("record_no").select("source_id", "reason", "replaced_by").rows() == [
        ("1", "replaced by a later revision in news.jsonl, line 1", before[WRONG]),
        ("2", "replaced by a later revision in news.jsonl, line 2", before[FERRY]),
    ]


@pytest.mark.parametrize(("second", "left"), [(RIGHT, [RIGHT]), (STORM, [WRONG, STORM])])
def test_with_no_id_a_title_and_date_replace_only_a_text_that_is_alike(shelf, tmp_path, second, left):
    for text in (WRONG, second):
        shelf.add(save(tmp_path / "news.jsonl", [{"title": "In brief", "date": "2024-01-05", "text": text}]))
    assert shelf.texts() == left


@pytest.mark.parametrize("stable_ids", [False, True])
@pytest.mark.parametrize("column", [{"id": "Norwire"}, {"url": "https://example.org/news"}])
def test_a_value_that_repeats_within_a_file_is_no_id(shelf, tmp_path, column, stable_ids):
    file = save(tmp_path / "news.jsonl", [column | {"text": text} for text in (FERRY, STRIKE, STORM)])
    assert shelf.add(file, stable_ids=stable_ids).texts() == sorted([FERRY, STRIKE, STORM])


def test_a_site_s_own_address_is_no_id(shelf, tmp_path):
    for day, text in enumerate((FERRY, STORM)):
        shelf.add(save(tmp_path / f"{day}.jsonl", [{"url": "https://example.org/", "text": text}]))
    assert shelf.texts() == sorted([FERRY, STORM])


@pytest.mark.parametrize("names", [("mon/a", "tue/a"), ("day-9", "day-10"), ("Wed", "thu")])
def test_the_next_day_s_correction_under_the_same_url_stands(shelf, tmp_path, names):
    for name, text, number in zip(names, (WRONG, RIGHT), (4, 7), strict=True):
        shelf.add(
            save(
                tmp_path / f"{name}.jsonl", [{"id": number, "url": "https://example.org/fire", "text": text}]
            )
        )
    articles, rejects = shelf.tables()
    assert articles["text"].to_list() == [RIGHT]
    assert rejects.select("source_id", "replaced_by").rows() == [("4", articles["doc_id"].item())]


def test_a_correction_that_is_appended_to_a_log_stands(shelf, tmp_path):
    rows = [{"url": "https://example.org/fire", "text": text} for text in (WRONG, RIGHT)]
    assert shelf.add(save(tmp_path / "log.jsonl", rows)).texts() == [RIGHT]


def test_a_mend_stands_though_a_later_file_repeats_the_error(shelf, tmp_path):
    row = {"url": "https://example.org/fire", "text": WRONG}
    shelf.add(save(tmp_path / "1.jsonl", [row]), save(tmp_path / "2.jsonl", [row]))
    assert shelf.add(save(tmp_path / "1.jsonl", [row | {"text": RIGHT}])).texts() == [RIGHT]


@pytest.mark.parametrize(("second", "left"), [(RIGHT, [RIGHT]), (STORM, [WRONG, STORM])])
def test_one_url_under_two_guids_is_one_article_if_the_texts_are_alike(shelf, tmp_path, second, left):
    for day, text in enumerate((WRONG, second)):
        save(
            tmp_path / f"wire/{day}.jsonl",
            [{"id": f"urn:x:{day}", "url": "https://example.org/fire", "text": text}],
        )
    assert shelf.add(tmp_path / "wire").texts() == left


def test_undated_reports_in_one_wording_are_told_apart_by_their_headlines(shelf, tmp_path):
    for title, text in (("Vexo beats", WRONG), ("Norda slips", RIGHT)):
        shelf.add(save(tmp_path / "latest.jsonl", [{"id": 1, "title": title, "text": text}]))
    assert shelf.texts() == [RIGHT, WRONG]


def test_forgetting_a_bad_file_brings_back_the_article_that_it_replaced(shelf, tmp_path):
    for day, text in enumerate((FERRY, "Subscribe to read this article.")):
        shelf.add(save(tmp_path / f"{day}.jsonl", [{"url": "https://example.org/ferry", "text": text}]))
    assert shelf.forget("1.jsonl").texts() == [FERRY]


def test_forgetting_a_misread_file_does_not_withdraw_its_right_texts(shelf, tmp_path):
    file = save(tmp_path / "news.jsonl", [{"text": FERRY, "story": STORM}])
    shelf.add(file).forget("news.jsonl")
    assert shelf.add(file, settings={"reading.text_column": "story"}).texts() == [STORM]


def test_a_purge_takes_copies_in_other_spacing_and_the_headline_in_its_url(shelf, tmp_path):
    row = {
        "id": "https://example.org/lund-held",
        "url": "https://example.org/lund-held",
        "title": "Lund held",
    }
    shelf.add(save(tmp_path / "0.jsonl", [row | {"text": ""}, {"text": WRONG.upper()}, {"text": FERRY}]))
    shelf.add(save(tmp_path / "1.jsonl", [row | {"text": WRONG}])).forget(row["id"], purge=True).publish()
    shelf.add(save(tmp_path / "2.jsonl", [{"text": WRONG.replace(" ", "  ")}])).publish()
    assert (shelf.texts(), "lund" in shelf.everything().lower()) == ([FERRY], False)


def test_a_namesake_moves_no_id_in_either_order(tmp_path):
    folders = [
        save(tmp_path / "a/news/x.jsonl", numbered(FERRY)).parent,
        save(tmp_path / "b/news/x.jsonl", numbered(STORM)).parent,
    ]
    ends = []
    for number, (first, second) in enumerate([folders, folders[::-1]]):
        shelf = Shelf(tmp_path / f"s{number}")
        assert shelf.add(first).ids().items() < shelf.add(second).ids().items()
        ends.append(shelf.tables()[0])
    assert ends[0].equals(ends[1])
    assert sorted(ends[0]["source"]) == ["a/news/x.jsonl", "b/news/x.jsonl"]


def test_the_user_s_columns_are_typed_and_never_take_the_place_of_ours(shelf, tmp_path):
    file = tmp_path / "news.csv"
    file.write_text(f"text,words,zip,Text_ID,paid,^a$\n{FERRY},5,0150,x,true,1.5\n{STORM},,1200,y,False,2\n")
    rows = shelf.add(file).tables()[0].sort("text")
    assert [rows[name].to_list() for name in ("words", "zip", "user_Text_ID", "paid", "user_^a$")] == [
        [5, None],
        ["0150", "1200"],
        ["x", "y"],
        [True, False],
        [1.5, 2.0],
    ]


def test_digits_of_another_script_are_text(shelf, tmp_path):
    assert (
        shelf.add(save(tmp_path / "a.jsonl", [{"text": FERRY, "page": "1２"}])).tables()[0]["page"].item()
        == "1２"
    )


def test_a_preview_warns_of_what_a_run_would_replace(tmp_path, caplog):
    for name, text in (("mon", WRONG), ("tue", RIGHT)):
        save(
            tmp_path / f"wire/{name}.jsonl",
            [{"url": "https://example.org/fire", "text": text}, {"text": name}],
        )
    preview = Preview()
    for given in given_path(str(tmp_path / "wire"), SETTINGS):
        assert sum(map(len, preview.watch(given, read_records(given.file, given.settings)))) == 2
    with caplog.at_level(logging.WARNING):
        preview.warn()
    assert caplog.messages == [
        "A run would set aside wire/mon.jsonl, line 1: replaced by a later revision in wire/tue.jsonl, line 1."
    ]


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
    assert shelf.batches().tables()["records"].rows == 3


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


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.jsonl", f'{{"date": "01/02/2024", "text": "{STORM}"}}'.encode()),
        ("b.jsonl", b'{"text": "The sto'),
        ("b.jsonl", b'{"text": "The sto\n' * 30),
        ("b.jsonl.gz", gzip.compress(f'{{"text": "{STORM}"}}'.encode())[:30]),
        ("b.parquet", b"PAR1" + bytes(60)),
    ],
    ids=[
        "an ambiguous date",
        "one broken line",
        "thirty broken lines",
        "gzip cut short",
        "Parquet cut short",
    ],
)
def test_a_file_that_cannot_be_read_is_named_at_each_run_and_holds_back_no_other(
    shelf, tmp_path, name, content
):
    save(tmp_path / "wire/a.jsonl", numbered(FERRY))
    save(tmp_path / "wire/c.jsonl", numbered(VOTE))
    (tmp_path / "wire" / name).write_bytes(content)
    for _ in range(2):
        assert shelf.add(tmp_path / "wire").texts() == sorted([FERRY, VOTE])
        assert [f"wire/{name}" in trouble for trouble in shelf.unread] == [True]
    assert STORM not in shelf.everything()


def test_a_half_copied_file_is_whole_once_the_copy_ends(shelf, tmp_path):
    rows = numbered(*(f"The ferry {digest(str(n))} left the harbour." for n in range(400)))
    packed, file = gzip.compress(save(tmp_path / "all.jsonl", rows).read_bytes()), tmp_path / "news.jsonl.gz"
    file.write_bytes(packed[: len(packed) // 2])
    before = shelf.add(file).ids()
    assert shelf.unread
    file.write_bytes(packed)
    assert before.items() < shelf.add(file).ids().items()
    assert (len(shelf.texts()), shelf.tables()[1].height, shelf.unread) == (400, 0, [])


def test_a_purge_takes_that_text_alone_and_for_good(shelf, tmp_path):
    file = tmp_path / "latest.jsonl"
    shelf.add(save(file, numbered(FERRY, STRIKE))).add(save(file, numbered(STORM, WRONG)))
    before = shelf.ids()
    shelf.forget(before.pop(WRONG), purge=True).publish()
    shelf.add(save(file, numbered(WRONG, VOTE))).publish()
    assert shelf.texts() == sorted([FERRY, STRIKE, STORM, VOTE])
    assert before.items() < shelf.ids().items()
    assert "Lund" not in shelf.everything()


def test_a_purge_takes_every_revision_and_every_copy(shelf, tmp_path):
    file = save(tmp_path / "news.jsonl", numbered(WRONG, FERRY))
    shelf.add(file, save(tmp_path / "other.jsonl", [{"title": "Ivo held", "text": RIGHT}])).publish()
    shelf.add(save(file, numbered(RIGHT, FERRY))).forget("1", purge=True).publish()
    assert shelf.texts() == [FERRY]
    assert "Ivo" not in shelf.everything()


@pytest.mark.parametrize("purge", [False, True])
def test_a_withdrawn_text_stays_out_when_its_file_is_read_another_way(shelf, tmp_path, purge):
    file = save(tmp_path / "news.jsonl", [{"id": 1, "text": WRONG, "story": f"{WRONG} More follows."}])
    shelf.add(file).forget("1", purge=purge).publish()
    shelf.add(file, settings={"reading.text_column": "story"}).publish()
    assert (shelf.texts(), "Lund" in shelf.everything()) == ([], not purge)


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
