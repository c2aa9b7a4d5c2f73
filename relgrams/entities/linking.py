"""The entity that each name of a document stands for, given what the fitted sample showed."""

import polars as pl

from relgrams.entities.gazetteer import describe
from relgrams.entities.places import locate
from relgrams.entities.places_within import places_within
from relgrams.entities.surnames import LocalName, link_people


def link_names(names: pl.DataFrame, known_names: pl.LazyFrame, short_names: pl.LazyFrame) -> pl.DataFrame:
    """For each `doc_id` and `key` of the mentions, its `entity_key`, `name`, `type` and `settled`."""
    firsts = pl.col("local_name", "type", "gender", "detached").sort_by("start").first()
    local = names.lazy().group_by("doc_id", "key").agg(firsts)
    surnames = short_names.filter(pl.col("texts") > 0).select("key", surname=True).unique()
    # The corpus overrules the tagger, except that a known surname may be a person's whatever else it is.
    often = pl.col("types").list.contains(pl.col("type"))
    personal = pl.col("surname").fill_null(False) | pl.col("gender").is_not_null()
    personal |= often & (pl.col("types").list.first() == "place")
    plausible = ((pl.col("type") == "place") & often) | ((pl.col("type") == "person") & personal)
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
    linked = pl.DataFrame(
        link_people(people, known_names, short_names), rows.select(LocalName._fields).schema, orient="row"
    )
    return pl.concat([rows.filter(pl.col("type") != "person").select(LocalName._fields), linked])


def link_places(mentions: pl.DataFrame) -> pl.DataFrame:
    """Add `geonames_id` and `country`. A place that the gazetteer has is the entity of that id."""
    mentions = _with_nested(mentions.with_columns(pl.col("demonym") & (pl.col("type") != "person")))
    written, demonym = pl.col("local_name"), pl.col("demonym")
    found = _geonames_ids(mentions)
    mentions = mentions.with_columns(geonames_id=found)
    mentions = mentions.with_columns(pl.col("geonames_id").min().over("doc_id", "key"))
    places = describe(found.drop_nulls()).select("geonames_id", "country", "kind", place="name")

    is_place = pl.col("geonames_id").is_not_null()
    mentions = mentions.filter(is_place | ~pl.col("nested"))
    # The gazetteer has local spellings, such as "Köln", so it names only what the article abbreviates or implies.
    implied = (pl.col("kind") == "country") | demonym | written.str.contains(r"\.\S|\.$|^[A-Z]+$")
    place_name = pl.when(implied).then("place").otherwise(written)
    return mentions.join(places, on="geonames_id", how="left", maintain_order="left").with_columns(
        entity_key=pl.when(is_place).then(pl.format("geonames:{}", "geonames_id")).otherwise("entity_key"),
        name=pl.when(is_place & ~pl.col("settled")).then(place_name).otherwise("name"),
        # "Iraqis" are of the place, but are not it.
        type=pl.when(is_place & ~demonym).then(pl.lit("place")).otherwise("type"),
    )


def _with_nested(mentions: pl.DataFrame) -> pl.DataFrame:
    """Add a mention for each place name that stands inside another name."""
    mentions = mentions.with_columns(nested=False)
    inner = places_within(mentions.filter(~pl.col("detached"))).with_columns(
        key=pl.format("nested {}", "name"), local_name="name", full_name="name", form="name", settled=False
    )
    return pl.concat([mentions, inner], how="vertical_relaxed").sort("doc_id", "start", "nested")


def _geonames_ids(mentions: pl.DataFrame) -> pl.Series:
    """`L.A.` and `La.` have one key, so a place is looked up as its article has it, unless that is bare initials."""
    initials = pl.col("local_name").str.contains("^[A-Z]{2,4}$") & pl.col("name").str.contains(" ")
    asked = mentions.select(
        "doc_id",
        "start",
        "end",
        "dateline",
        "nested",
        name=pl.when(pl.col("settled") | initials).then("name").otherwise("local_name"),
        # A person is never looked up, and a name that the user split off must not be.
        type=pl.when("detached").then(pl.lit("person")).otherwise("type"),
        demonym=pl.col("demonym") & ~pl.col("detached"),
    )
    return locate(asked)
