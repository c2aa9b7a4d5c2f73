"""The command line, as a person meets it."""

import csv
import io
import json
import os
import shlex
import subprocess
import sys
import tomllib

import polars as pl
import pytest

from relgrams.settings import Settings, load_settings
from relgrams.store.layout import Store
from tests import newsroom
from tests.running import QUICK_OPTIONS, table


@pytest.mark.slow
def test_three_articles_publish_with_every_default_and_no_server(tmp_path):
    for row in newsroom.articles(3):
        (tmp_path / "news").mkdir(exist_ok=True)
        (tmp_path / "news" / f"{row['id']}.txt").write_text(row["text"])
    environment = os.environ | {"PREFECT_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "relgrams", "run", "news"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Read 3 articles" in result.stdout
    assert "No templates" in result.stdout
    progress, _, account = result.stderr.partition("Read 3 new or changed files")
    said = [line for line in progress.splitlines() if not any(map(line.count, ("done in", "/s", "s/")))]
    assert said == ["Loading the models."]
    assert account.splitlines()[-1].startswith("Explorer: ")
    assert {"person", "organization"} <= set(table(tmp_path / "relgrams-data", "entities")["type"])


def test_the_commands_that_a_run_suggests_work_as_typed(data, archive, cli):
    summary = cli("run", archive, "--data", data, *QUICK_OPTIONS).stdout
    assert "Nothing is new" in summary
    assert "the archive has 1 duplicate and 1 reject" in summary
    commands = [shlex.split(line)[1:] for line in summary.partition("Try:\n")[2].splitlines()]
    assert [command[0] for command in commands] == ["sql", "templates", "next", "ask", "explore"]
    for command in commands[:-1]:
        result = cli(*command, "--json")
        assert (result.returncode, bool(result.stdout)) == (0, True), command


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "nowhere.csv"], "nowhere.csv does not exist"),
        (["run"], "nothing to read"),
        (["run", "prices.csv", *QUICK_OPTIONS], "prices.csv"),
        (["run", "prices.csv", "--set", "grams.windw=3"], "grams.windw: there is no such setting"),
        (["run", "prices.csv", "--set", "grams.window=0"], "grams.window"),
        (["run", "prices.csv", "--config", "prices.csv"], "Cannot read the settings in prices.csv"),
        (["run", "prices.csv", "--entities", "./no-such-model"], "no-such-model"),
        (["run", "prices.csv", "--set", "serve.cron=daily"], "no cron expression"),
        (["sql", "SELECT 1"], "There is no release"),
        (["rollback"], "There is no store"),
    ],
)
def test_a_mistake_gets_one_message_and_no_traceback(prefect, cli, tmp_path, arguments, message):
    (tmp_path / "prices.csv").write_text("price,volume\n1,2\n")
    result = cli(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("Error:")) == (1, "", 1)
    assert message in result.stderr.partition("Error:")[2]


def test_the_demo_and_a_users_documents_never_share_a_store(built, archive, cli, tmp_path):
    assert "holds your own documents" in cli("demo", "--data", built, "--entities", "spacy").stderr
    Store(tmp_path / "demo").create(demo=True)
    assert "holds the demo" in cli("run", archive, "--data", "demo", *QUICK_OPTIONS).stderr


def test_reading_a_release_imports_no_model_and_no_orchestrator(built):
    program = (
        "import sys, relgrams; from relgrams.cli.main import app\n"
        f"relgrams.open({str(built)!r}).table('facts').collect()\n"
        f"app(['sql', 'SELECT * FROM bigrams LIMIT 1', '--data', {str(built)!r}], standalone_mode=False)\n"
        "assert not {'torch', 'prefect', 'spacy', 'numba', 'great_expectations', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr == ""


def test_sql_gives_the_same_rows_in_every_format(built, cli, tmp_path):
    query = "SELECT source_id, title FROM documents ORDER BY doc_id LIMIT 5"
    expected = table(built, "documents").select("source_id", "title").head(5)
    for name, reader in {
        "a.csv": pl.read_csv,
        "a.parquet": pl.read_parquet,
        "a.jsonl": pl.read_ndjson,
    }.items():
        assert cli("sql", query, "--data", built, "--output", name).returncode == 0
        assert reader(tmp_path / name).equals(expected)
    assert [
        json.loads(line) for line in cli("sql", query, "--data", built, "--json").stdout.splitlines()
    ] == expected.to_dicts()
    assert expected["title"][0] in cli("sql", query, "--data", built).stdout
    assert "facts" in cli("sql", "SELECT * FROM fact", "--data", built).stderr


def test_text_stays_text_in_a_spreadsheet_and_on_a_terminal(built, cli):
    query = "SELECT '=1+1' AS a, '[red]\x1b[2J' AS b, -3 AS c, evidence FROM facts LIMIT 1"
    _, row = csv.reader(io.StringIO(cli("sql", query, "--data", built, "--format", "csv").stdout))
    assert (row[0], row[2], "doc_id" in json.loads(row[3])[0]) == ("'=1+1", "-3", True)
    shown = cli("sql", query, "--data", built).stdout
    assert ("[red]" in shown, "\x1b" in shown) == (True, False)


def test_init_writes_every_default_and_overwrites_nothing(cli, tmp_path):
    assert cli("init", "articles").returncode == 0
    assert load_settings().sources["news"].path.get_secret_value() == str(tmp_path / "articles")
    lines = (tmp_path / "relgrams.toml").read_text().splitlines()
    uncommented = [
        line.removeprefix("# ") if " = " in line and not line.endswith("...") else line for line in lines
    ]
    assert Settings.model_validate(tomllib.loads("\n".join(uncommented)) | {"sources": {}}) == Settings()
    assert "exists already" in cli("init").stderr


def test_options_override_the_environment_which_overrides_the_file(tmp_path, monkeypatch):
    (tmp_path / "a.toml").write_text("seed = 1\n[grams]\nwindow = 3\n[world]\nchains = 3\nsamples = 5\n")
    monkeypatch.setenv("RELGRAMS_GRAMS__WINDOW", "4")
    monkeypatch.setenv("RELGRAMS_WORLD__CHAINS", "4")
    settings = load_settings(tmp_path / "a.toml", {"world.chains": "5"})
    assert (settings.seed, settings.grams.window, settings.world.chains, settings.world.samples) == (
        1,
        4,
        5,
        5,
    )
