"""How some words of a sentence stand to the question's terms, by the wording alone. No parse is needed."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from relgrams.english.nouns import class_of
from relgrams.english.questions import FUNCTION_WORDS, LATEST, LESSER, PREPOSITIONS, REPORTING, UNDECIDED
from relgrams.english.titles import QUALIFIERS
from relgrams.query.asking.questions import Kind, Question
from relgrams.query.asking.statements import Sentence
from relgrams.query.terms import Term, share

Features = dict[str, float]
Range = tuple[int, int]
"""The first token, and the one after the last."""

NEAR = 4
"""In tokens: the distance at which a word is half as near as it can be."""
APART = 6
LONGEST_TITLE = 7

_TOKEN = re.compile(r"\d[\d,.]*\d|\w+|[,;:()—–\"“”]|['’]s\b| - ")
_BREAKS = frozenset([*',;:()—–"“”', " - "])
_ENDS_TITLE = (
    _BREAKS | REPORTING | (PREPOSITIONS - {"of", "to", "for", "at"}) | {"and", "that", "who", "when"}
)


class Surroundings:
    def __init__(self, question: Question, sentence: Sentence) -> None:
        self.question, self.sentence = question, sentence
        tokens = list(_TOKEN.finditer(sentence.text))
        self.words = [token[0].lower() for token in tokens]
        self._starts = [token.start() for token in tokens]
        self.places = {term: self._places(term) for term in [*question.terms, *question.focus]}
        """Where each term stands."""

    def _places(self, term: Term) -> list[Range]:
        ids = term.entity_ids | (term.inner_places if self.question.kind is not Kind.WHERE else frozenset())
        named = [(name.start, name.end) for name in self.sentence.names if name.entity_id in ids]
        spelt = term.spans_in(self.sentence.text) if self.sentence.strengths[term] else []
        return [self.range(*span) for span in spelt + named]

    def range(self, start: int, end: int) -> Range:
        return bisect_left(self._starts, start), bisect_left(self._starts, end)

    def of(self, terms: Iterable[Term]) -> list[Range]:
        return [place for term in terms for place in self.places[term]]

    @cached_property
    def _anchors(self) -> list[Range]:
        """Where the predicate stands, or with none the other terms."""
        return self.of(self.question.predicates or self.question.terms)

    def is_term(self, span: Range) -> bool:
        return any(first <= span[0] and span[1] <= last for first, last in self.of(self.question.terms))

    def names_apart(self) -> bool:
        """Whether the question has names, and none of them is near its predicate."""
        names = [term for term in self.question.terms if term.proper]
        return bool(names) and all(_gap(place, self._anchors) > APART for place in self.of(names))

    def follows(self, word: str) -> bool:
        """Whether some term only ever stands after this word."""
        found = filter(None, (self.places[term] for term in self.question.terms))
        return any(all(self.words[first - 1 : first] == [word] for first, _ in places) for places in found)

    def features(self, span: Range) -> Features:
        start, end = span
        terms, before, after = self.question.terms, self.words[:start], self.words[end:]
        near = {term: NEAR / (NEAR + _gap(span, self.places[term])) for term in terms}
        features = {
            "near_all": share(terms, near),
            "near_farthest": min(near.values()),
            "near_focus": NEAR / (NEAR + _gap(span, self.of(self.question.focus[-1:]))),
            "same_stretch": self._share_in(self._stretch(span)),
            "possessor": after[:1] in (["'s"], ["’s"]),
            "asked_owner": self.question.stranded == "of" and self._owns_term(span),
            "speaker": bool(REPORTING.intersection(before[-2:] + after[:1])),
            "after_preposition": bool(PREPOSITIONS.intersection(before[-1:])),
            "asked_preposition": self.question.stranded in before[-2:],
        }
        if self._anchors:
            features |= self._to_predicate(span, min(self._anchors, key=lambda place: _gap(span, [place])))
        return features

    def _owns_term(self, span: Range) -> bool:
        """As in "Podesta's emails", and "the emails of Podesta"."""
        places = self.of(term for term in self.question.terms if not term.proper)
        if self.words[span[1] : span[1] + 1] in (["'s"], ["’s"]):
            return any(0 < first - span[1] <= 3 for first, _ in places)
        return any(0 < span[0] - last <= 4 and self.words[last] in ("of", "for", "to") for _, last in places)

    def _to_predicate(self, span: Range, predicate: Range) -> Features:
        ahead = span[0] < predicate[0]
        gap = (span[1], predicate[0]) if ahead else (predicate[1], span[0])
        between, leading = self.words[slice(*gap)], self.words[max(predicate[0] - 4, 0) : predicate[0]]
        names = (self.range(name.start, name.end) for name in self.sentence.names if not name.demonym)
        sided = self.question.kind in (Kind.WHO, Kind.WHAT) and not self.question.nominal
        agent = ahead or "by" in between[-3:]
        return {
            "near": NEAR / (NEAR + len(between)),
            "wrong_side": sided and agent != self.question.blank_first,
            "breaks_between": min(sum(word in _BREAKS for word in between), 3) / 3,
            "name_between": any(gap[0] <= name[0] < gap[1] and not self.is_term(name) for name in names),
            "open": bool(UNDECIDED.intersection(leading)) and not self.question.unreal,
        }

    def description(self, span: Range) -> Features:
        """Of a name: how much of the question is in the title before it, or in the phrase set off beside it."""
        question = self.question
        best = max(self._descriptions(span), key=self._share_in)
        words = set(self.words[slice(*best)]) - set(question.words)
        has_office = question.nominal and _overlaps(best, self.of(question.predicates))
        return {
            "described_by_office": has_office,
            "described_as_doer": not question.nominal and self._names_doer(best),
            "office_narrowed": has_office and self._is_narrowed(best),
            "wholly_described": has_office and self._share_in(best) > 0.99,
            "described_as_lesser": has_office and bool(words & LESSER),
            "described_as_former": has_office and bool(words & QUALIFIERS) and not question.of_any_time,
            "described_as_new": has_office
            and question.latest
            and bool(LATEST & set(self.words[slice(*best)])),
            "described_by_focus": any(
                _overlaps(place, self.of(question.focus[-1:])) for place in (span, *self._descriptions(span))
            ),
        }

    def _names_doer(self, stretch: Range) -> bool:
        """Whether the predicate stands there as a noun: "the winner", for "Who won?"."""
        places = (place for place in self.of(self.question.predicates) if _overlaps(stretch, [place]))
        return any(class_of(self.words[last - 1]) == "person" for _, last in places)

    def _is_narrowed(self, stretch: Range) -> bool:
        """Whether a word that was not asked stands between an owner and the office: "the German operetta king"."""
        office = next(
            first for first, last in self.of(self.question.predicates) if _overlaps(stretch, [(first, last)])
        )
        asked = [place for place in self.of(self.question.terms) if stretch[0] <= place[0] < office]
        between = range(max((last for _, last in asked), default=office), office)
        return any(self.words[n] not in FUNCTION_WORDS | QUALIFIERS | {"’s"} for n in between)

    def _descriptions(self, span: Range) -> Iterable[Range]:
        start, end = span
        first = start - (self.words[start - 1 : start] == [","])
        stop = max(first - LONGEST_TITLE, 0)
        while first > stop and self.words[first - 1] not in _ENDS_TITLE:
            first -= 1
        yield first, start
        if self.words[end : end + 1] in ([","], ["is"], ["as"], ["was"]):
            yield end, min(self._stretch((end + 1, end + 1))[1], end + 2 * LONGEST_TITLE)

    def _stretch(self, span: Range) -> Range:
        """The tokens round a span, as far as the next punctuation each way."""
        start, end = span
        while start and start <= len(self.words) and self.words[start - 1] not in _BREAKS:
            start -= 1
        while end < len(self.words) and self.words[end] not in _BREAKS:
            end += 1
        return start, end

    def _share_in(self, stretch: Range) -> float:
        terms = self.question.terms
        return share(terms, {term: _overlaps(stretch, self.places[term]) for term in terms})

    def side_by_side(self) -> float:
        """Of the terms that stand side by side in the question, the share that stand close in the sentence."""
        pairs, close = self.question.neighbours, 0
        for first, second, either_way in pairs:
            gaps = [other[0] - one[1] for one in self.places[first] for other in self.places[second]]
            close += any(-6 * either_way <= gap <= 2 for gap in gaps)
        return close / len(pairs) if pairs else 1.0


def _gap(span: Range, places: Iterable[Range]) -> float:
    return min((max(first - span[1], span[0] - last, 0) for first, last in places), default=float("inf"))


def _overlaps(span: Range, places: Iterable[Range]) -> bool:
    return any(first < span[1] and span[0] < last for first, last in places)
