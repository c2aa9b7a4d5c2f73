"""The rules, applied to the sentences of one text in order."""

from typing import Any

from relgrams.extraction.appositions import appositions, noun_readings
from relgrams.extraction.clauses import find_clauses
from relgrams.extraction.confidence import confidences
from relgrams.extraction.names import mark_names
from relgrams.extraction.paths import Pair, name_pairs
from relgrams.extraction.readings import Reading
from relgrams.extraction.referents import Argument, Referents
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import mark_stances
from relgrams.extraction.verbs import clause_readings

Row = tuple[Any, ...]

_NO_ARGUMENT = Argument("", "", None, None, None)  # type: ignore[arg-type]
_DESCRIBING = ("apposition", "title")


def read_document(text_id: str, sentences: list[Sentence]) -> tuple[list[Row], list[Row]]:
    """The rows of `clauses` and of `name_pairs`, with their values in the declared order of the columns."""
    mark_names(sentences)
    referents = Referents()
    clause_rows: list[Row] = []
    pair_rows: list[Row] = []
    for sentence in sentences:
        clauses = find_clauses(sentence)
        mark_stances(sentence, clauses)
        apposed = appositions(sentence)
        readings = noun_readings(sentence, apposed, clauses)
        for clause in clauses.values():
            readings += clause_readings(sentence, clause)
        readings.sort(key=_place)
        pairs = list(name_pairs(sentence, clauses, apposed)) if sentence.entities is not None else []

        tokens = {reading.arg1 for reading in readings}
        tokens.update([reading.arg2 for reading in readings], [clause.speaker for clause in clauses.values()])
        tokens.discard(-1)
        written = referents.resolve(sentence, tokens, apposed)
        written[-1] = _NO_ARGUMENT
        named = written
        if apposed:
            named = written | {
                description: written[thing]
                for thing, description in apposed
                if thing in written and written[thing].kind == "name"
            }
        for number, (reading, confidence) in enumerate(zip(readings, confidences(sentence, readings), strict=True)):
            row = _clause_row(sentence, reading, written if reading.rule in _DESCRIBING else named, confidence)
            clause_rows.append((text_id, sentence.sentence_no, number, *row))
        for number, pair in enumerate(pairs):
            pair_rows.append((text_id, sentence.sentence_no, number, *_pair_row(sentence, pair, named)))
    return clause_rows, pair_rows


def _place(reading: Reading) -> int:
    """Tuples are in the order of their verbs."""
    return reading.clause.verb if reading.rel_span and reading.clause else max(reading.arg1, reading.arg2)


def _quote(sentence: Sentence, span: Span | None, default: str) -> tuple[str, int | None, int | None]:
    if span is None:
        return default, None, None
    start, end = sentence.points(span)
    return sentence.text[start:end], sentence.start + start, sentence.start + end


def _clause_row(sentence: Sentence, reading: Reading, arguments: dict[int, Argument], confidence: float) -> Row:
    text1, start1, end1 = _quote(sentence, reading.arg1_span, "")
    text, start, end = _quote(sentence, reading.rel_span, "be")
    text2, start2, end2 = _quote(sentence, reading.arg2_span, "")
    arg1, arg2 = arguments[reading.arg1], arguments[reading.arg2]
    speaker = arguments[reading.clause.speaker].head if reading.clause else ""
    return (
        text1, text, text2, start1, end1, start, end, start2, end2,
        arg1.head, "not " + reading.rel if reading.negated else reading.rel, arg2.head,
        arg1.phrase, arg2.phrase, arg1.type, arg2.type, arg1.kind, arg2.kind, arg1.referent, arg2.referent,
        sentence.written(sentence.phrase(reading.time)) if reading.time >= 0 else None,
        reading.negated, reading.hedged, speaker or None, confidence, reading.core,
    )  # fmt: skip


def _pair_row(sentence: Sentence, pair: Pair, arguments: dict[int, Argument]) -> Row:
    earlier, later = pair.earlier, pair.later
    return (
        earlier.text, pair.path, later.text, earlier.type, later.type,
        *_quote(sentence, (earlier.first, earlier.last), "")[1:],
        *_quote(sentence, (later.first, later.last), "")[1:],
        pair.negated, pair.hedged, arguments[pair.speaker].head or None,
    )  # fmt: skip
