"""The entity that each name of a document stands for, given what the fitted sample showed."""

from collections import defaultdict
from typing import NamedTuple

import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name, personal_words

SURE = 0.8
"""The share of the weight that a person needs to be given a bare surname."""
FAMOUS = 5
"""The texts that must have used a short name for someone before it may mean them with no introduction."""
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


def link_names(names: pl.DataFrame, known_names: pl.LazyFrame, short_names: pl.LazyFrame) -> pl.DataFrame:
    """For each `doc_id` and `key` of the mentions, its `entity_key`, `name`, `type` and `settled`."""
    local = names.lazy().group_by("doc_id", "key")
    local = local.agg(pl.col("local_name", "type", "gender", "detached").sort_by("start").first())
    surnames = short_names.filter(pl.col("texts") > 0).select("key", surname=True).unique()
    # The corpus overrules the tagger, except that a known surname may be a person's whatever else it is.
    plausible = pl.col("types").list.contains(pl.col("type")) & pl.col("type").is_in(["person", "place"])
    plausible |= (pl.col("type") == "person") & pl.col("surname").fill_null(False)
    rows = (
        local.join(known_names, on="key", how="left")
        .join(surnames, on="key", how="left")
        .with_columns(
            entity_key=pl.coalesce("entity_key", "key"),
            name=pl.coalesce("name", "local_name"),
            type=pl.when(plausible).then("type").otherwise(pl.coalesce(pl.col("types").list.first(), "type")),
            settled=pl.col("detached") | pl.col("chosen").fill_null(False),
            personal=(pl.col("types").list.first() == "person").fill_null(True),
        )
        .select(*LocalName._fields, "personal", "local_name")
        .collect()
    )
    people = rows.filter(pl.col("type") == "person")
    linked = pl.DataFrame(_link_people(people, known_names, short_names), rows[:, :-2].schema, orient="row")
    return pl.concat([rows.filter(pl.col("type") != "person").select(LocalName._fields), linked])


def _link_people(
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
        if bearer.texts >= max(FAMOUS, SURE * sum(texts.values()))
    }
    for other in present:
        words = personal_words(other.key)
        bears = len(words) > 1 and (words[-1] == short or other.entity_key in texts)
        if bears and _may_be(person, other.gender):
            weights[other.entity_key, other.name] = INTRODUCED * (texts.get(other.entity_key, 0) + 1)
    for (entity_key, name), weight in weights.items():
        if weight >= SURE * sum(weights.values()):
            return person._replace(entity_key=entity_key, name=name)
    only_name = short not in bearers and not weights and not is_given_name(short)
    if only_name and person.key.split()[0] not in HONORIFIC_GENDERS:
        return person
    return person._replace(entity_key=f"{person.key}|{person.doc_id}")


def _may_be(person: LocalName, gender: str | None) -> bool:
    return {person.gender, gender} != {"he", "she"}
