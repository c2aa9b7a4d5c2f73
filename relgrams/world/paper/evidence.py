"""The mentions as numbers, and the sampler's arrays built from them and the priors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from relgrams.world.diagnostics import Floats, Ints
from relgrams.world.paper import state
from relgrams.world.paper.state import NONE, SAME_PAIR, SAME_PATH, Model, State
from relgrams.world.settings import Priors

MEDIAN_RARITY = 1000.0


@dataclass(frozen=True)
class Evidence:
    """What the sampler sees."""

    pairs: Ints
    """Each mention's two objects, numbered from 0 with no gap."""
    paths: Ints
    vocabulary: int
    """The number of paths."""


@dataclass
class Hypothesis:
    """One world, as far as the corpus reports it. Relations are numbered below the number of mentions."""

    relations: Ints
    sizes: Floats


def blank_state(evidence: Evidence, given: Priors) -> State:
    """A state with the evidence and the priors in place, and no world yet."""
    size, objects = len(evidence.paths), int(evidence.pairs.max()) + 1
    priors = np.zeros(1, state.PRIORS)
    priors["shape"], priors["breadth"] = given.sparsity_shape, given.breadth
    priors["median_relations"], priors["median_objects"] = given.relations, given.objects
    priors["median_rarity"], priors["learns_rarity"] = MEDIAN_RARITY, given.sparsity is None
    priors["concentration"], priors["seen_objects"] = given.dictionary, objects
    priors["pseudo_count"] = given.dictionary * given.seen_share / evidence.vocabulary

    mentions, members = np.zeros(size, state.MENTION), []
    for pool, groups in ((SAME_PATH, evidence.paths), (SAME_PAIR, evidence.pairs @ [objects, 1])):
        order = np.argsort(groups, kind="stable")
        starts, ends = (np.searchsorted(groups[order], groups, side) for side in ("left", "right"))
        mentions["pool"][:, pool], mentions["pool_size"][:, pool] = pool * size + starts, ends - starts
        members.append(order)
    return State(
        Model(priors, mentions, np.concatenate(members)),
        totals=np.zeros(1, state.TOTALS),
        assignments=np.zeros(size, state.ASSIGNMENT),
        relations=np.zeros(size + 1, state.RELATION),
        cells=np.zeros(1 << (3 * size + 2).bit_length(), state.CELL),  # a mention fills at most two
        notes=np.zeros(size + 2, state.NOTE),
        memo=np.zeros(size + 2, state.MEMO),
    )


def begin(blank: State, world: Hypothesis, seed: int) -> State:
    """A chain's own state, which the first `advance` will find at `world`."""
    s = State(blank.model, *(np.zeros(len(array), array.dtype) for array in blank[1:]))
    s.totals["random"], s.totals["sizes"] = seed, world.sizes
    s.assignments["relation"], s.relations["first"] = world.relations, NONE
    s.relations["place"] = s.relations["slot"] = np.arange(len(s.relations))
    return s


def hypothesis_of(s: State) -> Hypothesis:
    """A copy of the world at which a chain stands."""
    return Hypothesis(s.assignments["relation"].astype(np.int32), s.totals["sizes"][0].copy())


def schedule(**counts: int) -> Any:
    """A sweep that applies each named kernel that often, and no other."""
    result = np.zeros(1, state.SCHEDULE)
    for name, count in counts.items():
        result[name] = count
    return result
