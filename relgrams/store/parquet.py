"""How a table's rows are laid out in Parquet.

Polars' own writer offers no choice of encodings, and its files are a quarter larger.
"""

from pathlib import Path

import polars as pl

from relgrams.schemas.table import Column, Table

# zstd's levels. The tight one saves a sixth of the bytes, and takes over twice the time.
TIGHT, QUICK = 9, 3
TIGHT_ROWS = 5_000_000
"""Only so many first rows of a published table are worth that time."""
BATCH_ROWS = 16_384
PAGE_BYTES = 1 << 24
"""So large that rows alone end a page, since zstd finds repeats only within one."""


def write(rows: pl.DataFrame, table: Table, file: Path, rows_before: int = 0) -> None:
    """The bytes depend on the rows alone, and not on how threads divided them."""
    import pyarrow as pa  # Slow to import, and a command that only reads needs none of it.
    import pyarrow.parquet as pq

    encodings = {column.name: chosen for column in table.columns if (chosen := _encoding(column, table))}
    arrow = rows.rechunk().to_arrow()
    # An empty file's footer gives Parquet's names for the columns that are nested in others.
    footers: list[pq.FileMetaData] = []
    pq.write_table(arrow.schema.empty_table(), pa.BufferOutputStream(), metadata_collector=footers)
    pq.write_table(
        arrow,
        file,
        row_group_size=table.row_group,
        max_rows_per_page=table.page_rows or table.row_group,
        data_page_size=PAGE_BYTES,
        dictionary_pagesize_limit=PAGE_BYTES,
        use_dictionary=[column.path for column in footers[0].schema if column.path not in encodings],
        column_encoding=encodings,
        compression="zstd",
        compression_level=TIGHT if table.published and rows_before < TIGHT_ROWS else QUICK,
        write_batch_size=BATCH_ROWS,
    )


def _encoding(column: Column, table: Table) -> str | None:
    """None for a dictionary, which suits all that repeats often. Every reader of Parquet has these encodings."""
    if column.dtype == pl.String and column.name == table.sort_order[-1]:
        return "DELTA_BYTE_ARRAY"
    if column.dtype == pl.String and column.wording:
        return "PLAIN"
    if not column.dtype.is_integer():
        return None
    if column.name.endswith(("start", "end")) or column.name == table.sort_order[0]:
        return "DELTA_BINARY_PACKED"
    return "PLAIN" if column.dtype == pl.Int64 and column.name.endswith(("_id", "_no")) else None
