"""The stage that lists every entity that some document names."""

import polars as pl

from relgrams.buckets import ONE_BUCKET, Buckets, height
from relgrams.english.folding import name_key
from relgrams.entities.gazetteer import describe
from relgrams.entities.keys import folded
from relgrams.entities.settings import EntitySettings

ALIAS_DOCUMENTS = 5
ALIAS_SHARE = 0.02
"""A form in fewer documents than that is an alias only if it is this common beside the entity's commonest."""
FORM_BYTES = 300
"""Peak memory for each row of `document_entities`."""
_NO_JOINS = EntitySettings()


def list_entities(
    document_entities: pl.LazyFrame, *, entities: EntitySettings = _NO_JOINS, buckets: Buckets = ONE_BUCKET
) -> dict[str, pl.DataFrame]:
    """Each entity with its usual name and type, its aliases and, for a place, what the gazetteer says."""
    by_entity = buckets.of(document_entities, "entity_id", needs=height(document_entities) * FORM_BYTES)
    listed = pl.concat(_listed(rows.lazy(), entities) for rows in by_entity)
    places = describe(listed["geonames_id"].drop_nulls()).drop("name", "kind")
    kind = pl.when(pl.col("geonames_id").is_null()).then("type").otherwise(pl.lit("place"))
    return {"entities": listed.join(places, on="geonames_id", how="left").with_columns(type=kind)}


def _listed(document_entities: pl.LazyFrame, settings: EntitySettings) -> pl.DataFrame:
    uses = document_entities.group_by("entity_id", "form", "name", "type").agg(
        pl.sum("mentions"), documents=pl.len()
    )
    uses = uses.collect().lazy()

    def commonest(column: str) -> pl.LazyFrame:
        counts = uses.group_by("entity_id", column).agg(pl.sum("mentions"))
        most = counts.filter(pl.col("mentions") == pl.max("mentions").over("entity_id"))
        return most.group_by("entity_id").agg(pl.min(column))

    return (
        document_entities.group_by("entity_id", "doc_id")
        .agg(pl.sum("mentions"), pl.max("geonames_id"))
        .group_by("entity_id")
        .agg(pl.sum("mentions"), pl.max("geonames_id"), documents=pl.len())
        .join(commonest("name"), on="entity_id")
        .join(commonest("type"), on="entity_id")
        .join(_aliases(uses, settings), on="entity_id")
        .collect()
    )


def _aliases(uses: pl.LazyFrame, settings: EntitySettings) -> pl.LazyFrame:
    """Queries match aliases, so a form that a few of many articles use, by a slip or as an insult, is none."""
    forms = uses.group_by("entity_id", "form").agg(pl.sum("mentions", "documents"))
    documents = pl.col("documents")
    kept = (documents >= ALIAS_DOCUMENTS) | (documents >= ALIAS_SHARE * documents.max().over("entity_id"))
    if joined := [name_key(name) for names in settings.join for name in names]:
        kept |= folded("form").is_in(joined)
    ranked = forms.filter(kept).sort("mentions", "form", descending=[True, False]).collect()
    return ranked.group_by("entity_id").agg(aliases="form").lazy()
