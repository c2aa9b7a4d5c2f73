"""The names that descriptions stand for: `the minister`, `the company`. One that is in any doubt stands for none."""

from collections import defaultdict

from relgrams.english.lexicon import ANY_COMPANY, ANY_SPEAKER, COMPANY_ENDINGS


class Descriptions:
    """What a text has called each name so far. A name is known by its fullest form."""

    def __init__(self) -> None:
        self._nouns: dict[str, set[str]] = defaultdict(set)
        self._holders: dict[str, set[str]] = defaultdict(set)
        self._unnamed: set[str] = set()

    def add(self, name: str, head: str) -> None:
        """`Foreign Minister Ann Lee` is the foreign minister, and the minister."""
        for noun in (head, head.rpartition(" ")[2]):
            self._nouns[name].add(noun)
            self._holders[noun].add(name)

    def add_unnamed(self, head: str) -> None:
        """After `an official`, `the official` is no name's."""
        self._unnamed.add(head)

    def fits_person(self, head: str, name: str, *, speaks: bool) -> bool:
        """Whether `the HEAD` can only be `name`, who is the person that the text is dwelling on."""
        if head in self._unnamed or self._holders[head] - {name}:
            return False
        if head in self._nouns[name]:
            return True
        return speaks and (
            head.rpartition(" ")[2] in ANY_SPEAKER or head.endswith("old") or not self._nouns[name]
        )

    def only_holder(self, head: str, in_focus: str | None) -> str | None:
        """The one name that has been given this title, unless the person in focus could have it too."""
        holders = self._holders[head]
        unrivalled = in_focus is None or bool(self._nouns[in_focus])
        return next(iter(holders)) if len(holders) == 1 and unrivalled and head not in self._unnamed else None

    def fits_organization(self, head: str, name: str) -> bool:
        """Whether `the HEAD` is `name`, which is the last organization to have been a subject."""
        if head in self._unnamed or self._holders[head] - {name}:
            return False
        words = name.lower().split()
        return (
            head in self._nouns[name]
            or head in words
            or (head in ANY_COMPANY and words[-1] in COMPANY_ENDINGS)
        )
