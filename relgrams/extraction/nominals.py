"""Events that a noun refers to: `the murder of the priests` as (priest; be murder; ).

These look back at an event instead of telling it, so they are not core. They help to fill templates.
"""

from relgrams.english.lexicon import word_set
from relgrams.extraction.appositions import enclosing_clause, is_doubted
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.readings import Reading
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.stance import is_denied

# After `on` or `against` comes the target of these, and their owner is the attacker.
_ONSLAUGHTS = {noun: noun for noun in ("attack", "assault", "raid", "ambush")}
# After `of` comes whoever undergoes these, as does their owner.
_DEEDS = {
    **{noun: noun for noun in ("murder", "massacre", "arrest", "capture", "release", "torture", "rescue")},
    "sabotage": "sabotage", "purchase": "purchase", "launch": "launch",
    "assassination": "assassinate", "killing": "kill", "slaying": "slay", "kidnapping": "kidnap",
    "abduction": "abduct", "execution": "execute", "shooting": "shoot", "bombing": "bomb", "burning": "burn",
    "destruction": "destroy", "hijacking": "hijack", "theft": "steal", "robbery": "rob", "seizure": "seize",
    "invasion": "invade", "occupation": "occupy", "evacuation": "evacuate", "detention": "detain",
    "acquisition": "acquire", "takeover": "take over", "closure": "close", "appointment": "appoint",
    "dismissal": "dismiss", "cancellation": "cancel", "detonation": "detonate",
}  # fmt: skip
_HAPPENINGS = {
    "death": "die", "explosion": "explode", "resignation": "resign", "arrival": "arrive",
    "collapse": "collapse", "disappearance": "disappear",
}  # fmt: skip
_VERBS = _ONSLAUGHTS | _DEEDS | _HAPPENINGS
# "The kidnapped villagers". The tagger often takes these for adjectives, whose lemma is the word itself.
_PARTICIPLES = {
    "kidnapped": "kidnap", "abducted": "abduct", "murdered": "murder", "assassinated": "assassinate",
    "slain": "slay", "wounded": "wound", "injured": "injure", "damaged": "damage", "destroyed": "destroy",
    "bombed": "bomb", "burned": "burn", "captured": "capture", "arrested": "arrest", "detained": "detain",
    "hijacked": "hijack", "stolen": "steal",
}  # fmt: skip
_CUES = frozenset({*_VERBS, *_PARTICIPLES, *_PARTICIPLES.values()})
_UNREAL = word_set(
    "plan plot prevent foil thwart threaten deny demand seek propose fear attempt call consider"
)


def nominal_readings(sentence: Sentence, clauses: dict[int, Clause]) -> list[Reading]:
    """The tuples of the event nouns and participles in a sentence's clauses."""
    if _CUES.isdisjoint(sentence.lemmas):
        return []
    readings = []
    for token, lemma in enumerate(sentence.lemmas):
        if lemma not in _CUES or token in sentence.name_at:
            continue
        clause, tag = enclosing_clause(sentence, token, clauses), sentence.tags[token]
        if clause and lemma in _VERBS and tag in ("NN", "NNS"):
            readings += _read(sentence, token, clause)
        elif (
            clause
            and sentence.deps[token] == "amod"
            and (verb := _PARTICIPLES.get(sentence.words[token].lower()))
        ):
            noun = sentence.heads[token]
            spans = (sentence.phrase(noun), (token, token), None)
            readings.append(Reading("nominal", noun, "be " + verb, -1, *spans, clause, core=False))
    return readings


def _read(sentence: Sentence, noun: int, clause: Clause) -> list[Reading]:
    lemma = sentence.lemmas[noun]
    after = {}
    for kid in reversed(sentence.kids[noun]):
        if (
            sentence.deps[kid] == "prep"
            and (inner := sentence.kid(kid, "pobj")) > noun
            and not is_time(sentence, inner)
        ):
            after[sentence.lemmas[kid]] = inner
    owner, agent = sentence.kid(noun, "poss"), after.get("by", -1)
    patient = after.get("on", after.get("against", -1)) if lemma in _ONSLAUGHTS else after.get("of", owner)
    if patient < 0:
        return []
    if agent < 0 and owner != patient:
        agent = owner
    verb = _VERBS[lemma]
    unreal = (
        clause.hedged
        or clause.negated
        or sentence.lemmas[clause.verb] in _UNREAL
        or is_doubted(sentence, noun)
    )
    stance = (clause, is_denied(sentence, noun), unreal, -1, False)
    readings = []
    for item in sentence.conjuncts(patient):
        span = sentence.phrase(item)
        if agent >= 0 and lemma not in _HAPPENINGS:
            readings.append(
                Reading("nominal", agent, verb, item, sentence.phrase(agent), (noun, noun), span, *stance)
            )
        else:
            rel = verb if lemma in _HAPPENINGS else "be " + verb
            readings.append(Reading("nominal", item, rel, -1, span, (noun, noun), None, *stance))
    return readings
