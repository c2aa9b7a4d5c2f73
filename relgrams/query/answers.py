"""Answers to a question, from facts, incidents, quotations and tuples, with their probabilities and evidence.

Search finds the likeliest sentences, and each offers candidates. A logistic model weighs each candidate, and an
answer's odds add up over the articles that offer it. `benchmarks/questions.py` fits the weights.
"""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from relgrams.english.folding import fold
from relgrams.english.questions import LOCATED
from relgrams.query.arguments import row_limit
from relgrams.query.candidates import Candidate, Incident, candidates
from relgrams.query.questions import Kind, NotUnderstood, Question, parse
from relgrams.query.search import SENTENCE, Matches, best_sentences, match, ranked, with_sources
from relgrams.query.statements import Sentence, read_facts, read_sentences, rows_in
from relgrams.release.tables import Tables

SENTENCES_READ = 120
LEAST_PROBABILITY = 0.3
UNSTATED, PARTLY_STATED, STATED = 0.5, 0.7, 0.99
"""The most that an answer gets, however many sentences offer it, if no clause gives it; if none that does has
all the question's names and most of its words; and otherwise."""
SURE = 0.8
MOST_EVIDENCE = 10
SHARPNESS = 2.0
"""Odds add as their squares do, so that ten weak reports do not outweigh one clear one."""

_ANOTHER_FACT = (
    "passing_office",
    "other_office",
    "other_object",
    "other_preposition",
    "wrong_type",
    "no_agent",
)
"""A fact with one of these features says something else than was asked, however likely it is."""

EVIDENCE = pl.Struct(
    {
        "doc_id": pl.String,
        "sentence_no": pl.Int32,
        "date": pl.Date,
        "attribution": pl.String,
        "text": pl.String,
        "title": pl.String,
        "publisher": pl.String,
        "url": pl.String,
    }
)
ANSWERS = pl.Schema(
    {
        "answer": pl.String(),
        "probability": pl.Float64(),
        "entity_id": pl.Int64(),
        "fact_id": pl.Int64(),
        "asserted": pl.Boolean(),
        "mentions": pl.Int64(),
        "first_seen": pl.Date(),
        "last_seen": pl.Date(),
        "evidence": pl.List(EVIDENCE),
    }
)


@dataclass(frozen=True)
class Asked:
    """A question, and all that the corpus offers for it."""

    matches: Matches
    offers: dict[str | int, list[Candidate]]
    """The candidates for each answer, which is an entity or a folded text."""
    facts: pl.DataFrame | None = None
    trouble: str | None = None
    """Why the question can have no answer, if that is plain."""


@cache
def weights() -> dict[str, float]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_text()))


def log_odds(candidate: Candidate) -> float:
    return sum(weights().get(name, 0.0) * value for name, value in candidate.features.items())


def gather(tables: Tables, text: str) -> Asked:
    found = match(tables, text)
    try:
        question = parse(found.words, found.terms)
    except NotUnderstood as advice:
        return Asked(found, {}, trouble=f"The question was not understood. {advice}")
    if unknown := [term.text for term in found.unknown if term.proper or not term.text[0].isalnum()]:
        where = "chosen articles never mention" if tables.narrowed else "corpus never mentions"
        return Asked(found, {}, trouble=f"No answer was extracted: the {where} {unknown[0]}.")

    # An article that lacks one of the question's names is about something else.
    names = [f"term_{n}" for n, term in enumerate(found.terms) if term.proper]
    on_topic = ranked(found).filter(pl.lit(True), *(pl.max(name).over("doc_id") > 0 for name in names))
    likeliest = on_topic.head(SENTENCES_READ)
    sentences = read_sentences(tables, likeliest)
    if question.kind is Kind.SAID:
        sentences |= _quotations(tables, question, on_topic)
    facts, cited = _facts(tables, question, on_topic)
    incidents = _incidents(tables, likeliest) if question.kind in (Kind.WHEN, Kind.WHERE) else {}
    offers: dict[str | int, list[Candidate]] = {}
    for sentence in [*sentences.values(), *cited]:
        for candidate in candidates(question, found.terms, sentence, incidents):
            offers.setdefault(candidate.entity_id or fold(candidate.answer), []).append(candidate)
    return Asked(found, offers, facts)


def _facts(
    tables: Tables, question: Question, rows: pl.DataFrame
) -> tuple[pl.DataFrame | None, list[Sentence]]:
    if question.kind in (Kind.SAID, Kind.HOW_MANY, Kind.DESCRIPTION):
        return None, []
    entity_ids = {entity_id for term in question.terms for entity_id in term.entity_ids}
    lemmas = {lemma for term in question.predicates for lemma in term.lemmas | term.like_lemmas}
    heads = lemmas | {lemma.split()[-1] for lemma in lemmas if question.nominal}
    return read_facts(tables, entity_ids, heads or set(LOCATED), rows)


def _quotations(tables: Tables, question: Question, rows: pl.DataFrame) -> dict[tuple[str, int], Sentence]:
    """The likeliest sentences that quote the speaker, be they named there or not."""
    speakers = [i for term in question.roles(question.predicates[0]).agent[-1:] for i in term.entity_ids]
    quotes = tables.rows("quotes", pl.Series("speaker_id", speakers, pl.Int64), SENTENCE).collect()
    sentences = read_sentences(
        tables, rows.join(quotes, on=SENTENCE, how="semi", maintain_order="left").head(SENTENCES_READ // 2)
    )
    return {place: replace(sentence, speakers=frozenset(speakers)) for place, sentence in sentences.items()}


def _incidents(tables: Tables, rows: pl.DataFrame) -> dict[tuple[str, int], Incident]:
    if "incidents" not in tables.tables:
        return {}
    events = rows_in(tables, "events", rows, [*SENTENCE, "start", "incident_id"]).collect()
    incidents = tables.whole.rows(
        "incidents", events["incident_id"], ["incident_id", "date_from", "date_to", "place_id"]
    )
    joined = events.join(incidents.collect(), on="incident_id").drop("sentence_no", "incident_id")
    return {
        (doc_id, start): Incident((first, last) if first else None, place_id)
        for doc_id, start, first, last, place_id in joined.iter_rows()
    }


class Reply(NamedTuple):
    answers: pl.DataFrame
    why_none: str | None
    sentences: pl.DataFrame
    """With no answers, the best that search finds."""


def reply(tables: Tables, question: str, sentences: int = 1) -> Reply:
    asked = gather(tables, question)
    rows = answers(tables, asked)
    if rows.height:
        return Reply(rows, None, pl.DataFrame())
    why = asked.trouble or "No answer was extracted, though the articles may hold one."
    return Reply(rows, why, best_sentences(tables, asked.matches, sentences))


def answers(tables: Tables, asked: Asked, most_evidence: int | None = MOST_EVIDENCE) -> pl.DataFrame:
    """The answers, best first, each with at most so many sentences. None gives all."""
    facts = {} if asked.facts is None else {row["fact_id"]: row for row in asked.facts.iter_rows(named=True)}
    found = [answer for offers in asked.offers.values() if (answer := _answer(offers, facts))]
    if not found:
        return pl.DataFrame(schema=ANSWERS)
    found.sort(key=lambda answer: (-answer["odds"], answer["answer"], answer["entity_id"] or 0))
    # Beside a sure answer, a guess would only name someone wrongly.
    if found[0]["probability"] >= SURE:
        found = [answer for answer in found if answer.get("fact_id") or answer["probability"] > PARTLY_STATED]
    rows = pl.DataFrame(
        found, {**ANSWERS, "evidence": pl.List(pl.Struct(EVIDENCE.fields[:2] + EVIDENCE.fields[3:4]))}
    )
    return (
        _described(tables, rows.with_row_index("rank"), most_evidence).select(ANSWERS.names()).cast(ANSWERS)
    )


def _answer(offers: list[Candidate], facts: Mapping[int, dict[str, Any]]) -> dict[str, Any] | None:
    scored = sorted(
        ((log_odds(offer), offer) for offer in offers), key=lambda pair: (-pair[0], pair[1].place)
    )
    by_article: dict[str, float] = {}
    for score, offer in scored:
        by_article.setdefault(offer.place[0], score)
    top, best = scored[0]
    odds = top + math.log(sum(math.exp(SHARPNESS * (s - top)) for s in by_article.values())) / SHARPNESS
    ceiling = math.log(1 / (1 / max(map(_ceiling, offers)) - 1))
    odds = ceiling - math.log1p(math.exp(SHARPNESS * (ceiling - odds))) / SHARPNESS
    probability = 1 / (1 + math.exp(-odds))
    if probability < LEAST_PROBABILITY:
        return None
    # Evidence is what would nearly make the answer by itself.
    good = [offer for score, offer in scored if score >= min(top - 1, 0)]
    cited = {offer.place: offer.attribution for offer in reversed(good)}
    places = list(dict.fromkeys(offer.place for offer in good))
    answer = {
        "answer": best.answer,
        "entity_id": best.entity_id,
        "odds": odds,
        "probability": round(probability, 4),
    }
    answer["asserted"] = any(offer.attribution is None for offer in good)
    if fact := next(_stated_facts([offer for _, offer in scored], facts), None):
        places = [(sentence["doc_id"], sentence["sentence_no"]) for sentence in fact["evidence"]]
        places.sort(key=lambda place: place not in cited)
        answer |= {name: fact[name] for name in ("fact_id", "probability", "asserted", "mentions")}
    evidence = [
        dict(zip(SENTENCE, place, strict=True), attribution=cited.get(place) or None) for place in places
    ]
    return answer | {"evidence": evidence}


def _ceiling(offer: Candidate) -> float:
    if not offer.features.get("stated"):
        return UNSTATED
    gaps = ("name_missing", "no_agent", "other_agent", "other_object", "incident", "hedged", "wrong_type")
    partly = any(map(offer.features.get, gaps)) or offer.features.get("others_missing", 0) > 0.25
    return PARTLY_STATED if partly else STATED


def _stated_facts(offers: list[Candidate], facts: Mapping[int, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The facts that are the answer: their sentences have all that was asked."""
    for offer in sorted(offers, key=lambda offer: offer.features.get("reworded", 0)):
        whole = offer.features.get("all_in_clause") or offer.features["all_in_sentence"]
        if offer.fact_id is not None and whole and not any(map(offer.features.get, _ANOTHER_FACT)):
            yield facts[offer.fact_id]


def _described(tables: Tables, rows: pl.DataFrame, most_evidence: int | None) -> pl.DataFrame:
    """Add the entities' names, and the evidence's dates, sources and texts."""
    cited = with_sources(tables, rows.select("rank", "evidence").explode("evidence").unnest("evidence"))
    spans = cited.group_by("rank").agg(cited=pl.len(), first_seen=pl.min("date"), last_seen=pl.max("date"))
    shown = cited.group_by("rank", maintain_order=True).head(row_limit(most_evidence))
    texts = rows_in(tables, "sentences", shown, [*SENTENCE, "text"]).collect()
    evidence = (
        shown.join(texts, on=SENTENCE, how="left", maintain_order="left")
        .group_by("rank")
        .agg(evidence=pl.struct(field.name for field in EVIDENCE.fields))
    )
    names = tables.whole.rows("entities", rows["entity_id"], ["entity_id", "name"]).collect()
    return (
        rows.drop("evidence", "first_seen", "last_seen")
        .join(spans.join(evidence, on="rank"), on="rank")
        .join(names, on="entity_id", how="left")
        .with_columns(answer=pl.coalesce("name", "answer"), mentions=pl.coalesce("mentions", "cited"))
        .sort("rank")
    )
