"""The inferred world: its entities, relations and facts, and the samples that they summarize."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TO_DOCUMENT, TO_SENTENCE
from relgrams.schemas.extraction import NAME_TYPES, PAIR_COLUMNS, PAIR_NO
from relgrams.schemas.table import Column, Reference, Table


def _probability(meaning: str, name: str = "probability") -> Column:
    return Column(name, pl.Float64, meaning, low=0, high=1)


ENTITY_ID = Column("entity_id", pl.Int64, "The entity, as a hash of its name.", low=0)
RELATION_ID = Column("relation_id", pl.Int32, "The relation's rank by facts in this release, from 0.", low=0)
ARG1_ID = ENTITY_ID.but(name="arg1_id", meaning="The first entity.")
ARG2_ID = ENTITY_ID.but(name="arg2_id", meaning="The second entity.")
MENTION_COUNT = Column("mentions", pl.Int64, "How many mentions it has.", low=1)
PHRASE = Column("phrase", pl.String, "The path's lemmas, read from its subject: `president of`.")
TYPE = Column("type", pl.String, "The type that the tagger gave its names most often.", choices=NAME_TYPES)
CHAIN = Column("chain", pl.Int32, "The chain, from 0.", low=0)

TO_RELATION = Reference(("relation_id",), "relations")
TO_ARGUMENTS = (Reference(("arg1_id",), "entities"), Reference(("arg2_id",), "entities"))
MENTION_KEY = ("doc_id", "sentence_no", "pair_no")

ENTITIES = Table(
    "entities",
    "an inferred object",
    (
        ENTITY_ID,
        Column("name", pl.String, "Its full name."),
        TYPE,
        Column("aliases", pl.List(pl.String), "Every name that most likely stands for it somewhere."),
        MENTION_COUNT.but(meaning="How often it is a mention's likeliest entity.", low=0),
    ),
    key=("entity_id",),
)

RELATIONS = Table(
    "relations",
    "an inferred relation",
    (
        RELATION_ID,
        Column("label", pl.String, "Its commonest wordings, to be read between a fact's two entities."),
        TYPE.but(name="arg1_type", meaning="The commonest type of its first argument."),
        TYPE.but(name="arg2_type", meaning="The commonest type of its second argument."),
        Column("facts", pl.Int64, "How many facts it has.", low=0),
        MENTION_COUNT,
    ),
    key=("relation_id",),
)

RELATION_PATHS = Table(
    "relation_paths",
    "an entry of a relation's dictionary",
    (
        RELATION_ID,
        Column("path", pl.String, "A dependency path, from the earlier name to the later."),
        Column("reversed", pl.Boolean, "Whether the later name is most often the fact's first."),
        Column("wording", pl.String, "The path in words, to be read from its subject to its other name."),
        MENTION_COUNT,
        _probability("The path's share of the relation's mentions, each weighted by its probability."),
    ),
    key=("relation_id", "path"),
    references=(TO_RELATION,),
)

RELATION_LINKS = Table(
    "relation_links",
    "two correlated relations",
    (
        RELATION_ID.but(meaning="The relation that follows the other."),
        RELATION_ID.but(name="parent_id", meaning="The relation that it follows."),
        Column("reversed", pl.Boolean, "Whether the two have their arguments in opposite order."),
        _probability("The chance that it is reported of a pair of which the parent is reported.", "rho"),
        _probability("The share of samples that link the two."),
    ),
    key=("relation_id", "parent_id"),
    references=(TO_RELATION, Reference(("parent_id",), "relations")),
)

MENTIONS = Table(
    "mentions",
    "two names and their path",
    (
        DOC_ID,
        SENTENCE_NO,
        PAIR_NO,
        *PAIR_COLUMNS,
        ARG1_ID.but(meaning="The earlier name's likeliest entity."),
        ARG2_ID.but(meaning="The later name's likeliest entity."),
        RELATION_ID.but(
            meaning="Its likeliest relation; null if it most likely states nothing.", nullable=True
        ),
        Column("reversed", pl.Boolean, "Whether the later name is the fact's first."),
        _probability("The share of samples in which it states that relation."),
    ),
    key=MENTION_KEY,
    references=(TO_SENTENCE, TO_RELATION, *TO_ARGUMENTS),
)

FACTS = Table(
    "facts",
    "a relation between two entities",
    (
        RELATION_ID,
        ARG1_ID,
        ARG2_ID,
        Column("statement", pl.String, "The fact in words, as its evidence most often puts it."),
        _probability(
            "The share of samples in which the corpus reports it. That is not the chance that it is true."
        ),
        MENTION_COUNT.but(meaning="How many mentions report it, none of them negated or hedged."),
        Column("asserted", pl.Boolean, "False for a claim: every report is attributed to someone."),
        Column("first_seen", pl.Date, "The date of its first report.", nullable=True),
        Column("last_seen", pl.Date, "The date of its last report.", nullable=True),
        Column(
            "evidence",
            pl.List(pl.Struct({"doc_id": pl.String, "sentence_no": pl.Int32})),
            "The sentences that report it, the surest first.",
        ),
    ),
    key=("relation_id", "arg1_id", "arg2_id"),
    references=(TO_RELATION, *TO_ARGUMENTS),
)

MENTION_SAMPLES = Table(
    "mention_samples",
    "a mention, as each sample reads it",
    (
        DOC_ID,
        SENTENCE_NO,
        PAIR_NO,
        PHRASE,
        Column("inverted", pl.Boolean, "Whether the phrase's subject is the later name."),
        Column(
            "readings",
            pl.List(pl.Int32),
            "In each sample, that sample's own number for its relation, from 1; negative if the phrase's subject "
            "is the fact's second entity, and 0 if it states nothing.",
        ),
    ),
    key=MENTION_KEY,
    order=("phrase",),
    references=(Reference(MENTION_KEY, "mentions"),),
    row_group=16_384,
)

REFERENTS = Table(
    "referents",
    "an entity that a name in a document stands for, in some samples",
    (
        DOC_ID,
        Column("name", pl.String, "The name as written."),
        ENTITY_ID,
        _probability("The share of samples in which it does."),
        Column("samples", pl.List(pl.Int16), "Those samples, from 0; null for all of them.", nullable=True),
    ),
    key=("doc_id", "name", "entity_id"),
    references=(TO_DOCUMENT, Reference(("entity_id",), "entities")),
)

SIMILAR_WORDS = Table(
    "similar_words",
    "a word by which a question may mean a lemma of the corpus's phrases",
    (
        Column("word", pl.String, "A common English word, whether or not the corpus uses it."),
        Column("lemma", pl.String, "A word of some phrase."),
        Column(
            "similarity", pl.Float64, "1 for an inflection, else the cosine of their vectors.", low=0, high=1
        ),
    ),
    key=("word", "lemma"),
)

TRACED = ("log_joint", "relations", "facts", "entities", "links", "all_relations", "all_objects")

CHAIN_TRACES = Table(
    "chain_traces",
    "a sweep of a chain",
    (
        CHAIN,
        Column("sweep", pl.Int32, "The sweep, from 1. Long runs record at most 1,000 of them.", low=1),
        Column("burn_in", pl.Boolean, "Whether it is in the first half, which gives no samples."),
        Column("log_joint", pl.Float64, "The log of the joint probability, up to a constant."),
        Column("relations", pl.Int64, "Relations with a reported fact.", low=1),
        Column("facts", pl.Int64, "Reported facts.", low=1),
        Column("entities", pl.Int64, "Mentioned objects.", low=1),
        Column("links", pl.Int64, "Links between relations.", low=0),
        Column("all_relations", pl.Int64, "The paper's K: relations, reported or not.", low=1),
        Column("all_objects", pl.Int64, "The paper's N: objects, mentioned or not.", low=1),
    ),
    key=("chain", "sweep"),
)

CHAIN_DIAGNOSTICS = Table(
    "chain_diagnostics",
    "a traced quantity, after burn-in",
    (
        Column("quantity", pl.String, "A column of `chain_traces`.", choices=TRACED),
        Column("mean", pl.Float64, "Its mean over all chains."),
        Column(
            "r_hat", pl.Float64, "Rank-normalized split R-hat; null if it never varies.", nullable=True, low=0
        ),
        Column("effective_samples", pl.Float64, "Its bulk effective sample size.", nullable=True, low=0),
    ),
    key=("quantity",),
)

TABLES = (
    ENTITIES,
    RELATIONS,
    RELATION_PATHS,
    RELATION_LINKS,
    MENTIONS,
    FACTS,
    MENTION_SAMPLES,
    REFERENTS,
    SIMILAR_WORDS,
    CHAIN_TRACES,
    CHAIN_DIAGNOSTICS,
)
