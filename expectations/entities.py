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
