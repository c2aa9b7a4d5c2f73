"""The model written out whole, from docs/world-derivation.md, sharing no code with the sampler."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise, product

import numpy as np
from scipy import integrate, stats
from scipy.special import betaln, gammaln

from relgrams.world.model import Hypothesis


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


def log_tree(rows, share, concentrations):
    """The probability of rows that each descend a tree, with a Dirichlet at every node."""
    result = 0.0
    for level, concentration in enumerate(concentrations):
        for parent in {row[:level] for row in rows}:
            children = [row[: level + 1] for row in rows if row[:level] == parent]
            result += log_urn(children, lambda node, c=concentration: c * share(node), concentration)
    return result


def log_joint(evidence, settings, world):
    p, names = settings.priors, evidence.names
    rate, rarity, unseen, objects, ties, evenness = world.sizes
    pairs = [tuple(pair) for pair in world.entities[names.referents].tolist()]
    facts = Counter(
        (k, *(pair[::-1] if d else pair))
        for k, d, pair in zip(world.relations.tolist(), world.flipped, pairs, strict=True)
    )
    held = {k: {fact[1:] for fact in facts if fact[0] == k} for k in set(world.relations.tolist())}
    mentioned, size = {entity for pair in pairs for entity in pair}, len(pairs)

    total = log_size(len(held) + unseen, p.relations, p.breadth) + log_falling(len(held) + unseen, len(held))
    total += log_size(objects, p.objects, p.breadth) + log_falling(objects, len(mentioned))
    total += 0 if p.sparsity else log_size(rarity, 1000, p.breadth)
    if settings.aliases:
        weights = dict(
            zip(zip(names.option_usage, names.option_entity, strict=True), names.option_weight, strict=True)
        )
        total += sum(math.log(weights[choice]) for choice in zip(names.usage, world.entities, strict=True))
        total -= len(mentioned) * math.log(len(names.categories))

    if settings.reporting_bias:
        tied = {tuple(sorted(pair)) for pair in pairs}
        total += log_size(ties, p.ties, p.breadth) + log_falling(ties, len(tied))
        total += log_urn([end for tie in tied for end in tie], lambda _: p.fame, objects * p.fame)
        total += sum(math.log(2) for one, other in tied if one != other)
        tail, slots = evenness**2 / rate, 2 * ties

        def log_reports(m):
            ways = gammaln(evenness + m) - gammaln(evenness)
            return ways + betaln(tail + evenness, evenness + m) - betaln(tail, evenness)

        total += sum(map(log_reports, facts.values())) - gammaln(size + 1)
        total += log_size(rate, 1, p.breadth) + log_size(evenness, 1, p.breadth)
        q = -math.expm1(log_reports(0))
    else:
        total += (size - 1) * math.log(rate) - gammaln(size) - rate * len(facts)
        slots, q = objects**2, -math.expm1(-rate)

    total += unseen * log_g(0, slots, p.sparsity_shape, rarity, q)
    parents = {child: (parent, mirrored) for child, parent, mirrored in world.links.tolist()}
    for k, own in held.items():
        shared = 0
        if k in parents:
            parent, mirrored = parents[k]
            shared = len(own & {pair[::-1] if mirrored else pair for pair in held[parent]})
            total += math.log(p.link) + betaln(2 + shared, 20 + len(held[parent]) - shared) - betaln(2, 20)
        total += log_g(len(own) - shared, slots, p.sparsity_shape, rarity, q) - shared * math.log(q)
        total += _log_wording(evidence, settings, world, np.flatnonzero(world.relations == k))
        if settings.types:
            total += sum(_log_types(names.categories, [pair[role] for pair in own], p) for role in (0, 1))
    return total


def _log_types(categories, entities, priors):
    every = [tuple(row) for row in categories.tolist()]

    def count(node):
        return sum(row[: len(node)] == node for row in every)

    rows = [every[entity] for entity in entities]
    chance = sum(math.log(count(row) / len(every)) for row in rows)
    return log_tree(rows, lambda node: count(node) / count(node[:-1]), (priors.type, priors.kind)) - chance


def _log_wording(evidence, settings, world, members):
    p, directions, words = settings.priors, 1 + settings.direction, evidence.wordings.tolist()
    if not settings.sharing:
        rows = [((words[i][2], world.flipped[i]),) for i in members]
        return log_tree(rows, lambda _: p.seen_share / (evidence.vocabulary * directions), [p.dictionary])

    def mass(level, node, weights):
        return sum(weight for row, weight in zip(words, weights, strict=True) if row[level] == node)

    def share(node):
        if len(node) == 1:
            return p.seen_share / (len({row[0] for row in words}) * directions)
        if len(node) == 2:
            return 1 / len({row[1] for row in words if row[0] == node[0][0]})
        return mass(2, node[2], evidence.clarity) / mass(1, node[1], evidence.clarity)

    rows = [((words[i][0], world.flipped[i]), *words[i][1:]) for i in members if world.stated[i]]
    total = log_tree(rows, share, (p.word_class, p.phrase, p.syntax))
    total += betaln(1 + len(rows), p.vagueness + len(members) - len(rows)) - betaln(1, p.vagueness)
    backgrounds = (mass(2, words[i][2], 1 / evidence.clarity - 1) for i in members if not world.stated[i])
    return total + sum(math.log(background / (len(words) * directions)) for background in backgrounds)


def partitions(size):
    """Every way to give `size` mentions relations, numbered in order of first use."""
    if size == 1:
        return [(0,)]
    return [(*start, k) for start in partitions(size - 1) for k in range(max(start) + 2)]


def hypotheses(evidence, settings, sizes):
    """Every world that the corpus could be reporting, at the given sizes."""
    size, names, directions = len(evidence.wordings), evidence.names, range(1 + settings.direction)
    options = [names.option_entity[names.option_usage == usage] for usage in names.usage]
    for relations in partitions(size):
        used = range(max(relations) + 1)
        choices = [
            [None, *((k, j, m) for j in used if j != k and settings.links for m in directions)] for k in used
        ]
        forests = ([link for link in links if link] for links in product(*choices))
        shallow = [
            links for links in forests if not {link[0] for link in links} & {link[1] for link in links}
        ]
        flips, sources = (
            product(directions, repeat=size),
            product((1, 0)[: 1 + settings.sharing], repeat=size),
        )
        for links, *parts in product(shallow, flips, sources, product(*options)):
            yield Hypothesis(
                *map(np.array, (relations, *parts)), sizes, np.array(links, dtype=int).reshape(-1, 3)
            )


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
