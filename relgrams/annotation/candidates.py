"""Which sentences can yield a pair of names, and so are worth the entity model's time.

This is a loose outline of the rules for pairs, kept apart from them so that a change to those reparses nothing.
"""

from itertools import combinations

import polars as pl

MOST_STEPS = 6
"""The longest path between two names, not counting the steps that the rules skip."""

_SKIPPED = frozenset({"conj", "appos", "compound", "xcomp"})
_BARRIERS = frozenset({"ccomp", "parataxis"})
_NO_NAMES = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december jan. feb. aug. sept. oct. nov. dec. i mr mr. mrs mrs. ms ms. dr dr.
    president vice prime minister senator sen. rep. gov.""".split()  # noqa: SIM905
)


def may_hold_pair(sentences: pl.DataFrame) -> pl.Series:
    """For each row of `parses`, whether two things that look like names are close in its tree."""
    rows = zip(*(sentences[column].to_list() for column in ("words", "tags", "deps", "heads")), strict=True)
    return pl.Series([_may_hold_pair(*row) for row in rows], dtype=pl.Boolean)


def _may_hold_pair(words: list[str], tags: list[str], deps: list[str], heads: list[int]) -> bool:
    names = _names(words, tags)
    if any(len(name) > 2 for name in names):
        return True
    if len(names) < 2:
        return False
    climbs = [_climb(name[-1], deps, heads) for name in names]
    return any(
        steps + second.get(token, MOST_STEPS + 1) <= MOST_STEPS
        for first, second in combinations(climbs, 2)
        for token, steps in first.items()
    )


def _names(words: list[str], tags: list[str]) -> list[list[int]]:
    """The runs of capitalized nouns and adjectives. Three or more words may be two names: `Apple CEO Cook`."""
    names: list[list[int]] = []
    first = next((token for token, word in enumerate(words) if word[0].isalnum()), 0)
    for token, (word, tag) in enumerate(zip(words, tags, strict=True)):
        capital = word != word.lower() and (
            tag[:3] == "NNP" or (tag[0] in "NJ" and (token != first or tag == "JJ"))
        )
        if capital and word.lower() not in _NO_NAMES:
            if names and names[-1][-1] == token - 1:
                names[-1].append(token)
            else:
                names.append([token])
    return names


def _climb(token: int, deps: list[str], heads: list[int]) -> dict[int, int]:
    """The steps to each token above this one in its clause."""
    steps = 0
    reached = {token: steps}
    while heads[token] != token and deps[token] not in _BARRIERS and steps <= MOST_STEPS:
        steps += deps[token] not in _SKIPPED
        token = heads[token]
        reached[token] = steps
    return reached
