"""Sentences, tokens and offsets, on ordinary text and on text that breaks other tools."""

import re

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
        (
            "Story continues below\nRebels captured the dam.",
            ["Story continues below", "Rebels captured the dam."],
        ),
        (
            "Sign up for our daily newsletter to get the latest news\nRebels captured the dam.",
            ["Sign up for our daily newsletter to get the latest news", "Rebels captured the dam."],
        ),
        ("It fell. Advertisement Rebels left.", ["It fell.", "Advertisement", "Rebels left."]),
        ("It will:\n• cut taxes\n• build roads", ["It will:", "• cut taxes", "• build roads"]),
    ],
)
def test_a_line_break_ends_a_heading_but_not_a_wrapped_line(text, sentences):
    assert parse(text)["text"].to_list() == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The lender cut 400 jobs in 2021.", "The union called a strike."],
        ['"We have won."', "Then he left NATO.", "The club met in 2020.", "A rival took over."],
        ["He left.", '"We have won," she said.'],
        ["See https://example.org/News.Today or ask Mr.Lee."],
    ],
)
def test_sentences_that_run_together_are_parted(sentences):
    assert parse("".join(sentences))["text"].to_list() == sentences


def test_a_word_broken_at_a_lines_end_is_whole_and_a_compound_keeps_its_hyphen():
    row = parse("The govern-\nment approved a well-\nknown pipe\xadline.").row(0, named=True)
    assert row["words"] == ["The", "government", "approved", "a", "well", "-", "known", "pipeline", "."]
    assert row["text"][row["offsets"][1] : row["ends"][1]] == "govern-\nment"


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
    "go-\nne",
    "\xad",
    "OSLO (AP) - ",
    "isn't ",
    "x" * 61,
]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join))
def test_any_text_gives_sound_rows_whose_tokens_stand_at_their_offsets(text):
    parses = parse(text)
    texts = frame([text]).filter(pl.lit(bool(text.strip())))
    assert not broken(texts, parses)
    for row in parses.iter_rows(named=True):
        assert text[row["start"] :].startswith(row["text"])
        written = [row["text"][start:end] for start, end in zip(row["offsets"], row["ends"], strict=True)]
        assert list(map(letters, written)) == list(map(letters, row["words"]))


def letters(word):
    return re.sub(r"[-\s\xad]", "", word).replace("İ", "I").upper()


@pytest.mark.parametrize("entities", ["spacy", "dslim/distilbert-NER"])
def test_a_texts_rows_do_not_depend_on_its_batch(entities):
    texts = [*NEWS, NEWS[0].upper()]
    alone = pl.concat(parse(text, entities=entities) for text in texts)
    assert parse(*texts, entities=entities).drop("text_id").equals(alone.drop("text_id"))


def test_a_hyphen_after_a_bracket_joins_two_words():
    (words,) = parse("Thirty died in an Islamic State (ISIL)-claimed attack.")["words"]
    assert words.to_list()[6:11] == ["(", "ISIL", ")", "-", "claimed"]


def test_a_hyphen_after_punctuation_stands_for_a_space():
    parses = parse('It began in Turkey,-he said.-"The Calif.-based firm fell."- It lost,-3 in all.')
    assert parses["text"].to_list() == [
        "It began in Turkey,-he said.",
        '"The Calif.-based firm fell."',
        "It lost,-3 in all.",
    ]
    assert parses["words"][0].to_list()[3:6] == ["Turkey", ",", "he"]
