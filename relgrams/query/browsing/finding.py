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
from relgrams.query.arguments import MOST_ROWS
from relgrams.query.asking import answers
from relgrams.query.browsing import lists
from relgrams.query.browsing.evidence import BY_SOURCE, SPAN, sentence_listing, with_sentences
from relgrams.query.browsing.listing import Listing
from relgrams.query.concordance import python_regex
from relgrams.query.names import ids_named_like
from relgrams.query.profiles import is_incident_of
from relgrams.query.search import best_sentences, find_terms
from relgrams.query.sources import SENTENCE, with_sources
from relgrams.query.terms import Term
from relgrams.query.threads import side_by_side
from relgrams.release.tables import Tables

NONE = pl.lit(False)


class Findings(NamedTuple):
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


def find(tables: Tables, text: str) -> Findings:
    is_question = _is_question(text)
    # "President of France" asks something too, but any other few words would only draw stray answers.
    asks = is_question or (" of " in text and ";" not in text)
    asked = answers.ask(tables, text) if asks else answers.Asked(find_terms(tables, text))
    terms = asked.matches.terms
    words = [term for term in terms if not (term.proper or is_question)]
    answered, best = side_by_side(
        lambda: answers.answers(tables, asked), lambda: best_sentences(asked.matches, MOST_ROWS)
    )
    sentences = best.select("score", "complete", *SENTENCE)
    return Findings(
        Listing(
            answered,
            {"probability": "probability", "first_seen": "date", "answer": "words"},
            partial(_with_best_marked, terms),
            pl.DataFrame.clone,
        ),
        asked.why_none if is_question and answered.is_empty() else None,
        lists.entity_listing(tables, _entities(tables, "" if is_question else text, terms)),
        lists.fact_listing(tables, NONE if is_question and answered.height else _facts(tables, terms)),
        lists.incident_listing(tables, _incidents(tables, sentences, terms)),
        lists.template_listing(tables, _templates(tables, words)),
        lists.relation_listing(
            tables, pl.all_horizontal(_has("label", term) for term in words) if words else NONE
        ),
        Listing(_tuples(tables, "" if is_question else text), {"count": "count", "tuple": "words"}),
        Listing(
            sentences,
            BY_SOURCE,
            partial(_with_terms_marked, tables, terms),
            partial(with_sentences, tables),
            sources=partial(with_sources, tables),
        ),
    )


def _is_question(text: str) -> bool:
    first, *rest = text.lower().split()
    return ";" not in text and (
        "?" in text or (bool(rest) and first in {*WH_WORDS, *AUXILIARIES, "list", "name"})
    )


def _incidents(tables: Tables, sentences: pl.DataFrame, terms: Sequence[Term]) -> pl.Expr:
    """Those that involve every named entity, and that one of the words reports in a sentence with all the terms."""
    involved = [is_incident_of(tables, t.entity_ids, t.inner_places) for t in terms if t.entity_ids]
    if len(involved) == len(terms):
        return pl.all_horizontal(involved) if terms else NONE
    events = tables.whole.once(_incident_triggers)
    triggers = events.select(pl.col("trigger").unique())
    used = triggers.filter(pl.any_horizontal(NONE, *(_has("trigger", t) for t in terms if not t.proper)))
    told = events.join(used, on="trigger").join(sentences.filter("complete"), on=SENTENCE, how="semi")
    return pl.all_horizontal(lists.having("incident_id", told["incident_id"]), *involved)


def _incident_triggers(tables: Tables) -> pl.DataFrame:
    return tables.table("events").select(*SENTENCE, "trigger", "incident_id").drop_nulls().collect()


def answer_sentences(
    tables: Tables, question: str, answer: str, entity_id: str
) -> tuple[pl.DataFrame, Listing]:
    """One answer to a question, and all the sentences that give it."""
    rows = answers.answers(tables, answers.ask(tables, question), None).filter(answer=answer)
    rows = (rows.filter(pl.col("entity_id").cast(pl.String) == entity_id) if entity_id else rows).head(1)
    if rows.is_empty():
        raise RelgramsError("These articles give no such answer. Ask the question again.")
    cited = rows["evidence"].explode().struct.unnest().select(*SENTENCE, "attribution")
    return rows.drop("evidence"), sentence_listing(tables, cited)


def _has(column: str, term: Term, *, loosely: bool = True) -> pl.Expr:
    return term.found_in(pl.col(column), loosely=loosely).is_not_null()


def _facts(tables: Tables, terms: Sequence[Term]) -> pl.Expr:
    """Those with every term. The entities come first, since they leave few statements to read."""
    facts = tables.whole.table("facts").select("fact_id", "arg1_id", "arg2_id", "statement").collect()
    for term in sorted(terms, key=lambda term: (not term.entity_ids, -term.weight)):
        at_an_end = pl.any_horizontal(pl.col("arg1_id", "arg2_id").is_in(list(term.entity_ids)))
        facts = facts.filter(at_an_end if term.entity_ids else _has("statement", term))
    return lists.having("fact_id", facts["fact_id"]) if terms else NONE


def _entities(tables: Tables, text: str, terms: Sequence[Term]) -> pl.Expr:
    """Those with all the words in a name, and those that some of the words name."""
    named = (entity_id for term in terms for entity_id in term.entity_ids)
    return lists.having("entity_id", [*named, *ids_named_like(tables, text)])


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


def _with_best_marked(terms: Sequence[Term], answered: pl.DataFrame) -> pl.DataFrame:
    best = pl.col("evidence").list.first().struct.field("text")
    return _marked(terms, answered.with_columns(sentence=best, sentence_start=0))


def _with_terms_marked(tables: Tables, terms: Sequence[Term], rows: pl.DataFrame) -> pl.DataFrame:
    return _marked(terms, with_sentences(tables, rows))


def _marked(terms: Sequence[Term], rows: pl.DataFrame) -> pl.DataFrame:
    """With `spans` for the terms, and for a row's `answer` if that is less than its sentence."""
    typed = python_regex(word for term in terms for word in (*term.spellings, *term.like, *term.aliases))
    spans = []
    for row in rows.iter_rows(named=True):
        text, offset, answer = row["sentence"] or "", row["sentence_start"], row.get("answer")
        marks = {"rel": typed}
        if answer and answer.split() != text.split():
            marks["arg2"] = python_regex([answer, *answer.split()[-1:] * bool(row["entity_id"])])
        found = ((mark, match) for mark, regex in marks.items() for match in regex.finditer(text))
        spans.append(
            [{"start": offset + m.start(), "end": offset + m.end(), "mark": mark} for mark, m in found]
        )
    return rows.with_columns(spans=pl.Series(spans, dtype=pl.List(SPAN)))
