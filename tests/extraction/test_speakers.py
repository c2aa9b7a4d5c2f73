"""A quotation is whole, and has a speaker only where the text gives one."""

import pytest

from relgrams.extraction.stages import extract_rules
from tests.extraction.examples import extract, one, parse

LEE = "[Ann Lee|person]"


def quotations(marked):
    return extract_rules(parse(marked).lazy())["quotations"]


@pytest.mark.parametrize(
    "text",
    [
        f'"The council wasted our taxes," {LEE} said.',
        f"“The council wasted our taxes,” fumed {LEE}.",
        f"‘The council wasted our taxes,’ {LEE} told reporters.",
        f"``The council wasted our taxes,'' said Mayor {LEE}.",
        f"“The council wasted our taxes.” - Senator {LEE}",
        f'{LEE}: "The council wasted our taxes."',
        f'{LEE} said: "The council wasted our taxes."',
        f'{LEE} criticized the budget. "The council wasted our taxes."',
        f'{LEE} runs a shop. Trade has been poor. "The council wasted our taxes," she said.',
        f'Mayor {LEE} arrived late. "The council wasted our taxes," the mayor said.',
        f'Mayor {LEE} came. Judge [Bob Diaz|person] left. "The council wasted our taxes," the mayor said.',
        f'"We are angry," {LEE} said. "The council wasted our taxes."',
        f'"The council wasted our taxes," Sen. {LEE}, a critic of the mayor, told reporters.',
        f'"The council wasted our taxes," said Sen. {LEE} Ann Marie LeeSenate votes today MORE (D-Ohio).',
        f'"We are angry," {LEE} said.\n\nStory Continued Below\n\n"The council wasted our taxes."',
        f'{LEE}’s letter came today. "The council wasted our taxes," the letter said.',
        f'Sen. {LEE} of [Ohio|place] objected. "The council wasted our taxes," the Ohio Republican said.',
        f'{LEE} said so in a statement. "The council wasted our taxes," the statement read.',
        f'"The council wasted our taxes," according to {LEE}.',
        f'"The council wasted our taxes, "{LEE} said.',
        f'The paper quoted {LEE} as saying: "The council wasted our taxes."',
    ],
)
def test_a_quotation_has_its_speaker(text):
    words, speaker = quotations(text).select("text", "speaker_name").row(-1)
    assert (words[:-1], speaker) == ("The council wasted our taxes", "Ann Lee")


@pytest.mark.parametrize(
    "text",
    [
        f'{LEE} met [Bob Diaz|person]. "The council wasted our taxes."',
        f'{LEE} met an official. "The council wasted our taxes," the official said.',
        f'{LEE}, an analyst, objected. "The council wasted our taxes," an analyst said.',
        f'{LEE} objected. "The council wasted our taxes," he said.',
        f'{LEE} was told: "The council wasted our taxes."',
    ],
)
def test_a_speaker_in_doubt_has_no_name(text):
    assert quotations(text)["speaker_name"].to_list() == [None]


def test_a_quotation_runs_over_sentences_and_paragraphs():
    words = 'The roof fell. The walls held.\n\n"We will rebuild the hall,'
    [row] = quotations(f'"{words}" {LEE} said.').to_dicts()
    assert (row["text"], row["start"], row["end"]) == (words, 1, 1 + len(words))


def test_titles_and_scare_quotes_are_no_quotations():
    assert quotations(f'{LEE} called "The Wind That Shakes the Barley" a "fine film".').is_empty()


def test_a_saying_that_the_writers_sentence_takes_up_is_no_quotation():
    assert quotations('It was another year of "Voters do not fall in love" in the north.').is_empty()


@pytest.mark.parametrize(
    "text",
    [
        '"The council wasted our taxes," fumed the shopkeeper.',
        '"I think the council wasted our taxes," the shopkeeper said.',
    ],
)
def test_a_quoted_tuple_has_the_quotations_speaker(text):
    assert one(extract(text), "waste")["attribution"] == "shopkeeper"
