"""Fits the prior of a misreading to model-labelled mentions, and scores it by cross-validation.

`world_fit.tsv` has a hash of each labelled mention's text, place and phrase, and 1 if it is read rightly.
"""

import argparse
import json
from importlib.resources import files
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

import relgrams
from benchmarks.world_facts import BANDS
from benchmarks.world_relations import Table
from relgrams.ids import content_id
from relgrams.world.misreading import WEIGHTS_FILE

LABELS = Path(__file__).with_suffix(".tsv")
FEWEST_USES = 6
STRENGTH = 0.12
"""The inverse of the penalty on the weights."""


def hashed_mentions(table: Table) -> pl.DataFrame:
    rows = (
        table("mentions")
        .drop_nulls("fact_id")
        .join(table("documents").select("doc_id", "text_id"), on="doc_id")
    )
    return rows.with_columns(hash=content_id("text_id", "arg1_start", "arg2_start", "phrase")).collect()


def fit(mentions: pl.DataFrame) -> dict[str, float]:
    labelled = mentions.unique("hash").join(pl.read_csv(LABELS, separator="\t"), on="hash").sort("hash")
    vectorizer = CountVectorizer(analyzer=list, min_df=FEWEST_USES)
    features, right = vectorizer.fit_transform(labelled["features"].to_list()), labelled["right"].to_numpy()
    model = LogisticRegression(C=STRENGTH, max_iter=1000)
    held_out = cross_val_predict(model, features, right, cv=KFold(10), method="predict_proba")[:, 1]
    print(f"{len(right):,} labelled mentions, {right.mean():.1%} right; {features.shape[1]} features")
    constant = log_loss(right, np.full(len(right), right.mean()))
    print(f"held out: log loss {log_loss(right, held_out):.3f}, against {constant:.3f} for a constant")
    print(f"area under the curve {roc_auc_score(right, held_out):.3f}")
    for name, (low, high) in BANDS.items():
        inside = (low <= held_out) & (held_out < high)
        print(
            f"{name}: {inside.sum()} mentions, mean {held_out[inside].mean():.2f}, {right[inside].mean():.1%} right"
        )
    model.fit(features, right)
    weights = {
        "bias": model.intercept_[0],
        **dict(zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True)),
    }
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def write(weights: dict[str, float]) -> None:
    Path(str(files("relgrams.world").joinpath(WEIGHTS_FILE))).write_text(json.dumps(weights, indent=0) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="+", help="the stores whose mentions were labelled")
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    given = parser.parse_args()
    weights = fit(pl.concat(hashed_mentions(relgrams.open(store).table) for store in given.stores))
    if given.write:
        write(weights)


if __name__ == "__main__":
    main()
