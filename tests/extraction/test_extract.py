"""`relgrams.extract` takes whatever texts users have."""

import pytest

import relgrams
from relgrams.entities.texts import read_texts
from relgrams.errors import RelgramsError
from relgrams.schemas.entities import EXTRACTIONS
from tests.extraction.examples import MODELS, extract, tuples


@pytest.mark.parametrize("texts", [[], ["Markets and Commodities", "", " \n", None, float("nan")]])
def test_no_verb_and_no_text_give_no_rows(texts):
    rows = extract(*texts)
    assert rows.is_empty()
    assert rows.schema == EXTRACTIONS.schema


def test_rows_come_in_the_order_of_the_texts_and_count_from_zero():
    rows = extract(None, *["The ferry left. The crew slept."] * 11)
    assert rows.select("doc_id", "position").rows() == [(str(n), at) for n in range(1, 12) for at in (0, 1)]


def test_one_string_is_one_text():
    assert relgrams.extract("The ferry left.", models=MODELS)["doc_id"].to_list() == ["0"]


def test_offsets_are_code_points():
    assert extract("🚢 The ferry left the harbour.").select("arg1_start", "arg1_end").row(0) == (2, 11)


def test_a_lone_surrogate_moves_no_offset():
    text = "It rained \ud83d. The port closed."
    row = extract(text).row(-1, named=True)
    assert text[row["arg1_start"] : row["arg1_end"]] == "The port"


def test_capitals_are_quoted_as_written():
    assert extract("THE COURT HAS BLOCKED THE MERGER").filter("core")["arg2_text"].to_list() == ["THE MERGER"]


def test_endless_sentences_give_a_bounded_number_of_tuples():
    items = ", ".join(f"item {n}" for n in range(3000))
    rows = extract(f"The shop sells {items}.", "Stop" + "!" * 50_000, "The port closed.")
    assert rows.height < 3100
    assert tuples(rows)[-1] == "port; close;"


def test_a_text_that_is_no_string_is_refused_by_its_index():
    with pytest.raises(RelgramsError, match="Text 1 is of type bytes"):
        extract("The port closed.", b"The port closed.")


def test_sentences_without_tuples_are_kept_for_those_who_ask():
    sentences, rows, *_ = read_texts(["Top stories\n\nThe port closed."], MODELS)
    assert sentences["text"].to_list() == ["Top stories", "The port closed."]
    assert rows["sentence_no"].to_list() == [1]
