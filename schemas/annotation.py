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
        Column("dateline", pl.Boolean, "Whether it is a dateline, such as `DUBAI (Reuters) -`."),
        Column(
            "words",
            pl.List(pl.String),
            "Its tokens, less white space, with case restored and words broken at a line's end made whole.",
            wording=True,
        ),
        Column("offsets", pl.List(pl.Int32), "Where each token starts in the sentence."),
        Column("ends", pl.List(pl.Int32), "Where each token ends in the sentence."),
        Column("lemmas", pl.List(pl.String), "Each token's lemma, in lower case."),
        Column("tags", pl.List(pl.String), "Each token's Penn Treebank tag."),
        Column("deps", pl.List(pl.String), "Each token's dependency label, in spaCy's English scheme."),
        Column("heads", pl.List(pl.Int32), "The index of each token's head; the root's is its own."),
        Column(
            "entities",
            pl.List(pl.String),
            "Each token's `O`, or `B-` or `I-` with `person`, `organization`, `place` or `other`.",
        ),
        Column(
            "entity_scores",
            pl.List(pl.Float32),
            "For each token, the tagger's confidence in the name that it is in; 0 outside names.",
        ),
    ),
    key=("text_id", "sentence_no"),
    published=False,
)

TABLES = (PARSES,)
