"""The stage that lists every entity that some document names."""

import polars as pl

from relgrams.english.folding import name_key
from relgrams.entities.gazetteer import describe
from relgrams.entities.keys import folded
from relgrams.entities.settings import EntitySettings

ALIAS_DOCUMENTS = 5
ALIAS_SHARE = 0.02
"""A form in fewer documents than that is an alias only if it is this common beside the entity's commonest."""
_NO_JOINS = EntitySettings()


def list_entities(
    document_entities: pl.LazyFrame, *, entities: EntitySettings = _NO_JOINS
) -> dict[str, pl.LazyFrame]:
    """Each entity with its usual name and type, its aliases and, for a place, what the gazetteer says."""

    def commonest(column: str) -> pl.LazyFrame:
        counts = document_entities.group_by("entity_id", column).agg(pl.col("mentions").sum())
        ranked = pl.col(column).sort_by("mentions", column, descending=[True, False])
        return counts.group_by("entity_id").agg(ranked)

    listed = (
        document_entities.group_by("entity_id")
        .agg(pl.col("mentions").sum(), pl.col("geonames_id").max(), documents=pl.col("doc_id").n_unique())
        .join(commonest("name").with_columns(pl.col("name").list.first()), on="entity_id")
        .join(commonest("type").with_columns(pl.col("type").list.first()), on="entity_id")
        .join(_aliases(document_entities, entities), on="entity_id")
    )
    ids = document_entities.select(pl.col("geonames_id").drop_nulls().unique()).collect()["geonames_id"]
    places = describe(ids).lazy().select("geonames_id", "country", "latitude", "longitude", "part_of")
    kind = pl.when(pl.col("geonames_id").is_null()).then("type").otherwise(pl.lit("place"))
    return {"entities": listed.join(places, on="geonames_id", how="left").with_columns(type=kind)}


def _aliases(document_entities: pl.LazyFrame, settings: EntitySettings) -> pl.LazyFrame:
    """Queries match aliases, so a form that a few of many articles use, by a slip or as an insult, is none."""
    forms = document_entities.group_by("entity_id", "form").agg(pl.col("mentions").sum(), documents=pl.len())
    documents = pl.col("documents")
    kept = (documents >= ALIAS_DOCUMENTS) | (documents >= ALIAS_SHARE * documents.max().over("entity_id"))
    if joined := [name_key(name) for names in settings.join for name in names]:
        kept |= folded("form").is_in(joined)
    ranked = pl.col("form").sort_by("mentions", "form", descending=[True, False])
    return forms.filter(kept).group_by("entity_id").agg(aliases=ranked)
