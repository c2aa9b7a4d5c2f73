"""Reading a question: its names, its blank, and the corpus's phrases that its other words may mean."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from relgrams.english.lexicon import MUTUAL
from relgrams.errors import RelgramsError
from relgrams.world.phrases import (
    ABBREVIATIONS,
    AGENTS,
    ARTICLES,
    BELONGING,
    FORMS_OF_BE,
    OWNER,
    PREPOSITIONS,
    QUALIFIERS,
    content,
)

MOST_WORDS = 40
BLANK = "?"
ANYTHING = "*"
"""Stands for the name that "Who is the vice president?" leaves out."""
WH_WORDS = frozenset({"who", "whom", "what", "which", "where"})
_AUXILIARIES = frozenset({"do", "does", "did", "has", "have", "had"})
_IDLE = ARTICLES | {"current", "currently", "now", "ever"}
_PLAIN = _IDLE | FORMS_OF_BE | PREPOSITIONS | _AUXILIARIES
_NARROWING = frozenset({"to", "in", "at", "on", "for", "of", "from", "with", "as"})
"""A closing phrase with one of these only narrows a question. One with "before" or "without" changes it."""
_TOKEN = re.compile(r"\?|['’][sS]\b|\w(?:[\w.&-]|['’](?![sS]\b)\w)*")
_JOINT = re.compile(r"_|(?<=^half)-|(?<=^vice)-")

LOOSE = 0.9
"""The weight of a phrase that says a little more than was asked, or says it with a like preposition."""
ENTAILED = 0.75
"""The weight of an office, when the question asks who leads: a senate, too, has a president."""

OFFICES = frozenset(
    {
        "president",
        "chancellor",
        "prime_minister",
        "premier",
        "king",
        "queen",
        "leader",
        "head",
        "chief",
        "boss",
    }
    | {
        "chairman",
        "chairwoman",
        "chief_executive",
        "director",
        "secretary_general",
        "commander",
        "governor",
        "mayor",
    }
)
_LEADING = frozenset(
    {"leader", "head", "chief", "boss", "lead", "leads", "led", "heads", "headed", "run", "runs"}
)

Span = tuple[int, int]
Meanings = Mapping[str, Mapping[str, float]]
"""For each word of the question, the lemmas that it may mean, and their similarity."""


@dataclass(frozen=True)
class Question:
    first: str
    """The earlier name, as `name_key` writes it, or BLANK or ANYTHING."""
    second: str
    before: tuple[str, ...]
    between: tuple[str, ...]
    after: tuple[str, ...]
    place: bool
    """Whether it asks where."""

    @property
    def words(self) -> tuple[str, ...]:
        return self.before + self.between + self.after


def spelt_out(words: list[str]) -> tuple[str, ...]:
    """The words that count, with abbreviations in full."""
    kept = (word for word in words if word not in _IDLE and word != BLANK)
    return tuple(part for word in kept for part in _JOINT.split(ABBREVIATIONS.get(word, word)))


def name_key(name: str) -> str:
    return name.lower().replace(".", "").replace("’", "'")


class Text:
    """A question as typed."""

    def __init__(self, question: str) -> None:
        self._text = " ".join(question.encode("utf-8", "replace").decode().split())
        self._tokens = list(_TOKEN.finditer(self._text))
        if not 1 < len(self._tokens) <= MOST_WORDS:
            raise RelgramsError(
                f'A question has 2 to {MOST_WORDS} words, as in "Who owns Fox?" or "? is the president of France".'
            )
        self.words = [name_key(token[0]) for token in self._tokens]
        shouted = self._text.isupper()
        # "WHO" is a name, and a question mark that touches the last word is no blank.
        blanks = [
            n for n, t in enumerate(self._tokens) if self.words[n] in WH_WORDS and (shouted or t[0] != "WHO")
        ]
        marks = [
            n
            for n, t in enumerate(self._tokens)
            if t[0] == BLANK and self._text[t.start() - 1 : t.start()] in " "
        ]
        self._blank = next(iter(blanks + marks), None)
        self.spans = {
            (start, end): name_key(self._text[self._tokens[start].start() : self._tokens[end - 1].end()])
            for start, end in combinations(range(len(self._tokens) + 1), 2)
            if not start <= (-1 if self._blank is None else self._blank) < end
        }
        """Every run of words that could be a name."""

    def _unlikelihood(self, pair: tuple[Span, Span]) -> tuple[int, int]:
        """Long names come first, but a large corpus also has false ones: "Leader", "of the United States"."""
        names = [span for span in pair if span in self.spans]
        doubts = 0
        for start, end in names:
            typed = [token[0] for token in self._tokens[start:end]]
            doubts += "".join(typed).islower() + (not PREPOSITIONS.isdisjoint((typed[0], typed[-1])))
        return doubts, -sum(end - start for start, end in names)

    def readings(self, names: Collection[str]) -> Iterator[Question]:
        """The ways to find two names, or a name and the blank, in the question; likeliest first."""
        # "IS" is a name, and "Is" is not.
        found = [
            span
            for span, key in self.spans.items()
            if key in names and (key not in _PLAIN or self._tokens[span[0]][0].isupper())
        ]
        if self._blank is None:
            pairs = [(one, other) for one, other in combinations(found, 2) if one[1] <= other[0]]
        else:
            blank = (self._blank, self._blank + 1)
            # In "Which company owns Fox?" the noun belongs to the blank.
            blanks = [blank, (blank[0], blank[1] + 1)][: 1 + (self.words[blank[0]] in ("which", "what"))]
            pairs = [(min(b, s), max(b, s)) for b in blanks for s in found if s[1] <= b[0] or b[1] <= s[0]]
        for one, other in sorted(pairs, key=self._unlikelihood):
            parts = (self.words[: one[0]], self.words[one[1] : other[0]], self.words[other[1] :])
            before, between, after = (spelt_out(part) for part in parts)
            place = self._blank is not None and self.words[self._blank] == "where"
            yield Question(
                self.spans.get(one, BLANK), self.spans.get(other, BLANK), before, between, after, place
            )
        if (
            self.words[0] in ("who", "what", BLANK)
            and self.words[1] in FORMS_OF_BE
            and (office := spelt_out(self.words[2:]))
        ):
            yield Question(BLANK, ANYTHING, (), (self.words[1], *office, "of"), (), False)

    def subject(self, names: Collection[str]) -> str | None:
        """The name in "Who is NAME?" or "What is NAME?"."""
        last = len(self.words) - (self.words[-1] == BLANK)
        asks = self.words[0] in ("who", "what") and self.words[1] in FORMS_OF_BE
        keys = (self.spans.get((start, last)) for start in (2, 2 + (self.words[2:3] == ["the"])))
        return next((key for key in keys if asks and key in names), None)

    def shortened(self) -> Iterator[tuple["Text", list[str]]]:
        """The question less a closing phrase, such as "to the Supreme Court", with that phrase's own words."""
        for cut in reversed(range(3, len(self.words) - 1)):
            if self.words[cut] in _NARROWING and (rest := _named(spelt_out(self.words[cut:]))):
                yield Text(self._text[: self._tokens[cut].start()]), rest

    def trouble(self, names: Collection[str]) -> str | None:
        """Why no corpus could answer it, if that is plain."""
        if self.words[0] in ("when", "why", "how"):
            return (
                f"Questions of {self.words[0]} are not understood. Ask who, what, which, where, or yes or no."
            )
        if "happens" in self.words or "happened" in self.words:
            return 'Facts relate two names. For what follows an event, try `relgrams next "?; arrest; ?" --events`.'
        if not any(key in names and key not in _PLAIN for key in self.spans.values()):
            return "The question holds no name that the corpus has."
        return None


def _named(words: tuple[str, ...]) -> list[str]:
    return [w for w in words if w not in PREPOSITIONS | FORMS_OF_BE | _AUXILIARIES and w != OWNER]


def fits(question: Question, phrase: str, meanings: Meanings) -> list[tuple[float, bool]]:
    """How well `phrase` says what was asked, and whether its subject is then the question's first name."""
    asked, said = _named(question.words), phrase.split()
    past = not {"was", "were"}.isdisjoint(question.words)
    weight = _likeness(asked, content(phrase), meanings, past)
    in_office = len(asked) == 1 and asked[0] in _LEADING and said[0] in OFFICES and said[1:] == ["of"]
    weight = max(weight, ENTAILED * in_office)
    if not weight or (said[0] == OWNER and OWNER not in question.between):
        return []
    given = {word for word in question.words if word in PREPOSITIONS}
    needed = {part for word in said for part in word.split("_") if part in PREPOSITIONS}
    copula, passive = not FORMS_OF_BE.isdisjoint(question.words), said[0] == "be" and bool(asked)
    head = content(phrase)[-1] if asked else ""
    if head in MUTUAL and given | needed <= {"with", "to"}:
        return [(weight, True), (weight, False)]

    by_agent = "by" in given and not passive and "by" not in needed
    nominal = bool(asked) and (asked[-1] in AGENTS or (said[-1] == "of" and not passive))
    if by_agent:
        given.remove("by")
    if in_office and not asked[0].endswith(("leader", "chief", "boss")) and (by_agent or not copula):
        return [(weight, _first_is_subject(question, False, False) != by_agent)] * (not given)
    if nominal and (copula or given or OWNER in question.words):
        weight *= given <= BELONGING | needed | {"in"}
    elif question.place and not given:
        weight *= needed <= {"in", "at", "to"} and bool(needed or asked)
    elif given != needed:
        weight *= LOOSE * (bool(given and needed) and given | needed == {"in", "at"})
    if asked and not nominal and not by_agent and passive != (copula and not asked[-1].endswith("ing")):
        return []
    if not weight or not (asked or needed):
        return []
    return [(weight, _first_is_subject(question, nominal, said[0] == OWNER) != by_agent)]


def _first_is_subject(question: Question, nominal: bool, owned: bool) -> bool:
    if _named(question.between):  # "? owns Fox", but "France's president is ?"
        return owned or not (
            nominal and (question.between[0] == OWNER or question.between[-1] in FORMS_OF_BE)
        )
    if _named(question.after):  # "Who is France's president?", but "What does Disney own?"
        return nominal and PREPOSITIONS.isdisjoint((*question.before, *question.between, question.after[-1]))
    if _named(question.before):  # "The president of France is ?"
        return False
    return not PREPOSITIONS.isdisjoint(question.between)  # "Is Dayton in Ohio?", but "Where is Dayton?"


def _likeness(asked: list[str], words: list[str], meanings: Meanings, past: bool) -> float:
    """Each word must find its like, though a compound may begin with words that were not asked."""
    left, weight = list(asked), 1.0
    for word in words:
        parts = [part for part in word.split("_") if part not in PREPOSITIONS]
        for part in parts:
            similarity, match = max(
                ((meanings.get(w, {}).get(part, 0.0), w) for w in left), default=(0.0, "")
            )
            if similarity == 1 or (similarity and part == parts[-1]):
                left.remove(match)
                weight *= 1.0 if similarity == 1 else min(2.5 * (similarity - 0.55), LOOSE)
            elif part == parts[-1] or (part in QUALIFIERS and not (past and part == "former")):
                return 0.0
            else:
                weight *= LOOSE
    return 0.0 if left else weight
