"""What the rules find in one text, before the corpus is considered."""

import polars as pl

from relgrams.schemas.columns import ATTRIBUTION, HEDGED, NEGATED, SENTENCE_NO, TEXT_ID, span
from relgrams.schemas.table import Column, Reference, Table

TO_PARSE = Reference(("text_id", "sentence_no"), "parses")

NAME_TYPES = ("person", "organization", "place", "other")
ARGUMENT_TYPES = (
    *NAME_TYPES,
    *("time", "number", "money", "weapon", "building", "vehicle", "device", "artifact", "substance", "food"),
    *("animal", "plant", "body", "disease", "event", "message", "quality"),
)

CLAUSE_NO = Column("clause_no", pl.Int32, "The tuple's place in its sentence, from 0.", low=0)
ARG1_TYPE = Column(
    "arg1_type", pl.String, "The first argument's semantic type; `other` if unknown.", choices=ARGUMENT_TYPES
)
ARG1_KIND = Column(
    "arg1_kind",
    pl.String,
    "What `arg1` is; a `value` is a number, time or quality, and a `pronoun` one that was not resolved.",
    choices=("name", "noun", "pronoun", "value"),
)
ARG1_QUANTITY = Column(
    "arg1_quantity", pl.Float64, "How many or how much `arg1` is; `dozens` are 24.", nullable=True, low=0
)
ARG1_BOUND = Column(
    "arg1_bound",
    pl.String,
    "How the text means `arg1_quantity`.",
    nullable=True,
    choices=("exactly", "at least", "at most", "about"),
)
ARG1_NAME = Column(
    "arg1_name",
    pl.String,
    "The article's fullest form of the name that `arg1` is, or nearly surely stands for.",
    nullable=True,
)
ARG1_LINK = Column(
    "arg1_link",
    pl.String,
    "What stands for `arg1`'s entity, if its name is elsewhere; a `speaker` is a quoted `I`.",
    nullable=True,
    choices=("pronoun", "description", "speaker"),
)
ARG1_LINK_CONFIDENCE = Column(
    "arg1_link_confidence", pl.Float32, "How likely that link is right; 1 if there is none.", low=0, high=1
)
SPEAKER_NAME = ARG1_NAME.but(name="speaker_name", meaning="The article's fullest name for the speaker.")
CLAUSE_COLUMNS = (
    Column("arg1_text", pl.String, "The first argument as written.", wording=True),
    Column("rel_text", pl.String, "The relation as written; `be` where it is only implied.", wording=True),
    Column(
        "arg2_text",
        pl.String,
        "The second argument as written, with what completes the clause after it; may be empty.",
        wording=True,
    ),
    *span("arg1", "`arg1_text`"),
    *span("rel", "`rel_text`", nullable=True),
    *span("arg2", "`arg2_text`", nullable=True),
    Column("arg1", pl.String, "The first argument's head, as a lower-case lemma or name."),
    Column(
        "rel", pl.String, "The relation's lemmas, with its preposition; a negated one starts with `not `."
    ),
    Column("arg2", pl.String, "The second argument's head; empty if there is none, or it is a clause."),
    Column(
        "arg1_phrase",
        pl.String,
        "The bare noun phrase of `arg1`; for a pronoun or short name, what it stands for.",
        wording=True,
    ),
    Column("arg2_phrase", pl.String, "The bare noun phrase of `arg2`; empty if that is.", wording=True),
    ARG1_TYPE,
    ARG1_TYPE.but(name="arg2_type", meaning="The second's type; null if `arg2` is empty.", nullable=True),
    ARG1_KIND,
    ARG1_KIND.but(name="arg2_kind", meaning="What `arg2` is; null if it is empty.", nullable=True),
    Column("arg1_referent", pl.Int32, "Equal for arguments of a document that are one thing.", nullable=True),
    Column("arg2_referent", pl.Int32, "As `arg1_referent`, in the same numbering.", nullable=True),
    Column("time", pl.String, "When the clause says that it happened.", nullable=True, wording=True),
    NEGATED,
    HEDGED,
    ATTRIBUTION,
    Column("confidence", pl.Float32, "Ranks rows by how rightly and fully they read a fact.", low=0, high=1),
    Column(
        "core",
        pl.Boolean,
        "False for a tuple that is never counted: it restates another, or only a noun refers to its event.",
    ),
    Column(
        "rule",
        pl.String,
        "What states it: a verb, an apposition, a title; a restated `role` or group `member`; an event noun's "
        "participant (`nominal`), or that noun itself (`event`); or another noun's `date`.",
        choices=("verb", "apposition", "title", "role", "member", "nominal", "event", "date"),
    ),
    Column("predicate_no", pl.Int32, "Equal for the tuples of a sentence that have one trigger.", low=0),
    *span("trigger", "the verb or noun that states it"),
    Column("verb", pl.String, "The trigger as a verb's lemma, with its particle or fixed noun: `take part`."),
    Column(
        "voice",
        pl.String,
        "`passive` if `arg1` undergoes the verb. A passive with an agent is turned active.",
        choices=("active", "passive"),
    ),
    Column("preposition", pl.String, "The preposition before `arg2`, if any.", nullable=True),
    Column(
        "object",
        pl.String,
        "The head of the verb's own object, where `arg2` is a preposition's.",
        nullable=True,
    ),
    Column("qualifier", pl.String, "What limits a title or description: `former`, `acting`.", nullable=True),
    Column("tense", pl.String, "The clause's tense.", nullable=True, choices=("past", "present", "future")),
    Column("modal", pl.String, "The clause's modal verb: `will`, `may`.", nullable=True),
    Column(
        "hedge",
        pl.String,
        "Why it is `hedged`; null if it is not.",
        nullable=True,
        choices=("planned", "hypothetical", "denied", "claimed"),
    ),
    ARG1_QUANTITY,
    ARG1_BOUND,
    ARG1_QUANTITY.but(name="arg2_quantity", meaning="How many or how much `arg2` is."),
    ARG1_BOUND.but(name="arg2_bound", meaning="How the text means `arg2_quantity`."),
    ARG1_NAME,
    ARG1_NAME.but(name="arg2_name", meaning="As `arg1_name`, for `arg2`."),
    ARG1_LINK,
    ARG1_LINK_CONFIDENCE,
    ARG1_LINK.but(name="arg2_link", meaning="As `arg1_link`."),
    ARG1_LINK_CONFIDENCE.but(name="arg2_link_confidence", meaning="As `arg1_link_confidence`."),
    SPEAKER_NAME,
)

CLAUSES = Table(
    "clauses",
    "a tuple in a sentence of a distinct text",
    (TEXT_ID, SENTENCE_NO, CLAUSE_NO, *CLAUSE_COLUMNS),
    key=("text_id", "sentence_no", "clause_no"),
    references=(TO_PARSE,),
    published=False,
)

QUOTE_NO = Column("quote_no", pl.Int32, "The quotation's place in its document, from 0.", low=0)
QUOTATION_COLUMNS = (
    Column("start", pl.Int32, "The code point of the text where the quoted words start.", low=0),
    Column("end", pl.Int32, "The code point just past them.", low=0),
    Column("text", pl.String, "The quoted words, without the marks around them.", wording=True),
    ATTRIBUTION.but(meaning="The speaker's name or head noun, in lower case; null if it is not known."),
    SPEAKER_NAME,
)
QUOTATIONS = Table(
    "quotations",
    "a quotation in a distinct text, at the sentence where it starts",
    (TEXT_ID, SENTENCE_NO, QUOTE_NO, *QUOTATION_COLUMNS),
    key=("text_id", "sentence_no", "quote_no"),
    references=(TO_PARSE,),
    published=False,
)

TABLES = (CLAUSES, QUOTATIONS)
