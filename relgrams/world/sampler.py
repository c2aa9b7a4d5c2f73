"""A Gibbs sampler over which facts are misread, and how often a rightly read fact fails each check.

A check puts facts in groups, and finds some of them odd (`checks.py`). A rightly read fact is odd at its group's
rate. So is a misread one, unless the misreading itself makes it odd, which it does at the check's sensitivity. The
rates are not the shares of odd facts, since those include the misread. docs/world-derivation.md has the joint.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.special import xlog1py, xlogy

from relgrams.world.diagnostics import Floats, Ints

RATE_PRIOR = (2.0, 2.0)
SWEEPS = 300
MOST_TRACED = 1000

MapChains = Callable[..., Iterable[Any]]


@dataclass(frozen=True)
class Outcomes:
    """What one check found."""

    sensitivity: float
    """The chance that a misreading makes a fact odd."""
    passed: Ints
    """The facts that it applies to and that are not odd."""
    odd: Ints
    group: Ints
    """The group of each odd fact."""
    usual: Floats
    """For each group, the cases in which its facts are not odd."""


class Chain(NamedTuple):
    rates: list[Floats]
    """For each check, the posterior mean of each group's rate."""
    trace: Floats
    """A row for each traced sweep: its number, the log joint, the facts read rightly, and for each check the facts
    that a misreading made odd."""


def odds_factor(sensitivity: Any, rate: Any) -> Any:
    """The factor by which being odd raises the odds of a misreading. That of passing is `1 - sensitivity`."""
    return 1 - sensitivity + sensitivity / rate


def run_chains(
    prior: Floats, checks: Sequence[Outcomes], *, chains: int, sweeps: int, seed: int, map_chains: MapChains
) -> list[Chain]:
    """`prior` is each fact's chance of a right reading, from its sentences alone."""
    return list(
        map_chains(partial(run_chain, prior, checks, sweeps), [(seed, chain) for chain in range(chains)])
    )


def run_chain(prior: Floats, checks: Sequence[Outcomes], sweeps: int, seed: tuple[int, int]) -> Chain:
    rng = np.random.default_rng(seed)
    prior_odds = (1 - prior) / prior
    for check in checks:
        prior_odds[check.passed] *= 1 - check.sensitivity
    # Chains start anywhere between blaming misreadings for no odd fact and for all of them.
    blamed = [rng.random(len(check.odd)) < rng.random() for check in checks]
    means, trace = [np.zeros(len(check.usual)) for check in checks], []
    every, kept = -(-sweeps // MOST_TRACED), sweeps - sweeps // 2
    for sweep in range(1, sweeps + 1):
        posteriors = [_rate_posterior(*each) for each in zip(checks, blamed, strict=True)]
        rates = [rng.beta(*posterior) for posterior in posteriors]

        odds, factors = prior_odds.copy(), []
        for check, rate in zip(checks, rates, strict=True):
            factors.append(odds_factor(check.sensitivity, rate)[check.group])
            odds[check.odd] *= factors[-1]
        misread = rng.random(len(odds)) * (1 + odds) < odds
        blamed = [
            misread[check.odd] & (rng.random(len(factor)) * factor > 1 - check.sensitivity)
            for check, factor in zip(checks, factors, strict=True)
        ]

        if sweep > sweeps // 2:
            for mean, (odd, usual) in zip(means, posteriors, strict=True):
                mean += odd / (odd + usual) / kept
        if sweep % every == 0:
            log_joint = np.log1p(odds).sum() + sum(map(_log_density, checks, rates))
            trace.append((sweep, log_joint, len(odds) - misread.sum(), *(each.sum() for each in blamed)))
    return Chain(means, np.array(trace))


def _rate_posterior(check: Outcomes, blamed: npt.NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The Beta parameters of each group's rate, given the odd facts that misreadings account for."""
    odd = np.bincount(check.group, ~blamed, len(check.usual)).astype(np.float64)
    return RATE_PRIOR[0] + odd, RATE_PRIOR[1] + check.usual


def _log_density(check: Outcomes, rates: Floats) -> float:
    """The check's part of the joint if no fact were misread, with each rate in the coordinates of its log odds."""
    odd, usual = _rate_posterior(check, np.zeros(len(check.odd), dtype=bool))
    return float((xlogy(odd, rates) + xlog1py(usual, -rates)).sum())
