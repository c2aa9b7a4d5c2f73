"""Whether a statement says what a question asks, with each name in the role that the question gives it."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from relgrams.english.lexicon import MUTUAL
from relgrams.english.questions import CANDIDATES, FUNCTION_WORDS, LESSER, PREPOSITIONS
from relgrams.english.titles import QUALIFIERS
from relgrams.query.asking.questions import FORMER, Kind, Question, Roles
from relgrams.query.asking.statements import Argument, Name, Sentence, Statement
from relgrams.query.asking.surroundings import Features
from relgrams.query.terms import Term, share

WITHIN = 0.6
"""How well an argument matches a term that is only part of it: "Trump's lawyer", for Trump."""

_AFTER_CORE = re.compile(rf" (?:{'|'.join(sorted(PREPOSITIONS - {'of'}))}|who|that|which|when|while) ")


@dataclass(frozen=True)
class Fit:
    """A statement that may answer the question."""

    statement: Statement
    roles: Roles
    features: Features
    asked: list[Argument]
    """Its arguments that stand where the question has its blank."""


def names_in(sentence: Sentence, argument: Argument) -> list[Name]:
    return [name for name in sentence.names if argument.start <= name.start < argument.end]


def stands_for(term: Term, sentence: Sentence, arguments: Iterable[Argument | None]) -> float:
    """1 if one of the arguments is the term, `WITHIN` if one only holds it, and else 0."""
    best = 0.0
    for argument in filter(None, arguments):
        two_entities = term.entity_ids and argument.entity_id
        if argument.entity_id in term.entity_ids or (term.ends(argument.phrase) and not two_entities):
            return 1.0
        ids = {argument.entity_id, *(name.entity_id for name in names_in(sentence, argument))}
        spelt = term.spans_in(f"{argument.text}; {argument.phrase}")
        if spelt or ids & (term.entity_ids | term.inner_places):
            best = WITHIN
    return best


def likeness(term: Term, statement: Statement) -> str | None:
    """Whether a statement's predicate is the `same` as a term, is `like` it, or is its `converse`."""
    words = statement.predicate.split()
    forms = {statement.predicate, words[-1] if statement.nominal else words[0]}
    if forms & term.lemmas or (term.proper and statement.nominal and term.spans_in(statement.predicate)):
        return "same"
    # "Chief executive" has its head last, and "attorney general" first.
    if forms & term.like_lemmas or (
        statement.nominal and " " in term.text and term.spans_in(statement.wording)
    ):
        return "like"
    return "converse" if forms & term.converse_lemmas else None


def fit_of(question: Question, sentence: Sentence, statement: Statement) -> Fit | None:
    """None if the statement has another predicate, or is plainly about others."""
    predicate = next((term for term in question.predicates if likeness(term, statement)), None)
    if predicate is None or _is_not_so(question, statement):
        return None
    # To run a country is to be its president, and to run for president is not.
    following = question.words[predicate.place + predicate.size :][:1]
    is_candidate = statement.predicate.split()[-1] in CANDIDATES
    if statement.nominal and not question.nominal and PREPOSITIONS & set(following) and not is_candidate:
        return None
    roles = question.roles(predicate)
    oriented = _oriented(statement, predicate, roles, sentence)
    if oriented is None or _is_about_others(question, roles, sentence, oriented):
        return None
    features = _features(question, roles, sentence, oriented)
    features["like_word"] = float(likeness(predicate, statement) != "same")
    # The noun of an office is its predicate, and no participant.
    objects = [other for other in oriented.others if other.preposition or not statement.nominal]
    return Fit(
        statement, roles, features, list(filter(None, [oriented.agent])) if roles.asks_agent else objects
    )


def _is_not_so(question: Question, statement: Statement) -> bool:
    """Nobody is named for what was denied or only planned, nor for an office that they do not hold."""
    unasked = _unasked(question, statement)
    if unasked & LESSER or (unasked & FORMER and not question.of_any_time):
        return True
    if statement.negated or statement.hedge == "denied":
        return question.kind is not Kind.WHETHER
    return _is_hedged(question, statement) and question.kind in (Kind.WHO, Kind.WHAT, Kind.WHETHER)


def _is_hedged(question: Question, statement: Statement) -> bool:
    return statement.hedge in ("planned", "hypothetical") and not question.unreal


def _oriented(statement: Statement, predicate: Term, roles: Roles, sentence: Sentence) -> Statement | None:
    """The statement with its arguments where the question's own verb has them. None if they are reversed."""
    agent, others = statement.agent, statement.others
    if likeness(predicate, statement) == "converse":
        if "kill" in predicate.converse_lemmas:
            return replace(statement, agent=next(iter(others), None), others=others[1:])
        return None if roles.agent else replace(statement, agent=None, others=statement.arguments)
    as_object = any(
        stands_for(t, sentence, others[:1]) == 1 and not stands_for(t, sentence, [agent]) for t in roles.agent
    )
    as_agent = any(term.proper and stands_for(term, sentence, [agent]) == 1 for term in roles.others)
    if not as_object and not as_agent:
        return statement
    if statement.predicate not in MUTUAL or statement.nominal:
        return None
    return replace(statement, agent=others[0], others=[agent, *others[1:]]) if agent and others else statement


def core(argument: Argument) -> Argument:
    """The noun phrase less what follows it: "his adviser", of "his adviser for misleading Pence"."""
    text = _AFTER_CORE.split(argument.text, maxsplit=1)[0]
    return argument._replace(text=text, end=min(argument.end, argument.start + len(text)))


def _own_objects(statement: Statement) -> list[Argument]:
    return [core(argument) for argument in statement.others if argument.preposition is None]


def _is_about_others(question: Question, roles: Roles, sentence: Sentence, statement: Statement) -> bool:
    """Whether it names someone else in a role for which the question has a name of its own."""
    agent, direct = statement.agent, _own_objects(statement)
    agent_fit = max((stands_for(term, sentence, [agent]) for term in roles.agent), default=1.0)
    # "Trump's adviser" is not Trump, though "Iraq's soldiers" may stand for Iraq.
    if agent and agent.type == "person" and agent_fit == WITHIN and len(roles.agent) == 1:
        own = roles.agent[0].entity_ids
        people = any(name.entity_id in own and name.type == "person" for name in names_in(sentence, agent))
        return people or (agent.kind == "name" and bool(own))
    if not agent_fit:
        if agent and agent.kind == "name":
            return True
        # With no doer, "the death of a soldier" is the soldier's.
        if not agent and direct and not roles.patient and question.kind not in (Kind.WHO, Kind.WHAT):
            return True
    names = [term for term in roles.patient if term.proper]
    if not names:
        return False
    if statement.nominal:
        owned = any(
            argument.entity_id or any(name.type != "person" for name in names_in(sentence, core(argument)))
            for argument in statement.others
        )
        return owned and not any(stands_for(term, sentence, statement.others) for term in names)
    named = any(argument.kind == "name" for argument in direct)
    return named and not any(stands_for(term, sentence, direct) for term in names)


def _features(question: Question, roles: Roles, sentence: Sentence, statement: Statement) -> Features:
    def found(term: Term, arguments: Sequence[Argument]) -> float:
        return (
            1.0
            if term.spans_in(f"{statement.wording}; {statement.time or ''}")
            else stands_for(term, sentence, arguments)
        )

    agent_fit = max((stands_for(term, sentence, [statement.agent]) for term in roles.agent), default=1.0)
    others_fit = {term: found(term, statement.others) for term in roles.others}
    unasked = _unasked(question, statement)
    truths = {
        "stated": True,
        "other_agent": not agent_fit and statement.agent is not None,
        "no_agent": not agent_fit and statement.agent is None,
        "part_of_agent": agent_fit == WITHIN,
        "name_missing": any(term.proper and not fit for term, fit in others_fit.items()),
        "office_within" if statement.nominal else "others_within": WITHIN in others_fit.values(),
        "other_object": _has_other_object(roles.patient, sentence, statement),
        "all_in_clause": all(found(term, statement.arguments) for term in [*roles.agent, *roles.others]),
        "hedged": _is_hedged(question, statement),
        "from_noun": statement.from_noun,
        "fact": statement.fact_id is not None,
        "reworded": statement.reworded,
        "ended": statement.nominal and statement.past and not question.past,
        "passing_office": unasked & QUALIFIERS and not question.of_any_time,
        "other_office": unasked - QUALIFIERS,
    }
    missing = 1 - share(roles.others, {term: float(fit > 0) for term, fit in others_fit.items()})
    return {name: float(bool(truth)) for name, truth in truths.items()} | {
        "others_missing": missing,
        "reports": math.log(statement.reports) / 3 * (not missing),
    }


def _has_other_object(patient: list[Term], sentence: Sentence, statement: Statement) -> bool:
    """Whether the verb's own object, or what the office is of, is something else than the question's."""
    if statement.nominal:
        owners = [argument for argument in statement.others if argument.preposition and argument.entity_id]
        return bool(patient and owners) and not any(
            stands_for(term, sentence, owners) == 1 for term in patient
        )
    direct = _own_objects(statement)
    return bool(patient and direct) and not any(stands_for(term, sentence, direct) for term in patient)


def _unasked(question: Question, statement: Statement) -> set[str]:
    """The words of an office that the question does not have: `deputy`, `former`, `finance`."""
    if not statement.nominal:
        return set()
    noun = statement.others[0].phrase if statement.others and not statement.others[0].preposition else ""
    words = set(re.findall(r"[a-z]+", f"{statement.wording} {noun}".lower())) & (LESSER | QUALIFIERS)
    words.update((statement.qualifier or "").split())
    # A question for a leader has all of "prime minister".
    if not any(
        (0, len(statement.predicate)) in term.spans_in(statement.predicate) for term in question.terms
    ):
        words.update(statement.predicate.split()[:-1])
    return {
        word
        for word in words - FUNCTION_WORDS
        if word not in question.words and not any(term.spans_in(word) for term in question.terms)
    }
