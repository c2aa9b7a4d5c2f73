"""What sentences state, in one shape: a clause of `extractions`, or a fact."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import polars as pl

from relgrams.english.questions import FORMS_OF_BE, PREPOSITIONS
from relgrams.query.dates import Dates
from relgrams.query.sources import SENTENCE, SentenceKey
from relgrams.query.terms import Term

_ARGUMENT = ("phrase", "entity_id", "type", "kind", "start", "end")
CLAUSE = (
    *(*SENTENCE, "predicate_no", "clause_no", "rule", "verb", "voice", "preposition", "object"),
    *("arg1", "arg2", "rel_text", "qualifier", "negated", "hedge", "attribution", "speaker_id"),
    *("speaker_name", "time", "date_from", "date_to", "trigger_start", "tense"),
    *(f"{arg}_{part}" for arg in ("arg1", "arg2") for part in _ARGUMENT),
)


class Argument(NamedTuple):
    text: str
    """As written, with what completes it."""
    phrase: str
    """The bare noun phrase; for a pronoun, what it stands for."""
    entity_id: int | None
    type: str | None
    kind: str | None
    start: int
    end: int
    preposition: str | None = None


@dataclass
class Statement:
    predicate: str
    """A verb's lemma, or the noun of an office or a description."""
    nominal: bool
    agent: Argument | None
    """The doer; of an office, its holder."""
    others: list[Argument]
    """The one who undergoes it comes first."""
    wording: str = ""
    """The predicate as written, with its modifiers."""
    qualifier: str | None = None
    negated: bool = False
    hedge: str | None = None
    past: bool = False
    attribution: str | None = None
    """Who says so, if the article does not. It is empty for an unnamed source."""
    speaker_id: int | None = None
    dates: Dates | None = None
    time: str | None = None
    """Its dates as written."""
    start: int | None = None
    """Where its predicate is written."""
    from_noun: bool = False
    """Whether only a noun such as "the murder" speaks of it."""
    fact_id: int | None = None
    reports: int = 1
    """Of a fact, how many articles report it."""
    reworded: bool = False
    """Whether it puts a fact in other words than the fact's own."""

    @property
    def arguments(self) -> list[Argument]:
        return [self.agent, *self.others] if self.agent else self.others


class Name(NamedTuple):
    start: int
    end: int
    entity_id: int
    type: str
    demonym: bool


class Incident(NamedTuple):
    incident_id: int
    reports: int
    dates: Dates | None
    place_id: int | None


@dataclass
class Sentence:
    """A sentence that matches a question, with all that was extracted from it. Spans count from its `start`."""

    key: SentenceKey
    start: int
    text: str
    headline: str
    date: date | None
    in_period: bool
    """Whether it was published when the question says."""
    days_old: int
    """Beside the newest of the sentences that were found."""
    against_best: float
    """Its score in the search, as a share of the best one's."""
    strengths: Mapping[Term, float]
    """How well it has each term. The next three say the same of its article."""
    in_article: Mapping[Term, float]
    in_opening: Mapping[Term, float]
    in_headline: Mapping[Term, float]
    names: list[Name] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    incidents: dict[int | None, Incident] = field(default_factory=dict)
    """By the `start` of the statement that reports each."""
    speakers: set[int] = field(default_factory=set)
    """The entities that it quotes."""


def clause_statements(
    clauses: pl.DataFrame, sentences: Mapping[SentenceKey, Sentence]
) -> Iterable[tuple[SentenceKey, Statement]]:
    """`clauses` are rows of `extractions`, with the columns `CLAUSE` and in their order."""
    for (doc_id, sentence_no, _), tuples in groupby(clauses.iter_rows(named=True), itemgetter(*CLAUSE[:3])):
        sentence = sentences[doc_id, sentence_no]
        yield from ((sentence.key, statement) for statement in _statements(list(tuples), sentence))


def _argument(sentence: Sentence, row: Mapping[str, Any], arg: str) -> Argument:
    phrase, entity_id, type_, kind, start, end = (row[f"{arg}_{part}"] for part in _ARGUMENT)
    start, end = (max((offset or 0) - sentence.start, 0) for offset in (start, end))
    # A release without wording has only the heads.
    head, preposition = row[arg], row["preposition"] if arg == "arg2" else None
    text = sentence.text[start:end] or head
    return Argument(text, phrase or head, entity_id, type_, kind, start, end, preposition)


def _apart(arguments: list[Argument]) -> Iterable[Argument]:
    """An argument's text goes on to the clause's end. Here it stops at the next argument."""
    for argument in arguments:
        inner = [other for other in arguments if argument.start < other.start < argument.end]
        if following := min(inner, key=lambda other: other.start, default=None):
            text = argument.text[: following.start - argument.start].rstrip()
            text = text.removesuffix(f" {following.preposition}").rstrip(" ,")
            argument = argument._replace(text=text, end=argument.start + len(text))
        yield argument


def _statements(tuples: list[dict[str, Any]], sentence: Sentence) -> Iterable[Statement]:
    """The tuples of one predicate: one statement for each of its subjects."""
    subject = itemgetter("arg1_start", "arg1", "verb", "voice")
    tuples = sorted(tuples, key=lambda row: (row["arg1_start"] or 0, *subject(row)[1:]))
    for _, group in groupby(tuples, subject):
        rows = list(group)
        first = rows[0]
        others = [_argument(sentence, row, "arg2") for row in rows if row["arg2"] or row["arg2_end"]]
        others = [other for other in others if other.text]
        others = sorted(_apart(others), key=lambda argument: argument.preposition is not None)
        undergoes = first["voice"] == "passive" or first["rule"] == "event"
        agent = None if undergoes else _argument(sentence, first, "arg1")
        others = [_argument(sentence, first, "arg1"), *others] if undergoes else others
        noun = next(
            (row["object"] or row["arg2"] for row in rows if row["object"] or not row["preposition"]), ""
        )
        nominal = first["verb"] in ("be", "become") and bool(noun) and agent is not None
        dated = next(((row["date_from"], row["date_to"]) for row in rows if row["date_from"]), None)
        yield Statement(
            predicate=noun if nominal else first["verb"],
            nominal=nominal,
            agent=agent,
            others=others,
            wording=" ".join(dict.fromkeys(row["rel_text"] or "" for row in rows)),
            past=first["tense"] == "past",
            attribution=(first["attribution"] and (first["speaker_name"] or first["attribution"]))
            or ("" if first["hedge"] == "claimed" else None),
            dates=dated,
            time=next((row["time"] for row in rows if row["date_from"]), None),
            start=first["trigger_start"],
            from_noun=first["rule"] in ("nominal", "event"),
            **{name: first[name] for name in ("qualifier", "negated", "hedge", "speaker_id")},
        )


def fact_statement(row: Mapping[str, Any]) -> Statement:
    """A fact, in the words of one of its relation's phrases. `row` is one of `facts.cited_facts`."""
    head, words, worded = row["head"], row["phrase"].split(), row["phrase_wording"].lower().split()
    passive = words[0] == "be" and head != "be"
    nominal = not passive and worded[0] in FORMS_OF_BE and head.split()[-1] in worded
    preposition = words[-1] if words[-1] in PREPOSITIONS and not head.endswith(f" {words[-1]}") else None
    modifiers, _, rest = row["phrase"].removeprefix("be " * passive).partition(head)
    own_object = rest.removesuffix(preposition or "").strip()
    first, second = (
        Argument(row[arg], row[arg], row[f"{arg}_id"], row[f"{arg}_type"], "name", 0, 0)
        for arg in (("arg2", "arg1") if row["reversed"] else ("arg1", "arg2"))
    )
    others = [second._replace(preposition=preposition)]
    if own_object and not nominal:  # "acquire business of"
        others.insert(0, Argument(own_object, own_object, None, None, "pronoun", 0, 0))
    return Statement(
        modifiers + head if nominal else head,
        nominal,
        None if passive else first,
        [first, *others] if passive else others,
        f"{row['phrase']} {row['wording'] or ''}",
        row["qualifier"],
        attribution=None if row["asserted"] else "",
        dates=(row["date_from"], row["date_to"]) if row["date_from"] else None,
        fact_id=row["fact_id"],
        reports=row["reports"] or 1,
        reworded=row["reworded"],
    )
