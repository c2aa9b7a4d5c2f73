import numpy as np
import pytest

from relgrams.english.synonyms import fields, synonyms
from relgrams.english.word_vectors import noun_vectors, verb_vectors


@pytest.mark.parametrize(
    ("verb", "near", "far"),
    [("charge", "convict", "bake"), ("veto", "repeal", "swim"), ("claim responsibility", "blame", "score")],
)
def test_verbs_of_one_script_are_nearer_than_others(verb, near, far):
    own, *others = verb_vectors([verb, near, far])
    like, unlike = np.array(others) @ own
    assert like > unlike + 0.2


def test_a_compound_is_its_last_word_and_an_unknown_word_is_zeros():
    compound, head, unknown = noun_vectors(["police officer", "officer", "qzxv"])
    assert np.array_equal(compound, head) and head @ head == pytest.approx(1)
    assert not unknown.any()


def test_an_event_noun_that_is_no_verb_has_its_nouns_vector():
    assert np.allclose(verb_vectors(["earthquake"]), noun_vectors(["earthquake"]))


def test_every_field_is_that_of_a_listed_meaning():
    assert set(fields()) < {synonym.meaning for synonym in synonyms()}
    assert fields()["claim responsibility"] == fields()["kill"] != fields()["condemn"]
