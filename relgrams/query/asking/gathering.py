"""The sentences that may answer a question, each with all that was extracted from it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from relgrams.english.inflection import forms_of
from relgrams.english.questions import LOCATED
from relgrams.query.asking.questions import Kind, Question
from relgrams.query.asking.statements import (
    CLAUSE,
    Incident,
    Name,
    Sentence,
    clause_statements,
    fact_statement,
)
from relgrams.query.search import Matches
from relgrams.query.sources import SENTENCE, SentenceKey, rows_in, with_ends, with_sources
from relgrams.release.tables import Tables

SENTENCES_READ = 60
MOST_FACTS = 200
USUAL_WORDING = 0.5
"""A fact is put in other words only if they have this share of its relation's mentions. A general relation has
"president of" among its rare wordings, and not all of its officials are presidents."""


class Gathered(NamedTuple):
    sentences: list[Sentence]
    facts: pl.DataFrame
    """Those that may answer it. One `restates` the question if its statement has all the terms."""


def gather(tables: Tables, question: Question, found: Matches) -> Gathered:
    # An article that lacks one of the question's names is about something else.
    names = [term.proper and term not in question.successors for term in found.terms]
    with_names = np.asarray(found.in_articles[names].all(axis=0))
    on_topic = with_names[found.concordance.article] & found.in_sentences.any(axis=0)
    likeliest = found.best(np.flatnonzero(on_topic), SENTENCES_READ)
    if question.kind is Kind.SAID:
        likeliest = _with_quotations(tables, question, found, on_topic, likeliest)
    facts, cited = _facts(tables, question, found, on_topic)
    sentences = _sentences(
        tables, found, pl.concat([likeliest, cited.select(likeliest.columns)], how="vertical")
    )
    _add_extractions(tables, sentences, likeliest)
    if question.kind in (Kind.WHEN, Kind.WHERE):
        _add_incidents(tables, sentences, likeliest)
    if question.kind is Kind.SAID:
        _add_speakers(tables, sentences, likeliest)
    for row in _without_rare_heads(cited).iter_rows(named=True):
        statement = fact_statement(row)
        if not statement.reworded or row["share"] >= USUAL_WORDING:
            sentences[row["doc_id"], row["sentence_no"]].statements.append(statement)
    return Gathered(list(sentences.values()), facts)


def _without_rare_heads(cited: pl.DataFrame) -> pl.DataFrame:
    """Less the rows with a rare head that the fact's wording lacks. A common office has tens of thousands."""
    forms = {
        head: [form for word in head.split() for form in forms_of(word)] for head in cited["head"].unique()
    }
    of_head = pl.col("head").replace_strict(forms, return_dtype=pl.List(pl.String))
    shared = pl.col("wording").str.to_lowercase().str.split(" ").list.set_intersection(of_head)
    return cited.filter((pl.col("share") >= USUAL_WORDING) | (shared.list.len() > 0)) if forms else cited


def _sentences(tables: Tables, found: Matches, rows: pl.DataFrame) -> dict[SentenceKey, Sentence]:
    """Rows of `Matches.best`, with nothing extracted yet."""
    rows = with_sources(tables, rows.unique("line", maintain_order=True))
    lines = rows["line"].to_numpy()
    articles = found.concordance.article[lines]
    headlined = rows.select(
        term.found_in(pl.col("title")).alias(str(n)) for n, term in enumerate(found.terms)
    )
    strengths = (
        found.in_sentences[:, lines],
        found.in_articles[:, articles],
        found.in_openings[:, articles],
        headlined.select(pl.all().is_not_null()).to_numpy().T,
    )
    by_term = [
        [dict(zip(found.terms, row, strict=True)) for row in values.T.tolist()] for values in strengths
    ]
    own = rows.select(
        *SENTENCE, "start", pl.col("text", "title").fill_null(""), "date", pl.col("score") / pl.max("score")
    )
    return {
        (doc_id, sentence_no): Sentence((doc_id, sentence_no), *values, *of_terms)
        for (doc_id, sentence_no, *values), *of_terms in zip(own.iter_rows(), *by_term, strict=True)
    }


def _add_extractions(tables: Tables, sentences: dict[SentenceKey, Sentence], rows: pl.DataFrame) -> None:
    names = rows_in(tables.whole, "entity_mentions", rows, [*SENTENCE, *Name._fields, "nested"])
    clauses = rows_in(tables.whole, "extractions", rows, CLAUSE).sort(CLAUSE[:4])
    named, stated = pl.collect_all([names.remove("nested").drop("nested").sort("start"), clauses])
    for doc_id, sentence_no, start, end, *rest in named.iter_rows():
        sentence = sentences[doc_id, sentence_no]
        sentence.names.append(Name(start - sentence.start, end - sentence.start, *rest))
    for key, statement in clause_statements(stated, sentences):
        sentences[key].statements.append(statement)


def _add_incidents(tables: Tables, sentences: dict[SentenceKey, Sentence], rows: pl.DataFrame) -> None:
    events = rows_in(tables.whole, "events", rows, [*SENTENCE, "start", "incident_id"]).collect()
    columns = ["incident_id", "date_from", "date_to", "place_id"]
    incidents = tables.whole.rows("incidents", events["incident_id"], columns).collect()
    for doc_id, sentence_no, start, _, first, last, place_id in events.join(
        incidents, on="incident_id"
    ).rows():
        sentences[doc_id, sentence_no].incidents[start] = Incident((first, last) if first else None, place_id)


def _add_speakers(tables: Tables, sentences: dict[SentenceKey, Sentence], rows: pl.DataFrame) -> None:
    quotes = rows_in(tables.whole, "quotes", rows, [*SENTENCE, "speaker_id"]).drop_nulls().collect()
    for doc_id, sentence_no, speaker_id in quotes.iter_rows():
        sentences[doc_id, sentence_no].speakers.add(speaker_id)


def _with_quotations(
    tables: Tables, question: Question, found: Matches, on_topic: np.ndarray, likeliest: pl.DataFrame
) -> pl.DataFrame:
    """Add the likeliest sentences that quote the speaker, be they named there or not."""
    speakers = [i for term in question.roles(question.predicates[0]).agent[-1:] for i in term.entity_ids]
    quotes = tables.whole.rows("quotes", pl.Series("speaker_id", speakers, pl.Int64), SENTENCE)
    lines = np.unique(found.concordance.numbered(quotes).collect()["line"])
    quoting = found.best(lines[on_topic[lines]], SENTENCES_READ // 2)
    return pl.concat([likeliest, quoting]).unique("line", maintain_order=True)


def _facts(
    tables: Tables, question: Question, found: Matches, on_topic: np.ndarray
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The facts, stated or implied, that have one of the question's entities and can be put with its predicate.

    Then a row for each way to put each of them, with that sentence of its evidence which best matches the question.
    """
    entity_ids = {entity_id for term in question.terms for entity_id in term.entity_ids}
    lemmas = {lemma for term in question.predicates for lemma in term.lemmas | term.like_lemmas}
    heads = lemmas | {lemma.split()[-1] for lemma in lemmas if question.nominal} or set(LOCATED)
    if question.kind in (Kind.SAID, Kind.HOW_MANY, Kind.DESCRIPTION):
        heads = set()
    phrases = tables.whole.once(_phrases).filter(pl.col("head").is_in(heads))
    about = pl.any_horizontal(pl.col("arg1_id", "arg2_id").is_in(entity_ids)) if entity_ids else pl.lit(True)
    spelt = (term.found_in(pl.col("statement"), loosely=False).is_not_null() for term in question.terms)
    restates = pl.all_horizontal(spelt) if entity_ids and heads else pl.lit(False)
    facts = _with_implied(
        tables, about, pl.col("relation_id").is_in(phrases["relation_id"].implode()) | restates
    )
    facts = facts.with_columns(restates=restates)
    evidence = facts.lazy().select("fact_id", "evidence").explode("evidence").unnest("evidence")
    evidence_lines = found.concordance.numbered(evidence).select("fact_id", "line").collect()
    lines = np.unique(evidence_lines["line"])
    best = (
        found.best(lines[on_topic[lines]], len(lines))
        .join(evidence_lines.sort("fact_id"), on="line", maintain_order="left_right")
        .unique("fact_id", keep="first", maintain_order=True)
        .head(MOST_FACTS)
    )
    rows = with_ends(tables, best.join(facts.drop("evidence"), on="fact_id"))
    return facts, rows.join(phrases, on="relation_id").sort("fact_id", "phrase")


def _phrases(tables: Tables) -> pl.DataFrame:
    """Each way to put a relation, with its head's `share` of the relation's mentions."""
    share = pl.sum("mentions").over("relation_id", "head") / pl.sum("mentions").over("relation_id")
    columns = ["relation_id", "phrase", "head", "qualifier", "reversed"]
    rows = tables.table("relation_phrases").select(*columns, share=share, phrase_wording="wording")
    return rows.unique().collect()


def _with_implied(tables: Tables, about: pl.Expr, chosen: pl.Expr) -> pl.DataFrame:
    """The chosen facts and implied facts. The latter have their premises' evidence as their own."""
    near = pl.collect_all(tables.table(name).filter(about) for name in ("facts", "implied_facts"))
    facts, implied = (rows.filter(chosen) for rows in near)
    if implied.is_empty():
        return facts
    links = implied.select("fact_id", premise="premises").explode("premise")
    premises = tables.rows("facts", links["premise"].alias("fact_id"), ["fact_id", "asserted", "evidence"])
    cited = (
        links.join(premises.collect(), left_on="premise", right_on="fact_id", maintain_order="left")
        .explode("evidence")
        .group_by("fact_id")
        .agg(pl.all("asserted"), "evidence")
    )
    return pl.concat([facts, implied.join(cited, on="fact_id")], how="diagonal_relaxed")
