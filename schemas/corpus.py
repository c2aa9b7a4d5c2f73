"""The corpus: its documents, and what was extracted from them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TEXT_ID, TO_DOCUMENT
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS
from relgrams.schemas.table import Column, Reference, Table

SOURCE = Column("source", pl.String, "The file it came from, after its source's name.")
SOURCE_ID = Column("source_id", pl.String, "The archive's own id for it, if any.", nullable=True)
PLACE = Column("place", pl.String, "Where it stands in the file, such as `line 12`.", nullable=True)
RECORD_NO = Column("record_no", pl.Int64, "Its place among the file's records, from 0.", low=0)
FILE_READ_ID = Column("file_read_id", pl.String, "A hash of a file's name, its bytes and how it was read.")
FILE_VERSION = Column(
    "file_version", pl.Int32, "Which of the file's stored versions holds it, from 0.", low=0
)
REASON = Column("reason", pl.String, "Why it was set aside.")
ARTICLE_COLUMNS = (DOC_ID, SOURCE_ID, SOURCE, *FIELDS, TEXT_ID)

SENTENCE_COLUMNS = (
    SENTENCE_NO,
    Column("start", pl.Int32, "The code point of the document's text where it starts.", low=0),
    Column("text", pl.String, "The sentence as written.", wording=True),
)
REPEATS = (
    DOC_ID.but(name="repeats_doc_id", meaning="The document whose sentence counts in this one's place."),
    SENTENCE_NO.but(name="repeats_sentence_no", meaning="That sentence's place in its document."),
)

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
    (
        FILE_READ_ID,
        *RECORD_COLUMNS,
        TEXT_ID.but(nullable=True),
        Column("identity", pl.String, "A hash of what the record alone says of its identity.", nullable=True),
        DOC_ID.but(nullable=True),
    ),
    key=("file_read_id", "record_no"),
    published=False,
)

TEXTS = Table(
    "texts",
    "a distinct text",
    (TEXT_ID, Column("text", pl.String, "The text of one or more documents.", wording=True)),
    key=("text_id",),
    published=False,
)

FILE_READS = Table(
    "file_reads",
    "one read of one version of a file",
    (SOURCE, FILE_VERSION, FILE_READ_ID),
    key=("source", "file_version", "file_read_id"),
    published=False,
)

SET_ASIDE = Table(
    "set_aside",
    "a text that is withdrawn, or on which a stage fails",
    (TEXT_ID, REASON, Column("with_file", pl.Boolean, "Whether it was withdrawn with its whole file.")),
    key=("text_id",),
    published=False,
)

TEXT_SKETCHES = Table(
    "text_sketches",
    "a text that is long enough to have near duplicates",
    (TEXT_ID, Column("sketch", pl.Array(pl.UInt32, 128), "The MinHash of its runs of three words.")),
    key=("text_id",),
    published=False,
)

TEXT_SENTENCES = Table(
    "text_sentences",
    "a sentence of a distinct text",
    (
        TEXT_ID,
        *SENTENCE_COLUMNS,
        Column("key", pl.Int64, "A hash of its words and of what they say."),
        Column("has_tuple", pl.Boolean, "Whether it gives a tuple to count."),
    ),
    key=("text_id", "sentence_no"),
    published=False,
)

ARTICLES = Table(
    "articles",
    "the standing revision of a document",
    ARTICLE_COLUMNS,
    key=("doc_id",),
    published=False,
    user_columns=True,
)

REJECTS = Table(
    "rejects",
    "a piece of input that was set aside or replaced",
    (
        SOURCE,
        FILE_VERSION,
        RECORD_NO,
        PLACE,
        SOURCE_ID,
        REASON,
        DOC_ID.but(meaning="The document that it is a revision of, if it has a text.", nullable=True),
        DOC_ID.but(name="replaced_by", meaning="The document that stands in its place.", nullable=True),
    ),
    key=("source", "file_version", "record_no"),
    references=(Reference(("replaced_by",), "articles"),),
    main=True,
)

DOCUMENTS = Table(
    "documents",
    "an article, with the other columns of the file that it came from",
    (
        *ARTICLE_COLUMNS,
        DOC_ID.but(
            name="duplicate_of",
            meaning="The earlier article that this one reprints. Only the sentences that it adds count.",
            nullable=True,
        ),
    ),
    key=("doc_id",),
    references=(Reference(("duplicate_of",), "documents"),),
    main=True,
    user_columns=True,
)

REPEATED_SENTENCES = Table(
    "repeated_sentences",
    "a sentence that says what an earlier one said, in the same words",
    (DOC_ID, SENTENCE_NO, *REPEATS),
    key=("doc_id", "sentence_no"),
    references=(TO_DOCUMENT,),
    published=False,
)

SENTENCES = Table(
    "sentences",
    "a sentence",
    (
        DOC_ID,
        *SENTENCE_COLUMNS,
        Column("counted", pl.Boolean, "False if it repeats an earlier sentence."),
        *(column.but(nullable=True) for column in REPEATS),
    ),
    key=("doc_id", "sentence_no"),
    references=(TO_DOCUMENT,),
    row_group=8192,
    main=True,
)

TABLES = (
    RECORDS,
    TEXTS,
    FILE_READS,
    SET_ASIDE,
    TEXT_SKETCHES,
    TEXT_SENTENCES,
    ARTICLES,
    DOCUMENTS,
    REJECTS,
    REPEATED_SENTENCES,
    SENTENCES,
)
