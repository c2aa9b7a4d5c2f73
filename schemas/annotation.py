"""What the models find in a text."""

import polars as pl

from relgrams.schemas.columns import SENTENCE_NO, TEXT_ID
from relgrams.schemas.table import Column, Table

PARSES = Table(
    "parses",
    "a sentence of a distinct text, with its tokens, parse and entities",
    (
        TEXT_ID,
        SENTENCE_NO,
        Column("start", pl.Int32, "The code point of the document's text where the sentence starts.", low=0),
        Column("text", pl.String, "The sentence as written.", wording=True),
        Column(
            "words", pl.List(pl.String), "Its tokens, less white space, with case restored.", wording=True
        ),
        Column(
            "offsets",
            pl.List(pl.Int32),
            "Where each token starts in the sentence; it is as long as its word.",
        ),
        Column("lemmas", pl.List(pl.String), "Each token's lemma, in lower case."),
        Column("tags", pl.List(pl.String), "Each token's Penn Treebank tag."),
        Column("deps", pl.List(pl.String), "Each token's dependency label, in spaCy's English scheme."),
        Column("heads", pl.List(pl.Int32), "The index of each token's head; the root's is its own."),
        Column(
            "entities",
            pl.List(pl.String),
            "Each token's `O`, or `B-` or `I-` with `person`, `organization`, `place` or `other`. "
            "Null where the sentence can yield no pair of names, and was not tagged.",
            nullable=True,
        ),
    ),
    key=("text_id", "sentence_no"),
    published=False,
)

TABLES = (PARSES,)
