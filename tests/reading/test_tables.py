"""A table gives the same articles however it was saved."""

import csv
import io
import json
from datetime import UTC, date, datetime

import openpyxl
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from relgrams import RelgramsError
from relgrams.reading.formats import json_records

HEADER = ["id", "date", "title", "text"]
ROWS = [
    ["1", "2024-03-05", "Ferry towed", "The ferry lost power near São Paulo; Mr Müller said so, twice."],
    ["2", "2024-03-17", "Strike off", '"It is over," the union said.\nTalks resume on Monday.'],
]
ARTICLES = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
A, B = map(json.dumps, ARTICLES)


def seen(records):
    return [[row["source_id"], str(row["date"]), row["title"], row["text"]] for row in records]


def texts(records):
    return [row["text"] for row in records]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_parquet(frame):
    frame.write_parquet(stream := io.BytesIO())
    return stream.getvalue()


SAVED = {
    "clean.csv": as_csv(),
    "semicolons.csv": as_csv(delimiter=";"),
    "pipes.csv": as_csv(delimiter="|"),
    "tabs.TSV": as_csv(delimiter="\t"),
    "windows.csv": as_csv().replace("\n", "\r\n").encode("cp1252"),
    "old_mac.csv": as_csv().replace("\n", "\r"),
    "marked.csv": as_csv().encode("utf-8-sig"),
    "unicode_text.txt": as_csv(delimiter="\t").encode("utf-16"),
    "backslashes.csv": as_csv(doublequote=False, escapechar="\\"),
    "titled.csv": "sep=;\nContent\nDate;2024-04-01\n\n" + as_csv(delimiter=";"),
    "other_names.csv": as_csv([["Article ID", " PUBLISH_DATE", "Headline ", "Body"], *ROWS]),
    "gaps.csv": as_csv([[*HEADER, ""], [*ROWS[0], ""], [], ["  "], ROWS[1], [""] * 5]),
    "joined.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "fenced.csv": f"```csv\n{as_csv()}```\n",
    "lines.jsonl": f"// exported\n{A}\n\n{B},\r\n",
    "lines.json": f"{A}\n{B}",
    "no_suffix": f"{A}\n{B}",
    "list.jsonl": f"[{A},\n{B},\n]",
    "pretty.json": json.dumps(ARTICLES, indent=2),
    "one_after_another.json": "".join(json.dumps(article, indent=1) for article in ARTICLES),
    "api.json": json.dumps({"status": "ok", "response": {"total": 2, "results": ARTICLES}}),
    "wrapped.json": f'{{"title": "Export", "articles": [\n{A},\n{B}\n]}}',
    "by_id.json": json.dumps({row[0]: dict(zip(HEADER[1:], row[1:], strict=True)) for row in ROWS}),
    "pandas.json": json.dumps({name: {"0": ROWS[0][n], "1": ROWS[1][n]} for n, name in enumerate(HEADER)}),
    "columns.json": json.dumps({name: [row[n] for row in ROWS] for n, name in enumerate(HEADER)}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "nested.json": json.dumps(
        [
            {
                "source": {"id": "wire"},
                "_id": {"$oid": n},
                "meta": {"date": day},
                "title": {"rendered": title},
            }
            | {"fields": {"bodyText": text}}
            for n, day, title, text in ROWS
        ]
    ),
    "book.xlsx": as_workbook(
        Notes=[["Exported on Monday"]],
        News=[[], ["News"], HEADER, *([int(n), date.fromisoformat(day), *rest] for n, day, *rest in ROWS)],
    ),
    "typed.parquet": as_parquet(
        pl.DataFrame(ARTICLES).with_columns(pl.col("id").cast(float), pl.col("date").str.to_date())
    ),
    "nested.parquet": as_parquet(
        pl.DataFrame(ARTICLES).select("id", "text", meta=pl.struct("date", "title"))
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, name):
    assert seen(read(name, SAVED[name])) == ROWS


@pytest.mark.parametrize("text", ["It cost £5.", "The miners’ canteen closed.", "Peña Nieto spoke."])
def test_a_short_windows_text_is_read_rightly(read, text):
    assert texts(read("a.csv", f"id,text\n1,{text}\n".encode("cp1252"))) == [text]


def test_utf8_after_a_long_ascii_start_is_read_rightly(read):
    content = "text\n" + ("The ferry sank. " * 5000 + "\n") * 15 + "The café closed.\n"
    assert texts(read("a.csv", content))[-1] == "The café closed."


def test_one_stray_byte_does_not_garble_the_other_records(read):
    content = '{"text": "The café’s owner left."}\n'.encode() + b'{"text": "It was cut \xc3\n'
    assert texts(read("a.jsonl", content)) == ["The café’s owner left.", None]


def test_bytes_outside_the_named_encoding_spoil_only_their_record(read):
    good, bad = read("a.csv", b"text\nThe port closed.\nThe caf\xe9 closed.\n", encoding="utf-8")
    assert good["text"] == "The port closed."
    assert "encoding" in bad["reason"]


def test_options_name_other_columns(read):
    content = as_csv([["Ref", "When", "Hed", "Copy", "text"], *([*row, "A teaser."] for row in ROWS)])
    named = {"id_column": "ref", "date_column": "when", "title_column": "hed", "text_column": "copy"}
    assert seen(read("a.csv", content, **named)) == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "kind,copy\narticle,The ferry was towed.\n"),
        ("b.csv", "kind;copy\nat last, as the old men said, it sank, and then it rose;The ferry was towed."),
        ("a.jsonl", '{"kind": "article", "copy": "The ferry was towed."}'),
        ("a.json", '{"articles": [{"kind": "article", "copy": "The ferry was towed."}]}'),
        ("a.xlsx", as_workbook(News=[["kind", "copy"], ["article", "The ferry was towed."]])),
        ("a.parquet", as_parquet(pl.DataFrame({"kind": ["article"], "copy": ["The ferry was towed."]}))),
    ],
    ids=lambda value: value[:9] if isinstance(value, str) else "",
)
def test_a_table_with_no_text_column_is_refused_with_its_columns(read, name, content):
    with pytest.raises(RelgramsError, match=rf"{name}: it has no text column.*kind, copy.*--text-column"):
        read(name, content)
    assert texts(read(name, content, text_column="copy")) == ["The ferry was towed."]


def test_a_misspelt_column_option_is_refused(read):
    with pytest.raises(RelgramsError, match=r"no column 'dat', which reading\.date_column"):
        read("a.csv", as_csv(), date_column="dat")


def test_broken_csv_rows_are_rejects_and_the_rest_go_on(read):
    content = (
        'id,text\n1,"Never closed\n2,The port closed.\n3,"It rained."\n4,Too, many\n5\n6,\n7,It ended.\n'
    )
    records = read("a.csv", content)
    assert texts(records) == [None, "The port closed.", "It rained.", None, None, None, "It ended."]
    assert [row["place"] for row in records] == [f"line {number}" for number in range(2, 9)]
    assert records[3]["reason"] == "broken record: 3 fields where the header has 2"
    assert records[5]["reason"] == "empty document"


def test_an_unquoted_table_may_begin_a_text_with_a_quotation(read):
    assert texts(read("a.tsv", 'id\ttext\n1\t"We won," she said.\n')) == ['"We won," she said.']


def test_in_a_table_of_one_column_a_comma_is_text(read):
    assert texts(read("a.csv", "text\nThe firm, a chip maker, moved.\n")) == [
        "The firm, a chip maker, moved."
    ]


def test_broken_json_lines_are_rejects_and_the_rest_go_on(read):
    lines = [A, '{"text": "cut', "[1]", '{"id": 9}', '{"text": 5}', '{"text": null}', "[" * 100_000, B]
    records = read("a.jsonl", "\n".join(lines), max_reject_share=1)
    assert texts(records) == [ROWS[0][3], *[None] * 6, ROWS[1][3]]
    assert [row["place"] for row in records] == [f"line {number}" for number in range(1, 9)]
    assert all(row["reason"] for row in records[1:-1])


def test_a_broken_item_of_a_json_list_is_one_reject(read):
    records = read("a.json", f'[{A}, {{"id": "9", "text": "a "quoted" word"}}, {B}', damaged="never closed")
    assert texts(records) == [ROWS[0][3], None, ROWS[1][3], None]
    assert "never closed" in records[-1]["reason"]


def test_a_lone_surrogate_becomes_a_replacement_character(read):
    assert texts(read("a.jsonl", r'{"text": "The port \ud83d closed."}')) == ["The port \ufffd closed."]


def test_a_publishers_id_is_not_taken_for_the_articles(read):
    assert read("a.json", '{"source": {"id": "wire"}, "content": "It rained."}')[0]["source_id"] is None
    assert read("a.csv", "source_id,source_name,content\nwire,Wire,It rained.")[0]["source_id"] is None
    assert read("a.csv", "source_id,content\n7,It rained.")[0]["source_id"] == "7"


def test_an_answer_with_no_articles_has_no_records(read):
    assert read("a.json", '{"status": "ok", "articles": []}') == []


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text('ab ,[]{}"\\', max_size=30), min_size=1, max_size=8), st.integers(1, 40))
def test_a_json_list_reads_the_same_wherever_the_window_ends(read, monkeypatch, tails, window):
    monkeypatch.setattr(json_records, "MIB", window)
    written = [f"The end {tail}." for tail in tails]
    content = json.dumps([{"score": -1.5e-10, "text": text, "seen": False} for text in written], indent=1)
    assert texts(read("a.json", content)) == written


def test_each_sheet_of_a_workbook_is_a_part_of_its_own(read):
    records = read("a.xlsx", as_workbook(March=[HEADER, ROWS[0]], April=[[], [], HEADER, ROWS[0]]))
    assert [(row["part"], row["place"]) for row in records] == [
        ("March", "March, row 2"),
        ("April", "April, row 4"),
    ]


def test_parquet_timestamps_keep_their_own_day(read):
    late = pl.lit(datetime(2024, 3, 6, 3, tzinfo=UTC)).dt.convert_time_zone("America/New_York")
    frame = pl.select(text=pl.lit("It rained."), published=late.dt.cast_time_unit("ns"), updated=late)
    (row,) = read("a.parquet", as_parquet(frame))
    assert (row["date"], row["updated"]) == (date(2024, 3, 5), datetime(2024, 3, 6, 3))


def test_a_partitioned_data_set_takes_its_dates_from_its_folders(write, records_at, tmp_path):
    write("set/date=2024-03-05/0.parquet", as_parquet(pl.DataFrame({"text": ["It rained."]})))
    assert [row["date"] for row in records_at(tmp_path / "set")] == [date(2024, 3, 5)]


def test_an_articles_address_loses_its_secrets_but_not_its_identity(read):
    url = "https://ann:hunter2@example.org/story?key=17&access_token=abc"
    (row,) = read("a.jsonl", json.dumps({"id": url, "url": url, "text": "It rained."}))
    assert row["source_id"] == row["url"] == "https://example.org/story?key=17"
