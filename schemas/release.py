"""What ties a release to the one before it."""

import polars as pl

from relgrams.schemas.table import Column, Table

ID_CHANGES = Table(
    "id_changes",
    "a template, relation or entity of the previous release or of this one",
    (
        Column("kind", pl.String, "What the ids name.", choices=("template", "relation", "entity")),
        Column(
            "previous_id",
            pl.String,
            "Its id in the previous release, as text; null if it is new.",
            nullable=True,
        ),
        Column("id", pl.String, "Its id in this release, as text; null if it is gone.", nullable=True),
        Column(
            "overlap",
            pl.Float64,
            "The share of the smaller one's members that both have.",
            nullable=True,
            low=0,
            high=1,
        ),
    ),
    key=("kind", "previous_id", "id"),
)

TABLES = (ID_CHANGES,)
