"""Whom a bare surname or given name stands for, where its article does not say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name, personal_words
from relgrams.english.proper import is_place_word
from relgrams.entities.things import Alias
from relgrams.entities.usage import AGREEMENT, Usage
from relgrams.schemas.entities import SHORT_NAMES

FAMOUS = 5
"""The texts that must have used a short name for someone before it may mean them with no introduction."""
FULL_TEXTS = 4
"""This many texts that name a person in full count as one that uses the surname."""
INTRODUCED = 10
"""How much more a person weighs whom the article itself names in full."""


class LocalName(NamedTuple):
    """One of a document's fullest names, and the entity that it has so far."""

    doc_id: str
    key: str
    entity_key: str
    name: str
    type: str
    gender: str | None
    settled: bool
    """Whether the user has said what it is."""


class Bearer(NamedTuple):
    """Someone whom a short name may stand for."""

    entity_key: str
    name: str
    gender: str | None
    texts: int


def short_names(known: pl.DataFrame, usages: dict[str, Usage], aliases: Iterable[Alias]) -> pl.DataFrame:
    """The rows of `short_names`, from the aliases that articles use for people."""
    entity_of = dict(known.select("key", "entity_key").iter_rows())
    people = {key: usage for key, usage in usages.items() if usage.type == "person"}
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    in_full: Counter[str] = Counter()
    for key, usage in people.items():
        if len(words := personal_words(key)) > 1:
            bearers[words[-1]][entity_of[key]] += len(usage.texts) // FULL_TEXTS
            in_full.update(dict.fromkeys(words, len(usage.texts)))
    for alias in aliases:
        if len(words := personal_words(alias.short)) == 1 < len(personal_words(alias.full)):
            bearers[words[0]][entity_of[alias.full]] += alias.texts
    for key, usage in people.items():
        # A word that mostly stands alone is a name in its own right: "Adele", "Hitler".
        if " " not in key and len(usage.texts) >= max(FAMOUS, 2 * in_full[key]):
            known_as = [
                entity for entity, texts in bearers[key].items() if FAMOUS * texts >= len(usage.texts)
            ]
            bearers[key][known_as[0] if len(known_as) == 1 else entity_of[key]] += len(usage.texts)
    rows = [
        (short, entity, usages[entity].gender if entity in usages else None, texts)
        for short, counts in bearers.items()
        for entity, texts in counts.items()
    ]
    return SHORT_NAMES.conform(pl.DataFrame(rows, SHORT_NAMES.schema, orient="row"))


def with_surnames_as_people(
    known: pl.DataFrame, shorts: pl.DataFrame, usages: dict[str, Usage]
) -> pl.DataFrame:
    """A word that is mostly somebody's surname is a person's name by itself too, whatever the tagger took it for."""
    uses = shorts.group_by("key").agg(pl.col("texts").max()).filter(pl.col("texts") >= FAMOUS)
    texts = dict(uses.iter_rows())
    surnames = [
        key
        for key, usage in usages.items()
        if key.count(" ") < 2
        and len(words := personal_words(key)) == 1
        and texts.get(words[0], 0) >= 2 * len(usage.texts)
        and not is_place_word(usage.name)
    ]
    mistyped = pl.col("key").is_in(surnames) & (pl.col("key") == pl.col("entity_key")) & ~pl.col("chosen")
    return known.with_columns(types=pl.when(mistyped).then(pl.lit(["person"])).otherwise("types"))


def link_people(
    people: pl.DataFrame, known_names: pl.LazyFrame, short_names: pl.LazyFrame
) -> list[LocalName]:
    words = [personal_words(key) for key in people["key"].unique()]
    wanted = short_names.filter(pl.col("key").is_in([each[0] for each in words if len(each) == 1]))
    named = wanted.join(known_names.select("name", entity_key="key"), on="entity_key")
    bearers: dict[str, list[Bearer]] = defaultdict(list)
    for short, *bearer in named.select("key", *Bearer._fields).collect().iter_rows():
        bearers[short].append(Bearer(*bearer))

    documents: dict[str, list[LocalName]] = defaultdict(list)
    for *fields, personal, written in people.iter_rows():
        person = LocalName(*fields)
        if not personal and not person.settled:  # "Mr Jordan" is not the country
            person = person._replace(entity_key=f"{person.key}|person", name=written)
        documents[person.doc_id].append(person)
    return [_link(person, present, bearers) for present in documents.values() for person in present]


def _link(person: LocalName, present: list[LocalName], bearers: dict[str, list[Bearer]]) -> LocalName:
    """A bare surname is its likeliest bearer's, if that is nearly sure, and else an entity of this document alone."""
    short, *others = personal_words(person.key)
    if others or person.settled:
        return person
    known = [bearer for bearer in bearers.get(short, ()) if _may_be(person, bearer.gender)]
    texts = {bearer.entity_key: bearer.texts for bearer in known}
    weights: dict[tuple[str, str], float] = {
        (bearer.entity_key, bearer.name): bearer.texts
        for bearer in known
        if bearer.texts >= max(FAMOUS, AGREEMENT * sum(texts.values()))
    }
    for other in present:
        words = personal_words(other.key)
        # A stray "Ann Lee - Ray" does not make "Ray" her name: a word that is not in it takes many texts.
        called = texts.get(other.entity_key, 0) >= (1 if short in words else FAMOUS)
        bears = len(words) > 1 and (words[-1] == short or called)
        if bears and _may_be(person, other.gender):
            weights[other.entity_key, other.name] = INTRODUCED * (texts.get(other.entity_key, 0) + 1)
    for (entity_key, name), weight in weights.items():
        if weight >= AGREEMENT * sum(weights.values()):
            return person._replace(entity_key=entity_key, name=name)
    only_name = short not in bearers and not weights and not is_given_name(short)
    if only_name and person.key.split()[0] not in HONORIFIC_GENDERS:
        return person
    return person._replace(entity_key=f"{person.key}|{person.doc_id}")


def _may_be(person: LocalName, gender: str | None) -> bool:
    return {person.gender, gender} != {"he", "she"}
