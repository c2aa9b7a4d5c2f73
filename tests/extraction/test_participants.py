"""Whom a sentence blames, lists or affiliates takes part in its event."""

import polars as pl
import pytest

from tests.extraction.examples import clauses

CASES = {
    "Police blamed [Ann Lee|person] for the murder.": ("ann lee", "murder", "", "claimed"),
    "The army attributed the attack to the rebels.": ("rebel", "attack", "", "claimed"),
    "[Ann Lee|person] is responsible for the bombing.": ("ann lee", "bomb", "", "claimed"),
    "The rebel attack lasted an hour.": ("rebel", "attack", "", None),
    "The school was the target of an attack.": ("school", "be attack", "", None),
    "Among the dead was [Ann Lee|person].": ("ann lee", "die", "", None),
    "Gunmen killed ten people, including the mayor.": ("gunman", "kill", "mayor", None),
    "[Red Front|organization] urban guerrillas burned the bus.": ("red front", "burn", "bus", None),
}


@pytest.mark.parametrize(("text", "wanted"), CASES.items())
def test_a_participant_is_restated_but_not_counted(text, wanted):
    assert wanted in clauses(text).filter(core=False).select("arg1", "rel", "arg2", "hedge").rows()


@pytest.mark.parametrize(
    "text",
    [
        "[Ann Lee|person] is not responsible for the bombing.",
        "[Ann Lee|person] denied that she was involved in the attack.",
        "[Ann Lee|person] blamed the rebels for the attack.",
        "[Ann Lee|person] is responsible for the investigation.",
    ],
)
def test_nobody_else_is_blamed(text):
    assert clauses(text).filter(pl.col("arg1") == "ann lee", rule="nominal").is_empty()


def test_a_month_keeps_its_year_past_a_comma():
    assert set(clauses("In August, 2014, police arrested him.")["time"]) == {"In August, 2014"}
