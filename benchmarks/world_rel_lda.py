"""Rel-LDA (Yao et al. 2011, as section 3.1 of the paper states it) beside the world model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numba import njit
from sklearn.metrics import adjusted_mutual_info_score

from relgrams.world.discovery import discover
from relgrams.world.forward import as_mentions, plant
from relgrams.world.settings import WorldSettings

SLOTS = ("arg1", "path", "arg2")
TOPIC_PRIOR, WORD_PRIOR = 0.5, 0.05
PLANTED_RELATIONS = 10


@njit(cache=True)
def _gibbs(documents: Any, words: Any, vocabulary: Any, relations: int, sweeps: int) -> tuple[Any, Any]:
    np.random.seed(0)
    chosen = np.random.randint(0, relations, len(words))
    in_document = np.zeros((documents.max() + 1, relations))
    counts, totals, cumulative = (
        np.zeros((words.max() + 1, relations)),
        np.zeros(relations),
        np.zeros(relations),
    )
    for sweep in range(sweeps + 1):
        for i in range(len(words)):
            for change in (-1, 1):
                if change > 0 and sweep:
                    total = 0.0
                    for r in range(relations):
                        weight = in_document[documents[i], r] + TOPIC_PRIOR
                        for slot in range(3):
                            weight *= (counts[words[i, slot], r] + WORD_PRIOR) / (
                                totals[r] + WORD_PRIOR * vocabulary[slot]
                            )
                        cumulative[r] = total = total + weight
                    chosen[i] = np.searchsorted(cumulative, np.random.random() * total)
                if change > 0 or sweep:
                    in_document[documents[i], chosen[i]] += change
                    totals[chosen[i]] += change
                    for slot in range(3):
                        counts[words[i, slot], chosen[i]] += change
    return chosen, counts


@dataclass
class RelLda:
    """Each relation has a multinomial over first arguments, one over paths and one over second arguments."""

    mentions: pl.DataFrame
    relations: int

    def __post_init__(self) -> None:
        ranks = self.mentions.select(pl.col(SLOTS).rank("dense").cast(pl.Int64) - 1).to_numpy()
        self.vocabulary = ranks.max(axis=0) + 1
        self.words = ranks + np.cumsum(self.vocabulary) - self.vocabulary
        documents = np.zeros(len(ranks), dtype=np.int64)  # these corpora have no documents, so they are one
        self.chosen, self.counts = _gibbs(documents, self.words, self.vocabulary, self.relations, 300)

    def first_argument(self, mention: int) -> str:
        """The likeliest first argument, given that mention's path and second argument."""
        totals = np.bincount(self.chosen, minlength=self.relations)
        chances = [(self.counts + WORD_PRIOR) / (totals + WORD_PRIOR * size) for size in self.vocabulary]
        relation = (
            (totals + TOPIC_PRIOR) * chances[1][self.words[mention, 1]] * chances[2][self.words[mention, 2]]
        )
        return (
            self.mentions["arg1"].unique().sort()[int(np.argmax(chances[0][: self.vocabulary[0]] @ relation))]
        )


def planted_curves(rng: np.random.Generator) -> None:
    """Ten relations of 100 facts over 300 objects, with four paths each. Rel-LDA is told that there are ten."""
    dictionaries = np.kron(np.eye(PLANTED_RELATIONS), [0.4, 0.3, 0.2, 0.1]).astype(np.float64)
    world = plant(300, np.full(PLANTED_RELATIONS, 100 / 300**2), dictionaries, rng)
    for size in (250, 500, 1000, 2000, 4000):
        mentions = as_mentions(world.report(size, rng))
        found = {
            "Rel-LDA": RelLda(mentions, PLANTED_RELATIONS).chosen,
            "one relation a path": mentions["path"],
            "paper's model": discover(mentions, WorldSettings.paper(chains=2, sweeps=100)).mentions[
                "relation_id"
            ],
        }
        figures = (
            f"{name} {100 * adjusted_mutual_info_score(mentions['relation'], z):.0f}"
            for name, z in found.items()
        )
        print(f"planted, {size} sentences, AMI: {', '.join(figures)}", flush=True)


def who_wrote_it(rng: np.random.Generator) -> None:
    """One prolific author has 100 books, and 50 others have one each, mentioned once. Who wrote each of those?"""
    rows = [(f"author{n}", "wrote", f"treatise{n}") for n in range(50)]
    rows += [
        ("prolific", rng.choice(["wrote", "authored"]), f"novel{n}") for n in rng.integers(100, size=400)
    ]
    rows += [(f"reader{rng.integers(99)}", "bought", f"novel{n}") for n in rng.integers(100, size=400)]
    mentions = pl.DataFrame(rows, SLOTS, orient="row")
    peer, world = RelLda(mentions, 2), discover(mentions, WorldSettings.paper(chains=2, sweeps=100))
    wrote = world.relation_phrases.filter(phrase="wrote").sort("mentions")["relation_id"][-1]
    stated = set(world.facts.filter(pl.col("probability") > 0.5, relation_id=wrote)["statement"])
    right = (
        sum(peer.first_argument(n) == f"author{n}" for n in range(50)),
        sum(" ".join(row) in stated for row in rows[:50]),
    )
    print(
        f"who wrote it, of 50: Rel-LDA {right[0]} (it answers {peer.first_argument(0)}), paper's model {right[1]}"
    )


def main() -> None:
    rng = np.random.default_rng(0)
    planted_curves(rng)
    who_wrote_it(rng)


if __name__ == "__main__":
    main()
