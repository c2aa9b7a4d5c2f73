"""The rules that the parses must keep."""

from inspect import signature

import polars as pl
import pytest

import relgrams.expectations.annotation  # noqa: F401  (declares the rules)
from relgrams.expectations.rule import RULES
from tests.annotation.annotating import NEWS, frame, parse


def broken(texts, parses):
    tables = {"texts": texts.lazy(), "parses": parses.lazy()}
    return {
        statement
        for statement, finder in RULES["parses"].items()
        if len(finder(*(tables[name] for name in signature(finder).parameters)).collect())
    }


FAULTS = {
    "every text has a sentence": lambda parses: parses.filter(pl.col("text_id") != "001"),
    "a text's sentences are numbered from 0, and follow one another": lambda parses: parses.with_columns(
        start=0
    ),
    "a sentence has tokens, and one of everything for each": lambda parses: parses.with_columns(
        pl.col("tags").list.slice(1)
    ),
    "the tokens run from the sentence's start to its end": lambda parses: parses.with_columns(
        pl.col("offsets") + 1
    ),
    "a sentence has one root, and every head is in it": lambda parses: parses.with_columns(
        pl.col("heads") + 50
    ),
    "an entity tag is `O`, or a position and a type of name": lambda parses: parses.with_columns(
        pl.col("entities").list.eval(pl.element().str.to_uppercase())
    ),
}


@pytest.mark.parametrize("statement", RULES["parses"])
def test_each_rule_fires_on_its_fault_alone(statement):
    parses = parse(*NEWS)
    assert broken(frame(NEWS), parses) == set()
    assert broken(frame(NEWS), FAULTS[statement](parses)) == {statement}
