"""What a sentence of a distinct text says of two names."""

import polars as pl

from relgrams.schemas.columns import ATTRIBUTION, HEDGED, NEGATED, SENTENCE_NO, TEXT_ID, span
from relgrams.schemas.extraction import NAME_TYPES, TO_PARSE
from relgrams.schemas.table import Column, Table

RULES = (
    *("title", "titles", "apposition", "description", "naming", "copula"),
    *("verb", "agent", "verb and preposition", "verb and object", "mutual", "deed", "verdict"),
    *(
        "address",
        "preposition",
        "bearing",
        "hyphen",
        "possessive",
        "compound",
        "premises",
        "brackets",
        "inner place",
    ),
)

PAIR_NO = Column("pair_no", pl.Int32, "Its place in its sentence, from 0.", low=0)
ARG1_TYPE = Column("arg1_type", pl.String, "The first argument's type.", choices=NAME_TYPES)
ARG2_TYPE = ARG1_TYPE.but(name="arg2_type", meaning="The second argument's type.")
WORDING = Column("wording", pl.String, "The English between the two names: `is the former president of`.")
COMPLEMENT = Column(
    "complement", pl.String, "Words that complete it after `arg2`.", nullable=True, wording=True
)
PASSAGE = Column("passage", pl.String, "A hash of the words around both names, which reprints share.")
FEATURES = Column("features", pl.List(pl.String), "What bears on whether it is misread.")

PREDICATE_COLUMNS = (
    Column(
        "phrase",
        pl.String,
        "The wording's lemmas, without tense and incidental words: `former president of`.",
    ),
    Column("head", pl.String, "The phrase's verb, with its particle, or its noun."),
    Column("preposition", pl.String, "The preposition before the second name.", nullable=True),
    Column("modifier", pl.String, "A verb's other object, or what narrows a noun: `press`.", nullable=True),
    Column("qualifier", pl.String, "What limits an office: `former`, `vice`, `acting`.", nullable=True),
    Column(
        "form",
        pl.String,
        "Whether the head is an active verb, a passive one or a noun.",
        choices=("active", "passive", "noun"),
    ),
)
PROPOSITION_COLUMNS = (
    Column("arg1", pl.String, "The wording's subject, by the document's fullest name for it."),
    WORDING,
    Column("arg2", pl.String, "The name after the wording."),
    COMPLEMENT,
    *PREDICATE_COLUMNS,
    ARG1_TYPE,
    ARG2_TYPE,
    *span("arg1", "the first name or its pronoun"),
    *span("arg2", "the second name or its pronoun"),
    Column("path", pl.String, "The dependency path from `arg1` to `arg2`."),
    Column("rule", pl.String, "The construction that states it.", choices=RULES),
    Column("tense", pl.String, "Its clause's tense.", nullable=True, choices=("past", "present", "future")),
    NEGATED,
    HEDGED,
    ATTRIBUTION,
)

PROPOSITIONS = Table(
    "propositions",
    "what a sentence of a distinct text says of two names",
    (
        TEXT_ID,
        SENTENCE_NO,
        PAIR_NO,
        *PROPOSITION_COLUMNS,
        Column("time", pl.String, "When the sentence says that it held.", nullable=True, wording=True),
        Column(
            "time_bound",
            pl.String,
            "Whether it only starts or ends then.",
            nullable=True,
            choices=("since", "until"),
        ),
        Column(
            "arg1_definite", pl.Boolean, "Whether the first name has `the`; null if unclear.", nullable=True
        ),
        Column("arg2_definite", pl.Boolean, "The same of the second name.", nullable=True),
        PASSAGE,
        FEATURES,
    ),
    key=("text_id", "sentence_no", "pair_no"),
    references=(TO_PARSE,),
    published=False,
)

TABLES = (PROPOSITIONS,)
