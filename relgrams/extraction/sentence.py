"""One parsed sentence, and the spans of its phrases."""

from relgrams.extraction.name import Name

Span = tuple[int, int]
"""The first and last token of a stretch."""

PARSE_COLUMNS = (
    "sentence_no",
    "start",
    "text",
    "words",
    "offsets",
    "lemmas",
    "tags",
    "deps",
    "heads",
    "entities",
    "ends",
    "entity_scores",
    "dateline",
)

_NOTHING: list[int] = []
_NO_TOKENS = frozenset[int]()
_JOINS = frozenset({"cc", "conj"})
_ASIDES = frozenset({"appos", "relcl", "acl", "advcl", "parataxis", "dep", "npadvmod", "ccomp"})
_BREAKS = frozenset({",", ";", ":", "(", "--", "—", "–"})
_OPENERS = {"''": "``", "-RRB-": "-LRB-"}
_CLOSERS = {opener: closer for closer, opener in _OPENERS.items()}


class Sentence:
    """A row of `parses`. A token is its index."""

    __slots__ = (*PARSE_COLUMNS, "furniture", "kids", "name_at", "names")

    def __init__(
        self,
        sentence_no: int,
        start: int,
        text: str,
        words: list[str],
        offsets: list[int],
        lemmas: list[str],
        tags: list[str],
        deps: list[str],
        heads: list[int],
        entities: list[str],
        ends: list[int],
        entity_scores: list[float],
        dateline: bool,
    ) -> None:
        self.sentence_no, self.start, self.text = sentence_no, start, text
        self.words, self.offsets, self.lemmas, self.tags = words, offsets, lemmas, tags
        self.deps, self.heads, self.entities = deps, heads, entities
        self.ends, self.entity_scores, self.dateline = ends, entity_scores, dateline
        self.furniture = _NO_TOKENS
        """The tokens that are the page's, and no part of the article."""
        self.names: list[Name] = []
        self.name_at: dict[int, Name] = {}
        kids = self.kids = [_NOTHING] * len(words)
        """Each token's dependents in order, less punctuation."""
        for token, head in enumerate(heads):
            if head != token and deps[token] != "punct":
                if kids[head]:
                    kids[head].append(token)
                else:
                    kids[head] = [token]

    def attach(self, token: int, head: int, dep: str) -> None:
        """Move `token` under `head`, which must not lie under it; under itself, it is a root."""
        kids, old = self.kids, self.heads[token]
        kids[old] = [kid for kid in kids[old] if kid != token]
        if head != token:
            kids[head] = sorted([*kids[head], token])
        self.heads[token], self.deps[token] = head, dep

    def replace(self, old: int, new: int) -> None:
        """Put `new`, which lies no higher, in the place of `old`, and hang `old` from it."""
        head = self.heads[old]
        self.attach(new, new if head == old else head, self.deps[old])
        self.attach(old, new, "dep")

    def lemma(self, token: int) -> str:
        """Empty for -1, which stands for no token."""
        return self.lemmas[token] if token >= 0 else ""

    def depth(self, token: int) -> int:
        steps = 0
        while self.heads[token] != token:
            token, steps = self.heads[token], steps + 1
        return steps

    def kid(self, token: int, dep: str) -> int:
        """The first dependent with this label, or -1."""
        deps = self.deps
        for kid in self.kids[token]:
            if deps[kid] == dep:
                return kid
        return -1

    def conjuncts(self, token: int) -> list[int]:
        """`token` and whatever is joined to it by `and` or `or`."""
        found, deps = [token], self.deps
        for item in found:
            for kid in self.kids[item]:
                if deps[kid] == "conj":
                    found.append(kid)
        return found

    def first(self, token: int) -> int:
        """The first token of the phrase that `token` heads."""
        kids = self.kids
        while (below := kids[token]) and below[0] < token:
            token = below[0]
        return token

    def last(self, token: int) -> int:
        """The last token of the phrase that `token` heads."""
        kids = self.kids
        while (below := kids[token]) and below[-1] > token:
            token = below[-1]
        return token

    def set_off(self, token: int) -> bool:
        """Whether a comma, dash or bracket comes just before the phrase of `token`."""
        first = self.first(token)
        return first > 0 and self.words[first - 1] in _BREAKS

    def end(self, token: int, *, joined: bool = True) -> int:
        """As `last`, less the asides that commas set off, and less the conjuncts unless `joined`."""
        kids, deps = self.kids, self.deps
        while True:
            kept = token
            for kid in kids[token]:
                if kid > token:
                    dep = deps[kid]
                    if (dep in _ASIDES and self.set_off(kid)) or (not joined and dep in _JOINS):
                        break
                    if dep != "cc":
                        kept = kid
            if kept == token:
                return token
            token, joined = kept, True

    def phrase(self, token: int, *, joined: bool = False) -> Span:
        """The phrase that `token` heads, without its asides."""
        first = last = token
        if self.kids[token]:
            first, last = self.first(token), self.end(token, joined=joined)
            if not joined and first < token and self.deps[first] == "preconj":
                first += 1
        name_at = self.name_at
        return name_at[first].first if first in name_at else first, name_at[
            last
        ].last if last in name_at else last

    def points(self, span: Span) -> tuple[int, int]:
        """The code points of `span` in the sentence, with any bracket or quotation mark that it leaves open."""
        first, last = span
        if last < first:
            last = first  # Crossing arcs can turn a span inside out.
        elif last > first:
            tags = self.tags
            after = tags[last + 1] if last + 1 < len(tags) else ""
            if after in _OPENERS and _OPENERS[after] in tags[first:last]:
                last += 1
            elif first and (before := tags[first - 1]) in _CLOSERS and _CLOSERS[before] in tags[first:last]:
                first -= 1
        return self.offsets[first], self.ends[last]

    def written(self, span: Span) -> str:
        start, end = self.points(span)
        return self.text[start:end]

    def spelled(self, first: int, last: int) -> str:
        """The words from `first` to `last`, in their restored case and with single spaces."""
        words, offsets = self.words, self.offsets
        text = words[first]
        for token in range(first + 1, last + 1):
            apart = offsets[token] > self.ends[token - 1]
            text += " " + words[token] if apart else words[token]
        return text
