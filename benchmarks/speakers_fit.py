"""Fit the model that chooses a quotation's speaker, and score it by cross-validation.

    python -m benchmarks.speakers_fit STORE... [--write]

`speakers_fit.tsv` has model-labelled quotations of the demo, AllSides, Reuters and ECB+ whose tags name nobody: the
text's id, where the quotation starts, and a hash of the speaker's name. The stores must hold those texts' parses.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.feature_extraction import DictVectorizer

from benchmarks.choices import fit_choices, short_hash
from benchmarks.stored import ID_LENGTH, stored_parses, texts_of
from relgrams.extraction.analysis import Analysis, analyse
from relgrams.extraction.name import Name
from relgrams.extraction.quotations import Quotation, TokenAt, find_quotations, written_out
from relgrams.extraction.speaker_choice import LEAST_PROBABILITY, WEIGHTS, Options, SpeakerChoice
from relgrams.extraction.speakers import attribute

LABELS = Path(__file__).with_suffix(".tsv")
FOLDS = 5
PENALTY = 1


class Example(NamedTuple):
    text_id: str
    options: Options
    speaker: str


class Told(SpeakerChoice):
    """Takes each labelled speaker in place of the model's, so that no error carries over to the next quotation."""

    def __init__(self, text_id: str, analyses: list[Analysis], labels: dict[tuple[str, int], str]) -> None:
        super().__init__(analyses)
        self.text_id, self.labels, self.examples = text_id[:ID_LENGTH], labels, list[Example]()

    def choose(self, quotation: Quotation, tag: TokenAt | None) -> tuple[Name, float] | None:
        start, _, _ = written_out([each.sentence for each in self._analyses], quotation)
        options = self.options(quotation, tag)
        hashes = {short_hash(who) if who else "none": who for who in options}
        speaker = hashes.get(self.labels.get((self.text_id, start), ""))
        if speaker is not None:
            self.examples.append(Example(self.text_id, options, speaker))
        return (self._mentions[speaker][0][1], 1.0) if speaker else None


def examples(parses: pl.DataFrame, labels: dict[tuple[str, int], str]) -> list[Example]:
    found = []
    for text_id, sentences in texts_of(parses):
        quotations = list(find_quotations(sentences))
        analyses = analyse(sentences, quotations)
        attribute(analyses, quotations, told := Told(text_id, analyses, labels))
        found += told.examples
    return found


def fit(found: list[Example]) -> dict[str, float]:
    vectorizer = DictVectorizer()
    features = vectorizer.fit_transform(
        dict.fromkeys(signs, 1) for each in found for signs in each.options.values()
    )
    questions = np.repeat(np.arange(len(found)), [len(each.options) for each in found])
    right = np.array([who == each.speaker for each in found for who in each.options])
    weights = zip(
        vectorizer.feature_names_, fit_choices(features, questions, right, PENALTY).tolist(), strict=True
    )
    return {name: weight for name, weight in weights if abs(weight) >= 0.05}


def report(found: list[Example]) -> None:
    chosen = []
    for fold in range(FOLDS):
        weights = fit([each for each in found if int(each.text_id, 16) % FOLDS != fold])
        for each in (each for each in found if int(each.text_id, 16) % FOLDS == fold):
            odds = {
                who: np.exp(sum(weights.get(sign, 0) for sign in signs))
                for who, signs in each.options.items()
            }
            if who := max(odds, key=odds.__getitem__):
                chosen.append((odds[who] / sum(odds.values()), who == each.speaker))
    print(
        f"{len(found)} quotations, of which {sum(bool(each.speaker) for each in found)} have a named speaker"
    )
    for least in sorted({0.5, 0.6, LEAST_PROBABILITY, 0.8, 0.9}):
        kept = [right for probability, right in chosen if probability >= least]
        print(f"at {least} or more: {sum(kept)} of {len(kept)} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    rows = pl.read_csv(LABELS, separator="\t", schema_overrides={"text": pl.String, "speaker": pl.String})
    labels = {(text, start): speaker for text, start, speaker in rows.iter_rows()}
    found = examples(stored_parses(options.stores, {text for text, _ in labels}), labels)
    report(found)
    if options.write:
        WEIGHTS.write_text(json.dumps(fit(found), indent=2) + "\n")


if __name__ == "__main__":
    main()
