"""The stages that give each document's names, places and dates their meaning."""

import polars as pl

from relgrams.corpus.positions import number_tuples
from relgrams.stage_kinds import partitioned


@partitioned
def resolve(
    documents: pl.LazyFrame, sentences: pl.LazyFrame, clauses: pl.LazyFrame
) -> dict[str, pl.LazyFrame]:
    """Give each document the tuples of its text, and number those that count."""
    rows = clauses.join(documents.select("doc_id", "text_id", "date"), on="text_id").join(
        sentences.select("doc_id", "sentence_no", "counted"), on=["doc_id", "sentence_no"]
    )
    return {"extractions": number_tuples(rows, pl.col("counted"))}


STAGES = (resolve,)
