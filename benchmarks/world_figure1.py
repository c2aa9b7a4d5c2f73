"""The paper's Figure 1: precision and recall of facts by lexical entropy, beside the exact posterior.

A world has 10 objects, 2 relations and 5 paths, with sparsity 0.3, and the corpus has 60 sentences. What is
ranked is the pairs of sentences with different arguments, by the probability that they report one relation:
that, unlike a relation's number, means the same in every sample. The exact posterior is told the dictionaries
and the sparsity, so no method that must learn them can expect to beat it.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import optimize, stats
from scipy.special import softmax
from sklearn.metrics import precision_recall_curve

from relgrams.world.diagnostics import Floats, Ints
from relgrams.world.forward import plant
from relgrams.world.paper.chains import run_chains
from relgrams.world.paper.evidence import Evidence
from relgrams.world.settings import WorldSettings

OBJECTS, PATHS, SPARSITY, SENTENCES = 10, 5, 0.3, 60
ENTROPIES = (0.1, 0.3, 0.5, 0.7, 0.9)
PRIORS = {"relations": 2, "objects": OBJECTS, "breadth": 0.1, "sparsity": SPARSITY, "sparsity_shape": 30}


def lexical_entropy(dictionaries: Floats) -> float:
    return float(dictionaries.mean(axis=0) @ stats.entropy(dictionaries, base=2))


def dictionaries_with(entropy: float, rng: np.random.Generator) -> Floats:
    """Two random dictionaries, pulled apart until their lexical entropy is as asked."""
    common, lean = rng.normal(size=PATHS) / 2, rng.permutation([-1, -1, 1, 1, rng.choice([-1, 1])])

    def apart(distance: float) -> Floats:
        return softmax([common + distance * lean, common - distance * lean], axis=1)

    return apart(optimize.brentq(lambda distance: lexical_entropy(apart(distance)) - entropy, 0, 20))


def exact_together(reports: Ints, dictionaries: Floats) -> Floats:
    """P(two sentences report one relation). Given the auxiliary u, pairs of objects are independent."""
    pairs = np.unique(reports[:, 1:3], axis=0, return_inverse=True)[1].ravel()
    u = np.geomspace(0.1, 10, 300)[:, None]
    holds, first, second = SPARSITY * np.exp(-u), *dictionaries[:, reports[:, 3]]

    def product(values: Floats) -> Floats:
        return np.exp(np.bincount(pairs, np.log(values)))

    alone, both = holds * (1 - SPARSITY), holds**2 * product(first + second)
    total = alone * (product(first) + product(second)) + both
    in_first = ((alone * product(first))[:, pairs] + both[:, pairs] * first / (first + second)) / total[
        :, pairs
    ]
    silent = 2 * (OBJECTS**2 - total.shape[1]) * np.log(1 - SPARSITY + holds[:, 0])
    weights = softmax(SENTENCES * np.log(u[:, 0]) + np.log(total).sum(axis=1) + silent)
    return (in_first.T * weights) @ in_first + ((1 - in_first).T * weights) @ (1 - in_first)


def sampled_together(reports: Ints, seed: int) -> Floats:
    pairs = np.unique(reports[:, 1:3], return_inverse=True)[1].reshape(-1, 2)
    evidence = Evidence(pairs, reports[:, 3], PATHS)
    settings = WorldSettings.paper(priors=PRIORS | {"seen_share": 1}, chains=1, sweeps=400, samples=200)
    samples = np.array(run_chains(evidence, settings, seed=seed)[0].samples)
    return (samples[:, :, None] == samples[:, None, :]).mean(axis=0)


def main() -> None:
    from matplotlib.figure import Figure

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=int, default=20, help="for each entropy")
    parser.add_argument("--plot", type=Path, default=Path("world-figure1.png"))
    given, rng, recalls = parser.parse_args(), np.random.default_rng(0), np.linspace(0.02, 1, 50)
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    axes = dict(
        zip(("relgrams", "exact, told the dictionaries"), figure.subplots(1, 2, sharey=True), strict=True)
    )
    for entropy in ENTROPIES:
        curves: dict[str, list[Floats]] = {method: [] for method in axes}
        for seed in range(given.worlds):
            dictionaries = dictionaries_with(entropy, rng)
            reports = plant(OBJECTS, np.full(2, SPARSITY), dictionaries, rng).report(SENTENCES, rng)
            asked = np.triu((reports[:, None, 1:3] != reports[None, :, 1:3]).any(axis=2))
            truth = (reports[:, None, 0] == reports[None, :, 0])[asked]
            for method, together in zip(
                axes, (sampled_together(reports, seed), exact_together(reports, dictionaries)), strict=True
            ):
                precision, recall, _ = precision_recall_curve(
                    truth, together[asked] + rng.random(len(truth)) * 1e-9
                )
                curves[method].append(np.interp(recalls, recall[::-1], precision[::-1]))
        for method, plot in axes.items():
            mean = np.mean(curves[method], axis=0)
            plot.plot(recalls, mean, label=f"entropy {entropy}")
            plot.set(title=method, xlabel="recall", ylabel="precision")
            print(f"entropy {entropy}, {method}: precision {np.interp(0.1, recalls, mean):.2f} at recall 0.1")
    plot.legend()
    figure.savefig(given.plot, dpi=80)


if __name__ == "__main__":
    main()
