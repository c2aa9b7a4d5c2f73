"""What the rules find in one text, before the corpus is considered."""

import polars as pl

from relgrams.schemas.columns import ATTRIBUTION, HEDGED, NEGATED, SENTENCE_NO, TEXT_ID, span
from relgrams.schemas.table import Column, Reference, Table

TO_PARSE = Reference(("text_id", "sentence_no"), "parses")

NAME_TYPES = ("person", "organization", "place", "other")
ARGUMENT_TYPES = (
    *NAME_TYPES,
    *("time", "number", "money", "weapon", "building", "vehicle", "device", "artifact", "substance", "food"),
    *("animal", "plant", "body", "disease", "event", "message", "quality"),
)

CLAUSE_NO = Column("clause_no", pl.Int32, "The tuple's place in its sentence, from 0.", low=0)
ARG1_TYPE = Column(
    "arg1_type", pl.String, "The first argument's semantic type; `other` if unknown.", choices=ARGUMENT_TYPES
)
ARG1_KIND = Column(
    "arg1_kind",
    pl.String,
    "What `arg1` is; a `value` is a number, time or quality, and a `pronoun` one that was not resolved.",
    choices=("name", "noun", "pronoun", "value"),
)
CLAUSE_COLUMNS = (
    Column("arg1_text", pl.String, "The first argument as written.", wording=True),
    Column("rel_text", pl.String, "The relation as written; `be` where it is only implied.", wording=True),
    Column(
        "arg2_text",
        pl.String,
        "The second argument as written, with what completes the clause after it; may be empty.",
        wording=True,
    ),
    *span("arg1", "`arg1_text`"),
    *span("rel", "`rel_text`", nullable=True),
    *span("arg2", "`arg2_text`", nullable=True),
    Column("arg1", pl.String, "The first argument's head, as a lower-case lemma or name."),
    Column(
        "rel", pl.String, "The relation's lemmas, with its preposition; a negated one starts with `not `."
    ),
    Column("arg2", pl.String, "The second argument's head; empty if there is none, or it is a clause."),
    Column(
        "arg1_phrase",
        pl.String,
        "The bare noun phrase of `arg1`; for a pronoun or short name, what it stands for.",
        wording=True,
    ),
    Column("arg2_phrase", pl.String, "The bare noun phrase of `arg2`; empty if that is.", wording=True),
    ARG1_TYPE,
    ARG1_TYPE.but(name="arg2_type", meaning="The second's type; null if `arg2` is empty.", nullable=True),
    ARG1_KIND,
    ARG1_KIND.but(name="arg2_kind", meaning="What `arg2` is; null if it is empty.", nullable=True),
    Column("arg1_referent", pl.Int32, "Equal for arguments of a document that are one thing.", nullable=True),
    Column("arg2_referent", pl.Int32, "As `arg1_referent`, in the same numbering.", nullable=True),
    Column("time", pl.String, "When the clause says that it happened.", nullable=True, wording=True),
    NEGATED,
    HEDGED,
    ATTRIBUTION,
    Column("confidence", pl.Float32, "Ranks rows by how rightly and fully they read a fact.", low=0, high=1),
    Column(
        "core",
        pl.Boolean,
        "False for a tuple that is never counted: it restates another, or only a noun refers to its event.",
    ),
)

PAIR_NO = Column("pair_no", pl.Int32, "The pair's place in its sentence, from 0.", low=0)
PAIR_COLUMNS = (
    Column("arg1", pl.String, "The earlier name."),
    Column("path", pl.String, "The dependency path from the first name to the second."),
    Column("arg2", pl.String, "The later name."),
    Column("arg1_type", pl.String, "The first name's type.", choices=NAME_TYPES),
    Column("arg2_type", pl.String, "The second name's type.", choices=NAME_TYPES),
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
