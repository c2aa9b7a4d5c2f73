"""The tables of `relgrams.world`."""

from relgrams.schemas.table import Table

TABLES: tuple[Table, ...] = ()
