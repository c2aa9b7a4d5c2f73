"""The sentences that may answer a question, each with all that was extracted from it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from relgrams.query.asking.facts import cited_facts
from relgrams.query.asking.questions import Kind, Question
from relgrams.query.asking.statements import (
    CLAUSE,
    Incident,
    Name,
    Sentence,
    clause_statements,
    fact_statement,
)
from relgrams.query.search import STRENGTHS, Matches
from relgrams.query.sources import SENTENCE, SentenceKey, rows_in, with_sources
from relgrams.query.threads import side_by_side
from relgrams.release.tables import Tables

SENTENCES_READ = 40
PERIOD_FAVOUR = NEWEST_FAVOUR = 0.3
"""What is added to a sentence's score if its article is of the period that is asked about, or is the newest."""
YEAR_DAYS = 365
_DAYS_OLD = (pl.max("date") - pl.col("date")).dt.total_days()


class Gathered(NamedTuple):
    sentences: list[Sentence]
    facts: pl.DataFrame
    """Those that may answer it. One `restates` the question if its statement has all the terms."""
    fame: dict[int, float]
    """For each entity that the sentences name, the share of all articles that name it."""


def gather(tables: Tables, question: Question, found: Matches) -> Gathered:
    # An article that lacks one of the question's names is about something else.
    names = [term.proper and term in [*question.terms, *question.focus] for term in found.terms]
    with_names = np.asarray(found.in_articles[names].all(axis=0))
    on_topic = with_names[found.concordance.article] & found.in_sentences.any(axis=0)
    if question.is_of_today or question.period:
        found = replace(found, favour=_favour(question, found))
    likeliest = _likeliest(tables, question, found, on_topic)
    (facts, cited), extracted = side_by_side(
        lambda: cited_facts(tables, question, found, on_topic), lambda: _extracted(tables, likeliest)
    )
    rows = pl.concat([likeliest, cited.select(likeliest.columns)], how="vertical")
    sentences = _sentences(tables, question, found, rows)
    _add_extractions(sentences, *extracted)
    if question.kind in (Kind.WHEN, Kind.WHERE, Kind.HAPPENED):
        _add_incidents(tables, sentences, likeliest)
    if question.kind is Kind.SAID:
        _add_speakers(tables, sentences, likeliest)
    for row in cited.iter_rows(named=True):
        sentences[row["doc_id"], row["sentence_no"]].statements.append(fact_statement(row))
    return Gathered(list(sentences.values()), facts, _fame(tables, found, sentences.values()))


def _fame(tables: Tables, found: Matches, sentences: Iterable[Sentence]) -> dict[int, float]:
    ids = pl.Series("entity_id", [name.entity_id for one in sentences for name in one.names], pl.Int64)
    counts = tables.whole.rows("entities", ids, ["entity_id", "documents"]).collect()
    return dict(zip(counts["entity_id"], counts["documents"] / found.concordance.article_count, strict=True))


def _favour(question: Question, found: Matches) -> np.ndarray:
    age = (_DAYS_OLD / (_DAYS_OLD.max() + YEAR_DAYS)).fill_null(0)
    timely = (
        -NEWEST_FAVOUR * age if question.is_of_today else PERIOD_FAVOUR * question.in_period(pl.col("date"))
    )
    return found.concordance.dates.to_frame().select(timely).to_series().to_numpy()


def _likeliest(tables: Tables, question: Question, found: Matches, on_topic: np.ndarray) -> pl.DataFrame:
    """The best sentences, and then the best of those that quote the speaker, or that report an incident."""
    best = found.best(np.flatnonzero(on_topic), SENTENCES_READ)
    if question.kind is Kind.SAID:
        speakers = [i for term in question.roles(question.predicates[0]).agent[-1:] for i in term.entity_ids]
        telling = tables.whole.rows("quotes", pl.Series("speaker_id", speakers, pl.Int64), SENTENCE)
    elif question.kind is Kind.HAPPENED:
        telling = tables.whole.table("events").drop_nulls("incident_id").select(SENTENCE)
    else:
        return best
    lines = np.unique(found.concordance.numbered(telling).collect()["line"])
    more = found.best(lines[on_topic[lines]], SENTENCES_READ // 2)
    return pl.concat([best, more]).unique("line", maintain_order=True)


def _sentences(
    tables: Tables, question: Question, found: Matches, rows: pl.DataFrame
) -> dict[SentenceKey, Sentence]:
    """Rows of `Matches.best`, with nothing extracted yet."""
    rows = with_sources(tables, rows.unique("line", maintain_order=True))
    lines = rows["line"].to_numpy()
    articles = found.concordance.article[lines]
    headlined = rows.select(
        term.found_in(pl.col("title")).alias(str(n)) for n, term in enumerate(found.terms)
    )
    strengths = (
        STRENGTHS[found.in_sentences[:, lines]],
        STRENGTHS[found.in_articles[:, articles]],
        STRENGTHS[found.in_openings[:, articles]],
        headlined.select(pl.all().is_not_null()).to_numpy().T,
    )
    by_term = [
        [dict(zip(found.terms, row, strict=True)) for row in values.T.tolist()] for values in strengths
    ]
    own = rows.select(
        *SENTENCE,
        "start",
        pl.col("text", "title").fill_null(""),
        "date",
        in_period=question.in_period(pl.col("date")),
        days_old=_DAYS_OLD.fill_null(0),
        against_best=pl.col("score") / pl.max("score"),
    )
    return {
        (doc_id, sentence_no): Sentence((doc_id, sentence_no), *values, *of_terms)
        for (doc_id, sentence_no, *values), *of_terms in zip(own.iter_rows(), *by_term, strict=True)
    }


def _extracted(tables: Tables, rows: pl.DataFrame) -> list[pl.DataFrame]:
    """The names and the clauses of these sentences."""
    names = rows_in(tables.whole, "entity_mentions", rows, [*SENTENCE, *Name._fields, "nested"])
    clauses = rows_in(tables.whole, "extractions", rows, CLAUSE).sort(CLAUSE[:4])
    return pl.collect_all([names.remove("nested").drop("nested").sort("start"), clauses])


def _add_extractions(
    sentences: dict[SentenceKey, Sentence], named: pl.DataFrame, stated: pl.DataFrame
) -> None:
    for doc_id, sentence_no, start, end, *rest in named.iter_rows():
        sentence = sentences[doc_id, sentence_no]
        sentence.names.append(Name(start - sentence.start, end - sentence.start, *rest))
    for key, statement in clause_statements(stated, sentences):
        sentences[key].statements.append(statement)


def _add_incidents(tables: Tables, sentences: dict[SentenceKey, Sentence], rows: pl.DataFrame) -> None:
    events = rows_in(tables.whole, "events", rows, [*SENTENCE, "start", "incident_id"]).collect()
    columns = ["incident_id", "reports", "date_from", "date_to", "place_id"]
    reported = events.join(
        tables.whole.rows("incidents", events["incident_id"], columns).collect(), on="incident_id"
    )
    for doc_id, sentence_no, start, incident_id, reports, first, last, place_id in reported.sort(
        "start"
    ).rows():
        incident = Incident(incident_id, reports, (first, last) if first else None, place_id)
        sentences[doc_id, sentence_no].incidents[start] = incident


def _add_speakers(tables: Tables, sentences: dict[SentenceKey, Sentence], rows: pl.DataFrame) -> None:
    quotes = rows_in(tables.whole, "quotes", rows, [*SENTENCE, "speaker_id"]).drop_nulls().collect()
    for doc_id, sentence_no, speaker_id in quotes.iter_rows():
        sentences[doc_id, sentence_no].speakers.add(speaker_id)
