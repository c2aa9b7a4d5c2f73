"""The names in one text, before the corpus is considered."""

import polars as pl

from relgrams.schemas.columns import SENTENCE_NO, TEXT_ID
from relgrams.schemas.extraction import NAME_TYPES, TO_PARSE
from relgrams.schemas.table import Column, Table

TYPE = Column("type", pl.String, "What kind of thing it names.", choices=NAME_TYPES)
GENDER = Column("gender", pl.String, "A person's pronoun, if known.", nullable=True, choices=("he", "she"))

MENTION_COLUMNS = (
    SENTENCE_NO,
    Column("start", pl.Int32, "The code point of the document's text where the name starts.", low=0),
    Column("end", pl.Int32, "The code point just past it.", low=0),
    Column("text", pl.String, "The name as written."),
    Column("full_name", pl.String, "The fullest name that the article has for the same thing."),
    TYPE,
    Column("confidence", pl.Float32, "The probability that this is one whole name.", low=0, high=1),
    Column("demonym", pl.Boolean, "Whether it names a place by its people or adjective, as `Iraqi` does."),
    Column("dateline", pl.Boolean, "Whether it stands in the report's dateline."),
)

TEXT_NAMES = Table(
    "text_names",
    "a name in a sentence of a distinct text",
    (
        TEXT_ID,
        *MENTION_COLUMNS,
        Column("form", pl.String, "The name as written, with its case restored and single spaces."),
        GENDER,
        Column("declared", pl.Boolean, "Whether the article says outright that `form` means `full_name`."),
    ),
    key=("text_id", "start"),
    references=(TO_PARSE,),
    published=False,
)
