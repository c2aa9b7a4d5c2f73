import pytest

from relgrams.grams.counts import Counts
from relgrams.grams.scoring import LanguageModel
from tests.grams.corpora import released, stories


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return released(stories(100, seed=0), tmp_path_factory.mktemp("stories"))


@pytest.fixture(scope="session")
def model(release):
    return LanguageModel(Counts(release))
