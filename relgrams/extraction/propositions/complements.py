"""A verb, and the words of its clause that a statement must keep beside the two names."""

from dataclasses import dataclass

from relgrams.english.lexicon import COMMENTING, REPORTING
from relgrams.extraction.adjuncts import shared_with_conjunct
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.clauses import Clause, is_relative
from relgrams.extraction.heads import is_time
from relgrams.extraction.propositions.parts import participant
from relgrams.extraction.sentence import Sentence

MOST_IN_OBJECT = 6
"""Tokens of an object that stands between the verb and the preposition."""
MOST_IN_COMPLEMENT = 10
COMPLETING = ("oprd", "xcomp", "dative", "dobj", "acomp", "attr")
_BREAKS = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-"})
_PERSONAL = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
PLACING = frozenset({"in", "at", "during", "from", "near"})
"""A clause is whole without a phrase that starts with one of these."""
_CONTINUING = frozenset({"to", "for", "as", "with", "by", "of", "like"})
ASIDES = COMMENTING | {"after", "before", "since", "until", "while", "as", "without", "ahead"}


@dataclass(frozen=True, slots=True)
class Verb:
    clause: Clause
    head: str
    """Its lemma and particle."""
    particle: int
    features: tuple[str, ...]


def object_of(sentence: Sentence, clause: Clause) -> int:
    """The direct object; for `whom she met`, the noun that the clause describes."""
    token = clause.by_dep.get("dobj", shared_with_conjunct(sentence, clause, "dobj"))
    gapped = clause.antecedent not in (-1, clause.subject)
    if token >= 0:
        return clause.antecedent if gapped and is_relative(sentence, token) else token
    adverbial = (
        any(
            sentence.tags[kid] == "WRB" or sentence.lemmas[kid + 1 : kid + 2] == ["which"]
            for kid in sentence.kids[clause.verb]
        )
        or sentence.lemmas[sentence.first(clause.verb)] == "whose"
    )
    return clause.antecedent if gapped and not adverbial and not clause.passive else -1


def complement_of(sentence: Sentence, verb: Verb, used: int) -> tuple[str, str] | None:
    """The words that complete the clause after the dependent `used`, and their kind; None if they are too many."""
    token = verb.clause.verb
    rest = [
        kid
        for kid in sentence.kids[token]
        if kid > token and kid not in (used, verb.particle) and not is_temporal(sentence, kid)
        if sentence.deps[kid] != "prep" or kid not in sentence.name_at
    ]
    # The parser often hangs the `of fraud` of `accused Ray of fraud` on the name.
    rest = [
        kid
        for kid in sentence.kids[used]
        if kid > used > token
        and sentence.lemmas[kid] in ("of", "for")
        and kid not in sentence.name_at
        and sentence.kid(kid, "pobj") not in sentence.name_at
    ] + rest
    needed = [kid for kid in rest if sentence.deps[kid] in COMPLETING or _is_infinitive(sentence, kid)]
    if needed:
        words = _words(sentence, needed[0])
        kind = {"xcomp": "to do", "advcl": "to do", "oprd": "as"}.get(sentence.deps[needed[0]], "object")
        if sentence.deps[needed[0]] == "dative" and sentence.tags[needed[0]] == "IN":
            kind = "preposition"
        return (words, kind) if words and kind != "object" and needed[0] > used else None
    for kid in rest:
        if sentence.deps[kid] == "prep" and not _is_aside(sentence, kid):
            lemma, words = sentence.lemmas[kid], _words(sentence, kid)
            if lemma == "as" or lemma not in ASIDES:
                if words:
                    return words, "as" if lemma == "as" else "preposition"
                return ("", "cut") if lemma in PLACING else None
    return "", "none"


def _is_infinitive(sentence: Sentence, token: int) -> bool:
    first = sentence.first(token)
    return sentence.deps[token] == "advcl" and sentence.tags[first] == "TO" and not _is_aside(sentence, token)


def _is_aside(sentence: Sentence, token: int) -> bool:
    """Whether punctuation sets its phrase off. The second comma of `urged the mayor, Ann Lee, to resign` does not."""
    name = sentence.name_at.get(sentence.first(token) - 2)
    apposed = name and sentence.deps[name.head] == "appos" and sentence.lemma(name.first - 1) == ","
    return sentence.set_off(token) and not (apposed and sentence.tags[token] != "VBG")


def is_temporal(sentence: Sentence, token: int) -> bool:
    noun = sentence.kid(token, "pobj") if sentence.deps[token] == "prep" else token
    return noun >= 0 and is_time(sentence, noun)


def _words(sentence: Sentence, token: int) -> str:
    """The phrase of `token` as written, or as much as makes a phrase; empty if it cannot stand in a statement."""
    first, last = sentence.first(token), sentence.end(token)
    if last - first >= MOST_IN_COMPLEMENT:
        # End before the last preposition or clause that starts within reach.
        starts = [
            sentence.first(inner)
            for inner in range(token + 2, last + 1)
            if sentence.deps[inner] in ("advcl", "conj")
            or (
                sentence.deps[inner] == "prep"
                and sentence.lemmas[inner] != "of"
                and sentence.tags[inner - 1][0] == "N"
            )
        ]
        last = max((start - 1 for start in starts if start - first <= MOST_IN_COMPLEMENT), default=first)
        last -= sentence.tags[last] == "CC"
    span = range(first, last + 1)
    if last <= first and sentence.tags[first][0] not in "NJ":
        return ""
    if any(
        sentence.tags[each] in _BREAKS or sentence.words[each].lower() in _PERSONAL
        for each in span
        if each not in sentence.name_at
    ):
        return ""
    return (
        sentence.spelled(first, last)
        if sentence.tags[last] not in ("IN", "DT", "TO", "CC", "POS", "HYPH")
        else ""
    )


def middle_of(analysis: Analysis, verb: Verb, token: int) -> range | None:
    """The tokens of the object or adjective after the verb; None if a statement cannot hold them."""
    sentence, clause = analysis.sentence, verb.clause
    if token < 0:
        token = clause.by_dep.get("acomp", -1)
    if token < 0:
        speaks = (
            verb.head in REPORTING and not clause.passive and verb.head not in ("agree", "testify", "respond")
        )
        return None if speaks else range(0)
    first = sentence.first(token)
    vague = sentence.lemmas[token] in ("same", "second", "much", "more", "thing")
    vague = vague or sentence.lemmas[first] in ("as", "so", "too") or verb.head == "tell"
    if token < clause.verb or sentence.tags[token][0] not in "NJ" or vague or participant(analysis, token):
        return None
    last = sentence.name_at[token].last if token in sentence.name_at else token
    span = range(first, last + 1)
    plain = not any(
        sentence.tags[each] in _BREAKS or sentence.words[each].lower() in _PERSONAL for each in span
    )
    alone = all(sentence.deps[kid] == "prep" for kid in sentence.kids[token] if kid > last)
    return span if plain and alone and len(span) <= MOST_IN_OBJECT else None


def complement_after(sentence: Sentence, verb: Verb, token: int, at: int) -> tuple[str, str] | None:
    """`to resign` in `called on Ann Lee to resign`, and `to Oslo` in `flew from Rome to Oslo`."""
    for kid in sentence.kids[verb.clause.verb]:
        if kid > at and kid != token and kid not in sentence.name_at and not is_temporal(sentence, kid):
            if _is_infinitive(sentence, kid):
                words = _words(sentence, kid)
                if words:
                    return words, "to do"
                return None if sentence.lemmas[at] in ("on", "for") else ("", "cut")
            if sentence.deps[kid] == "prep" and sentence.lemmas[kid] in _CONTINUING:
                words = "" if _is_aside(sentence, kid) else _words(sentence, kid)
                return words, "preposition" if words else "cut"
    return "", "none"
