"""The state of one chain: plain arrays of records, so that saving them is a checkpoint."""

from typing import Any, NamedTuple

import numpy as np

# A pool is a fixed set of mentions that resemble each other.
SAME_PATH, SAME_PAIR = range(2)
POOLS = 2

# Each mention is on two doubly linked lists.
OF_RELATION, OF_FACT = range(2)

NONE = -1


def _record(*fields: tuple[Any, ...], **by_type: str) -> np.dtype:
    named = [(name, kind) for kind, names in by_type.items() for name in names.split()]
    return np.dtype([*named, *fields], align=True)


PRIORS = _record(
    f8="shape breadth median_relations median_objects median_rarity concentration pseudo_count",
    i8="learns_rarity seen_objects",
)
"""σ ~ Beta(shape, rarity). A dictionary has `pseudo_count` for each path, and `concentration` in all."""

SCHEDULE = _record(i8="gibbs candidates facts paths smart_splits smart_merges guided sizes")
"""How often a sweep applies each kernel."""

TOTALS = _record(("sizes", "f8", 4), u8="random", f8="log_joint", i8="relations facts stamp")
"""`sizes` is indexed by the names below. A true fact goes unreported with chance exp(−rate)."""

RATE, RARITY, UNSEEN_RELATIONS, OBJECTS = range(4)

MENTION = _record(("pool", "i4", POOLS), ("pool_size", "i4", POOLS))
"""What is observed of a mention: where each of its pools starts in `members`, which also names the pool."""

ASSIGNMENT = _record(("next", "i4", 2), ("previous", "i4", 2), i8="relation")
"""The relation that a chain gives a mention."""

RELATION = _record(i8="mentions facts first place slot")
"""`slot` is a permutation of the relations with those in use first, and `place` is its inverse."""

CELL = np.dtype([("pool", "i4"), ("relation", "i4"), ("count", "i4"), ("first", "i4")])

NOTE = _record(i8="item side", f8="weight")
"""Working space: a mention that is being moved, or a candidate relation."""

MEMO = _record(f8="value", i8="stamp")
"""For each n: log G(n) as of a stamp."""


class Model(NamedTuple):
    """Constants, which the chains share."""

    priors: Any
    mentions: Any
    members: Any


class State(NamedTuple):
    """Everything that a kernel reads or writes."""

    model: Model
    totals: Any
    assignments: Any
    relations: Any
    cells: Any
    notes: Any
    memo: Any
