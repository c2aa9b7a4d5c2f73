"""A verb's dependents other than its subject and object: particle, prepositions and agent."""

from dataclasses import dataclass, field

from relgrams.english.lexicon import (
    COMMENTING,
    INTRANSITIVE,
    LOCATING,
    LONG_PREPOSITIONS,
    NUMBERS,
    PARTICLES,
    SET_PHRASES,
)
from relgrams.extraction.clauses import Clause, is_relative
from relgrams.extraction.heads import is_time, of_object
from relgrams.extraction.sentence import Sentence

QUESTION_TAGS = frozenset({"WP", "WDT", "WRB"})

_PREPOSITION_DEPS = frozenset({"prep", "agent", "dative"})


@dataclass(slots=True)
class Oblique:
    """A preposition and its noun."""

    words: str
    first: int
    last: int
    noun: int

    def is_location(self, sentence: Sentence) -> bool:
        """`In Lima`."""
        return self.words in LOCATING and self.noun in sentence.name_at


@dataclass(slots=True)
class Adjuncts:
    """A missing token is -1."""

    particle: int
    obliques: list[Oblique] = field(default_factory=list)
    """Those after the verb come first."""
    amount: int = -1
    """As in `rose 5%`."""
    agent: int = -1


def read_adjuncts(sentence: Sentence, clause: Clause) -> Adjuncts:
    verb, deps = clause.verb, sentence.deps
    found = Adjuncts(clause.by_dep.get("prt", -1))
    for kid in sentence.kids[verb]:
        dep = deps[kid]
        if dep in _PREPOSITION_DEPS:
            _read_preposition(sentence, clause, kid, found)
        elif dep == "advmod":
            _read_adverb(sentence, clause, kid, found)
        elif dep == "npadvmod":
            lasts = sentence.lemmas[verb] in ("last", "spend") or not is_time(sentence, kid)
            if kid > verb and lasts and (sentence.lemmas[kid] in NUMBERS or sentence.kid(kid, "nummod") >= 0):
                found.amount = kid
    if len(found.obliques) > 1:
        found.obliques.sort(key=lambda oblique: oblique.first < verb)
    if clause.passive and found.agent < 0 and (by := shared_with_conjunct(sentence, clause, "agent")) >= 0:
        found.agent = sentence.kid(by, "pobj")
    return found


def _read_preposition(sentence: Sentence, clause: Clause, token: int, found: Adjuncts) -> None:
    if sentence.deps[token] == "dative" and sentence.tags[token][0] in "NP":
        found.obliques.append(Oblique("to", token, sentence.first(token) - 1, token))
        return
    stranded = not sentence.kids[token] and clause.antecedent in (-1, clause.subject)
    if stranded and token == clause.verb + 1 and sentence.lemmas[token] in PARTICLES:
        found.particle = token
    for preposition in sentence.conjuncts(token):
        oblique = _oblique(sentence, clause, preposition)
        if oblique is None:
            continue
        noun = oblique.noun
        if is_time(sentence, noun):
            continue
        if oblique.words == "by" and clause.passive and found.agent < 0 and _may_act(sentence, noun):
            found.agent = noun
        elif preposition > clause.verb or noun == clause.antecedent or oblique.is_location(sentence):
            found.obliques.append(oblique)


def _read_adverb(sentence: Sentence, clause: Clause, adverb: int, found: Adjuncts) -> None:
    lemma = sentence.lemmas[adverb]
    if lemma == "where" and clause.antecedent >= 0:
        found.obliques.append(Oblique("in", adverb, adverb, clause.antecedent))
    elif adverb > clause.verb and lemma in PARTICLES and found.particle < 0 and "attr" not in clause.by_dep:
        found.particle = adverb
        inner = sentence.kid(adverb, "prep")
        if inner >= 0:
            _read_preposition(sentence, clause, inner, found)


def _oblique(sentence: Sentence, clause: Clause, preposition: int) -> Oblique | None:
    """None where the preposition has no noun, or only comments on the sentence."""
    lemmas, last = sentence.lemmas, preposition
    words = sentence.words[preposition].lower()
    if words in COMMENTING or not words.isalpha():
        return None
    noun = sentence.kid(preposition, "pobj")
    if noun < 0:
        last = sentence.kid(preposition, "prep")
        if last == preposition + 1:
            words, noun = f"{words} {lemmas[last]}", sentence.kid(last, "pobj")
        elif not sentence.kids[preposition] and clause.antecedent not in (-1, clause.subject):
            last, noun = preposition, clause.antecedent
    elif is_relative(sentence, noun) and noun < clause.verb:
        noun = clause.antecedent
    elif (
        noun == last + 1
        and f"{words} {lemmas[noun]}" in LONG_PREPOSITIONS
        and of_object(sentence, noun) > noun
    ):
        words, last, noun = f"{words} {lemmas[noun]} of", noun + 1, of_object(sentence, noun)
    if noun < 0 or f"{words} {lemmas[noun]}" in SET_PHRASES or sentence.tags[noun] in QUESTION_TAGS:
        return None
    return Oblique(words, preposition, last, noun)


def _may_act(sentence: Sentence, noun: int) -> bool:
    """`By 5%` is no agent."""
    lemma = sentence.lemmas[noun]
    amount = lemma in NUMBERS or sentence.tags[noun] == "CD" or lemma in ("point", "half", "cent")
    return not amount or of_object(sentence, noun) >= 0


def shared_with_conjunct(sentence: Sentence, clause: Clause, dep: str) -> int:
    """What two verbs have in common, as in `stormed and looted the palace`; else -1."""
    verb, by_dep = clause.verb, clause.by_dep
    other = by_dep.get("conj", -1)
    if not _are_side_by_side(sentence, verb, other):
        other = sentence.heads[verb]
        if clause.link != "conj" or not _are_side_by_side(sentence, other, verb):
            return -1
    token = sentence.kid(other, dep)
    return token if token > verb and sentence.lemmas[verb] not in INTRANSITIVE else -1


def _are_side_by_side(sentence: Sentence, first: int, second: int) -> bool:
    """`Shot and wounded`, `shot and mortally wounded`."""
    return first < second and sentence.deps[first + 1 : second] in (["cc"], ["cc", "advmod"])
