"""The benchmark's scorer, on figures worked out on paper."""

import pytest

from benchmarks.carb_score import Triple, overlap, read_gold, score


def test_overlap_counts_tokens_slot_by_slot():
    gold = Triple("the old mill", "was sold to", "a bank")
    assert overlap(gold, Triple("the mill", "be sold", "to a bank")) == (6 / 7, 6 / 8)
    assert overlap(gold, Triple("the old mill", "went", "a bank")) == (0, 0)


def test_the_arguments_of_said_may_be_swapped():
    assert overlap(Triple("Ann", "said", "it rained"), Triple("it rained", "said", "Ann")) == (1, 1)


def test_a_repeat_costs_precision_unless_the_threshold_cuts_it():
    gold = {"s": [Triple("a", "b", "c"), Triple("x", "y", "z")]}
    assert score(gold, {"s": [Triple("a", "b", "c")] * 2}).f1 == 0.5
    ranked = score(gold, {"s": [Triple("a", "b", "c", 0.9), Triple("a", "b", "c", 0.1)]})
    assert (ranked.f1, ranked.threshold) == (pytest.approx(2 / 3), 0.9)


def test_gold_joins_later_arguments_and_drops_context(tmp_path):
    (tmp_path / "gold.tsv").write_text("s\tsold\tAnn\tit\tin May\tC: Bob said\n")
    assert read_gold(tmp_path / "gold.tsv") == {"s": [Triple("Ann", "sold", "it in May")]}
