"""The parser, against spaCy as it comes."""

import shutil

import pytest
import spacy

from relgrams.annotation import parsing
from relgrams.annotation.annotate import fetch_models
from relgrams.annotation.fetching import fetch_pipeline
from relgrams.annotation.settings import ModelSettings
from relgrams.errors import RelgramsError
from tests.annotation.annotating import NEWS, frame, names, parse

SMALL = "en_core_web_sm"


@pytest.fixture(scope="module")
def stock():
    return spacy.load(fetch_pipeline(SMALL).path)


def test_tokens_tags_lemmas_and_trees_are_spacys_own(stock):
    for row in parse(*NEWS).iter_rows(named=True):
        doc = stock(row["text"].translate(str.maketrans("“”’", '""\'')))
        assert row["offsets"] == [token.idx for token in doc]
        assert row["tags"] == [token.tag_ for token in doc]
        assert row["lemmas"] == [token.lemma_.lower() for token in doc]
        assert row["deps"] == [token.dep_ for token in doc]
        assert row["heads"] == [token.head.i for token in doc]


def test_verbs_that_spacy_misreads_get_their_lemmas():
    lemmas = parse("They were singing when agents wiretapped the office.")["lemmas"][0]
    assert (lemmas[2], lemmas[5]) == ("sing", "wiretap")


def test_spacys_recognizer_gives_names_and_no_dates():
    assert names(parse(NEWS[0])) == [
        ("Angela Merkel", "person"),
        ("Barack Obama", "person"),
        ("Berlin", "place"),
        ("Congress", "organization"),
    ]


def test_a_pipeline_that_has_met_many_words_is_loaded_afresh_with_the_same_results(monkeypatch):
    monkeypatch.setattr(parsing, "MOST_WORDS", 20)
    parser = parsing.Parser(fetch_pipeline(SMALL), entities=False)
    first = parser(frame(NEWS), 200)
    assert "Okafor" in parser._nlp.vocab
    assert parser(frame(NEWS[:1]), 200).equals(first.filter(text_id="000"))
    assert "Okafor" not in parser._nlp.vocab


def test_a_pipeline_in_a_folder_is_versioned_by_its_content_not_its_place(tmp_path):
    folders = [shutil.copytree(fetch_pipeline(SMALL).path, tmp_path / name) for name in "abc"]
    (folders[2] / "README.md").write_text("changed")
    a, b, c = (fetch_models(ModelSettings(parser=str(folder), entities="spacy")) for folder in folders)
    assert a == b != c
    assert parse(NEWS[0], parser=str(folders[0])).equals(parse(NEWS[0]))


def test_a_pipeline_that_cannot_parse_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(RelgramsError, match="has no tagger"):
        parse("It closed.", parser=str(tmp_path))
