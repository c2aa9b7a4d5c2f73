"""MUC-4: the share of each incident's slots that the template of its seed has a role for (the paper's Table 3).

python -m benchmarks.templates_muc4_coverage DATA STORE

A role covers one slot at most. It must have two of its five commonest values among the head words that the keys
of `dev` give for that slot and incident; a date or a location must also be the role of that name.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

import relgrams
from benchmarks.templates_muc4 import SLOTS, head_word, read_lines
from relgrams.english.inflection import lemmas_of

EVERY_SLOT = (*SLOTS, "date", "location")
INCIDENTS = {
    "bombing": ("bomb; explode; ?", EVERY_SLOT),
    "attack": ("attack; kill; ?", EVERY_SLOT),
    "kidnapping": ("?; kidnap; ?", ("perpetrator", "victim", "date", "location")),
    "arson": ("?; set fire; ?", ("perpetrator", "victim", "target", "date", "location")),
}
MATCHES = 2


def key_words(keys: list[dict[str, Any]], slot: str) -> set[str]:
    if slot == "location":
        words = {word for key in keys for word in re.findall(r"\w+", (key["location"] or "").lower())}
    else:
        entities = (entity for key in keys for role in SLOTS[slot] for entity in key["roles"][role])
        words = {head_word(mention) for entity in entities for mention in entity}
    return {lemma for word in words for lemma in lemmas_of(word)}


def fits(roles: list[dict[str, Any]], keys: list[dict[str, Any]], slot: str) -> list[int]:
    """For each role, its values that the keys bear out, or 0 if too few do."""
    if slot == "date":
        return [MATCHES * (role["label"] == "date") for role in roles]
    words = key_words(keys, slot)
    counts = [
        sum(head_word(value) in words for value in role["values"])
        * (slot != "location" or role["label"] == "place")
        for role in roles
    ]
    return [count * (count >= MATCHES) for count in counts]


def coverage(release: relgrams.Release, data: Path) -> float:
    """Print the role found for each slot, and return the mean share of slots covered."""
    every_key = [key for key in read_lines(data / "muc4/keys.jsonl.gz") if key["split"] == "dev"]
    shares = []
    for incident, (seed, slots) in INCIDENTS.items():
        roles = release.templates(seed, top=1)["slots"].explode().drop_nulls().to_list()
        keys = [key for key in every_key if key["incident_type"] == incident]
        table = np.array([fits(roles, keys, slot) for slot in slots])
        pairs = zip(*linear_sum_assignment(table, maximize=True), strict=True)
        covered = {slots[slot]: roles[role]["label"] for slot, role in pairs if table[slot, role]}
        shares.append(len(covered) / len(slots))
        print(f"{incident} {shares[-1]:.2f}: " + "; ".join(f"{slot} = {covered.get(slot)}" for slot in slots))
    return float(np.mean(shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("store")
    given = parser.parse_args()
    print(f"Coverage {coverage(relgrams.open(given.store), given.data):.2f}")


if __name__ == "__main__":
    main()
