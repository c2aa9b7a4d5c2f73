"""The stage that lists every entity that some document names."""

import polars as pl

from relgrams.entities.gazetteer import describe


def list_entities(document_entities: pl.LazyFrame) -> dict[str, pl.LazyFrame]:
    """Each entity with its usual name and type, its aliases and, for a place, what the gazetteer says."""

    def commonest(column: str) -> pl.LazyFrame:
        counts = document_entities.group_by("entity_id", column).agg(pl.col("mentions").sum())
        ranked = pl.col(column).sort_by("mentions", column, descending=[True, False])
        return counts.group_by("entity_id").agg(ranked)

    entities = (
        document_entities.group_by("entity_id")
        .agg(pl.col("mentions").sum(), pl.col("geonames_id").max(), documents=pl.col("doc_id").n_unique())
        .join(commonest("name").with_columns(pl.col("name").list.first()), on="entity_id")
        .join(commonest("type").with_columns(pl.col("type").list.first()), on="entity_id")
        .join(commonest("form").rename({"form": "aliases"}), on="entity_id")
    )
    ids = document_entities.select(pl.col("geonames_id").drop_nulls().unique()).collect()["geonames_id"]
    places = describe(ids).lazy().select("geonames_id", "country", "latitude", "longitude", "part_of")
    kind = pl.when(pl.col("geonames_id").is_null()).then("type").otherwise(pl.lit("place"))
    return {"entities": entities.join(places, on="geonames_id", how="left").with_columns(type=kind)}
