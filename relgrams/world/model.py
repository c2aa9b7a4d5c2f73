"""The mentions as numbers, and the sampler's arrays built from them and the priors."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from relgrams.world.sampler import state
from relgrams.world.sampler.state import NONE, SAME_KINDS, SAME_PAIR, Model, State
from relgrams.world.settings import WorldSettings

Ints = npt.NDArray[np.int64]
Floats = npt.NDArray[np.float64]

RHO_PRIOR = (2.0, 20.0)
"""ρ is "unknown, but not small": this Beta has no density at 0. It has little near 1, for two wordings that
always go together are one relation; so the wider of two relations tends to be the parent."""

MEDIAN_RARITY = 1000.0


@dataclass(frozen=True)
class Names:
    """Which entities the names may stand for. A referent is one name in one document."""

    referents: Ints
    """Each mention's two referents."""
    usage: Ints
    """Each referent's list of options, which referents that are alike share."""
    option_usage: Ints
    """Each option's list, in ascending order. A list's first option is the likeliest."""
    option_entity: Ints
    option_weight: Floats
    categories: Ints
    """Each entity's type and kind. A kind belongs to one type."""

    @classmethod
    def verbatim(cls, pairs: Ints, categories: Ints | None = None) -> "Names":
        """Each name, numbered from 0, is an entity."""
        each = np.arange(pairs.max() + 1)
        untyped = np.zeros((len(each), 2), dtype=np.int64)
        return cls(pairs, each, each, each, np.ones(len(each)), untyped if categories is None else categories)

    def likeliest(self) -> Ints:
        """Each referent's first option."""
        return self.option_entity[np.searchsorted(self.option_usage, self.usage)]


@dataclass(frozen=True)
class Evidence:
    """What the sampler sees."""

    names: Names
    wordings: Ints
    """Each mention's class of words, phrase and path; each of these belongs to one of the last."""
    clarity: Floats
    """For each mention, the prior chance that a path like its own states a relation."""
    vocabulary: int
    """The number of paths."""


@dataclass
class Hypothesis:
    """One world, as far as the corpus reports it. Relations are numbered below the number of mentions."""

    relations: Ints
    flipped: Ints
    stated: Ints
    entities: Ints
    """Each referent's entity."""
    sizes: Floats
    links: Ints = field(default_factory=lambda: np.zeros((0, 3), dtype=np.int64))
    """Rows of a relation, the parent that it follows, and whether their arguments are in opposite order."""
    rho: Floats = field(default_factory=lambda: np.zeros(0))
    """For each link, the share of the parent's reported facts that the child has too."""


def blank_state(evidence: Evidence, settings: WorldSettings) -> State:
    """A state with the evidence and the priors in place, and no world yet."""
    names, size = evidence.names, len(evidence.wordings)
    priors, clues = _priors(evidence, settings), np.zeros(size, state.CLUE)
    pools = dict(enumerate(_dictionaries(evidence, settings, priors, clues).T))
    clues["referent"] = names.referents

    pairs = names.likeliest()[names.referents]
    if settings.types:
        pools[SAME_KINDS] = _pack(names.categories[pairs, 1])
    if settings.direction:
        clues["swapped"] = pairs[:, 0] > pairs[:, 1]
    pools[SAME_PAIR] = _pack(np.sort(pairs, axis=1) if settings.direction else pairs)
    members: list[Ints] = []
    for pool, groups in pools.items():
        clues["pool"][:, pool], clues["pool_size"][:, pool] = _enlist(
            members, groups, groups, np.arange(size)
        )

    referents = np.zeros(len(names.usage), state.REFERENT)
    each = np.arange(len(referents))
    referents["mentions"], referents["mention_count"] = _enlist(
        members, names.referents.ravel(), each, np.arange(2 * size) // 2
    )
    referents["alike"], referents["alike_count"] = _enlist(members, names.usage, names.usage, each)
    referents["place"][members[-1]] = referents["alike"].min() + each
    referents["options"] = np.searchsorted(names.option_usage, names.usage)
    referents["option_count"] = np.bincount(names.option_usage)[names.usage]
    options = np.zeros(len(names.option_usage), state.OPTION)
    options["entity"], options["weight"] = names.option_entity, names.option_weight

    # A mention adds at most one cell for each pool, four for its arguments' types, its fact and its tie.
    most_cells = size * (len(pools) + 4 * settings.types + 2)
    return State(
        Model(priors, clues, np.concatenate(members), options),
        totals=np.zeros(1, state.TOTALS),
        readings=np.zeros(size, state.READING),
        relations=np.zeros(size + 1, state.RELATION),
        entities=_entities(names.categories),
        referents=referents,
        cells=np.zeros(1 << int(most_cells * 1.1 + 2).bit_length(), state.CELL),
        notes=np.zeros(2 * size + referents["option_count"].max() + 2, state.NOTE),
        memo=np.zeros(size + 2, state.MEMO),
    )


def begin(blank: State, world: Hypothesis, seed: int) -> State:
    """A chain's own state, which the first `advance` will find at `world`."""
    s = State(blank.model, *(np.zeros(len(array), array.dtype) for array in blank[1:]))
    s.entities[:], s.referents[:] = blank.entities, blank.referents
    s.totals["random"], s.totals["sizes"] = seed, world.sizes
    s.readings["relation"], s.readings["flipped"] = world.relations, world.flipped
    s.readings["stated"], s.referents["entity"] = world.stated, world.entities
    s.relations["place"] = s.relations["slot"] = np.arange(len(s.relations))
    s.relations["first"] = s.relations["parent"] = s.relations["child"] = s.notes["item"] = NONE
    children, parents, mirrored = world.links.T
    s.notes["item"][children], s.notes["flipped"][children] = parents, mirrored
    return s


def hypothesis_of(s: State) -> Hypothesis:
    """A copy of the world at which a chain stands."""
    linked = np.flatnonzero(s.relations["parent"] != NONE)
    children = s.relations[linked]
    return Hypothesis(
        s.readings["relation"].astype(np.int32),
        s.readings["flipped"].astype(np.int8),
        s.readings["stated"].astype(np.int8),
        s.referents["entity"].astype(np.int32),
        s.totals["sizes"][0].copy(),
        np.column_stack([linked, children["parent"], children["mirrored"]]),
        children["inherited"] / s.relations["facts"][children["parent"]],
    )


def schedule(**counts: int) -> Any:
    """A sweep that applies each named kernel that often, and no other."""
    result = np.zeros(1, state.SCHEDULE)
    for name, count in counts.items():
        result[name] = count
    return result


def _priors(evidence: Evidence, settings: WorldSettings) -> Any:
    given, priors = settings.priors, np.zeros(1, state.PRIORS)
    values = {
        "shape": given.sparsity_shape,
        "breadth": given.breadth,
        "median_relations": given.relations,
        "median_objects": given.objects,
        "median_ties": given.ties,
        "median_rarity": MEDIAN_RARITY,
        "learns_rarity": given.sparsity is None,
        "directions": 1 + settings.direction,
        "typed": settings.types,
        "type_concentration": (given.type, given.kind),
        "tied": settings.reporting_bias,
        "fame": given.fame,
        "naming": 1 / len(evidence.names.categories) if settings.aliases else 1,
        "link_odds": settings.links * given.link,
        "rho": RHO_PRIOR,
    }
    for name, value in values.items():
        priors[name] = value
    return priors


def _dictionaries(evidence: Evidence, settings: WorldSettings, priors: Any, clues: Any) -> Ints:
    """Fill in the prior of the dictionaries. Returns each mention's node at each level of their tree."""
    given, directions = settings.priors, 1 + settings.direction
    if not settings.sharing:
        priors["levels"] = 1
        priors["concentration"][0, 0] = given.dictionary
        clues["pseudo_count"][:, 0] = given.dictionary * given.seen_share / (evidence.vocabulary * directions)
        return evidence.wordings[:, -1:]

    # The base measure is even over classes and over a class's phrases. Paths, and the background, follow the corpus.
    clarity, paths = evidence.clarity, evidence.wordings[:, -1]
    priors["levels"], priors["vagueness"] = state.MOST_LEVELS, given.vagueness
    priors["concentration"] = (given.word_class, given.phrase, given.syntax)
    clues["background"] = np.bincount(paths, (1 - clarity) / clarity)[paths] / (len(paths) * directions)
    classes, phrases = evidence.wordings[:, 0], evidence.wordings[:, 1]
    siblings = np.bincount(classes[np.unique(phrases, return_index=True)[1]])
    shares = (
        np.full(len(paths), given.seen_share / (np.count_nonzero(siblings) * directions)),
        1 / siblings[classes],
        np.bincount(paths, clarity)[paths] / np.bincount(phrases, clarity)[phrases],
    )
    clues["pseudo_count"] = np.column_stack(shares) * priors["concentration"]
    return evidence.wordings


def _entities(categories: Ints) -> Any:
    entities = np.zeros(len(categories), state.ENTITY)
    types, kinds = categories.T
    of_type, of_kind = np.bincount(types)[types], np.bincount(kinds)[kinds]
    entities["category"] = np.column_stack([types, types.max() + 1 + kinds])
    entities["share"] = np.column_stack([of_type / len(types), of_kind / of_type])
    return entities


def _pack(pairs: Ints) -> Ints:
    return (pairs[:, 0].astype(np.int64) << 32) + pairs[:, 1]


def _enlist(members: list[Ints], groups: Ints, wanted: Ints, items: Ints) -> tuple[Ints, Ints]:
    """Append `items` to `members`, group by group. Returns the start and size of each `wanted` group."""
    order = np.argsort(groups, kind="stable")
    starts, ends = (np.searchsorted(groups[order], wanted, side) for side in ("left", "right"))
    offset = sum(map(len, members))
    members.append(items[order])
    return offset + starts, ends - starts
