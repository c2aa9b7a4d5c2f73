"""The phrase that says when a clause's or a noun's event happened."""

from relgrams.english.calendar import WEEKDAYS, names_days
from relgrams.english.lexicon import ACHIEVING, DATES, MONTHS
from relgrams.english.nouns import class_of
from relgrams.english.words import word_set
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import happened_late

_TAKING_TIME = word_set(
    "last spend take mark set name choose celebrate declare call make have be remember follow"
)
"""A time can be the object of these."""
_COMPLEMENTS = word_set("dobj pobj prep attr acomp oprd dative agent npadvmod advmod")
_NOT_OF_THE_VERB = word_set("from than with for since until compare versus against like up down")
"""A date under one of these is that of something else: `rose from 4% in May`."""
_WITHIN_A_DAY = frozenset({*WEEKDAYS, "today", "yesterday", "overnight"})
_WHEN = word_set("on in at during")


def mark_times(sentence: Sentence, clauses: dict[int, Clause]) -> None:
    """Set `time` on each clause."""
    for clause in clauses.values():
        clause.time = _own_time(sentence, clause) or _inherited_time(sentence, clause)


def _own_time(sentence: Sentence, clause: Clause) -> Span | None:
    """Of a verb's times, the first that names days; else a date among its complements; else the first."""
    spans = [span for kid in sentence.kids[clause.verb] if (span := _time_at(sentence, kid))]
    if spans and sentence.lemmas[spans[0][0]] in ("until", "till") and happened_late(sentence, clause):
        return spans[0][0] + 1, max(spans[0][0] + 1, spans[0][1])
    dated = next((span for span in spans if names_days(sentence.written(span))), None)
    dated = dated or _date_after_subject(sentence, clause) or _date_below(sentence, clause.verb)
    return dated or next(iter(spans), None)


def _date_after_subject(sentence: Sentence, clause: Clause) -> Span | None:
    """`The two presidents on Friday signed it`, where the parser hangs the date from the subject."""
    token = clause.first - 1
    if not 0 <= clause.subject < token or class_of(sentence.lemmas[clause.subject]) in ("event", "message"):
        return None
    while token > clause.subject and is_time(sentence, token):
        head = sentence.heads[token]
        span = _time_at(sentence, head if sentence.deps[token] == "pobj" else token)
        if span and sentence.lemmas[span[0]] not in _NOT_OF_THE_VERB and sentence.lemmas[span[0]] != "of":
            return span if names_days(sentence.written(span)) else None
        token -= 1
    return None


def _time_at(sentence: Sentence, token: int) -> Span | None:
    """The phrase of `token`, if it tells the time of its head."""
    dep, head = sentence.deps[token], sentence.heads[token]
    if dep == "prep":
        inner = sentence.kid(token, "prep")
        noun = sentence.kid(inner if inner == token + 1 else token, "pobj")  # "as of Friday"
        found = noun > token and is_time(sentence, noun)
    elif dep == "advmod":
        found = sentence.lemmas[token] == "ago"
    elif dep == "npadvmod":
        found = is_time(sentence, token) and sentence.lemmas[head] not in ("last", "spend")
    elif dep == "attr":
        found = is_time(sentence, token) and names_days(sentence.written(sentence.phrase(token)))
    else:
        found = is_misread_date(sentence, token)
    return _whole_date(sentence, sentence.phrase(token)) if found else None


def _whole_date(sentence: Sentence, span: Span) -> Span:
    """The parser often parts `June` from `last year`, and `Saturday` from `, April 25`."""
    first, last = span
    lemmas = sentence.lemmas
    if lemmas[last] in MONTHS and lemmas[last + 1 : last + 3] in (
        ["last", "year"],
        ["this", "year"],
        ["next", "year"],
    ):
        return first, last + 2
    after = sentence.tags[last + 1 : last + 4]
    if lemmas[last] in MONTHS and after[:2] == [",", "CD"] and _is_year(sentence, last + 2):
        return first, last + 2
    if lemmas[last] in WEEKDAYS and after == [",", "NNP", "CD"] and lemmas[last + 2] in MONTHS:
        last += 3
    dated = (
        last > first and lemmas[last - 1] in MONTHS and sentence.tags[last : last + 3] == ["CD", ",", "CD"]
    )
    return first, last + 2 if dated and _is_year(sentence, last + 2) else last


def _is_year(sentence: Sentence, token: int) -> bool:
    return len(sentence.lemmas[token]) == 4 and is_time(sentence, token)


def is_misread_date(sentence: Sentence, token: int) -> bool:
    """In `said Monday`, the parser may take the day for an object."""
    return (
        sentence.deps[token] in ("dobj", "ccomp")
        and sentence.lemmas[token] in DATES
        and token not in sentence.name_at
        and sentence.lemmas[sentence.heads[token]] not in _TAKING_TIME
    )


def _date_below(sentence: Sentence, verb: int) -> Span | None:
    """`Sold the stake to bankers last May`, where the parser hangs the date from the nearest noun."""
    deps, lemmas = sentence.deps, sentence.lemmas
    below = [kid for kid in sentence.kids[verb] if deps[kid] in _COMPLEMENTS]
    for token in below:
        if lemmas[token] in _NOT_OF_THE_VERB:
            continue
        for kid in sentence.kids[token]:
            if kid > token and deps[kid] in _COMPLEMENTS:
                span = _time_at(sentence, kid) if deps[kid] == "npadvmod" or lemmas[kid] in _WHEN else None
                if span and names_days(sentence.written(span)):
                    return span
                below.append(kid)
    return None


def _inherited_time(sentence: Sentence, clause: Clause) -> Span | None:
    """`Began on Monday to ship it`; `exploded on Monday, killing five`; `came on Monday and left`."""
    governor = clause.governor
    if governor is None or governor.time is None or clause.hedge != governor.hedge:
        return None
    if clause.link == "xcomp" and clause.controller in ACHIEVING:
        return governor.time
    first, last = governor.time
    same_day = not _WITHIN_A_DAY.isdisjoint(sentence.lemmas[first : last + 1])
    participle = (
        clause.link == "advcl" and sentence.tags[clause.verb] == "VBG" and "mark" not in clause.by_dep
    )
    joined = clause.link == "conj" and clause.subject == governor.subject and "aux" not in clause.by_dep
    later = "later" in sentence.lemmas[clause.first : clause.verb]
    return governor.time if same_day and (participle or joined) and not later else None


def noun_time(sentence: Sentence, noun: int) -> Span | None:
    """`Tuesday's attack`, `the 2015 attack`, `the attack on Tuesday`."""
    for kid in sentence.kids[noun]:
        if kid > noun:
            if span := _time_at(sentence, kid):
                return span
        elif sentence.deps[kid] != "det" and is_time(sentence, kid):
            return _date_around(sentence, kid, noun)
    return None


def _date_around(sentence: Sentence, token: int, noun: int) -> Span:
    """The whole of a date before a noun, whose parts the parser hangs from the noun one by one."""
    first, last = sentence.phrase(token)
    while last + 1 < noun and is_time(sentence, last + 1):
        last += 1
    last = min(last, noun - 1)
    return first, last - (last > first and sentence.tags[last] == "POS")
