"""Stored tables narrowed to some documents, each with a hash that holds for as long as its rows do."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import polars as pl

from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.store.artifacts import StoredTable
from relgrams.store.partitions import Partitions, Selection

EARLIER = "earlier_"
LAYER = "layer {}"


def document_key(table: str) -> str | None:
    """The column that ties a table's rows to documents, if any."""
    declared = TABLES[table]
    return "text_id" if declared.key[0] == "text_id" else "doc_id" if "doc_id" in declared.schema else None


@lru_cache(maxsize=1)
def partitions_of(articles: StoredTable, texts: StoredTable) -> Partitions:
    numbers = np.repeat(np.arange(len(texts.pieces)), [piece.rows for piece in texts.pieces.values()])
    shards = pl.Series("shard", list(texts.pieces), pl.String).gather(numbers)
    return Partitions(articles.scan(), texts.scan().select("text_id").collect().with_columns(shards).lazy())


class Narrowed(StoredTable):
    """The rows of a table that belong to some documents."""

    def __init__(self, name: str, holders: Sequence[StoredTable], ids: pl.Series, content: str) -> None:
        super().__init__(name, [part for table in holders for part in table.parts], [])
        self.ids = ids
        self.content = content

    def scan(self) -> pl.LazyFrame:
        rows = super().scan().select(TABLES[self.name].schema.names())
        return rows.filter(pl.col(self.ids.name).is_in(self.ids.implode()))


class SelectedTables(Mapping[str, StoredTable]):
    """Every table, narrowed to `selection` as it is first asked for. `earlier_TABLE` is narrowed to `earlier`."""

    def __init__(
        self,
        tables: Mapping[str, StoredTable],
        selection: Selection,
        earlier: Selection | None = None,
    ) -> None:
        self.tables = tables
        self.partitions = partitions_of(tables["articles"], tables["texts"])
        self.selection = selection
        self.earlier = earlier or Selection(selection.rows.clear())
        self._narrowed: dict[str, StoredTable] = {}

    def __getitem__(self, name: str) -> StoredTable:
        if name not in self._narrowed:
            selection = self.earlier if name.startswith(EARLIER) else self.selection
            self._narrowed[name] = self._narrow(self.tables[name.removeprefix(EARLIER)], selection)
        return self._narrowed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)

    def _narrow(self, table: StoredTable, selection: Selection) -> StoredTable:
        key, partitions = document_key(table.name), self.partitions
        if key == "text_id":
            holders = [table.pieces[shard] for shard in selection.shards]
            ids, which = selection.ids(key)
            return Narrowed(
                table.name, holders, ids, digest(*sorted(each.content for each in holders), which)
            )
        if old_layer := table.pieces.get(LAYER.format(0)):
            return old_layer if selection is partitions.sample else table
        if selection.rows.height == partitions.documents.height or not (key or table.pieces):
            return table
        whole = partitions.are_whole(selection)
        if table.pieces:
            holders = [table.pieces[name] for name in selection.partitions]
            if whole or not key:
                return StoredTable(table.name, [part for piece in holders for part in piece.parts], [])
            contents = [piece.content for piece in holders]
        else:
            hashes = _partition_hashes(table, partitions)
            holders, contents = [table], [str(hashes.get(name)) for name in selection.partitions]
        ids, which = selection.ids("doc_id")
        return Narrowed(table.name, holders, ids, digest(*contents, "" if whole else which))


@lru_cache(maxsize=16)
def _partition_hashes(table: StoredTable, partitions: Partitions) -> dict[str, int]:
    """A hash of each partition's rows, for a table that is stored whole.

    Another version of Polars gives other hashes. That costs one rebuild to the same bytes, and names nothing.
    """
    rows = table.scan().select("doc_id", hash=pl.struct(TABLES[table.name].schema.names()).hash())
    sums = rows.join(partitions.documents.lazy(), on="doc_id").group_by("partition").agg(pl.sum("hash"))
    return dict(sums.collect().rows())


def spread(tables: Sequence[StoredTable], scratch: Path) -> None:
    """Where several partitions' texts lie in the same shards, copy each one's rows out in one pass over those."""
    narrowed = [table for table in tables if isinstance(table, Narrowed) and table.ids.name == "text_id"]
    parts = {part for table in narrowed for part in table.parts}
    if sum(len(table.parts) for table in narrowed) <= 3 * len(parts):
        return
    folder = Path(mkdtemp(dir=scratch))
    owners = pl.concat(table.ids.to_frame().with_columns(piece=n) for n, table in enumerate(narrowed))
    rows = StoredTable(narrowed[0].name, list(parts), []).scan().join(owners.lazy(), on="text_id")
    rows.sink_parquet(pl.PartitionBy(folder, key="piece", include_key=False), mkdir=True, compression="lz4")
    for number, table in enumerate(narrowed):
        table.files = sorted((folder / f"piece={number}").glob("*.parquet"))
