"""Agglomerative clustering of accounts, which are events or reports, into happenings.

The likeliest links are followed first. A link joins two groups if all the links between them are likely enough on
average, and the groups agree on the day, the place and whom it happened to. So a vague account cannot bridge two
that disagree.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl
from numba import njit

Array = npt.NDArray[Any]

kernel = njit(cache=True, nogil=True)

NEVER = 10**7
"""Days are numbered from 1970, and none is this far from then."""
NEAR_DEGREES = 0.3
"""A city and its suburb, some 30 km apart, may both be named for one event."""
AREA_DEPTH = 8


class Threshold(NamedTuple):
    link: float
    mean: float


class Links(NamedTuple):
    """Each link from both its ends, in order of `one`."""

    one: Array
    other: Array
    probability: Array
    one_death: Array
    """Nobody dies twice, whatever day a report's "last Monday" seems to be."""
    starts: Array
    """Where each account's links start."""


class Groups(NamedTuple):
    """What each group says, at the index of its first account."""

    parent: Array
    size: Array
    next_member: Array
    """Each group's members form a ring."""
    first_day: Array
    last_day: Array
    narrowest: Array
    """The member whose place lies within the others'."""
    patients: Array
    """A bit for each name, so that two names are now and then taken for one."""


class Accounts(NamedTuple):
    areas: Array
    """The GeoNames id of the place and of those around it, then zeros."""
    points: Array
    mutual: Array


def both_ways(links: pl.DataFrame) -> pl.DataFrame:
    """Each link from `one` to the `other`, and back."""
    return pl.concat([links, links.with_columns(one="other", other="one")])


def group(accounts: pl.DataFrame, links: pl.DataFrame, *thresholds: Threshold) -> list[Array]:
    """For each threshold, from the highest down, the number of the first account of each account's group.

    `links` have the numbers of `one` and `other` account, a `probability` and `one_death`.
    """
    count, numbers = accounts.height, np.arange(accounts.height)
    ends = (
        both_ways(links.select("one", "other", "probability", "one_death"))
        .cast({"one": pl.Int64, "other": pl.Int64})
        .sort("one", "other")
    )
    one, other, probability, one_death = (ends[name].to_numpy(writable=True) for name in Links._fields[:-1])
    both = Links(one, other, probability, one_death, np.searchsorted(one, np.arange(count + 1)))
    # Nothing is reported before it happens, give or take a day for the time zones.
    days = accounts.select(
        pl.col("first_day").fill_null(-NEVER), pl.min_horizontal("last_day", pl.col("published") + 1, NEVER)
    ).cast(pl.Int64)
    bit = pl.lit(2, pl.UInt64).pow((pl.element() % 64).cast(pl.UInt32))
    patients = accounts.select(
        pl.when("exclusive").then(pl.col("patients").list.agg(bit.bitwise_or())).fill_null(0)
    )
    said = (column.to_numpy(writable=True) for column in days)
    groups = Groups(
        numbers.copy(), np.ones(count, np.int64), numbers.copy(), next(said), next(said), numbers.copy(),
        patients.to_series().to_numpy(writable=True),
    )  # fmt: skip
    areas = accounts.select(
        pl.col("areas").list.get(n, null_on_oob=True).alias(str(n)) for n in range(AREA_DEPTH)
    )
    fixed = Accounts(
        areas.fill_null(0).to_numpy(order="c", writable=True),
        accounts.select("latitude", "longitude").to_numpy(order="c", writable=True),
        accounts["mutual"].to_numpy(writable=True),
    )
    best_first = np.argsort(-probability, kind="stable")
    best_first = best_first[one[best_first] < other[best_first]]
    return [
        _follow(best_first[probability[best_first] >= least.link], least.mean, both, groups, fixed)
        for least in thresholds
    ]


@kernel
def _follow(chosen: Array, least_mean: float, links: Links, groups: Groups, accounts: Accounts) -> Array:
    for link in chosen:
        one, other = _find(groups.parent, links.one[link]), _find(groups.parent, links.other[link])
        if one != other and (
            links.one_death[link]
            or (_agree(one, other, groups, accounts) and _mean(one, other, links, groups) >= least_mean)
        ):
            _merge(min(one, other), max(one, other), groups, accounts)
    return np.array([_find(groups.parent, number) for number in range(len(groups.parent))], np.int64)


@kernel
def _find(parent: Array, number: int) -> int:
    while parent[number] != number:
        parent[number] = parent[parent[number]]
        number = parent[number]
    return number


@kernel
def _agree(one: int, other: int, groups: Groups, accounts: Accounts) -> bool:
    if groups.first_day[one] > groups.last_day[other] or groups.first_day[other] > groups.last_day[one]:
        return False
    mine, theirs = groups.patients[one], groups.patients[other]
    if mine and theirs and not mine & theirs:
        return False
    if accounts.mutual[one] and mine & ~theirs and theirs & ~mine:
        return False
    here, there = groups.narrowest[one], groups.narrowest[other]
    if _lies_in(here, there, accounts) or _lies_in(there, here, accounts):
        return True
    north, east = accounts.points[here] - accounts.points[there]
    return bool(np.hypot(north, east) < NEAR_DEGREES)


@kernel
def _lies_in(inner: int, outer: int, accounts: Accounts) -> bool:
    area = accounts.areas[outer, 0]
    return bool(area == 0 or area in accounts.areas[inner])


@kernel
def _mean(one: int, other: int, links: Links, groups: Groups) -> float:
    """The mean probability of the links between two groups, read from the smaller."""
    if groups.size[one] > groups.size[other]:
        one, other = other, one
    total, count, member = 0.0, 0, one
    for _ in range(groups.size[one]):
        for link in range(links.starts[member], links.starts[member + 1]):
            if _find(groups.parent, links.other[link]) == other:
                total, count = total + links.probability[link], count + 1
        member = groups.next_member[member]
    return total / count


@kernel
def _merge(kept: int, gone: int, groups: Groups, accounts: Accounts) -> None:
    first_day = max(groups.first_day[kept], groups.first_day[gone])
    last_day = min(groups.last_day[kept], groups.last_day[gone])
    if first_day <= last_day:
        groups.first_day[kept], groups.last_day[kept] = first_day, last_day
    if _lies_in(groups.narrowest[gone], groups.narrowest[kept], accounts):
        groups.narrowest[kept] = groups.narrowest[gone]
    groups.patients[kept] |= groups.patients[gone]
    groups.size[kept] += groups.size[gone]
    groups.parent[gone] = kept
    groups.next_member[kept], groups.next_member[gone] = groups.next_member[gone], groups.next_member[kept]
