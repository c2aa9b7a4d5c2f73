"""The rules, applied to the sentences of one text in order."""

from dataclasses import dataclass
from typing import Any

from relgrams.extraction.appositions import appositions, noun_readings
from relgrams.extraction.clauses import find_clauses
from relgrams.extraction.confidence import confidence, features
from relgrams.extraction.names import Name, mark_names
from relgrams.extraction.nominals import nominal_readings
from relgrams.extraction.paths import Pair, name_pairs
from relgrams.extraction.quotations import quoted_speakers
from relgrams.extraction.readings import Reading
from relgrams.extraction.referents import Argument, Referents
from relgrams.extraction.repairs import repair
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import mark_stances
from relgrams.extraction.verbs import clause_readings

Row = tuple[Any, ...]

_NO_ARGUMENT = Argument("", "", None, None, None)
_DESCRIBING = ("apposition", "title")


@dataclass(slots=True)
class Findings:
    """What the rules found in one sentence."""

    sentence: Sentence
    readings: list[Reading]
    pairs: list[Pair]
    written: dict[int, Argument]
    """The argument that each token heads."""
    named: dict[int, Argument]
    """The same, but with the name for a noun that has one apposed: `the mayor, Ann Lee, resigned`."""
    speaker: str
    """The first whom the sentence quotes; empty if nobody."""


def read_document(sentences: list[Sentence]) -> list[Findings]:
    mark_names(sentences)
    referents = Referents()
    return [_read_sentence(sentence, referents) for sentence in sentences]


def _read_sentence(sentence: Sentence, referents: Referents) -> Findings:
    repair(sentence)
    clauses = find_clauses(sentence)
    mark_stances(sentence, clauses)
    apposed = appositions(sentence)
    readings = noun_readings(sentence, apposed, clauses) + nominal_readings(sentence, clauses)
    for clause in clauses.values():
        readings += clause_readings(sentence, clause)
    pairs = list(name_pairs(sentence, clauses, apposed)) if sentence.entities is not None else []

    speakers = [clause.speaker for clause in clauses.values() if clause.speaker >= 0]
    tokens = {reading.arg1 for reading in readings}
    tokens.update([reading.arg2 for reading in readings], speakers)
    tokens.discard(-1)
    written = named = referents.resolve(sentence, tokens, apposed)
    written[-1] = _NO_ARGUMENT
    if apposed:
        named = written | {
            description: written[thing]
            for thing, description in apposed
            if thing in written and written[thing].kind == "name"
        }
    # Stray symbols that the parser took for nouns have no head.
    readings = [
        each for each in readings if written[each.arg1].head and (each.arg2 == -1 or written[each.arg2].head)
    ]
    readings.sort(key=_place)
    if len(readings) > 1:
        _demote_repeats(readings, written)
    return Findings(sentence, readings, pairs, written, named, named[speakers[0]].head if speakers else "")


def _demote_repeats(readings: list[Reading], arguments: dict[int, Argument]) -> None:
    """`Sells red cars and blue cars` counts (sell; car) once."""
    seen = set()
    for reading in readings:
        if reading.core:
            parts = (arguments[reading.arg1].head, reading.rel, arguments[reading.arg2].head, reading.negated)
            reading.core = parts not in seen
            seen.add(parts)


def _place(reading: Reading) -> int:
    """Tuples are in the order of their verbs."""
    if reading.clause is None or reading.rel_span is None or reading.rule == "role":
        return max(reading.arg1, reading.arg2)
    return reading.rel_span[0] if reading.rule == "nominal" else reading.clause.verb


def document_rows(text_id: str, sentences: list[Sentence]) -> tuple[list[Row], list[Row]]:
    """The rows of `clauses` and of `name_pairs`, with their values in the declared order of the columns."""
    findings = read_document(sentences)
    quoted = quoted_speakers([sentence.text for sentence in sentences], [found.speaker for found in findings])
    clause_rows: list[Row] = []
    pair_rows: list[Row] = []
    for found, speaker in zip(findings, quoted, strict=True):
        key = (text_id, found.sentence.sentence_no)
        for number, reading in enumerate(found.readings):
            clause_rows.append((*key, number, *_clause_row(found, reading, speaker)))
        for number, pair in enumerate(found.pairs):
            pair_rows.append((*key, number, *_pair_row(found, pair, speaker)))
    return clause_rows, pair_rows


def _quote(sentence: Sentence, span: Span | None, default: str) -> tuple[str, int | None, int | None]:
    if span is None:
        return default, None, None
    start, end = sentence.points(span)
    return sentence.text[start:end], sentence.start + start, sentence.start + end


def _clause_row(found: Findings, reading: Reading, quoted: str) -> Row:
    sentence = found.sentence
    text1, start1, end1 = _quote(sentence, reading.arg1_span, "")
    text, start, end = _quote(sentence, reading.rel_span, "be")
    text2, start2, end2 = _quote(sentence, reading.arg2_span, "")
    arguments = found.written if reading.rule in _DESCRIBING else found.named
    arg1, arg2 = arguments[reading.arg1], arguments[reading.arg2]
    speaker = found.named[reading.clause.speaker].head if reading.clause else ""
    return (
        text1, text, text2, start1, end1, start, end, start2, end2,
        arg1.head, "not " + reading.rel if reading.negated else reading.rel, arg2.head,
        arg1.phrase, arg2.phrase, arg1.type, arg2.type, arg1.kind, arg2.kind, arg1.referent, arg2.referent,
        sentence.written(sentence.phrase(reading.time)) if reading.time >= 0 else None,
        reading.negated, reading.hedged, speaker or quoted or None,
        confidence(features(sentence, reading, found.readings)), reading.core,
    )  # fmt: skip


def _name_span(sentence: Sentence, name: Name) -> tuple[int, int]:
    """Its own tokens and no more: a quotation mark that `points` would add may belong to the next name."""
    end = sentence.offsets[name.last] + len(sentence.words[name.last])
    return sentence.start + sentence.offsets[name.first], sentence.start + end


def _pair_row(found: Findings, pair: Pair, quoted: str) -> Row:
    earlier, later = pair.earlier, pair.later
    return (
        earlier.text, pair.path, later.text, earlier.type, later.type,
        *_name_span(found.sentence, earlier), *_name_span(found.sentence, later),
        pair.negated, pair.hedged, found.named[pair.speaker].head or quoted or None,
    )  # fmt: skip
