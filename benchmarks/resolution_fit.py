"""Fit the model of how surely a pronoun or description stands for a name, and score it by cross-validation.

    python -m benchmarks.resolution_fit STORE... [--write]

`resolution_fit.tsv` has model-labelled choices of the rules in the demo, AllSides, LGL and MUC-4: the text's id, the
sentence and token, a hash of the name chosen, and the verdict. The stores must hold those texts' parses.
"""

import argparse
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import polars as pl
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from benchmarks.stored import ID_LENGTH, stored_parses, texts_of
from relgrams.extraction import resolution
from relgrams.extraction.analysis import analyse
from relgrams.extraction.quotations import find_quotations
from relgrams.extraction.referents import Argument
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.speaker_choice import SpeakerChoice
from relgrams.extraction.speakers import attribute

LABELS = Path(__file__).with_suffix(".tsv")


class Link(NamedTuple):
    key: str
    argument: Argument
    sentences: list[Sentence]
    sentence: int
    token: int


def links(parses: pl.DataFrame) -> Iterator[Link]:
    """Every choice of the rules, however unlikely."""
    for text_id, sentences in texts_of(parses):
        quotations = list(find_quotations(sentences))
        with patch.dict(resolution.LEAST_CONFIDENCE, pronoun=0, description=0, speaker=0):
            analyses = analyse(sentences, quotations)
            attribute(analyses, quotations, SpeakerChoice(analyses))
        for index, analysis in enumerate(analyses):
            for token, argument in analysis.named.items():
                if argument.link and argument.name:
                    name = hashlib.sha256(argument.name.encode()).hexdigest()[:6]
                    key = f"{text_id[:ID_LENGTH]} {analysis.sentence.sentence_no} {token} {name}"
                    yield Link(key, argument, sentences, index, token)


def fit(labelled: list[tuple[Argument, bool]]) -> dict[str, float]:
    vectorizer, model = DictVectorizer(sparse=False), LogisticRegression(C=0.5)
    features = vectorizer.fit_transform(dict.fromkeys(argument.evidence, 1) for argument, _ in labelled)
    right = np.array([verdict for _, verdict in labelled])
    confidence = cross_val_predict(model, features, right, cv=10, method="predict_proba")[:, 1]
    sure = [
        resolution.is_sure(str(argument.link), argument.evidence, each)
        for (argument, _), each in zip(labelled, confidence, strict=True)
    ]
    for name, kept in (
        ("all choices", right),
        ("those kept", right[sure]),
        ("0.95 or more", right[confidence >= 0.95]),
    ):
        print(f"{name}: {kept.sum()} of {len(kept)} right ({kept.mean():.1%})")
    model.fit(features, right)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    return {"bias": round(model.intercept_.item(), 2), **weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    verdicts = dict(pl.read_csv(LABELS, separator="\t").rows())
    found = links(stored_parses(options.stores, {key.split()[0] for key in verdicts}))
    weights = fit([(link.argument, verdicts[link.key]) for link in found if link.key in verdicts])
    if options.write:
        resolution.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
