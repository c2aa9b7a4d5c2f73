"""Fit the weights that choose among places of one name.

    python -m benchmarks.places_fit DATA DEMO_STORE [--write]

The labels are those of LGL's even-numbered reports. LGL was drawn from papers in towns such as Paris, Texas, so alone
it teaches that Paris is seldom in France. The demo's world news sets that right: there, a famous name with no region
after it is taken to mean its largest bearer, if that is ten times the next.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import minimize

import relgrams
from benchmarks.places import is_right, labelled_places, scores
from relgrams.annotation.datelines import find_dateline
from relgrams.entities import places

FEATURES = """listed alias size largest behind famous behind_famous common_word other_name is_wide is_region is_county
people_of_part town_in_dateline several_words inside outside holds same_nation same_region same_county same_cell
same_staggered_cell region_named nation_named region_of_dateline holds_towns
town_in_nation""".split()  # noqa: SIM905

PENALTY = 0.1
REFITS = 4
WORLD_REPORTS = 600
NAME = ["doc_id", "key"]


def labelled_mentions(data: Path) -> pl.DataFrame:
    """The labelled places, as `locate` would be given them by a perfect tagger."""
    labelled = labelled_places(data)
    datelines = {text: find_dateline(text) or (0, 0) for text in labelled["text"].unique()}
    dateline = [
        datelines[text][0] <= start < datelines[text][1]
        for text, start in labelled["text", "start"].iter_rows()
    ]
    name = pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))
    mentions = labelled.with_columns(
        doc_id="id", name=name, type=pl.lit("place"), demonym=False, dateline=pl.Series(dateline)
    )
    return places.with_place_keys(mentions.drop("text"))


def labelled_candidates(mentions: pl.DataFrame) -> pl.DataFrame:
    labels = mentions.unique(NAME, keep="first").select(*NAME, "^true_.*$")
    found = places.candidates(mentions).join(labels, on=NAME, maintain_order="left")
    merit = pl.when(is_right()).then((pl.col("geonames_id") == pl.col("true_id")) * 100 + pl.col("size"))
    best = merit.rank("ordinal", descending=True).over(NAME) == 1
    return found.with_columns(best=best.fill_null(False), labelled=True).drop("^true_.*$")


def world_candidates(mentions: pl.DataFrame) -> pl.DataFrame:
    found = places.candidates(places.with_place_keys(mentions))
    rivals = (
        pl.col("behind").is_between(0, np.log(10) / 10, closed="right") | pl.col("inside") | pl.col("holds")
    )
    return found.with_columns(best="famous", labelled=(pl.col("famous").any() & ~rivals.any()).over(NAME))


def fit(rated: pl.DataFrame) -> dict[str, float]:
    """Maximize the probability of each labelled name's best candidate, or of none where none is right."""
    rated = rated.filter("labelled")
    features, chosen = rated.select(FEATURES).cast(pl.Float64).to_numpy(), rated["best"].to_numpy()
    names = rated.select(pl.struct(NAME).rle_id()).to_series().to_numpy()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(features @ weights)
        totals = 1 + np.bincount(names, odds)
        value = np.log(totals).sum() - (features[chosen] @ weights).sum() + PENALTY * weights @ weights
        return value, features.T @ (odds / totals[names] - chosen) + 2 * PENALTY * weights

    found = minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x
    return dict(zip(FEATURES, found.round(2).tolist(), strict=True))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("demo", type=Path)
    options.add_argument("--write", action="store_true", help="replace the weights in the package")
    given = options.parse_args()

    mentions = labelled_mentions(given.data).filter("tuning")
    news = relgrams.open(given.demo).sql(
        "SELECT m.doc_id, m.start, m.end, m.text AS name, m.type, m.demonym, m.dateline FROM entity_mentions m "
        "WHERE NOT m.nested"
    )
    sample = news.filter(pl.col("doc_id").rank("dense") <= WORLD_REPORTS)
    found = pl.concat([labelled_candidates(mentions), world_candidates(sample)])
    weights = {"size": 5.0, "is_wide": 3.0, "inside": 3.0, "same_region": 2.0}
    for _ in range(REFITS):
        weights = fit(places.rate(found, weights))
    chosen = places.rate(found, weights).filter(pl.col("probability") > places.SURE)
    located = mentions.join(
        chosen.select("doc_id", "key", "geonames_id", "latitude", "longitude"),
        on=["doc_id", "key"],
        how="left",
    )
    print(weights, f"On the labelled spans of these reports: {scores(located)}", sep="\n")
    if given.write:
        places.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
