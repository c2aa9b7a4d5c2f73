"""Propositions that two names state by standing together: `Dayton, Ohio`, `Russia's Gazprom`, `Ann Lee of Vexo`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from relgrams.english.grammar import indefinite
from relgrams.english.nouns import is_region
from relgrams.english.proper import demonym_place, is_place_word
from relgrams.english.roles import (
    DIRECTIONS,
    DISTRICTS,
    ENDED,
    FIRMS,
    PLAIN_MODIFIERS,
    PREMISES,
    PUBLIC_BODIES,
    REGIONS,
)
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.name import Name
from relgrams.extraction.propositions.features import held
from relgrams.extraction.propositions.parts import (
    Participant,
    Predicate,
    Proposition,
    bucket,
    from_name,
    is_country,
    is_label,
    owner_of_unit,
    participant,
    preposition_object,
)
from relgrams.extraction.propositions.places import containers, region_after, regions_after
from relgrams.extraction.sentence import Sentence

MOST_IN_BIRTH = 9
"""Tokens from `(born` to the place, which leaves room for a date."""

# What follows `be`, by the types of the thing and of the name that it belongs to.
_BELONGING = {
    ("place", "place"): "in",
    ("organization", "place"): "in",
    ("person", "place"): "from",
    ("person", "organization"): "with",
    ("organization", "organization"): "part of",
}
# The prepositions that say so after the thing's name.
_AFTER_NAME = {
    ("place", "place"): ("in", "within", "of", "near", "outside"),
    ("organization", "place"): ("in", "at", "of", "near"),
    ("person", "place"): ("of", "from"),
    ("person", "organization"): ("of", "from", "at", "with"),
}
_ALL_PREMISES = frozenset().union(*PREMISES.values())
_NOT_AT_PRESENT = ENDED | {"childhood", "boyhood", "old", "future"}
_PARTICIPLES = {
    "based": Predicate("base", "in", form="passive"),
    "born": Predicate("bear", "in", form="passive"),
}


def link_propositions(analysis: Analysis) -> Iterator[Proposition]:
    sentence = analysis.sentence
    for name in sentence.names:
        if not name.demonym and not is_label(sentence, name):
            yield from _address(analysis, name) if name.type == "place" else _body_address(sentence, name)
            yield from _inner_place(sentence, name)
            yield from _prepositional(analysis, name)
            yield from _bearing(analysis, name)
        if name.type == "place":
            yield from _hyphenated(analysis, name)
    for noun, lemma in enumerate(sentence.lemmas):
        if lemma in _ALL_PREMISES and noun not in sentence.name_at:
            yield from _premises(analysis, noun)
    for earlier, later in pairwise(sentence.names):
        if not any(is_label(sentence, name) for name in (earlier, later)) and not later.demonym:
            yield from _attributive(sentence, earlier, later)
            yield from _bracketed(analysis, earlier, later)


def _link(rule: str, thing: Participant, words: str, anchor: Participant, features: list[str]) -> Proposition:
    modifier, _, preposition = words.rpartition(" ")
    predicate = Predicate("be", preposition, modifier)
    if thing.type == anchor.type == "place":
        features = [*features, f"regions={is_region(thing.name):d}{is_region(anchor.name):d}"]
    return Proposition(rule, thing, f"is {words}", anchor, predicate, thing.token, features=features)


def _address(analysis: Analysis, name: Name) -> Iterator[Proposition]:
    sentence, place = analysis.sentence, from_name(name)
    regions = containers(analysis, place) if regions_after(sentence, place) else []
    for number, region in enumerate(regions):
        following = sentence.tags[region.last + 1 : region.last + 2]
        features = [
            f"step={min(number, 1)}",
            f"steps={min(len(regions), 3)}",
            f"attached as={sentence.deps[region.token]}",
        ]
        features += ["after a name"] * (name.first - 2 in sentence.name_at)
        features += ["open end"] * (following not in ([], [","], ["."], ["-RRB-"], ["-LRB-"], [":"]))
        yield _link("address", place, "in", region, features)


def _body_address(sentence: Sentence, name: Name) -> Iterator[Proposition]:
    """`Vexo Training Center, Petaluma, Calif.`"""
    town = sentence.name_at.get(name.last + 2)
    if name.type != "organization" or town is None or sentence.lemmas[name.last + 1] != ",":
        return
    if region_after(sentence, town) and (regions := regions_after(sentence, from_name(town))):
        for place in (from_name(town), *regions):
            yield _link("address", from_name(name), "in", place, [])


def _inner_place(sentence: Sentence, name: Name) -> Iterator[Proposition]:
    """`U.S. Congress`, `Paris AFP`, `Vexo Industries of Ohio`: a place that the name was taken to include.

    It counts only where it tells whose the body is. `Washington University` and `Bank of America` may be anywhere.
    """
    lemmas = sentence.lemmas[name.first : name.last + 1]
    if name.type != "organization" or sentence.spelled(name.first, name.last) != name.text:
        return
    opening = ((name.first, last) for last in range(min(name.first + 2, name.last - 1), name.first - 1, -1))
    closing = ((name.first + at + 1, name.last) for at, lemma in enumerate(lemmas[:-1]) if lemma == "of")
    for first, last in (*opening, *closing):
        place = sentence.spelled(first, last)
        if not is_place_word(place):
            continue
        demonym = demonym_place(place) is not None
        signs = {
            "public body": not PUBLIC_BODIES.isdisjoint(lemmas)
            and (is_region(place) or demonym or first == name.first),
            "initials": name.text.removeprefix(place).isupper() and not demonym,
            "firm": first > name.first + 1 and sentence.lemmas[first - 2].rstrip(".") in FIRMS,
        }
        if kinds := held(signs):
            inner = Participant(place, "place", first, last, last, "demonym" if demonym else "name")
            yield _link("inner place", from_name(name), "in", inner, kinds)
        return


def _prepositional(analysis: Analysis, name: Name) -> Iterator[Proposition]:
    """`Yale in New Haven`, `Ann Lee of Oslo`, `Ann Lee, 52, from Oslo`, `Idlib province in Syria`."""
    sentence, at = analysis.sentence, name.last + 1
    lemmas, tags = sentence.lemmas, sentence.tags
    at += name.type == "place" and at < len(lemmas) and lemmas[at] in REGIONS
    at += 2 * (tags[at : at + 3] == [",", "CD", ","])
    set_off = lemmas[at : at + 1] == [","]
    at += set_off
    if at + 1 >= len(lemmas) or tags[at] != "IN" or at in sentence.name_at:
        return
    target, thing, rest = preposition_object(sentence, at), from_name(name), ""
    anchor = participant(analysis, target)
    if anchor is None and name.type == "person" and target >= 0:
        anchor, rest = owner_of_unit(analysis, target)
        owner = sentence.name_at.get(sentence.kid(target, "poss"))
        if anchor is None and owner and owner.type == "organization":  # "Ann Lee of NBC's morning show"
            anchor = from_name(owner)
    if anchor is None or anchor.first < at or anchor.source in ("pronoun", "noun"):
        return
    types = (name.type, anchor.type)
    attached = sentence.heads[at] in range(name.first, at)
    if lemmas[at] not in _AFTER_NAME.get(types, ()) or (name.type != "person" and is_country(name.text)):
        return
    if not attached and name.type == "person" and lemmas[at] != "of" and not set_off:
        return
    if lemmas[at] == "of" and lemmas[sentence.heads[name.head]] in ("accuse", "inform", "remind", "strip"):
        return
    words = "near" if lemmas[at] in ("near", "outside") else _BELONGING[types]
    if words == "near" and is_region(name.text):
        return  # in "Dayton, Ohio, near Xenia", it is Dayton that is near
    features = [f"preposition={lemmas[at]} {name.type}", f"anchor gap={bucket(anchor.first - at - 1)}"]
    features += [f"thing is={sentence.deps[name.head]} {name.type}"]
    # `The Panyu district of Guangzhou` and `the London district of Soho` look alike.
    if lemmas[at] == "of" and lemmas[at - 1] in DISTRICTS and at - 1 > name.last:
        features.append("either may be the district")
    features += ["set off"] * set_off + ["detached preposition"] * (not attached)
    found = _link("preposition", thing, words, anchor, features + ["unit"] * bool(rest))
    found.complement = rest
    yield found
    if words != "near":
        for region in containers(analysis, anchor):
            yield replace(found, object=region, features=[*found.features, "region"])


def _bearing(analysis: Analysis, name: Name) -> Iterator[Proposition]:
    """`Hilla, about 60 miles south of Baghdad`."""
    sentence, at = analysis.sentence, name.last + 2
    lemmas = sentence.lemmas
    if name.type != "place" or lemmas[at - 1 : at] != [","] or is_region(name.text):
        return
    while at < len(lemmas) and lemmas[at] not in DIRECTIONS and at not in sentence.name_at:
        measure = sentence.tags[at] in ("CD", "RB", "-LRB-", "-RRB-") or lemmas[at].startswith(
            ("km", "kilom", "mile")
        )
        if not measure and lemmas[at] not in ("about", "some", "around"):
            return
        at += 1
    if lemmas[at + 1 : at + 2] == ["of"] and lemmas[at] in DIRECTIONS:
        anchor = participant(analysis, sentence.kid(at + 1, "pobj"))
        if anchor and anchor.type == "place":
            yield _link("bearing", from_name(name), f"{lemmas[at]} of", anchor, [])


def _premises(analysis: Analysis, noun: int) -> Iterator[Proposition]:
    """`Her home in Oslo`, `Vexo's Oslo office`, `Vexo headquarters in Oslo`."""
    sentence, lemma = analysis.sentence, analysis.sentence.lemmas[noun]
    before = sentence.name_at.get(noun - 1)
    owner = participant(analysis, sentence.kid(noun, "poss"))
    if owner is None and before and before.type == "organization":
        owner = from_name(before)
    if owner is None or lemma not in PREMISES.get(owner.type, ()) or sentence.tags[noun][0] != "N":
        return
    if any(sentence.lemmas[kid] in _NOT_AT_PRESENT for kid in sentence.kids[noun]):
        return
    place = from_name(before) if before and before.type == "place" else None
    if place is None and sentence.lemmas[noun + 1 : noun + 2] == ["in"]:
        place = participant(analysis, preposition_object(sentence, noun + 1))
    if place and place.type == "place":
        words = lemma if lemma == "headquarters" else indefinite(lemma)
        for each in (place, *containers(analysis, place)):
            yield Proposition(
                "premises", owner, f"has {words} in", each, Predicate("have", "in", lemma), noun
            )


def _hyphenated(analysis: Analysis, place: Name) -> Iterator[Proposition]:
    """`Oslo-based Vexo`, `Vexo, an Oslo-based firm`, `Oslo-born Ann Lee`."""
    sentence, word = analysis.sentence, place.last + 2
    if word + 1 >= len(sentence.words) or sentence.words[word - 1] != "-":
        return
    predicate, noun = _PARTICIPLES.get(sentence.words[word]), word + 1
    if predicate is None:
        return
    while (
        noun + 1 < len(sentence.words) and noun not in sentence.name_at and sentence.tags[noun + 1][0] in "NJ"
    ):
        noun += 1
    thing = participant(analysis, sentence.heads[word]) if sentence.deps[word] == "amod" else None
    thing = thing or participant(analysis, sentence.name_at[noun].head if noun in sentence.name_at else noun)
    modifies = thing and sentence.tags[thing.last + 1 : thing.last + 2] in (["NN"], ["NNS"], ["NNP"])
    if thing and thing.type != "place" and thing.source in ("name", "description") and not modifies:
        wording = "is based in" if predicate.head == "base" else "was born in"
        features = [f"anchor gap={bucket(noun - word - 1)}"]
        yield Proposition("hyphen", thing, wording, from_name(place), predicate, word, features=features)


def _bracketed(analysis: Analysis, thing: Name, anchor: Name) -> Iterator[Proposition]:
    """`Vexo (Norway)`, `Ann Lee (Labour Party)`, `Ann Lee (born 2 May 1950 in Oslo)`."""
    sentence, start = analysis.sentence, thing.last + 1
    if thing.demonym or sentence.tags[start] != "-LRB-" or "-RRB-" in sentence.tags[start : anchor.first]:
        return
    types, holder, place = (thing.type, anchor.type), from_name(thing), from_name(anchor)
    if types == ("person", "place") and sentence.words[start + 1] == "born":
        if sentence.lemmas[anchor.first - 1] in ("in", ",") and anchor.first - start < MOST_IN_BIRTH:
            for each in (place, *containers(analysis, place)):
                yield Proposition("brackets", holder, "was born in", each, _PARTICIPLES["born"], start + 1)
    elif anchor.first == start + 1 and sentence.tags[anchor.last + 1 : anchor.last + 2] == ["-RRB-"]:
        # Brackets also hold another name for the same thing.
        wider = (
            is_region(anchor.text)
            if anchor.type == "place"
            else " " in thing.text and " " in anchor.text and thing.type == "person"
        )
        if wider and types in _BELONGING and not is_region(thing.text) and not sentence.dateline:
            yield _link("brackets", holder, _BELONGING[types], place, [])


def _attributive(sentence: Sentence, anchor: Name, thing: Name) -> Iterator[Proposition]:
    """`Russia's Gazprom`, `China's eastern Zhejiang province`, `CNN's Ann Lee`, `U.S. Congress`."""
    lemmas, tags = sentence.lemmas, sentence.tags
    between = range(anchor.last + 1, thing.first)
    owns = bool(between) and tags[between[0]] == "POS"
    adjoins = not between and (anchor.type, thing.type) == ("place", "organization")
    if len(between) > 4 or not (owns or anchor.demonym or adjoins):
        return
    if not all(
        tags[token] in ("JJ", "HYPH", "VBG", "VBN") or lemmas[token] in PLAIN_MODIFIERS
        for token in between[owns:]
    ):
        return
    after = thing.last + 1
    modifies = (
        after < len(tags)
        and (tags[after][0] == "N" or tags[after] == "HYPH")
        and lemmas[after] not in REGIONS
    )
    words = _BELONGING.get((thing.type, "place" if anchor.demonym else anchor.type))
    if words is None or (modifies and thing.type != "place") or is_country(thing.text):
        return
    if lemmas[anchor.first] in ("st", "st.", "saint") or (
        not owns and "HYPH" in tags[anchor.first - 1 : thing.first]
    ):
        return
    features = [f"anchor gap={bucket(len(between) - owns)}"] + ["thing modifies"] * modifies
    rule = "possessive" if owns else "compound"
    yield _link(rule, from_name(thing), words, from_name(anchor), features)
