"""A tuple as tokens of its sentence, before its arguments are resolved."""

from dataclasses import dataclass

from relgrams.extraction.clauses import Clause
from relgrams.extraction.sentence import Span


@dataclass(slots=True)
class Reading:
    rule: str
    """The rule that found it."""
    arg1: int
    rel: str
    arg2: int
    """-1 where there is none."""
    arg1_span: Span
    rel_span: Span | None
    arg2_span: Span | None
    clause: Clause | None
    """The clause that states it or, for an apposition, that it lies in."""
    negated: bool = False
    hedged: bool = False
    time: int = -1
    core: bool = True


def joint(token: int) -> int:
    """The code, below -1, for a noun and its conjuncts as one argument; and the noun of such a code."""
    return -2 - token
