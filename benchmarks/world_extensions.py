"""What direction, reporting bias, aliases and links each gain, on a planted world that has what they model.

The labelled sets name each pair about once, so they cannot show it.
"""

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from relgrams.world.discovery import discover
from relgrams.world.settings import WorldSettings

PARTS = ("direction", "reporting_bias", "aliases", "links")
RELATIONS, FACTS, PEOPLE, CELEBRITIES, SENTENCES, SEEDS = 8, 60, 1500, 12, 4000, 3


def planted(rng: np.random.Generator) -> pl.DataFrame:
    """Each relation has three paths, of which the last names the arguments the other way round.

    Relation 1 holds of half of relation 0's pairs. A fifth of the facts are between celebrities, and are reported
    ten times as often. After its first use in a document, a name is cut to its surname.
    """
    pairs = rng.integers(CELEBRITIES, PEOPLE, size=(RELATIONS, FACTS, 2))
    pairs[:, -FACTS // 5 :] = rng.integers(CELEBRITIES, size=(RELATIONS, FACTS // 5, 2))
    pairs[1, : FACTS // 2] = pairs[0, : FACTS // 2]
    facts = [(k, *pair) for k in range(RELATIONS) for pair in pairs[k].tolist() if pair[0] != pair[1]]
    weights = np.array([10.0 if fact[1] < CELEBRITIES else 1.0 for fact in facts])
    rows = []
    for n, chosen in enumerate(rng.choice(len(facts), SENTENCES // 2, p=weights / weights.sum())):
        relation, *ends = facts[chosen]
        full = [f"Given{end} Family{end}" for end in ends]
        for names in (full, [name.split()[1] for name in full]):
            path = rng.choice(3, p=[0.45, 0.3, 0.25])
            first, second = names[::-1] if path == 2 else names
            rows.append((str(n), first, f"p{relation}x{path}", second, relation, " ".join(sorted(full))))
    return pl.DataFrame(rows, ["doc_id", "arg1", "path", "arg2", "relation", "pair"], orient="row")


def main() -> None:
    print("model: adjusted Rand index of relations; of facts; links found (1 is planted)")
    for off in (None, *PARTS):
        figures = []
        for seed in range(SEEDS):
            mentions = planted(np.random.default_rng(seed)).with_columns(
                arg1_type=pl.lit("person"), arg2_type=pl.lit("person")
            )
            settings = WorldSettings.model_validate(
                {"vectors": "", "sweeps": 100} | ({off: False} if off else {})
            )
            world = discover(mentions, settings, seed=seed)
            facts = world.mentions.select(
                true=pl.struct("relation", "pair").rank("dense"),
                found=pl.struct(
                    "relation_id",
                    low=pl.min_horizontal("arg1_id", "arg2_id"),
                    high=pl.max_horizontal("arg1_id", "arg2_id"),
                ).rank("dense"),
            )
            figures.append(
                (
                    adjusted_rand_score(mentions["relation"], world.mentions["relation_id"]),
                    adjusted_rand_score(*facts),
                    world.relation_links.height,
                )
            )
        print(f"without {off}:" if off else "default:", np.mean(figures, axis=0).round(2), flush=True)


if __name__ == "__main__":
    main()
