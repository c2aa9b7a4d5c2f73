"""Which events report one happening.

Events are joined within each article, and the resulting reports across articles. Either way the best-evidenced pairs
are joined first, and a join is refused if the two groups disagree on a date, a place or a named participant.
This is done twice, on strong evidence and then on weaker.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from relgrams.english.lexicon import MUTUAL
from relgrams.templates.predicates import OBJECT, SUBJECT

NEVER = 10**7
"""Days are numbered from 1970, and none is this far from then."""

ANY_SIDE = "either"
"""The slot of both the subject and the object of a verb such as `meet`."""

NEAR_SENTENCES = 3
NEAR_DEGREES = 0.3
"""A city and its suburb, some 30 km apart, may both be named for one event."""
NEWS_DAYS = 7
"""Articles further apart than this are joined only on a date or a name that they share."""
LINK_EVIDENCE, STRONG_EVIDENCE, STRONG_ACROSS = 1.0, 2.0, 2.5

Slot = tuple[str, str]
"""A sense and one of its slots."""
Name = frozenset[str]
"""The words of an entity's name. Articles that name someone in full or in part may give him two entities."""
Link = tuple[float, int, int]
"""The evidence that two groups are one, and their numbers."""


class Filler(NamedTuple):
    slot: str
    head: str
    name: Name | None
    is_person: bool
    referent: int | None
    quantity: float | None


class Event(NamedTuple):
    """A row of `article_events`, with days as numbers."""

    article: int
    published: int | None
    sentence_no: int
    start: int
    sense: str
    kind: str
    """Equal for the senses of one verb, and for verbs that tell one event from different sides."""
    transitive: bool
    first_day: int | None
    last_day: int | None
    place_id: int | None
    refers_back: bool
    """Whether it is a noun such as `the attack`."""
    is_noun: bool
    part_of: int | None
    fillers: Sequence[Filler]


@dataclass(slots=True)
class Group:
    """What some events, taken as one happening, say of it."""

    first_day: int = -NEVER
    last_day: int = NEVER
    published: int = NEVER
    opening: int = NEVER
    """The number of the earliest sentence that tells of it."""
    places: set[int] = field(default_factory=set)
    names: dict[Slot, set[Name]] = field(default_factory=dict)
    heads: dict[Slot, set[str]] = field(default_factory=dict)
    dead: set[Name] = field(default_factory=set)
    numbers: set[tuple[str, float]] = field(default_factory=set)

    @classmethod
    def of(cls, event: Event) -> "Group":
        group = cls(opening=event.sentence_no)
        if event.first_day is not None and event.last_day is not None:
            group.first_day, group.last_day = event.first_day, event.last_day
        group.published = NEVER if event.published is None else event.published
        group.places = set() if event.place_id is None else {event.place_id}
        for filler in event.fillers:
            slot = _slot(event, filler)
            group.heads.setdefault(slot, set()).add(filler.head)
            if filler.name is not None:
                group.names.setdefault(slot, set()).add(filler.name)
                if filler.is_person and slot == ("kill", OBJECT) and event.sense != "shoot":
                    group.dead.add(filler.name)
            if filler.quantity is not None:
                group.numbers.add((event.sense, filler.quantity))
        return group

    def add(self, other: "Group") -> None:
        first_day, last_day = max(self.first_day, other.first_day), min(self.last_day, other.last_day)
        if first_day <= last_day:
            self.first_day, self.last_day = first_day, last_day
        self.published, self.opening = min(self.published, other.published), min(self.opening, other.opening)
        self.places |= other.places
        self.dead |= other.dead
        self.numbers |= other.numbers
        for slot, names in other.names.items():
            self.names[slot] = self.names.get(slot, set()) | names
        for slot, heads in other.heads.items():
            self.heads[slot] = self.heads.get(slot, set()) | heads

    @property
    def is_dated(self) -> bool:
        return self.first_day != -NEVER

    def is_background_to(self, other: "Group") -> bool:
        """Whether this is dated well before its article and the other is undated, as news often is."""
        return self.is_dated and not other.is_dated and self.last_day + NEWS_DAYS < self.published < NEVER

    def same_day(self, other: "Group") -> bool:
        return self.first_day == self.last_day == other.first_day == other.last_day

    def shared_names(self, other: "Group", *slots: str) -> int:
        return sum(
            _found_among(names, other.names.get(slot, ()))
            for slot, names in self.names.items()
            if slot[1] in slots
        )

    def agreement(self, other: "Group") -> int:
        """The objects that have a head in common, less those that have none."""
        both = [slot for slot in self.heads.keys() & other.heads.keys() if slot[1] != SUBJECT]
        return sum(-1 if self.heads[slot].isdisjoint(other.heads[slot]) else 1 for slot in both)


def _found_among(names: Collection[Name], others: Collection[Name]) -> int:
    return sum(any(name <= other or other <= name for other in others) for name in names)


def _slot(event: Event, filler: Filler) -> Slot:
    """Where a filler is compared. Whoever resigns or dies tells one event from another as an object does."""
    if filler.slot not in (SUBJECT, OBJECT):
        return event.sense, filler.slot
    if event.sense in MUTUAL:
        return event.sense, ANY_SIDE
    sense = event.kind if event.kind == "kill" else event.sense
    return sense, filler.slot if event.transitive else OBJECT


class Place(NamedTuple):
    latitude: float | None
    longitude: float | None
    within: Collection[int]
    """Itself, and the places that contain it."""


def _may_coincide(one: int, other: int, places: Mapping[int, Place]) -> bool:
    """A name that is on no map, such as a building's, may lie in any place that is."""
    first, second = places[one], places[other]
    if one in second.within or other in first.within:
        return True
    if (
        first.latitude is None
        or first.longitude is None
        or second.latitude is None
        or second.longitude is None
    ):
        return (first.latitude is None) != (second.latitude is None)
    return math.dist((first.latitude, first.longitude), (second.latitude, second.longitude)) < NEAR_DEGREES


class Partition:
    """Events in groups."""

    def __init__(self, events: Sequence[Event], places: Mapping[int, Place]) -> None:
        self._parents = list(range(len(events)))
        self._places = places
        self.groups = [Group.of(event) for event in events]

    def find(self, number: int) -> int:
        """The earliest event of this one's group."""
        parents = self._parents
        while parents[number] != number:
            parents[number] = number = parents[parents[number]]
        return number

    def join(self, links: Iterable[Link], least: float) -> None:
        for _, one, other in sorted(
            (link for link in links if link[0] >= least), key=lambda link: (-link[0], link[1], link[2])
        ):
            kept, gone = sorted((self.find(one), self.find(other)))
            if kept != gone and self._agree(self.groups[kept], self.groups[gone]):
                self.groups[kept].add(self.groups[gone])
                self._parents[gone] = kept

    def _agree(self, one: Group, other: Group) -> bool:
        # Nobody dies twice, whatever day a report's "last Monday" seems to be.
        if not one.dead.isdisjoint(other.dead):
            return True
        # Nothing is reported before it happens, give or take a day for the time zones.
        first_day = max(one.first_day, other.first_day)
        if first_day > min(one.last_day, other.last_day, one.published + 1, other.published + 1):
            return False
        if not all(_may_coincide(a, b, self._places) for a in one.places for b in other.places):
            return False
        for slot in one.names.keys() & other.names.keys():
            mine, theirs = one.names[slot], other.names[slot]
            shared = _found_among(mine, theirs)
            if slot[1] == ANY_SIDE and shared < len(mine) and _found_among(theirs, mine) < len(theirs):
                return False
            # One arrest is by "the FBI" in one report and by "the United States" in another.
            if not shared and (slot[1] != SUBJECT or not one.shared_names(other, OBJECT)):
                return False
        return True


class Linked(NamedTuple):
    """For each event, the number of the first event of its group."""

    surely: list[int]
    """By strong evidence alone."""
    probably: list[int]


def link(
    events: Sequence[Event],
    concurrent: Mapping[str, set[str]],
    alike: Sequence[tuple[int, int, float]],
    places: Mapping[int, Place],
) -> Linked:
    """Group `events`, which are in order of publication and of reading.

    `concurrent` is by `kind`. `alike` has pairs of articles, with the evidence that their likeness gives.
    """
    partition = Partition(events, places)
    articles: dict[int, list[int]] = defaultdict(list)
    for number, event in enumerate(events):
        articles[event.article].append(number)
    inside = [
        each
        for numbers in articles.values()
        for each in _links_in_article(numbers, events, partition.groups, concurrent)
    ]
    rounds = []
    for least, least_across in ((STRONG_EVIDENCE, STRONG_ACROSS), (LINK_EVIDENCE, LINK_EVIDENCE)):
        partition.join(inside, least)
        reports: dict[int, dict[str, set[int]]] = defaultdict(dict)
        for number, event in enumerate(events):
            reports[event.article].setdefault(event.kind, set()).add(partition.find(number))
        across = [
            *_links_by_story(reports, alike, partition.groups),
            *_links_by_name(reports, partition.groups),
        ]
        partition.join(across, least_across)
        rounds.append([partition.find(number) for number in range(len(events))])
    return Linked(*rounds)


def _links_in_article(
    numbers: list[int], events: Sequence[Event], groups: list[Group], concurrent: Mapping[str, set[str]]
) -> Iterator[Link]:
    starts = {events[number].start: number for number in numbers}
    earlier: dict[str, list[int]] = defaultdict(list)
    days = _days_being_told([events[number] for number in numbers])
    for number in numbers:
        event = events[number]
        related = {event.kind, *concurrent.get(event.kind, ())}
        if event.part_of in starts and events[starts[event.part_of]].kind in related:
            yield 10.0, starts[event.part_of], number
        # An article's first mention is its main event, and its last few are the ones that are referred back to.
        others = {
            other for kind in earlier.keys() & related for other in (earlier[kind][0], *earlier[kind][-4:])
        }
        links = [
            (_evidence_in_article(events[other], event, groups[other], groups[number]), other)
            for other in others
        ]
        # Only the best in its own sentence, and the best before that, can be strong. Or else `the attack` would tie
        # together all the attacks that it may mean.
        taken = set()
        for evidence, other in sorted(links, reverse=True):
            same_sentence = events[other].sentence_no == event.sentence_no
            day, first = days[event.sentence_no], groups[other]
            told_of = first.first_day if first.is_dated else days[events[other].sentence_no]
            moved_on = None not in (day, told_of) and day != told_of and not same_sentence
            if moved_on and not first.shared_names(groups[number], OBJECT, ANY_SIDE):
                evidence = min(evidence, LINK_EVIDENCE)
            elif evidence > LINK_EVIDENCE:
                evidence = LINK_EVIDENCE if same_sentence in taken else evidence
                taken.add(same_sentence)
            yield evidence, other, number
        earlier[event.kind].append(number)


def _days_being_told(events: Sequence[Event]) -> dict[int, int | None]:
    """For each sentence, the last day that the article has named. What follows a new day may be another event."""
    days: dict[int, int | None] = {}
    day = None
    for event in events:
        day = event.first_day if event.first_day is not None and event.first_day == event.last_day else day
        days[event.sentence_no] = day
    return days


def _evidence_in_article(first: Event, second: Event, one: Group, other: Group) -> float:
    apart = second.sentence_no - first.sentence_no
    evidence = 2.0 * one.same_day(other) + bool(one.places & other.places) + 1 / (2 + apart)
    # `The attack` is the one just told of, or the article's own.
    plain = not other.is_dated and not other.places
    recalled = second.refers_back and plain and (apart <= 1 or first.sentence_no < NEAR_SENTENCES)
    evidence -= (apart > 1 and one.is_background_to(other)) + 1.5 * (
        apart > 0 and other.is_background_to(one)
    )
    if first.kind != second.kind:
        adds_detail = apart == 1 and not second.is_noun and plain
        return evidence + (
            2 if apart == 0 or adds_detail or (recalled and apart == 1) else 1 if recalled else 0
        )
    described = apart == 0 and first.refers_back and not one.places and not one.is_dated
    referents = {
        each.referent for each in first.fillers if each.slot != SUBJECT and each.quantity is None
    } - {None}
    evidence += any(filler.referent in referents for filler in second.fillers if filler.slot != SUBJECT)
    evidence += (
        one.shared_names(other, OBJECT, ANY_SIDE)
        + one.agreement(other) / 2
        + bool(one.numbers & other.numbers)
    )
    return evidence + (2 if recalled or described else 1 if second.refers_back else 0.5)


def _links_by_story(
    reports: Mapping[int, Mapping[str, set[int]]],
    alike: Iterable[tuple[int, int, float]],
    groups: list[Group],
) -> Iterator[Link]:
    """Links between the reports of one kind in articles that have like keywords."""
    for first, second, likeness in alike:
        mine, theirs = reports.get(first, {}), reports.get(second, {})
        for one, other in {
            (a, b) for kind in mine.keys() & theirs.keys() for a in mine[kind] for b in theirs[kind]
        }:
            if (
                one != other
                and (evidence := _evidence_across(groups[one], groups[other], likeness)) >= LINK_EVIDENCE
            ):
                yield evidence, one, other


def _links_by_name(reports: Mapping[int, Mapping[str, set[int]]], groups: list[Group]) -> Iterator[Link]:
    """Links between reports of the same thing done to the same name, whatever else their articles are about."""
    latest: dict[tuple[Slot, frozenset[Name]], list[int]] = defaultdict(list)
    for number in sorted(
        {number for senses in reports.values() for each in senses.values() for number in each}
    ):
        for slot, names in groups[number].names.items():
            earlier = latest[slot, frozenset(names)]
            for other in earlier[-5:]:
                if (evidence := _evidence_across(groups[other], groups[number], 0)) >= 2 * LINK_EVIDENCE:
                    yield evidence, other, number
            earlier.append(number)


def _evidence_across(one: Group, other: Group, likeness: float) -> float:
    named = min(one.shared_names(other, OBJECT, ANY_SIDE), 2) + min(one.shared_names(other, SUBJECT), 1) / 2
    placed, dated = bool(one.places & other.places), one.same_day(other)
    leading = max(one.opening, other.opening) < NEAR_SENTENCES
    days = 0 if NEVER in (one.published, other.published) else abs(one.published - other.published)
    apart = (days > NEWS_DAYS) + (days > 8 * NEWS_DAYS)
    background = one.is_background_to(other) or other.is_background_to(one)
    details = 0.5 * (one.agreement(other) + placed + bool(one.numbers & other.numbers) + leading)
    return likeness + named + dated + details - (0 if dated else apart) - background
