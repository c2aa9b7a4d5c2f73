"""Working through a table of the whole archive in parts that each fit in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl


@dataclass(frozen=True)
class Buckets:
    """Cuts rows by ranges of a key that is a content id. By default there is room for all in one."""

    budget: float = inf
    """In bytes."""
    scratch: Path | None = None

    def of(self, rows: pl.LazyFrame, key: str, *, needs: int) -> Iterator[pl.DataFrame]:
        """At least one frame. Each has all the rows of its keys, in any order.

        `needs` is the memory that the caller's work would take on all the rows at once.
        """
        count = int(needs / self.budget) + 1
        if count == 1:
            yield rows.collect()
            return
        with TemporaryDirectory(dir=self.scratch) as folder:
            by_range = pl.PartitionBy(
                folder, key={"bucket": pl.col(key) // (2**63 // count + 1)}, include_key=False
            )
            rows.sink_parquet(by_range, mkdir=True, compression="lz4", statistics=False)
            buckets = sorted(Path(folder).iterdir())
            for bucket in buckets:
                yield pl.read_parquet(sorted(bucket.iterdir()), glob=False, hive_partitioning=False)
            if not buckets:
                yield rows.clear().collect()


ONE_BUCKET = Buckets()


def height(rows: pl.LazyFrame) -> int:
    count: int = rows.select(pl.len()).collect().item()
    return count
