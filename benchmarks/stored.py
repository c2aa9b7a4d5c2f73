"""The parses that stores hold."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import polars as pl

from relgrams.extraction.sentence import PARSE_COLUMNS, Sentence

ID_LENGTH = 12
"""Labels know a text by this much of its id."""


def stored_parses(stores: list[Path], text_ids: set[str]) -> pl.DataFrame:
    files = [file for store in stores for file in store.glob("artifacts/annotate/*/parses.parquet")]
    parses = pl.scan_parquet(files).filter(pl.col("text_id").str.head(ID_LENGTH).is_in(text_ids))
    return parses.unique(["text_id", "sentence_no"]).sort("text_id", "sentence_no").collect()


def texts_of(parses: pl.DataFrame) -> Iterator[tuple[str, list[Sentence]]]:
    for text_id, rows in groupby(parses.select("text_id", *PARSE_COLUMNS).iter_rows(), itemgetter(0)):
        yield text_id, [Sentence(*row[1:]) for row in rows]
