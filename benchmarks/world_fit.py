"""Fits the misreading model to model-labelled mentions, and shows what each of its parts gains.

`world_fit.tsv` has a hash of each labelled mention's text, place and words, and 1 if it is read rightly. All scores
are of mentions that were held out from the fit of the weights.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit, logit, xlogy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

import relgrams
from benchmarks.world_facts import BANDS
from benchmarks.world_relations import Table
from relgrams.ids import content_id
from relgrams.world.checks import CHECKS, learn_rates, run_checks
from relgrams.world.diagnostics import Floats
from relgrams.world.misreading import WEIGHTS
from relgrams.world.model import oriented
from relgrams.world.reports import count_reports
from relgrams.world.sampler import RATE_PRIOR, odds_factor
from relgrams.world.settings import WorldSettings

LABELS = Path(__file__).with_suffix(".tsv")
FEWEST_USES = 6
STRENGTH = 0.15
"""The inverse of the penalty on the weights."""
CAUTION, PIVOT = 0.66, 1.0
"""Log odds are drawn towards the pivot by this factor. Rules were mended after the labels were read, so new text has
more errors than they show."""


class Evidence(NamedTuple):
    """What is known of each labelled mention."""

    right: Floats
    log_odds: Floats
    """Of a right reading, from its sentence and its fact's other reports."""
    odd: Floats
    """A column for each check; NaN where it does not apply."""
    rate: Floats


def labelled(table: Table, labels: pl.DataFrame) -> pl.DataFrame:
    """A store's labelled mentions, with what their facts' other reports add and the outcome of each check."""
    mentions = (
        table("mentions")
        .drop_nulls("fact_id")
        .join(table("documents").select("doc_id", "text_id"), on="doc_id")
    )
    words = ("arg1", "wording", "arg2", pl.col("complement").fill_null(""))
    rows = mentions.with_columns(hash=content_id("text_id", "arg1_start", "arg2_start", *words)).collect()
    reports = count_reports(oriented(mentions), reprints_count=False)
    cases = run_checks(reports, WorldSettings())
    rates, _ = learn_rates(reports.facts, cases, WorldSettings(), seed=0)
    rows = rows.with_columns(surest=pl.col("probability").max().over("fact_id")).join(labels, on="hash")
    rows = rows.join(reports.facts.select("fact_id", reported="probability"), on="fact_id")
    for name, outcomes in cases.items():
        odd, usual = pl.col("odd").sum() + RATE_PRIOR[0], pl.col("usual").sum() + RATE_PRIOR[1]
        found = outcomes.join(rates.filter(check=name), on="group").select(
            "fact_id",
            pl.col("odd", "rate").name.prefix(f"{name} "),
            (odd / (odd + usual)).over("group").alias(f"{name} share"),
        )
        rows = rows.join(found, on="fact_id", how="left")
    return rows.select("hash", "right", "features", "surest", "reported", "^.* (odd|rate|share)$")


def fit_weights(rows: pl.DataFrame) -> tuple[dict[str, float], Floats]:
    """The weights, and each mention's probability when it is held out."""
    vectorizer = CountVectorizer(analyzer=list, min_df=FEWEST_USES)
    features, right = vectorizer.fit_transform(rows["features"].to_list()), rows["right"].to_numpy()
    model = LogisticRegression(C=STRENGTH, max_iter=1000)
    held_out = cross_val_predict(model, features, right, cv=KFold(10), method="predict_proba")[:, 1]
    held_out = expit(PIVOT + CAUTION * (logit(held_out) - PIVOT))
    model.fit(features, right)
    names = ["bias", *vectorizer.get_feature_names_out()]
    weights = [PIVOT + CAUTION * (model.intercept_[0] - PIVOT), *CAUTION * model.coef_[0]]
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}, held_out


def posterior(evidence: Evidence, sensitivities: Floats) -> Floats:
    factors = np.where(evidence.odd == 1, odds_factor(sensitivities, evidence.rate), 1 - sensitivities)
    return expit(evidence.log_odds - np.log(np.where(np.isnan(evidence.odd), 1, factors)).sum(axis=1))


def losses(right: Floats, probability: Floats) -> Floats:
    return -xlogy(right, probability) - xlogy(1 - right, 1 - probability)


def report(rows: pl.DataFrame, held_out: Floats) -> None:
    def columns(suffix: str) -> Floats:
        return rows.select(pl.col(f"{name} {suffix}").cast(pl.Float64) for name in CHECKS).to_numpy()

    right, used = rows["right"].to_numpy(), np.array([check.sensitivity for check in CHECKS.values()])
    added = logit(rows["reported"].to_numpy()) - logit(rows["surest"].to_numpy())
    evidence = Evidence(right, logit(held_out) + added, columns("odd"), columns("rate"))
    default = posterior(evidence, used)
    print(
        f"{len(right):,} labelled mentions, {right.mean():.1%} right; AUC {roc_auc_score(right, default):.3f}"
    )
    others = {
        "the default": default,
        "a constant": np.full(len(right), right.mean()),
        "the sentence alone": held_out,
        "no checks": posterior(evidence, 0 * used),
        **{
            f"without {name}": posterior(evidence, used * [name != each for each in CHECKS])
            for name in CHECKS
        },
        "shares of odd facts, with no sampler": posterior(evidence._replace(rate=columns("share")), used),
    }
    for name, probability in others.items():
        loss = losses(right, probability)
        excess = loss - losses(right, default)
        print(
            f"{name}: log loss {loss.mean():.4f}, {excess.mean():+.4f} ± {excess.std() / len(right) ** 0.5:.4f}"
        )
    for name, odd in zip(CHECKS, (evidence.odd == 1).T, strict=True):
        expected = expit(evidence.log_odds[odd]).mean()
        print(f"{name}: {odd.sum()} odd, {right[odd].mean():.0%} right, where {expected:.0%} were expected")
    best = minimize(
        lambda each: losses(right, posterior(evidence, each)).sum(), used, bounds=[(0, 0.95)] * len(used)
    )
    print("likeliest sensitivities:", dict(zip(CHECKS, best.x.round(2).tolist(), strict=True)))
    for name, (low, high) in BANDS.items():
        inside = (low <= default) & (default < high)
        print(
            f"{name}: {inside.sum()} mentions, mean {default[inside].mean():.2f}, {right[inside].mean():.1%} right"
        )


def fit(tables: list[Table], labels: pl.DataFrame, *, write: bool) -> None:
    rows = pl.concat(labelled(table, labels) for table in tables).unique("hash", keep="first").sort("hash")
    weights, held_out = fit_weights(rows)
    report(rows, held_out)
    if write:
        WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="+", help="the stores whose mentions were labelled")
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    given = parser.parse_args()
    tables = [relgrams.open(store).table for store in given.stores]
    fit(tables, pl.read_csv(LABELS, separator="\t"), write=given.write)


if __name__ == "__main__":
    main()
