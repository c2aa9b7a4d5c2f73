"""The phrase that says when a clause's or a noun's event happened."""

from relgrams.extraction.adjuncts import read_adjuncts
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.sentence import Sentence, Span


def clause_time(sentence: Sentence, clause: Clause) -> Span | None:
    time = read_adjuncts(sentence, clause).time
    return sentence.phrase(time) if time >= 0 else None


def noun_time(sentence: Sentence, noun: int) -> Span | None:
    """`Tuesday's attack`, `the 2015 attack`, `the attack on Tuesday`."""
    for kid in sentence.kids[noun]:
        inner = sentence.kid(kid, "pobj") if sentence.deps[kid] == "prep" else kid
        if inner >= 0 and is_time(sentence, inner):
            return sentence.phrase(kid)
    return None
