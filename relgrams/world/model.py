"""The default model: fitted on some mentions, then applied to any."""

from dataclasses import dataclass

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.world import SENSES, TURNOVERS, TYPE_ODDS
from relgrams.world.misreading import doubted, independent, some_report_is_right
from relgrams.world.plausibility import learn_habits, with_rivals
from relgrams.world.relations import join_senses
from relgrams.world.senses import SENSE, TYPES, own_relation
from relgrams.world.settings import WorldSettings

AFFIRMED = ~pl.col("negated") & ~pl.col("hedged")


@dataclass(frozen=True)
class Fit:
    """The tables of these names."""

    senses: pl.DataFrame
    type_odds: pl.DataFrame
    turnovers: pl.DataFrame
    chain_traces: pl.DataFrame


def fit(mentions: pl.DataFrame, settings: WorldSettings, seed: int) -> Fit:
    """Learn the relations and the world's habits from mentions that have a `sense` and a prior `probability`."""
    affirmed, reprints_count = mentions.lazy().filter(AFFIRMED), not settings.reporting_bias
    likely = affirmed.filter(pl.col("probability") >= 0.5)
    senses = join_senses(
        independent(likely, [*SENSE, "arg1_id", "arg2_id"], reprints_count=reprints_count).collect(), settings
    )
    reports = (
        independent(
            oriented(with_relations(affirmed, senses.lazy())), ["fact_id"], reprints_count=reprints_count
        )
        .collect()
        .lazy()
    )
    facts = (
        reports.group_by("fact_id")
        .agg(pl.col("relation_id", "head", *TYPES).first(), probability=some_report_is_right())
        .join(with_rivals(reports), on="fact_id", how="left")
        .with_columns(pl.col("rival").fill_null(False), pl.col("repeats").fill_null(0))
        .sort("fact_id")
    )
    habits = learn_habits(facts.collect(), settings, seed)
    return Fit(
        SENSES.conform(senses),
        TYPE_ODDS.conform(habits.type_odds),
        TURNOVERS.conform(habits.turnovers),
        habits.traces,
    )


def apply(mentions: pl.LazyFrame, senses: pl.LazyFrame, type_odds: pl.LazyFrame) -> pl.LazyFrame:
    """Give each mention its relation and fact, and weigh its types. No mention depends on another."""
    weighed = with_relations(mentions, senses).join(type_odds, on=["head", *TYPES], how="left")
    probability = doubted(pl.col("probability"), pl.col("suspicion").fill_null(1.0))
    return weighed.with_columns(probability=probability.round(6)).drop("suspicion")


def with_relations(mentions: pl.LazyFrame, senses: pl.LazyFrame) -> pl.LazyFrame:
    """A sense that the fit never saw has a relation of its own."""
    related = mentions.join(senses, on=SENSE, how="left").with_columns(
        pl.col("relation_id").fill_null(own_relation()), pl.col("reversed").fill_null(False)
    )
    return with_fact_ids(related)


def with_fact_ids(mentions: pl.LazyFrame) -> pl.LazyFrame:
    return mentions.with_columns(fact_id=pl.when(AFFIRMED).then(fact_id(*_in_order("id"))))


def fact_id(first: str | pl.Expr = "arg1_id", second: str | pl.Expr = "arg2_id") -> pl.Expr:
    return content_id("relation_id", first, second)


def oriented(mentions: pl.LazyFrame) -> pl.LazyFrame:
    """The mentions with their entities in the order of their facts."""
    return mentions.with_columns(_in_order("id"))


def _in_order(suffix: str) -> list[pl.Expr]:
    one, other = f"arg1_{suffix}", f"arg2_{suffix}"
    return [pl.when("reversed").then(b).otherwise(a).alias(a) for a, b in ((one, other), (other, one))]
