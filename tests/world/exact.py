"""The paper's model written out whole, from docs/world-derivation.md, sharing no code with the sampler."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise, product

import numpy as np
from scipy import integrate, stats
from scipy.special import betaln

from relgrams.world.paper.evidence import Hypothesis


def log_size(size, median, breadth):
    return -math.log(size) - math.log(size / median) ** 2 / (2 * breadth**2)


def log_falling(size, count):
    return math.lgamma(size + 1) - math.lgamma(size - count + 1)


@cache
def log_g(reported, slots, a, b, q):
    """log E[σ^n (1 − qσ)^(slots − n)], by adaptive quadrature in log σ."""

    def log_height(x):
        return (
            (a + reported) * x
            + (b - 1) * np.log1p(-np.exp(x))
            + (slots - reported) * np.log1p(-q * np.exp(x))
        )

    grid = -np.geomspace(1e-9, 900, 4000)
    peak = grid[np.argmax(log_height(grid))]
    edges = sorted(
        {-900.0, 0.0, *(min(peak + step, 0.0) for step in (-30, -3, -0.3, -0.03, 0, 0.03, 0.3, 3))}
    )
    area = sum(
        integrate.quad(lambda x: math.exp(log_height(x) - log_height(peak)), low, high)[0]
        for low, high in pairwise(edges)
    )
    return log_height(peak) + math.log(area) - betaln(a, b)


def log_urn(draws, pseudo_count, concentration):
    """The Dirichlet-multinomial probability of a sequence."""
    result = sum(
        math.lgamma(n + pseudo_count(x)) - math.lgamma(pseudo_count(x)) for x, n in Counter(draws).items()
    )
    return result + math.lgamma(concentration) - math.lgamma(len(draws) + concentration)


def log_joint(evidence, priors, world):
    rate, rarity, unseen, objects = world.sizes
    pairs, size = [tuple(pair) for pair in evidence.pairs.tolist()], len(evidence.paths)
    members = [np.flatnonzero(world.relations == k) for k in np.unique(world.relations)]
    relations, q = len(members) + unseen, -math.expm1(-rate)

    total = log_size(relations, priors.relations, priors.breadth) + log_falling(relations, len(members))
    total += log_size(objects, priors.objects, priors.breadth) + log_falling(objects, len(np.unique(pairs)))
    total += 0 if priors.sparsity else log_size(rarity, 1000, priors.breadth)
    total += (size - 1) * math.log(rate) - math.lgamma(size)
    total += unseen * log_g(0, objects**2, priors.sparsity_shape, rarity, q)
    pseudo_count = priors.dictionary * priors.seen_share / evidence.vocabulary
    for own in members:
        facts = len({pairs[i] for i in own})
        total += log_g(facts, objects**2, priors.sparsity_shape, rarity, q) - rate * facts
        total += log_urn(evidence.paths[own].tolist(), lambda _: pseudo_count, priors.dictionary)
    return total


def partitions(size):
    """Every way to give `size` mentions relations, numbered in order of first use."""
    if size == 1:
        return [(0,)]
    return [(*start, k) for start in partitions(size - 1) for k in range(max(start) + 2)]


def hypotheses(evidence, sizes):
    """Every world that the corpus could be reporting, at the given sizes."""
    return [Hypothesis(np.array(relations), sizes) for relations in partitions(len(evidence.paths))]


def uncollapsed_posterior(reports, priors, paths, most_objects=16, most_relations=12):
    """The paper's model as printed: P(partition, K, N), with every number of unreported facts summed over.

    `reports` has a row (first object, second object, path) for each sentence.
    """
    a, b, seen = priors.sparsity_shape, priors.rarity, len({end for row in reports for end in row[:2]})

    @cache
    def unreported(reported, slots):
        """For each m, the chance of the reported facts and exactly m others."""
        given = stats.betabinom.pmf(np.arange(slots - reported + 1), slots - reported, a + reported, b)
        return given * math.exp(betaln(a + reported, b) - betaln(a, b))

    @cache
    def others(counts, slots):
        return (
            np.convolve(others(counts[:-1], slots), unreported(counts[-1], slots)) if counts else np.ones(1)
        )

    weights = {}
    for partition in partitions(len(reports)):
        groups = [
            [row for row, k in zip(reports, partition, strict=True) if k == n]
            for n in range(max(partition) + 1)
        ]
        counts = tuple(sorted(len({row[:2] for row in group}) for group in groups))
        text = sum(
            log_urn([row[2] for row in g], lambda _: priors.dictionary / paths, priors.dictionary)
            for g in groups
        )
        for objects, relations in product(range(seen, most_objects), range(len(groups), most_relations)):
            chances = others(counts + (0,) * (relations - len(groups)), objects**2)
            choice = chances @ (sum(counts) + np.arange(len(chances), dtype=float)) ** -len(reports)
            sizes = log_size(objects, priors.objects, priors.breadth) + log_falling(objects, seen)
            sizes += log_size(relations, priors.relations, priors.breadth) + log_falling(
                relations, len(groups)
            )
            weights[partition, relations, objects] = choice * math.exp(text + sizes)
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
