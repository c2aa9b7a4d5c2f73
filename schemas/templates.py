"""The tables of `relgrams.templates`."""

from relgrams.schemas.table import Table

TABLES: tuple[Table, ...] = ()
