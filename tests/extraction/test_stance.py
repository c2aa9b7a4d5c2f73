"""What a sentence denies, only entertains or attributes is marked so."""

import pytest

from tests.extraction.examples import extract, one


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("The senate never ratified the treaty.", "ratify"),
        ("The jury didn’t convict the banker.", "convict"),
        ("The company no longer sells tobacco.", "sell"),
        ("No official confirmed the report.", "confirm"),
        ("None of the passengers survived the crash.", "survive"),
        ("The inspectors found no weapons.", "find"),
        ("The bill was not signed by the governor.", "sign"),
        ("The court did not hear the case or punish the owner.", "punish"),
        ("The rocket failed to reach orbit.", "reach"),
        ("Rescuers were unable to reach the village.", "reach"),
        ("The bank has yet to pay the fine.", "pay"),
        ("Police prevented protesters from entering the square.", "enter"),
        ("The minister left without signing the deal.", "sign"),
    ],
)
def test_a_denied_clause_is_negated_and_never_the_positive(text, verb):
    rows = extract(text)
    assert one(rows, f"not {verb}")["negated"]
    assert verb not in rows["rel"]


@pytest.mark.parametrize(
    ("text", "rel"),
    [
        ("If talks fail, pilots may ground flights.", "ground"),
        ("If talks fail, pilots may ground flights.", "fail"),
        ("The bank cuts jobs if profits fall.", "cut"),
        ("Had the dam held, the town survived.", "hold"),
        ("Did the minister leak the memo?", "leak"),
        ("The clerk allegedly stole the money.", "steal"),
        ("The minister denied that aides leaked the memo.", "leak"),
        ("The minister denied that aides leaked the memo and shredded the file.", "shred"),
        ("The senator denied taking bribes.", "take"),
        ("The firm rejected claims that it bribed officials.", "bribe"),
        ("It is not true that the army shelled the town.", "shell"),
        ("The spokesman did not say that the army shelled the town.", "shell"),
        ("The mayor falsely claimed that the plant closed.", "close"),
        ("The company plans to buy the plant.", "buy"),
        ("The company will buy the plant.", "buy"),
        ("Prosecutors accused the mayor of taking bribes.", "take"),
    ],
)
def test_what_is_only_entertained_is_hedged(text, rel):
    assert one(extract(text), rel)["hedged"]


@pytest.mark.parametrize(
    ("text", "rel"),
    [
        ("The firm not only makes chips but also sells phones.", "make"),
        ("The court did not fine the firm but jailed the owner.", "jail"),
        ("No fewer than ten ships left the port.", "leave"),
        ("The rocket failed to reach orbit and fell into the sea.", "fall into"),
        ("The court may free the man who robbed the bank.", "rob"),
        ("Police know that the clerk stole the money.", "steal"),
        ("The jury convicted the mayor of taking bribes.", "take"),
        ("The army had to abandon the town.", "abandon"),
        ("The firm began selling phones.", "sell"),
    ],
)
def test_what_happened_is_neither(text, rel):
    row = one(extract(text), rel)
    assert (row["negated"], row["hedged"]) == (False, False)


@pytest.mark.parametrize(
    ("text", "rel", "speaker"),
    [
        ('"We closed the miners’ canteen," the owner said.', "close", "owner"),
        ("“The army burned our village,” said a farmer.", "burn", "farmer"),
        ('"We lost the match," the coach sighed.', "lose", "coach"),
        ('"The plan," the mayor said, "saves money."', "save", "mayor"),
        ('"The plan," the mayor said, "saves money."', "say", None),
        ("According to police, the driver fled the scene.", "flee", "police"),
        ("Officials said the fire destroyed the warehouse.", "destroy", "official"),
        ('"I signed it," the clerk said. "The bank paid the money. The deal closed."', "pay", "clerk"),
        ('"The roof fell. The walls held," the owner said.', "fall", "owner"),
        ("The fire destroyed the warehouse.", "destroy", None),
    ],
)
def test_a_reported_clause_has_its_speaker(text, rel, speaker):
    assert one(extract(text), rel)["attribution"] == speaker


def test_a_quotation_keeps_its_own_words():
    row = one(extract('"We closed the miners’ canteen," the owner said.'), "close")
    assert (row["arg1"], row["arg2"], row["hedged"]) == ("we", "canteen", False)


def test_a_mark_that_nothing_closes_attributes_nothing():
    assert (
        extract('The mayor spoke. "The bank paid the fine. The mill closed.')["attribution"].null_count() == 3
    )


def test_a_quotation_with_no_speaker_is_still_not_the_articles_word():
    assert extract("“The bank paid the fine.” The mill closed its doors.")["attribution"].to_list() == [
        "unknown",
        None,
    ]


def test_a_wrong_conviction_does_not_assert_the_deed():
    assert one(extract("The clerk was wrongly convicted of robbing the bank."), "rob")["hedge"] == "denied"


def test_an_adverb_before_a_preposition_hedges_its_gerund():
    assert one(extract("She was taken to jail, allegedly for assaulting an officer."), "assault")["hedged"]


def test_what_is_only_discussed_is_hedged():
    assert one(extract("The board has discussed firing the coach."), "fire")["hedged"]
