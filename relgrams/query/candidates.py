"""What each sentence offers as an answer to a question, with the features by which it is weighed."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from relgrams.english.folding import is_acronym
from relgrams.english.lexicon import MUTUAL, SAYING
from relgrams.english.nouns import class_of, is_region
from relgrams.english.numbers import CARDINALS, PLURAL_SCALES, SCALES
from relgrams.english.questions import KINDS_OF_NAME, LOCATED, PLACE_PREPOSITIONS
from relgrams.query.fits import Features, Fit, core, fit_of, likeness, match, names_in, share
from relgrams.query.questions import Kind, Question
from relgrams.query.search import OPENING
from relgrams.query.statements import Name, Place, Sentence, Statement
from relgrams.query.terms import Term

Span = tuple[int, int]

NAME_KINDS = {"person", "organization", "place"}
LONGEST_ANSWER = 80
NEAR = 40
"""In characters: the distance at which a word is half as near as it can be."""

_NUMBER_WORD = "|".join(sorted([*CARDINALS, *SCALES, *PLURAL_SCALES], key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.,:/-])(?P<sign>(?:US)?[$£€¥] ?)?(?:\d+(?:[,.]\d+)*(?:bn|m|k)?|{_NUMBER_WORD})"
    rf"(?:(?:[ -]| of )(?:{_NUMBER_WORD}))*\b(?![:/]\d|-year-old)"
    r"(?P<unit> ?%| per ?cent| (?:dollar|euro|pound|yuan)s?)?",
    re.IGNORECASE,
)
_DURATION = re.compile(r"[ -](?:minute|hour|day|week|month|year|decade)s?\b")
_MODIFIERS = re.compile(r"[ -](?:(?!and |or )[A-Za-z.-]+ ){0,3}")


@dataclass(frozen=True)
class Candidate:
    answer: str
    place: Place
    features: Features = field(hash=False)
    entity_id: int | None = None
    attribution: str | None = None
    fact_id: int | None = None


@dataclass(frozen=True)
class Incident:
    dates: tuple[date, date] | None
    place_id: int | None


def candidates(
    question: Question,
    terms: Sequence[Term],
    sentence: Sentence,
    incidents: Mapping[tuple[str, int], Incident],
) -> Iterator[Candidate]:
    """`terms` are in the order of the sentence's strengths. `incidents` are by `doc_id` and trigger."""
    strengths = dict(zip(terms, sentence.strengths, strict=True))
    for statement in sentence.statements:  # a pronoun may stand for a name
        for argument in statement.arguments:
            strengths |= {term: 1.0 for term in terms if argument.entity_id in term.entity_ids}
    shared = {
        f"kind_{question.kind}": 1.0,
        "in_sentence": share(question.terms, strengths),
        "in_article": sentence.in_article,
        "in_opening": sentence.in_opening,
        "early": 1 / (1 + sentence.place[1] / OPENING),
        "all_in_sentence": float(all(strengths[term] for term in question.terms)),
        "no_focus": 1 - share(question.focus, strengths),
        "name_elsewhere": float(any(term.proper and not strengths[term] for term in terms)),
        "no_predicate": float(
            bool(question.predicates) and not any(strengths[t] for t in question.predicates)
        ),
    }
    if question.kind is not Kind.SAID and any(_is_negated(term, sentence) for term in question.terms):
        # "Pleaded not guilty" is no negated clause, and no answer to "Who pleaded guilty?".
        sentence = replace(
            sentence, text="", names=[], statements=[s for s in sentence.statements if s.negated]
        )
    fits = [found for statement in sentence.statements if (found := fit_of(question, sentence, statement))]
    offer = {
        Kind.WHEN: lambda: _dates(question, sentence, fits, incidents),
        Kind.WHERE: lambda: _places(question, sentence, fits, incidents),
        Kind.HOW_MANY: lambda: _numbers(question, sentence, fits),
        Kind.WHETHER: lambda: _verdicts(fits),
        Kind.DESCRIPTION: lambda: _descriptions(question, sentence),
        Kind.SAID: lambda: _sayings(question, sentence),
    }.get(question.kind, lambda: _participants(question, sentence, fits))
    for candidate in offer():
        # A clause that leaves its doer out needs at least the doer's name in its sentence.
        if not (candidate.features.get("no_agent") and shared["name_elsewhere"]):
            yield replace(candidate, features=shared | candidate.features)


def _is_negated(term: Term, sentence: Sentence) -> bool:
    spans = term.spans_in(sentence.text)
    return bool(spans) and all(sentence.text.endswith("not ", 0, start) for start, _ in spans)


def _offered(fit: Fit, answer: str, features: Features, entity_id: int | None = None) -> Candidate:
    statement = fit.statement
    return Candidate(
        answer, statement.place, fit.features | features, entity_id, statement.attribution, statement.fact_id
    )


def _is_asked_of(question: Question, entity_id: int | None, text: str) -> bool:
    """Whether it only repeats a term of the question."""
    return any(
        entity_id in term.entity_ids or any(end == len(text) for _, end in term.spans_in(text))
        for term in question.terms
    )


def _kind_features(question: Question, type_: str | None, named: bool, text: str) -> Features:
    """How well a thing of this type suits the question's first words."""
    if question.focus:
        lemmas = question.focus[-1].lemmas
        wanted = {KINDS_OF_NAME.get(lemma) or class_of(lemma) for lemma in lemmas} & NAME_KINDS
        unfit = type_ not in wanted if wanted else type_ in ("person", "place", "time")
        if lemmas & {"country", "nation"}:
            unfit = unfit or not (
                is_region(text.removeprefix("the ")) or is_acronym(text.removeprefix("the "))
            )
        return {"unnamed": float(not named), "wrong_type": float(unfit)}
    if question.kind is Kind.WHO:
        unfit = type_ not in ("person", "organization") and (question.nominal or not named)
        return {
            "unnamed": float(not named),
            "wrong_type": float(unfit),
            "person": float(named and type_ == "person"),
        }
    return {
        "wrong_type": float(type_ == "time"),
        "what_person": float(type_ == "person" and "what" in question.words),
    }


def _participants(question: Question, sentence: Sentence, fits: list[Fit]) -> Iterator[Candidate]:
    if question.nominal and not question.predicates:
        yield from _occupants(question, sentence)
        return
    for fit in fits:
        for argument in fit.asked:
            vague = argument.kind != "name" and any(term.spans_in(argument.phrase) for term in question.focus)
            if (
                argument.kind == "pronoun"
                or vague
                or _is_asked_of(question, argument.entity_id, argument.phrase)
            ):
                continue
            wanted, given = question.stranded, argument.preposition
            expected = (
                fit.roles.asks_agent
                or given == wanted
                or (given == "with" and fit.statement.predicate in MUTUAL)
            )
            features = _kind_features(question, argument.type, argument.kind == "name", argument.phrase)
            features["other_preposition"] = float(not expected)
            whole = (
                question.kind is Kind.WHAT
                and not question.focus
                and argument.kind == "noun"
                and len(argument.text) < LONGEST_ANSWER
            )
            yield _offered(fit, argument.text if whole else argument.phrase, features, argument.entity_id)
    yield from _nearby_names(question, sentence, fits, lambda name: not name.demonym)


def _occupants(question: Question, sentence: Sentence) -> Iterator[Candidate]:
    """For "Who is in Lyon?", which has only a preposition."""
    for statement in sentence.statements:
        subject, there = statement.agent, [o for o in statement.others if o.preposition in question.words]
        plain = statement.predicate == "be" and not (statement.negated or statement.hedge)
        if plain and subject and subject.kind == "name" and match(question.terms[-1], sentence, there) == 1:
            features = {"stated": 1.0, "all_in_clause": 1.0}
            yield Candidate(
                subject.phrase,
                sentence.place,
                features,
                subject.entity_id,
                statement.attribution,
                statement.fact_id,
            )


def _distance(start: int, end: int, spans: Iterable[Span]) -> float:
    return min((max(first - end, start - last, 0) for first, last in spans), default=math.inf)


def _spans(term: Term, sentence: Sentence) -> list[Span]:
    """Where the sentence has a term, from the sentence's start."""
    ids = term.entity_ids | term.inner_places
    named = [(n.start - sentence.start, n.end - sentence.start) for n in sentence.names if n.entity_id in ids]
    return term.spans_in(sentence.text) + named


def _nearness(question: Question, spans: Mapping[Term, list[Span]], start: int, end: int) -> Features:
    """How near some words are to the question's predicate, and to all its terms."""
    marks = [span for term in question.predicates or question.terms for span in spans[term]]
    near = {term: NEAR / (NEAR + _distance(start, end, spans[term])) for term in question.terms}
    return {"near": NEAR / (NEAR + _distance(start, end, marks)), "near_all": share(question.terms, near)}


def _nearby_names(
    question: Question, sentence: Sentence, fits: list[Fit], suits: Callable[[Name], bool]
) -> Iterator[Candidate]:
    """Names that no clause ties to the predicate, in case the parser missed the tie."""
    spans = {term: _spans(term, sentence) for term in question.terms}
    marks = [span for term in question.predicates or question.terms for span in spans[term]]
    parsed = [s for s in sentence.statements if any(likeness(term, s) for term in question.predicates)]
    doubted = any(statement.negated or statement.hedge for statement in parsed)
    # The parser has given these their roles, and `fit_of` has judged those.
    taken = {argument.entity_id for s in parsed for argument in s.arguments if not argument.preposition}
    for name in filter(suits, sentence.names):
        start, end = name.start - sentence.start, name.end - sentence.start
        text = sentence.text[start:end]
        in_term = any(first <= start and end <= last for found in spans.values() for first, last in found)
        if in_term or name.entity_id in taken or _is_asked_of(question, name.entity_id, text):
            continue
        features = _nearness(question, spans, start, end)
        features["possessor"] = float(sentence.text.startswith(("'s", "’s"), end))
        features["parsed_otherwise"] = float(len(parsed) > len(fits) or any(fit.asked for fit in fits))
        features["hedged"] = float(doubted and not question.unreal)
        if question.kind is Kind.WHERE:
            located = bool((PLACE_PREPOSITIONS | {"of"}) & set(sentence.text[:start].lower().split()[-3:]))
            features |= {"located": float(located), "wrong_type": float(name.type != "place")}
        else:
            ahead = _distance(start, end, (span for span in marks if span[0] > start)) == _distance(
                start, end, marks
            )
            features |= _kind_features(question, name.type, True, text)
            features["beside_office"] = float(question.nominal and _distance(start, end, marks) <= 2)
            features["wrong_side"] = float(not question.nominal and ahead != question.blank_first)
        yield Candidate(text, sentence.place, features, name.entity_id)


def _places(
    question: Question, sentence: Sentence, fits: list[Fit], incidents: Mapping[tuple[str, int], Incident]
) -> Iterator[Candidate]:
    for fit in fits:
        for argument in fit.statement.others:
            if argument.preposition not in PLACE_PREPOSITIONS or argument.type in ("time", "number", "money"):
                continue
            features = {"located": 1.0, "unnamed": float(argument.kind != "name")}
            if not _is_asked_of(question, argument.entity_id, argument.phrase):
                unfit = float(argument.type not in ("place", "building"))
                yield _offered(fit, argument.phrase, features | {"wrong_type": unfit}, argument.entity_id)
            for name in names_in(sentence, core(argument)):
                if (
                    name.type == "place"
                    and not name.demonym
                    and not _is_asked_of(question, name.entity_id, "?")
                ):
                    yield _offered(fit, "", {"located": 1.0}, name.entity_id)
        incident = incidents.get((sentence.place[0], fit.statement.start or -1))
        if incident and incident.place_id and not _is_asked_of(question, incident.place_id, "?"):
            yield _offered(fit, "", {"incident": 1.0}, incident.place_id)
    if not question.predicates:
        yield from _whereabouts(question, sentence)
    yield from _nearby_names(
        question, sentence, fits, lambda name: name.type != "person" and not name.demonym
    )


def _whereabouts(question: Question, sentence: Sentence) -> Iterator[Candidate]:
    """For "Where is Mosul?", which has no predicate."""
    for statement in sentence.statements:
        subject, *others = statement.arguments
        located = statement.predicate.split()[-1] in LOCATED and not (statement.negated or statement.hedge)
        if located and match(question.terms[-1], sentence, [subject]) == 1:
            features = {"stated": 1.0, "all_in_clause": 1.0, "located": 1.0}
            for place in (other for other in others if other.preposition and other.type == "place"):
                yield Candidate(
                    place.phrase,
                    sentence.place,
                    features,
                    place.entity_id,
                    statement.attribution,
                    statement.fact_id,
                )


def _dates(
    question: Question, sentence: Sentence, fits: list[Fit], incidents: Mapping[tuple[str, int], Incident]
) -> Iterator[Candidate]:
    def vague(dates: tuple[date, date]) -> Features:
        return {"vague_date": float(dates[0] != dates[1])}

    for fit in fits:
        if dates := fit.statement.dates:
            yield _offered(fit, in_words(*dates), vague(dates))
        incident = incidents.get((sentence.place[0], fit.statement.start or -1))
        if incident and incident.dates:
            yield _offered(fit, in_words(*incident.dates), vague(incident.dates) | {"incident": 1.0})
    for statement in sentence.statements:
        if statement.dates and statement.fact_id is None:
            yield Candidate(in_words(*statement.dates), sentence.place, vague(statement.dates))


def in_words(first: date, last: date) -> str:
    """A day, a month or a year in ISO form, or else the range."""
    if first == last:
        return str(first)
    if first.day == 1 and first.year == last.year and (last + timedelta(1)).day == 1:
        if first.month == last.month:
            return f"{first:%Y-%m}"
        if (first.month, last.month) == (1, 12):
            return str(first.year)
    return f"{first} to {last}"


def _numbers(question: Question, sentence: Sentence, fits: list[Fit]) -> Iterator[Candidate]:
    text, measure = sentence.text, question.words[question.words.index("how") + 1]
    spans = {term: _spans(term, sentence) for term in question.terms}
    nouns = [start for term in question.focus[-1:] for start, _ in term.spans_in(text)]
    people = not question.focus or "people" in question.focus[-1].lemmas
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        if re.fullmatch(r"(19|20)\d\d", number[0]) or _is_asked_of(question, None, number[0]):
            continue
        duration, amount = _DURATION.match(text, end), bool(number["sign"] or number["unit"])
        suits = {"much": amount, "long": bool(duration)}.get(measure, not amount and not duration)
        counts = any(noun >= end and _MODIFIERS.fullmatch(text, end, noun) for noun in nouns)
        features = _nearness(question, spans, start, end) | {
            "counts_focus": float(counts or (suits and measure != "many")),
            "wrong_type": float(not suits and not counts),
            "percentage": float(bool(re.search("%|cent$", number[0]))),
            "after_name": float(
                bool(re.search(r"\s[A-Z][a-z]+\.? $", text[:start])) and not counts and not amount
            ),
        }
        answer = text[start : duration.end()] if duration and measure == "long" else number[0]
        # A clause about others is no slip of the parser.
        yield Candidate(answer, sentence.place, features | {"parsed_otherwise": float(bool(fits))})
        for fit in fits:
            for argument in fit.statement.arguments:
                if 0 <= sentence.start + start - argument.start < min(len(argument.text), NEAR):
                    of_people = {"counts_focus": 1.0} if people and argument.type == "person" else {}
                    yield _offered(fit, answer, features | of_people | {"near": 0.0, "near_all": 0.0})


def _verdicts(fits: list[Fit]) -> Iterator[Candidate]:
    """Only a clause that has every part of the question says yes or no."""
    doubts = ("other_agent", "no_agent", "name_missing", "other_object")
    for fit in fits:
        features, statement = fit.features, fit.statement
        if not (any(features[doubt] for doubt in doubts) or features["others_missing"] > 0.5):
            yield _offered(fit, "no" if statement.negated or statement.hedge == "denied" else "yes", {})


def _descriptions(question: Question, sentence: Sentence) -> Iterator[Candidate]:
    for statement in sentence.statements:
        subject = statement.agent and statement.agent.entity_id in question.terms[0].entity_ids
        if not (subject and statement.nominal and statement.others) or statement.negated or statement.hedge:
            continue
        what, *rest = statement.others
        if what.preposition is None and what.kind == "noun":
            whole = " ".join(
                [what.text, *(f"{other.preposition} {other.text}" for other in rest[:1] if other.preposition)]
            )
            text = re.sub(
                r"^(?:the|an?) ", "", whole if len(whole) < LONGEST_ANSWER else what.phrase, flags=re.I
            )
            features = {"stated": 1.0, "all_in_clause": 1.0, "bare_title": float(" " not in text)}
            yield Candidate(text, sentence.place, features, None, statement.attribution)


def _sayings(question: Question, sentence: Sentence) -> Iterator[Candidate]:
    """The sentence itself, if it gives the words of the one who is asked about."""
    roles = question.roles(question.predicates[0])
    ids = frozenset().union(*(term.entity_ids for term in roles.agent[-1:]))

    def speaks(statement: Statement) -> bool:
        if statement.predicate in SAYING and not statement.negated:
            return any(match(term, sentence, [statement.agent]) == 1 for term in roles.agent[-1:])
        return statement.speaker_id in ids

    quoted = bool(ids & sentence.speakers)
    topic = {term: float(bool(_spans(term, sentence))) for term in roles.others}
    on_topic = any(topic.values()) or not topic
    if sentence.text and on_topic and (quoted or any(map(speaks, sentence.statements))):
        features = {"stated": 1.0, "quoted": float(quoted), "others_missing": 1 - share(roles.others, topic)}
        # A quotation's own sentence need hold neither "said" nor the speaker's name.
        features |= {"no_predicate": 0.0, "name_elsewhere": 0.0}
        yield Candidate(" ".join(sentence.text.split()), sentence.place, features)
