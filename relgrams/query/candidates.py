"""What each sentence offers as an answer to a question, with the features by which it is weighed.

A candidate is an argument of a clause that fits the question, or else any name, phrase, number or date that the
sentence has, in case the parser missed the tie.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from relgrams.english.folding import fold, is_acronym
from relgrams.english.lexicon import MUTUAL, SAYING
from relgrams.english.nouns import class_of, is_region
from relgrams.english.numbers import CARDINALS, PLURAL_SCALES, SCALES
from relgrams.english.questions import KINDS_OF_NAME, LOCATED, MEASURES, PLACE_PREPOSITIONS, PREPOSITIONS
from relgrams.query.dates import Dates, in_iso
from relgrams.query.fits import Fit, core, fit_of, likeness, names_in, stands_for
from relgrams.query.questions import Kind, Question
from relgrams.query.search import OPENING
from relgrams.query.sources import SentenceKey
from relgrams.query.statements import Argument, Sentence, Statement
from relgrams.query.surroundings import Features, Surroundings
from relgrams.query.terms import Term, share

NAME_KINDS = {"person", "organization", "place"}
LONGEST_ANSWER = 80
COUNTED_WITHIN = 40
"""A number counts an argument if it is within so many characters of its start."""

_NUMBER_WORD = "|".join(sorted([*CARDINALS, *SCALES, *PLURAL_SCALES], key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.,:/-])(?P<sign>(?:US)?[$£€¥] ?)?(?:\d+(?:[,.]\d+)*(?:bn|m|k)?|{_NUMBER_WORD})"
    rf"(?:(?:[ -]| of )(?:{_NUMBER_WORD}))*\b(?![:/]\d)"
    r"(?P<unit> ?%| per ?cent| basis points| (?:dollar|euro|pound|yuan)s?)?",
    re.IGNORECASE,
)
_DURATION = re.compile(r"[ -](?:minute|hour|day|week|month|year|decade)s?\b")
_MODIFIERS = re.compile(r"[ -](?:(?!and |or )[A-Za-z.-]+ ){0,3}")
_REST_OF_PHRASE = re.compile(
    r"[^;:()—–]{3,}?(?=[;:()—–]|[,.](?!\d)| (?:on|in|after|and|but|that|when|which|during) )"
)


_RULED_OUT = (
    ("described_as_lesser",),
    ("owner_elsewhere",),
    ("names_apart", "no_agent"),
    ("names_apart", "other_agent"),
    ("names_apart", "told_of_others"),
    ("unstated", "no_predicate", "verbal"),
    ("unstated", "no_predicate", "kind_who"),
    ("unnamed", "wrong_type", "kind_where"),
    ("unnamed_choice", "wants_name"),
)
"""A candidate with all the features of one of these would name someone wrongly more often than not."""


@dataclass(frozen=True)
class Candidate:
    answer: str
    sentence: SentenceKey
    features: Features
    entity_id: int | None = None
    statement: Statement | None = None
    """The clause or the fact that gives it, if one does."""
    head: str = ""
    """Its main noun, if it is no name. Candidates with one head give one answer."""

    @property
    def key(self) -> int | str:
        return self.entity_id or fold(self.head or self.answer)


def candidates(question: Question, sentence: Sentence) -> Iterator[Candidate]:
    reader = _Reader(question, sentence)
    offers = {
        Kind.WHO: reader.participants,
        Kind.WHAT: reader.things,
        Kind.WHEN: reader.dates,
        Kind.WHERE: reader.places,
        Kind.HOW_MANY: reader.numbers,
        Kind.WHETHER: reader.verdicts,
        Kind.DESCRIPTION: reader.descriptions,
        Kind.SAID: reader.sayings,
    }
    # "Pleaded not guilty" is no negated clause, and no answer to "Who pleaded guilty?".
    if question.kind in (Kind.SAID, Kind.WHETHER) or not reader.around.follows("not"):
        yield from filter(_is_possible, offers[question.kind]())


def _is_possible(candidate: Candidate) -> bool:
    return not any(all(map(candidate.features.get, together)) for together in _RULED_OUT)


def _head(argument: Argument) -> str:
    return argument.phrase.split(" of ")[0].rpartition(" ")[2] if argument.kind == "noun" else ""


class _Reader:
    """One sentence, read for one question."""

    def __init__(self, question: Question, sentence: Sentence) -> None:
        self.question, self.sentence = question, sentence
        self.around = Surroundings(question, sentence)
        self.fits = [fit for stated in sentence.statements if (fit := fit_of(question, sentence, stated))]
        self.parsed = [s for s in sentence.statements if any(likeness(t, s) for t in question.predicates)]
        """The statements with the question's predicate, whether they fit or not."""
        self.shared = self._sentence_features()

    def _sentence_features(self) -> Features:
        question, sentence, terms = self.question, self.sentence, self.question.terms
        strengths = dict(sentence.strengths)
        ids = {argument.entity_id for statement in sentence.statements for argument in statement.arguments}
        strengths |= {term: 1.0 for term in terms if ids & term.entity_ids}  # a pronoun may stand for a name
        rarest = max(terms, key=lambda term: term.weight)
        absent = [term for term in terms if term.proper and not strengths[term]]
        return {
            "verbal": not question.nominal and question.kind is not Kind.HOW_MANY,
            "owner_elsewhere": bool(absent) and question.nominal and question.kind is Kind.WHO,
            "word_elsewhere": any(not (strengths[t] or t.proper or t in question.predicates) for t in terms),
            "names_apart": self.around.names_apart(),
            "loose_name": any(term.proper and 0 < strengths[term] < 1 for term in terms),
            f"kind_{question.kind}": 1.0,
            "in_sentence": share(terms, strengths),
            "in_article": share(terms, sentence.in_article),
            "in_opening": share(terms, sentence.in_opening),
            "in_headline": share(terms, sentence.in_headline),
            "all_in_sentence": all(strengths[term] for term in terms),
            "all_in_article": all(sentence.in_article[term] for term in terms),
            "rarest_in_sentence": strengths[rarest],
            "bonds": self.around.bonds(),
            "early": 1 / (1 + sentence.key[1] / OPENING),
            "against_best": sentence.against_best,
            "no_focus": 1 - share(question.focus, strengths),
            "name_elsewhere": bool(absent),
            "no_predicate": bool(question.predicates) and not any(strengths[t] for t in question.predicates),
        }

    def _stated(self, fit: Fit, answer: str, features: Features, id: int | None = None) -> Candidate:
        return Candidate(answer, self.sentence.key, self.shared | fit.features | features, id, fit.statement)

    def _unstated(self, answer: str, features: Features, entity_id: int | None = None) -> Candidate:
        doubted = any(statement.negated or statement.hedge for statement in self.parsed)
        parse = {
            "unstated": 1.0,
            "other_parse": len(self.parsed) > len(self.fits),
            "told_of_others": self._is_told_of_others,
            "other_answer": any(fit.asked for fit in self.fits),
            "hedged": doubted and not self.question.unreal,
        }
        return Candidate(answer, self.sentence.key, self.shared | parse | features, entity_id)

    @cached_property
    def _is_told_of_others(self) -> bool:
        """Whether the clauses with the question's predicate all lack the names that it asks about."""
        names = [term for term in self.question.terms if term.entity_ids]
        arguments = [argument for statement in self.parsed for argument in statement.arguments]
        tied = any(stands_for(term, self.sentence, arguments) for term in names)
        return bool(names and self.parsed) and not tied

    def _plain(
        self, statement: Statement, answer: str, features: Features, id: int | None = None
    ) -> Candidate:
        """From a statement that has all of a question with no predicate."""
        features = self.shared | {"stated": 1.0, "all_in_clause": 1.0} | features
        return Candidate(answer, self.sentence.key, features, id, statement)

    def _is_asked_of(self, entity_id: int | None, text: str = "") -> bool:
        """Whether it only repeats a term of the question."""
        return any(entity_id in term.entity_ids or term.ends(text) for term in self.question.terms)

    def _standing(self, argument: Argument) -> Features:
        """Where an argument stands among the question's terms, and how well its type suits."""
        features = self._type_features(argument)
        if argument.end:  # a fact's arguments stand nowhere
            name = next(
                (n for n in names_in(self.sentence, argument) if n.entity_id == argument.entity_id), None
            )
            span = self.around.range((name or argument).start, (name or core(argument)).end)
            features |= self.around.features(span) | (self.around.description(span) if name else {})
            features["within_name"] = bool(name) and self.around.adjoins_term(span)
            features["headlined"] = bool(name) and argument.phrase.split()[-1] in self.sentence.headline
        return features

    def _type_features(self, argument: Argument) -> Features:
        question, type_, named = self.question, argument.type, argument.kind == "name"
        if question.kind is Kind.WHERE:
            return {"unnamed": not named, "wrong_type": type_ not in ("place", "building")}
        if question.focus:
            lemmas, bare = question.focus[-1].lemmas, argument.phrase.removeprefix("the ")
            wanted = {KINDS_OF_NAME.get(lemma) or class_of(lemma) for lemma in lemmas} & NAME_KINDS
            unfit = type_ not in wanted if wanted else type_ in ("person", "place", "time")
            if lemmas & {"country", "nation", "state"}:
                unfit = unfit or not (is_region(bare) or is_acronym(bare))
            return {
                "unnamed_choice": not named,
                "wants_name": bool(wanted),
                "wrong_type": unfit,
                "right_type": type_ in wanted and not unfit,
            }
        if question.kind is Kind.WHO:
            unfit = type_ not in ("person", "organization") and (question.nominal or not named)
            return {
                "unnamed": not named,
                "indefinite": not named and not re.search(r"(?<!^)[A-Z]", argument.phrase),
                "wrong_type": unfit,
                "person": named and type_ == "person",
                "place_for_who": type_ == "place",
            }
        asks_thing = "what" in question.words
        return {
            "wrong_type": type_ == "time",
            "what_person": asks_thing and type_ == "person",
            "thing": not named,
        }

    def _asked_arguments(self) -> Iterator[Candidate]:
        question = self.question
        for fit in self.fits:
            for argument in fit.asked:
                vague = argument.kind != "name" and any(t.spans_in(argument.phrase) for t in question.focus)
                if (
                    argument.kind == "pronoun"
                    or vague
                    or self._is_asked_of(argument.entity_id, argument.phrase)
                ):
                    continue
                mutual = argument.preposition == "with" and fit.statement.predicate in MUTUAL
                expected = fit.roles.asks_agent or argument.preposition == question.stranded or mutual
                features = self._standing(argument) | {"other_preposition": not expected}
                offer = self._stated(fit, self._worded(argument), features, argument.entity_id)
                yield replace(offer, head=_head(argument))

    def _worded(self, argument: Argument) -> str:
        whole = self.question.kind is Kind.WHAT and not self.question.focus and argument.kind == "noun"
        return argument.text if whole and len(argument.text) < LONGEST_ANSWER else argument.phrase

    def _other_names(self) -> Iterator[tuple[Argument, Features]]:
        """The names that no clause has tied to the predicate. `fit_of` has judged the others."""
        tied = {
            argument.entity_id
            for statement in self.parsed
            for argument in statement.arguments
            if (not argument.preposition and not statement.from_noun) or statement.nominal
        }
        for name in self.sentence.names:
            text = self.sentence.text[name.start : name.end]
            repeats = self.around.is_term(self.around.range(name.start, name.end))
            if text and not (repeats or name.entity_id in tied or self._is_asked_of(name.entity_id, text)):
                argument = Argument(text, text, name.entity_id, name.type, "name", name.start, name.end)
                yield (
                    argument,
                    self._standing(argument) | {"demonym": name.demonym and not self.question.focus},
                )

    def participants(self) -> Iterator[Candidate]:
        if self.question.nominal and not (self.question.predicates or self.question.focus):
            yield from self._occupants()
            return
        yield from self._asked_arguments()
        for name, features in self._other_names():
            yield self._unstated(name.text, features, name.entity_id)

    def things(self) -> Iterator[Candidate]:
        yield from self.participants()
        question = self.question
        if any(term.lemmas & MEASURES for term in [*question.focus, *question.predicates]):
            yield from self.numbers()
        elif not question.focus:
            yield from self._completions()

    def _completions(self) -> Iterator[Candidate]:
        """The words that go on from the predicate, or from the question's last preposition after it."""
        text, link = self.sentence.text, self.question.stranded or "is|was" * self.question.nominal
        onward = re.compile(rf"(?: [\w'’-]+){{0,5}}? (?:{link}) " if link else " ")
        for _, end in (span for term in self.question.predicates for span in term.spans_in(text)):
            if (lead := onward.match(text, end)) and (rest := _REST_OF_PHRASE.match(text, lead.end())):
                loose = rest[0].split()[0] in PREPOSITIONS if rest[0].strip() else True
                if not loose and len(rest[0]) < LONGEST_ANSWER and not self._is_asked_of(None, rest[0]):
                    features = self.around.features(self.around.range(*rest.span()))
                    yield self._unstated(rest[0], features | {"completion": 1.0, "thing": 1.0})

    def _occupants(self) -> Iterator[Candidate]:
        """For "Who is in Lyon?", which has only a preposition."""
        for statement in self.sentence.statements:
            subject = statement.agent
            there = [other for other in statement.others if other.preposition in self.question.words]
            plain = statement.predicate == "be" and not (statement.negated or statement.hedge)
            if plain and subject and subject.kind == "name" and self._is(self.question.terms[-1], there):
                yield self._plain(statement, subject.phrase, {}, subject.entity_id)

    def _is(self, term: Term, arguments: list[Argument]) -> bool:
        return stands_for(term, self.sentence, arguments) == 1

    def places(self) -> Iterator[Candidate]:
        for fit in self.fits:
            for argument in fit.statement.others:
                if argument.preposition in PLACE_PREPOSITIONS and argument.type not in (
                    "time",
                    "number",
                    "money",
                ):
                    yield from self._places_in(fit, argument)
            incident = self.sentence.incidents.get(fit.statement.start)
            if incident and incident.place_id and not self._is_asked_of(incident.place_id):
                yield self._stated(fit, "", {"incident": 1.0}, incident.place_id)
        if not self.question.predicates:
            yield from self._whereabouts()
        for name, features in self._other_names():
            if name.type != "person":
                ahead = self.around.words[: self.around.range(name.start, name.end)[0]]
                located = bool((PLACE_PREPOSITIONS | {"of"}) & set(ahead[-3:]))
                yield self._unstated(
                    name.text, features | {"located": located, "wrong_side": 0}, name.entity_id
                )

    def _places_in(self, fit: Fit, argument: Argument) -> Iterator[Candidate]:
        inner = [
            argument._replace(
                phrase=self.sentence.text[name.start : name.end] or "?", entity_id=name.entity_id
            )._replace(type="place", kind="name")
            for name in names_in(self.sentence, core(argument))
            if name.type == "place" and not name.demonym and name.entity_id != argument.entity_id
        ]
        for place in [argument, *inner]:
            if not self._is_asked_of(place.entity_id, place.phrase):
                features = self._standing(place) | {"located": 1.0, "wrong_side": 0.0}
                yield self._stated(fit, place.phrase, features, place.entity_id)

    def _whereabouts(self) -> Iterator[Candidate]:
        """For "Where is Mosul?", which has no predicate."""
        for statement in self.sentence.statements:
            subject, *others = statement.arguments
            located = statement.predicate.split()[-1] in LOCATED and not (
                statement.negated or statement.hedge
            )
            if located and self._is(self.question.terms[-1], [subject]):
                for place in (other for other in others if other.preposition and other.type == "place"):
                    yield self._plain(statement, place.phrase, {"located": 1.0}, place.entity_id)

    def dates(self) -> Iterator[Candidate]:
        published = self.sentence.date
        for fit in self.fits:
            if dates := fit.statement.dates:
                yield self._stated(fit, in_iso(dates), self._date_features(dates, fit.statement.time))
            incident = self.sentence.incidents.get(fit.statement.start)
            if incident and incident.dates:
                features = self._date_features(incident.dates) | {"incident": 1.0}
                yield self._stated(fit, in_iso(incident.dates), features)
        dated = [s for s in self.sentence.statements if s.dates and s.fact_id is None]
        for statement in dated:
            assert statement.dates
            features = self._date_features(statement.dates, statement.time)
            yield self._unstated(in_iso(statement.dates), features | {"other_answer": 0.0})
        # "Walcott has died", at the head of an article, was that day's news.
        if published and not dated and self.sentence.key[1] < OPENING:
            for fit in (fit for fit in self.fits if not (fit.statement.fact_id or fit.statement.from_noun)):
                yield self._stated(fit, str(published), {"day_of_report": 1.0})

    def _date_features(self, dates: Dates, written: str | None = None) -> Features:
        published = self.sentence.date or date.max
        features: Features = {
            "vague_date": dates[0] != dates[1],
            "wrong_tense": dates[0] > published if self.question.past else dates[1] < published,
            "relative_day": written is not None
            and written.lower().startswith(("to", "yester", "last", "this")),
        }
        if written and (start := self.sentence.text.find(written)) >= 0:
            features |= self.around.features(self.around.range(start, start + len(written)))
        return features | {"wrong_side": 0.0}

    def numbers(self) -> Iterator[Candidate]:
        question, text, measure = self.question, self.sentence.text, self.question.measure
        nouns = [start for term in question.focus[-1:] for start, _ in term.spans_in(text)]
        people = measure == "many" and (not question.focus or "people" in question.focus[-1].lemmas)
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            if re.fullmatch(r"(19|20)\d\d", number[0]) or self._is_asked_of(None, number[0]):
                continue
            duration, amount = _DURATION.match(text, end), bool(number["sign"] or number["unit"])
            age = text.startswith("-year-old", end) or bool(
                re.search(r"(?:[a-z],|age of|aged|at) $", text[:start])
            )
            age = (
                age
                and number[0].isdecimal()
                and (text.startswith(("-year-old", ",", "."), end) or measure == "old")
            )
            kind = "old" if age else "much" if amount else "long" if duration else "many"
            counts = not age and any(noun >= end and _MODIFIERS.fullmatch(text, end, noun) for noun in nouns)
            features = self.around.features(self.around.range(start, end)) | {
                "number": 1.0,
                "wrong_side": 0.0,
                "counts_focus": counts or (kind == measure != "many"),
                "wrong_type": kind != measure and not counts,
                "percentage": bool(re.search("%|cent$", number[0])) and question.kind is Kind.HOW_MANY,
                "of_a_total": text.endswith(("out of ", "of the "), 0, start),
                "after_name": bool(re.search(r"\s[A-Z][a-z]+\.? $", text[:start]))
                and not counts
                and not amount,
            }
            answer = text[start : duration.end()] if duration and measure == "long" else number[0]
            yield self._unstated(answer, features | {"other_answer": bool(self.fits) and measure == "many"})
            for fit in self.fits:
                for argument in fit.statement.arguments:
                    if 0 <= start - argument.start < min(len(argument.text), COUNTED_WITHIN):
                        of_people = {"counts_focus": 1.0} if people and argument.type == "person" else {}
                        yield self._stated(fit, answer, features | of_people)

    def verdicts(self) -> Iterator[Candidate]:
        """Only a clause that has every part of the question says yes or no."""
        doubts = ("other_agent", "no_agent", "name_missing", "other_object")
        for fit in self.fits:
            denied = fit.statement.negated or fit.statement.hedge == "denied"
            whole = not any(map(fit.features.get, doubts)) and fit.features["others_missing"] <= 0.5
            if whole and (denied or not self.around.follows("not")):
                yield self._stated(fit, "no" if denied else "yes", {"denial": denied})

    def descriptions(self) -> Iterator[Candidate]:
        for statement in self.sentence.statements:
            subject = statement.agent and statement.agent.entity_id in self.question.terms[0].entity_ids
            if (
                not (subject and statement.nominal and statement.others)
                or statement.negated
                or statement.hedge
            ):
                continue
            what, *rest = statement.others
            if what.preposition is None and what.kind == "noun":
                whole = " ".join(
                    [what.text, *(f"{o.preposition} {o.text}" for o in rest[:1] if o.preposition)]
                )
                text = re.sub(r"(?i)^(?:the|an?) ", "", whole if len(whole) < LONGEST_ANSWER else what.phrase)
                features = {"bare_title": " " not in text, "right_type": what.type == "person"}
                features |= {"from_noun": statement.from_noun, "indefinite": what.phrase.endswith("s")}
                yield replace(self._plain(statement, text, features), head=_head(what))

    def sayings(self) -> Iterator[Candidate]:
        """The sentence itself, if it gives the words of the one who is asked about."""
        roles = self.question.roles(self.question.predicates[0])
        ids = frozenset().union(*(term.entity_ids for term in roles.agent[-1:]))

        def speaks(statement: Statement) -> bool:
            if statement.predicate in SAYING and not statement.negated and statement.agent:
                return any(self._is(term, [statement.agent]) for term in roles.agent[-1:])
            return statement.speaker_id in ids

        quoted = bool(ids & self.sentence.speakers)
        topic = {term: float(bool(self.around.places[term])) for term in roles.others}
        on_topic = any(topic.values()) or not topic
        if self.sentence.text and on_topic and (quoted or any(map(speaks, self.sentence.statements))):
            features = {"stated": 1.0, "quoted": quoted, "others_missing": 1 - share(roles.others, topic)}
            # A quotation's own sentence need hold neither "said" nor the speaker's name.
            features |= {"no_predicate": 0.0, "name_elsewhere": 0.0}
            yield Candidate(" ".join(self.sentence.text.split()), self.sentence.key, self.shared | features)
