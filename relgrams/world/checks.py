"""Checks of a fact against the rest of the corpus, which show whether it may be misread.

Each gives a row for each fact that it applies to: `fact_id`, the `group` of facts that it is compared with, whether it
is `odd` (it fails the check), and how many `usual` (passing) cases it adds to its group. The sampler learns how much
to doubt an odd fact.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.world import CHECK_RATES
from relgrams.world.diagnostics import trace_table
from relgrams.world.misreading import with_odds_scaled
from relgrams.world.reports import FACT, Reports
from relgrams.world.sampler import SWEEPS, MapChains, Outcomes, odds_factor, run_chains
from relgrams.world.senses import TYPES
from relgrams.world.settings import WorldSettings

RARE_TYPES = 0.12
"""A pair of types with a smaller share of a head word's facts is odd."""
RARE_VERB, RARE_ROLE = 10, 3
"""A relation with fewer facts is odd."""


def _one_case(facts: pl.LazyFrame, group: pl.Expr, odd: pl.Expr) -> pl.LazyFrame:
    return facts.select("fact_id", group=group.cast(pl.Int64), odd=odd, usual=odd.not_().cast(pl.Int64))


def unusual_types(reports: Reports) -> pl.LazyFrame:
    """A place is seldom a president."""
    facts = reports.facts.lazy().filter(pl.len().over("head") * RARE_TYPES > 1)
    share = pl.len().over("head", *TYPES) / pl.len().over("head")
    return _one_case(facts, content_id("head"), share < RARE_TYPES)


def rare_verb(reports: Reports) -> pl.LazyFrame:
    """A misparse seldom yields a relation that other pairs have."""
    return _rare_relation(reports, ~pl.col("lasting"), RARE_VERB)


def rare_role(reports: Reports) -> pl.LazyFrame:
    """This says less than a rare verb does, since many posts really are rare."""
    return _rare_relation(reports, pl.col("lasting"), RARE_ROLE)


def _rare_relation(reports: Reports, applies: pl.Expr, fewest: int) -> pl.LazyFrame:
    facts = reports.facts.lazy().with_columns(facts=pl.len().over("relation_id")).filter(applies)
    return _one_case(facts, pl.lit(0), pl.col("facts") < fewest)


def lone_report(reports: Reports) -> pl.LazyFrame:
    """A true fact about someone who is often in the news is seldom the only report on that pair."""
    count, pair = pl.col("reports").sum(), ("arg1_id", "arg2_id")
    facts = reports.facts.lazy().with_columns(
        others=count.over("arg1_id") - 1,
        together=count.over(pl.min_horizontal(pair), pl.max_horizontal(pair)),
    )
    fame = pl.col("others").log(4).floor().clip(0, 4)
    return _one_case(
        facts.filter(pl.col("others") > 0), 2 * fame + pl.col("lasting"), pl.col("together") == 1
    )


def rival_holder(reports: Reports) -> pl.LazyFrame:
    """A country has one chancellor at a time."""
    return _rivals(reports.quarters.lazy(), ["arg2_id", "quarter"])


def rival_post(reports: Reports) -> pl.LazyFrame:
    """A chancellor has one country, and a town one state."""
    return _rivals(reports.quarters.lazy().group_by(FACT).agg(pl.col("reports").sum()), ["arg1_id"])


def _rivals(counts: pl.LazyFrame, shared: list[str]) -> pl.LazyFrame:
    """Facts of one relation compete if these columns are equal. One that never has the most reports is odd."""
    contest = ["relation_id", *shared]
    ranked = counts.with_columns(most=pl.col("reports") == pl.col("reports").max().over(contest))
    leading = ranked.with_columns(leads=pl.col("most") & (pl.col("most").sum().over(contest) == 1))
    cases = leading.group_by("fact_id", group="relation_id").agg(
        odd=~pl.col("leads").any(), usual=(pl.col("reports") - 1).filter("leads").sum()
    )
    return cases.filter(pl.col("odd") | (pl.col("usual") > 0))


class Check(NamedTuple):
    apply: Callable[[Reports], pl.LazyFrame]
    switch: str
    """The setting that turns it on."""
    sensitivity: float
    """The chance that a misreading makes a fact odd. `python -m benchmarks.world_fit` estimates it."""


CHECKS = {
    "unusual types": Check(unusual_types, "types", 0.1),
    "rare verb": Check(rare_verb, "sharing", 0.5),
    "rare role": Check(rare_role, "sharing", 0.1),
    "lone report": Check(lone_report, "reporting_bias", 0.2),
    "rival holder": Check(rival_holder, "links", 0.15),
    "rival post": Check(rival_post, "links", 0.15),
}


def run_checks(reports: Reports, settings: WorldSettings) -> dict[str, pl.DataFrame]:
    """The cases of each check that is switched on."""
    chosen = {name: check for name, check in CHECKS.items() if getattr(settings, check.switch)}
    return {name: check.apply(reports).collect() for name, check in chosen.items()}


def learn_rates(
    facts: pl.DataFrame,
    cases: dict[str, pl.DataFrame],
    settings: WorldSettings,
    seed: int,
    map_chains: MapChains = map,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `check_rates` and `chain_traces`."""
    facts = facts.select("fact_id", "probability").sort("fact_id").with_row_index("fact")
    groups = {
        name: rows.group_by("group")
        .agg(pl.col("usual").sum(), support=(pl.col("usual") > 0).sum())
        .sort("group")
        for name, rows in cases.items()
    }
    chains = run_chains(
        facts["probability"].to_numpy().clip(1e-6, 1 - 1e-6),
        [_outcomes(CHECKS[name], cases[name].join(facts, on="fact_id"), groups[name]) for name in cases],
        chains=settings.chains if facts.height else 0,
        sweeps=settings.sweeps or SWEEPS,
        seed=seed,
        map_chains=map_chains,
    )
    rates = [
        CHECK_RATES.conform(rows.with_columns(check=pl.lit(name), rate=np.mean(means, axis=0)))
        for (name, rows), *means in zip(groups.items(), *(chain.rates for chain in chains), strict=True)
        if chains
    ]
    quantities = ["log_joint", "facts", *(name.replace(" ", "_") for name in cases)]
    return pl.concat([CHECK_RATES.empty(), *rates]), trace_table(
        [chain.trace for chain in chains], quantities
    )


def _outcomes(check: Check, cases: pl.DataFrame, groups: pl.DataFrame) -> Outcomes:
    odd = cases.filter("odd").sort("fact")
    return Outcomes(
        check.sensitivity,
        passed=cases.filter(~pl.col("odd"))["fact"].to_numpy(),
        odd=odd["fact"].to_numpy(),
        group=groups["group"].search_sorted(odd["group"]).to_numpy().astype(np.int64),
        usual=groups["usual"].to_numpy().astype(float),
    )


def weigh(facts: pl.DataFrame, cases: dict[str, pl.DataFrame], check_rates: pl.DataFrame) -> pl.DataFrame:
    """Each fact's probability, given its checks. A group that the fit never saw says nothing."""
    for name, rows in cases.items():
        sensitivity = CHECKS[name].sensitivity
        factor = pl.when("odd").then(odds_factor(sensitivity, pl.col("rate"))).otherwise(1 - sensitivity)
        factors = rows.join(check_rates.filter(check=name), on="group").select("fact_id", factor=factor)
        scaled = with_odds_scaled(pl.col("probability"), pl.col("factor").fill_null(1.0))
        facts = facts.join(factors, on="fact_id", how="left").with_columns(probability=scaled).drop("factor")
    return facts
