"""Dependency paths between two words, in the notation of Yao et al. (2011): `<-nsubj<-own->dobj->`."""

from collections.abc import Mapping, Sequence
from typing import Any


def dependency_path(
    heads: Sequence[int], deps: Sequence[str], lemmas: Sequence[str], one: int, other: int
) -> str:
    """The path from token `one` to token `other`. Separate trees meet at their roots."""
    up, down = _ancestors(heads, one), _ancestors(heads, other)
    while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
        del up[-1], down[-1]
    rising = [f"<-{deps[token]}<-" for token in up[:-1]]
    falling = [f"->{deps[token]}->" for token in reversed(down[:-1])]
    words = [lemmas[token] for token in (up + down[-2::-1])[1:-1]]
    return "".join(arrow + word for arrow, word in zip(rising + falling, [*words, ""], strict=False))


def path_between(parse: Mapping[str, Any], first: tuple[int, int], second: tuple[int, int]) -> str | None:
    """The path from the earlier to the later of two spans of a row of `parses`.

    The spans are code points of the document's text. None if they overlap, or either misses the sentence.
    """
    starts = [parse["start"] + offset for offset in parse["offsets"]]
    earlier, later = (
        [token for token, word in enumerate(parse["words"]) if start - len(word) < starts[token] < end]
        for start, end in sorted((first, second))
    )
    if not earlier or not later or earlier[-1] >= later[0]:
        return None
    heads = parse["heads"]
    one, other = (
        min(reversed(span), key=lambda token: len(_ancestors(heads, token))) for span in (earlier, later)
    )
    return dependency_path(heads, parse["deps"], parse["lemmas"], one, other)


def _ancestors(heads: Sequence[int], token: int) -> list[int]:
    """The token, and each above it up to its root."""
    found = [token]
    while heads[token] != token:
        token = heads[token]
        found.append(token)
    return found
