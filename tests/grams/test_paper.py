"""The worked example of docs/rel-grams.md."""

import math

import pytest

from relgrams.grams.counts import Counts
from relgrams.grams.scoring import LanguageModel
from tests.grams.corpora import corpus, released

A, B, C = "bomb;explode near;market", "bomb;kill;people", "police;arrest;man"


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """#A = 3, #B = 2, #C = 2, so N = 7 and |V| = 3."""
    return released([[A, B, C], [A, C, B], [A]], tmp_path_factory.mktemp("example"))


def factors(example, documents, **options):
    model = LanguageModel(Counts(example), "paper", delta=0.5, **options)
    return model.expectations(corpus(documents)["extractions"])["probability"].to_list()


@pytest.mark.parametrize(("k", "expected"), [(1, 1.5 / 4.5), (2, 2.5 / 4.5), (10, 2.5 / 4.5)])
def test_equation_1(example, k, expected):
    rows = example.next(A, k=k, delta=0.5, by="probability").filter(rel="kill")
    assert rows["probability"].item() == pytest.approx(expected)


def test_equation_3_starts_each_document_from_the_unigram_and_smooths_unseen_pairs(example):
    found = factors(example, [[A, B, C], [C, A]], k=1, back_off=False)
    assert found == pytest.approx([3.5 / 8.5, 1.5 / 4.5, 1.5 / 3.5, 2.5 / 8.5, 0.5 / 3.5])


def test_an_unseen_pair_backs_off_to_its_first_seen_generalization(example):
    documents = [[A, "bomb;kill;soldier"], [A, "blast;kill;soldier"], [A, "cat;sleep;"]]
    assert factors(example, documents, k=2)[1::2] == pytest.approx([2.5 / 4.5, 2.5 / 4.5, 0.5 / 4.5])
    assert factors(example, documents, k=2, back_off=False)[1::2] == pytest.approx([0.5 / 4.5] * 3)


def test_the_likelihood_is_normalized_by_length(example):
    text = corpus([[A, B, C]])
    model = LanguageModel(Counts(example), "paper", k=1, delta=0.5)
    row = model.score(text["sentences"], text["extractions"]).row(0, named=True)
    assert row["coherence"] == pytest.approx(math.log(3.5 / 8.5 * 1.5 / 4.5 * 1.5 / 3.5) / 3)
    assert row["log_likelihood"] == row["coherence"]
    assert row["least_expected"][0]["text"] == "bomb kill people."
