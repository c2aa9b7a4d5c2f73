"""The default model: fitted on some mentions, then applied to any."""

from dataclasses import dataclass

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.world import SENSES
from relgrams.world.checks import learn_rates, run_checks
from relgrams.world.relations import join_senses
from relgrams.world.reports import count_reports, independent
from relgrams.world.sampler import MapChains
from relgrams.world.senses import SENSE, own_relation
from relgrams.world.settings import WorldSettings

AFFIRMED = ~pl.col("negated") & ~pl.col("hedged")


@dataclass(frozen=True)
class Fit:
    """The tables of these names."""

    senses: pl.DataFrame
    check_rates: pl.DataFrame
    chain_traces: pl.DataFrame


def fit(mentions: pl.DataFrame, settings: WorldSettings, seed: int, map_chains: MapChains = map) -> Fit:
    """Learn the relations and the checks' rates from mentions that have a `sense` and a prior `probability`."""
    affirmed, reprints_count = mentions.lazy().filter(AFFIRMED), not settings.reporting_bias
    likely = affirmed.filter(pl.col("probability") >= 0.5)
    senses = join_senses(
        independent(likely, [*SENSE, "arg1_id", "arg2_id"], reprints_count=reprints_count).collect(), settings
    )
    reports = count_reports(oriented(with_relations(affirmed, senses.lazy())), reprints_count=reprints_count)
    rates, traces = learn_rates(reports.facts, run_checks(reports, settings), settings, seed, map_chains)
    return Fit(SENSES.conform(senses), rates, traces)


def with_relations(mentions: pl.LazyFrame, senses: pl.LazyFrame) -> pl.LazyFrame:
    """Give each mention its relation and fact. A sense that the fit never saw has a relation of its own."""
    related = mentions.join(senses, on=SENSE, how="left").with_columns(
        pl.col("relation_id").fill_null(own_relation()), pl.col("reversed").fill_null(False)
    )
    return with_fact_ids(related)


def with_fact_ids(mentions: pl.LazyFrame) -> pl.LazyFrame:
    return mentions.with_columns(fact_id=pl.when(AFFIRMED).then(fact_id(*_IN_ORDER)))


def fact_id(first: str | pl.Expr = "arg1_id", second: str | pl.Expr = "arg2_id") -> pl.Expr:
    return content_id("relation_id", first, second)


def oriented(mentions: pl.LazyFrame) -> pl.LazyFrame:
    """The mentions with their entities in the order of their facts."""
    return mentions.with_columns(_IN_ORDER)


_IN_ORDER = [
    pl.when("reversed").then(other).otherwise(own).alias(own)
    for own, other in (("arg1_id", "arg2_id"), ("arg2_id", "arg1_id"))
]
