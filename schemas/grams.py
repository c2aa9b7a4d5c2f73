"""The tables of `relgrams.grams`."""

from relgrams.schemas.table import Table

TABLES: tuple[Table, ...] = ()
