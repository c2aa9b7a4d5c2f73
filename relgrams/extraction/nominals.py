"""Events that a noun refers to: `the murder of the priests` as (priest; be murder; ) and (murder; happen; ).

These look back at an event instead of telling it, so they are not core. They help to fill templates.
"""

from dataclasses import replace

from relgrams.english.event_nouns import (
    ATTRIBUTING,
    BLAMING,
    CASUALTIES,
    CRIMES,
    EVENT_NOUNS,
    OPERATIVES,
    PARTICIPLES,
    UNREALIZING,
)
from relgrams.english.lexicon import IDIOMS, LIGHT_VERBS, LOCATING
from relgrams.extraction.appositions import enclosing_clause, noun_hedge
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.members import after_preposition, class_at, people_from
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.stance import is_denied
from relgrams.extraction.times import noun_time
from relgrams.extraction.triples import Relation, Triple

_TRIGGERS = frozenset({*EVENT_NOUNS, *PARTICIPLES, *PARTICIPLES.values(), *CASUALTIES, "kill"})
_DEFINITE = frozenset({"the", "this", "that", "these", "those"})


def nominal_triples(sentence: Sentence, clauses: dict[int, Clause]) -> list[Triple]:
    """The tuples of the event nouns and participles in a sentence."""
    if _TRIGGERS.isdisjoint(sentence.lemmas):
        return []
    triples = []
    for token, lemma in enumerate(sentence.lemmas):
        if lemma not in _TRIGGERS or token in sentence.name_at:
            continue
        clause = enclosing_clause(sentence, token, clauses)
        if lemma in EVENT_NOUNS and _is_event_noun(sentence, token):
            triples += _noun_triples(sentence, token, clause)
        elif clause and (listed := _casualties(sentence, token)):
            harm = CASUALTIES[sentence.words[token].lower()]
            relation = Relation(harm, passive=harm != "die")
            for one in listed:
                spans = (sentence.phrase(one), (token, token), None)
                stance = (clause.negated, clause.hedge)
                triples.append(
                    Triple("nominal", one, relation, -1, *spans, token, clause, *stance, core=False)
                )
        elif lemma == "dead":
            triples += _deaths(sentence, token, clause) if clause else []
        elif sentence.deps[token] == "amod" and (verb := PARTICIPLES.get(sentence.words[token].lower())):
            noun, relation = sentence.heads[token], Relation(verb, passive=True)
            spans = (sentence.phrase(noun), (token, token), None)
            if clause:
                triples.append(Triple("nominal", noun, relation, -1, *spans, token, clause, core=False))
    return triples


def _casualties(sentence: Sentence, word: int) -> list[int]:
    """The people in `among the dead was`, `the wounded include` and `identified the dead men as`."""
    if sentence.words[word].lower() not in CASUALTIES:
        return []
    noun = sentence.heads[word] if sentence.deps[word] in ("amod", "acl") else word
    head = sentence.heads[noun]
    if sentence.lemmas[head] == "among" and sentence.lemmas[verb := sentence.heads[head]] == "be":
        return people_from(sentence, max(sentence.kid(verb, "nsubj"), sentence.kid(verb, "attr")))
    if sentence.lemmas[head] == "include" and sentence.deps[noun] == "nsubj":
        return people_from(sentence, sentence.kid(head, "dobj"))
    if sentence.lemmas[head] in ("identify", "name"):
        return people_from(sentence, after_preposition(sentence, head, "as"))
    return []


def _deaths(sentence: Sentence, dead: int, clause: Clause) -> list[Triple]:
    """`Is dead`, `was found dead` and `left ten dead` tell of a death. `Shot dead` has a verb that does."""
    verb, whoever = sentence.heads[dead], sentence.kid(dead, "nsubj")
    if verb != clause.verb or sentence.lemmas[verb] not in ("be", "find", "leave", "pronounce", "confirm"):
        return []
    whoever = next(
        token for token in (whoever, sentence.kid(verb, "dobj"), clause.subject, dead) if token >= 0
    )
    if whoever == dead:
        return []
    spans, stance = (sentence.phrase(whoever), (dead, dead), None), (clause.negated, clause.hedge)
    return [
        Triple("nominal", whoever, Relation("die"), -1, *spans, dead, clause, *stance, clause.time, False)
    ]


def _is_event_noun(sentence: Sentence, noun: int) -> bool:
    """`Murder charges` and `opened fire` refer to no murder and no fire."""
    if sentence.tags[noun] not in ("NN", "NNS") or sentence.deps[noun] in (
        "compound",
        "nmod",
        "npadvmod",
        "amod",
    ):
        return False
    lemma, head = sentence.lemmas[noun], sentence.lemmas[sentence.heads[noun]]
    if lemma == "fire" and (sentence.first(noun) == noun or head in ("return", "draw", "under")):
        return False
    if lemma == "talk":
        return sentence.tags[noun] == "NNS"
    return f"{head} {lemma}" not in IDIOMS and f"{head} {lemma}" not in LIGHT_VERBS


def _noun_triples(sentence: Sentence, noun: int, clause: Clause | None) -> list[Triple]:
    """A tuple for each who takes part, and one for the noun itself and each of its places and weapons."""
    verb, after = EVENT_NOUNS[sentence.lemmas[noun]].verb, _prepositions(sentence, noun)
    agents, patients = _participants(sentence, noun, after)
    hedge = _hedge(sentence, noun, clause, presupposed=_is_definite(sentence, noun), of_whom=bool(patients))
    shared = (noun, clause, is_denied(sentence, noun), hedge, noun_time(sentence, noun), False)

    def triple(rule: str, first: int, relation: Relation, second: int) -> Triple:
        span, other = sentence.phrase(first), sentence.phrase(second) if second >= 0 else None
        if rule == "event":
            return Triple(rule, first, relation, second, (min(span[0], noun), noun), None, other, *shared)
        return Triple(rule, first, relation, second, span, (noun, noun), other, *shared)

    triples = [triple("nominal", one, Relation(verb), other) for one in agents for other in patients or [-1]]
    if not agents:
        triples = [triple("nominal", other, Relation(verb, passive=True), -1) for other in patients]
    if not agents and verb in CRIMES:
        triples += [
            replace(triple("nominal", one, Relation(verb), -1), hedge=hedge or "claimed")
            for one in _blamed(sentence, noun, clause)
        ]
    adjuncts = [(word, item) for word, item in after.items() if word in LOCATING]
    adjuncts += [("with", kid) for kid in _compounds(sentence, noun) if class_at(sentence, kid) == "weapon"]
    return triples + [
        triple("event", noun, Relation(verb, word), item) for word, item in adjuncts or [("", -1)]
    ]


def _blamed(sentence: Sentence, noun: int, clause: Clause | None) -> list[int]:
    """Those who are said to be responsible for a crime, accused of it or behind it."""
    if clause is None or clause.negated or clause.hedge not in ("", "claimed"):
        return []
    head, lemmas, deps = sentence.heads[noun], sentence.lemmas, sentence.deps
    word, whoever = sentence.heads[head], -1
    if lemmas[head] in ATTRIBUTING and deps[noun] in ("dobj", "nsubjpass"):
        whoever = after_preposition(sentence, head, ATTRIBUTING[lemmas[head]])
    elif lemmas[head] == "behind" and lemmas[word] == "be" and word == clause.verb:
        whoever = clause.subject
    elif lemmas[word] in BLAMING.get(lemmas[head], ()) and not is_denied(sentence, word):
        if sentence.kid(word, "dobj") >= 0:
            whoever = sentence.kid(word, "dobj")
        elif deps[word] in ("acl", "amod") and sentence.heads[word] < word:
            whoever = sentence.heads[word]
        elif sentence.tags[word] in ("JJ", "VBN") or lemmas[word] == "participate":
            whoever = clause.subject if clause.verb in (word, sentence.heads[word]) else -1
    return sentence.conjuncts(whoever) if whoever >= 0 else []


def _prepositions(sentence: Sentence, noun: int) -> dict[str, int]:
    """The noun after each of a noun's prepositions, dates aside."""
    after: dict[str, int] = {}
    for kid in sentence.kids[noun]:
        inner = sentence.kid(kid, "pobj") if sentence.deps[kid] == "prep" else -1
        if inner > noun and not is_time(sentence, inner):
            after.setdefault(sentence.lemmas[kid], inner)
    return after


def _compounds(sentence: Sentence, noun: int) -> list[int]:
    return [kid for kid in sentence.kids[noun] if sentence.deps[kid] == "compound"]


def _participants(sentence: Sentence, noun: int, after: dict[str, int]) -> tuple[list[int], list[int]]:
    """The agents and the patients. `The city's attack` and `Tuesday's` name neither; `the hospital attack` does."""
    known, owner = EVENT_NOUNS[sentence.lemmas[noun]], sentence.kid(noun, "poss")
    agent = next((after[word] for word in known.agent_after if word in after), -1)
    patient = next((after[word] for word in known.patient_after if word in after), -1)
    if owner >= 0 and not is_time(sentence, owner) and known.owner:
        if known.owner == "patient" and patient < 0:
            patient = owner if class_at(sentence, owner) != "place" else -1
        elif agent < 0 and (patient >= 0 or class_at(sentence, owner) != "place"):
            agent = owner
    if agent < 0 and known.verb in CRIMES and known.owner == "agent":
        agent = next((kid for kid in sentence.kids[noun] if kid < noun and _is_armed(sentence, kid)), -1)
    if patient < 0 and known.patient_after and sentence.lemmas[sentence.heads[noun]] == "of":
        patient = _target(sentence, sentence.heads[sentence.heads[noun]]) if known.verb in CRIMES else -1
    if patient < 0 and known.patient_after and known.owner == "agent":
        patient = next(
            (kid for kid in _compounds(sentence, noun) if class_at(sentence, kid) == "building"), -1
        )
    agents, patients = (sentence.conjuncts(token) if token >= 0 else [] for token in (agent, patient))
    return agents, patients


def _is_armed(sentence: Sentence, modifier: int) -> bool:
    """`A rebel attack` names its agent. `A terrorist attack` says only what kind it is."""
    return (
        sentence.lemmas[modifier] in OPERATIVES
        and class_at(sentence, modifier) == "person"
        and (sentence.lemmas[modifier] != "terrorist")
    )


def _target(sentence: Sentence, noun: int) -> int:
    """The school in `the school was the target of`, where `noun` is `target`; otherwise -1."""
    if sentence.lemmas[noun] not in ("target", "victim") or sentence.deps[noun] != "attr":
        return -1
    subject = sentence.kid(sentence.heads[noun], "nsubj")
    return subject if subject >= 0 and sentence.tags[subject][0] != "W" else -1


def _is_definite(sentence: Sentence, noun: int) -> bool:
    return sentence.lemmas[sentence.first(noun)] in _DEFINITE or sentence.kid(noun, "poss") >= 0


def _hedge(sentence: Sentence, noun: int, clause: Clause | None, *, presupposed: bool, of_whom: bool) -> str:
    """`Did not condemn the attack` takes the attack for granted; `could cause an attack` does not."""
    if own := noun_hedge(sentence, noun):
        return own
    head = sentence.heads[noun]
    if sentence.deps[noun] == "pobj":
        head = sentence.heads[head]
    governing = sentence.lemmas[head]
    if governing in UNREALIZING and sentence.deps[noun] != "nsubj":
        if governing == "deny":
            return "" if presupposed and not of_whom else "denied"
        return "hypothetical"
    if clause is None or (presupposed and not of_whom):
        return ""
    return clause.hedge or ("hypothetical" if clause.negated else "")
