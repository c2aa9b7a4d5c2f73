"""The order of a document's tuples, and their ids."""

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.table import Frame


def number_tuples(clauses: Frame, counted: pl.Expr | bool = True) -> Frame:
    """Sort clauses that have a `doc_id`, and add `tuple_id` and `position`.

    Only core tuples for which `counted` holds get a position.
    """
    counts = pl.col("core") & counted
    return clauses.sort("doc_id", "sentence_no", "clause_no").with_columns(
        tuple_id=content_id("arg1", "rel", "arg2"),
        position=pl.when(counts).then(counts.cast(pl.Int32).cum_sum().over("doc_id") - 1),
    )
