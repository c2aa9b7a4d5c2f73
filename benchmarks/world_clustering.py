"""How well the inferred relations agree with labelled ones, and what each extension gains."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn import metrics

from benchmarks.world_labelled import SETS, labelled_mentions
from relgrams.world.discovery import discover
from relgrams.world.encoding import encode
from relgrams.world.settings import EXTENSIONS, WorldSettings
from relgrams.world.vectors import Vectors

TYPE_PAIR = pl.concat_list("arg1_type", "arg2_type").list.sort().list.join(" ")


def scores(mentions: pl.DataFrame, clusters: pl.Series) -> dict[str, Any]:
    """Percentages. `ami_within` is the mean over unordered pairs of types, weighted by their mentions."""
    rows = mentions.select("label", types=TYPE_PAIR, cluster=clusters.rank("dense"))
    parts = [part for part in rows.partition_by("types") if part["label"].n_unique() > 1]
    within = [metrics.adjusted_mutual_info_score(part["label"], part["cluster"]) for part in parts]
    both = pl.len().over("label", "cluster")
    precision, recall = (rows.select((both / pl.len().over(n)).mean()).item() for n in ("cluster", "label"))
    figures = {
        "ami": metrics.adjusted_mutual_info_score(rows["label"], rows["cluster"]),
        "ami_within": np.average(within, weights=[part.height for part in parts]),
        "v_measure": metrics.v_measure_score(rows["label"], rows["cluster"]),
        "b_cubed": 2 * precision * recall / (precision + recall),
    }
    return {name: round(100 * float(value), 1) for name, value in figures.items()} | {
        "clusters": clusters.n_unique()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds relations/")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--ablate", action="store_true", help="also switch off each extension in turn")
    parser.add_argument("--chains", type=int, default=4)
    parser.add_argument("--sweeps", type=int)
    given = parser.parse_args()
    effort = {"chains": given.chains, "sweeps": given.sweeps}
    models = {"the paper's model": WorldSettings.paper(**effort), "default": WorldSettings(**effort)}
    if given.ablate:
        models |= {f"without {part}": WorldSettings(**effort, **{part: False}) for part in EXTENSIONS}
        models["without vectors"] = WorldSettings(**effort, vectors="")
    for name in given.sets:
        mentions = labelled_mentions(given.data, name)
        print(f"{name}: {mentions.height:,} mentions")
        print("  types alone", scores(mentions, mentions.select(TYPE_PAIR).to_series()))
        print("  one relation a path", scores(mentions, mentions["path"]))
        names = encode(
            mentions.with_columns(doc_id=pl.lit("")),
            WorldSettings(),
            Vectors(WorldSettings().vectors),
            None,
        ).evidence.names
        kinds = np.sort(names.categories[names.likeliest()[names.referents], 1])
        print("  kinds of names alone", scores(mentions, pl.Series(kinds @ [kinds.max() + 1, 1])))
        for model, settings in models.items():
            print(
                f"  {model}",
                scores(mentions, discover(mentions, settings).mentions["relation_id"]),
                flush=True,
            )


if __name__ == "__main__":
    main()
