"""Spreading rows over files, so that each group of rows can be worked on within a memory budget."""

from pathlib import Path

import polars as pl

ID_LIMIT = 2**63


def scatter(rows: pl.LazyFrame, shard: pl.Expr, folder: Path) -> list[Path]:
    """Write `rows` to one folder for each value of `shard` that occurs, and return those in order."""
    rows.sink_parquet(
        pl.PartitionBy(folder, key={"shard": shard}, include_key=False),
        compression="lz4",
        statistics=False,
        # Each shard buffers a row group, so large ones would make memory grow with the corpus.
        row_group_size=16_384,
        maintain_order=False,
        mkdir=True,
    )
    return sorted(folder.glob("shard=*"), key=lambda path: int(path.name.partition("=")[2]))


def scan_shard(shard: Path) -> pl.LazyFrame:
    """The rows of one of `scatter`'s folders, in no particular order."""
    return pl.scan_parquet(sorted(shard.iterdir()), glob=False, hive_partitioning=False)


def by_hash(column: str, shards: int) -> pl.Expr:
    """A shard for each value. Which one depends on Polars' version, so no result may."""
    return pl.col(column).hash() % shards


def by_id_range(column: str, shards: int) -> pl.Expr:
    """A shard for each id. Ids are hashes, so equal ranges are balanced, and keep the ids in order."""
    return pl.col(column) // (ID_LIMIT // max(shards, 2)) if shards > 1 else pl.col(column) * 0
