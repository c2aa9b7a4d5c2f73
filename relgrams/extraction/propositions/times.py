"""When a proposition holds: its clause's time, or the term that follows an office."""

from typing import NamedTuple

from relgrams.extraction.heads import is_time
from relgrams.extraction.propositions.parts import Proposition
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.times import noun_time

_BOUNDS = {"since": "since", "until": "until", "till": "until"}


class When(NamedTuple):
    time: str | None
    bound: str | None
    """`since` or `until`, if the time is only its start or its end."""
    tense: str | None


def when(sentence: Sentence, found: Proposition) -> When:
    span, tense = None, None
    if found.clause:
        span, tense = found.clause.time, found.clause.tense or None
    elif found.rule == "deed":
        span = noun_time(sentence, found.trigger)
    if found.predicate.form == "noun":
        span = _term(sentence, found) or span
        if found.clause:
            tense = "present" if found.wording.startswith("is ") and tense == "past" else tense
        elif found.wording.startswith("was "):
            tense = "past"
        elif span:
            # A term `until 2030` may have ended or not.
            tense = {"since": "present", "until": None, "till": None}.get(sentence.lemmas[span[0]], "past")
    if span is None:
        return When(None, None, tense)
    bound = _BOUNDS.get(sentence.lemmas[span[0]]) if span[0] < span[1] else None
    return When(sentence.written((span[0] + bool(bound), span[1])), bound, tense)


def _term(sentence: Sentence, found: Proposition) -> Span | None:
    """`Since 2011` or `from 1990 to 1994`, just after `the mayor of Oslo`."""
    first = last = max(found.object.last, found.trigger) + 1
    lemmas = sentence.lemmas
    if first + 1 >= len(lemmas) or lemmas[first] not in (*_BOUNDS, "from", "between"):
        return None
    for token in range(first + 1, len(lemmas)):
        if is_time(sentence, token):
            last = token
        elif token != last + 1 or lemmas[token] not in ("to", "until", "and", "through", "-", "last"):
            break
    return (first, last) if last > first else None
