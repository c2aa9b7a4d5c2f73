import pytest

from relgrams.annotation.settings import ModelSettings
from relgrams.entities.texts import read_texts
from tests import newsroom
from tests.templates.building import build


@pytest.fixture(scope="session")
def texts():
    """Made-up news of four kinds, in turn: a bombing, results, a takeover and a trial."""
    return [article["text"] for article in newsroom.articles(160)]


@pytest.fixture(scope="session")
def parsed(texts):
    sentences, extractions, *_ = read_texts(texts, ModelSettings(entities="spacy"))
    return extractions, sentences


@pytest.fixture(scope="session")
def release(parsed):
    return build(*parsed)
