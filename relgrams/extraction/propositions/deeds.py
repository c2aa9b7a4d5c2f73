"""Propositions that a noun for a deed states: `Trump's visit to Japan`, `talks between Lee and Ray`."""

from collections.abc import Iterator
from itertools import combinations

from relgrams.english.grammar import conjugate
from relgrams.english.roles import CRIMES, DEEDS, ENCOUNTERS, VERDICTS
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.clauses import Clause
from relgrams.extraction.propositions.parts import (
    Participant,
    Predicate,
    Proposition,
    bucket,
    participant,
    participants,
    subject_of,
)
from relgrams.extraction.sentence import Sentence

_OCCASIONS = word_set("after at during following in on")
"""Whoever speaks or acts `after talks with Ray` took part in them."""
_HOLDING = word_set("hold have")
_OF_A_CRIME = word_set("of for with to in on")
_CASE_NOUNS = word_set("charge count sentence term prison jail death life year")
"""These may stand between a verdict and its crime: `sentenced to death for`, `indicted on a charge of`."""


def deed_propositions(analysis: Analysis) -> Iterator[Proposition]:
    sentence = analysis.sentence
    for token, lemma in enumerate(sentence.lemmas):
        if token in sentence.name_at:
            continue
        if lemma in CRIMES:
            yield from _judged(analysis, token)
        if sentence.tags[token] in ("NN", "NNS"):
            yield from _done(analysis, token)
            if lemma in ENCOUNTERS:
                yield from _encounter(analysis, token)


def _deed(
    sentence: Sentence, noun: int, doer: Participant, words: str, target: Participant, how: str
) -> Proposition:
    lemma, _, rest = words.partition(" ")
    plural, _, preposition = rest.rpartition(" ")
    wording = f"{conjugate(lemma, past=True)} {rest}".strip()
    predicate = (
        Predicate(words) if rest == "over" else Predicate(lemma, preposition, plural.removesuffix("s"))
    )
    under = sentence.lemmas[sentence.heads[noun]] if sentence.deps[noun] == "pobj" else ""
    adjectives = sum(sentence.deps[kid] == "amod" for kid in sentence.kids[noun])
    features = [f"deed={sentence.lemmas[noun]}", f"doer={how}", f"under={under}"]
    features.append(f"modifiers={bucket(adjectives)}")
    return Proposition("deed", doer, wording, target, predicate, noun, features=features)


def _done(analysis: Analysis, noun: int) -> Iterator[Proposition]:
    """`Russia's annexation of Crimea`, `the annexation of Crimea by Russia`, `Lee said after talks with Ray`."""
    sentence, lemmas = analysis.sentence, analysis.sentence.lemmas
    words = DEEDS.get(" ".join(lemmas[noun : noun + 2]))
    if words is None:
        return
    by = (sentence.kid(kid, "pobj") for kid in sentence.kids[noun] if lemmas[kid] == "by")
    token, how = next(by, sentence.kid(noun, "poss")), "named"
    if token < 0 and lemmas[noun] in (*ENCOUNTERS, "visit", "trip"):
        token, how = _present_at(analysis, noun), "subject"
    if doer := participant(analysis, token):
        for target in participants(analysis, sentence.kid(noun + 1, "pobj")):
            yield _deed(sentence, noun, doer, words, target, how)


def _present_at(analysis: Analysis, noun: int) -> int:
    """The subject of the active clause that `after talks` or `on a visit` gives an occasion; -1 if none."""
    sentence = analysis.sentence
    preposition = sentence.heads[noun]
    clause = analysis.clauses.get(sentence.heads[preposition])
    occasion = sentence.deps[noun] == "pobj" and sentence.lemmas[preposition] in _OCCASIONS
    return clause.subject if occasion and clause and not clause.passive and not clause.negated else -1


def _encounter(analysis: Analysis, noun: int) -> Iterator[Proposition]:
    """`Talks between Lee and Ray`, `Lee and Ray held talks`."""
    sentence, lemmas = analysis.sentence, analysis.sentence.lemmas
    links = {lemmas[kid]: kid for kid in sentence.kids[noun] if sentence.deps[kid] == "prep"}
    clause = analysis.clauses.get(sentence.heads[noun]) if sentence.deps[noun] == "dobj" else None
    if link := links.get("between") or links.get("of"):
        parties, clause = participants(analysis, sentence.kid(link, "pobj")), None
    elif clause and lemmas[clause.verb] in _HOLDING and "with" not in lemmas[noun:]:
        parties = participants(analysis, clause.subject)
    else:
        return
    for one, other in combinations(parties, 2) if len(parties) == 2 else ():
        found = _deed(sentence, noun, one, ENCOUNTERS[lemmas[noun]], other, "either")
        found.clause = clause
        yield found


def _judged(analysis: Analysis, crime: int) -> Iterator[Proposition]:
    """`Lee was sentenced to death for the murder of Ray`. The statement keeps the verdict, and says no more."""
    sentence = analysis.sentence
    of = (sentence.kid(kid, "pobj") for kid in sentence.kids[crime] if sentence.lemmas[kid] == "of")
    victim = next(of, max(sentence.kid(crime, "dobj"), sentence.kid(crime, "poss")))
    if victim < 0 or not (verdict := _verdict(analysis, crime)):
        return
    clause, outcome = verdict
    verb, preposition = outcome.split()
    deed, gerund = CRIMES[sentence.lemmas[crime]]
    wording = f"was {conjugate(verb, past=True)} {preposition} {gerund}"
    predicate = Predicate(verb, modifier=f"{preposition} {deed}", form="passive")
    for accused in participants(analysis, subject_of(sentence, clause)):
        for target in participants(analysis, victim):
            if accused.type == target.type == "person":
                yield Proposition("verdict", accused, wording, target, predicate, crime, clause)


def _verdict(analysis: Analysis, crime: int) -> tuple[Clause, str] | None:
    """The clause whose subject is judged for the crime, and the outcome: `convict of`, `charge with`."""
    sentence, token = analysis.sentence, crime
    lemmas, heads = sentence.lemmas, sentence.heads
    while sentence.deps[token] in ("pobj", "pcomp") and lemmas[heads[token]] in _OF_A_CRIME:
        token = heads[heads[token]]
        if lemmas[token] == "guilty" or (sentence.deps[token] == "dobj" and lemmas[token] in _CASE_NOUNS):
            token = heads[token]
        if clause := analysis.clauses.get(token):
            judged = lemmas[token] == "plead" or (lemmas[token] == "find" and clause.passive)
            guilty = judged and lemmas[token + 1 : token + 2] == ["guilty"]
            serves = lemmas[token] == "serve" and lemmas[clause.by_dep.get("dobj", token)] in _CASE_NOUNS
            outcome = (
                VERDICTS["convict"] if guilty or serves else clause.passive and VERDICTS.get(lemmas[token])
            )
            return (clause, outcome) if outcome else None
        if lemmas[token] not in _CASE_NOUNS and lemmas[token] not in CRIMES:
            break
    return None
