"""The normalize stage: the sentences of each distinct text, given to its documents."""

import polars as pl

from relgrams.stage_kinds import partitioned


@partitioned
def normalize(
    documents: pl.LazyFrame, text_sentences: pl.LazyFrame, repeated_sentences: pl.LazyFrame
) -> dict[str, pl.LazyFrame]:
    """Each document's sentences. One counts unless it repeats an earlier one."""
    sentences = text_sentences.join(documents.select("doc_id", "text_id"), on="text_id")
    marked = sentences.join(repeated_sentences, on=["doc_id", "sentence_no"], how="left")
    return {"sentences": marked.with_columns(counted=pl.col("repeats_doc_id").is_null())}
