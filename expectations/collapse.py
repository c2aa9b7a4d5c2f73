"""Expectations that compare a release with the one before it."""

from collections.abc import Mapping
from typing import Any

from relgrams.expectations.suite import within_bounds

# A ratio over fewer sentences than this swings by chance.
FEWEST_SENTENCES = 20


def collapses(before: Mapping[str, Any], after: Mapping[str, Any], share: float) -> list[str]:
    """What has fallen below `share` of what it was. Each argument is a manifest's `measures`."""
    withdrawn = max(0, after["withdrawn"] - before["withdrawn"])
    floors = {"documents": share * (before["documents"] - withdrawn)}
    if before["sentences"] >= FEWEST_SENTENCES and after["documents"]:
        floors["tuples_per_sentence"] = share * before["tuples_per_sentence"]
    verdicts = within_bounds([after[name] for name in floors], list(floors.values()))
    return [
        f"{name.replace('_', ' ')} fell from {round(before[name], 2):,} to {round(after[name], 2):,}"
        for name, held in zip(floors, verdicts, strict=True)
        if not held
    ]
