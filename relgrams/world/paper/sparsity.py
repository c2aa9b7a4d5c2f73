"""G(n): the weight of a relation with n reported facts, once its sparsity and other facts are summed out."""

import math

from relgrams.world.paper.compiling import kernel
from relgrams.world.paper.state import OBJECTS, RARITY, RATE, State

STEP = 0.17
"""Of the trapezoid rule. It keeps log G within 1e-5 of adaptive quadrature."""


@kernel
def _softplus(x: float) -> float:
    return max(x, 0.0) + math.log1p(math.exp(-abs(x)))


@kernel
def log_reported(reported: float, slots: float, a: float, b: float, log_unreported: float) -> float:
    """log E[σ^reported · (1 − qσ)^(slots − reported)], for σ ~ Beta(a, b) and q = 1 − P(unreported).

    The integrand has one peak in x = logit σ. Putting x = peak + width·sinh t makes both tails fall doubly
    exponentially, and then the trapezoid rule needs a few dozen points.
    """
    rise, rest, q = a + reported, slots - reported, -math.expm1(log_unreported)
    fall = rise + b + rest
    middle = rise * (1 + q) + b + rest * q
    sigma = 2 * rise / (middle + math.sqrt(max(middle * middle - 4 * q * fall * rise, 0.0)))
    peak, width = math.log(sigma / max(1 - sigma, 1e-12)), 1 / math.sqrt(rise + 1)
    top = rise * peak - fall * _softplus(peak) + rest * _softplus(peak + log_unreported)
    area = 1.0
    for ratio in (math.exp(STEP), math.exp(-STEP)):
        power, height = 1.0, 1.0
        while height > 1e-11:
            power *= ratio
            x = peak + width * (power - 1 / power) / 2
            height = math.exp(rise * x - fall * _softplus(x) + rest * _softplus(x + log_unreported) - top)
            area += height * (power + 1 / power) / 2
    return top + math.log(area * width * STEP) - math.lgamma(a) - math.lgamma(b) + math.lgamma(a + b)


@kernel
def log_g(s: State, reported: int) -> float:
    """log G under the current sizes. Values are kept until the sizes change, which changes the stamp."""
    totals, memo = s.totals[0], s.memo[reported]
    if memo.stamp != totals.stamp:
        priors = s.model.priors[0]
        slots = totals.sizes[OBJECTS] ** 2
        memo.value = log_reported(
            float(reported), slots, priors.shape, totals.sizes[RARITY], -totals.sizes[RATE]
        )
        memo.stamp = totals.stamp
    return memo.value
