"""Labels for templates and roles, made of their own verbs: `who is arrested or charged`."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from relgrams.english.grammar import conjugate, participle
from relgrams.english.synonyms import ACTOR, THING, synonyms
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.predicates import OBJECT, SUBJECT

LABEL_VERBS = 3

COMBATANT, GROUP, HEADCOUNT = "<combatant>", "<group>", "<headcount>"

_ASKING = {
    ACTOR: "who",
    COMBATANT: "combatant who",
    GROUP: "group that",
    HEADCOUNT: "headcount that",
    "<place>": "place that",
    "<weapon>": "weapon that",
    "<money>": "sum that",
    "<number>": "amount that",
    "<building>": "building that",
    "<vehicle>": "vehicle that",
}
_AFTER_PREPOSITION = {
    ACTOR: "whom",
    "<weapon>": "what weapon",
    "<money>": "what sum",
    "<number>": "how much",
    "<building>": "what building",
    "<vehicle>": "what vehicle",
}
_AT = ("in", "at", "on", "near", "inside", "outside")
_SETTINGS = {("at", "<building>"): "at what building", ("with", "<weapon>"): "with what weapon"}
"""Like the date and the place, these are the same whichever verb tells of them."""
_BROADER = {
    COMBATANT: ACTOR,
    GROUP: ACTOR,
    HEADCOUNT: ACTOR,
    "<place>": THING,
    "<building>": THING,
    "<vehicle>": THING,
}


class Slot(NamedTuple):
    verb: str
    slot: str
    family: str


def column_label(verb: str, slot: str, family: str) -> str:
    """The name of one slot in an incident's row, where soldiers and civilians are alike `who is killed`."""
    return role_label([Slot(verb, slot, _BROADER.get(family, family))])


def role_label(slots: Sequence[Slot]) -> str:
    """A role's name, from the first few of its slots, which are in order of frequency."""
    verb, slot, family = slots[0]
    if slot in (DATE, PLACE):
        return slot
    if setting := _SETTINGS.get(("at" if slot in _AT else slot, family)):
        return setting
    parts = list(dict.fromkeys((each.verb, each.slot == OBJECT) for each in slots))
    if slot == OBJECT and len(parts) == 1:
        slot = _prepositional_verbs().get(verb, slot)
    if slot not in (SUBJECT, OBJECT):
        family = THING if family == ACTOR and slot in ("in", "into", "inside") else family
        return f"{_inflected(verb, passive=True)} {slot} {_AFTER_PREPOSITION.get(family, 'what')}"
    shown = parts if len(parts) <= LABEL_VERBS else parts[: LABEL_VERBS - 1]
    all_passive = all(passive for _, passive in shown)
    phrases = [
        "is " * (passive and not all_passive) + _inflected(verb, passive=passive) for verb, passive in shown
    ]
    if len(shown) < len(parts):
        listed = ", ".join([*phrases, "etc."])
    else:
        listed = " or ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
    return f"{_ASKING.get(family, 'what')} {'is ' * all_passive}{listed}"


@cache
def _inflected(verb: str, *, passive: bool) -> str:
    first, *rest = verb.split()
    return " ".join([participle(first) if passive else conjugate(first, past=False), *rest])


@cache
def _prepositional_verbs() -> dict[str, str]:
    """The meanings whose own verb takes its object after a preposition, as `speak with` does."""
    listed = [each for each in reversed(synonyms()) if each.verb == each.meaning]
    return {each.verb: each.slot for each in listed if each.slot not in (SUBJECT, OBJECT)}
