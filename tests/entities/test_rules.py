"""The entities' rules pass true tables, and catch a shifted span or a stranger's id."""

import polars as pl
import pytest

import relgrams.expectations.entities  # noqa: F401  (declares the rules)
from relgrams.entities.texts import read_texts
from relgrams.expectations.rule import RULES
from tests.extraction.examples import MODELS


@pytest.fixture(scope="module")
def tables():
    return read_texts(["It rained. Angela Merkel met Barack Obama in Berlin. She thanked him."], MODELS)


def test_a_shifted_mention_is_caught(tables):
    broken = RULES["entity_mentions"]["a mention's text is what stands at its offsets"]
    mentions, sentences = tables.entity_mentions.lazy(), tables.sentences.lazy()
    assert broken(mentions, sentences).collect().is_empty()
    assert broken(mentions.with_columns(pl.col("start") + 1), sentences).collect().height == 3


def test_an_entity_that_the_document_never_names_is_caught(tables):
    broken = RULES["extractions"]["a tuple's entities are named in its document"]
    extractions, mentions = tables.extractions.lazy(), tables.entity_mentions.lazy()
    assert broken(extractions, mentions).collect().is_empty()
    assert not broken(extractions, mentions.filter(pl.col("text") != "Barack Obama")).collect().is_empty()


def test_an_entity_with_no_mention_is_caught(tables):
    broken = RULES["entities"]["the entities are just those that have a mention"]
    mentions = tables.entity_mentions.lazy()
    entities = mentions.group_by("entity_id").agg(mentions=pl.len().cast(pl.Int64))
    assert broken(entities, mentions).collect().is_empty()
    assert broken(entities, mentions.filter(pl.col("text") != "Berlin")).collect().height == 1
