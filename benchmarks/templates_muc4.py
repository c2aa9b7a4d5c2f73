"""MUC-4: how well templates induced with no labels fill the slots of the answer keys.

    relgrams run DATA/muc4/docs.jsonl.gz --data STORE
    python -m benchmarks.templates_muc4 DATA STORE

A document's answer keys are pooled, optional ones included. An answer is right if its head word is that of a
mention of a key's entity; it counts once in its document and slot.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

import relgrams

SLOTS = {
    "perpetrator": ("perp_individual", "perp_org"),
    "victim": ("victim",),
    "target": ("target",),
    "instrument": ("weapon",),
}

Entities = dict[str, list[set[str]]]
"""For each slot, its entities, each as the head words of its mentions."""
Keys = dict[str, Entities]
Answers = dict[str, set[tuple[str, str]]]
"""For each role, the documents and head words that fill it."""


@dataclass(frozen=True)
class Tally:
    right: int = 0
    given: int = 0
    found: int = 0
    wanted: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def precision(self) -> float:
        return self.right / max(self.given, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / max(self.precision + self.recall, 1e-9)


def head_word(phrase: str) -> str:
    """The last word before any `of`, comma or bracket."""
    words = re.findall(r"\w+", re.split(r"(?<=\w)(?: of |,| \[| \()", phrase.lower())[0])
    return words[-1] if words else ""


def read_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def read_keys(data: Path) -> dict[str, Keys]:
    """For each split, every document's entities. A document with no incident has none."""
    splits: dict[str, Keys] = defaultdict(dict)
    for document in read_lines(data / "muc4/docs.jsonl.gz"):
        splits[document["split"]][document["id"]] = {slot: [] for slot in SLOTS}
    for key in read_lines(data / "muc4/keys.jsonl.gz"):
        for slot, roles in SLOTS.items():
            known = splits[key["split"]][key["doc_id"]][slot]
            for mentions in (entity for role in roles for entity in key["roles"][role]):
                if (heads := set(map(head_word, mentions))) not in known:
                    known.append(heads)
    return splits


def answers(fills: pl.DataFrame) -> Answers:
    found: Answers = defaultdict(set)
    for role, document, text in fills.select("slot_id", "source_id", "text").iter_rows():
        found[role].add((document, head_word(text)))
    return found


def _tally(given: set[tuple[str, str]], slot: str, keys: Keys, wanted: int) -> Tally:
    judged = [answer for answer in given if answer[0] in keys]
    matches = [
        (document, head, entity)
        for document, head in judged
        for entity, heads in enumerate(keys[document][slot])
        if head in heads
    ]
    return Tally(
        len({match[:2] for match in matches}), len(judged), len({match[::2] for match in matches}), wanted
    )


def _wanted(keys: Keys) -> dict[str, int]:
    return {slot: sum(len(entities[slot]) for entities in keys.values()) for slot in SLOTS}


def score(found: Answers, mapping: dict[str, str], keys: Keys) -> dict[str, Tally]:
    """The tally of each slot, and of `all`, when each role in `mapping` feeds its slot."""
    tallies = {
        slot: _tally(
            set().union(*(found[role] for role in mapping if mapping[role] == slot)), slot, keys, wanted
        )
        for slot, wanted in _wanted(keys).items()
    }
    return tallies | {"all": sum(tallies.values(), Tally())}


def map_roles(found: Answers, keys: Keys) -> dict[str, str]:
    """Take roles in order of precision, each for its best slot, and keep those that raise F1."""
    candidates = []
    for role, given in found.items():
        tally, slot = max(
            ((_tally(given, slot, keys, 1), slot) for slot in SLOTS), key=lambda pair: pair[0].right
        )
        if tally.right >= 3:
            candidates.append((tally.precision, role, slot))
    mapping: dict[str, str] = {}
    wanted, tallies = _wanted(keys), score(found, mapping, keys)
    best = tallies.pop("all").f1
    for _, role, slot in sorted(candidates, reverse=True):
        given = found[role].union(*(found[other] for other in mapping if mapping[other] == slot))
        trial = tallies | {slot: _tally(given, slot, keys, wanted[slot])}
        if (f1 := sum(trial.values(), Tally()).f1) > best:
            best, tallies, mapping[role] = f1, trial, slot
    return mapping


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("store")
    given = parser.parse_args()
    release, keys = relgrams.open(given.store), read_keys(given.data)
    found = answers(release.table("event_arguments").join(release.table("documents"), on="doc_id").collect())
    mapping = map_roles(found, keys["dev"])
    print(f"{len(mapping)} of {len(found)} roles are mapped on dev")
    for name, judged in (("dev", keys["dev"]), ("tst1 and tst2", keys["tst1"] | keys["tst2"])):
        for slot, tally in score(found, mapping, judged).items():
            figures = f"precision {tally.precision:.1%}, recall {tally.recall:.1%}, F1 {100 * tally.f1:.1f}"
            print(f"{name}, {slot}: {figures}")


if __name__ == "__main__":
    main()
