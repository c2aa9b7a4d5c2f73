"""What sentences state, in one shape: a clause of `extractions`, or a fact."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import polars as pl

from relgrams.english.inflection import forms_of
from relgrams.english.questions import FORMS_OF_BE, PREPOSITIONS
from relgrams.release.tables import Tables

Place = tuple[str, int]
"""A `doc_id` and a `sentence_no`."""

MOST_FACTS = 400
USUAL_WORDING = 0.5
"""A fact is put in other words only if they have this share of its relation's mentions. A general relation has
"president of" among its rare wordings, and not all of its officials are presidents."""

_ARGUMENT = ("text", "phrase", "entity_id", "type", "kind", "start", "end")
CLAUSE = (
    *("doc_id", "sentence_no", "predicate_no", "clause_no", "rule", "verb", "voice", "preposition", "object"),
    *("arg1", "arg2", "rel_text", "qualifier", "negated", "hedge", "attribution", "speaker_id"),
    *("date_from", "date_to", "trigger_start"),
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
    place: Place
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
    attribution: str | None = None
    speaker_id: int | None = None
    dates: tuple[date, date] | None = None
    start: int | None = None
    """Where its predicate is written."""
    from_noun: bool = False
    """Whether only a noun such as "the murder" speaks of it."""
    fact_id: int | None = None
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


@dataclass
class Sentence:
    """A sentence that matches a question, with all that was extracted from it."""

    place: Place
    start: int
    text: str
    strengths: list[float]
    """How well it has each term."""
    in_sentence: float
    in_article: float
    in_opening: float
    names: list[Name] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    speakers: frozenset[int] = frozenset()
    """The entities that it quotes, if the question asks."""


def sentences_of(rows: pl.DataFrame) -> dict[Place, Sentence]:
    """Rows of `Matches.sentences`, with nothing extracted yet."""
    strengths = pl.concat_list(pl.selectors.starts_with("term_"))
    picked = rows.select(
        "doc_id",
        "sentence_no",
        "start",
        pl.col("text").fill_null(""),
        strengths,
        "in_sentence",
        "in_article",
        "in_opening",
    )
    return {(doc, number): Sentence((doc, number), *rest) for doc, number, *rest in picked.iter_rows()}


def rows_in(tables: Tables, name: str, rows: pl.DataFrame, columns: Iterable[str]) -> pl.LazyFrame:
    """The rows of a table that are in the sentences that `rows` point at."""
    places = rows.lazy().select("doc_id", "sentence_no")
    return tables.rows(name, rows["doc_id"], list(columns)).join(
        places, on=["doc_id", "sentence_no"], how="semi"
    )


def read_sentences(tables: Tables, rows: pl.DataFrame) -> dict[Place, Sentence]:
    """Rows of `Matches.sentences`, with their names and clauses."""
    sentences = sentences_of(rows)
    names, clauses = pl.collect_all(
        [
            rows_in(tables, "entity_mentions", rows, ["doc_id", "sentence_no", *Name._fields, "nested"])
            .filter(~pl.col("nested"))
            .drop("nested")
            .sort("start"),
            rows_in(tables, "extractions", rows, CLAUSE).sort(CLAUSE[:4]),
        ]
    )
    for doc_id, sentence_no, *name in names.iter_rows():
        sentences[doc_id, sentence_no].names.append(Name(*name))
    for _, group in groupby(clauses.iter_rows(named=True), itemgetter(*CLAUSE[:3])):
        for statement in _statements(list(group)):
            sentences[statement.place].statements.append(statement)
    return sentences


def _argument(row: Mapping[str, Any], arg: str, preposition: str | None = None) -> Argument:
    text, phrase, entity_id, type_, kind, start, end = (row[f"{arg}_{part}"] for part in _ARGUMENT)
    # A release without wording has only the heads.
    head = row[arg]
    return Argument(text or head, phrase or head, entity_id, type_, kind, start or 0, end or 0, preposition)


def _apart(arguments: list[Argument]) -> Iterable[Argument]:
    """An argument's text goes on to the clause's end. Here it stops at the next argument."""
    for argument in arguments:
        inner = [other for other in arguments if argument.start < other.start < argument.end]
        if following := min(inner, key=lambda other: other.start, default=None):
            text = argument.text[: following.start - argument.start].rstrip()
            text = text.removesuffix(f" {following.preposition}").rstrip(" ,")
            argument = argument._replace(text=text, end=argument.start + len(text))
        yield argument


def _statements(tuples: list[dict[str, Any]]) -> Iterable[Statement]:
    """The tuples of one predicate: one statement for each of its subjects."""
    subject = itemgetter("arg1_start", "arg1", "verb", "voice")
    tuples = sorted(tuples, key=lambda row: (row["arg1_start"] or 0, *subject(row)[1:]))
    for _, group in groupby(tuples, subject):
        rows = list(group)
        first = rows[0]
        others = [
            _argument(row, "arg2", row["preposition"]) for row in rows if row["arg2"] or row["arg2_text"]
        ]
        others = sorted(_apart(others), key=lambda argument: argument.preposition is not None)
        undergoes = first["voice"] == "passive" or first["rule"] == "event"
        agent = None if undergoes else _argument(first, "arg1")
        others = [_argument(first, "arg1"), *others] if undergoes else others
        noun = next(
            (row["object"] or row["arg2"] for row in rows if row["object"] or not row["preposition"]), ""
        )
        nominal = first["verb"] in ("be", "become") and bool(noun) and agent is not None
        dated = next(((row["date_from"], row["date_to"]) for row in rows if row["date_from"]), None)
        yield Statement(
            (first["doc_id"], first["sentence_no"]),
            noun if nominal else first["verb"],
            nominal,
            agent,
            others,
            " ".join(dict.fromkeys(row["rel_text"] or "" for row in rows)),
            first["qualifier"],
            first["negated"],
            first["hedge"],
            first["attribution"],
            first["speaker_id"],
            dated,
            first["trigger_start"],
            first["rule"] in ("nominal", "event"),
        )


def fact_statement(row: Mapping[str, Any], place: Place) -> Statement:
    """A fact, in the words of one of its relation's phrases. `row` has the columns of both, and of its two ends."""
    head, words = row["head"], row["phrase"].split()
    passive = words[0] == "be" and head != "be"
    preposition = words[-1] if words[-1] in PREPOSITIONS and not head.endswith(f" {words[-1]}") else None
    modifiers, _, rest = row["phrase"].removeprefix("be " * passive).partition(head)
    own_object = rest.removesuffix(preposition or "").strip()
    worded = row["phrase_wording"].lower().split()
    nominal = not passive and worded[0] in FORMS_OF_BE and head.split()[-1] in worded
    first, second = (
        Argument(row[arg], row[arg], row[f"{arg}_id"], row[f"{arg}_type"], "name", 0, 0)
        for arg in (("arg2", "arg1") if row["reversed"] else ("arg1", "arg2"))
    )
    others = [second._replace(preposition=preposition)]
    if own_object and not nominal:  # "acquire business of"
        others.insert(0, Argument(own_object, own_object, None, None, "pronoun", 0, 0))
    reworded = not set(forms_of(head.split()[-nominal])) & set((row.get("wording") or "").lower().split())
    return Statement(
        place,
        modifiers + head if nominal else head,
        nominal,
        None if passive else first,
        [first, *others] if passive else others,
        row["phrase"] if reworded else f"{row['phrase']} {row['wording']}",
        row["qualifier"],
        attribution=None if row["asserted"] else "",
        dates=(row["date_from"], row["date_to"]) if row["date_from"] else None,
        fact_id=row["fact_id"],
        reworded=reworded,
    )


def read_facts(
    tables: Tables, entity_ids: set[int], heads: set[str], matches: pl.DataFrame
) -> tuple[pl.DataFrame, list[Sentence]]:
    """The facts, stated or implied, that have one of these entities and can be put with one of these heads.

    Each is also given as the statement of that sentence of its evidence which best matches the question.
    """
    phrases = (
        tables.table("relation_phrases")
        .with_columns(
            share=pl.sum("mentions").over("relation_id", "head") / pl.sum("mentions").over("relation_id")
        )
        .filter(pl.col("head").is_in(heads))
        .select("relation_id", "phrase", "head", "qualifier", "reversed", "share", phrase_wording="wording")
        .unique()
        .collect()
    )
    about = pl.any_horizontal(pl.col("arg1_id", "arg2_id").is_in(entity_ids)) if entity_ids else pl.lit(True)
    chosen = about & pl.col("relation_id").is_in(phrases["relation_id"].implode())
    facts = pl.concat(
        [tables.table("facts").filter(chosen).collect(), _implied(tables, chosen)], how="diagonal_relaxed"
    )
    best = (
        facts.select("fact_id", "evidence")
        .explode("evidence")
        .unnest("evidence")
        .join(matches, on=["doc_id", "sentence_no"])
        .sort("in_sentence", "in_article", "doc_id", "sentence_no", descending=True)
        .unique("fact_id", keep="first", maintain_order=True)
        .head(MOST_FACTS)
    )
    rows = facts.drop("evidence").join(best.select("fact_id", "doc_id", "sentence_no"), on="fact_id")
    ends = pl.concat([rows["arg1_id"], rows["arg2_id"]]).alias("entity_id")
    entities = tables.whole.rows("entities", ends, ["entity_id", "name", "type"]).collect()
    for arg in ("arg1", "arg2"):
        named = entities.rename({"entity_id": f"{arg}_id", "name": arg, "type": f"{arg}_type"})
        rows = rows.join(named, on=f"{arg}_id")
    sentences = sentences_of(best)
    for row in rows.join(phrases, on="relation_id").sort("fact_id", "phrase").iter_rows(named=True):
        place = (row["doc_id"], row["sentence_no"])
        statement = fact_statement(row, place)
        if not statement.reworded or row["share"] >= USUAL_WORDING:
            sentences[place].statements.append(statement)
    return facts, list(sentences.values())


def _implied(tables: Tables, chosen: pl.Expr) -> pl.DataFrame:
    """Implied facts, with their premises' evidence as their own."""
    implied = tables.table("implied_facts").filter(chosen).collect()
    links = implied.select("fact_id", premise="premises").explode("premise")
    premises = tables.rows("facts", links["premise"].alias("fact_id"), ["fact_id", "asserted", "evidence"])
    cited = (
        links.join(premises.collect(), left_on="premise", right_on="fact_id", maintain_order="left")
        .explode("evidence")
        .group_by("fact_id")
        .agg(pl.all("asserted"), "evidence")
    )
    return implied.join(cited, on="fact_id")
