"""One sentence as read for one question, and the candidate answers that it gives, with their features."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.folding import fold, is_acronym
from relgrams.english.nouns import class_of, is_region
from relgrams.english.questions import KINDS_OF_NAME
from relgrams.query.asking.fits import Fit, core, fit_of, likeness, names_in, stands_for
from relgrams.query.asking.questions import Kind, Question
from relgrams.query.asking.statements import Argument, Sentence, Statement
from relgrams.query.asking.surroundings import Features, Surroundings
from relgrams.query.search import OPENING
from relgrams.query.sources import SentenceKey
from relgrams.query.terms import Term, share

NAME_KINDS = {"person", "organization", "place"}
LONG_SENTENCE = 250
TELLING = 16
"""Terms of this weight in all hardly meet in a sentence by chance."""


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

    source: str | None = None
    """With no `statement`, who says so. As a statement's `attribution`."""

    @property
    def attribution(self) -> str | None:
        return self.statement.attribution if self.statement else self.source

    @property
    def key(self) -> int | str:
        return self.entity_id or fold(self.head or self.answer)


def _question_features(question: Question) -> Features:
    return {
        f"kind_{question.kind}": 1.0,
        "verbal": not question.nominal and question.kind is not Kind.HOW_MANY,
        "office": question.nominal and question.kind is Kind.WHO,
        "circumstantial": question.kind in (Kind.WHEN, Kind.WHERE, Kind.WHY, Kind.HOW),
        "latest": question.latest,
    }


class Reader:
    """One sentence, read for one question."""

    def __init__(self, question: Question, sentence: Sentence) -> None:
        self.question, self.sentence = question, sentence
        self.around = Surroundings(question, sentence)
        self.fits = [fit for one in sentence.statements if (fit := fit_of(question, sentence, one))]
        self.parsed = [s for s in sentence.statements if any(likeness(t, s) for t in question.predicates)]
        """The statements with the question's predicate, whether they fit or not."""
        self.shared = _question_features(question) | self._term_features() | self._setting_features()

    @cached_property
    def _strengths(self) -> Mapping[Term, float]:
        """How well the sentence has each term."""
        question, sentence = self.question, self.sentence
        ids = {argument.entity_id for statement in sentence.statements for argument in statement.arguments}
        named = {
            term: 1.0 for term in question.terms if ids & term.entity_ids
        }  # a pronoun may stand for a name
        # A release without wording has only what was extracted.
        extracted = {} if sentence.text else dict.fromkeys(question.predicates, float(bool(self.parsed)))
        return {**sentence.strengths, **named, **extracted}

    def _term_features(self) -> Features:
        """Which of the question's terms the sentence has, and its article."""
        question, sentence, terms, strengths = (
            self.question,
            self.sentence,
            self.question.terms,
            self._strengths,
        )
        in_article = sentence.in_article if sentence.text else strengths
        in_view = {term: max(strengths[term], sentence.in_headline[term]) for term in terms}
        rarest = max(terms, key=lambda term: term.weight)
        topic = [term for term in terms if term not in question.predicates]
        return {
            "in_sentence": share(terms, strengths),
            "in_article": share(terms, in_article),
            "in_opening": share(terms, sentence.in_opening),
            "in_headline": share(terms, sentence.in_headline),
            # Any report of violence may be "the attack", so the other words say which.
            "in_view": share((term for term in topic if not term.lemmas & EVENT_NOUNS.keys()), in_view),
            "all_in_sentence": all(strengths[term] for term in terms),
            "rarest_in_sentence": strengths[rarest],
            "rarest_absent": not in_article[rarest],
            "name_elsewhere": any(term.proper and not strengths[term] for term in terms),
            "topic_elsewhere": any(not (in_view[term] or sentence.in_opening[term]) for term in topic),
            "no_predicate": bool(question.predicates) and not any(strengths[t] for t in question.predicates),
            "by_chance": max(1 - sum(term.weight * strengths[term] for term in terms) / TELLING, 0),
            "names_apart": bool(sentence.text) and self.around.names_apart(),
            "side_by_side": self.around.side_by_side(),
        }

    def _setting_features(self) -> Features:
        """The sentence's place in its article, in the search and in time."""
        question, sentence = self.question, self.sentence
        return {
            "early": 1 / (1 + sentence.key[1] / OPENING),
            "overlong": min(max(len(sentence.text) / LONG_SENTENCE - 1, 0), 1),
            "against_best": sentence.against_best,
            "other_time": not (sentence.in_period or all(self._strengths[term] for term in question.period)),
            "years_old": min(sentence.days_old / 365, 3) * question.is_of_today,
            "weeks_old": min(sentence.days_old / 7, 8) / 8 * question.latest,
        }

    def other_holders(self) -> Iterator[int]:
        """The entities that hold the office that is asked about, but elsewhere, or formerly, or as a deputy."""
        fitting = [fit.statement for fit in self.fits]
        holders = (one.agent for one in self.parsed if one.nominal and one not in fitting)
        return (
            holder.entity_id for holder in holders if self.question.nominal and holder and holder.entity_id
        )

    def stated(self, fit: Fit, answer: str, features: Features, entity_id: int | None = None) -> Candidate:
        """From a clause or a fact that fits the question."""
        return Candidate(
            answer, self.sentence.key, self.shared | fit.features | features, entity_id, fit.statement
        )

    def unstated(self, answer: str, features: Features, entity_id: int | None = None) -> Candidate:
        """From words that no clause ties to the predicate."""
        doubted = any(statement.negated or statement.hedge for statement in self.parsed)
        parse = {
            "unstated": 1.0,
            "other_parse": len(self.parsed) > len(self.fits),
            "told_of_others": self._is_told_of_others,
            "done_by_others": bool(self.parsed) and not self.fits and self.question.names_subject,
            "other_answer": any(fit.asked for fit in self.fits),
            "hedged": doubted and not self.question.unreal,
        }
        return Candidate(
            answer, self.sentence.key, self.shared | parse | features, entity_id, source=self._source
        )

    @cached_property
    def _source(self) -> str | None:
        """Who is the source of a clause with the predicate, or else of any clause but a title."""
        clauses = self.parsed or [one for one in self.sentence.statements if not one.from_noun]
        return next((one.attribution for one in clauses if one.attribution is not None), None)

    @cached_property
    def _is_told_of_others(self) -> bool:
        """Whether the clauses with the question's predicate all lack the names that it asks about."""
        names = [term for term in self.question.terms if term.entity_ids]
        arguments = [argument for statement in self.parsed for argument in statement.arguments]
        tied = any(stands_for(term, self.sentence, arguments) for term in names)
        return bool(names and self.parsed) and not tied

    def plain(
        self, statement: Statement, answer: str, features: Features, entity_id: int | None = None
    ) -> Candidate:
        """From a statement that has all of a question with no predicate."""
        features = self.shared | {"stated": 1.0, "all_in_clause": 1.0} | features
        return Candidate(answer, self.sentence.key, features, entity_id, statement)

    def is_asked_of(self, entity_id: int | None, text: str = "") -> bool:
        """Whether it only repeats a term of the question."""
        terms = [*self.question.terms, *self.question.successors]
        return any(entity_id in term.entity_ids or term.ends(text) for term in terms)

    def standing(self, argument: Argument) -> Features:
        """Where an argument stands among the question's terms, and how well its type suits."""
        features = self._type_features(argument)
        if argument.end:  # a fact's arguments stand nowhere
            name = next(
                (n for n in names_in(self.sentence, argument) if n.entity_id == argument.entity_id), None
            )
            span = self.around.range((name or argument).start, (name or core(argument)).end)
            features |= self.around.features(span) | (self.around.description(span) if name else {})
            features["headlined"] = bool(name) and argument.phrase.split()[-1] in self.sentence.headline
        return features

    def _type_features(self, argument: Argument) -> Features:
        question, type_, named = self.question, argument.type, argument.kind == "name"
        if question.kind is Kind.WHERE:
            seat = type_ == "organization" and argument.preposition == "at"
            return {"unnamed": not named, "wrong_type": type_ not in ("place", "building") and not seat}
        if question.focus:
            lemmas, bare = question.focus[-1].lemmas, argument.phrase.removeprefix("the ")
            wanted = {KINDS_OF_NAME.get(lemma) or class_of(lemma) for lemma in lemmas} & NAME_KINDS
            unfit = type_ not in wanted if wanted else type_ in ("person", "place", "time")
            if lemmas & {"country", "nation", "state"}:
                unfit = unfit or not (is_region(bare) or is_acronym(bare))
            elif lemmas & {"city", "town"}:
                unfit = unfit or is_region(bare)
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

    def is_among(self, term: Term, arguments: list[Argument]) -> bool:
        return stands_for(term, self.sentence, arguments) == 1
