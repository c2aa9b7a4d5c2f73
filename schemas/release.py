"""What ties a release to the one before it."""

import polars as pl

from relgrams.schemas.table import Column, Table

TRACKED = {"documents": "doc_id", "entities": "entity_id", "facts": "fact_id", "incidents": "incident_id"}
"""The tables that `changes` follows, and the id of each."""

CHANGES = Table(
    "changes",
    "a document, entity, fact or incident that is new, gone or changed since the previous release",
    (
        Column("table", pl.String, "The table that has it, or had it.", choices=tuple(TRACKED)),
        Column("id", pl.String, "Its id in that table, as text."),
        Column(
            "change",
            pl.String,
            "`new`, `gone`, or `changed` if any of its values differs. In a first release all is new.",
            choices=("new", "gone", "changed"),
        ),
    ),
    key=("table", "id"),
    main=True,
)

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

TABLES = (CHANGES, ID_CHANGES)
