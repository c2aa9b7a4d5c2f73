"""Parquet, a few rows at a time, and only the columns that are needed."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from relgrams.reading.columns import Header, match_columns, require_columns
from relgrams.reading.drafts import Draft, Unreadable
from relgrams.reading.parts import Part

BATCH_ROWS = 64
_PARTITION = re.compile(r"([^/=]+)=([^/]*)/")


def read(part: Part) -> Iterator[Draft]:
    with part.seekable() as file:
        try:
            table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            part.allowance.check(sum(group.total_byte_size for group in groups), file.seek(0, 2))
            yield from _rows(table, part)
        except (pa.ArrowException, OSError) as error:
            raise Unreadable("the file is damaged, cut short or not Parquet") from error


def _rows(table: pq.ParquetFile, part: Part) -> Iterator[Draft]:
    stored = table.schema_arrow.empty_table().flatten().column_names
    # A partitioned data set keeps some columns in its folders' names, as in `date=2024-03-05/`.
    partitions = {name: unquote(value) for name, value in _PARTITION.findall(part.name) if name not in stored}
    names = (*stored, *partitions)
    fields = match_columns(names, part.reading)
    require_columns(names, fields, part.reading)
    wanted = tuple(names[position] for position in fields.values())
    header = Header(0, wanted, {field: position for position, field in enumerate(fields)})
    number = 0
    needed = [name for name in dict.fromkeys(wanted) if name in stored]
    for batch in table.iter_batches(BATCH_ROWS, columns=needed, use_threads=False):
        flat = pa.Table.from_batches([batch]).flatten()
        columns = (
            _values(flat[name]) if name in stored else [partitions[name]] * len(flat) for name in wanted
        )
        for cells in zip(*columns, strict=True):
            number += 1
            yield header.draft(f"row {number}", cells)


def _values(column: pa.ChunkedArray) -> Iterable[object]:
    kind = column.type
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("us", kind.tz), safe=False).to_pylist()
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        # Through bytes, so that one string that is not UTF-8 spoils only its row.
        cells = (cell.as_py() for cell in column.cast(pa.large_binary()))
        return (None if cell is None else cell.decode("utf-8", "surrogateescape") for cell in cells)
    return column.to_pylist()
