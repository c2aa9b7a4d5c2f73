"""Where each name of an article starts and ends.

A tagger often starts anew in the midst of a name (`White`, `House`), takes in a title or a suffix (`Sen. Ann Lee`,
`US-backed`), or stops short (`Port Authority of`). So its tags are only evidence. A network with one hidden layer
gives each stretch of each run the probability that it is one whole name, and the likeliest that do not overlap stand.
"""

from bisect import insort
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from relgrams.english.proper import INSTITUTIONS
from relgrams.english.words import word_set
from relgrams.extraction.name_edges import NameSpan, mend_edges
from relgrams.extraction.name_features import CONTEXT, Stretches, find_stretches, name_shape
from relgrams.extraction.name_runs import Run, find_runs
from relgrams.extraction.sentence import Sentence

WEIGHTS = Path(__file__).with_suffix(".npz")
"""Fitted by `benchmarks/names_fit.py`."""
LEAST_PROBABILITY = 0.35
LEAST_IF_TAGGED = 0.15
"""The tagger's own span stands at this, if no likelier stretch overlaps it."""

_OFFICES = word_set(
    "adviser advisor secretary minister commissioner director chairman president ambassador counsel"
)


def find_spans(sentences: list[Sentence]) -> list[list[NameSpan]]:
    """The whole names of each sentence, in order."""
    runs = [run for sentence in sentences for run in find_runs(sentence)]
    representatives = _representatives(runs)
    judged = [run for run, first_run in zip(runs, representatives, strict=True) if run is first_run]
    best = _likeliest(find_stretches(sentences, runs, judged)) if runs else {}
    found: dict[Sentence, list[NameSpan]] = {sentence: [] for sentence in sentences}
    for run, first_run in zip(runs, representatives, strict=True):
        shift = run.edges[0] - first_run.edges[0]
        found[run.sentence] += [
            NameSpan(first + shift, last + shift, kind, confidence)
            for first, last, kind, confidence in best.get(first_run, ())
        ]
    return [mend_edges(sentence, spans) if spans else spans for sentence, spans in found.items()]


def _representatives(runs: list[Run]) -> list[Run]:
    """For each run, the one whose names it takes. A run that the tagger typed is judged once an article."""
    firsts: dict[tuple[str, ...], Run] = {}
    representatives = []
    for run in runs:
        labels = run.sentence.entities[run.edges[0] : run.edges[-1] + 1]
        representatives.append(run if labels[-1] == "O" else firsts.setdefault((*run.words, *labels), run))
    return representatives


def _likeliest(stretches: Stretches) -> dict[Run, list[tuple[int, int, str, float]]]:
    """The first and last token, type and probability of each run's names, in order."""
    odds = log_odds(stretches, _weights()).astype(float).clip(-20, 20).round(2)
    probabilities = (1 / (1 + np.exp(-odds))).round(2)
    likely = np.flatnonzero(probabilities >= np.where(stretches.tagged, LEAST_IF_TAGGED, LEAST_PROBABILITY))
    best: dict[Run, list[tuple[int, int, str, float]]] = defaultdict(list)
    for index in likely[np.argsort(-odds[likely], kind="stable")].tolist():
        run, first, last = stretches.places[index]
        free = all(name[1] < first or last < name[0] for name in best[run])
        if free and not _is_no_name(run.sentence, first, last):
            insort(best[run], (first, last, _type(run.sentence, first, last), probabilities.item(index)))
    return best


def log_odds(stretches: Stretches, weights: dict[str, NDArray[np.float32]]) -> NDArray[np.float32]:
    """The hidden layer sums a stretch's inner tokens, its first and last, and its context, each by its own weights."""
    first, last = stretches.rows.T
    inner, *by_place = stretches.tokens @ weights["tokens"]
    running = inner.cumsum(axis=0)
    hidden = running[np.maximum(last - 1, first)] - running[first] + stretches.whole @ weights["whole"]
    for step in range(CONTEXT + 1):
        hidden += by_place[2 * step][first - step] + by_place[2 * step + 1][last + step]
    odds: NDArray[np.float32] = np.maximum(hidden + weights["bias"], 0) @ weights["output"]
    return odds


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _is_no_name(sentence: Sentence, first: int, last: int) -> bool:
    """An office, or a list such as `Ann Quill Tom Voss`. Taken for a name, either would gather others' mentions."""
    if sentence.lemmas[last] in _OFFICES:
        return True
    personal = last - first > 2 and sentence.entities[last].endswith("person")
    return personal and "gsgs" in name_shape(sentence.words[first : last + 1])


def _type(sentence: Sentence, first: int, last: int) -> str:
    """The tagger's type for the head of the name: its last tagged word before any `of`."""
    if first == last:
        return sentence.entities[first][2:]
    words = sentence.words[first : last + 1]
    if "v." in words or "v" in words or words[-1] == "Day":
        return "other"
    end = next((at for at, word in enumerate(words) if word in ("of", "for", "on")), len(words))
    types = [label[2:] for label in sentence.entities[first : first + end] if label != "O"]
    if len(set(types)) > 1 and words[end - 1].lower() in INSTITUTIONS - {"airport"}:
        return "organization"
    return types[-1] if types else ""
