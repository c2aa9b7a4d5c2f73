"""Words and their lemmas lead to each other."""

import pytest

from relgrams.english.inflection import forms_of, lemmas_of


@pytest.mark.parametrize(
    ("word", "lemma"),
    [("was", "be"), ("slain", "slay"), ("children", "child"), ("people", "person"), ("retweeted", "retweet")],
)
def test_a_form_leads_to_its_lemma_and_back(word, lemma):
    assert lemma in lemmas_of(word)
    assert word in forms_of(lemma)


def test_a_typed_pattern_character_is_only_text():
    assert lemmas_of(".*") == [".*"]
