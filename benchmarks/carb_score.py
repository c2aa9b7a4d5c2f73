"""CaRB's score (Bhardwaj, Aggarwal and Mausam 2019): token overlap with crowd-written tuples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

_FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "says", "told", "added", "adds")


@dataclass(frozen=True)
class Triple:
    arg1: str
    rel: str
    arg2: str | None
    """None where a gold tuple has one argument."""
    confidence: float = 1.0


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    area: float
    """Under the curve of precision against recall."""
    threshold: float


def read_gold(file: Path) -> dict[str, list[Triple]]:
    """Each sentence's tuples, with their later arguments joined and their context left out."""
    gold = defaultdict(list)
    for line in file.read_text("utf-8").splitlines():
        sentence, rel, *arguments = (field.strip() for field in line.strip().split("\t"))
        arg1, *later = [argument for argument in arguments if "C: " not in argument] or [""]
        gold[sentence].append(Triple(arg1, rel, " ".join(later) if later else None))
    return dict(gold)


def read_output(file: Path) -> dict[str, list[Triple]]:
    """A system's rows of sentence, confidence, relation and arguments."""
    output = defaultdict(list)
    for line in file.read_text("utf-8").splitlines():
        sentence, confidence, rel, arg1, *later = line.split("\t")
        output[sentence].append(Triple(arg1, rel, " ".join(later), float(confidence)))
    return dict(output)


def overlap(gold: Triple, found: Triple) -> tuple[float, float]:
    """The precision and recall of one tuple's tokens against another's."""
    if gold.arg2 is not None and not found.arg2:
        return 0.0, 0.0
    straight = _overlap(gold, found.arg1, found.rel, found.arg2 or "")
    if any(verb in gold.rel for verb in _SAYING):
        return max(straight, _overlap(gold, found.arg2 or "", found.rel, found.arg1))
    return straight


def _overlap(gold: Triple, arg1: str, rel: str, arg2: str) -> tuple[float, float]:
    wanted, given = Counter(gold.rel.split()), Counter(rel.split())
    shared = (wanted & given).total() + ("be" in given - wanted and not _FORMS_OF_BE.isdisjoint(wanted))
    if not shared:
        return 0.0, 0.0
    wanted_total, given_total = wanted.total(), given.total()
    for gold_argument, argument in ((gold.arg1, arg1), (gold.arg2, arg2)):
        if gold_argument is not None:
            wanted, given = Counter(gold_argument.split()), Counter(argument.split())
            shared += (wanted & given).total()
            wanted_total += wanted.total()
            given_total += given.total()
    return shared / given_total, shared / wanted_total


def sums(overlaps: Sequence[Sequence[tuple[float, float]]]) -> tuple[float, float]:
    """A sentence's summed precision and recall, from each found tuple's overlap with each gold one.

    Recall takes each gold tuple's best match. Precision pairs tuples one to one, best first.
    """
    recall = sum(max(pair[1] for pair in column) for column in zip(*overlaps, strict=True))
    cells = sorted(
        (-pair[0], gold, found) for found, row in enumerate(overlaps) for gold, pair in enumerate(row)
    )
    precision, golds, founds = 0.0, set(), set()
    for negative, gold, found in cells:
        if gold not in golds and found not in founds:
            precision -= negative
            golds.add(gold)
            founds.add(found)
    return precision, recall


def _letters(sentence: str) -> str:
    """Systems space and punctuate a sentence in their own ways."""
    return "".join(filter(str.isalnum, sentence))


def score(gold: Mapping[str, Sequence[Triple]], output: Mapping[str, Iterable[Triple]]) -> Score:
    """The figures at the confidence threshold with the best F1."""
    steps = []
    by_letters = {_letters(sentence): triples for sentence, triples in output.items()}
    for sentence, wanted in gold.items():
        found = sorted(by_letters.get(_letters(sentence), ()), key=lambda triple: -triple.confidence)
        overlaps = [[overlap(each, triple) for each in wanted] for triple in found]
        before = (0.0, 0.0)
        for kept, triple in enumerate(found, 1):
            after = sums(overlaps[:kept])
            steps.append((triple.confidence, after[0] - before[0], after[1] - before[1]))
            before = after
    golds = sum(map(len, gold.values()))
    precision_sum = recall_sum = area = 0.0
    kept, best, last = 0, (0.0, 0.0, 0.0, 1.0), (1.0, 0.0)
    for threshold, group in groupby(sorted(steps, reverse=True), lambda step: step[0]):
        for _, more_precision, more_recall in group:
            kept += 1
            precision_sum += more_precision
            recall_sum += more_recall
        precision, recall = precision_sum / kept, recall_sum / golds
        area += (recall - last[1]) * (precision + last[0]) / 2
        last = (precision, recall)
        if recall:
            best = max(best, (2 * precision * recall / (precision + recall), precision, recall, threshold))
    return Score(best[1], best[2], best[0], area, best[3])
