"""Events that a noun refers to: `the murder of the priests` as (priest; be murder; ) and (murder; happen; ).

These look back at an event instead of telling it, so they are not core. They help to fill templates.
"""

from relgrams.english.event_nouns import (
    EVENT_VERBS,
    HAPPENINGS,
    ONSLAUGHTS,
    OTHER_EVENTS,
    PARTICIPLES,
    UNREALIZING,
)
from relgrams.english.lexicon import IDIOMS, LIGHT_VERBS, LOCATING
from relgrams.extraction.appositions import enclosing_clause, noun_hedge
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.stance import is_denied
from relgrams.extraction.times import noun_time
from relgrams.extraction.triples import Relation, Triple

_TRIGGERS = frozenset({*EVENT_VERBS, *PARTICIPLES, *PARTICIPLES.values()})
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
        if lemma in EVENT_VERBS and _is_event_noun(sentence, token):
            triples += _noun_triples(sentence, token, clause)
        elif sentence.deps[token] == "amod" and (verb := PARTICIPLES.get(sentence.words[token].lower())):
            noun, relation = sentence.heads[token], Relation(verb, passive=True)
            spans = (sentence.phrase(noun), (token, token), None)
            if clause:
                triples.append(Triple("nominal", noun, relation, -1, *spans, token, clause, core=False))
    return triples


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
    if lemma == "fire" and sentence.first(noun) == noun:
        return False
    return f"{head} {lemma}" not in IDIOMS and f"{head} {lemma}" not in LIGHT_VERBS


def _noun_triples(sentence: Sentence, noun: int, clause: Clause | None) -> list[Triple]:
    """A tuple for each who takes part, and one for the noun itself and each of its places."""
    lemma, after = sentence.lemmas[noun], _prepositions(sentence, noun)
    verb, span = EVENT_VERBS[lemma], sentence.phrase(noun)
    agent, patient = _participants(sentence, noun, after)
    hedge = _hedge(sentence, noun, clause, presupposed=patient < 0 and _is_definite(sentence, noun))
    shared = (noun, clause, is_denied(sentence, noun), hedge, noun_time(sentence, noun), False)
    trigger = (noun, noun)
    triples = []
    for item in sentence.conjuncts(patient) if patient >= 0 else ():
        item_span = sentence.phrase(item)
        if agent >= 0 and lemma not in HAPPENINGS:
            spans = (sentence.phrase(agent), trigger, item_span)
            triples.append(Triple("nominal", agent, Relation(verb), item, *spans, *shared))
        else:
            relation = Relation(verb, passive=lemma not in HAPPENINGS)
            triples.append(Triple("nominal", item, relation, -1, item_span, trigger, None, *shared))
    places = [(word, place) for word, place in after.items() if word in LOCATING]
    for word, place in places:
        spans = ((min(span[0], noun), noun), None, sentence.phrase(place))
        triples.append(Triple("event", noun, Relation(verb, word), place, *spans, *shared))
    if not places:
        triples.append(Triple("event", noun, Relation(verb), -1, span, None, None, *shared))
    return triples


def _prepositions(sentence: Sentence, noun: int) -> dict[str, int]:
    """The noun after each of a noun's prepositions, dates aside."""
    after: dict[str, int] = {}
    for kid in sentence.kids[noun]:
        inner = sentence.kid(kid, "pobj") if sentence.deps[kid] == "prep" else -1
        if inner > noun and not is_time(sentence, inner):
            after.setdefault(sentence.lemmas[kid], inner)
    return after


def _participants(sentence: Sentence, noun: int, after: dict[str, int]) -> tuple[int, int]:
    """The agent and the patient."""
    lemma = sentence.lemmas[noun]
    if lemma in OTHER_EVENTS:
        return -1, -1
    owner, agent = sentence.kid(noun, "poss"), after.get("by", -1)
    if owner >= 0 and is_time(sentence, owner):
        owner = -1
    patient = after.get("on", after.get("against", -1)) if lemma in ONSLAUGHTS else after.get("of", owner)
    return (owner if agent < 0 and owner != patient else agent), patient


def _is_definite(sentence: Sentence, noun: int) -> bool:
    return sentence.lemmas[sentence.first(noun)] in _DEFINITE or sentence.kid(noun, "poss") >= 0


def _hedge(sentence: Sentence, noun: int, clause: Clause | None, *, presupposed: bool) -> str:
    """`Did not condemn the attack` takes the attack for granted; `could cause an attack` does not."""
    if own := noun_hedge(sentence, noun):
        return own
    head = sentence.heads[noun]
    if sentence.deps[noun] == "pobj":
        head = sentence.heads[head]
    governing = sentence.lemmas[head]
    if governing in UNREALIZING and sentence.deps[noun] != "nsubj":
        if governing == "deny":
            return "" if presupposed else "denied"
        return "hypothetical"
    if presupposed or clause is None:
        return ""
    return clause.hedge or ("hypothetical" if clause.negated else "")
