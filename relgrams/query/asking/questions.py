"""Parsing a question: what kind of answer it wants, which words may be its verb, and who does what to whom."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise, takewhile

import polars as pl

from relgrams.english.calendar import MONTH_NUMBERS
from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.inflection import listed_lemmas
from relgrams.english.nouns import class_of
from relgrams.english.questions import (
    AUXILIARIES,
    FORMS_OF_BE,
    FUTURE,
    LATEST,
    LIGHT_VERBS,
    MEASURES,
    NEGATIONS,
    PLANNING,
    PREPOSITIONS,
    SPEAKING,
    WH_WORDS,
)
from relgrams.english.titles import QUALIFIERS, TITLES
from relgrams.query.terms import Term

BLANK = "?"
FORMER = QUALIFIERS - {"outgoing", "acting", "interim", "caretaker", "incoming", "elect", "designate"}
_ORDER = re.compile(
    r"(?i:list|name) (?:all )?(?:the )?(?P<what>.+?)(?: (?P<link>who|that|which) (?P<rest>.+))?$"
)
_REWORDINGS = {
    r"^(?:please |(?:can|could) you )*(?:tell me|do you know),? (?=wh|how )": "",
    rf"^whose (.+?) ((?:{'|'.join(AUXILIARIES)}) .+?)\??$": r"Who \2 the \1 of",
    r"^what(?:['’]s| is| was) the name of ": "Who is ",
    r"^(?:in|at) (?:which|what) (?:city|town|place) ": "Where ",
    r"\bin charge of\b": "the head of",
    r"\b(?:take|takes|took|taken) place\b": "happen",
}
_YEAR = re.compile(r"(19|20)\d\d")
_HOW_MUCH = ("many", "much", "long", "old", "far", "big")


class Kind(StrEnum):
    WHO = "who"
    WHAT = "what"
    WHERE = "where"
    WHEN = "when"
    HOW_MANY = "how many"
    WHETHER = "whether"
    SAID = "said"
    DESCRIPTION = "description"
    WHY = "why"
    HOW = "how"
    HAPPENED = "happened"


class NotUnderstood(Exception):
    """Its message says what to ask instead."""


@dataclass(frozen=True)
class Roles:
    """Where a question puts its other terms, if one term is its predicate."""

    agent: list[Term]
    """The doer; of an office, its holder."""
    others: list[Term]
    asks_agent: bool
    """Whether the answer is the agent, and not something else in the clause."""
    patient: list[Term]
    """Those of `others` that are the verb's own object, or what the office is of."""


@dataclass(frozen=True)
class Question:
    kind: Kind
    words: list[str]
    """In lower case."""
    terms: list[Term]
    """All but the `focus`."""
    focus: list[Term]
    """What is counted or chosen: "how many PEOPLE", "which COUNTRY"."""
    predicates: list[Term]
    """The terms that may be its verb, or its office."""
    nominal: bool
    """Whether its predicate is a noun, as in "Who is the president of France?"."""
    blank_first: bool
    """Whether the answer would stand where the question starts, as in "Who owns Fox?"."""
    successors: Sequence[Term] = ()
    """Of an office, the holder before whom it is asked: "before ADAMA BARROW". They are not among the `terms`."""
    period: Sequence[Term] = ()
    """The year and the month that it asks about. Nor are these."""

    @cached_property
    def latest(self) -> bool:
        return self.is_of_today and bool(LATEST & set(self.words))

    @cached_property
    def is_of_today(self) -> bool:
        """Whether it asks who holds an office now, so that later articles know better."""
        return (
            self.kind is Kind.WHO
            and self.nominal
            and not (self.past or self.period or FORMER & set(self.words))
        )

    @cached_property
    def of_any_time(self) -> bool:
        """Whether a former holder of an office answers it."""
        return self.past and not self.period

    @cached_property
    def names_subject(self) -> bool:
        return bool(self.predicates) and any(
            term.entity_ids for term in self.roles(self.predicates[0]).agent[-1:]
        )

    def in_period(self, days: pl.Expr) -> pl.Expr:
        parts = (
            days.dt.year() == int(term.text)
            if term.text.isdecimal()
            else days.dt.month() == _month(term.text)
            for term in self.period
        )
        return pl.all_horizontal(pl.lit(True), *parts).fill_null(False)

    @cached_property
    def unreal(self) -> bool:
        """Whether it asks of a plan or of the future, so that a hedged clause answers it."""
        ongoing = any(term.text.endswith("ing") for term in self.predicates) and not self.nominal
        return ongoing or bool(FUTURE & set(self.words[:4])) or any(t.lemmas & PLANNING for t in self.terms)

    @cached_property
    def past(self) -> bool:
        return bool({"was", "were", "did", "had"} & set(self.words))

    @property
    def rivalry(self) -> float:
        """How far its answers exclude each other. "Whom did she meet?" may have many, and "When?" has one."""
        plural = any(
            term.text.endswith("s") and len(term.lemmas) > 1 for term in self.focus[-1:] or self.predicates
        )
        if self.kind in (Kind.WHEN, Kind.HOW_MANY, Kind.WHETHER):
            return 1.0
        return 0.5 if self.kind in (Kind.WHO, Kind.WHAT) and self.nominal and not plural else 0.0

    @property
    def measure(self) -> str:
        """The word after `how`. "What is the toll?" may have any number for its answer."""
        return self.words[self.words.index("how") + 1] if "how" in self.words[:2] else "any"

    @cached_property
    def neighbours(self) -> list[tuple[Term, Term, bool]]:
        """The pairs of terms that belong together, and whether a sentence may have them the other way round."""
        pairs = pairwise(sorted([*self.terms, *self.focus], key=lambda term: term.place))
        links = [(a, b, set(self.words[a.place + a.size : b.place]) - {"the"}) for a, b in pairs]
        return [(a, b, "to" not in link) for a, b, link in links if link <= {"'s", "of", "to"}]

    @cached_property
    def stranded(self) -> str | None:
        """The preposition whose object is asked for: "What was he charged WITH?"."""
        return next(
            (
                word
                for word in (self.words[-1 - (self.words[-1] == BLANK)], self.words[0])
                if word in PREPOSITIONS
            ),
            None,
        )

    def roles(self, predicate: Term) -> Roles:
        before = [term for term in self.terms if term.place < predicate.place]
        after = [term for term in self.terms if term.place > predicate.place]
        stop = next(
            (n for n, word in enumerate(self.words) if n > predicate.place and word in PREPOSITIONS), None
        )
        direct = [term for term in after if stop is None or term.place < stop]
        if self.nominal:
            holder = [] if self.blank_first else before[:1]
            others = before[len(holder) :] + after
            return Roles(holder, others, self.blank_first, [term for term in others if term.entity_ids])
        if FORMS_OF_BE & set(self.words[: predicate.place]) and _is_past(predicate, participle=True):
            by = self.words.index("by") if "by" in self.words else len(self.words)
            agent = [term for term in after if term.place > by]
            others = before + [term for term in after if term not in agent]
            return Roles(agent, others, self.stranded == "by", before)
        if self.blank_first:
            return Roles([], before + after, True, direct)
        return Roles(before, after, False, direct)


def as_question(text: str) -> str:
    """ "List the countries that Trump banned" asks which countries, and "Whose son is he?" whom he is the son of."""
    for wording, plainer in _REWORDINGS.items():
        text = re.sub(wording, plainer, text, flags=re.IGNORECASE)
    if not (order := _ORDER.match(text)):
        return text
    what, link, rest = order["what"], order["link"], order["rest"] or ""
    if not link:
        return f"Who are {what}"
    return f"Who {rest}" if link == "who" else f"Which {what} {'did ' * rest[:1].isupper()}{rest}"


def parse(typed: list[str], terms: list[Term]) -> Question:
    """Raises `NotUnderstood` for a question of no known kind."""
    if not terms:
        raise NotUnderstood("It names nothing to look for.")
    words = _plain_words(typed, terms)
    if NEGATIONS & set(words):
        raise NotUnderstood("Ask without `not`: the news seldom says what did not happen.")
    kind, opening = _kind(words)
    terms = [term for term in terms if term.place >= opening]
    period = [term for term in terms if _is_period(term, words)] if len(terms) > 1 else []
    question = _question(kind, opening, words, [term for term in terms if term not in period])
    asked_for = [*question.focus[-1:], *(question.predicates if question.nominal else ())]
    measured = question.kind is Kind.WHAT and any(term.lemmas & MEASURES for term in asked_for)
    return replace(question, kind=Kind.HOW_MANY if measured else question.kind, period=period)


def _month(word: str) -> int | None:
    return MONTH_NUMBERS.get(word.lower())


def _is_period(term: Term, words: list[str]) -> bool:
    return bool(
        _YEAR.fullmatch(term.text) or (_month(term.text) and words[term.place - 1] in ("in", "during"))
    )


def _question(kind: Kind, opening: int, words: list[str], terms: list[Term]) -> Question:
    focus = _focus(kind, words, terms, opening)
    happening = [term for term in terms if term.lemmas & {"happen", "occur"}]
    terms = [term for term in terms if term not in (happening or focus)]
    if not terms:
        raise NotUnderstood("Say what happened, as in: How many people were killed in Kabul?")
    if happening and kind is Kind.WHAT:
        return Question(Kind.HAPPENED, words, terms, [], [], False, False)
    # In "When did the attack happen?" and "Where was the attack?" the noun says what was done.
    of_event = (
        kind in (Kind.WHEN, Kind.WHERE)
        and words[opening] in FORMS_OF_BE
        and terms[-1].lemmas & EVENT_NOUNS.keys()
    )
    if happening or (of_event and not any(map(_is_past, terms))):
        return Question(kind, words, terms, [], _head(words, terms), False, True)

    inverted = bool(AUXILIARIES & set(words[: terms[0].place]))
    speaking = [term for term in terms[1:] if term.lemmas & SPEAKING]
    if kind is Kind.WHAT and inverted and speaking and not focus:
        return Question(Kind.SAID, words, terms, [], speaking[:1], False, False)
    # "President of France" has no verb at all.
    bare = kind is Kind.WHAT and not opening and BLANK not in words
    if bare and not {"of", "'s"} & set(words) and not terms[-1].lemmas & TITLES:
        raise NotUnderstood("Start with who, what, which, where, when, how many, or a word such as `did`.")
    copular = bare or bool(FORMS_OF_BE & {*words[: terms[-1].place], *words[-2:-1]})
    participles = [term for term in terms if _is_participle(term, words)]
    if copular and not participles:
        return _nominal(kind, words, terms, focus)
    predicates = participles if copular else _verbs(words, terms, inverted)
    has_subject = bool(predicates) and predicates[0] is not terms[0] and (inverted or words[-1] == BLANK)
    return Question(kind, words, terms, focus, predicates, False, not has_subject and words[-1] != BLANK)


def _plain_words(typed: list[str], terms: list[Term]) -> list[str]:
    """In lower case, with no closing mark. A word of a name, as in "WHO" or "Theresa May", is left empty."""
    named = {n for term in terms if term.proper for n in range(term.place, term.place + term.size)}
    words = ["" if n in named else word.lower() for n, word in enumerate(typed)]
    if words[-1] == BLANK and not _ends_in_blank(words):
        words.pop()
    if words[0] in WH_WORDS and words[1:2] == ["'s"]:
        words[1] = "is"
    return words


def _nominal(kind: Kind, words: list[str], terms: list[Term], focus: list[Term]) -> Question:
    """A question whose only verb is a form of `be`."""
    asks_what = kind in (Kind.WHO, Kind.WHAT)
    if (
        asks_what and len(terms) == 1 and terms[0].entity_ids and PREPOSITIONS & set(words)
    ):  # "Who is in Lyon?"
        return Question(kind, words, terms, focus, [], True, True)
    if asks_what and len(terms) == 1 and terms[0].entity_ids and not ("the" in words and kind is Kind.WHO):
        return Question(Kind.DESCRIPTION, words, terms, [], [], True, False)
    asks_object = words[-1] in PREPOSITIONS or (words[-1] == BLANK and words[-2] not in FORMS_OF_BE)
    asks_holder = asks_what and not asks_object
    successors = [term for term in terms[1:] if "before" in words[: term.place]]
    terms = [term for term in terms if term not in successors]
    head = _head(words, terms if asks_holder else terms[1:])
    return Question(kind, words, terms, focus, head, True, asks_holder, successors)


def _ends_in_blank(words: list[str]) -> bool:
    """In "Merkel is the chancellor of ?" the mark is no mere end of a question."""
    return len(words) > 1 and not WH_WORDS & set(words) and words[0] not in AUXILIARIES | {BLANK}


def _kind(words: list[str]) -> tuple[Kind, int]:
    """With the number of words that say it."""
    start = int(words[0] in PREPOSITIONS and len(words) > 1 and words[1] in WH_WORDS)
    first, second = [*words[start : start + 2], ""][:2]
    if first == "how" and second in _HOW_MUCH:
        return Kind.HOW_MANY, start + 2
    if first == "whose" or (first == "how" and second not in AUXILIARIES):
        raise NotUnderstood("Ask who, what, which, where, when, why, how, how many, or yes or no.")
    if first in AUXILIARIES:
        return Kind.WHETHER, 0
    if first in ("what", "which") and second in ("year", "month", "day", "date"):
        return Kind.WHEN, start + 2
    if first in WH_WORDS:
        return Kind({"whom": "who", "which": "what"}.get(first, first)), start + 1
    return Kind.WHAT, 0


def _focus(kind: Kind, words: list[str], terms: list[Term], opening: int) -> list[Term]:
    """The nouns straight after "which" or "how many"."""
    if kind not in (Kind.WHAT, Kind.HOW_MANY) or not opening or not terms:
        return []
    if terms[0].place > opening + (words[opening] == "of"):
        return []
    auxiliary = next((n for n, word in enumerate(words) if word in AUXILIARIES), None)
    ahead = list(takewhile(lambda term: term.place < (auxiliary or len(words)) and not _is_past(term), terms))
    if auxiliary and not (PREPOSITIONS - {"of"}) & set(words[1:auxiliary]):
        return ahead
    if words[opening - 1] == "what" and words[opening].endswith("s"):  # "What owns Fox?"
        return []
    return ahead[: next((n for n, term in enumerate(ahead) if not term.proper), len(ahead)) + 1]


def _is_past(term: Term, participle: bool = False) -> bool:
    """Whether it looks like a verb's past: it is inflected, but by neither `-s` nor `-ing`."""
    word = term.text.lower().split()[0]
    inflected = set(listed_lemmas(word)) - {word} and not word.endswith(("s", "ing", "men", "children"))
    unchanged = participle and word in ("hit", "hurt", "set", "cut", "put", "shut", "cast")
    return not term.proper and bool(
        inflected or unchanged or (word.endswith("ed") and not word.endswith("eed"))
    )


def _is_participle(term: Term, words: list[str]) -> bool:
    """After a form of `be`, whether it is a participle, and not a word of some title: "the ACTING president"."""
    opens_noun = term.place > 0 and words[term.place - 1] in ("the", "a", "an", "'s", "as", "of", "for", "in")
    return (
        not opens_noun
        and not term.proper
        and (_is_past(term, participle=True) or bool(re.fullmatch(r"\w{2,}[^k]ing", term.text)))
    )


def _head(words: list[str], terms: list[Term]) -> list[Term]:
    """The noun that the question is about: the last word before any preposition."""
    if not terms:
        return []
    end = next((n for n, word in enumerate(words) if n > terms[0].place and word in PREPOSITIONS), len(words))
    phrase = [term for term in terms if term.place < end]
    titled = class_of(phrase[-1].text.lower()) == "person"  # "the top Democrat"
    return [term for term in phrase if titled or not term.entity_ids][-1:] or phrase[-1:]


def _verbs(words: list[str], terms: list[Term], inverted: bool) -> list[Term]:
    """With no tagger to ask, every common word that stands where a verb can. The corpus's clauses choose."""
    common = [term for term in terms if not term.proper or (term.lemmas and term.entity_ids)]
    nouns = ("the", "a", "an", "'s", "his", "her", "its", "their", *(PREPOSITIONS - {"to"}))
    possible = [term for term in common if not term.place or words[term.place - 1] not in nouns]
    # "Who has bought Yahoo?" has an auxiliary and no subject.
    if inverted and len(possible) > 1 and possible[0] is terms[0] and not _is_past(terms[0]):
        possible = possible[1:]
    # After "blocked", "ban" is a noun. After "carried out", "attack" is what was done.
    elif possible and _is_past(possible[0]) and not possible[0].lemmas & LIGHT_VERBS:
        return [term for term in possible if term is possible[0] or words[term.place - 1] == "to"]
    # In "sign the travel ban" the verb is over where its object starts.
    start = possible[0].place if possible else 0
    end = next(
        (n for n, word in enumerate(words) if n > start and word in ("the", "a", "an", "as")), len(words)
    )
    light = bool(possible) and possible[0].lemmas & LIGHT_VERBS
    return [term for term in possible if light or term.place < end][:3]
