"""The stages that turn records and texts into documents and sentences."""

import polars as pl

from relgrams.corpus.normalize import normalize
from relgrams.corpus.repeats import find_repeats
from relgrams.corpus.revisions import identify
from relgrams.stage_kinds import partitioned


@partitioned
def count_name_pairs(
    documents: pl.LazyFrame, sentences: pl.LazyFrame, name_pairs: pl.LazyFrame
) -> dict[str, pl.LazyFrame]:
    """The pairs of names in the sentences that count."""
    rows = name_pairs.join(documents.select("doc_id", "text_id"), on="text_id")
    return {"counted_pairs": rows.join(sentences.filter("counted"), on=["doc_id", "sentence_no"], how="semi")}


STAGES = (identify, find_repeats, normalize, count_name_pairs)
