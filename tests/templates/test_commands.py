import csv
import json

import pytest


@pytest.fixture
def ask(cli, release, monkeypatch):
    monkeypatch.setattr(release, "where", lambda *_, **__: release, raising=False)
    monkeypatch.setattr("relgrams.open", lambda data, version: release, raising=False)
    return cli


def test_the_list_shows_each_template_with_its_tuples_and_roles(ask):
    result = ask("templates")
    assert result.returncode == 0
    assert "(?; convict; <person>)" in result.stdout
    assert "who is killed" in result.stdout


def test_a_seed_shows_one_template_with_the_values_of_its_open_slots(ask):
    lines = ask("templates", "?; convict; ?").stdout.splitlines()
    assert any("(?; convict; <person>)" in line and "jury" in line for line in lines)
    assert any(line.split()[:2] == ["convict", "then"] and "sentence" in line for line in lines)


def test_json_has_one_line_a_template(ask):
    rows = [json.loads(line) for line in ask("templates", "--json", "--top", "2").stdout.splitlines()]
    assert [row["rank"] for row in rows] == [1, 2]


def test_events_are_read_from_a_file(ask, tmp_path):
    path = tmp_path / "trial.txt"
    path.write_text(
        "A jury convicted the \x1b[31mbanker on Friday. The judge sentenced him to nine years in prison."
    )
    shown, listed = ask("events", path), ask("events", path, "--json")
    assert "trial.txt: " in shown.stdout
    assert "on Friday" in shown.stdout
    assert "\x1b" not in shown.stdout
    assert "A jury" in [json.loads(line)["text"] for line in listed.stdout.splitlines()]


def test_incidents_are_shown_to_people_and_written_as_csv(ask):
    assert "2024-05-08  Kabul" in ask("incidents", "?; attack; ?").stdout
    rows = list(csv.DictReader(ask("incidents", "?; attack; ?", "--format", "csv").stdout.splitlines()))
    assert (rows[0]["place"], rows[0]["reports"], float(rows[0]["who is killed (number)"])) == (
        "Kabul",
        "2",
        38,
    )
