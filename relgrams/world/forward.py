"""The paper's model, run forwards: a world of facts, then sentences that report them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from relgrams.errors import RelgramsError
from relgrams.world.diagnostics import Floats, Ints
from relgrams.world.paper.evidence import MEDIAN_RARITY
from relgrams.world.settings import Priors

MOST_FACTS = 20_000_000


@dataclass(frozen=True)
class PlantedWorld:
    objects: int
    facts: Ints
    """Rows of relation, first object and second object. Every true fact is here, reported or not."""
    dictionaries: Floats
    """For each relation, the probability of each path."""

    def report(self, sentences: int, rng: np.random.Generator) -> Ints:
        """Rows of relation, first object, second object and path: each a uniformly chosen fact, put in words."""
        facts = self.facts[rng.integers(len(self.facts), size=sentences)]
        paths = np.zeros(sentences, dtype=np.int64)
        for relation in np.unique(facts[:, 0]):
            rows, dictionary = facts[:, 0] == relation, self.dictionaries[relation]
            paths[rows] = rng.choice(len(dictionary), size=rows.sum(), p=dictionary)
        return np.column_stack([facts, paths])


def as_mentions(reports: Ints) -> pl.DataFrame:
    """Reports as `discover` takes them, with the true `relation` beside them."""
    rows = pl.DataFrame(reports, schema=["relation", "arg1", "arg2", "path"], orient="row")
    return rows.select(
        "relation",
        arg1=pl.format("x{}", "arg1"),
        path=pl.format("p{}", "path"),
        arg2=pl.format("x{}", "arg2"),
    )


def plant(objects: int, sparsities: Floats, dictionaries: Floats, rng: np.random.Generator) -> PlantedWorld:
    """Let each of the objects² possible facts of relation k hold with probability `sparsities[k]`."""
    counts = rng.binomial(objects**2, sparsities)
    if counts.sum() > MOST_FACTS:
        raise RelgramsError(
            f"That world has {counts.sum():,} facts; the most is {MOST_FACTS:,}. Narrow the priors."
        )
    pairs = np.concatenate([rng.choice(objects**2, count, replace=False) for count in counts])
    facts = np.column_stack([np.repeat(np.arange(len(counts)), counts), *np.divmod(pairs, objects)])
    return PlantedWorld(objects, facts, dictionaries)


def draw_world(priors: Priors, paths: int, rng: np.random.Generator) -> PlantedWorld:
    """A world from the priors, over a vocabulary of `paths`, given that it has some fact to report."""
    while True:
        objects, relations = (_draw_size(n, priors.breadth, rng) for n in (priors.objects, priors.relations))
        rarity = priors.rarity or MEDIAN_RARITY * rng.lognormal(0, priors.breadth)
        sparsities = rng.beta(priors.sparsity_shape, rarity, relations)
        world = plant(
            objects, sparsities, rng.dirichlet(np.full(paths, priors.dictionary / paths), relations), rng
        )
        if len(world.facts):
            return world


def _draw_size(median: float, breadth: float, rng: np.random.Generator) -> int:
    """From the discrete log-normal, cut off five standard deviations above its median, or at a million."""
    sizes = np.arange(1, min(median * np.exp(5 * breadth), 1e6) + 1)
    weights = np.exp(-((np.log(sizes / median) / breadth) ** 2) / 2) / sizes
    return int(rng.choice(sizes, p=weights / weights.sum()))
