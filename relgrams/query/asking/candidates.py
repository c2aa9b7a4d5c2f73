"""What a sentence offers as an answer to each kind of question.

A candidate is an argument of a clause that fits the question, or else any name, phrase, number or date that the
sentence has, in case the parser missed the tie.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from relgrams.english.lexicon import MUTUAL, SAYING
from relgrams.english.questions import LOCATED, PLACE_PREPOSITIONS, PREPOSITIONS
from relgrams.query.asking.circumstances import explanations, happenings
from relgrams.query.asking.fits import core, names_in
from relgrams.query.asking.quantities import dates, numbers
from relgrams.query.asking.questions import Kind
from relgrams.query.asking.reader import Candidate, Reader
from relgrams.query.asking.statements import Argument, Name, Statement
from relgrams.query.terms import share

LONGEST_ANSWER = 80
_REST_OF_PHRASE = re.compile(
    r"[^;:()—–]{3,}?(?=[;:()—–]|[,.](?!\d)| (?:on|in|after|and|but|that|when|which|during) )"
)


_RULED_OUT = (
    ("described_as_lesser",),
    ("rarest_absent", "topic_elsewhere"),
    ("office", "name_elsewhere", "topic_elsewhere"),
    ("office", "other_time"),
    ("circumstantial", "done_by_others"),
)
"""A candidate with all the features of one of these is about something else, whatever its other merits."""


def candidates(reader: Reader) -> Iterator[Candidate]:
    question = reader.question
    # "Pleaded not guilty" is no negated clause, and no answer to "Who pleaded guilty?".
    if question.kind in (Kind.SAID, Kind.WHETHER) or not reader.around.follows("not"):
        for candidate in _OFFERS[question.kind](reader):
            if not any(all(map(candidate.features.get, together)) for together in _RULED_OUT):
                yield candidate


def _participants(reader: Reader) -> Iterator[Candidate]:
    question = reader.question
    if question.nominal and not (question.predicates or question.focus):
        yield from _occupants(reader)
        return
    yield from _asked_arguments(reader)
    for name in _untied_names(reader):
        argument = _as_argument(reader, name)
        features = reader.standing(argument) | {"demonym": name.demonym and not question.focus}
        # The parser found the office's holder, and this name has no such title.
        if (
            not (question.kind is Kind.WHO and question.nominal and question.blank_first and reader.parsed)
            or features["described_by_office"]
        ):
            yield reader.unstated(argument.text, features, name.entity_id)


def _asked_arguments(reader: Reader) -> Iterator[Candidate]:
    question = reader.question
    asked = [(fit, argument) for fit in reader.fits for argument in fit.asked]
    for fit, argument in asked:
        vague = argument.kind != "name" and any(term.spans_in(argument.phrase) for term in question.focus)
        if argument.kind == "pronoun" or vague or reader.is_asked_of(argument.entity_id, argument.phrase):
            continue
        mutual = argument.preposition == "with" and fit.statement.predicate in MUTUAL
        expected = fit.roles.asks_agent or argument.preposition == question.stranded or mutual
        features = reader.standing(argument) | {"other_preposition": not expected}
        whole = question.kind is Kind.WHAT and not question.focus and argument.kind == "noun"
        words = argument.text if whole and len(argument.text) < LONGEST_ANSWER else argument.phrase
        if words:
            yield replace(reader.stated(fit, words, features, argument.entity_id), head=_head(argument))


def _head(argument: Argument) -> str:
    return argument.phrase.split(" of ")[0].rpartition(" ")[2] if argument.kind == "noun" else ""


def _untied_names(reader: Reader) -> Iterator[Name]:
    """The names that no clause has tied to the predicate. `fit_of` has judged the others."""
    tied = {
        argument.entity_id
        for statement in reader.parsed
        for argument in statement.arguments
        if statement.nominal or not (argument.preposition or statement.from_noun)
    }
    for name in reader.sentence.names:
        text = reader.sentence.text[name.start : name.end]
        repeats = reader.around.is_term(reader.around.range(name.start, name.end))
        if text and not (repeats or name.entity_id in tied or reader.is_asked_of(name.entity_id, text)):
            yield name


def _as_argument(reader: Reader, name: Name) -> Argument:
    text = reader.sentence.text[name.start : name.end] or "?"  # a release may leave the wording out
    return Argument(text, text, name.entity_id, name.type, "name", name.start, name.end)


def _things(reader: Reader) -> Iterator[Candidate]:
    yield from _participants(reader)
    if not reader.question.focus:
        yield from _completions(reader)


def _completions(reader: Reader) -> Iterator[Candidate]:
    """The words that go on from the predicate, or from the question's last preposition after it."""
    question, text = reader.question, reader.sentence.text
    link = question.stranded or "is|was" * question.nominal
    onward = re.compile(rf"(?: [\w'’-]+){{0,5}}? (?:{link}) " if link else " ")
    for _, end in (span for term in question.predicates for span in term.spans_in(text)):
        lead = onward.match(text, end)
        rest = lead and _REST_OF_PHRASE.match(text, lead.end())
        if not rest or len(rest[0]) >= LONGEST_ANSWER or rest[0].partition(" ")[0] in {*PREPOSITIONS, ""}:
            continue
        if not reader.is_asked_of(None, rest[0]):
            features = reader.around.features(reader.around.range(*rest.span()))
            yield reader.unstated(rest[0], features | {"completion": 1.0, "thing": 1.0})


def _plain_statements(reader: Reader) -> Iterator[Statement]:
    return (one for one in reader.sentence.statements if not (one.negated or one.hedge))


def _occupants(reader: Reader) -> Iterator[Candidate]:
    """For "Who is in Lyon?", which has only a preposition."""
    question = reader.question
    for statement in _plain_statements(reader):
        subject = statement.agent
        there = [other for other in statement.others if other.preposition in question.words]
        named = statement.predicate == "be" and subject and subject.kind == "name"
        if subject and named and reader.is_among(question.terms[-1], there):
            yield reader.plain(statement, subject.phrase, {}, subject.entity_id)


def _places(reader: Reader) -> Iterator[Candidate]:
    for fit in reader.fits:
        for place in _places_of(reader, fit.statement):
            if not reader.is_asked_of(place.entity_id, place.phrase):
                yield reader.stated(
                    fit, place.phrase, reader.standing(place) | {"located": 1.0}, place.entity_id
                )
        incident = reader.sentence.incidents.get(fit.statement.start)
        if incident and incident.place_id and not reader.is_asked_of(incident.place_id):
            yield reader.stated(fit, "", {"incident": 1.0}, incident.place_id)
    if not reader.question.predicates:
        yield from _whereabouts(reader)
    for name in (name for name in _untied_names(reader) if name.type != "person" and not name.demonym):
        ahead = reader.around.words[: reader.around.range(name.start, name.end)[0]]
        located = bool((PLACE_PREPOSITIONS | {"of"}) & set(ahead[-3:]))
        argument = _as_argument(reader, name)
        features = reader.standing(argument) | {"located": located}
        yield reader.unstated(argument.text, features, name.entity_id)


def _places_of(reader: Reader, statement: Statement) -> Iterator[Argument]:
    """Its arguments that say where, and the places named within those: "a hotel in Kiev"."""
    for argument in statement.others:
        if argument.preposition in PLACE_PREPOSITIONS and argument.type not in ("time", "number", "money"):
            yield argument
            for name in names_in(reader.sentence, core(argument)):
                if name.type == "place" and not name.demonym and name.entity_id != argument.entity_id:
                    yield _as_argument(reader, name)


def _whereabouts(reader: Reader) -> Iterator[Candidate]:
    """For "Where is Mosul?", which has no predicate."""
    for statement in _plain_statements(reader):
        subject, *others = statement.arguments
        if statement.predicate.split()[-1] in LOCATED and reader.is_among(
            reader.question.terms[-1], [subject]
        ):
            for place in (other for other in others if other.preposition and other.type == "place"):
                yield reader.plain(statement, place.phrase, {"located": 1.0}, place.entity_id)


def _verdicts(reader: Reader) -> Iterator[Candidate]:
    """Only a clause that has every part of the question says yes or no."""
    doubts = ("other_agent", "no_agent", "name_missing", "other_object")
    for fit in reader.fits:
        denied = fit.statement.negated or fit.statement.hedge == "denied"
        whole = not any(map(fit.features.get, doubts)) and fit.features["others_missing"] <= 0.5
        if whole and (denied or not reader.around.follows("not")):
            verdict, claim = "no" if denied else "yes", fit.statement.attribution is not None
            words = f"{verdict}, some say" if claim else verdict
            yield replace(reader.stated(fit, words, {"claim": claim}), head=verdict)


def _descriptions(reader: Reader) -> Iterator[Candidate]:
    for statement in _plain_statements(reader):
        about = statement.agent and statement.agent.entity_id in reader.question.terms[0].entity_ids
        if not (about and statement.nominal and statement.others):
            continue
        what, *rest = statement.others
        if what.preposition is None and what.kind == "noun":
            whole = " ".join([what.text, *(f"{o.preposition} {o.text}" for o in rest[:1] if o.preposition)])
            text = re.sub(r"(?i)^(?:the|an?) ", "", whole if len(whole) < LONGEST_ANSWER else what.phrase)
            features = {
                "bare_title": float(" " not in text),
                "right_type": what.type == "person",
                "from_noun": statement.from_noun,
                "indefinite": what.phrase.endswith("s"),
            }
            yield replace(reader.plain(statement, text, features), head=_head(what))


def _sayings(reader: Reader) -> Iterator[Candidate]:
    """The sentence itself, if it gives the words of the one who is asked about."""
    sentence, roles = reader.sentence, reader.question.roles(reader.question.predicates[0])
    ids = frozenset().union(*(term.entity_ids for term in roles.agent[-1:]))

    def speaks(statement: Statement) -> bool:
        if statement.predicate in SAYING and not statement.negated and statement.agent:
            return any(reader.is_among(term, [statement.agent]) for term in roles.agent[-1:])
        return statement.speaker_id in ids

    quoted = bool(ids & sentence.speakers)
    topic = {term: float(bool(reader.around.places[term])) for term in roles.others}
    on_topic = any(topic.values()) or not topic
    if sentence.text and on_topic and (quoted or any(map(speaks, sentence.statements))):
        features = {"stated": 1.0, "others_missing": 1 - share(roles.others, topic)}
        # A quotation's own sentence need hold neither "said" nor the speaker's name.
        features |= {"no_predicate": 0.0, "name_elsewhere": 0.0}
        yield Candidate(" ".join(sentence.text.split()), sentence.key, reader.shared | features)


_OFFERS: dict[Kind, Callable[[Reader], Iterator[Candidate]]] = {
    Kind.WHO: _participants,
    Kind.WHAT: _things,
    Kind.WHEN: dates,
    Kind.WHERE: _places,
    Kind.HOW_MANY: numbers,
    Kind.WHETHER: _verdicts,
    Kind.DESCRIPTION: _descriptions,
    Kind.SAID: _sayings,
    Kind.WHY: explanations,
    Kind.HOW: explanations,
    Kind.HAPPENED: happenings,
}
