"""The entities, and the tuples that name them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TO_DOCUMENT, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.extraction import CLAUSE_COLUMNS, CLAUSE_NO, QUOTATION_COLUMNS, QUOTE_NO
from relgrams.schemas.names import GENDER, MENTION_COLUMNS, TEXT_NAMES, TYPE
from relgrams.schemas.table import Column, Table

ENTITY_ID = Column("entity_id", pl.Int64, "The entity, as a hash of its earliest name or GeoNames id.", low=0)
GEONAMES_ID = Column("geonames_id", pl.Int64, "A place's id in GeoNames.", nullable=True, low=0)
NAME = Column("name", pl.String, "The entity's usual name.")
ALIASES = Column("aliases", pl.List(pl.String), "The names that enough articles use for it, commonest first.")
MENTIONS = Column("mentions", pl.Int64, "How often it is named.", low=1)
_KEY = Column("key", pl.String, "A name without case, accents or punctuation.")
_ENTITY_KEY = Column("entity_key", pl.String, "The key of the entity's earliest name.")

KNOWN_NAMES = Table(
    "known_names",
    "a name of the fitted sample, and its entity",
    (
        _KEY,
        _ENTITY_KEY,
        NAME,
        Column("types", pl.List(pl.String), "The types that it is often given, commonest first."),
        Column("chosen", pl.Boolean, "Whether the settings join it to another name."),
    ),
    key=("key",),
    published=False,
)

SHORT_NAMES = Table(
    "short_names",
    "a short name, and an entity that it may stand for",
    (
        _KEY.but(name="short"),
        _ENTITY_KEY,
        Column("personal", pl.Boolean, "Whether the entity is a person."),
        GENDER,
        Column("cut", pl.String, "Which part of the full name it is."),
        Column("dropped", pl.String, "What kind of words it leaves out; may be empty."),
        Column("uses", pl.Int64, "The texts of the fitted sample that use it for this entity.", low=0),
        Column("texts", pl.Int64, "Those that name the entity.", low=0),
        Column("alone", pl.Int64, "Those that have it with no fuller name.", low=0),
    ),
    key=("short", "entity_key"),
    published=False,
)

COMPANIONS = Table(
    "companions",
    "an entity, and another entity or a month that its texts often have",
    (
        _ENTITY_KEY,
        Column("companion", pl.String, "The other entity's key, or the month."),
        Column(
            "weight", pl.Float64, "How much it tells. An entity's weights sum to less than 1.", low=0, high=1
        ),
    ),
    key=("entity_key", "companion"),
    published=False,
)

NATIONAL_BODIES = Table(
    "national_bodies",
    "a name such as `Foreign Ministry`, and one country's body of that name",
    (
        _KEY,
        Column("country", pl.String, "The country, in ISO 3166 alpha-2."),
        _ENTITY_KEY,
        Column("share", pl.Float64, "This country's share of the texts that name one.", low=0, high=1),
    ),
    key=("key", "country"),
    published=False,
)

DOCUMENT_ENTITIES = Table(
    "document_entities",
    "a way in which a document names an entity",
    (
        DOC_ID,
        ENTITY_ID,
        Column("form", pl.String, "The name as written, with its case restored and single spaces."),
        NAME,
        TYPE,
        GEONAMES_ID,
        MENTIONS,
    ),
    key=("doc_id", "entity_id", "form"),
    references=(TO_DOCUMENT,),
    published=False,
)

ENTITIES = Table(
    "entities",
    "a person, organization, place or other named thing",
    (
        ENTITY_ID,
        NAME,
        TYPE,
        ALIASES,
        MENTIONS,
        Column("documents", pl.Int64, "How many documents name it.", low=1),
        GEONAMES_ID,
        Column("country", pl.String, "A place's country, in ISO 3166 alpha-2.", nullable=True),
        Column("latitude", pl.Float64, "A place's degrees north.", nullable=True, low=-90, high=90),
        Column("longitude", pl.Float64, "A place's degrees east.", nullable=True, low=-180, high=180),
        Column(
            "part_of",
            pl.List(pl.Int64),
            "The GeoNames ids of the places that contain a place, smallest first.",
            nullable=True,
        ),
    ),
    key=("entity_id",),
    main=True,
)

ENTITY_MENTIONS = Table(
    "entity_mentions",
    "a name in the text",
    (
        DOC_ID,
        *MENTION_COLUMNS,
        Column("nested", pl.Boolean, "Whether it is a place inside another name, as in `Houston Police`."),
        ENTITY_ID,
        GEONAMES_ID,
    ),
    key=("doc_id", "start", "end"),
    references=(TO_SENTENCE,),
    page_rows=32_768,
    main=True,
)

SPEAKER_ID = ENTITY_ID.but(name="speaker_id", meaning="The entity that says so, if named.", nullable=True)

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
        *(column for column in CLAUSE_COLUMNS if column.name not in ("arg1_name", "arg2_name")),
        ENTITY_ID.but(name="arg1_entity_id", meaning="The entity that `arg1` is, if any.", nullable=True),
        ENTITY_ID.but(name="arg2_entity_id", meaning="The entity that `arg2` is, if any.", nullable=True),
        SPEAKER_ID,
        Column("date_from", pl.Date, "The first day that `time` may mean.", nullable=True),
        Column("date_to", pl.Date, "The last day that `time` may mean.", nullable=True),
    ),
    key=("doc_id", "sentence_no", "clause_no"),
    references=(TO_SENTENCE,),
    page_rows=32_768,
    main=True,
)

QUOTES = Table(
    "quotes",
    "a quotation",
    (DOC_ID, SENTENCE_NO, QUOTE_NO, *QUOTATION_COLUMNS, SPEAKER_ID),
    key=("doc_id", "sentence_no", "quote_no"),
    references=(TO_SENTENCE,),
    row_group=32_768,
    main=True,
)

TABLES = (
    TEXT_NAMES,
    KNOWN_NAMES,
    SHORT_NAMES,
    COMPANIONS,
    NATIONAL_BODIES,
    DOCUMENT_ENTITIES,
    ENTITIES,
    ENTITY_MENTIONS,
    EXTRACTIONS,
    QUOTES,
)
