"""The world that the corpus reports: its relations, facts and rules, and the mentions that are their evidence."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TO_SENTENCE
from relgrams.schemas.entities import ENTITY_ID
from relgrams.schemas.propositions import (
    ARG1_TYPE,
    ARG2_TYPE,
    COMPLEMENT,
    FEATURES,
    PAIR_NO,
    PASSAGE,
    PREDICATE_COLUMNS,
    PROPOSITION_COLUMNS,
    WORDING,
)
from relgrams.schemas.table import Column, Reference, Table


def _probability(meaning: str) -> Column:
    return Column("probability", pl.Float64, meaning, low=0, high=1)


def _date(name: str, meaning: str) -> Column:
    return Column(name, pl.Date, meaning, nullable=True)


RELATION_ID = Column("relation_id", pl.Int64, "The relation, as a hash of its main phrase and types.", low=0)
FACT_ID = Column("fact_id", pl.Int64, "The fact, as a hash of its relation and entities.", low=0)
RULE_ID = Column("rule_id", pl.Int64, "The rule, as a hash of its kind and relations.", low=0)
ARG1_ID = ENTITY_ID.but(name="arg1_id", meaning="The first entity.")
ARG2_ID = ENTITY_ID.but(name="arg2_id", meaning="The second entity.")
MENTION_COUNT = Column("mentions", pl.Int64, "How many mentions it has.", low=1)
REVERSED = Column("reversed", pl.Boolean, "Whether the wording's subject is the fact's second entity.")
ARG2_COUNTRY = Column(
    "arg2_country", pl.Boolean, "Whether `arg2` is the country that something is in or from."
)
STATEMENT = Column("statement", pl.String, "The fact as a sentence.")
DATE_FROM = _date("date_from", "The first day that the text gives it.")
DATE_TO = _date("date_to", "The last day that the text gives it.")

TO_RELATION = Reference(("relation_id",), "relations")
TO_ARGUMENTS = (Reference(("arg1_id",), "entities"), Reference(("arg2_id",), "entities"))
MENTION_KEY = ("doc_id", "sentence_no", "pair_no")

FACTS = Table(
    "facts",
    "a relation between two entities that some sentence states",
    (
        FACT_ID,
        RELATION_ID,
        ARG1_ID,
        ARG2_ID,
        STATEMENT.but(
            meaning="The fact as a sentence, worded as its first evidence has it.", ends_with="complement"
        ),
        WORDING,
        COMPLEMENT.but(meaning="The words of the sentence with which the statement ends, if any."),
        _probability("The chance that a sentence really says so. That is not the chance that it is true."),
        MENTION_COUNT.but(meaning="How many mentions report it, none of them negated or hedged."),
        Column("reports", pl.Int64, "Its mentions, counting each article or reprinted passage once.", low=1),
        Column("asserted", pl.Boolean, "False for a claim: every likely report is attributed to someone."),
        _date("first_seen", "The date of its first report."),
        _date("last_seen", "The date of its last report."),
        DATE_FROM,
        DATE_TO,
        FACT_ID.but(
            name="previous_fact_id",
            meaning="For an office with one holder, the previous holder's fact.",
            nullable=True,
        ),
        Column(
            "evidence",
            pl.List(pl.Struct({"doc_id": pl.String, "sentence_no": pl.Int32})),
            "The sentences that report it, the best first.",
        ),
    ),
    key=("fact_id",),
    order=("relation_id", "arg1_id", "arg2_id"),
    references=(TO_RELATION, *TO_ARGUMENTS),
    main=True,
)

RELATIONS = Table(
    "relations",
    "a relation: the wordings that say one thing of two types of entity",
    (
        RELATION_ID,
        Column("label", pl.String, "Its commonest wordings, to be read between a fact's two entities."),
        ARG1_TYPE,
        ARG2_TYPE,
        ARG2_COUNTRY,
        Column("facts", pl.Int64, "How many facts it has.", low=0),
        MENTION_COUNT,
    ),
    key=("relation_id",),
    main=True,
)

MENTIONS = Table(
    "mentions",
    "what a sentence says of two entities",
    (
        DOC_ID,
        SENTENCE_NO,
        PAIR_NO,
        *PROPOSITION_COLUMNS,
        ARG1_ID.but(meaning="The entity of `arg1`."),
        ARG2_ID.but(meaning="The entity of `arg2`."),
        ARG2_COUNTRY,
        RELATION_ID,
        REVERSED,
        FACT_ID.but(meaning="The fact that it reports; null if it is negated or hedged.", nullable=True),
        _probability("The chance that the sentence is read rightly, before other sentences are weighed."),
        _date("date", "The date of its document."),
        DATE_FROM,
        DATE_TO,
        Column("counted", pl.Boolean, "False if its sentence repeats another."),
        Column(
            "disputed", pl.Boolean, "Whether it puts a known place somewhere that the gazetteer does not."
        ),
        PASSAGE,
        FEATURES,
    ),
    key=MENTION_KEY,
    references=(TO_SENTENCE,),
    row_group=32_768,
    main=True,
)

RULES = Table(
    "rules",
    "a regularity of the facts",
    (
        RULE_ID,
        Column(
            "kind",
            pl.String,
            "Whether it is an implication, a symmetry, a chain or an office.",
            choices=("implies", "mutual", "chain", "one holder"),
        ),
        STATEMENT.but(meaning="The rule as a sentence."),
        RELATION_ID.but(meaning="The relation of its first premise."),
        RELATION_ID.but(
            name="second_relation_id", meaning="That of a chain's second premise.", nullable=True
        ),
        RELATION_ID.but(name="implied_relation_id", meaning="That of its conclusion, if any.", nullable=True),
        REVERSED.but(meaning="Whether the conclusion has the premise's entities in the other order."),
        Column("support", pl.Int64, "How many stated facts bear it out.", low=0),
        _probability("The chance that it holds in a given case."),
    ),
    key=("rule_id",),
    references=(
        TO_RELATION,
        *(Reference((f"{name}_relation_id",), "relations") for name in ("second", "implied")),
    ),
    main=True,
)

IMPLIED_FACTS = Table(
    "implied_facts",
    "a fact that no sentence states, and that a rule derives from stated ones",
    (
        FACT_ID,
        RELATION_ID,
        ARG1_ID,
        ARG2_ID,
        STATEMENT,
        _probability("The chance that its premises are read rightly and its rule holds."),
        RULE_ID,
        Column("premises", pl.List(pl.Int64), "The `fact_id` of each fact that it follows from."),
    ),
    key=("fact_id",),
    references=(TO_RELATION, *TO_ARGUMENTS, Reference(("rule_id",), "rules")),
    main=True,
)

RELATION_PHRASES = Table(
    "relation_phrases",
    "a phrase between two types of entity, and its relation",
    (*PREDICATE_COLUMNS, ARG1_TYPE, ARG2_TYPE, ARG2_COUNTRY, RELATION_ID, REVERSED, WORDING, MENTION_COUNT),
    key=("phrase", "arg1_type", "arg2_type", "relation_id"),
    references=(TO_RELATION,),
)

_SENSE = Column("sense", pl.String, "A phrase, or the general one that it backs off to.")
SENSES = Table(
    "senses",
    "a sense of the fitted sample between two types, and its relation",
    (_SENSE, ARG1_TYPE, ARG2_TYPE, ARG2_COUNTRY, RELATION_ID, REVERSED),
    key=("sense", "arg1_type", "arg2_type", "arg2_country"),
    published=False,
)

CHECK_RATES = Table(
    "check_rates",
    "a group of facts that a check judges together",
    (
        Column("check", pl.String, "The check."),
        Column("group", pl.Int64, "A relation, a head word or a level of fame, as the check has it.", low=0),
        Column("rate", pl.Float64, "The chance that a rightly read fact of it is odd.", low=0, high=1),
        Column("support", pl.Int64, "Its facts that pass the check.", low=0),
    ),
    key=("check", "group"),
    published=False,
)

NAME_ARTICLES = Table(
    "name_articles",
    "a name in one partition, and how often it has `the`",
    (
        Column("name", pl.String, "A full name."),
        Column("documents", pl.Int64, "The documents that show whether it takes `the`.", low=1),
        Column("definite", pl.Int64, "Those that mostly give it one.", low=0),
    ),
    key=("name",),
    published=False,
)

_QUANTITY = Column("quantity", pl.String, "What is traced: `log_joint`, `facts`, and the model's own.")
CHAIN_TRACES = Table(
    "chain_traces",
    "a quantity after a sweep of a chain",
    (
        _QUANTITY,
        Column("chain", pl.Int32, "The chain, from 0.", low=0),
        Column("sweep", pl.Int32, "The sweep, from 1. Long runs record at most 1,000 of them.", low=1),
        Column("burn_in", pl.Boolean, "Whether it is in the first half, which gives no samples."),
        Column("value", pl.Float64, "Its value."),
    ),
    key=("quantity", "chain", "sweep"),
)

CHAIN_DIAGNOSTICS = Table(
    "chain_diagnostics",
    "a traced quantity, after burn-in",
    (
        _QUANTITY,
        Column("mean", pl.Float64, "Its mean over all chains."),
        Column(
            "r_hat", pl.Float64, "Rank-normalized split R-hat; null if it never varies.", nullable=True, low=0
        ),
        Column("effective_samples", pl.Float64, "Its bulk effective sample size.", nullable=True, low=0),
    ),
    key=("quantity",),
)

TABLES = (
    FACTS,
    RELATIONS,
    MENTIONS,
    RULES,
    IMPLIED_FACTS,
    RELATION_PHRASES,
    SENSES,
    CHECK_RATES,
    NAME_ARTICLES,
    CHAIN_TRACES,
    CHAIN_DIAGNOSTICS,
)
