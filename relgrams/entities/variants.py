"""Which names that are no person's are one: spellings, abbreviations and declared aliases."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from relgrams.english.folding import is_acronym, name_key
from relgrams.english.nouns import place_of
from relgrams.english.other_names import OTHER_NAMES
from relgrams.english.proper import INSTITUTIONS, NATIONAL, is_common
from relgrams.entities.usage import AGREEMENT, Usage

TEXTS_A_DECLARATION = 10
"""One article can vouch for a short name that this many others use. Past that it takes two."""

_RESPELLINGS = {"isation": "ization", "centre": "center", "defence": "defense", "programme": "program",
                "dept": "department", "qaida": "qaeda"}  # fmt: skip
_RESPELT = re.compile(rf"(?:{'|'.join(_RESPELLINGS)})\b")
_WELL_KNOWN = {key for names in OTHER_NAMES for key in names if len(key) <= 3}
"""Articles spell out only the rare meanings of such initials, as `Australian Federal Police (AFP)`."""
_OF_PARTIES = ("democrat", "democratic", "republican", "labour")
_INVERTED = re.compile(r"(department|ministry|university) (?:of|for) (?:the )?(.+)")


class Alias(NamedTuple):
    """A name that some articles use for a fuller one."""

    form: str
    short: str
    full: str
    texts: int
    declared: bool


def same_spellings(usages: dict[str, Usage]) -> Iterator[tuple[str, str]]:
    """Pairs of keys that differ only in spaces, British spelling, or as `Justice Department` and its inverse do."""
    first: dict[tuple[str, bool], str] = {}
    for key, usage in usages.items():
        spelling = key
        if usage.type != "person":
            spelling = _RESPELT.sub(lambda found: _RESPELLINGS[found[0]], spelling)
            if (inverted := _INVERTED.fullmatch(spelling)) and inverted[1] != "university":
                spelling = f"{inverted[2]} {inverted[1]}"
            owner, _, last = spelling.rpartition(" ")
            if (
                last in ("group", "holdings")
                and " " not in owner
                and not is_common(owner)
                and owner in usages
            ):
                spelling = owner if usages[owner].type == "organization" else spelling
        yield key, first.setdefault((spelling.replace(" ", ""), usage.type == "person"), key)


def same_but_for_acronyms(usages: dict[str, Usage], entities: DisjointSet) -> Iterator[tuple[str, str]]:
    """`UN Security Council` is `United Nations Security Council`, if `UN` is `United Nations`."""
    for key, usage in usages.items():
        first, _, rest = key.partition(" ")
        if rest and first in entities and is_acronym(usage.name.split()[0]) and usage.type != "person":
            spelt_out = (f"{full} {rest}" for full in sorted(entities.subset(first)))
            yield from ((key, other) for other in spelt_out if other in usages)


def same_groups(usages: dict[str, Usage]) -> Iterator[tuple[str, str]]:
    """`Muslims` is the plural of `Muslim`, and `Democrats` and `Democratic` stand for the `Democratic Party`."""
    for names in OTHER_NAMES:
        yield from pairwise(
            key for key in names if key in usages and (usages[key].type != "person" or " " in key)
        )
    for key, usage in usages.items():
        if " " in key and usage.type == "organization":  # "Homeland Security", "House Judiciary"
            fuller = (f"{key} committee", f"{key} department", f"department of {key}")
            if len(found := [full for full in fuller if _is_common(full, [usage], usages)]) == 1:
                yield key, found[0]
        *before, last = usage.name.split()
        if before and usage.type != "person" and (home := place_of(last) or place_of(last.removesuffix("s"))):
            places = [name_key(" ".join([*before, home]))]  # "West German"
            yield from ((key, place) for place in places if place in usages and usages[place].type == "place")
        if " " in key or usage.type in ("person", "place") or is_acronym(usage.name):
            continue
        singular = key.removesuffix("s")
        if usage.type == "other" and singular in usages and usages[singular].type == "other":
            yield key, singular
        if not place_of(usage.name.removesuffix("s")):
            for party in (f"{singular} party", f"{singular}ic party"):
                # `Christians` and `Conservatives` need be of no party, unless the articles often name one.
                words = [usages[word] for word in (singular, f"{singular}s") if word in usages]
                if party in usages and (
                    singular in _OF_PARTIES or _is_common(party, words or [usage], usages)
                ):
                    yield key, party


def _is_common(key: str, others: list[Usage], usages: dict[str, Usage]) -> bool:
    """Whether a name is in at least two texts, and in a third as many as the others are."""
    texts = len(usages[key].texts) if key in usages else 0
    return texts > 1 and 3 * texts >= sum(len(other.texts) for other in others)


def join_aliases(aliases: list[Alias], usages: dict[str, Usage], entities: DisjointSet) -> None:
    """Join each short name to the full one on which the articles agree."""

    def texts(key: str) -> int:
        return len(usages[key].texts) if key in usages else 0

    spelt_out: Counter[str] = Counter()
    for alias in aliases:
        spelt_out[alias.short] += alias.texts * _abbreviates(alias)

    def one_article_is_enough(alias: Alias) -> bool:
        """Not for "a deal with the EU, known as TTIP", where other articles give each name its own meaning."""
        stands_alone = spelt_out[alias.short] > 0 or texts(alias.short) > 1
        if stands_alone and spelt_out[alias.short] + spelt_out[alias.full] > 1:
            return False
        return min(texts(alias.short), texts(alias.full)) <= TEXTS_A_DECLARATION

    expansions: dict[str, list[Alias]] = defaultdict(list)
    for alias in aliases:
        entities.add(alias.short)
        if _abbreviates(alias) or not alias.declared:
            expansions[alias.short].append(alias)
        elif alias.texts > 1 or one_article_is_enough(alias):
            entities.merge(alias.short, alias.full)
    # "Christian Democrats" lies within both "Christian Democratic Union" and "Christian Democratic Appeal".
    acronyms = Counter(alias.full for alias in aliases if _abbreviates(alias))
    for found in expansions.values():
        for one, other in combinations(found, 2):
            shorter = min(one.full, other.full, key=len)
            if (
                is_acronym(one.form)
                and _is_within(one.full, other.full)
                and (acronyms[shorter] < 2 or min(one.texts, other.texts) > 2)
            ):
                entities.merge(one.full, other.full)
    for short, found in expansions.items():
        votes: Counter[str] = Counter()
        for alias in found:
            votes[entities[alias.full]] += alias.texts
        full, articles = votes.most_common(1)[0]
        vouched = articles >= _articles_needed(found[0], texts(short))
        if (
            vouched
            and articles >= AGREEMENT * votes.total()
            and not _is_own(short, usages)
            and short not in _WELL_KNOWN
        ):
            entities.merge(short, full)


def _abbreviates(alias: Alias) -> bool:
    return is_acronym(alias.form) and " " in alias.full


def _articles_needed(alias: Alias, texts: int) -> float:
    """An ordinary word or a pair of letters has many meanings, and `Bank` has none of its own."""
    if alias.short in INSTITUTIONS - NATIONAL:
        return math.inf
    if is_acronym(alias.form) and len(alias.short) > 3:
        return 1
    ambiguous = len(alias.short) == 2 or (
        " " not in alias.short and is_common(alias.short) and not is_acronym(alias.form)
    )
    return 2 if texts > (1 if ambiguous else TEXTS_A_DECLARATION) else 1


def _is_own(key: str, usages: dict[str, Usage]) -> bool:
    """Whether a word by itself is mostly a person's or a place's."""
    if key not in usages or " " in key:
        return False
    return usages[key].type in ("person", "place") and not is_acronym(usages[key].name)


def _is_within(one: str, other: str) -> bool:
    """Two expansions of one acronym are one name if the longer holds all of the shorter's words."""
    first, second = ({word[:5] for word in key.split()} - {"of", "for", "and", "the"} for key in (one, other))
    return min(len(first), len(second)) > 1 and (first <= second or second <= first)
