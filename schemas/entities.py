"""The entities, and the tuples that name them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.extraction import CLAUSE_COLUMNS, CLAUSE_NO
from relgrams.schemas.table import Column, Table

EXTRACTIONS = Table(
    "extractions",
    "a tuple in a sentence",
    (
        DOC_ID,
        SENTENCE_NO,
        CLAUSE_NO,
        Column(
            "position", pl.Int32, "0, 1, … over a document's counted tuples; else null.", nullable=True, low=0
        ),
        TUPLE_ID,
        *CLAUSE_COLUMNS,
    ),
    key=("doc_id", "sentence_no", "clause_no"),
    references=(TO_SENTENCE,),
    row_group=32_768,
    main=True,
)

TABLES = (EXTRACTIONS,)
