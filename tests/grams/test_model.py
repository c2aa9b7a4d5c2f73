import random
from itertools import permutations, product

import numpy as np
import polars as pl
import pytest

from relgrams import RelgramsError
from relgrams.grams.coherence import FEATURES, features
from relgrams.grams.counts import Counts
from relgrams.grams.fitting import HeldOutCounts, fit_language_model
from relgrams.grams.levels import generalize
from relgrams.grams.links import HABITS, LINKS, Passage
from relgrams.grams.ordering import best_order
from relgrams.grams.prediction import Evidence, fit_mixture
from relgrams.grams.scoring import LanguageModel
from relgrams.grams.settings import GramSettings
from tests.grams.corpora import corpus, gathered, released, stories


def score(model, documents):
    text = corpus(documents)
    return model.score(text["sentences"], text["extractions"])


def test_real_stories_beat_their_shuffles_and_pooled_sentences(model):
    real, draw = stories(20, seed=1), random.Random(0)
    pool = [clause for story in real for clause in story]
    shuffled, pooled = ([draw.sample(source or story, 6) for story in real] for source in (None, pool))
    own = score(model, real)
    for spoilt in (shuffled, pooled):
        assert (own["coherence"] > score(model, spoilt)["coherence"]).mean() >= 0.9
    assert (own["log_likelihood"] > score(model, pooled)["log_likelihood"]).all()


def test_a_score_does_not_depend_on_the_other_documents(model):
    real = stories(3, seed=2)
    alone, together = score(model, real[2:]), score(model, real)[2:]
    for measure in ("coherence", "log_likelihood"):
        assert alone[measure].item() == pytest.approx(together[measure].item())


def test_a_sentence_from_another_story_is_the_least_expected(model):
    story = [
        "court;try;smith",
        "smith;deny;fraud",
        "storm;flood;village",
        "jury;convict;smith",
        "smith;appeal;",
    ]
    assert score(model, [story])["least_expected"].item()[0]["sentence_no"] == 2


def test_one_sentence_has_a_likelihood_but_no_coherence_and_a_long_document_has_both(model):
    rows = score(
        model, [["blast;kill;people"], [clause for story in stories(40, seed=3) for clause in story]]
    )
    assert rows["coherence"].is_null().to_list() == [True, False]
    assert rows["log_likelihood"].is_finite().all()


def test_context_raises_the_probability_of_what_it_leads_one_to_expect(model):
    documents = [["court;try;smith", "smith;deny;fraud"], ["blast;kill;people", "smith;deny;fraud", "-a;b;c"]]
    rows = model.expectations(corpus(documents)["extractions"])
    assert rows["probability"][1] > 10 * rows["probability"][3] > 0
    assert rows["lift"][1] > 1 > rows["lift"][3]
    assert rows["probability"][4] is None


def test_the_probabilities_of_all_tuples_sum_to_at_most_one(tmp_path):
    words, rels, draw = ["police", "man", "car"], ["hit", "see"], random.Random(0)
    every = [";".join(parts) for parts in product(words, rels, [*words, ""])]
    small = released([draw.choices(every, k=40) for _ in range(100)], tmp_path)
    model = LanguageModel(Counts(small))
    tuples, candidates = corpus([draw.choices(every, k=8)])["extractions"], corpus([every])["extractions"]
    for context in (0, 1, 7):
        evidence = Evidence(model.counts, tuples, candidates.with_columns(context=context))
        assert 0.4 < evidence.probability(model.weights).sum() <= 1


def test_expectation_maximization_recovers_planted_weights():
    sources = np.array([[0.7, 0.2, 0.1], [0.1, 0.1, 0.8]])
    drawn = np.random.default_rng(0).choice(3, 20_000, p=[0.3, 0.7] @ sources)
    weights = fit_mixture(pl.DataFrame({"a": sources[0, drawn], "b": sources[1, drawn]}))
    assert weights == pytest.approx({"a": 0.3, "b": 0.7}, abs=0.02)


def test_held_out_counts_are_those_of_a_corpus_without_the_documents(release, tmp_path):
    extractions = release.table("extractions").collect()
    held = extractions.filter(pl.col("doc_id") >= "d003")
    left = HeldOutCounts({name: release.table(name) for name in release.tables}, GramSettings(), held)
    recounted = Counts(released(stories(100, seed=0)[:3], tmp_path))
    ids = generalize(extractions.head(30))["tuple_id"].unique().to_frame()
    firsts, seconds = ids.join(ids, how="cross")
    found, expected = (counts.pairs([(firsts, seconds)], 3)[0] for counts in (left, recounted))
    assert expected.sum() > 0 and found.equals(expected)
    assert left.unigrams([firsts])[0].equals(recounted.unigrams([firsts])[0])
    assert left.arguments(held["arg2"]).equals(recounted.arguments(held["arg2"]))


def test_the_fitted_tables_do_not_depend_on_row_order(release):
    inputs = ("extractions", "sentences", "layer_tuples", "layer_pairs", "layer_levels", "argument_counts")
    again = fit_language_model(
        *(release.table(name).reverse() for name in inputs), grams=GramSettings(), seed=0
    )
    assert all(rows.equals(release.table(name).collect()) for name, rows in gathered(again).items())


def test_an_empty_corpus_gives_a_model_that_still_scores(tmp_path):
    model = LanguageModel(Counts(released([], tmp_path)))
    rows = score(model, [["court;try;smith", "smith;deny;fraud"], ["court;try;smith", "storm;flood;town"]])
    assert rows["coherence"][0] > rows["coherence"][1]
    assert rows["log_likelihood"].is_finite().all()


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_order_that_trying_all_finds(seed):
    draw = np.random.default_rng(seed)
    passage = Passage(draw.normal(size=(6, 6, len(LINKS))), draw.normal(size=(6, len(HABITS))))
    weights = draw.normal(size=len(FEATURES))
    best = max(permutations(range(6)), key=lambda order: features(passage, np.array(order)) @ weights)
    assert tuple(best_order(passage, dict(zip(FEATURES, weights, strict=True)))) == best


def test_a_story_is_put_back_in_order_from_any_shuffle(model):
    story = [
        "court;try;smith",
        "smith;deny;fraud",
        "jury;convict;smith",
        "judge;sentence;smith",
        "smith;appeal;",
    ]
    for seed in range(2):
        given = random.Random(seed).sample(story, len(story))
        text = corpus([given])
        assert [given[row] for row in model.order(text["sentences"], text["extractions"])] == story


def test_too_many_sentences_to_order_are_refused(model):
    text = corpus([["a;b;c"] * 201])
    with pytest.raises(RelgramsError, match="at most 200"):
        model.order(text["sentences"], text["extractions"])
