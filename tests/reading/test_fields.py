"""What a record says of an article besides its text."""

import io
import json
from datetime import date

import polars as pl
import pytest

TEXT = "The ferry lost power near the harbour wall on Monday, and two tugs towed it to port."
ROW = {"url": "https://www.herald.example/a", "text": TEXT}


@pytest.mark.parametrize(
    ("columns", "publisher"),
    [
        ({}, "herald.example"),
        ({"Publication": "The Herald"}, "The Herald"),
        ({"source": {"id": "h", "name": "The Herald"}}, "The Herald"),
        ({"source": "https://wire.example/feed"}, "wire.example"),
        ({"publisher": ""}, "herald.example"),
        ({"url": "http://[broken"}, None),
    ],
)
def test_the_publisher_is_a_column_or_else_the_host(read, columns, publisher):
    assert read("a.jsonl", json.dumps(ROW | columns))[0]["publisher"] == publisher


@pytest.mark.parametrize(
    "authors", [["Jo Sample", "Al Lee"], "['Jo Sample', 'Al Lee']", "By Jo Sample; Al Lee"]
)
def test_several_authors_make_one_byline(read, authors):
    assert read("a.jsonl", json.dumps(ROW | {"authors": authors}))[0]["byline"] == "Jo Sample; Al Lee"


@pytest.mark.parametrize(
    ("written", "title"),
    [('<a href="/x"><em>Titanic</em> found</a>', "Titanic found"), ("Acme <A> buys <b> shares", None)],
)
def test_a_headline_loses_its_markup_but_not_its_ticker_symbols(read, written, title):
    assert read("a.jsonl", json.dumps(ROW | {"title": written}))[0]["title"] == (title or written)


def test_other_columns_keep_their_names_and_types_and_repeat_nothing(read):
    columns = {"Desk": "Ports", "page": 3, "lead": True, "category": "Local", "gap": None, "tags": ["a"]}
    copies = {"raw": f"<p>{TEXT}</p>", "tokens": TEXT.replace(",", " ,"), "html": "<b>x</b>"}
    row = ROW | columns | copies | {"image": "https://img.example/a?token=hunter2"}
    pl.DataFrame([row | {"printed": date(2024, 3, 5)}]).write_parquet(stream := io.BytesIO())
    kept = {"Desk": "Ports", "page": 3, "lead": True, "category": "Local", "image": "https://img.example/a"}
    (line,), (stored,) = read("a.jsonl", json.dumps(row)), read("a.parquet", stream.getvalue())
    assert (line["section"], json.loads(line["other_columns"])) == ("Local", kept)
    assert json.loads(stored["other_columns"]) == kept | {"printed": "2024-03-05"}


def test_dates_in_a_column_of_no_usual_name_are_pointed_out(read, caplog):
    assert read("a.csv", "air_time,text\n2024-03-05,It rained.\n")[0]["date"] is None
    assert "'air_time' holds it, name that in reading.date_column" in caplog.text
