"""`search` and `entity`."""

import json
from datetime import date

import pytest

from relgrams import RelgramsError


@pytest.mark.parametrize(
    ("words", "opening"),
    [
        ("buying Lumen Air", "Vast Media bought"),
        ("acquire lumen air", "Vast Media bought"),
        ("Dogancay", "Selim Doğançay"),
        ("DOĞANÇAY", "Selim Doğançay"),
        ("Omar Hadad", "Police arrested Omar"),
        ("bombs Iraq", "A bomb exploded near the market in Mosul"),
        ('"the whole region"', "Moreau said"),
        ("Ada Moreau gift", "Moreau said"),
        ("ferry submarine", "The "),
    ],
)
def test_the_best_sentence_comes_first(release, words, opening):
    assert release.search(words)["text"][0].startswith(opening)


def test_search_finds_what_a_plain_scan_does(release):
    counted = release.table("sentences").filter("counted").collect()
    expected = [text for text in counted["text"] if "dividend" in text]
    found = release.search("dividends", top=None)
    assert len(expected) > 5 and sorted(found["text"]) == sorted(expected)
    assert found["score"].is_sorted(descending=True)


def test_a_sentence_has_its_source_and_a_reprint_is_not_listed_twice(release):
    assert release.search("Lumen Air").select("title", "publisher", "date", "url").rows() == [
        ("The summit", "Herald", date(2025, 3, 5), "https://herald.example/summit")
    ]


def test_the_command_takes_any_words_and_prints_only_text(store, cli):
    assert "\x1b" not in cli("search", "ferry", "--data", store).stdout
    assert (
        len(cli("search", "police", "arrest", "--top", "3", "--json", "--data", store).stdout.splitlines())
        == 3
    )
    assert "No sentence" in cli("search", "zeppelin (.*", "--data", store).stderr
    assert "telling word" in cli("search", "of the", "--data", store).stderr


@pytest.mark.parametrize(
    "command",
    [
        ["search", "police"],
        ["ask", "Who bought Lumen Air?"],
        ["entity", "Iraq"],
        ["next", "arrest", "--by", "probability"],
        ["templates"],
        ["incidents"],
    ],
)
def test_a_huge_top_means_all(store, cli, command):
    result = cli(*command, "--top", "9" * 20, "--data", store, "--json")
    assert (result.returncode, bool(result.stdout)) == (0, True)


def test_a_profile_has_names_then_facts_and_quotes_by_date(release):
    rows = release.entity("ada moreau")
    assert set(rows.filter(kind="name")["text"]) == {"Ada Moreau", "Moreau"}
    assert any("president of France" in text for text in rows.filter(kind="fact")["text"])
    assert any("will open in June" in text for text in rows.filter(kind="quote")["text"])
    assert rows.remove(kind="name")["date"].drop_nulls().is_sorted()
    assert release.entity(str(rows["entity_id"][0])).equals(rows)


def test_a_middle_initial_may_be_left_out_but_tells_namesakes_apart(release):
    assert [
        release.entity(name)["name"][0] for name in ("Mark T. Reed", "Mark J. Reed", "Ada M. Moreau")
    ] == [
        "Mark T. Reed",
        "Mark J. Reed",
        "Ada Moreau",
    ]


def test_a_place_has_the_incidents_within_it(release):
    incidents = release.entity("Iraq").filter(kind="incident")["text"]
    assert any("Mosul" in text and "26 people" in text for text in incidents)


def test_a_misspelt_name_is_put_right_aloud_and_an_unknown_one_is_an_error(store, cli, release):
    result = cli("entity", "Ada", "Moreu", "--data", store, "--json")
    assert json.loads(result.stdout.splitlines()[0])["name"] == "Ada Moreau"
    assert "so this is Ada Moreau" in result.stderr
    assert "Named as" in cli("entity", "Ada Moreau", "--data", store).stdout
    for name, message in [("Vast", "Near matches: Vast Media"), ("", "No entity"), ("😀 (", "No entity")]:
        with pytest.raises(RelgramsError, match=message):
            release.entity(name)
