import pytest

from tests import newsroom
from tests.templates.building import build, read
from tests.templates.reports import REPORTS


@pytest.fixture(scope="session")
def articles():
    """Made-up news of four kinds, in turn: a bombing, results, a takeover and a trial. Then the `REPORTS`."""
    return newsroom.articles(120) + REPORTS


@pytest.fixture(scope="session")
def parsed(articles):
    return read(articles)


@pytest.fixture(scope="session")
def release(parsed):
    return build(parsed)
