"""One filter serves every query."""

import json
from datetime import date

import polars as pl
import pytest

from relgrams import RelgramsError


def ids(release):
    return set(release.table("documents").collect()["source_id"])


@pytest.mark.parametrize(
    ("filter", "expected"),
    [
        ({"since": "2025-03-12", "until": date(2025, 3, 20)}, {"visit", "mosul"}),
        ({"since": "2025-03", "until": "2025-03", "publisher": "herald"}, {"summit", "visit"}),
        ({"publisher": ["Gazette", "COURIER"]}, {"reprint", "mosul", "markup"}),
        ({"sql": "section = 'Business' OR source_id = 'visit' -- why", "since": "2025-03-13"}, {"markup"}),
        ({"sql": pl.col("section") == "Business"}, {"markup"}),
        ({"sql": "doc_id IN (SELECT doc_id FROM sentences WHERE text LIKE '%Mosul%')"}, {"mosul"}),
        ({"publisher": "Nobody"}, set()),
    ],
)
def test_a_document_must_meet_every_condition(release, filter, expected):
    assert ids(release.where(**filter)) == expected


def test_filters_add_up_and_leave_the_release_as_it_was(release):
    assert ids(release.where(publisher="Herald").where(until="2025-03-05")) == {"summit"}
    assert len(ids(release)) == 168


@pytest.mark.parametrize(
    ("filter", "message"),
    [
        ({"since": "Monday"}, "must be a date"),
        ({"until": "2024-13"}, "must be a date"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, "empty"),
        ({"sql": "desk = 1"}, "desk"),
        ({"sql": "section = "}, "query failed"),
    ],
)
def test_a_bad_filter_is_explained(release, filter, message):
    with pytest.raises(RelgramsError, match=message):
        release.where(**filter)


def test_a_filter_that_keeps_everything_changes_no_table(release):
    everything = release.where("doc_id IS NOT NULL")
    # The one counts the articles that it was fitted to, and the other's rows are no documents.
    for name in set(release.tables) - {"templates", "rejects"}:
        whole, narrowed = (side.table(name).collect() for side in (release, everything))
        assert narrowed.equals(whole), name


def test_facts_entities_and_incidents_are_counted_again(release):
    march = release.where(since="2025-03-12", until="2025-03-20")
    president = (
        "SELECT mentions, first_seen FROM facts WHERE statement = 'Ada Moreau is the president of France'"
    )
    assert (release.sql(president).rows(), march.sql(president).rows()) == (
        [(3, date(2025, 3, 5))],
        [(1, date(2025, 3, 12))],
    )
    assert "Vast Media" not in march.table("entities").collect()["name"]
    assert set(march.table("incidents").collect()["place"].drop_nulls()) <= {
        "Mosul",
        "Baghdad",
        "Peru",
        "Japan",
    }
    assert march.ask("Who bought Lumen Air?").is_empty()


def test_a_reprint_belongs_to_its_own_publisher_and_date(release):
    gazette, herald = release.where(publisher="Gazette"), release.where("source_id = 'summit'")
    tuples = "SELECT position, tuple_id FROM extractions ORDER BY sentence_no, clause_no"
    assert gazette.sql(tuples).equals(herald.sql(tuples))
    assert gazette.next("?; meet; ?")["tuple"].equals(herald.next("?; meet; ?")["tuple"])
    assert gazette.search("Lumen Air")["publisher"].to_list() == ["Gazette"]
    answer = gazette.ask("Who bought Lumen Air?").row(0, named=True)
    assert (answer["answer"], answer["first_seen"]) == ("Vast Media", date(2025, 4, 2))
    assert release.where(since="2025-03").search("Lumen Air").height == 1


def test_counts_of_the_whole_corpus_are_never_passed_off_as_filtered(release):
    with pytest.raises(RelgramsError, match="takes no filter"):
        release.where(publisher="Herald").sql("SELECT * FROM bigrams")


@pytest.mark.parametrize(
    "command",
    [
        ["sql", "SELECT * FROM sentences"],
        ["search", "Mosul"],
        ["ask", "How many people were killed in Mosul?"],
        ["entity", "Mosul"],
        ["same", "Mosul", "Mosul"],
        ["next", "explode near", "--by", "probability"],
        ["templates"],
        ["incidents"],
    ],
)
def test_every_query_takes_the_filter(store, cli, command):
    kept = cli(*command, "--data", store, "--json", "--publisher", "Courier", "--where", "section = 'World'")
    assert [json.loads(line) for line in kept.stdout.splitlines()]
    none = cli(*command, "--data", store, "--json", "--since", "2030-01-01")
    assert (none.returncode, none.stdout, "No article matches" in none.stderr) == (0, "", True)


def test_an_unknown_publisher_gets_the_known_ones(store, cli):
    assert (
        "Courier, Herald, Gazette" in cli("search", "Mosul", "--publisher", "Heral", "--data", store).stderr
    )
