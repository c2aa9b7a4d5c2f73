"""Fits the tuples' confidence to CaRB's development split, and prints its cross-validated F1.

python -m benchmarks.carb_fit DATA [--write]
"""

import argparse
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from benchmarks.carb import report
from benchmarks.carb_score import Triple, overlap, read_gold, score, sums
from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.extraction import confidence
from relgrams.extraction.analysis import analyse
from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence

FOLDS = 10
PENALTY = 0.3
"""scikit-learn's C. From 0.1 to 3 the cross-validated F1 moves by 0.3."""


@dataclass(frozen=True)
class Example:
    sentence: str
    triple: Triple
    features: dict[str, str]
    worth: float


def examples(gold: dict[str, list[Triple]], parses: pl.DataFrame) -> list[Example]:
    """Each tuple with its worth: the mean of its best precision, and of what the sentence's loses without it.

    A passive that was turned active, and a verb with no object, are right, so neither costs anything here.
    """
    found = []
    for (text,), rows in parses.partition_by("text_id", as_dict=True).items():
        triples, turned, features = [], [], []
        for analysis in analyse([Sentence(*row) for row in rows.select(PARSE_COLUMNS).iter_rows()], []):
            for found_triple in analysis.triples:
                spans = (found_triple.arg1_span, found_triple.rel_span, found_triple.arg2_span)
                arg1, rel, arg2 = (analysis.sentence.written(span) if span else "" for span in spans)
                triples.append(Triple(arg1, rel or "be", arg2))
                turned.append(
                    Triple(arg2, f"be {rel}", f"by {arg1}")
                    if found_triple.pattern == "active"
                    else triples[-1]
                )
                values = confidence.features(analysis.sentence, found_triple, analysis.triples)
                features.append(dict(zip(confidence.FEATURES, map(str, values), strict=True)))
        overlaps = [
            [max(overlap(wanted, _filled(form)) for form in forms) for wanted in gold[text]]
            for forms in zip(triples, turned, strict=True)
        ]
        whole = sums(overlaps)[0]
        for index, triple in enumerate(triples):
            loss = whole - sums(overlaps[:index] + overlaps[index + 1 :])[0]
            worth = (max(overlaps[index])[0] + min(max(loss, 0), 1)) / 2
            found.append(Example(text, triple, features[index], worth))
    return found


def _filled(triple: Triple) -> Triple:
    """A blank second argument has no tokens, but unlike a missing one it does not score zero."""
    return replace(triple, arg2=triple.arg2 or " ")


def fit(matrix: Any, worth: np.ndarray) -> LogisticRegression:
    """Logistic regression on fractions: each row is a success and a failure, weighted."""
    rows = np.tile(np.arange(len(worth)), 2)
    labels = np.repeat([1, 0], len(worth))
    return LogisticRegression(C=PENALTY, max_iter=1000).fit(
        matrix[rows], labels, np.concatenate([worth, 1 - worth])
    )


def run(gold: dict[str, list[Triple]], parses: pl.DataFrame, *, write: bool) -> None:
    found = examples(gold, parses)
    vectorizer = DictVectorizer(sparse=False)
    matrix = vectorizer.fit_transform([example.features for example in found])
    worth = np.array([example.worth for example in found])
    held_out = np.zeros(len(found))
    for train, test in GroupKFold(FOLDS).split(matrix, groups=[example.sentence for example in found]):
        held_out[test] = fit(matrix[train], worth[train]).predict_proba(matrix[test])[:, 1]
    for name, confidences in (
        ("no confidence", np.ones(len(found))),
        (f"{FOLDS}-fold cross-validated", held_out),
    ):
        output = defaultdict(list)
        for example, value in zip(found, confidences, strict=True):
            output[example.sentence].append(replace(example.triple, confidence=float(value)))
        report(name, score(gold, output))
    if write:
        model = fit(matrix, worth)
        weights: dict[str, Any] = {"bias": round(model.intercept_[0], 3)} | {
            name: {} for name in confidence.FEATURES
        }
        for column, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True):
            name, _, value = column.partition("=")
            weights[name][value] = round(weight, 3)
        Path(confidence.__file__).with_name(confidence.WEIGHTS_FILE).write_text(
            json.dumps(weights, indent=1) + "\n"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds openie/")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    gold = read_gold(options.data / "openie" / "dev_gold.tsv")
    texts = pl.DataFrame({"text_id": list(gold), "text": list(gold)})
    run(gold, annotate(texts, ModelSettings()), write=options.write)


if __name__ == "__main__":
    main()
