"""The commands and their Python twins, on real English through the real parser."""

import io
import json

import polars as pl
import pytest

import relgrams
from relgrams.query import batches
from relgrams.release.format import FORMAT_VERSION, MANIFEST

TRIAL = [
    "The court tried Robert Keller.",
    "Keller denied the fraud.",
    "A jury convicted Keller.",
    "The judge sentenced Keller.",
]
MEDLEY = "The judge sentenced Keller. A storm flooded the village. The blast killed people. Prices rose."


@pytest.fixture(scope="module")
def store(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    for name in release.tables:
        release.table(name).sink_parquet(folder / f"{name}.parquet")
    manifest = {
        "version": "test",
        "resources": [{"path": f"{name}.parquet", "table": name} for name in release.tables],
        "relgrams": {"format_version": FORMAT_VERSION, "settings": release.settings},
    }
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return folder


def rows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_next_prints_a_table_or_the_rows_that_python_gives(cli, store):
    assert "(judge; sentence; ?)" in cli("next", "Juries; convicted; ?", "--data", store).stdout
    printed = rows(
        cli("next", "jury; convict", "--direction", "before", "--top", 3, "--data", store, "--json")
    )
    assert printed == relgrams.open(store).next("jury; convict", direction="before", top=3).to_dicts()


def test_next_fails_on_an_unknown_tuple_and_lists_near_ones(cli, store):
    result = cli("next", "jurry; convict; ?", "--data", store, "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert "(jury; convict; ?)" in result.stderr


@pytest.mark.parametrize("model", ["fitted", "paper"])
def test_score_gives_a_row_a_document(cli, store, tmp_path, model):
    texts = {"real": " ".join(TRIAL), "medley": MEDLEY}
    pl.DataFrame({"id": texts.keys(), "text": texts.values()}).write_ndjson(tmp_path / "new.jsonl")
    real, medley = rows(cli("score", "new.jsonl", "--model", model, "--data", store, "--json"))
    assert (real["source_id"], medley["source_id"]) == ("real", "medley")
    assert real["coherence"] > medley["coherence"]
    assert (
        medley["least_expected"][0]["text"]
        in cli("score", "new.jsonl", "--model", model, "--data", store).stdout
    )


def test_score_keeps_a_row_for_every_text_across_batches(release, monkeypatch):
    texts = [" ".join(TRIAL), None, "", MEDLEY, "Markets"]
    whole = release.score(texts)
    assert whole["sentences"].to_list() == [4, 0, 0, 4, 1]
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)
    assert release.score(texts).select("source_id", "tuples").equals(whole.select("source_id", "tuples"))
    assert release.score([]).schema == whole.schema


def test_order_restores_a_text_or_a_list(cli, store, release, tmp_path):
    shuffled = [TRIAL[n] for n in (2, 0, 3, 1)]
    (tmp_path / "story.txt").write_text(" ".join(shuffled))
    assert cli("order", "story.txt", "--data", store).stdout.splitlines() == TRIAL
    assert release.order(shuffled).rows() == [(rank, n, shuffled[n]) for rank, n in enumerate((1, 3, 0, 2))]
    assert release.order("").is_empty()


def test_extract_needs_no_store_and_counts_offsets_in_the_text_as_given(cli, monkeypatch):
    monkeypatch.setenv("RELGRAMS_DATA", "nowhere")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("🚢 The ferry left the harbour.".encode())))
    (row,) = rows(cli("extract", "-", "--json", "--set", "models.entities=spacy"))
    assert (row["arg1"], row["rel"], row["arg1_start"]) == ("ferry", "leave", 2)
    assert "probability" not in row


def test_extract_with_a_release_shows_which_tuple_is_unlikely(cli, store, tmp_path):
    (tmp_path / "story.txt").write_text("The blast killed people. The cheese sentenced a bicycle.")
    likely, unlikely = (
        row for row in rows(cli("extract", "story.txt", "--data", store, "--json")) if row["core"]
    )
    assert 1 > likely["probability"] > 1000 * unlikely["probability"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extract", "missing.txt"], "missing.txt"),
        (["extract", "two.jsonl"], "2 articles"),
        (["extract", "story.txt", "--data", "nowhere"], "no release"),
        (["extract", "story.txt", "--set", "reading.max_characters=5"], "max_characters"),
        (["extract", "latin.txt", "--set", "reading.encoding=utf-8"], "latin.txt is not in utf-8"),
        (["score", "story.txt", "--data", "STORE", "--k", "2"], "paper"),
        (["score", "story.txt", "--data", "STORE", "--model", "best"], "fitted, paper"),
    ],
)
def test_bad_input_gets_one_message(cli, store, tmp_path, arguments, message):
    (tmp_path / "story.txt").write_text(TRIAL[0])
    (tmp_path / "latin.txt").write_text("The café closed.", encoding="latin-1")
    pl.DataFrame({"text": TRIAL[:2]}).write_ndjson(tmp_path / "two.jsonl")
    result = cli(*(store if argument == "STORE" else argument for argument in arguments))
    assert result.returncode == 1 and message in result.stderr
