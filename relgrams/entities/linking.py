"""The entity that each name of a document stands for, given what the fitted sample showed."""

import polars as pl

from relgrams.english.names import HONORIFIC_GENDERS, is_given_name, personal_words
from relgrams.entities.candidates import NAME
from relgrams.entities.gazetteer import describe
from relgrams.entities.places import locate
from relgrams.entities.places_within import places_within
from relgrams.entities.short_forms import WELL_KNOWN
from relgrams.entities.short_names import link_short_names


def local_names(names: pl.LazyFrame) -> pl.LazyFrame:
    """One row for each `doc_id` and `key` of the mentions."""
    firsts = pl.col("local_name", "type", "gender", "detached", "date").get(pl.col("start").arg_min())
    return names.group_by(NAME).agg(firsts, pl.col("start").min(), mentions=pl.len())


def with_known_names(local: pl.DataFrame, known_names: pl.DataFrame) -> pl.DataFrame:
    """Add `entity_key`, `name`, `personal` and `settled`, and correct `type`."""
    kind, usual = pl.col("type"), pl.col("types").list.first()
    # The corpus overrules the tagger, except where the name is often of that type, or has a title.
    often = pl.col("types").list.contains(kind)
    plausible = ((kind == "place") & often) | (
        (kind == "person") & (pl.col("gender").is_not_null() | (often & (usual == "place")))
    )
    rows = local.join(known_names, on="key", how="left").with_columns(
        entity_key=pl.coalesce("entity_key", "key"),
        name=pl.coalesce("name", "local_name"),
        type=pl.when(plausible).then(kind).otherwise(pl.coalesce(usual, kind)),
        settled=pl.col("detached") | pl.col("chosen").fill_null(False),
    )
    namesake = (kind == "person") & (usual != "person") & ~pl.col("settled")  # "Mr Jordan" is not the country
    return rows.with_columns(
        entity_key=pl.when(namesake).then(pl.format("{}|person", "key")).otherwise("entity_key"),
        name=pl.when(namesake).then("local_name").otherwise("name"),
        personal=kind == "person",
    ).drop("types", "chosen")


def link_names(
    names: pl.DataFrame, known_names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame
) -> pl.DataFrame:
    """For each `doc_id` and `key` of the mentions, its `entity_key`, `name`, `local_name`, `type` and `settled`."""
    local = with_known_names(local_names(names.lazy()).collect(), known_names)
    options = link_short_names(local, short_names, companions)
    chosen = options.filter("linked").select(*NAME, "candidate")
    called = pl.concat(
        [
            known_names.select("name", candidate="key", type=pl.col("types").list.first()),
            local.sort("name", "type").select("name", candidate="entity_key", type="type"),
        ]
    ).unique("candidate", keep="first")
    rows = local.join(chosen.join(called, on="candidate"), on=NAME, how="left", suffix="_chosen")
    in_doubt = _in_doubt(rows.filter(pl.col("candidate").is_null()), options)
    return rows.join(in_doubt, on=NAME, how="left").select(
        *NAME,
        "settled",
        entity_key=pl.coalesce("candidate", "own_key", "entity_key"),
        name=pl.coalesce("name_chosen", "name"),
        local_name=pl.coalesce("name_chosen", "local_name"),
        type=pl.coalesce("type_chosen", "type"),
    )


def _in_doubt(names: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """The `own_key` of each bare surname or given name in doubt, which is an entity of its document alone.

    A word that nobody else bears, or that mostly stands alone, is a name in its own right: `Adele`.
    """
    people = names.filter("personal", ~pl.col("settled"))
    bare = {key: words[0] for key in people["key"].unique() if len(words := personal_words(key)) == 1}
    vague = [key for key, word in bare.items() if is_given_name(word) or key.split()[0] in HONORIFIC_GENDERS]
    borne = options.filter("personal").group_by(NAME).agg(pl.col("texts").sum(), pl.col("alone").max())
    own_right = pl.col("alone") >= pl.max_horizontal(2 * pl.col("texts"), WELL_KNOWN)
    return (
        people.filter(pl.col("key").is_in(list(bare)))
        .join(borne, on=NAME, how="left")
        .filter(pl.when(pl.col("texts").is_null()).then(pl.col("key").is_in(vague)).otherwise(~own_right))
        .select(*NAME, own_key=pl.format("{}|{}", "key", "doc_id"))
    )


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
    implied |= (pl.col("kind") == "county") & pl.col("place").str.contains(" (?:County|Parish)$")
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
