"""Dates that no verb's tuple holds: `the 1971 treaty`, `bonds due in 1999`, `agreed in June to buy it`.

Their tuples are not core. They let a question or a filter find the date.
"""

from relgrams.english.calendar import names_days
from relgrams.english.lexicon import DATES
from relgrams.english.nouns import class_of
from relgrams.extraction.appositions import enclosing_clause
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.times import noun_time
from relgrams.extraction.triples import Relation, Triple

_DATED = Relation("date", passive=True)
_HINTS = DATES | {"today", "yesterday", "tomorrow", "year", "month", "week"}


def dated_triples(sentence: Sentence, clauses: dict[int, Clause], triples: list[Triple]) -> list[Triple]:
    """A tuple for each noun or verb whose date none of `triples` has."""
    if _HINTS.isdisjoint(sentence.lemmas) and "CD" not in sentence.tags:
        return []
    taken = {token for each in triples if each.time for token in range(each.time[0], each.time[1] + 1)}

    def is_new(time: Span | None) -> bool:
        return time is not None and time[1] not in taken and names_days(sentence.written(time))

    silent = {verb for verb, clause in clauses.items() if is_new(clause.time)} - {
        each.trigger for each in triples
    }
    found = [
        _bare_verb(sentence, clauses[verb])
        for verb in sorted(silent)
        if _has_subject(sentence, clauses[verb])
    ]
    for noun, tag in enumerate(sentence.tags):
        if tag[0] != "N" or not sentence.kids[noun] or is_time(sentence, noun):
            continue
        name = sentence.name_at.get(noun)
        if (name.type != "other") if name else class_of(sentence.lemmas[noun]) == "person":
            continue  # People, places and bodies have no date.
        time = noun_time(sentence, noun) or _adjective_time(sentence, noun)
        if is_new(time):
            span, clause = sentence.phrase(noun), enclosing_clause(sentence, noun, clauses)
            found.append(
                Triple("date", noun, _DATED, -1, span, None, None, noun, clause, time=time, core=False)
            )
    return found


def _has_subject(sentence: Sentence, clause: Clause) -> bool:
    lemma = sentence.lemmas[clause.verb]
    nominal = 0 <= clause.subject < clause.verb and sentence.tags[clause.subject][:2] in ("NN", "PR")
    return nominal and lemma.isalpha() and lemma != "not"


def _bare_verb(sentence: Sentence, clause: Clause) -> Triple:
    """`Agreed in June to buy it` dates the agreeing and not the buying."""
    relation = Relation(sentence.lemmas[clause.verb], passive=clause.passive)
    first, last = sentence.phrase(clause.subject)
    verb, span = clause.verb, (first, min(last, clause.verb - 1))
    stance = (clause.negated, clause.hedge, clause.time)
    return Triple(
        "bare", clause.subject, relation, -1, span, (verb, verb), None, verb, clause, *stance, core=False
    )


def _adjective_time(sentence: Sentence, noun: int) -> Span | None:
    """`A dividend payable on May 3`."""
    adjectives = (kid for kid in sentence.kids[noun] if kid > noun and sentence.tags[kid] == "JJ")
    return next(filter(None, (noun_time(sentence, adjective) for adjective in adjectives)), None)
