"""Constructions whose plain reading off the parse gives a false tuple."""

import pytest

from tests.extraction.examples import clauses, extract, one, tuples


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vexo and Norda bought Datix and Altrona, respectively.", ["vexo; buy; datix", "norda; buy; altrona"]),
        ("Mills and mines were shut by owners and judges respectively.", ["owner; shut; mill", "judge; shut; mine"]),
        ("The guard was questioned and confessed to the murder.", ["guard; be question;", "guard; confess to; murder"]),
        ("The mayor was shot and mortally wounded by a gunman.", ["gunman; shoot; mayor", "gunman; wound; mayor"]),
        ("She's met with the envoy.", ["she; meet with; envoy"]),
        ("She's charged with fraud.", ["she; be charge with; fraud"]),
        ("The mayor was arrested and charged with fraud.", ["mayor; be arrest;", "mayor; be charge with; fraud"]),
        ("The mayor ousted her aide for misleading voters.", ["mayor; oust; aide", "aide; mislead; voter"]),
        ("The clerk was arrested, prompting an inquiry.", ["clerk; be arrest;"]),
    ],
)  # fmt: skip
def test_each_verb_gets_its_own_arguments(text, expected):
    assert tuples(extract(text)) == expected


def test_a_verb_after_a_subordinate_clause_belongs_to_the_main_subject():
    text = "The aide called the envoy before the mayor was inaugurated and misled voters about the call."
    assert one(extract(text), "mislead")["arg1"] == "aide"


def test_they_is_not_the_subject_when_a_list_fits_too():
    text = "Prosecutors charged [Omar Haddad|person] and [Clara Voss|person]. They pleaded guilty."
    assert one(clauses(text), "plead")["arg1"] == "they"


def test_a_title_before_a_relative_clause_is_anothers():
    rows = clauses("[Bob Diaz|person] is the third US President [Merkel|person] has met.")
    assert "title" not in rows["rule"]


def test_each_name_listed_after_a_plural_is_its_subject():
    rows = clauses("The two firms, [Vexo|organization] and [Norda|organization], cut jobs.")
    assert rows.filter(verb="cut")["arg1"].to_list() == ["vexo", "norda"]


def test_a_denied_cleft_denies_its_clause():
    assert one(clauses("It wasn't [Bob Diaz|person] who won the seat."), "not win")["arg1"] == "bob diaz"


def test_not_until_says_that_it_happened():
    row = one(extract("The bank did not disclose the loss until March."), "disclose")
    assert (row["negated"], row["hedged"], row["time"]) == (False, False, "March")


@pytest.mark.parametrize(
    ("opening", "hedged"),
    [("There is no doubt", False), ("Nobody disputes", False), ("There is some doubt", True)],
)
def test_no_doubt_asserts(opening, hedged):
    assert one(extract(f"{opening} that the captain abandoned the ship."), "abandon")["hedged"] == hedged


def test_both_halves_of_a_condition_are_hedged():
    rows = extract("Unless the state intervenes, the mill could cut jobs.")
    assert rows.select("arg1", "rel", "hedge").rows() == [
        ("state", "intervene", "hypothetical"),
        ("mill", "cut", "hypothetical"),
    ]


@pytest.mark.parametrize(
    ("text", "verb", "time"),
    [
        ("A bomb exploded on Monday, killing five people.", "kill", "on Monday"),
        ("The bank agreed in June to buy its rival.", "agree", "in June"),
        ("The bank agreed in June to buy its rival.", "buy", None),
        ("The judge was born in 1950 and moved to Paris.", "move", None),
        ("The ministers met on Monday in Rome.", "meet", "on Monday"),
        ("The two presidents on Friday signed the plan.", "sign", "on Friday"),
        ("In June last year, the rebels split.", "split", "In June last year"),
        ("The court cited the 1971 charter.", "date", "1971"),
    ],
)
def test_a_time_goes_to_the_verb_or_noun_that_it_dates(text, verb, time):
    assert set(extract(text).filter(verb=verb)["time"]) == {time}
