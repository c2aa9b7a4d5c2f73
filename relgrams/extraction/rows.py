"""The rows of `clauses` and `quotations`: what the rules found, with its text and its offsets."""

from collections.abc import Iterator
from typing import NamedTuple

from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import qualifier_of
from relgrams.extraction.confidence import confidence, features
from relgrams.extraction.quantities import quantity_of
from relgrams.extraction.quotations import Quotation, written_out
from relgrams.extraction.referents import Argument
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.triples import Triple

_DESCRIBING = ("apposition", "title")
_OF_NOUNS = (*_DESCRIBING, "nominal", "event", "date")


class ClauseRow(NamedTuple):
    """The columns of `schemas.extraction.CLAUSES`, in order."""

    text_id: str
    sentence_no: int
    clause_no: int
    arg1_text: str
    rel_text: str
    arg2_text: str
    arg1_start: int | None
    arg1_end: int | None
    rel_start: int | None
    rel_end: int | None
    arg2_start: int | None
    arg2_end: int | None
    arg1: str
    rel: str
    arg2: str
    arg1_phrase: str
    arg2_phrase: str
    arg1_type: str | None
    arg2_type: str | None
    arg1_kind: str | None
    arg2_kind: str | None
    arg1_referent: int | None
    arg2_referent: int | None
    time: str | None
    negated: bool
    hedged: bool
    attribution: str | None
    confidence: float
    core: bool
    rule: str
    predicate_no: int
    trigger_start: int
    trigger_end: int
    verb: str
    voice: str
    preposition: str | None
    object: str | None
    qualifier: str | None
    tense: str | None
    modal: str | None
    hedge: str | None
    arg1_quantity: float | None
    arg1_bound: str | None
    arg2_quantity: float | None
    arg2_bound: str | None
    arg1_name: str | None
    arg2_name: str | None
    arg1_link: str | None
    arg1_link_confidence: float
    arg2_link: str | None
    arg2_link_confidence: float
    speaker_name: str | None


class QuotationRow(NamedTuple):
    """The columns of `schemas.extraction.QUOTATIONS`, in order."""

    text_id: str
    sentence_no: int
    quote_no: int
    start: int
    end: int
    text: str
    attribution: str | None
    speaker_name: str | None


def quotation_rows(
    text_id: str, sentences: list[Sentence], quotations: list[tuple[Quotation, Argument]]
) -> Iterator[QuotationRow]:
    for number, (quotation, speaker) in enumerate(quotations):
        start, end, text = written_out(sentences, quotation)
        yield QuotationRow(
            text_id, sentences[quotation.first.sentence].sentence_no, number, start, end, text,
            speaker.head if speaker.kind else None, speaker.name,
        )  # fmt: skip


def clause_rows(text_id: str, analysis: Analysis) -> Iterator[ClauseRow]:
    sentence = analysis.sentence
    predicates: dict[int, int] = {}
    for number, triple in enumerate(analysis.triples):
        relation, clause, rule = triple.relation, triple.clause, triple.rule
        arguments = analysis.written if rule in _DESCRIBING else analysis.named
        arg1, arg2 = arguments[triple.arg1], arguments[triple.arg2]
        speaker = analysis.speaker_of(clause)
        text1, start1, end1 = _surface(sentence, triple.arg1_span, "")
        text, start, end = _surface(sentence, triple.rel_span, "be")
        text2, start2, end2 = _surface(sentence, triple.arg2_span, "")
        amount1, amount2 = quantity_of(sentence, triple.arg1), quantity_of(sentence, triple.arg2)
        trigger = sentence.start + sentence.offsets[triple.trigger]
        verbal = clause if rule not in _OF_NOUNS and clause and triple.trigger == clause.verb else None
        yield ClauseRow(
            text_id=text_id, sentence_no=sentence.sentence_no, clause_no=number,
            arg1_text=text1, rel_text=text, arg2_text=text2,
            arg1_start=start1, arg1_end=end1, rel_start=start, rel_end=end, arg2_start=start2, arg2_end=end2,
            arg1=arg1.head, rel=_rel(triple), arg2=arg2.head,
            arg1_phrase=arg1.phrase, arg2_phrase=arg2.phrase,
            arg1_type=arg1.type, arg2_type=arg2.type,
            arg1_kind=arg1.kind, arg2_kind=arg2.kind,
            arg1_referent=arg1.referent, arg2_referent=arg2.referent,
            time=sentence.written(triple.time) if triple.time else None,
            negated=triple.negated, hedged=bool(triple.hedge), attribution=speaker.head or None,
            confidence=confidence(features(sentence, triple, analysis.triples)), core=triple.core,
            rule=rule, predicate_no=predicates.setdefault(triple.trigger, len(predicates)),
            trigger_start=trigger, trigger_end=sentence.start + sentence.ends[triple.trigger],
            verb=relation.verb, voice="passive" if relation.passive else "active",
            preposition=relation.preposition or None,
            object=relation.complement or analysis.written[triple.object].head or None,
            qualifier=_qualifier(sentence, triple, arg2),
            tense=(verbal.tense if verbal else _noun_tense(triple)) or None, modal=(verbal and verbal.modal) or None,
            hedge=triple.hedge or None,
            arg1_quantity=amount1.value, arg1_bound=amount1.bound,
            arg2_quantity=amount2.value, arg2_bound=amount2.bound,
            arg1_name=arg1.name, arg2_name=arg2.name, speaker_name=speaker.name,
            arg1_link=arg1.link, arg1_link_confidence=arg1.link_confidence,
            arg2_link=arg2.link, arg2_link_confidence=arg2.link_confidence,
        )  # fmt: skip


def _rel(triple: Triple) -> str:
    """An event noun is its own first argument, so its verb is not its relation."""
    relation = triple.relation._replace(verb="happen") if triple.pattern == "event" else triple.relation
    return "not " + relation.text if triple.negated else relation.text


def _noun_tense(triple: Triple) -> str:
    """A dated noun has its clause's tense, except in `will study Monday's attack` and `the vote due in May`."""
    clause = triple.clause
    if clause is None or triple.time is None or triple.pattern == "date":
        return ""
    return clause.tense if clause.tense == "past" or clause.subject == triple.trigger else ""


def _surface(sentence: Sentence, span: Span | None, default: str) -> tuple[str, int | None, int | None]:
    """The text of a span, and where it starts and ends in the document."""
    if span is None:
        return default, None, None
    first, last = span
    start, end = (sentence.offsets[first], sentence.ends[last]) if first == last else sentence.points(span)
    return sentence.text[start:end], sentence.start + start, sentence.start + end


def _qualifier(sentence: Sentence, triple: Triple, arg2: Argument) -> str | None:
    if triple.pattern == "role":
        return qualifier_of(sentence, triple.object) or None
    if triple.pattern in ("apposition", "title", "copula") and arg2.kind == "noun":
        return qualifier_of(sentence, triple.arg2) or None
    return None
