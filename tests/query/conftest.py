"""The release that the queries' tests read."""

import pytest

import relgrams
from tests.written import with_written


@pytest.fixture(scope="package")
def store(built):
    return with_written(built)


@pytest.fixture(scope="package")
def release(store):
    return relgrams.open(store)
