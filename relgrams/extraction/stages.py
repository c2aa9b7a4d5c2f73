"""The stage that reads tuples, names and quotations off the stored parses."""

from itertools import groupby
from operator import itemgetter

import polars as pl
from threadpoolctl import threadpool_limits

from relgrams.extraction.document import TABLES, Row, document_rows
from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence

BATCH_SENTENCES = 300
"""About this many sentences are Python objects at once. With 2,000, the garbage collector costs a tenth more."""


def extract_rules(parses: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """What the rules find in a shard of whole texts."""
    shard = parses.select("text_id", *PARSE_COLUMNS).sort("text_id", "sentence_no").collect()
    batch = pl.int_range(pl.len()).min().over("text_id") // BATCH_SENTENCES
    frames = {table.name: [table.empty()] for table in TABLES}
    # The products that find names are so small that more threads would only spin.
    with threadpool_limits(1, user_api="blas"):
        for part in shard.with_columns(batch=batch).partition_by("batch", include_key=False):
            found = _batch_rows(part)
            for table in TABLES:
                frames[table.name].append(pl.DataFrame(found[table.name], schema=table.schema, orient="row"))
    return {name: pl.concat(parts, rechunk=True) for name, parts in frames.items()}


def _batch_rows(parses: pl.DataFrame) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {table.name: [] for table in TABLES}
    sentences = zip(*(column.to_list() for column in parses.get_columns()), strict=True)
    for text_id, group in groupby(sentences, itemgetter(0)):
        for name, rows in document_rows(text_id, [Sentence(*row[1:]) for row in group]).items():
            found[name] += rows
    return found


STAGES = (extract_rules,)
