"""A tuple keeps its clause's structure as columns."""

import polars as pl
import pytest

from relgrams.extraction.rows import ClauseRow, QuotationRow
from relgrams.schemas.extraction import CLAUSES, QUOTATIONS
from tests.extraction.examples import clauses, extract, one


def test_records_have_their_tables_columns():
    assert list(ClauseRow._fields) == CLAUSES.schema.names()
    assert list(QuotationRow._fields) == QUOTATIONS.schema.names()


@pytest.mark.parametrize(
    ("text", "rel", "parts"),
    [
        ("The firm sold the plant to a rival.", "sell to", ("sell", "active", "to", "plant")),
        ("The plant was sold by the firm to a rival.", "sell to", ("sell", "active", "to", "plant")),
        ("Soldiers were killed in the valley.", "be kill in", ("kill", "passive", "in", None)),
        ("The union did not call the strike off.", "not call off", ("call off", "active", None, None)),
        ("Students took part in the march.", "take part in", ("take part", "active", "in", None)),
        ("The coach is proud of the team.", "be proud of", ("be", "active", "of", "proud")),
    ],
)
def test_a_relation_comes_in_parts(text, rel, parts):
    row = one(extract(text), rel)
    assert (row["verb"], row["voice"], row["preposition"], row["object"]) == parts


def test_the_tuples_of_a_clause_share_its_trigger():
    text = "The firm sold the plant to a rival and closed the office."
    rows = extract(text).select("predicate_no", "trigger_start", "trigger_end").rows()
    assert [(number, text[start:end]) for number, start, end in rows] == [
        (0, "sold"),
        (0, "sold"),
        (1, "closed"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The army has shelled the town.", ("past", None, None)),
        ("The army shells the town.", ("present", None, None)),
        ("The army will shell the town.", ("future", "will", "planned")),
        ("The army plans to shell the town.", ("future", None, "planned")),
        ("The army may have shelled the town.", ("past", "may", "hypothetical")),
        ("The army denied that its soldiers shelled the town.", ("past", None, "denied")),
        ("The army allegedly shelled the town.", ("past", None, "claimed")),
        ("Rebels claimed that the army shelled the town.", ("past", None, "claimed")),
    ],
)
def test_a_clause_has_a_tense_and_a_kind_of_hedge(text, expected):
    row = one(extract(text), "shell")
    assert (row["tense"], row["modal"], row["hedge"]) == expected


@pytest.mark.parametrize(
    ("phrase", "value", "bound"),
    [
        ("at least 26 people", 26, "at least"),
        ("twenty-six people", 26, "exactly"),
        ("nearly 1,200 people", 1200, "about"),
        ("dozens of people", 24, "at least"),
        ("tens of thousands of people", 20_000, "at least"),
        ("a group of 30 people", 30, "exactly"),
        ("two of the 30 people", 2, "exactly"),
        ("$38 million", 38e6, "exactly"),
        ("less than $2.5bn", 2.5e9, "at most"),
        ("40 percent of voters", None, None),
        ("the 2016 election", None, None),
        ("people", None, None),
    ],
)
def test_a_number_becomes_a_value(phrase, value, bound):
    row = one(extract(f"The country lost {phrase}."), "lose")
    assert (row["arg2_quantity"], row["arg2_bound"]) == (value, bound)


def test_a_title_keeps_its_qualifier():
    rows = clauses("Outgoing President [Ann Lee|person] met [Bob Diaz|person], a former deputy mayor.")
    described = rows.filter(pl.col("rule") != "verb").select("rule", "arg2", "qualifier").rows()
    assert described == [("title", "president", "outgoing"), ("apposition", "deputy mayor", "former")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Foreign Minister [Ann Lee|person] arrived. The minister signed the deal.", "Ann Lee"),
        ("Former Minister [Ann Lee|person] arrived. The minister signed the deal.", None),
        ("Minister [Ann Lee|person] met Minister [Bob Diaz|person]. The minister signed the deal.", None),
        ("[Vexo Corp|organization] grew. The company signed the deal.", "Vexo Corp"),
        (
            "[Vexo Corp|organization] grew. [Norda|organization] shares fell. The company signed the deal.",
            None,
        ),
        ('"I signed the deal," [Ann Lee|person] said.', "Ann Lee"),
    ],
)
def test_a_description_has_a_name_only_if_that_is_nearly_sure(text, name):
    assert one(clauses(text), "sign")["arg1_name"] == name


def test_an_argument_says_how_it_came_by_its_name_and_how_surely():
    text = 'Mayor [Ann Lee|person] arrived. She signed it. The mayor left. "I resigned last night," [Lee|person] said.'
    rows = clauses(text).filter(rule="verb", arg1_name="Ann Lee")
    links = {
        verb: (link, sure < 1)
        for verb, link, sure in rows["verb", "arg1_link", "arg1_link_confidence"].rows()
    }
    assert links == {
        "arrive": (None, False),
        "sign": ("pronoun", True),
        "leave": ("description", True),
        "resign": ("speaker", True),
        "say": (None, False),
    }


def test_a_pronoun_before_its_own_name_takes_no_earlier_one():
    rows = clauses("[Clara Voss|person] left. Although she won the vote, [Ann Lee|person] resigned.")
    assert one(rows, "win")["arg1_name"] is None


def test_a_card_over_a_name_gives_no_tuple():
    rows = clauses("They met [Ann Lee|person] Ann Marie LeeSenate votes as rebels seize the dam MORE today.")
    assert "seize" not in rows["verb"]
