"""Parquet and Arrow (which Hugging Face saves), a few rows at a time, and only the columns that are needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from relgrams.reading.columns import header_of, require_columns
from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft, Unreadable

BATCH_ROWS = 64
_DAMAGE = (pa.ArrowException, OSError, ValueError, OverflowError, KeyError)
_PARTITION = re.compile(r"([^/=]+)=([^/]*)/")


def read_parquet(content: Content) -> Iterator[Draft]:
    with content.seekable() as file:
        try:
            table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            content.limit.check(sum(group.total_byte_size for group in groups), file.seek(0, 2))
            yield from _rows(
                table.schema_arrow,
                lambda names: table.iter_batches(BATCH_ROWS, columns=names, use_threads=False),
                content,
            )
        except _DAMAGE as error:
            raise Unreadable("the file is damaged, cut short or not Parquet") from error


def read_arrow(content: Content) -> Iterator[Draft]:
    """An Arrow file is its stream, with a mark before it and an index after."""
    if content.head.startswith(b"ARROW1"):
        content.stream.read(8)
    try:
        stream = pa.ipc.open_stream(content.stream)
        yield from _rows(stream.schema, lambda _: _slices(stream), content)
    except _DAMAGE as error:
        raise Unreadable("the file is damaged, cut short or not Arrow") from error


def _slices(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        # Unlike Parquet, Arrow is used as it lies, so a damaged offset would be followed.
        batch.validate(full=True)
        yield from (batch.slice(start, BATCH_ROWS) for start in range(0, len(batch), BATCH_ROWS))


def _rows(
    schema: pa.Schema, batches: Callable[[list[str]], Iterable[pa.RecordBatch]], content: Content
) -> Iterator[Draft]:
    stored = schema.empty_table().flatten().schema
    # A partitioned data set keeps some columns in its folders' names, as in `date=2024-03-05/`.
    folders = _PARTITION.findall(content.name)
    partitions = {name: unquote(value) for name, value in folders if name not in stored.names}
    header = header_of((*stored.names, *partitions), content.settings)
    require_columns(header.names, header.fields, content.settings)
    single = [at for at in header.other_columns.values() if at >= len(stored) or _is_scalar(stored[at].type)]
    wanted = {header.names[at] for at in (*header.fields.values(), *single)}
    number = 0
    needed = [name for name in stored.names if name in wanted]
    for batch in batches(needed):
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
    if pa.types.is_time(kind) or pa.types.is_duration(kind):
        return column.cast(pa.string()).to_pylist()
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        # Through bytes, so that one string that is not UTF-8 spoils only its row.
        cells = (cell.as_py() for cell in column.cast(pa.large_binary()))
        return (None if cell is None else cell.decode("utf-8", "surrogateescape") for cell in cells)
    return column.to_pylist()
