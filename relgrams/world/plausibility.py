"""The world weighs in on misreading: a Gibbs sampler over which facts are misread and what the world is like.

A fact's reports may be misread. Some misreadings stray from the world's habits: their arguments have any types, or
they give an office a rival holder. The habits are each head word's distribution of types, and each relation's
turnover, the chance that a further report about an entity names another holder. They are learned from the facts
that do not stray. docs/world-derivation.md has the joint.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import xlog1py, xlogy

from relgrams.world.diagnostics import Floats, Ints, trace_table
from relgrams.world.settings import WorldSettings

STRAY = 0.15
"""The share of misreadings that stray in each of the two ways."""
TYPE_CONCENTRATION = 3.0
"""The sum of the pseudo-counts of a head word's types."""
TURNOVER_PRIOR = (2.0, 2.0)
FEWEST_FACTS = 5
"""A head word with fewer says nothing about types."""
SWEEPS = 400
QUANTITIES = ("log_joint", "facts", "wrong_types", "false_rivals", "turnover")


@dataclass(frozen=True)
class Habits:
    """The posterior means of what the sampler learns, as the tables `type_odds` and `turnovers`."""

    type_odds: pl.DataFrame
    turnovers: pl.DataFrame
    traces: pl.DataFrame


@dataclass(frozen=True)
class Observed:
    """The facts as numbers."""

    prior: Floats
    """The chance that each is read rightly, from its sentences alone."""
    head: Ints
    """Its head word; -1 where types are not weighed."""
    types: Ints
    relation: Ints
    rival: Ints
    """1 if another holder of its office is reported as often."""
    background: Floats
    """The share of each pair of types."""
    repeats: Floats
    """For each relation, the reports that name an office's leading holder again."""


def with_rivals(reports: pl.LazyFrame) -> pl.LazyFrame:
    """For each `fact_id` that is reported to hold at the time: `rival`, and the `repeats` that bear it out.

    It is a rival if, in every quarter that reports it, another holder is reported at least as often.
    """
    office = ["relation_id", "arg2_id", "quarter"]
    current = pl.col("form").eq("noun") & pl.col("tense").ne_missing("past")
    held = (
        reports.filter(current)
        .group_by("fact_id", "relation_id", "arg2_id", quarter=pl.col("date").dt.truncate("1q"))
        .len()
    )
    most = pl.col("len") == pl.col("len").max().over(office)
    leads = held.with_columns(most=most).with_columns(
        leads=pl.col("most") & (pl.col("most").sum().over(office) == 1)
    )
    return leads.group_by("fact_id").agg(
        rival=~pl.col("leads").any(), repeats=(pl.col("len").cast(pl.Int64) - 1).filter("leads").sum()
    )


def learn_habits(facts: pl.DataFrame, settings: WorldSettings, seed: int) -> Habits:
    """`facts` has `probability`, `head`, the two types, `relation_id`, `rival` and `repeats`, in a fixed order."""
    heads = (
        facts.group_by("head")
        .len()
        .filter((pl.col("len") >= FEWEST_FACTS) & settings.types)
        .select("head")
        .sort("head")
    )
    relations = (
        facts.group_by("relation_id")
        .agg(pl.col("repeats").sum(), support=(pl.col("repeats") > 0).sum(), rivals=pl.col("rival").sum())
        .filter((pl.col("repeats") + pl.col("rivals") > 0) & settings.links)
        .sort("relation_id")
    )
    type_pairs = facts.select("arg1_type", "arg2_type").unique().sort("arg1_type", "arg2_type")
    types = _numbers(facts, type_pairs)
    relation = _numbers(facts, relations.select("relation_id"))
    observed = Observed(
        prior=facts["probability"].to_numpy().clip(1e-6, 1 - 1e-6),
        head=_numbers(facts, heads),
        types=types,
        relation=relation,
        rival=facts["rival"].to_numpy() & (relation >= 0),
        background=(np.bincount(types, minlength=type_pairs.height) + 1) / (len(types) + type_pairs.height),
        repeats=relations["repeats"].to_numpy().astype(float),
    )
    sweeps = settings.sweeps or SWEEPS
    chains = [
        run_chain(observed, sweeps, np.random.default_rng([seed, chain])) for chain in range(settings.chains)
    ]
    shares, turnover = (np.mean([chain[part] for chain in chains], axis=0) for part in (0, 1))
    return Habits(
        heads.join(type_pairs, how="cross", maintain_order="left_right").with_columns(
            suspicion=_suspicion(observed.background / shares).ravel()
        ),
        relations.with_columns(turnover=turnover, suspicion=_suspicion(1 / turnover)),
        trace_table([chain[2] for chain in chains] if facts.height else [], QUANTITIES),
    )


def _numbers(rows: pl.DataFrame, keys: pl.DataFrame) -> Ints:
    """Each row's place among `keys`; -1 if it has none."""
    numbered = keys.with_columns(place=pl.int_range(pl.len()))
    return (
        rows.select(keys.columns)
        .join(numbered, on=keys.columns, how="left", maintain_order="left")["place"]
        .fill_null(-1)
        .to_numpy()
    )


def _suspicion(ratio: Floats) -> Floats:
    """The likelihood of a misreading over that of a right reading, given that of a stray one over it."""
    return 1 - STRAY + STRAY * ratio


def run_chain(observed: Observed, sweeps: int, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """The means of the type shares and of the turnovers after burn-in, and the trace."""
    size, kinds = len(observed.prior), len(observed.background)
    heads, typed, rivals = (
        observed.head.max(initial=-1) + 1,
        np.flatnonzero(observed.head >= 0),
        np.flatnonzero(observed.rival),
    )
    cells, offices = observed.head[typed] * kinds + observed.types[typed], observed.relation[rivals]
    background, pseudo_counts = (
        observed.background[observed.types[typed]],
        TYPE_CONCENTRATION * observed.background,
    )
    # Chains start anywhere between no stray and half of all facts.
    wrong_type, false_rival = rng.random((2, size)) < rng.random((2, 1)) / 2
    mean_shares, mean_turnover, trace = np.zeros((heads, kinds)), np.zeros(len(observed.repeats)), []
    every, kept = -(-sweeps // 1000), sweeps - sweeps // 2
    for sweep in range(1, sweeps + 1):
        counts = np.bincount(cells, ~wrong_type[typed], heads * kinds).reshape(heads, kinds) + pseudo_counts
        shares = rng.gamma(counts).clip(1e-300)
        shares /= shares.sum(axis=1, keepdims=True)
        holders = np.bincount(offices, ~false_rival[rivals], len(observed.repeats)) + TURNOVER_PRIOR[0]
        repeats = observed.repeats + TURNOVER_PRIOR[1]
        turnover = rng.beta(holders, repeats)

        type_ratio, rival_ratio = np.ones(size), np.ones(size)
        type_ratio[typed], rival_ratio[rivals] = background / shares.ravel()[cells], 1 / turnover[offices]
        by_type, by_rival = _suspicion(type_ratio), _suspicion(rival_ratio)
        misread_weight = (1 - observed.prior) * by_type * by_rival
        total = observed.prior + misread_weight
        draws = rng.random((3, size))
        misread = draws[0] * total < misread_weight
        wrong_type = misread & (draws[1] * by_type < STRAY * type_ratio)
        false_rival = misread & (draws[2] * by_rival < STRAY * rival_ratio)

        if sweep > sweeps // 2:
            mean_shares += counts / counts.sum(axis=1, keepdims=True) / kept
            mean_turnover += holders / (holders + repeats) / kept
        if sweep % every == 0:
            # With the misreadings summed out, and each habit in the coordinates of its logarithm.
            log_joint = np.log(total).sum() - np.log(type_ratio).sum() - np.log(rival_ratio).sum()
            log_joint += (
                xlogy(pseudo_counts, shares).sum()
                + (xlogy(TURNOVER_PRIOR[0], turnover) + xlog1py(repeats, -turnover)).sum()
            )
            strays = wrong_type[typed].sum(), false_rival[rivals].sum()
            trace.append(
                (sweep, log_joint, size - misread.sum(), *strays, turnover.sum() / max(len(turnover), 1))
            )
    return mean_shares, mean_turnover, np.array(trace)
