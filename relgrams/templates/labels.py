"""Labels for templates and roles, made of their own verbs: `who is arrested or charged`."""

from collections.abc import Mapping, Sequence
from functools import cache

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
_BROADER = {
    COMBATANT: ACTOR,
    GROUP: ACTOR,
    HEADCOUNT: ACTOR,
    "<place>": THING,
    "<building>": THING,
    "<vehicle>": THING,
}


def column_label(verb: str, slot: str, family: str) -> str:
    """The name of one slot in an incident's row, where soldiers and civilians are alike `who is killed`."""
    return role_label([{"verb": verb, "slot": slot, "family": _BROADER.get(family, family)}])


def role_label(slots: Sequence[Mapping[str, str]]) -> str:
    """A role's name, from the `verb`, `slot` and `family` of its slots, commonest first."""
    verb, slot, family = slots[0]["verb"], slots[0]["slot"], slots[0]["family"]
    if slot in (DATE, PLACE):
        return slot
    if slot == OBJECT and len(slots) == 1:
        slot = _prepositional_verbs().get(verb, slot)
    if slot not in (SUBJECT, OBJECT):
        return f"{_inflected(verb, passive=True)} {slot} {_AFTER_PREPOSITION.get(family, 'what')}"
    phrases: list[str] = []
    after_passive = False
    for verb, passive in dict.fromkeys((each["verb"], each["slot"] == OBJECT) for each in slots):
        phrases.append("is " * (passive and not after_passive) + _inflected(verb, passive=passive))
        after_passive = passive
    listed = " or ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
    return f"{_ASKING.get(family, 'what')} {listed}"


@cache
def _inflected(verb: str, *, passive: bool) -> str:
    first, *rest = verb.split()
    return " ".join([participle(first) if passive else conjugate(first, past=False), *rest])


@cache
def _prepositional_verbs() -> dict[str, str]:
    """The meanings whose own verb takes its object after a preposition, as `speak with` does."""
    listed = [each for each in reversed(synonyms()) if each.verb == each.meaning]
    return {each.verb: each.slot for each in listed if each.slot not in (SUBJECT, OBJECT)}
