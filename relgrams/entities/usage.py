"""How the fitted sample uses each name: how often, as what, since when, and beside which others."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import chain

import polars as pl

AGREEMENT = 0.8
"""The share of the articles that spell a short name out which must agree on what it stands for."""
LEAST_TYPE_SHARE = 0.25
"""A type that a name is given less often than this is the tagger's mistake."""


@dataclass
class Usage:
    """One key's use as an article's fullest name for something. Each count is of texts."""

    texts: list[int] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    genders: Counter[str] = field(default_factory=Counter)
    since: date = date.max

    @staticmethod
    def total(usages: list["Usage"]) -> "Usage":
        if len(usages) == 1:
            return usages[0]
        total = Usage()
        for usage in usages:
            total.texts += usage.texts
            total.spellings.update(usage.spellings)
            total.types.update(usage.types)
            total.genders.update(usage.genders)
            total.since = min(total.since, usage.since)
        return total

    @cached_property
    def name(self) -> str:
        """The commonest spelling that is not several words in capitals; of equals, the one that keeps its accents."""
        if len(self.spellings) == 1:
            return next(iter(self.spellings))
        calm = [name for name in self.spellings if " " not in name or not name.isupper()]
        return max(calm or self.spellings, key=lambda name: (self.spellings[name], len(name.encode()), name))

    @cached_property
    def usual_types(self) -> list[str]:
        if len(self.types) == 1:
            return list(self.types)
        ranked = sorted(self.types, key=lambda kind: (-self.types[kind], kind == "other", kind))
        return [kind for kind in ranked if self.types[kind] >= LEAST_TYPE_SHARE * self.types.total()]

    @cached_property
    def type(self) -> str:
        return self.usual_types[0]

    @cached_property
    def gender(self) -> str | None:
        he, she = self.genders["he"], self.genders["she"]
        return "he" if he > 2 * she else "she" if she > 2 * he else None


def usages_of(names: pl.DataFrame) -> dict[str, Usage]:
    """From one row for each `doc_id` and `key`, with `local_name`, `type`, `gender` and `date`. Keys are in order."""
    keys = names.group_by("key").agg(pl.col("doc_id").sort(), pl.col("date").min().fill_null(date.max))
    usages = {key: Usage(texts, since=since) for key, texts, since in keys.sort("key").iter_rows()}
    for key, name, kind, gender, texts in (
        names.group_by("key", "local_name", "type", "gender").len().iter_rows()
    ):
        usage = usages[key]
        usage.spellings[name] += texts
        usage.types[kind] += texts
        if gender:
            usage.genders[gender] += texts
    return usages


class Contexts:
    """Compares two names by the other names of their articles."""

    TEXTS = 20
    """Enough of a name's texts to know its context."""
    LEAST_COSINE = 0.08

    def __init__(self, usages: dict[str, Usage]) -> None:
        self._usages = usages
        self._vectors: dict[str, dict[str, float]] = {}
        self._keys: dict[int, list[str]] = defaultdict(list)
        for key, usage in usages.items():
            for text_no in usage.texts:
                self._keys[text_no].append(key)
        self._rarity = {
            key: math.log(1 + len(self._keys) / len(usage.texts)) for key, usage in usages.items()
        }

    def agree(self, one: str, other: str, ease: float = 1) -> bool | None:
        """Whether they are used beside the same names, weighted by rarity; None if those are too few to tell."""
        first, second = self._vector(one).copy(), self._vector(other).copy()
        first.pop(other, None)
        second.pop(one, None)
        if min(len(first), len(second)) < 3:
            return None
        product = math.fsum(first[key] * second[key] for key in first.keys() & second.keys())
        return ease * product >= self.LEAST_COSINE * math.hypot(*first.values()) * math.hypot(
            *second.values()
        )

    def _vector(self, name: str) -> dict[str, float]:
        if name not in self._vectors:
            step = (len(self._usages[name].texts) - 1) // self.TEXTS + 1
            counts = Counter(
                chain.from_iterable(self._keys[text] for text in self._usages[name].texts[::step])
            )
            del counts[name]
            self._vectors[name] = {key: count * self._rarity[key] for key, count in counts.items()}
        return self._vectors[name]
