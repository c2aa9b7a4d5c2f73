"""The dates and the numbers that a sentence offers as answers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from relgrams.english.numbers import CARDINALS, PLURAL_SCALES, SCALES, value_of
from relgrams.query.asking.reader import Candidate, Reader
from relgrams.query.asking.surroundings import Features
from relgrams.query.dates import Dates, in_iso
from relgrams.query.search import OPENING

COUNTED_WITHIN = 40
"""A number counts an argument if it is within so many characters of its start."""

_NUMBER_WORD = "|".join(sorted([*CARDINALS, *SCALES, *PLURAL_SCALES], key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.,:/-])(?P<sign>(?:US)?[$£€¥] ?)?(?:(?:half )?a (?=million|billion|thousand|hundred|dozen))?"
    rf"(?:\d+(?:[,.]\d+)*(?:bn|m|k)?|{_NUMBER_WORD})"
    rf"(?:(?:[ -]| of )(?:{_NUMBER_WORD}))*\b(?![:/]\d)"
    r"(?P<unit> ?%| per ?cent| pct| basis points| (?:dollar|dlr|euro|pound|yuan)s?| yen)?",
    re.IGNORECASE,
)
_DURATION = re.compile(r"[ -](?:minute|hour|day|week|month|year|decade)s?\b")
_MODIFIERS = re.compile(r"[ -](?:(?!and |or )[A-Za-z.-]+ ){0,3}")
_BEFORE_AGE = re.compile(r"(?:[a-z],|age of|aged|at) $")
_AFTER_NAME = re.compile(r"\s[A-Z][a-z]+\.? $")
_YEAR = re.compile(r"(19|20)\d\d")


def dates(reader: Reader) -> Iterator[Candidate]:
    sentence = reader.sentence
    for fit in reader.fits:
        if own := fit.statement.dates:
            yield reader.stated(fit, in_iso(own), _date_features(reader, own, fit.statement.time))
        incident = sentence.incidents.get(fit.statement.start)
        if incident and incident.dates:
            features = _date_features(reader, incident.dates) | {"incident": 1.0}
            yield reader.stated(fit, in_iso(incident.dates), features)
    written = [(one.dates, one.time) for one in sentence.statements if one.dates and one.fact_id is None]
    for days, time in written:
        yield reader.unstated(in_iso(days), _date_features(reader, days, time) | {"other_answer": 0.0})
    # "Walcott has died", at the head of an article, was that day's news.
    if sentence.date and not written and sentence.key[1] < OPENING:
        for fit in reader.fits:
            if not (fit.statement.fact_id or fit.statement.from_noun):
                yield reader.stated(fit, str(sentence.date), {"day_of_report": 1.0})


def _date_features(reader: Reader, days: Dates, written: str | None = None) -> Features:
    (first, last), published = days, reader.sentence.date or date.max
    features: Features = {
        "vague_date": first != last,
        "wrong_tense": first > published if reader.question.past else last < published,
        "relative_day": (written or "").lower().startswith(("to", "yester", "last", "this")),
    }
    if written and (start := reader.sentence.text.find(written)) >= 0:
        features |= reader.around.features(reader.around.range(start, start + len(written)))
    return features


def numbers(reader: Reader) -> Iterator[Candidate]:
    question, text, measure = reader.question, reader.sentence.text, reader.question.measure
    people = measure == "many" and (not question.focus or "people" in question.focus[-1].lemmas)
    for number in _NUMBER.finditer(text):
        if _YEAR.fullmatch(number[0]) or reader.is_asked_of(None, number[0]):
            continue
        features, duration = _number_features(reader, number), _DURATION.match(text, number.end())
        answer = number[0] + (duration[0] if duration and measure == "long" else "")
        value = value_of(number[0].lower().replace("-", " ").split())
        same = partial(replace, head=f"{value:.15g}" if value and answer == number[0] else "")
        yield same(
            reader.unstated(answer, features | {"other_answer": bool(reader.fits) and measure == "many"})
        )
        for fit in reader.fits:
            for argument in fit.statement.arguments:
                if 0 <= number.start() - argument.start < min(len(argument.text), COUNTED_WITHIN):
                    of_people = {"counts_focus": 1.0} if people and argument.type == "person" else {}
                    yield same(reader.stated(fit, answer, features | of_people))


def _number_features(reader: Reader, number: re.Match[str]) -> Features:
    question, text, (start, end) = reader.question, number.string, number.span()
    measure = _measure(number, question.measure)
    nouns = [place for term in question.focus[-1:] for place, _ in term.spans_in(text) if place >= end]
    counts = measure != "old" and any(_MODIFIERS.fullmatch(text, end, noun) for noun in nouns)
    return reader.around.features(reader.around.range(start, end)) | {
        "number": 1.0,
        "counts_focus": counts or measure == question.measure != "many",
        "wrong_type": question.measure not in (measure, "any") and not counts,
        "percentage": number[0].endswith(("%", "cent", "pct")) and question.measure != "any",
        "after_name": bool(_AFTER_NAME.search(text[:start])) and not counts and measure != "much",
    }


def _measure(number: re.Match[str], asked: str) -> str:
    """Whether a number says how `old`, how `much`, how `long` or how `many`."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    may_be_age = number[0].isdecimal() and _BEFORE_AGE.search(before)
    if after.startswith("-year-old") or (may_be_age and (after.startswith((",", ".")) or asked == "old")):
        return "old"
    return "much" if number["sign"] or number["unit"] else "long" if _DURATION.match(after) else "many"
