"""A tuple as tokens of its sentence, before its arguments are resolved."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from relgrams.extraction.clauses import Clause
from relgrams.extraction.sentence import Span


class Relation(NamedTuple):
    """The lemmas that relate two arguments."""

    verb: str
    """With its particle or fixed noun: `call off`, `set fire`."""
    preposition: str = ""
    passive: bool = False
    complement: str = ""
    """The noun or adjective that is part of the relation: `be president of`, `be proud of`."""

    def to(self, preposition: str) -> "Relation":
        return Relation(self.verb, preposition, self.passive, self.complement)

    @property
    def text(self) -> str:
        return _spelt_out(self)


@lru_cache(maxsize=1 << 15)
def _spelt_out(relation: Relation) -> str:
    words = ("be" if relation.passive else "", relation.verb, relation.complement, relation.preposition)
    return " ".join(filter(None, words))


@dataclass(slots=True)
class Triple:
    """A missing token is -1."""

    pattern: str
    """The construction that it was found in."""
    arg1: int
    relation: Relation
    arg2: int
    arg1_span: Span
    rel_span: Span | None
    arg2_span: Span | None
    trigger: int
    """The verb, event noun or describing noun that states it."""
    clause: Clause | None
    """The clause that states it or, for a noun's tuple, that the noun lies in."""
    negated: bool = False
    hedge: str = ""
    time: Span | None = None
    core: bool = True
    object: int = -1
    """The verb's own object, where `arg2` is a preposition's."""

    @property
    def rule(self) -> str:
        """As in the column `rule`."""
        return self.pattern if self.pattern in _OWN_RULES else "verb"


_OWN_RULES = frozenset({"apposition", "title", "role", "member", "nominal", "event", "date"})


def joint(token: int) -> int:
    """The code, below -1, for a noun and its conjuncts as one argument; and the noun of such a code."""
    return -2 - token
