"""Tuples restated for a group's organization or its listed members. They are not core, and help to fill templates."""

from collections.abc import Iterator
from dataclasses import replace

from relgrams.english.event_nouns import OPERATIVES
from relgrams.english.nouns import class_of
from relgrams.english.verb_classes import STATE_VERBS
from relgrams.extraction.heads import content_head, of_object
from relgrams.extraction.name import Name
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.triples import Triple

_FARTHEST = 4
"""The most tokens from an organization's name to the noun that it modifies."""
_IDLE = frozenset({*STATE_VERBS, "have", "say", "identify"})


def member_triples(sentence: Sentence, triples: list[Triple]) -> list[Triple]:
    """`FMLN guerrillas attacked` as `the FMLN attacked`; `killed ten, including the mayor` as `killed the mayor`."""
    restated, seen = [], set()
    for triple in triples:
        if triple.rule not in ("verb", "nominal") or triple.negated or triple.relation.verb in _IDLE:
            continue
        if triple.arg1 >= 0 and (triple.trigger, triple.arg1) not in seen:
            seen.add((triple.trigger, triple.arg1))
            items = list(members_of(sentence, triple.arg1))
            if (
                not triple.relation.passive
                and triple.relation.verb != "die"
                and (name := _organization_of(sentence, triple.arg1))
            ):
                restated.append(_member(triple, arg1=name.head, arg1_span=(name.first, name.last)))
            restated += [_member(triple, arg1=item, arg1_span=sentence.phrase(item)) for item in items]
        if triple.arg2 >= 0 and not triple.relation.preposition:
            items = list(members_of(sentence, triple.arg2))
            restated += [_member(triple, arg2=item, arg2_span=sentence.phrase(item)) for item in items]
    return restated


def _member(triple: Triple, **changes: object) -> Triple:
    return replace(triple, pattern="member", core=False, **changes)  # type: ignore[arg-type]


def members_of(sentence: Sentence, group: int) -> Iterator[int]:
    """The people after `including` or `identified as`, or named in a list beside a plural."""
    if not sentence.kids[group]:
        return
    noun = content_head(sentence, group)
    if sentence.tags[noun] != "CD" and class_of(sentence.lemmas[noun]) != "person":
        return
    for kid in (kid for holder in {group, noun} for kid in sentence.kids[holder]):
        first = -1
        if sentence.lemmas[kid] == "include":
            first = sentence.kid(kid, "pobj")
        elif sentence.lemmas[kid] == "identify":
            first = after_preposition(sentence, kid, "as")
        elif sentence.deps[kid] == "appos" and sentence.tags[noun] == "NNS" and kid in sentence.name_at:
            first = kid
        yield from people_from(sentence, first)


def people_from(sentence: Sentence, first: int) -> list[int]:
    """The people in the list that starts with `first`, which may be -1."""
    items = sentence.conjuncts(first) if first >= 0 else []
    return [item for item in items if class_at(sentence, content_head(sentence, item)) == "person"]


def after_preposition(sentence: Sentence, head: int, preposition: str) -> int:
    """The noun after `head`'s preposition, or -1."""
    found = (sentence.kid(kid, "pobj") for kid in sentence.kids[head] if sentence.lemmas[kid] == preposition)
    return next(found, -1)


def class_at(sentence: Sentence, token: int) -> str:
    name = sentence.name_at.get(token)
    return name.type if name else class_of(sentence.lemmas[token])


def _organization_of(sentence: Sentence, noun: int) -> Name | None:
    """The organization in `members of the FMLN` or `FMLN urban guerrillas`."""
    if sentence.lemmas[noun] not in OPERATIVES or noun in sentence.name_at:
        return None
    before = range(noun - 1, max(sentence.first(noun), noun - _FARTHEST) - 1, -1)
    owner = (
        of_object(sentence, noun)
        if of_object(sentence, noun) >= 0
        else after_preposition(sentence, noun, "from")
    )
    names = map(sentence.name_at.get, (owner, *before))
    return next((name for name in names if name and name.type == "organization"), None)
