"""The Rel-graph, its templates, and the events that fill them."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, HEDGED, SENTENCE_NO, TO_DOCUMENT, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.extraction import ARGUMENT_TYPES
from relgrams.schemas.table import Column, Reference, Table

TEMPLATE_ID = Column("template_id", pl.String, "The template, as a hash of its tuples.")
RANK = Column("rank", pl.Int32, "Its place in its template, from 1.", low=1)
CUE_ID = Column("cue_id", pl.Int64, "The cue, as a hash of its verb, place and word.", low=0)
VERB = Column("verb", pl.String, "A relation without its preposition or the `be` of a passive.")
PLACE = Column("place", pl.String, "`subject` or `object` of the active verb, a preposition, or `time`.")
CUE_COLUMNS = (
    VERB,
    PLACE.but(meaning="The place of the cue's noun: `subject`, `object` or a preposition.", nullable=True),
    Column("word", pl.String, "The cue's noun, if any.", nullable=True),
)
SLOT_ID = Column("slot_id", pl.String, "The role, as a hash of its template and its places.")
TYPE = Column("type", pl.String, "The filler's semantic type.", choices=ARGUMENT_TYPES)
STORY_COUNT = Column("stories", pl.Int64, "The independent stories that hold it.", low=1)
TO_TUPLE = Reference(("tuple_id",), "tuples")
TO_SLOT = Reference(("template_id", "slot_id"), "template_slots")
TO_TEMPLATE = Reference(("template_id",), "templates")

STORIES = Table(
    "stories",
    "an article with counted tuples, and the story that it tells",
    (DOC_ID, Column("story", pl.Int64, "The story, as a hash of its first article.", low=0)),
    key=("doc_id",),
    references=(TO_DOCUMENT,),
)

CUES = Table(
    "cues",
    "a verb, alone or with a common noun in one place, that several stories hold",
    (
        CUE_ID,
        TUPLE_ID.but(meaning="Its commonest tuple, which stands for it in the Rel-graph."),
        *CUE_COLUMNS,
        STORY_COUNT,
    ),
    key=("cue_id",),
    references=(TO_TUPLE,),
)

GRAPH_EDGES = Table(
    "graph_edges",
    "an edge of the Rel-graph",
    (
        TUPLE_ID.but(name="first_id", meaning="The end with the lesser id."),
        TUPLE_ID.but(name="second_id", meaning="The other end."),
        Column(
            "count", pl.Int64, "The stories in which the two meet; in the paper's graph, the times.", low=1
        ),
        Column("weight", pl.Float64, "How strongly the two are associated.", low=0),
    ),
    key=("first_id", "second_id"),
    references=(Reference(("first_id",), "tuples"), Reference(("second_id",), "tuples")),
)

CUE_CONTEXTS = Table(
    "cue_contexts",
    "a cue, with the company that it keeps; the paper's graph has none",
    (
        TUPLE_ID,
        Column("context", pl.List(pl.Int16), "A vector of length 1,000 that stands for the words near it."),
    ),
    key=("tuple_id",),
    references=(TO_TUPLE,),
    published=False,
)

GRAPH_CLUSTERS = Table(
    "graph_clusters",
    "a vertex of the Rel-graph, with its Markov cluster",
    (TUPLE_ID, TUPLE_ID.but(name="cluster_id", meaning="The cluster, as its least tuple id.")),
    key=("tuple_id",),
    references=(TO_TUPLE,),
)

TEMPLATES = Table(
    "templates",
    "an event template",
    (
        TEMPLATE_ID,
        RANK.but(meaning="Its place by `stories`, from 1."),
        Column("label", pl.String, "Its leading verbs, each with its usual noun."),
        Column(
            "documents", pl.Int64, "The articles that hold two of its tuples, with different verbs.", low=1
        ),
        STORY_COUNT.but(meaning="The independent stories that hold two of its verbs in nearby sentences."),
    ),
    key=("template_id",),
    order=("rank",),
)

TEMPLATE_TUPLES = Table(
    "template_tuples",
    "a tuple of a template",
    (
        TEMPLATE_ID,
        TUPLE_ID,
        RANK,
        Column("tuple", pl.String, "The tuple in words, with `?` for an open slot."),
        Column("arg1_values", pl.List(pl.String), "The commonest heads in `arg1`, if it is open."),
        Column("arg2_values", pl.List(pl.String), "The same for `arg2`."),
        Column("weight", pl.Float64, "The weight of its edges within the template.", low=0),
    ),
    key=("template_id", "tuple_id"),
    references=(TO_TEMPLATE, TO_TUPLE),
    order=("template_id", "rank"),
)

TEMPLATE_CUES = Table(
    "template_cues",
    "a cue that evokes a template",
    (
        TEMPLATE_ID,
        CUE_ID,
        *CUE_COLUMNS,
        Column(
            "member",
            pl.Boolean,
            "Whether it is one of the template's tuples, or only keeps like company.",
        ),
        STORY_COUNT.but(low=0),
        Column(
            "reliability", pl.Float64, "How often other verbs of the template bear it out.", low=0, high=1
        ),
    ),
    key=("template_id", "cue_id"),
    references=(TO_TEMPLATE,),
)

TEMPLATE_SLOTS = Table(
    "template_slots",
    "a role of a template",
    (
        TEMPLATE_ID,
        SLOT_ID,
        RANK,
        Column("label", pl.String, "`date`, `place`, or its commonest filler in brackets among its verbs."),
        TYPE.but(meaning="The commonest type of its fillers."),
        Column("values", pl.List(pl.String), "The commonest heads that fill it; none for a date."),
        STORY_COUNT.but(meaning="The independent stories that fill it."),
    ),
    key=("template_id", "slot_id"),
    references=(TO_TEMPLATE,),
    order=("template_id", "rank"),
)

SLOT_PLACES = Table(
    "slot_places",
    "a place of a verb whose fillers, if of one family of types, have a role",
    (
        TEMPLATE_ID,
        SLOT_ID,
        VERB,
        PLACE,
        Column(
            "family",
            pl.String,
            "A type; or `actor`, for people, organizations and countries that act; or `location` or `duration`.",
            choices=(*ARGUMENT_TYPES, "actor", "location", "duration"),
        ),
        STORY_COUNT,
    ),
    key=("template_id", "verb", "place", "family"),
    references=(TO_SLOT,),
)

EVENT_ARGUMENTS = Table(
    "event_arguments",
    "a slot of a template, filled from an article",
    (
        DOC_ID,
        Column(
            "event_id", pl.Int64, "The event, as a hash of its template, article and first sentence.", low=0
        ),
        TEMPLATE_ID,
        SLOT_ID,
        Column("text", pl.String, "The filler as written.", wording=True),
        Column("start", pl.Int32, "The code point of the document's text where `text` starts.", low=0),
        Column("end", pl.Int32, "The code point just past `text`.", low=0),
        Column("head", pl.String, "Its head, as a lower-case lemma or name; null for a date.", nullable=True),
        TYPE,
        SENTENCE_NO.but(
            meaning="The sentence that gives it this role; `text` may be named in an earlier one."
        ),
        VERB,
        HEDGED,
        Column(
            "confidence", pl.Float32, "Ranks rows by the evidence for the event and the role.", low=0, high=1
        ),
    ),
    key=("doc_id", "event_id", "slot_id", "start"),
    references=(TO_SLOT, TO_SENTENCE),
)

TABLES = (
    STORIES,
    CUES,
    GRAPH_EDGES,
    CUE_CONTEXTS,
    GRAPH_CLUSTERS,
    TEMPLATES,
    TEMPLATE_TUPLES,
    TEMPLATE_CUES,
    TEMPLATE_SLOTS,
    SLOT_PLACES,
    EVENT_ARGUMENTS,
)
