"""The paper's sampler against the model written out whole: its weights, each kernel, the mixture, and Geweke's test."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import stats
from scipy.special import softmax

from relgrams.world.forward import PlantedWorld, draw_world
from relgrams.world.paper.chains import full_schedule, start
from relgrams.world.paper.evidence import Evidence, Hypothesis, begin, blank_state, hypothesis_of, schedule
from relgrams.world.paper.sparsity import log_reported
from relgrams.world.paper.state import OBJECTS, RATE, UNSEEN_RELATIONS
from relgrams.world.paper.sweeps import advance
from relgrams.world.settings import Priors
from tests.world import exact

# Flat enough that every partition of a tiny corpus has some probability.
FLAT = {"relations": 3, "objects": 4, "breadth": 0.4, "sparsity": 0.2, "sparsity_shape": 0.8}
FLAT |= {"seen_share": 1, "dictionary": 1.5}
SIZES = np.array([0.6, 3.2, 1, 5])


def verbatim(reports, paths):
    """The evidence of rows (first object, second object, path)."""
    reports = np.array(reports)
    return Evidence(np.unique(reports[:, :2], return_inverse=True)[1].reshape(-1, 2), reports[:, 2], paths)


CORPUS = verbatim([(0, 1, 0), (0, 1, 1), (0, 1, 0), (1, 2, 0), (1, 2, 1)], 2)
KERNELS = {
    "gibbs": schedule(gibbs=1, candidates=9),
    "gibbs among proposals": schedule(gibbs=1, candidates=1),
    "facts": schedule(facts=2),
    "paths": schedule(paths=2),
    "smart split, dumb merge": schedule(smart_splits=3),
    "dumb split, smart merge": schedule(smart_merges=3),
    "guided split and merge": schedule(guided=3),
}


def flat(**changes):
    return Priors(**FLAT | changes)


def numbered(relations):
    numbers = {}
    return tuple(numbers.setdefault(k, len(numbers)) for k in relations.tolist())


def features(world):
    """Views of a world, each coarse enough for a chi-squared test."""
    partition = numbered(world.relations)
    return partition, max(partition)


@cache
def enumerated():
    worlds = exact.hypotheses(CORPUS, SIZES)
    chances = softmax([exact.log_joint(CORPUS, flat(), world) for world in worlds])
    return blank_state(CORPUS, flat()), worlds, chances, [features(world) for world in worlds]


def least_p_value(drawn, views, chances):
    """Of the chi-squared tests of each view, with its rarest values pooled."""
    p_values = []
    for observed, possible in zip(zip(*drawn, strict=True), zip(*views, strict=True), strict=True):
        expected, counts = Counter(), Counter(observed)
        for value, chance in zip(possible, chances, strict=True):
            expected[value] += chance * len(observed)
        assert counts.keys() <= expected.keys()
        rare = [value for value in expected if expected[value] < 10]
        bins = [[value] for value in expected if value not in rare] + [rare] * bool(rare)
        if len(bins) > 1:
            totals = (
                [sum(table[value] for value in values) for values in bins] for table in (counts, expected)
            )
            p_values.append(stats.chisquare(*totals).pvalue)
    return min(p_values)


@pytest.mark.parametrize(
    ("reported", "slots", "a", "b", "rate"),
    [
        (0, 1, 0.3, 1, 1),
        (3, 9, 2, 1, 9),
        (0, 1e9, 0.05, 300, 0.1),
        (1, 1e5, 0.3, 1e4, 1e-3),
        (50_000, 1e12, 0.3, 50, 2),
    ],
)
def test_a_relations_weight_agrees_with_adaptive_quadrature(reported, slots, a, b, rate):
    expected = exact.log_g(reported, slots, a, b, -np.expm1(-rate))
    assert log_reported(reported, slots, a, b, -rate) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("sparsity", [0.2, None])
def test_the_traced_log_joint_is_the_models_through_every_move(sparsity):
    rng = np.random.default_rng(0)
    evidence = verbatim(
        np.column_stack([rng.integers(4, size=(14, 2)), rng.permutation(np.arange(14) % 6)]), 6
    )
    priors = flat(sparsity=sparsity)
    s = begin(blank_state(evidence, priors), start(evidence, priors, 1, rng), 1)
    for _ in range(4):
        advance(s, full_schedule(14), 25)
        expected = exact.log_joint(evidence, priors, hypothesis_of(s))
        assert s.totals["log_joint"][0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("kernel", KERNELS)
def test_each_kernel_alone_leaves_the_exact_posterior_unchanged(kernel):
    blank, worlds, chances, views = enumerated()
    rng, drawn, moved = np.random.default_rng(0), [], 0
    for n in rng.choice(len(worlds), 1500, p=chances):
        s = begin(blank, worlds[n], rng.integers(2**63))
        advance(s, KERNELS[kernel], 10)
        drawn.append(features(hypothesis_of(s)))
        moved += drawn[-1] != views[n]
    assert moved > 10
    assert least_p_value(drawn, views, chances) > 1e-4


def test_the_mixture_converges_to_the_exact_posterior_from_its_least_likely_world():
    blank, worlds, chances, views = enumerated()
    kernels = full_schedule(5)
    kernels["sizes"], kernels["candidates"] = 0, 2
    s, drawn = begin(blank, worlds[np.argmin(chances)], 0), []
    for _ in range(5000):
        advance(s, kernels, 6)
        drawn.append(features(hypothesis_of(s)))
    assert least_p_value(drawn, views, chances) > 1e-4
    assert least_p_value(drawn, views, softmax(np.log(chances) * 0.8)) < 1e-6  # the test has power


def run(evidence, priors, draws, sweeps):
    """The partition, K and N of a chain of the whole mixture."""
    s = begin(blank_state(evidence, priors), start(evidence, priors, 1, np.random.default_rng(0)), 0)
    kernels = full_schedule(len(evidence.paths))
    advance(s, kernels, 300)
    for _ in range(draws):
        advance(s, kernels, sweeps)
        sizes, partition = s.totals["sizes"][0], numbered(s.assignments["relation"])
        yield partition, max(partition) + 1 + int(sizes[UNSEEN_RELATIONS]), int(sizes[OBJECTS])


def test_collapsing_changes_nothing_and_the_numbers_of_relations_and_objects_are_inferred():
    reports, priors = (
        [(0, 1, 0), (0, 1, 1), (1, 2, 0), (0, 1, 0)],
        flat(objects=3, relations=2),
    )
    posterior = exact.uncollapsed_posterior(reports, priors, paths=3)
    drawn = list(run(verbatim(reports, 3), priors, 2000, 10))
    assert least_p_value(drawn, list(posterior), list(posterior.values())) > 1e-4


def test_the_odds_that_two_paths_on_one_pair_mean_the_same_grow_as_one_over_sigma():
    for sigma in (0.1, 0.025, 0.00625):
        sharp = {"relations": 5, "objects": 300, "breadth": 0.1, "sparsity_shape": 100, "dictionary": 1e4}
        drawn = run(verbatim([(0, 1, 0), (0, 1, 1)], 2), flat(sparsity=sigma, **sharp), 6000, 1)
        same = np.mean([partition == (0, 0) for partition, *_ in drawn])
        assert same / (1 - same) == pytest.approx(1 / (4 * sigma), rel=0.25)  # against 4 other relations


def restored(world, reports, priors, paths, rng):
    """Draw again what the sampler sums out: the facts that nobody reports, and the dictionaries."""
    objects, used = int(world.sizes[OBJECTS]), np.array(numbered(world.relations))
    ends = np.unique(reports[:, 1:3], return_inverse=True)[1].reshape(-1, 2)
    facts, dictionaries = [], []
    for k in range(used.max() + 1 + int(world.sizes[UNSEEN_RELATIONS])):
        told = np.unique(ends[used == k] @ [objects, 1])
        rest = np.delete(np.arange(objects**2), told)
        while True:  # each unreported fact had the chance exp(−u) to stay so
            more = rest[rng.random(len(rest)) < rng.beta(priors.sparsity_shape + len(told), priors.rarity)]
            if rng.random() < np.exp(-world.sizes[RATE] * len(more)):
                break
        facts += [(k, *divmod(pair, objects)) for pair in (*told, *more)]
        dictionaries.append(
            rng.dirichlet(np.bincount(reports[used == k, 3], minlength=paths) + priors.dictionary / paths)
        )
    return PlantedWorld(objects, np.array(facts), np.array(dictionaries))


def test_geweke_alternating_the_sampler_with_new_sentences_keeps_the_joint_distribution():
    priors, paths, size = flat(objects=2, relations=2, sparsity=0.3), 3, 4
    rng, kernels = np.random.default_rng(0), full_schedule(4)

    def summary(world, reports):
        distinct = (
            len({tuple(row) for row in reports[:, c].tolist()}) for c in ([0], [0, 1, 2], [1, 2], [0, 3])
        )
        return world.objects, len(world.dictionaries), np.log(len(world.facts)), *distinct

    forward, successive = [], []
    for _ in range(1500):
        world = draw_world(priors, paths, rng)
        reports = world.report(size, rng)
        forward.append(summary(world, reports))
    for _ in range(3000):
        evidence, used = verbatim(reports[:, 1:], paths), np.array(numbered(reports[:, 0]))
        sizes = [
            rng.gamma(size) / len(world.facts),
            priors.rarity,
            len(world.dictionaries) - used.max() - 1,
            world.objects,
        ]
        now = Hypothesis(used, np.array(sizes))
        s = begin(blank_state(evidence, priors), now, rng.integers(2**63))
        advance(s, kernels, 5)
        world = restored(hypothesis_of(s), reports, priors, paths, rng)
        reports = world.report(size, rng)
        successive.append(summary(world, reports))

    batches = np.array(successive).reshape(30, 100, -1).mean(axis=1)
    error = np.sqrt(batches.var(axis=0, ddof=1) / 30 + np.var(forward, axis=0) / len(forward))
    assert np.all(np.abs(batches.mean(axis=0) - np.mean(forward, axis=0)) < 3.5 * error)
    assert np.all(error < 0.07 * np.mean(forward, axis=0))
