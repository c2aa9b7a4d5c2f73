"""Fit the model that tells where names start and end, and score it by cross-validation.

    python -m benchmarks.names_fit STORE... [--write]

`names_fit.tsv` has model-labelled runs of the demo, AllSides, LGL and MUC-4: the text's id, the sentence, the run's
first and last token, and the tokens of its names. The stores must hold those texts' parses. The fit starts from the
names that today's weights find in those texts, which are many and mostly right, and ends on the labelled runs.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray

from benchmarks.stored import ID_LENGTH, stored_parses
from relgrams.extraction.furniture import mark_furniture
from relgrams.extraction.name_features import CONTEXT, find_stretches, no_token
from relgrams.extraction.name_runs import find_runs
from relgrams.extraction.name_spans import LEAST_PROBABILITY, WEIGHTS
from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence
from relgrams.extraction.stages import extract_rules

LABELS = Path(__file__).with_suffix(".tsv")
HIDDEN = 32
FOLDS = 3
DRAWN = 2700
"""The first rows are a random sample of distinct runs. The rest are runs of which earlier fits were unsure."""
MOST_REPEATS = 2
"""Of a stretch's wording, among those that are not labelled."""

Weights = dict[str, torch.Tensor]


class Example(NamedTuple):
    """A stretch. `run` is the row of its label, or -1 if its verdict is today's weights'."""

    features: NDArray[np.uint8]
    is_name: bool
    run: int
    first: int
    last: int
    spoilt: bool


class Label(NamedTuple):
    row: int
    first: int
    last: int
    names: list[tuple[int, ...]]


@cache
def read_labels() -> dict[tuple[str, int], list[Label]]:
    """By the start of the text's id, and the sentence."""
    labels = defaultdict(list)
    for row, line in enumerate(LABELS.read_text().splitlines()[1:]):
        text, sentence_no, first, last, names = line.split("\t")
        spans = [tuple(map(int, name.split("-"))) for name in names.split(" ") if name != "none"]
        labels[text, int(sentence_no)].append(Label(row, int(first), int(last), spans))
    return dict(labels)


def examples(parses: pl.DataFrame, stored: set[tuple[str, int, int]]) -> Iterator[Example]:
    """`stored` has the text's id and the offsets of each name that today's weights find."""
    seen, chance = Counter[tuple[str, ...]](), Random(0)
    for text_id, rows in groupby(parses.select("text_id", *PARSE_COLUMNS).iter_rows(), itemgetter(0)):
        sentences = [Sentence(*row[1:]) for row in rows]
        mark_furniture(sentences)
        labels = {each: read_labels().get((text_id[:ID_LENGTH], each.sentence_no), []) for each in sentences}
        for spoilt in (False, True):
            for sentence, first, last, features in stretches(sentences):
                label = next(
                    (each for each in labels[sentence] if first <= each.last and each.first <= last), None
                )
                seen[wording := tuple(sentence.words[first : last + 1])] += not spoilt
                if label:
                    yield Example(features(), (first, last) in label.names, label.row, first, last, spoilt)
                elif not spoilt and seen[wording] <= MOST_REPEATS and not sentence.furniture:
                    start, end = (
                        sentence.start + sentence.offsets[first],
                        sentence.start + sentence.ends[last],
                    )
                    yield Example(features(), (text_id, start, end) in stored, -1, first, last, spoilt)
            for sentence in sentences:
                for label in labels[sentence]:
                    spoil_tags(sentence, label, chance)


def stretches(
    sentences: list[Sentence],
) -> Iterator[tuple[Sentence, int, int, Callable[[], NDArray[np.uint8]]]]:
    if not (runs := [run for sentence in sentences for run in find_runs(sentence)]):
        return
    places, tokens, ends, whole, _ = find_stretches(sentences, runs, runs)

    def features(index: int) -> NDArray[np.uint8]:
        left, right = ends[index]
        beside = [tokens[at] for step in range(CONTEXT + 1) for at in (left - step, right + step)]
        return np.concatenate([whole[index], tokens[left + 1 : right].sum(axis=0), *beside]).astype(np.uint8)

    for index, (run, first, last) in enumerate(places):
        yield run.sentence, first, last, partial(features, index)


def spoil_tags(sentence: Sentence, label: Label, chance: Random) -> None:
    """Err as another tagger might: start anew inside a name, or run on into the word beside it."""
    tags, scores = sentence.entities, sentence.entity_scores
    for first, last in label.names:
        kind = next((tag[2:] for tag in tags[first : last + 1] if tag != "O"), "organization")
        if first < last and chance.random() < 0.6:
            cut = chance.randint(first + 1, last)
            other = chance.choice((kind, kind, "place", "organization", "other"))
            for token in range(cut, last + 1):
                small = token == cut and not sentence.words[token].istitle()
                cut += small
                tags[token] = "O" if small else ("B-" if token == cut else "I-") + other
        elif first > label.first and tags[first - 1] == "O" and chance.random() < 0.4:
            tags[first - 1 : first + 1] = ["B-" + kind, "I-" + kind]
        elif sentence.words[last + 1 : last + 2] == ["-"] and last + 2 < len(tags):
            tags[last + 1 : last + 3] = ["I-" + kind] * 2
    for token in range(label.first, min(label.last + 3, len(tags))):
        scores[token] = 0.0 if tags[token] == "O" else scores[token] or chance.choice((0.6, 0.9, 1.0))


def predict(weights: Weights, features: torch.Tensor, dropout: float = 0) -> torch.Tensor:
    inputs = torch.nn.functional.dropout(features.float(), dropout)
    return (inputs @ weights["inputs"] + weights["bias"]).relu() @ weights["output"]


def train(start: Weights, features: torch.Tensor, truth: torch.Tensor, epochs: int, rate: float) -> Weights:
    weights = {name: values.clone().requires_grad_() for name, values in start.items()}
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(truth)).split(256)]
    optimizer = torch.optim.AdamW(weights.values(), rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, len(batches))
    for batch in batches:
        odds = predict(weights, features[batch], dropout=0.05)
        optimizer.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, truth[batch]).backward()
        optimizer.step()
        schedule.step()
    return {name: values.detach() for name, values in weights.items()}


def chosen(labelled: list[Example], probabilities: list[float]) -> list[tuple[Example, float]]:
    kept: dict[int, list[tuple[Example, float]]] = {}
    for example, probability in sorted(zip(labelled, probabilities, strict=True), key=lambda pair: -pair[1]):
        others = kept.setdefault(example.run, [])
        free = all(other.last < example.first or example.last < other.first for other, _ in others)
        if probability >= LEAST_PROBABILITY and free:
            others.append((example, probability))
    return [pair for pairs in kept.values() for pair in pairs]


def report(labelled: list[Example], probabilities: list[float]) -> None:
    names = sum(
        len(label.names) for labels in read_labels().values() for label in labels if label.row < DRAWN
    )
    for least in (0.5, 0.9):
        found = [
            each.is_name for each, probability in chosen(labelled, probabilities) if probability >= least
        ]
        print(
            f"at {least} or more: {np.mean(found):.1%} right; {sum(found) / names:.1%} of {names:,} names found"
        )


def save(weights: Weights, token_features: int) -> None:
    inputs = weights["inputs"].numpy()
    cut = len(inputs) - (2 * CONTEXT + 3) * token_features
    arrays = {"whole": inputs[:cut], "tokens": inputs[cut:].reshape(-1, token_features, HIDDEN)}
    arrays |= {name: weights[name].numpy() for name in ("bias", "output")}
    np.savez_compressed(WEIGHTS, allow_pickle=False, **{k: v.astype(np.float16) for k, v in arrays.items()})


def fit(found: list[Example]) -> Weights:
    """Prints the cross-validated scores, on the runs that were drawn at random."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # The batches are too small to share.
    features = torch.from_numpy(np.stack([each.features for each in found]))
    truth = torch.tensor([float(each.is_name) for each in found])
    runs = torch.tensor([each.run for each in found])
    (weak,), (labelled,) = torch.where(runs < 0), torch.where(runs >= 0)
    start = {
        "inputs": torch.randn(features.shape[1], HIDDEN) * 0.05,
        "bias": torch.zeros(HIDDEN),
        "output": torch.randn(HIDDEN) * 0.2,
    }
    start = train(start, features[weak], truth[weak], epochs=4, rate=0.01)

    def tuned(rows: torch.Tensor) -> Weights:
        rows = torch.cat([rows.repeat(5), weak[torch.randperm(len(weak))[: int(1.5 * len(rows))]]])
        return train(start, features[rows], truth[rows], epochs=1, rate=0.008)

    final = tuned(labelled)
    scored = torch.tensor(
        [row for row, each in enumerate(found) if 0 <= each.run < DRAWN and not each.spoilt]
    )
    probabilities = torch.zeros(len(scored))
    for fold in range(FOLDS):
        held = runs[scored] % FOLDS == fold
        weights = tuned(labelled[(runs[labelled] % FOLDS != fold) | (runs[labelled] >= DRAWN)])
        probabilities[held] = predict(weights, features[scored[held]]).sigmoid()
    report([found[row] for row in scored.tolist()], probabilities.tolist())
    return final


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    parses = stored_parses(options.stores, {text for text, _ in read_labels()})
    weights = fit(
        list(
            examples(
                parses, set(extract_rules(parses.lazy())["text_names"]["text_id", "start", "end"].rows())
            )
        )
    )
    if options.write:
        save(weights, len(no_token()))


if __name__ == "__main__":
    main()
