"""What the rules find in one text, before the corpus is considered."""

import polars as pl

from relgrams.schemas.columns import ATTRIBUTION, HEDGED, NEGATED, SENTENCE_NO, TEXT_ID, span
from relgrams.schemas.table import Column, Reference, Table

TO_PARSE = Reference(("text_id", "sentence_no"), "parses")

CLAUSE_NO = Column("clause_no", pl.Int32, "The tuple's place in its sentence, from 0.", low=0)
CLAUSE_COLUMNS = (
    Column("arg1_text", pl.String, "The first argument as written.", wording=True),
    Column("rel_text", pl.String, "The relation as written.", wording=True),
    Column("arg2_text", pl.String, "The second argument as written; empty if there is none.", wording=True),
    *span("arg1", "the first argument", nullable=True),
    *span("rel", "the relation", nullable=True),
    *span("arg2", "the second argument", nullable=True),
    Column("arg1", pl.String, "The first argument's head, as a lower-case lemma or name."),
    Column(
        "rel", pl.String, "The relation's lemmas, with its preposition; a negated one starts with `not `."
    ),
    Column("arg2", pl.String, "The second argument's head; empty if there is none."),
    Column("arg1_type", pl.String, "The first argument's semantic type, such as `person`.", nullable=True),
    Column("arg2_type", pl.String, "The second argument's semantic type.", nullable=True),
    Column("arg1_referent", pl.Int32, "Equal for arguments of a document that are one thing.", nullable=True),
    Column("arg2_referent", pl.Int32, "As `arg1_referent`, in the same numbering.", nullable=True),
    NEGATED,
    HEDGED,
    ATTRIBUTION,
    Column("confidence", pl.Float32, "How likely the tuple is to be a right reading.", low=0, high=1),
    Column("core", pl.Boolean, "False for a restatement of another tuple, which is never counted."),
)

PAIR_NO = Column("pair_no", pl.Int32, "The pair's place in its sentence, from 0.", low=0)
PAIR_COLUMNS = (
    Column("arg1", pl.String, "The earlier name."),
    Column("path", pl.String, "The dependency path from the first name to the second."),
    Column("arg2", pl.String, "The later name."),
    Column("arg1_type", pl.String, "The first name's type: `person`, `organization`, `place` or `other`."),
    Column("arg2_type", pl.String, "The second name's type."),
    *span("arg1", "the first name"),
    *span("arg2", "the second name"),
    NEGATED,
    HEDGED,
    ATTRIBUTION,
)

CLAUSES = Table(
    "clauses",
    "a tuple in a sentence of a distinct text",
    (TEXT_ID, SENTENCE_NO, CLAUSE_NO, *CLAUSE_COLUMNS),
    key=("text_id", "sentence_no", "clause_no"),
    references=(TO_PARSE,),
    published=False,
)

NAME_PAIRS = Table(
    "name_pairs",
    "two names and their path, in a sentence of a distinct text",
    (TEXT_ID, SENTENCE_NO, PAIR_NO, *PAIR_COLUMNS),
    key=("text_id", "sentence_no", "pair_no"),
    references=(TO_PARSE,),
    published=False,
)

TABLES = (CLAUSES, NAME_PAIRS)
