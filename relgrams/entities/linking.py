"""The entity that each name of a document stands for, given what the fitted sample showed."""

import polars as pl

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
    linked = pl.DataFrame(link_people(people, known_names, short_names), rows[:, :-2].schema, orient="row")
    return pl.concat([rows.filter(pl.col("type") != "person").select(LocalName._fields), linked])
