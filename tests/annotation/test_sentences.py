"""Sentences, tokens and offsets, on ordinary text and on text that breaks other tools."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgrams.schemas.annotation import PARSES
from tests.annotation.annotating import NEWS, frame, parse
from tests.annotation.test_rules import broken


@pytest.mark.parametrize(
    "sentences",
    [
        ["The ferry sank.", "Nobody was hurt!", "Who owned it?", "Police will not say."],
        ["Mr. Lee met Sen. John F. Kerry in St. Louis on Jan. 5.", "They spoke for 2.5 hours."],
        ['"It is over," she said.', '"We have won."', "The crowd cheered."],
        ["“Will they come?” he asked.", "Nobody knew."],
        ["The U.S. Senate passed the bill.", "Acme Corp. said it would appeal."],
        ["The firm moved to the U.S.", "It now employs 300 people."],
        ["Prices rose, the bank said, and wages fell; nobody was surprised: it happens each year."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert parse(" ".join(sentences))["text"].to_list() == sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Ferry sinks\n\nThe crew escaped", ["Ferry sinks", "The crew escaped"]),
        (
            "Ferry sinks\nThe crew of a ferry that sank off the coast escaped in two boats.",
            ["Ferry sinks", "The crew of a ferry that sank off the coast escaped in two boats."],
        ),
        (
            "The company said on Monday that it had hired President\r\n  Ann Lee, who used to run its rival.",
            [
                "The company said on Monday that it had hired President\r\n  Ann Lee, who used to run its rival."
            ],
        ),
        ("It will:\n• cut taxes\n• build roads", ["It will:", "• cut taxes", "• build roads"]),
    ],
)
def test_a_line_break_ends_a_heading_but_not_a_wrapped_line(text, sentences):
    assert parse(text)["text"].to_list() == sentences


def test_offsets_count_code_points():
    row = parse("  🚢 The ferry left the harbour.").row(0, named=True)
    assert (row["start"], row["words"][:3], row["offsets"][:3]) == (2, ["🚢", "The", "ferry"], [0, 2, 6])


def test_blank_texts_give_no_rows():
    assert parse("", " \n\t", None).equals(PARSES.empty())
    assert parse("", "Markets and Commodities")["text_id"].to_list() == ["001"]


@pytest.mark.parametrize("run", ["!" * 50_000, "?!(" * 17_000, "a" * 50_000])
def test_a_long_run_without_spaces_is_one_token_and_the_next_text_goes_on(run):
    assert parse(f"Stop {run}", "It closed.")["words"].to_list() == [["Stop", run], ["It", "closed", "."]]


def test_an_endless_sentence_is_cut_at_commas_and_loses_nothing():
    text = ", ".join(f"item {n}" for n in range(3000))
    parses = parse(text)
    assert parses["words"].list.len().max() <= 200
    assert " ".join(parses["text"]) == text
    assert parses["text"].head(-1).str.ends_with(",").all()


def test_the_sentence_limit_is_a_setting():
    assert parse("word " * 100, sentence_tokens=20)["words"].list.len().to_list() == [20] * 5


PIECES = [
    *" \n\r\t\u00a0\u200b\ufeff\x00\x1c.,!?\"'’“()[]-İßǅ🚢",
    "THE ",
    "COURT ",
    "U.S. ",
    "Ann ",
    "isn't ",
    "x" * 61,
]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join))
def test_any_text_gives_sound_rows_whose_tokens_stand_at_their_offsets(text):
    parses = parse(text, tag_every_sentence=True)
    texts = frame([text]).filter(pl.col("text").str.strip_chars() != "")
    assert not broken(texts, parses)
    for start, sentence, words, offsets in parses.select("start", "text", "words", "offsets").iter_rows():
        assert text[start : start + len(sentence)] == sentence
        written = [sentence[offset : offset + len(word)] for word, offset in zip(words, offsets, strict=True)]
        assert [word.replace("İ", "I").upper() for word in written] == [
            w.replace("İ", "I").upper() for w in words
        ]


@pytest.mark.parametrize("entities", ["spacy", "dslim/distilbert-NER"])
def test_a_texts_rows_do_not_depend_on_its_batch(entities):
    texts = [*NEWS, NEWS[0].upper()]
    alone = pl.concat(parse(text, entities=entities) for text in texts)
    assert parse(*texts, entities=entities).drop("text_id").equals(alone.drop("text_id"))
