"""Rules of the entities, and of the tuples that name them."""

import polars as pl

from relgrams.expectations.rule import rule


@rule("extractions", "a document's positions run 0, 1, … with no gap or repeat")
def _(extractions: pl.LazyFrame) -> pl.LazyFrame:
    position = pl.col("position")
    spans = extractions.drop_nulls("position").group_by("doc_id")
    sizes = spans.agg(tuples=pl.len(), distinct=position.n_unique(), last=position.max())
    return sizes.filter((pl.col("distinct") != pl.col("tuples")) | (pl.col("last") + 1 != pl.col("tuples")))


@rule("extractions", "only a counted sentence has counted tuples")
def _(extractions: pl.LazyFrame, sentences: pl.LazyFrame) -> pl.LazyFrame:
    uncounted = sentences.filter(~pl.col("counted"))
    return extractions.drop_nulls("position").join(uncounted, on=["doc_id", "sentence_no"], how="semi")


@rule("entity_mentions", "a mention's text is what stands at its offsets")
def _(entity_mentions: pl.LazyFrame, sentences: pl.LazyFrame) -> pl.LazyFrame:
    located = entity_mentions.join(sentences, on=["doc_id", "sentence_no"], suffix="_of_sentence")
    start = pl.col("start") - pl.col("start_of_sentence")
    there = pl.col("text_of_sentence").str.slice(start, (pl.col("end") - pl.col("start")).clip(0))
    return located.filter((pl.col("text") == "") | there.ne_missing(pl.col("text")))


@rule("extractions", "a tuple's entities are named in its document")
def _(extractions: pl.LazyFrame, entity_mentions: pl.LazyFrame) -> pl.LazyFrame:
    ids = ["arg1_entity_id", "arg2_entity_id", "speaker_id"]
    named = extractions.unpivot(ids, index="doc_id", value_name="entity_id").drop_nulls()
    return named.join(entity_mentions, on=["doc_id", "entity_id"], how="anti")


@rule("extractions", "a range of days has both ends, in order")
def _(extractions: pl.LazyFrame) -> pl.LazyFrame:
    first, last = pl.col("date_from"), pl.col("date_to")
    return extractions.filter((first.is_null() != last.is_null()) | (first > last))


@rule("entities", "the entities are just those that have a mention")
def _(entities: pl.LazyFrame, entity_mentions: pl.LazyFrame) -> pl.LazyFrame:
    counts = entity_mentions.group_by("entity_id").agg(found=pl.len())
    listed = entities.select("entity_id", "mentions").join(counts, on="entity_id", how="full", coalesce=True)
    return listed.filter(pl.col("mentions").ne_missing(pl.col("found")))
