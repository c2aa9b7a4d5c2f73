"""The blank Prefect database in the cache."""

import sqlite3
from contextlib import closing

import pytest

from relgrams.flows.database import blank_database


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAMS_CACHE", str(tmp_path / "cache"))


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_a_new_store_gets_the_migrated_tables_and_no_other_stores_rows(tmp_path):
    first, second = tmp_path / "first.db", tmp_path / "second.db"
    with blank_database(first, stays_blank=True):
        sql(first, "CREATE TABLE runs (name)")
    sql(first, "INSERT INTO runs VALUES ('private')")
    with blank_database(first, stays_blank=True), blank_database(second, stays_blank=True):
        assert sql(first, "SELECT * FROM runs") == [("private",)]
        assert sql(second, "SELECT * FROM runs") == []


def test_a_database_that_may_hold_rows_is_not_kept(tmp_path):
    file = tmp_path / "prefect.db"
    for stays_blank in (False, True):
        with blank_database(file, stays_blank=stays_blank):
            sql(file, "CREATE TABLE IF NOT EXISTS runs (name)")
    assert not list((tmp_path / "cache").iterdir())


def test_a_cache_that_cannot_be_made_is_passed_over(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with blank_database(tmp_path / "prefect.db", stays_blank=True):
        assert not (tmp_path / "prefect.db").exists()
