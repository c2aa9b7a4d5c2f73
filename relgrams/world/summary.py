"""The tables that sum up all mentions."""

import polars as pl

from relgrams.buckets import ONE_BUCKET, Buckets
from relgrams.schemas.world import FACTS, IMPLIED_FACTS, RELATION_PHRASES, RELATIONS, RULES
from relgrams.world.facts import gather_facts, gather_phrases, gather_relations
from relgrams.world.rules import derive, learn_rules
from relgrams.world.senses import with_senses
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import with_statements


def summarize(
    mentions: pl.LazyFrame,
    check_rates: pl.DataFrame,
    names: pl.LazyFrame,
    settings: WorldSettings,
    buckets: Buckets = ONE_BUCKET,
) -> dict[str, pl.DataFrame]:
    """`names` has each `entity_id` and its `name` as statements give it."""
    names = names.collect().lazy()
    facts = gather_facts(mentions, check_rates, settings, buckets)
    phrases = with_senses(gather_phrases(mentions).lazy(), back_off=settings.sharing).collect()
    relations = gather_relations(phrases, facts)
    rules = learn_rules(facts, relations, check_rates) if settings.links else RULES.empty()
    return {
        FACTS.name: FACTS.conform(with_statements(facts.lazy(), names).collect()),
        RELATIONS.name: RELATIONS.conform(relations),
        RELATION_PHRASES.name: RELATION_PHRASES.conform(phrases),
        RULES.name: rules,
        IMPLIED_FACTS.name: derive(facts, rules, relations, names),
    }
