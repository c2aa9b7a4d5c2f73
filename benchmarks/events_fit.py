"""Fit the probabilities of events and roles to the model-labelled rows of `events_labels.tsv`.

    relgrams demo --data STORE
    python -m benchmarks.events_fit STORE [--write]

The rows were drawn from the candidates of the demo corpus, before any threshold. A verdict is `right`, `role` (the
event is right but the filler is not) or `event` (the sentence tells of no such event).
"""

import argparse
import json
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

import relgrams
from relgrams.templates import probability
from relgrams.templates.events import Fitted, candidates
from relgrams.templates.predicates import PREDICATE

LABELS = Path(__file__).with_name("events_labels.tsv")
BINS = [0.5, 0.6, 0.7, 0.8, 0.9]


def fit(model: str, rows: pl.DataFrame, right: pl.Series) -> dict[str, float]:
    """A model's weights. Prints how often rows of each cross-validated probability are right."""
    features = rows.select(probability.feature_columns(model))
    regression = LogisticRegression(C=1, fit_intercept=False, max_iter=1000)
    held_out = cross_val_predict(
        regression, features.to_numpy(), right.to_numpy(), cv=10, method="predict_proba"
    )
    bins = pl.DataFrame({"probability": held_out[:, 1], "right": right})
    print(
        model,
        bins.group_by(bin=pl.Series(np.digitize(held_out[:, 1], BINS)))
        .agg(pl.len(), pl.all().mean())
        .sort("bin"),
    )
    weights = regression.fit(features.to_numpy(), right.to_numpy()).coef_[0]
    return dict(zip(features.columns, weights.round(3).tolist(), strict=True))


def fit_both(
    clauses: pl.DataFrame, arguments: pl.DataFrame, labels: pl.DataFrame
) -> dict[str, dict[str, float]]:
    events = clauses.join(labels.unique(PREDICATE, keep="first"), on=PREDICATE).sort(PREDICATE)
    key = [*PREDICATE, "start"]
    roles = arguments.join(labels.filter(pl.col("verdict") != "event"), on=key).unique(key).sort(key)
    return {
        "event": fit("event", events, events["verdict"] != "event"),
        "role": fit("role", roles, roles["verdict"] == "right"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("store")
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    given = parser.parse_args()
    release = relgrams.open(given.store)
    labels = pl.read_csv(LABELS, separator="\t", schema_overrides={"text_id": pl.String}).cast(
        {pl.Int64: pl.Int32}
    )
    labels = labels.join(release.table("documents").select("doc_id", "text_id").collect(), on="text_id")
    texts = (
        release.table(name).join(labels.lazy(), on="doc_id", how="semi")
        for name in ("sentences", "extractions", "entity_mentions")
    )
    sentences, extractions, mentions = texts
    model = Fitted(*(release.table(name).collect() for name in Fitted._fields))
    weights = json.dumps(fit_both(*candidates(sentences, extractions, mentions, model), labels), indent=1)
    print(weights)
    if given.write:
        Path(probability.__file__).with_name(probability.WEIGHTS_FILE).write_text(weights + "\n")


if __name__ == "__main__":
    main()
