"""The corpus: its documents, and what was extracted from them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TEXT_ID, TO_DOCUMENT, TO_SENTENCE
from relgrams.schemas.extraction import PAIR_COLUMNS, PAIR_NO
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS
from relgrams.schemas.table import Column, Reference, Table

SOURCE = Column("source", pl.String, "The file it came from, after its source's name.")
SOURCE_ID = Column("source_id", pl.String, "The archive's own id for it, if any.", nullable=True)
PLACE = Column("place", pl.String, "Where it stands in the file, such as `line 12`.", nullable=True)
RECORD_NO = Column("record_no", pl.Int64, "Its place among the file's records, from 0.", low=0)
READING = Column("reading", pl.String, "A hash of a file's name, its bytes and how it was read.")
REASON = Column("reason", pl.String, "Why it was set aside.")
ARTICLE_COLUMNS = (DOC_ID, SOURCE_ID, SOURCE, *FIELDS, TEXT_ID)

RECORD_COLUMNS = (
    RECORD_NO,
    PLACE,
    SOURCE_ID,
    Column("part", pl.String, "The archive's member or the workbook's sheet that holds it.", nullable=True),
    Column("whole_file", pl.Boolean, "Whether the file, or its part, is this one article."),
    Column("updated", pl.Datetime("us"), "When the article was last changed, in UTC.", nullable=True),
    *FIELDS,
    OTHER_COLUMNS,
    REASON.but(nullable=True),
)
"""What a reader gives of each record, besides its text."""

RECORDS = Table(
    "records",
    "an article or a reject, as one read of a file gave it",
    (READING, *RECORD_COLUMNS, TEXT_ID.but(nullable=True)),
    key=("reading", "record_no"),
    published=False,
)

TEXTS = Table(
    "texts",
    "a distinct text",
    (TEXT_ID, Column("text", pl.String, "The text of one or more documents.", wording=True)),
    key=("text_id",),
    published=False,
)

READINGS = Table(
    "readings",
    "one reading of one version of a file",
    (
        SOURCE,
        Column("source_name", pl.String, "The name of the file's source; empty for a file given singly."),
        Column("stable_ids", pl.Boolean, "Whether the source's ids hold from file to file."),
        Column("version", pl.Int32, "The place of these bytes among the file's versions, from 0.", low=0),
        READING,
    ),
    key=("source", "version", "reading"),
    published=False,
)

WITHDRAWALS = Table(
    "withdrawals",
    "a revision of a document that has been withdrawn",
    (DOC_ID, TEXT_ID, SOURCE_ID),
    key=("doc_id", "text_id"),
    published=False,
)

CRASHES = Table("crashes", "a text on which a worker dies", (TEXT_ID,), key=("text_id",), published=False)

TEXT_SKETCHES = Table(
    "text_sketches",
    "a text that is long enough to have near duplicates",
    (TEXT_ID, Column("sketch", pl.Array(pl.UInt32, 128), "The MinHash of its runs of three words.")),
    key=("text_id",),
    published=False,
)

SENTENCE_KEYS = Table(
    "sentence_keys",
    "a sentence of a distinct text",
    (TEXT_ID, SENTENCE_NO, Column("key", pl.Int64, "A hash of its words, without case or punctuation.")),
    key=("text_id", "sentence_no"),
    published=False,
)

PAIR_KEYS = Table(
    "pair_keys",
    "a pair of names that stands well into its sentence",
    (
        TEXT_ID,
        SENTENCE_NO,
        PAIR_NO,
        Column("key", pl.Int64, "A hash of the pair with the words that lead up to it."),
    ),
    key=("text_id", "sentence_no", "pair_no"),
    published=False,
)

ARTICLES = Table(
    "articles", "the current revision of a document", ARTICLE_COLUMNS, key=("doc_id",), published=False
)

REJECTS = Table(
    "rejects",
    "a piece of input that was set aside",
    (SOURCE, RECORD_NO, PLACE, SOURCE_ID, REASON),
    key=("source", "record_no"),
    main=True,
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
    main=True,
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
    main=True,
)

COUNTED_PAIRS = Table(
    "counted_pairs",
    "two names and their path, in a counted sentence",
    (DOC_ID, SENTENCE_NO, PAIR_NO, *PAIR_COLUMNS),
    key=("doc_id", "sentence_no", "pair_no"),
    references=(TO_SENTENCE,),
    published=False,
)

TABLES = (
    RECORDS,
    TEXTS,
    READINGS,
    WITHDRAWALS,
    CRASHES,
    TEXT_SKETCHES,
    SENTENCE_KEYS,
    PAIR_KEYS,
    ARTICLES,
    DOCUMENTS,
    REJECTS,
    SENTENCES,
    COUNTED_PAIRS,
)
