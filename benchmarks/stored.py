"""The parses that stores hold."""

from pathlib import Path

import polars as pl

ID_LENGTH = 12
"""Labels know a text by this much of its id."""


def stored_parses(stores: list[Path], text_ids: set[str]) -> pl.DataFrame:
    files = [file for store in stores for file in store.glob("artifacts/annotate/*/parses.parquet")]
    parses = pl.scan_parquet(files).filter(pl.col("text_id").str.head(ID_LENGTH).is_in(text_ids))
    return parses.unique(["text_id", "sentence_no"]).sort("text_id", "sentence_no").collect()
