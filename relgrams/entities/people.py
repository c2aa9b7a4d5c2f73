"""Which full names are one person's: middle names, nicknames and other transliterations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from relgrams.english.names import (
    GENERATIONS,
    HONORIFIC_GENDERS,
    is_given_name,
    is_nickname,
    personal_words,
    split_generation,
)
from relgrams.english.spellings import spellings
from relgrams.entities.usage import Contexts, Usage
from relgrams.entities.variants import Alias

_SOUNDS = (("dzh|dj", "j"), ("ph", "f"), ("x", "ks"), ("kh|gh|ck|q", "k"), ("dh", "d"), ("ou|oo|o", "u"),
           ("w", "v"), ("y|ee", "i"), (r"(.)\1+", r"\1"))  # fmt: skip
FAR_BETTER_KNOWN = 10
_LONG_WORD = 6
"""A word of this many sounds is still the same word with one of them changed."""


@dataclass(frozen=True, slots=True)
class FullName:
    key: str
    words: tuple[str, ...]
    """Less particles and the generation."""
    generation: str


def same_people(usages: dict[str, Usage], contexts: Contexts) -> Iterator[tuple[str, str]]:
    """Pairs of keys that name one person."""
    blocks: dict[tuple[str, ...], list[FullName]] = defaultdict(list)
    for key, usage in usages.items():
        words, generation = split_generation(personal_words(key))
        if usage.type == "person" and len(words) > 1 and key.split()[0] not in HONORIFIC_GENDERS:
            name = FullName(key, tuple(words), generation)
            # Only "Jr" is sure to be used whenever a namesake is near.
            generation = "jr" * (generation == "jr")
            blocks["ends", generation, _sounds(words[-1])].append(name)
            blocks["starts", generation, _sounds(words[0]), _sounds(words[-1])[:1]].append(name)
    fuller: dict[FullName, set[FullName]] = defaultdict(set)
    unalike: Counter[FullName] = Counter()
    for block in blocks.values():
        for one, other in combinations(sorted(block, key=_fullness), 2):
            if one.generation != other.generation and not _is_lone_heir(one, other, block, usages, contexts):
                continue
            if one.words == other.words:
                yield one.key, other.key
            elif _may_be(one, other):
                if not _used_alike(one, other, usages, contexts):
                    unalike[one] = max(unalike[one], len(usages[other.key].texts))
                elif len(one.words) == len(other.words) and all(map(_same_word, one.words, other.words)):
                    yield one.key, other.key
                else:
                    fuller[one].add(other)
    for short, full in _likeliest_fuller(fuller, usages):
        # A well-known namesake is a rival even in other stories.
        if unalike[short] < min(3 * len(usages[full.key].texts), FAR_BETTER_KNOWN):
            yield short.key, full.key


def _likeliest_fuller(
    fuller: dict[FullName, set[FullName]], usages: dict[str, Usage]
) -> Iterator[tuple[FullName, FullName]]:
    """Each name with the fuller one that it is short for, unless it has a rival."""
    # "George Walker Bush" spells out "George W. Bush", so it is as full, and no "George Herbert Walker Bush".
    spelt_out = {
        name
        for short, names in fuller.items()
        for name in names
        if len(name.words) == len(short.words) and _has_initial(short)
    }
    for short, names in fuller.items():
        options = [name for name in names if short not in spelt_out or len(name.words) == len(short.words)]
        texts = {name: len(usages[name.key].texts) for name in sorted(options, key=_fullness)}
        if not texts:
            continue
        # "George W. Bush" and "George H. W. Bush" show that "George Bush" may be either.
        likeliest = max(texts, key=texts.__getitem__)
        rivals = sum(
            count
            for name, count in texts.items()
            if _same_given_name(name.words[0], short.words[0])
            and not _may_be(*sorted((name, likeliest), key=_fullness))
        )
        alike = len(short.words) == len(likeliest.words) or short.generation != likeliest.generation
        unrivalled = rivals < 3 and 4 * rivals <= texts[likeliest]
        if unrivalled and (alike or not _stand_apart(usages[short.key], usages[likeliest.key])):
            yield short, likeliest


def run_on_names(usages: dict[str, Usage], aliases: Iterable[Alias]) -> Iterator[tuple[str, str]]:
    """Pairs of a name that ran on into other words, and the better-known name that it starts with.

    `Ann Lee Opinion` starts with a full name. `Lee Ann`, `Lee Opinion` start with a surname, which is how their
    own articles call them. `Ann Lee Tom Ray` is not hers if its article has `Ray` for it: that would make him her.
    """
    uses = Counter({(alias.short, alias.full): alias.texts for alias in aliases})
    famous: dict[str, str] = {}
    shorts: dict[str, list[set[str]]] = defaultdict(list)
    for (short, full), _ in uses.most_common():
        shorts[full].append(set(short.split()))
        if full.endswith(f" {short}"):
            famous.setdefault(short, full)

    def is_only(key: str, known: str) -> bool:
        return not any(words.isdisjoint(known.split()) for words in shorts[key])

    for key, usage in usages.items():
        first, *rest = key.split()
        if usage.type != "person" or not rest or not GENERATIONS.isdisjoint(rest):
            continue
        # "John Paul" is no start of "John Paul Stevens", unless articles call somebody "Paul" for it.
        start = f"{first} {rest[0]}"
        if len(rest) > 1 and start in usages and uses[rest[0], start] > 2 * is_given_name(rest[0]):
            # An initial ends no name: "George W. Romney" did not run on from "George W.".
            if len(rest[0]) > 1 and is_only(key, start):
                yield key, start
        elif (known := famous.get(first)) in usages and not is_given_name(first) and is_only(key, known):
            reordered = sorted(known.split()) == sorted(key.split())
            if reordered or (uses[first, key] and uses[first, known] >= FAR_BETTER_KNOWN * uses[first, key]):
                yield key, known


def _is_lone_heir(
    one: FullName, other: FullName, block: list[FullName], usages: dict[str, Usage], contexts: Contexts
) -> bool:
    """Whether a `Tom Ray III` may be the plain `Tom Ray`: the same stories name him, and no other generation."""
    generations = {name.generation for name in block if name.words[0] == one.words[0]} - {""}
    junior = f"{one.words[0]} {one.words[-1]} jr" in usages or f"{' '.join(one.words)} jr" in usages
    return len(generations) == 1 and not junior and bool(contexts.agree(one.key, other.key))


def _fullness(name: FullName) -> tuple[int, int, str]:
    return len(name.words), len(name.key), name.key


def _has_initial(name: FullName) -> bool:
    return any(len(word) == 1 for word in name.words[1:])


def _stand_apart(one: Usage, other: Usage) -> bool:
    """An article joins a name to its fuller form, so articles that have both have told two people apart."""
    return 3 * len(set(one.texts) & set(other.texts)) >= min(len(one.texts), len(other.texts))


def _used_alike(one: FullName, other: FullName, usages: dict[str, Usage], contexts: Contexts) -> bool:
    """`Johnson` is not `Johnston`. Other surnames that sound different need their stories to show them alike."""
    surnames = {one.words[-1], other.words[-1]}
    if {usages[one.key].gender, usages[other.key].gender} == {"he", "she"}:
        return False
    if len(surnames) > 1 and surnames <= spellings().names.keys():
        return False
    same_ends = len(surnames) == 1 and (
        one.words[0] == other.words[0] or is_nickname(one.words[0], other.words[0])
    )
    only_initials = all(len(word) == 1 for word in other.words[1:-1])
    agree = contexts.agree(one.key, other.key, ease=2 if same_ends and only_initials else 1)
    given = (one.words[0], other.words[0])
    if agree is None:
        return len(set(map(_sounds, surnames))) == 1 and not (_is_clipped(*given) and not is_nickname(*given))
    return agree


def _may_be(one: FullName, other: FullName) -> bool:
    """Whether `one` is `other` with words left out, shortened or respelt."""
    short, full = one.words, other.words
    if len(short) == len(full):
        given = _same_given_name(short[0], full[0]) and _same_word(short[-1], full[-1])
        return given and all(map(_same_middle_name, short[1:-1], full[1:-1]))
    # A name with a middle initial is already full: "George W. Bush" is not "George H. W. Bush".
    if _has_initial(one) or not _same_word(short[-1], full[-1]):
        return False
    rest = iter(full[:-1])
    return all(any(_same_given_name(word, candidate) for candidate in rest) for word in short[:-1])


def _same_given_name(one: str, other: str) -> bool:
    return (
        _is_clipped(one, other)
        or _same_word(one, other)
        or is_nickname(one, other)
        or is_nickname(other, one)
    )


def _is_clipped(one: str, other: str) -> bool:
    """`Jerry` may be `Jerrold`."""
    short, full = sorted((one, other), key=len)
    return len(short) > 4 and short[-1] == "y" and len(full) > len(short) and full.startswith(short[:-1])


def _same_middle_name(one: str, other: str) -> bool:
    return _same_word(one, other) or one == other[0] or other == one[0]


def _same_word(one: str, other: str) -> bool:
    """The last sound must agree, since it may be all that parts a man's name from a woman's."""
    if one == other:
        return True
    first, second = _sounds(one), _sounds(other)
    shortest = min(len(first), len(second))
    if first == second:
        return shortest > 2
    return shortest >= _LONG_WORD and first[-1] == second[-1] and Levenshtein.distance(first, second) == 1


@lru_cache(maxsize=100_000)
def _sounds(word: str) -> str:
    """A word without the letters on which transliterations differ."""
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word
