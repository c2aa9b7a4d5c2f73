"""Whole names from a tagger's spans, which often stop and start in the midst of one."""

from relgrams.annotation.labels import Entity
from relgrams.annotation.tokens import Words
from relgrams.english.spellings import spellings

_JOINS = frozenset({"-", "&", "of", "for", "on", "the", "and", "St", "St.", "'s", "’s"})
"""Words that end no name."""


def joined(words: Words, entities: list[Entity]) -> list[Entity]:
    """Join the spans that are parts of one name. It is as sure as its least sure part."""
    names: list[Entity] = []
    for entity in entities:
        if names and (kind := _joint_type(words, names[-1], entity)):
            names[-1] = Entity(names[-1].start, entity.end, kind, min(names[-1].score, entity.score))
        else:
            names.append(entity)
    return names


def _joint_type(words: Words, first: Entity, second: Entity) -> str | None:
    """The type of the name that two spans make, if they make one."""
    before, after = words[first.start : first.end], words[second.start : second.end]
    known = spellings()
    generic = len(before) == 1 and first.type != "person" and known.is_common(before[0].lower())
    generic = generic and before[0].lower() not in known.names
    if first.end < second.start:
        linked = words[first.end : second.start] in (("of",), ("on",), ("for",))
        return first.type if generic and linked else None  # `University` of `Texas`
    if (
        (generic and second.type != "person")
        or after[0].rstrip(".") in ("Jr", "Sr")
        or before[-1] in _JOINS
        or after[0] in ("-", "&", "of", "for")
    ):
        return first.type  # `Rolls-` `Royce`, `Port Authority of` `New York`
    if f"{before[-1]} {after[0]}".lower() in known.names and "other" not in (first.type, second.type):
        return second.type  # `Kuala` `Lumpur`
    if first.type == second.type == "person" and 1 in (len(before), len(after)):
        return "person"
    if (first.type, second.type) == ("person", "organization") and len(before) == 1:
        return "organization"  # `Philip` `Morris`
    if "person" in (first.type, second.type) or " ".join(before).lower() in known.places:
        return None  # `Texas` `Senate`
    if first.type == "other" and before[-1].lower() in known.names:
        return None  # `Russian` `Foreign Ministry`
    if all(known.is_common(word.lower()) for word in after):
        return second.type if second.type != "other" else first.type  # `Pulkovo` `Observatory`
    return None


def within(words: Words, entities: list[Entity], start: int) -> list[Entity]:
    """The parts of the names that lie in `words`, which begin at `start`; counted from there."""
    parts = []
    for entity in entities:
        first, end = max(entity.start - start, 0), min(entity.end - start, len(words))
        while first < end and words[end - 1] in _JOINS and not words[end - 1][0].isupper():
            end -= 1
        while first < end and words[first] in _JOINS and not words[first][0].isupper():
            first += 1
        if first < end:
            parts.append(entity._replace(start=first, end=end))
    return parts


def moved(entity: Entity, by: int) -> Entity:
    return Entity(entity.start + by, entity.end + by, entity.type, entity.score)
