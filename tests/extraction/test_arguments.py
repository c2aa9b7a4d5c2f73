"""Arguments have types, and names, short names and clear pronouns are tied together."""

import pytest

from relgrams.english.nouns import nouns, place_of
from relgrams.schemas.extraction import ARGUMENT_TYPES
from tests.extraction.examples import clauses, extract, one


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("A grenade destroyed the truck.", "weapon", "vehicle"),
        ("A group of peasants occupied the church hall.", "person", "building"),
        ("The committee left the valley.", "organization", "place"),
        ("The trial lasted three weeks.", "event", "time"),
        ("Profits rose 12%.", "money", "number"),
        ("The blorf cost $5 million.", "other", "money"),
    ],
)
def test_common_nouns_have_classes(text, first, second):
    assert extract(text).filter("core").select("arg1_type", "arg2_type").rows() == [(first, second)]


def test_every_class_in_the_table_is_a_declared_type():
    assert set(nouns().classes.values()) <= set(ARGUMENT_TYPES)


def test_a_demonym_has_its_place():
    assert [place_of(word) for word in ("German", "Swiss", "Green")] == ["Germany", "Switzerland", None]


def test_a_name_in_a_skipped_sentence_takes_its_full_form_and_type_from_elsewhere():
    row = one(clauses("[Zora Quill|person] joined [Vexo Corp|organization]. Later Quill sued Vexo."), "sue")
    assert [row[name] for name in ("arg1", "arg1_type", "arg1_kind")] == ["zora quill", "person", "name"]
    assert [row[name] for name in ("arg2", "arg2_type", "arg2_text")] == ["vexo corp", "organization", "Vexo"]


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("[Zora Quill|person] opened the meeting. She praised the plan.", "zora quill"),
        ("[Angela Merkel|person] met [Peter Jones|person]. He praised the plan.", "peter jones"),
        ("[John Smith|person] met [Peter Jones|person]. He praised the plan.", "he"),
        ("Mrs. [Quill|person] opened the meeting. He praised the plan.", "he"),
        ("[Vexo Corp|organization] said it praised the plan.", "vexo corp"),
        ("The rebels entered the town. They praised the plan.", "rebel"),
        ("The rebels met the soldiers. They praised the plan.", "they"),
        ("The ferry hit the pier. It praised the plan.", "it"),
    ],
)
def test_a_pronoun_is_resolved_only_if_it_is_clear(text, subject):
    assert one(clauses(text), "praise")["arg1"] == subject


def test_an_object_pronoun_is_not_its_own_subject():
    row = one(clauses("[Peter Jones|person] arrived. [John Smith|person] thanked him."), "thank")
    assert (row["arg2"], row["arg2_phrase"], row["arg2_text"]) == ("peter jones", "Peter Jones", "him")


def test_one_thing_has_one_referent_however_it_is_called():
    rows = clauses(
        "Mayor [Ann Lee|person] opened a school. She thanked a teacher. The mayor left the school."
    )
    opened, thanked, left = (one(rows, rel) for rel in ("open", "thank", "leave"))
    assert opened["arg1_referent"] == thanked["arg1_referent"] == left["arg1_referent"]
    assert opened["arg2_referent"] == left["arg2_referent"] != thanked["arg2_referent"]


def test_an_indefinite_noun_is_a_new_thing():
    rows = extract("A bomb hit the bank. Another bomb wrecked a bus.")
    assert one(rows, "hit")["arg1_referent"] != one(rows, "wreck")["arg1_referent"]


def test_the_company_is_the_one_named_last():
    rows = clauses("[Vexo Corp|organization] bought a plant. The company lost money.")
    assert one(rows, "lose")["arg1_referent"] == one(rows, "buy")["arg1_referent"]
