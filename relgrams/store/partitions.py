"""Partitions and the sample: the documents that a partitioned or a fitted stage sees.

Both are functions of the corpus alone, so any order of runs gives the same ones.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import polars as pl

from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.store.artifacts import StoredTable

SMALL_CORPUS = 5000
"""Up to this many documents are one partition, and are fitted whole."""
PARTITION_DOCUMENTS = 1500
SAMPLE_DOCUMENTS = 20_000
GROWTH = 1.1

# A document's place on one line: its day, then the start of its id, which is a hash. Undated ones come last.
_ID_BITS, _DAY_BITS = 24, 23
_DAY = (pl.col("date").cast(pl.Int64) + 2 ** (_DAY_BITS - 2)).fill_null(2**_DAY_BITS - 1)
_PLACE = _DAY * 2**_ID_BITS + pl.col("doc_id").str.head(_ID_BITS // 4).str.to_integer(base=16)


def date_ranges(
    places: np.ndarray, most: int, start: int = 0, bits: int = _DAY_BITS + _ID_BITS
) -> Iterator[tuple[str, int]]:
    """Halve the line until no range holds more than `most` of the sorted `places`. Yields each name and size.

    The cuts are fixed in advance, so a new day changes its own range or halves it, and leaves the others alone.
    """
    if len(places) <= most or not bits:
        yield f"{start:012x}-{bits}", len(places)
        return
    middle = start + 2 ** (bits - 1)
    cut = np.searchsorted(places, middle)
    for half, first in ((places[:cut], start), (places[cut:], middle)):
        if len(half):
            yield from date_ranges(half, most, first, bits - 1)


def oldest_count(documents: int) -> int:
    """How many of the oldest documents the sample is drawn from. It moves when the archive has grown by a tenth."""
    count = min(documents, SMALL_CORPUS)
    while count and (grown := int(count * GROWTH) + 1) <= documents and documents > SMALL_CORPUS:
        count = grown
    return count


def document_key(table: str) -> str | None:
    """The column that ties a table's rows to documents, if any."""
    declared = TABLES[table]
    return "text_id" if declared.key[0] == "text_id" else "doc_id" if "doc_id" in declared.schema else None


class Narrowed(StoredTable):
    """The rows of a table that belong to some documents."""

    def __init__(self, name: str, holders: Sequence[StoredTable], ids: pl.Series, content: str) -> None:
        super().__init__(name, [part for table in holders for part in table.parts], [])
        self.ids = ids
        self.content = content

    def scan(self) -> pl.LazyFrame:
        rows = super().scan().select(TABLES[self.name].schema.names())
        return rows.filter(pl.col(self.ids.name).is_in(self.ids.implode()))


class Partitions:
    """A corpus's documents by range of dates, and any table narrowed to some of them."""

    def __init__(self, articles: StoredTable, texts: StoredTable) -> None:
        self._texts = texts
        rows = articles.scan().select("doc_id", "text_id", place=_PLACE).sort("place", "doc_id").collect()
        most = SMALL_CORPUS if rows.height <= SMALL_CORPUS else PARTITION_DOCUMENTS
        sizes = dict(date_ranges(rows["place"].to_numpy(), most))
        self.names = list(sizes)
        names = pl.Series("partition", self.names).gather(
            np.repeat(np.arange(len(sizes)), list(sizes.values()))
        )
        self.documents = rows.with_columns(names)
        """Oldest first."""
        self._by_name = self.documents.partition_by("partition", as_dict=True)
        self._row_hashes: dict[tuple[str, str], dict[str, int]] = {}

    def documents_of(self, partition: str) -> pl.DataFrame:
        return self._by_name.get((partition,), self.documents.clear())

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The oldest documents or, if they are too many, those of them with the least ids."""
        return self.documents.head(oldest_count(self.documents.height)).sort("doc_id").head(SAMPLE_DOCUMENTS)

    def narrow(self, table: StoredTable, documents: pl.DataFrame) -> StoredTable:
        """`table` for these documents. Its `content` holds for as long as their rows do."""
        key = document_key(table.name)
        if not key or (key == "doc_id" and documents.height == self.documents.height):
            return table
        ids = documents[key].unique().sort()
        if key == "text_id":
            shards = self._shards.filter(pl.col("text_id").is_in(ids.implode()))["shard"].unique().sort()
            holders = [table.pieces[shard] for shard in shards]
            return Narrowed(table.name, holders, ids, digest(*sorted(each.content for each in holders), *ids))
        names = documents["partition"].unique().sort()
        if names.len() == 1 and ids.len() == self.documents_of(names[0]).height:
            if table.pieces:
                return table.pieces[names[0]]
            return Narrowed(table.name, [table], ids, digest(str(self._hashes(table).get(names[0]))))
        holders = [table.pieces[name] for name in names] if table.pieces else [table]
        narrowed = Narrowed(table.name, holders, ids, "")
        narrowed.content = self._sample_content(table, narrowed, documents)
        return narrowed

    def _sample_content(self, table: StoredTable, narrowed: Narrowed, documents: pl.DataFrame) -> str:
        """Of the partitions that a sample draws on, only the newest can take new days, so only its rows are read."""
        names = documents["partition"].unique().sort()
        if not table.pieces or names.is_empty():
            return digest(str(narrowed.scan().select(_hash(table.name).sum()).collect().item()))
        newest = Narrowed(table.name, [table.pieces[names[-1]]], narrowed.ids, "")
        rows = newest.scan().select(_hash(table.name).sum()).collect().item()
        return digest(*(table.pieces[name].content for name in names[:-1]), str(rows), *narrowed.ids)

    @cached_property
    def _shards(self) -> pl.DataFrame:
        held = [
            piece.scan().select("text_id", shard=pl.lit(name)) for name, piece in self._texts.pieces.items()
        ]
        return pl.concat([pl.LazyFrame(schema={"text_id": pl.String, "shard": pl.String}), *held]).collect()

    def _hashes(self, table: StoredTable) -> dict[str, int]:
        """A hash of each partition's rows of a table that is stored whole."""
        if (key := (table.name, table.content)) not in self._row_hashes:
            rows = table.scan().select("doc_id", hash=_hash(table.name))
            by_partition = (
                rows.join(self.documents.lazy(), on="doc_id").group_by("partition").agg(pl.sum("hash"))
            )
            self._row_hashes[key] = dict(by_partition.collect().rows())
        return self._row_hashes[key]


def _hash(table: str) -> pl.Expr:
    """Another version of Polars gives other hashes. That costs one rebuild to the same bytes, and names nothing."""
    return pl.struct(TABLES[table].schema.names()).hash()


class NarrowedTables(Mapping[str, StoredTable]):
    """Every table, narrowed to some documents as it is first asked for."""

    def __init__(
        self, tables: Mapping[str, StoredTable], partitions: Partitions, documents: pl.DataFrame
    ) -> None:
        self.tables = tables
        self.partitions = partitions
        self.documents = documents
        self.narrowed: dict[str, StoredTable] = {}

    def __getitem__(self, name: str) -> StoredTable:
        if name not in self.narrowed:
            self.narrowed[name] = self.partitions.narrow(self.tables[name], self.documents)
        return self.narrowed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)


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
