"""The names that descriptions may stand for: `the minister`, `the company`."""

from collections import defaultdict
from typing import NamedTuple

from relgrams.english.lexicon import ANY_BODY, ANY_COMPANY, ANY_SPEAKER, COMPANY_ENDINGS
from relgrams.english.titles import RANKS, TITLES
from relgrams.extraction.resolution import Evidence


class Choice(NamedTuple):
    name: str
    evidence: Evidence


class Descriptions:
    """What a text has called each name so far. A name is known by its fullest form."""

    def __init__(self) -> None:
        self._nouns: dict[str, set[str]] = defaultdict(set)
        self._holders: dict[str, set[str]] = defaultdict(set)
        self._unnamed: set[str] = set()

    def add(self, name: str, head: str) -> None:
        """`Foreign Minister Ann Lee` is the foreign minister, and the minister. A vice president is no president."""
        *before, last = head.split()
        for noun in {head, last} if RANKS.isdisjoint(before) and "former" not in before else {head}:
            self._nouns[name].add(noun)
            self._holders[noun].add(name)

    def add_unnamed(self, head: str) -> None:
        """After `an official`, `the official` is no name's."""
        self._unnamed.add(head)

    def person(self, head: str, in_focus: str | None, *, speaks: bool, acts: bool) -> Choice | None:
        """The person whom the text is dwelling on, if `the HEAD` fits; else the only holder of that title."""
        holders, noun = self._holders[head], head.rpartition(" ")[2]
        if head in self._unnamed and not (holders and noun in TITLES):
            return None
        doubts = ("also unnamed",) * (head in self._unnamed) + ("other holders",) * (len(holders) > 1)
        if in_focus and in_focus in holders and (speaks or len(holders) == 1):
            return Choice(in_focus, ("holder in focus", *doubts))
        if len(holders) == 1 and acts and noun in TITLES:
            doubts += ("another in focus",) * bool(in_focus and not self._nouns[in_focus])
            return Choice(min(holders), ("only holder", *doubts))
        if in_focus and speaks and not holders:
            if noun in ANY_SPEAKER or head.endswith("old"):
                return Choice(in_focus, ("epithet in focus",))
            if not self._nouns[in_focus]:
                return Choice(in_focus, ("undescribed in focus",))
        return None

    def organization(
        self, head: str, subject: str | None, named: list[str], *, speaks: bool
    ) -> Choice | None:
        """The last organization to have been a subject, if `the HEAD` fits; else the only one `named` that it fits."""
        if head in self._unnamed:
            return None
        fitting = [name for name in named if self._fits(head, name)]
        if subject in fitting:
            return Choice(subject, ("fitting body", *("other holders",) * (len(fitting) > 1)))
        if speaks and len(fitting) == 1:
            return Choice(fitting[0], ("only body",))
        return (
            Choice(subject, ("any body",))
            if subject and speaks and not fitting and head in ANY_BODY
            else None
        )

    def _fits(self, head: str, name: str) -> bool:
        words = name.lower().split()
        return (
            head in self._nouns[name]
            or set(head.split()).issubset(words)
            or (head in ANY_COMPANY and words[-1] in COMPANY_ENDINGS)
        )
