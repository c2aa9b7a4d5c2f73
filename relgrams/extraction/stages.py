"""The stage that reads tuples and pairs of names off the stored parses."""

from itertools import groupby
from operator import itemgetter

import polars as pl

from relgrams.extraction.document import Row, document_rows
from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence
from relgrams.schemas.extraction import CLAUSES, NAME_PAIRS
from relgrams.schemas.table import Table

BATCH_SENTENCES = 300
"""About this many sentences are Python objects at once. With 2,000, the garbage collector costs a tenth more."""


def extract_rules(parses: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """The tuples and the pairs of names in a shard of whole texts."""
    shard = parses.select("text_id", *PARSE_COLUMNS).sort("text_id", "sentence_no").collect()
    batch = pl.int_range(pl.len()).min().over("text_id") // BATCH_SENTENCES
    clauses, pairs = [CLAUSES.empty()], [NAME_PAIRS.empty()]
    for part in shard.with_columns(batch=batch).partition_by("batch", include_key=False):
        clause_rows: list[Row] = []
        pair_rows: list[Row] = []
        rows = zip(*(column.to_list() for column in part.get_columns()), strict=True)
        for text_id, group in groupby(rows, itemgetter(0)):
            found = document_rows(text_id, [Sentence(*row[1:]) for row in group])
            clause_rows += found[0]
            pair_rows += found[1]
        clauses.append(_frame(CLAUSES, clause_rows))
        pairs.append(_frame(NAME_PAIRS, pair_rows))
    return {"clauses": pl.concat(clauses, rechunk=True), "name_pairs": pl.concat(pairs, rechunk=True)}


def _frame(table: Table, rows: list[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, schema=table.schema, orient="row")


STAGES = (extract_rules,)
