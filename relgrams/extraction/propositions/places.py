"""The places that the words after a place put it in: addresses, and `in`."""

from relgrams.english.lexicon import STATES
from relgrams.english.nouns import is_region
from relgrams.english.roles import DIRECTIONS, REGIONS
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.name import Name
from relgrams.extraction.propositions.parts import (
    Participant,
    from_name,
    is_country,
    participant,
    preposition_object,
)
from relgrams.extraction.sentence import Sentence

MOST_REGIONS = 3
"""More places in a row than this after a town are a list."""
_STATES_AND_CITIES = ("New York", "Washington")


def containers(analysis: Analysis, place: Participant) -> list[Participant]:
    """The places that the words after a place put it in: `Roald in Giske in the county of Møre, Norway`."""
    sentence, found = analysis.sentence, []
    while place.type == "place" and not is_country(place.name):
        found += _nation_before(sentence, place) or regions_after(sentence, place)
        at = after_place(sentence, (found[-1] if found else place).last)
        at += sentence.lemmas[at : at + 1] == [","]
        part = sentence.lemmas[at - 1] in REGIONS and sentence.lemmas[at : at + 1] == ["of"]
        if sentence.lemmas[at : at + 1] not in (["in"], ["within"]) and not part:
            break
        outer = participant(analysis, preposition_object(sentence, at))
        if outer is None or outer.type != "place" or outer.first < at:
            break
        found.append(place := outer)
    return found


def _nation_before(sentence: Sentence, place: Participant) -> list[Participant]:
    """`Australian` in `the Australian state of Victoria`."""
    name = sentence.name_at.get(place.first - 3) if place.source == "description" else None
    named = name and sentence.lemmas[place.first - 1] == "of" and (name.demonym or is_country(name.text))
    return [from_name(name)] if name and named and name.type == "place" else []


def after_place(sentence: Sentence, last: int) -> int:
    """The token after a place's name, and after the `province` of `Idlib province`."""
    return last + 1 + (last + 1 < len(sentence.words) and sentence.lemmas[last + 1] in REGIONS)


def regions_after(sentence: Sentence, place: Participant) -> list[Participant]:
    """`Ohio` and `USA` after `Dayton` in `Dayton, Ohio, USA`."""
    found: list[Participant] = []
    name = sentence.name_at.get(place.last)
    while name and (name := region_after(sentence, name)):
        found.append(from_name(name))
    before = sentence.name_at.get(place.first - 2) if sentence.lemmas[place.first - 1] == "," else None
    in_run = len(found) > 1 or (before is not None and before.type == "place")
    ends_well = any(map(_is_division, [place, *found][-2:]))
    return found if len(found) <= MOST_REGIONS and (ends_well or not in_run) else []


def _is_division(place: Participant) -> bool:
    """A country, a state, or a name such as `Albany County`."""
    name = place.name
    return (
        is_region(name)
        or name in _STATES_AND_CITIES
        or name.endswith(".")
        or name.split()[-1].lower() in REGIONS
    )


def region_after(sentence: Sentence, place: Name) -> Name | None:
    """The place that follows this one in an address. `France, Spain and Italy` is none."""
    lemmas, name_at = sentence.lemmas, sentence.name_at
    comma = after_place(sentence, place.last)
    quarter = comma + 1 < len(lemmas) and lemmas[comma + 1].removesuffix("ern") in DIRECTIONS | {"central"}
    region = name_at.get(comma + 1) or (name_at.get(comma + 2) if quarter else None)
    if place.type != "place" or region is None or region.type != "place" or lemmas[comma] != ",":
        return None
    if place.demonym or region.demonym or is_country(place.text):
        return None
    if place.text in _STATES_AND_CITIES and region.text.lower() in STATES:
        return None  # "New York, Texas" is part of a list
    end = region.last + 1
    if end < len(lemmas) and (sentence.tags[end] in ("POS", "HYPH") or end in name_at):
        return None
    if end < len(lemmas) and sentence.tags[end][0] == "N" and lemmas[end] not in REGIONS:
        return None
    if sentence.deps[region.head] in ("nsubj", "nsubjpass") and sentence.deps[place.head] == "pobj":
        return None  # "In Paris, France voted"
    abbreviated = sentence.words[region.last].endswith(".") or lemmas[end : end + 2] == [".", ","]
    if (abbreviated or region.text.lower() in STATES) and not is_region(place.text):
        return region
    return None if _goes_on_as_list(sentence, region) else region


def _goes_on_as_list(sentence: Sentence, name: Name) -> bool:
    lemmas, end = sentence.lemmas, name.last + 1
    while lemmas[end : end + 1] == [","] and (following := sentence.name_at.get(end + 1)):
        end = following.last + 1
    if lemmas[end : end + 1] == [","]:
        end += 1
        if lemmas[end : end + 1] == ["the"] and end + 1 in sentence.name_at:
            return True
    return lemmas[end : end + 1] in (["and"], ["or"]) and sentence.tags[end + 1 : end + 2] not in (
        ["VBD"],
        ["VBZ"],
    )
