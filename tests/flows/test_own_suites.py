"""A user's own Great Expectations suites."""

import json
import re

import great_expectations as gx
import polars as pl
import pytest
from prefect import get_client

from relgrams.errors import RelgramsError
from relgrams.expectations.own import load_suites, unmet
from relgrams.settings import load_settings
from tests import newsroom
from tests.running import pointer, run

expect = gx.expectations
DOCUMENTS = pl.LazyFrame(
    {"doc_id": ["1", "2", "3"], "title": ["Quokka", None, "Wombat"], "url": ["a", "b", None]}
)


def saved(file, *expectations):
    """As Great Expectations itself writes a suite."""
    file.write_text(json.dumps(gx.ExpectationSuite("ours", expectations).to_json_dict()))
    return file


def test_each_critical_failure_is_a_reason_that_quotes_no_value(tmp_path, caplog):
    file = saved(
        tmp_path / "ours.json",
        expect.ExpectColumnValuesToBeUnique(column="doc_id"),
        expect.ExpectColumnValuesToMatchRegex(column="title", regex="^W"),
        expect.ExpectColumnValuesToNotBeNull(column="url", severity="warning"),
        expect.ExpectColumnValuesToNotBeNull(column="titel"),
        expect.ExpectTableRowCountToBeBetween(min_value=5),
    )
    assert sorted(unmet({"documents": file}, lambda _: DOCUMENTS)) == [
        "the table documents fails expect_column_values_to_match_regex on title (1 of 3 rows) in ours.json",
        "the table documents fails expect_column_values_to_not_be_null on titel "
        "(it is not met, or cannot be evaluated on these columns) in ours.json",
        "the table documents fails expect_table_row_count_to_be_between (found 3) in ours.json",
    ]
    assert "expect_column_values_to_not_be_null on url" in caplog.text


def test_a_suite_may_name_a_column_of_several_words(tmp_path):
    file = saved(tmp_path / "ours.json", expect.ExpectColumnValuesToNotBeNull(column="Word Count"))
    documents = DOCUMENTS.with_columns(pl.lit(300).alias("Word Count"))
    assert unmet({"documents": file}, lambda _: documents) == []


@pytest.mark.parametrize(
    "text",
    [None, "{", "[]", '{"name": "ours"}', '{"expectations": [{"type": "expect_miracles", "kwargs": {}}]}'],
)
def test_a_file_that_is_no_suite_is_named(tmp_path, text):
    file = tmp_path / "ours.json"
    if text:
        file.write_text(text)
    with pytest.raises(RelgramsError, match=f"Cannot read {re.escape(str(file))}"):
        load_suites({"documents": file})


def test_a_path_starts_at_the_settings_file_and_a_table_must_exist(tmp_path):
    (tmp_path / "settings.toml").write_text('[publish.expectations]\ndocumnets = "ours.json"')
    files = load_settings(tmp_path / "settings.toml").publish.expectations
    assert files == {"documnets": tmp_path / "ours.json"}
    with pytest.raises(RelgramsError, match="'documnets', which is no table"):
        load_suites(files)


def test_a_suite_holds_a_release_back_and_the_failed_run_still_gives_its_account(prefect, tmp_path, capfd):
    data = tmp_path / "data"
    file = newsroom.save(tmp_path / "wire.jsonl", [*newsroom.articles(2), {"id": "blank", "text": " "}])
    suite = saved(tmp_path / "ours.json", expect.ExpectTableRowCountToBeBetween(min_value=3))
    settings = {"publish.expectations.documents": str(suite)}
    with pytest.raises(RelgramsError, match="held back: the table documents fails expect_table_row_count"):
        run(data, file, settings=settings)
    with get_client(sync_client=True) as client:
        page = max(
            (each for each in client.read_artifacts() if each.key == "summary"), key=lambda each: each.created
        )
    for account in (page.data, capfd.readouterr().err):
        assert re.search(
            r"wire.jsonl\nAdded 2 articles.*Set aside 1 record:\n  1 in \S*wire.jsonl: empty.*Nothing is published",
            account,
            re.S,
        )
    saved(suite, expect.ExpectTableRowCountToBeBetween(min_value=2))
    assert run(data, file, settings=settings)[0].release.name == pointer(data)
