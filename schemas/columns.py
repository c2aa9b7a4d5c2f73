"""Quantities that several subjects' tables share. Each has one name and one type everywhere."""

import polars as pl

from relgrams.schemas.table import Column, Reference

DOC_ID = Column("doc_id", pl.String, "The document, as a hash of its identity.")
TEXT_ID = Column("text_id", pl.String, "A hash of the document's text.")
SENTENCE_NO = Column("sentence_no", pl.Int32, "The sentence's place in its document, from 0.", low=0)
TUPLE_ID = Column("tuple_id", pl.Int64, "The tuple, as a hash of its normalized parts.", low=0)

NEGATED = Column("negated", pl.Boolean, "Whether the sentence says that this is not so.")
HEDGED = Column("hedged", pl.Boolean, "Whether it is only possible, conditional, planned, asked or denied.")
ATTRIBUTION = Column(
    "attribution", pl.String, "Who says so; null when the article itself does.", nullable=True
)

TO_DOCUMENT = Reference(("doc_id",), "documents")
TO_SENTENCE = Reference(("doc_id", "sentence_no"), "sentences")


def span(name: str, what: str, *, nullable: bool = False) -> tuple[Column, Column]:
    """The columns `NAME_start` and `NAME_end`, in code points of the document's text."""
    return (
        Column(
            f"{name}_start", pl.Int32, f"The code point of the text where {what} starts.", nullable, low=0
        ),
        Column(f"{name}_end", pl.Int32, f"The code point just past {what}.", nullable, low=0),
    )
