"""Restoring the case of text in capitals."""

import pytest

from tests.annotation.annotating import parse


def cased(text):
    """The text as the models read it."""
    letters = list(text)
    for start, words, offsets in parse(text).select("start", "words", "offsets").iter_rows():
        for word, offset in zip(words, offsets, strict=True):
            letters[start + offset : start + offset + len(word)] = word
    return "".join(letters)


@pytest.mark.parametrize(
    "text",
    [
        "The court has blocked the merger",
        "Rebels attacked a bus near Bogota on Tuesday. The Colombian police didn't comment.",
        "Mr. McBride said that the U.S. and NATO would stay in Kosovo.",
        "The National Liberation Front [FLN] freed Colonel Ramiro Quintanilla.",
        "The Red Cross sent two trucks to San Salvador's hospitals.",
    ],
)
def test_capitals_are_read_as_ordinary_text(text):
    assert cased(text.upper()) == text


def test_the_sentence_stays_as_written_and_parses_as_ordinary_text_does():
    shouted, ordinary = parse("THE COURT HAS BLOCKED THE MERGER"), parse("The court has blocked the merger")
    assert shouted["text"][0] == "THE COURT HAS BLOCKED THE MERGER"
    assert shouted.drop("text").equals(ordinary.drop("text"))


def test_a_headline_takes_its_names_from_the_article():
    body = "\n\nThe deal gives Apex a share of OpenGrid."
    assert cased("BANK SELLS OPENGRID TO APEX" + body) == "Bank sells OpenGrid to Apex" + body


@pytest.mark.parametrize(
    ("title", "ordinary"),
    [
        ("The Bank Has Raised Its Rates", "The bank has raised its rates"),
        ("Bill Gates Buys a Farm in North Dakota", "Bill Gates buys a farm in North Dakota"),
        ("NATO Sends More Troops to Kosovo", "NATO sends more troops to Kosovo"),
    ],
)
def test_title_case_is_read_as_ordinary_text(title, ordinary):
    assert cased(title) == ordinary


def test_a_shouted_quotation_is_restored_in_place():
    assert (
        cased('He wrote: "THEY HAVE STOLEN THE VOTE" and left.')
        == 'He wrote: "They have stolen the vote" and left.'
    )


@pytest.mark.parametrize(
    "text", ["New York Stock Exchange", "It joined NATO, NAFTA, ASEAN, OECD and others.", "CNN"]
)
def test_names_and_acronyms_are_left_alone(text):
    assert cased(text) == text
