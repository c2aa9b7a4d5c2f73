"""The state of one chain: plain arrays of records, so that saving them is a checkpoint."""

from typing import Any, NamedTuple

import numpy as np

MOST_LEVELS = 3
"""A dictionary is a tree of at most this depth: class of words, phrase, path."""

# A pool is a fixed set of mentions that resemble each other. The first pools are a dictionary's levels.
SAME_KINDS = MOST_LEVELS
SAME_PAIR = MOST_LEVELS + 1
POOLS = MOST_LEVELS + 2

# Each mention is on two doubly linked lists.
OF_RELATION = 0
OF_FACT = 1

NONE = -1


def _record(*fields: tuple[Any, ...], **by_type: str) -> np.dtype:
    named = [(name, kind) for kind, names in by_type.items() for name in names.split()]
    return np.dtype([*named, *fields], align=True)


PRIORS = _record(
    ("concentration", "f8", MOST_LEVELS),  # of a dictionary, at each level
    ("type_concentration", "f8", 2),  # of an argument's type, and of its kind within the type
    ("rho", "f8", 2),  # the Beta prior of a link's ρ
    f8="""
        shape breadth median_relations median_objects median_ties median_rarity
        fame naming vagueness link_odds
    """,
    i8="levels directions typed tied learns_rarity",
)
"""The model. σ ~ Beta(shape, rarity), and `tied` switches on reporting bias."""

SCHEDULE = _record(i8="gibbs candidates facts wordings smart_splits smart_merges guided links entities sizes")
"""How often a sweep applies each kernel."""

TOTALS = _record(
    ("sizes", "f8", 6),
    u8="random",
    f8="log_joint log_silence silence tail",
    i8="relations facts inherited links seen_objects seen_ties most_reports stamp",
)
"""`sizes` is indexed by the names below. `silence` is the chance that a true fact goes unreported."""

RATE, RARITY, UNSEEN_RELATIONS, OBJECTS, TIES, EVENNESS = range(6)

CLUE = _record(
    ("pseudo_count", "f8", MOST_LEVELS),
    ("pool", "i4", POOLS),  # where each pool starts in `members`, which also names it
    ("pool_size", "i4", POOLS),
    ("referent", "i4", 2),
    f8="background",
    i8="swapped",  # whether its arguments come in the other order from those of its SAME_PAIR pool
)
"""What is observed of a mention."""

READING = _record(
    ("entity", "i8", 2),
    ("next", "i4", 2),
    ("previous", "i4", 2),
    i8="relation flipped stated seated",
)
"""What a chain believes of a mention. `flipped`: its second argument is the fact's first."""

RELATION = _record(i8="mentions stated facts first parent mirrored inherited child sibling place slot")
"""`slot` is a permutation of the relations with those in use first, and `place` is its inverse."""

ENTITY = _record(("share", "f8", 2), ("category", "i4", 2), i4="mentions ties")
"""`category` is its type and its kind; `share` is the type's frequency, and the kind's within the type."""

REFERENT = _record(i8="entity mentions mention_count place alike alike_count options option_count")
"""A name in a document. Those `alike` have the same options; it stands among them, in `members`, at `place`."""

OPTION = _record(i8="entity", f8="weight")

CELL = np.dtype([("thing", "i8"), ("relation", "i4"), ("count", "i4"), ("first", "i4")])

NOTE = _record(i8="item flipped side", f8="weight")
"""Working space: a mention that is being moved, or a candidate relation."""

MEMO = _record(f8="value", i8="stamp facts")
"""For each n: log G(n) as of a stamp, and the number of facts with n reports."""


class Model(NamedTuple):
    """Constants, which the chains share."""

    priors: Any
    clues: Any
    members: Any
    options: Any


class State(NamedTuple):
    """Everything that a kernel reads or writes."""

    model: Model
    totals: Any
    readings: Any
    relations: Any
    entities: Any
    referents: Any
    cells: Any
    notes: Any
    memo: Any
