"""How much of the machine a run may use. Nothing here changes a table, so nothing here is fingerprinted."""

import polars as pl
from pydantic import Field

from relgrams.section import Section


class Resources(Section):
    """How much of the machine a run may use."""

    workers: int = Field(default_factory=pl.thread_pool_size, ge=1)
    """Processes or threads at work at once; by default, one a core. No more processes start than have 2 GB each."""

    memory_mb: int = Field(default=2000, ge=16)
    """Memory that a stage over the whole archive may fill before it works in parts."""

    cluster: str = Field(default="local", pattern=r"^(local|none|(tcp|tls)://.+)$")
    """Where shards and partitions run: `local` workers, `none` for this process, or a Dask scheduler's address."""

    @property
    def memory_bytes(self) -> int:
        return int(self.memory_mb * 2**20)

    @property
    def is_remote(self) -> bool:
        return "://" in self.cluster
