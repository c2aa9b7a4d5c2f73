"""Parquet, a few rows at a time, and only the columns that are needed."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from relgrams.reading.columns import header_of, require_columns
from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft, Unreadable

BATCH_ROWS = 64
_PARTITION = re.compile(r"([^/=]+)=([^/]*)/")


def read(content: Content) -> Iterator[Draft]:
    with content.seekable() as file:
        try:
            table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            content.allowance.check(sum(group.total_byte_size for group in groups), file.seek(0, 2))
            yield from _rows(table, content)
        except (pa.ArrowException, OSError) as error:
            raise Unreadable("the file is damaged, cut short or not Parquet") from error


def _rows(table: pq.ParquetFile, content: Content) -> Iterator[Draft]:
    stored = table.schema_arrow.empty_table().flatten().schema
    # A partitioned data set keeps some columns in its folders' names, as in `date=2024-03-05/`.
    folders = _PARTITION.findall(content.name)
    partitions = {name: unquote(value) for name, value in folders if name not in stored.names}
    header = header_of((*stored.names, *partitions), content.settings)
    require_columns(header.names, header.fields, content.settings)
    single = [at for at in header.other_columns.values() if at >= len(stored) or _is_scalar(stored[at].type)]
    wanted = {header.names[at] for at in (*header.fields.values(), *single)}
    number = 0
    needed = [name for name in stored.names if name in wanted]
    for batch in table.iter_batches(BATCH_ROWS, columns=needed, use_threads=False):
        flat = pa.Table.from_batches([batch]).flatten()
        columns = (
            _values(flat[name]) if name in needed else [partitions.get(name)] * len(flat)
            for name in header.names
        )
        for cells in zip(*columns, strict=True):
            number += 1
            yield header.draft(f"row {number}", cells)


def _is_scalar(kind: pa.DataType) -> bool:
    return not pa.types.is_nested(kind) and kind not in (pa.binary(), pa.large_binary())


def _values(column: pa.ChunkedArray) -> Iterable[object]:
    kind = column.type
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("us", kind.tz), safe=False).to_pylist()
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        # Through bytes, so that one string that is not UTF-8 spoils only its row.
        cells = (cell.as_py() for cell in column.cast(pa.large_binary()))
        return (None if cell is None else cell.decode("utf-8", "surrogateescape") for cell in cells)
    return column.to_pylist()
