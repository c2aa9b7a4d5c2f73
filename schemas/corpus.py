"""The corpus: its documents, and what was extracted from them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TEXT_ID, TO_DOCUMENT, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.extraction import CLAUSE_COLUMNS, CLAUSE_NO, PAIR_COLUMNS, PAIR_NO
from relgrams.schemas.table import Column, Reference, Table

SOURCE = Column("source", pl.String, "The file it came from, after its source's name.")
SOURCE_ID = Column("source_id", pl.String, "The archive's own id for it, if any.", nullable=True)
PLACE = Column("place", pl.String, "Where it stands in the file, such as `line 12`.", nullable=True)
RECORD_NO = Column("record_no", pl.Int64, "Its place among the file's records, from 0.", low=0)
DATE = Column("date", pl.Date, "The day of publication, if known.", nullable=True)
TITLE = Column("title", pl.String, "The headline, if any.", nullable=True, wording=True)
URL = Column("url", pl.String, "The article's address, if given.", nullable=True)
REASON = Column("reason", pl.String, "Why it was set aside.")
ARTICLE_COLUMNS = (DOC_ID, SOURCE_ID, DATE, TITLE, SOURCE, URL, TEXT_ID)

RECORDS = Table(
    "records",
    "an article or a reject, as one reading of a file gave it",
    (
        Column("reading", pl.String, "A hash of the file's place, its bytes and how it was read."),
        RECORD_NO,
        PLACE,
        SOURCE_ID,
        Column("whole_file", pl.Boolean, "Whether the file is this one article."),
        DATE,
        Column("updated", pl.Datetime("us"), "When the article was last changed, in UTC.", nullable=True),
        TITLE,
        URL,
        TEXT_ID.but(nullable=True),
        Column("text", pl.String, "The article's text; null for a reject.", nullable=True, wording=True),
        REASON.but(nullable=True),
    ),
    key=("reading", "record_no"),
    published=False,
    row_group=2048,
)

ARTICLES = Table(
    "articles", "the current revision of a document", ARTICLE_COLUMNS, key=("doc_id",), published=False
)

REJECTS = Table(
    "rejects",
    "a piece of input that was set aside",
    (SOURCE, RECORD_NO, PLACE, SOURCE_ID, REASON),
    key=("source", "record_no"),
)

DOCUMENTS = Table(
    "documents",
    "an article",
    (
        *ARTICLE_COLUMNS,
        DOC_ID.but(
            name="duplicate_of", meaning="The article that counts in this one's place.", nullable=True
        ),
    ),
    key=("doc_id",),
    references=(Reference(("duplicate_of",), "documents"),),
)

SENTENCES = Table(
    "sentences",
    "a sentence",
    (
        DOC_ID,
        SENTENCE_NO,
        Column("start", pl.Int32, "The code point of the document's text where it starts.", low=0),
        Column("text", pl.String, "The sentence as written.", wording=True),
        Column("counted", pl.Boolean, "False in a duplicate article, and for a sentence counted elsewhere."),
    ),
    key=("doc_id", "sentence_no"),
    references=(TO_DOCUMENT,),
    row_group=8192,
)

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
)

COUNTED_PAIRS = Table(
    "counted_pairs",
    "two names and their path, in a counted sentence",
    (DOC_ID, SENTENCE_NO, PAIR_NO, *PAIR_COLUMNS),
    key=("doc_id", "sentence_no", "pair_no"),
    references=(TO_SENTENCE,),
    published=False,
)

TABLES = (RECORDS, ARTICLES, DOCUMENTS, REJECTS, SENTENCES, EXTRACTIONS, COUNTED_PAIRS)
