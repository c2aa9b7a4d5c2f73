"""Random numbers from SplitMix64, whose whole state is one word of the chain's totals."""

import math
from typing import Any

import numpy as np

from relgrams.world.paper.compiling import kernel


@kernel
def uniform(totals: Any) -> float:
    """A number strictly between 0 and 1."""
    word = totals[0].random + np.uint64(0x9E3779B97F4A7C15)
    totals[0].random = word
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    word ^= word >> np.uint64(31)
    return (np.int64(word >> np.uint64(12)) + 0.5) * 2.0**-52


@kernel
def below(totals: Any, limit: int) -> int:
    """One of 0, 1, …, limit − 1."""
    return int(uniform(totals) * limit)


@kernel
def accepts(totals: Any, log_ratio: float) -> bool:
    """The Metropolis–Hastings test."""
    return math.log(uniform(totals)) < log_ratio


@kernel
def choose(totals: Any, notes: Any, count: int) -> int:
    """One of the first `count` notes, in proportion to its weight."""
    total = 0.0
    for n in range(count):
        total += notes[n].weight
    left = uniform(totals) * total
    for n in range(count - 1):
        left -= notes[n].weight
        if left < 0:
            return n
    return count - 1
