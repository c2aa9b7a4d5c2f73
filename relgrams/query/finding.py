"""Everything that some typed words find, from answers and sentences to templates and tuples."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import polars as pl

from relgrams.english.questions import AUXILIARIES, WH_WORDS
from relgrams.errors import RelgramsError
from relgrams.grams.counts import Counts
from relgrams.grams.levels import in_words
from relgrams.grams.patterns import near_matches, parse_pattern, resolve
from relgrams.query import answers, lists
from relgrams.query.arguments import MOST_ROWS
from relgrams.query.evidence import BY_SOURCE, SPAN, sentence_listing, with_sentences
from relgrams.query.listing import Listing
from relgrams.query.names import names_like
from relgrams.query.search import SENTENCE, best_sentences, match
from relgrams.query.statements import rows_in
from relgrams.query.terms import Term
from relgrams.release.tables import Tables

NONE = pl.lit(False)


class Found(NamedTuple):
    answers: Listing
    why_none: str | None
    """Why a question has no answers."""
    entities: Listing
    facts: Listing
    incidents: Listing
    templates: Listing
    relations: Listing
    tuples: Listing
    sentences: Listing


def find(tables: Tables, text: str) -> Found:
    is_question = _is_question(text)
    # "President of France" asks something too, but any other few words would only draw stray answers.
    asks = is_question or (" of " in text and ";" not in text)
    asked = answers.gather(tables, text) if asks else answers.Asked(match(tables, text), {})
    terms = asked.matches.terms
    words = [term for term in terms if not term.proper]
    answered = answers.answers(tables, asked)
    why_none = asked.trouble or "No answer was extracted, though the articles may hold one."
    sentences = best_sentences(tables, asked.matches, MOST_ROWS).drop("text")
    return Found(
        Listing(answered, {"probability": "probability", "first_seen": "date", "answer": "words"}),
        why_none if is_question and answered.is_empty() else None,
        lists.entity_listing(tables, _entities(tables, text, terms)),
        lists.fact_listing(tables, pl.all_horizontal(map(_in_fact, terms)) if terms else NONE),
        lists.incident_listing(tables, _incidents(tables, sentences, terms)),
        lists.template_listing(tables, _templates(tables, words)),
        lists.relation_listing(
            tables, pl.all_horizontal(_has("label", term) for term in words) if words else NONE
        ),
        Listing(_tuples(tables, text), {"count": "count", "tuple": "words"}),
        Listing(sentences, BY_SOURCE, partial(_with_terms_marked, tables, terms)),
    )


def _is_question(text: str) -> bool:
    first, *rest = text.lower().split()
    return ";" not in text and (
        "?" in text or (bool(rest) and first in {*WH_WORDS, *AUXILIARIES, "list", "name"})
    )


def _incidents(tables: Tables, sentences: pl.DataFrame, terms: Sequence[Term]) -> pl.Expr:
    """Those that one of the words reports in a sentence with all the terms, and that involve every named entity."""
    events = rows_in(tables, "events", sentences.filter("complete"), [*SENTENCE, "trigger", "incident_id"])
    told = events.filter(
        pl.any_horizontal(NONE, *(_has("trigger", term) for term in terms if not term.proper))
    )
    involved = (_in_incident(term) for term in terms if term.entity_ids)
    return pl.all_horizontal(
        lists.having("incident_id", *told.collect()["incident_id"].drop_nulls()), *involved
    )


def _in_incident(term: Term) -> pl.Expr:
    takes_part = pl.element().struct.field("entity_id").is_in(list(term.entity_ids))
    there = pl.col("place_id").is_in(list(term.entity_ids | term.inner_places))
    return there | pl.col("participants").list.eval(takes_part).list.any()


def answer_sentences(tables: Tables, question: str, answer: str) -> tuple[pl.DataFrame, Listing]:
    """One answer to a question, and all the sentences that give it."""
    rows = answers.answers(tables, answers.gather(tables, question), None).filter(answer=answer).head(1)
    if rows.is_empty():
        raise RelgramsError("These articles give no such answer. Ask the question again.")
    cited = rows["evidence"].explode().struct.unnest().select(*SENTENCE, "attribution")
    return rows.drop("evidence"), sentence_listing(tables, cited)


def _has(column: str, term: Term, *, loosely: bool = True) -> pl.Expr:
    return term.found_in(pl.col(column), loosely=loosely).is_not_null()


def _in_fact(term: Term) -> pl.Expr:
    if term.entity_ids:
        return pl.any_horizontal(pl.col("arg1_id", "arg2_id").is_in(list(term.entity_ids)))
    return _has("statement", term)


def _entities(tables: Tables, text: str, terms: Sequence[Term]) -> pl.Expr:
    """Those with all the words in a name, and those that some of the words name."""
    named = (entity_id for term in terms for entity_id in term.entity_ids)
    return lists.having("entity_id", *named, *names_like(tables, text, MOST_ROWS)["entity_id"])


def _template_words(tables: Tables) -> pl.DataFrame:
    members = tables.table("template_tuples").group_by("template_id").agg(pl.col("tuple").str.join(" "))
    return tables.table("templates").join(members, on="template_id", how="left").collect()


def _templates(tables: Tables, words: Sequence[Term]) -> pl.Series:
    """A word counts for more in a template's label than in its tuples, and for more than its synonyms do."""
    hits = [
        hit
        for term in words
        for hit in (_has("tuple", term), _has("label", term), _has("label", term, loosely=False))
    ]
    rows = tables.whole.once(_template_words).with_columns(hits=pl.sum_horizontal(pl.lit(0), *hits))
    return rows.filter(pl.col("hits") > 0).sort("hits", "rank", descending=[True, False])["template_id"]


def _tuples(tables: Tables, text: str) -> pl.DataFrame:
    """The tuple that the words are, or for a pattern that the corpus lacks, the nearest that it has."""
    try:
        parse_pattern(text)
    except RelgramsError:
        return pl.DataFrame(schema={"tuple": pl.String, "count": pl.Int64})
    known = resolve(text, Counts(tables.whole)).with_columns(tuple=in_words())
    if known.is_empty() and ";" in text:
        known = near_matches(text, tables.table("unigrams"))
    return known.select("tuple", "count")


def _with_terms_marked(tables: Tables, terms: Sequence[Term], rows: pl.DataFrame) -> pl.DataFrame:
    rows = with_sentences(tables, rows)
    spans = [
        [
            {"start": offset + start, "end": offset + end, "mark": "rel"}
            for term in terms
            for start, end in term.spans_in(sentence or "")
        ]
        for sentence, offset in rows.select("sentence", "sentence_start").iter_rows()
    ]
    return rows.with_columns(spans=pl.Series(spans, dtype=pl.List(SPAN)))
