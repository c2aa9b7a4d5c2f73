"""The stage that gives each document's mentions, tuples and quotes their entities."""

import polars as pl

from relgrams.corpus.positions import number_tuples
from relgrams.entities.bodies import link_bodies
from relgrams.entities.dates import with_dates
from relgrams.entities.gazetteer import describe
from relgrams.entities.keys import with_keys
from relgrams.entities.linking import link_names
from relgrams.entities.places import locate
from relgrams.entities.settings import EntitySettings
from relgrams.ids import content_id
from relgrams.stage_kinds import partitioned


@partitioned
def resolve(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    clauses: pl.LazyFrame,
    quotations: pl.LazyFrame,
    text_names: pl.LazyFrame,
    known_names: pl.LazyFrame,
    short_names: pl.LazyFrame,
    national_bodies: pl.LazyFrame,
    *,
    entities: EntitySettings,
) -> dict[str, pl.LazyFrame]:
    """Give each document the names, tuples and quotes of its text, with their entities."""
    texts = documents.select("doc_id", "text_id", "date")
    names = with_keys(text_names, entities).join(texts, on="text_id").sort("doc_id", "start").collect()
    linked = link_names(names, known_names, short_names)
    located = _with_places(names.drop("type").join(linked, on=["doc_id", "key"], maintain_order="left"))
    mentions = (
        link_bodies(located, national_bodies, known_names)
        .with_columns(entity_id=content_id("entity_key"))
        .lazy()
    )

    rows = clauses.join(texts, on="text_id")
    rows = rows.join(sentences.select("doc_id", "sentence_no", "counted"), on=["doc_id", "sentence_no"])
    for name, entity_id in _IDS.items():
        rows = _with_entity(rows, mentions, name, entity_id)
    forms = mentions.group_by("doc_id", "entity_id", "form")
    return {
        "entity_mentions": mentions,
        "document_entities": forms.agg(pl.col("name", "type", "geonames_id").min(), mentions=pl.len()),
        "quotes": _with_entity(quotations.join(texts, on="text_id"), mentions, "speaker_name", "speaker_id"),
        "extractions": number_tuples(with_dates(rows), pl.col("counted")),
    }


_IDS = {"arg1_name": "arg1_entity_id", "arg2_name": "arg2_entity_id", "speaker_name": "speaker_id"}


def _with_places(mentions: pl.DataFrame) -> pl.DataFrame:
    """Add `geonames_id` and `country`. A place that the gazetteer has is the entity of that id."""
    demonym = pl.col("demonym") & (pl.col("type") != "person")
    # "L.A." and "La." have one key, so a place is looked up as its article has it, unless that is bare initials.
    as_known = pl.col("settled") | (
        pl.col("local_name").str.contains("^[A-Z]{2,4}$") & pl.col("name").str.contains(" ")
    )
    asked = mentions.with_columns(
        name=pl.when(as_known & ~demonym).then("name").otherwise("local_name"),
        type=pl.when("detached").then(pl.lit("person")).otherwise("type"),  # which is never looked up
        demonym=demonym & ~pl.col("detached"),
    )
    found = locate(asked.select("doc_id", "start", "end", "name", "type", "demonym", "dateline"))
    mentions = mentions.with_columns(geonames_id=found).with_columns(
        pl.col("geonames_id").min().over("doc_id", "key")
    )
    places = describe(found.drop_nulls()).select("geonames_id", "country", "kind", place="name")
    # The gazetteer has local spellings, such as "Köln", so it names only what the article abbreviates or implies.
    listed_name = (
        (pl.col("kind") == "country") | demonym | pl.col("local_name").str.contains(r"\.\S|\.$|^[A-Z]+$")
    )
    is_place = pl.col("geonames_id").is_not_null()
    return mentions.join(places, on="geonames_id", how="left", maintain_order="left").with_columns(
        entity_key=pl.when(is_place).then(pl.format("geonames:{}", "geonames_id")).otherwise("entity_key"),
        name=pl.when(~is_place | pl.col("settled"))
        .then("name")
        .when(listed_name)
        .then("place")
        .otherwise("local_name"),
        # "Iraqis" are of the place, but are not it.
        type=pl.when(is_place & ~demonym).then(pl.lit("place")).otherwise("type"),
        demonym=demonym,
    )


def _with_entity(rows: pl.LazyFrame, mentions: pl.LazyFrame, name: str, entity_id: str) -> pl.LazyFrame:
    """Add the entity of the full name in column `name`.

    A full name has one entity in its document, unless the user has split its forms. So the nearest mention
    decides. An `Iraqi` or the `Iraqis` who do something are not Iraq, and have no entity.
    """
    named = mentions.filter(~pl.col("demonym")).select(
        "doc_id", "sentence_no", "start", **{name: "full_name", entity_id: "entity_id"}
    )
    firsts = named.sort("sentence_no", "start").unique(
        ["doc_id", "sentence_no", name], keep="first", maintain_order=True
    )
    return rows.sort("sentence_no").join_asof(
        firsts.drop("start"),
        on="sentence_no",
        by=["doc_id", name],
        strategy="nearest",
        check_sortedness=False,
    )
