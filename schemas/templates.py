"""The Rel-graph, its templates, the events that fill them, and the incidents that those events report."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, HEDGED, SENTENCE_NO, TO_DOCUMENT, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.entities import ENTITY_ID
from relgrams.schemas.extraction import ARG1_BOUND, ARGUMENT_TYPES
from relgrams.schemas.table import Column, Reference, Table

TEMPLATE_ID = Column("template_id", pl.String, "The template, as a hash of its commonest sense.")
SLOT_ID = Column("slot_id", pl.String, "The role, as a hash of its commonest slot.")
EVENT_ID = Column(
    "event_id", pl.Int64, "The event, as a hash of its document and its trigger's offset.", low=0
)
INCIDENT_ID = Column("incident_id", pl.Int64, "The incident, as the id of its first published event.", low=0)
RANK = Column("rank", pl.Int32, "Its place in its template, from 1.", low=1)
SENSE = Column(
    "sense", pl.String, "The verb's meaning: its commonest synonym, or the verb with its kind of object."
)
VERB = Column("verb", pl.String, "The trigger as an active verb, with its particle or fixed noun.")
TYPE = Column("type", pl.String, "The filler's semantic type.", choices=ARGUMENT_TYPES)
STORIES = Column("stories", pl.Int64, "The independent stories of the fitted sample that hold it.", low=1)
DATES = (
    Column(
        "date_from", pl.Date, "The first day on which the text says that it may have happened.", nullable=True
    ),
    Column("date_to", pl.Date, "The last such day.", nullable=True),
)
PLACE_ID = ENTITY_ID.but(name="place_id", meaning="The entity of the place where it happened.", nullable=True)
START = Column("start", pl.Int32, "The code point of the document's text where `text` starts.", low=0)
END = Column("end", pl.Int32, "The code point just past `text`.", low=0)
PROBABILITY = Column("probability", pl.Float32, "That the sentence tells of such an event.", low=0.5, high=1)

_SIDES = {"arg1": "subject", "arg2": "object"}

TO_TEMPLATE = Reference(("template_id",), "templates")
TO_SLOT = Reference(("template_id", "slot_id"), "template_slots")
TO_SENSE = Reference(("sense",), "verb_senses")

SENSE_COUNTS = Table(
    "sense_counts",
    "a Rel-gram of two senses that are listed, or that several stories of the fitted sample have",
    (
        SENSE.but(name="first"),
        SENSE.but(name="second", meaning="The sense that follows it within six events."),
        Column("count", pl.Int64, "How often it does.", low=1),
        STORIES,
        Column("shared", pl.Int64, "How often the two have an argument in common.", low=0),
        *(
            Column(
                f"shared_{one}_{other}",
                pl.Int64,
                f"How often the first's {its} is the second's {others}.",
                low=0,
            )
            for one, its in _SIDES.items()
            for other, others in _SIDES.items()
        ),
    ),
    key=("first", "second"),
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
)

GRAPH_CLUSTERS = Table(
    "graph_clusters",
    "a vertex of the Rel-graph, with its Markov cluster",
    (TUPLE_ID, TUPLE_ID.but(name="cluster_id", meaning="The cluster, as its least tuple id.")),
    key=("tuple_id",),
)

TEMPLATES = Table(
    "templates",
    "a kind of event",
    (
        TEMPLATE_ID,
        RANK.but(meaning="Its place by `stories`, then by `documents`, from 1."),
        Column("label", pl.String, "Its leading verbs, in the order of its steps."),
        Column("documents", pl.Int64, "The articles of the fitted sample that hold one of its verbs.", low=1),
        STORIES.but(
            meaning="How many separate stories there use two of its verbs together, with a date.", low=0
        ),
    ),
    key=("template_id",),
    order=("rank",),
    main=True,
)

TEMPLATE_TUPLES = Table(
    "template_tuples",
    "a tuple of a template",
    (
        TEMPLATE_ID,
        TUPLE_ID,
        RANK,
        Column("tuple", pl.String, "The tuple in words, with `?` for an open slot."),
        Column("arg1_values", pl.List(pl.String), "The commonest nouns and places in an open `arg1`."),
        Column("arg2_values", pl.List(pl.String), "The same for `arg2`."),
        Column("weight", pl.Float64, "The weight of its sense's edges within the template.", low=0),
    ),
    key=("template_id", "tuple_id"),
    references=(TO_TEMPLATE,),
    order=("template_id", "rank"),
)

VERB_SENSES = Table(
    "verb_senses",
    "a sense of a verb, and the template that it belongs to",
    (
        SENSE,
        TEMPLATE_ID.but(
            meaning="Its template; null if it tells no event that the news dates.", nullable=True
        ),
        TUPLE_ID.but(meaning="Its commonest tuple, which stands for it in the Rel-graph."),
        VERB.but(meaning="The verb that names it."),
        Column("label", pl.String, "That verb; if it is not listed, with its usual noun."),
        STORIES,
        Column("weight", pl.Float64, "The weight of its edges within its template.", low=0),
        Column("listed", pl.Boolean, "Whether it is one of the listed meanings, which have synonyms."),
        Column("stray", pl.Boolean, "Whether its verb is listed only with other kinds of object."),
        Column("transitive", pl.Boolean, "Whether it often has an object."),
        Column(
            "past_share", pl.Float64, "The share of its clauses that say that it happened.", low=0, high=1
        ),
        Column("dated_share", pl.Float64, "The share that say when.", low=0, high=1),
        Column("person_share", pl.Float64, "The share whose subject is a named person.", low=0, high=1),
        Column("patient_share", pl.Float64, "The share whose object is a person or a body.", low=0, high=1),
        Column("context", pl.List(pl.Int16), "A vector of length 1,000 that stands for the words near it."),
    ),
    key=("sense",),
    references=(TO_TEMPLATE,),
)

TRIGGERS = Table(
    "triggers",
    "a verb with a kind of object, and the sense that it then has",
    (
        VERB,
        Column(
            "object",
            pl.String,
            "`<actor>`, `<thing>` or `<idea>`; empty if none; `<unsaid>` for a bare noun.",
        ),
        SENSE,
        STORIES.but(low=0),
    ),
    key=("verb", "object"),
    references=(TO_SENSE,),
)

CONCURRENT_SENSES = Table(
    "concurrent_senses",
    "two senses that tell one happening, as `explode` and `kill` do",
    (SENSE.but(name="first"), SENSE.but(name="second", meaning="The other sense.")),
    key=("first", "second"),
)

TEMPLATE_SLOTS = Table(
    "template_slots",
    "a role of a template",
    (
        TEMPLATE_ID,
        SLOT_ID,
        RANK,
        Column("label", pl.String, "`date`, `place`, or what its fillers do: `who is arrested or charged`."),
        TYPE.but(meaning="The commonest type of its fillers."),
        Column(
            "values",
            pl.List(pl.String),
            "The commonest heads that fill it in unhedged clauses, less people's names.",
        ),
        STORIES,
    ),
    key=("template_id", "slot_id"),
    references=(TO_TEMPLATE,),
    order=("template_id", "rank"),
    main=True,
)

SENSE_SLOTS = Table(
    "sense_slots",
    "a way to fill a role: a sense, its slot and a kind of filler",
    (
        SENSE,
        Column(
            "slot", pl.String, "`subject` or `object` of the active verb, a preposition, `date` or `place`."
        ),
        Column("family", pl.String, "The kind of filler, such as `<actor>` or `<weapon>`."),
        TEMPLATE_ID,
        SLOT_ID,
        Column("label", pl.String, "The role as this sense alone would name it: `who is arrested`."),
        Column("share", pl.Float64, "The share of the sense's stories that fill it.", low=0, high=1),
    ),
    key=("sense", "slot", "family"),
    references=(TO_SENSE, TO_SLOT),
)

TEMPLATE_STEPS = Table(
    "template_steps",
    "two verbs of a template, in the order that they happen",
    (
        TEMPLATE_ID,
        VERB.but(name="first_verb", meaning="What happens first."),
        VERB.but(name="second_verb", meaning="What happens later, to the same participant."),
        Column("probability", pl.Float64, "That they come in this order.", low=0.5, high=1),
    ),
    key=("template_id", "first_verb", "second_verb"),
    references=(TO_TEMPLATE,),
    main=True,
)

EVENT_COLUMNS = (
    EVENT_ID,
    DOC_ID,
    SENTENCE_NO,
    START.but(meaning="The code point of the document's text where `trigger` starts."),
    END.but(meaning="The code point just past `trigger`."),
    Column("trigger", pl.String, "The verb or noun that reports it, as written.", wording=True),
    VERB,
    SENSE,
    TEMPLATE_ID,
    *DATES,
    PLACE_ID,
    HEDGED,
    PROBABILITY,
)
PARTICIPANT = {
    "slot_id": pl.String,
    "role": pl.String,
    "text": pl.String,
    "entity_id": pl.Int64,
    "quantity": pl.Float64,
}
CELL_FIELDS = {
    **{name: kind for name, kind in PARTICIPANT.items() if name != "text"},
    **{"slot": pl.String, "head": pl.String, "date_from": pl.Date, "date_to": pl.Date, "sense": pl.String},
    **{"acts": pl.Boolean, "trigger_start": pl.Int32, "confidence": pl.Float64},
}
REPORT_ID = EVENT_ID.but(name="report_id", meaning="The report, as the id of its first event.")

ARTICLE_EVENTS = Table(
    "article_events",
    "an event, with the report of its article that it is in",
    (*EVENT_COLUMNS, REPORT_ID.but(nullable=True)),
    key=("doc_id", "start"),
    references=(TO_SENTENCE,),
    published=False,
)

_HASHES = pl.List(pl.Int64)
ARTICLE_REPORTS = Table(
    "article_reports",
    "the events of an article that tell of one happening",
    (
        DOC_ID,
        REPORT_ID,
        START.but(meaning="Where its first trigger starts."),
        SENTENCE_NO.but(name="opening", meaning="That trigger's sentence."),
        Column("published", pl.Int32, "The article's date, in days from 1970.", nullable=True),
        Column("first_day", pl.Int32, "The first day that all its events allow.", nullable=True),
        Column("last_day", pl.Int32, "The last such day.", nullable=True),
        PLACE_ID.but(name="place", meaning="The narrowest place of any of its events."),
        Column("areas", _HASHES, "The GeoNames ids of that place and those around it.", nullable=True),
        Column("latitude", pl.Float64, "That place's latitude.", nullable=True),
        Column("longitude", pl.Float64, "Its longitude.", nullable=True),
        Column("kinds", pl.List(pl.String), "Its verbs; those that tell one event from two sides are one."),
        Column("patients", _HASHES, "The names of those to whom it happened."),
        Column("agents", _HASHES, "The names or nouns of those who did it."),
        Column("heads", _HASHES, "The nouns of its other arguments."),
        Column("numbers", _HASHES, "Its arguments' quantities."),
        Column("dead", _HASHES, "The people, named in full, who die in it."),
        Column("modifiers", _HASHES, "The capitalized words beside its triggers."),
        Column("names_nearby", _HASHES, "The entities of its sentences."),
        Column("nouns_nearby", _HASHES, "The nouns of its sentences."),
        Column("size", pl.Int32, "How many events it has.", low=1),
        Column("rivals", pl.Int32, "How many other dates or places the article gives for its kind.", low=0),
        Column("first_of_kind", pl.Boolean, "Whether it has the article's first event of a kind."),
        Column("mutual", pl.Boolean, "Whether its two sides are alike, as a meeting's are."),
        Column("violent", pl.Boolean, "Whether it tells of violence."),
        Column("exclusive", pl.Boolean, "Whether another patient would make it another happening."),
        Column("plural", pl.Boolean, "Whether only plural nouns tell of it."),
        Column("counted", pl.Boolean, "Whether one of its sentences is no reprint."),
        PROBABILITY,
        Column("senses", pl.List(pl.String), "The senses of its events."),
        Column(
            "cells", pl.List(pl.Struct(CELL_FIELDS)), "The dates, places and participants that they give."
        ),
    ),
    key=("doc_id", "report_id"),
    references=(TO_DOCUMENT,),
    published=False,
)

REPORT_LINKS = Table(
    "report_links",
    "two reports of different articles that may tell of one happening",
    (
        DOC_ID,
        REPORT_ID,
        REPORT_ID.but(name="other_id", meaning="The other report."),
        PROBABILITY.but(meaning="That they do.", low=0),
        Column("one_death", pl.Boolean, "Whether the same named person dies in both."),
    ),
    key=("doc_id", "report_id", "other_id"),
    references=(TO_DOCUMENT,),
    published=False,
)

REPORT_INCIDENTS = Table(
    "report_incidents",
    "a report that is in an incident",
    (DOC_ID, REPORT_ID, INCIDENT_ID),
    key=("doc_id", "report_id"),
    references=(Reference(("incident_id",), "incidents"),),
    published=False,
)

WORD = Column("word", pl.Int64, "A hash of the word in lower case.", low=0)
WORD_RARITIES = Table(
    "word_rarities",
    "a word of several leads of the fitted sample",
    (WORD, Column("rarity", pl.Float64, "Its inverse document frequency; 0 if it is too common.", low=0)),
    key=("word",),
    published=False,
)

ARTICLE_KEYWORDS = Table(
    "article_keywords",
    "a keyword of an article's lead",
    (
        DOC_ID,
        WORD,
        Column("weight", pl.Int16, "Its part of a vector of length 1,000.", low=0),
        Column("name_weight", pl.Int16, "The same among the words of names; 0 for others.", low=0),
    ),
    key=("doc_id", "word"),
    references=(TO_DOCUMENT,),
    published=False,
)

EVENT_ARGUMENTS = Table(
    "event_arguments",
    "a role of an event, filled from its article",
    (
        DOC_ID,
        EVENT_ID,
        TEMPLATE_ID,
        SLOT_ID,
        Column("text", pl.String, "The filler as written.", wording=True),
        START,
        END,
        Column("head", pl.String, "Its head, as a lower-case lemma or name; null for a date.", nullable=True),
        TYPE,
        ENTITY_ID.but(meaning="The entity that it names, if any.", nullable=True),
        Column(
            "quantity", pl.Float64, "How many or how much it is; null for `dozens`.", nullable=True, low=0
        ),
        ARG1_BOUND.but(name="bound", meaning="How the text means `quantity`."),
        SENTENCE_NO.but(
            meaning="The sentence that gives it this role; `text` may be named in an earlier one."
        ),
        VERB,
        HEDGED,
        Column(
            "confidence",
            pl.Float32,
            "The probability that both the event and the role are right.",
            low=0,
            high=1,
        ),
    ),
    key=("doc_id", "event_id", "slot_id", "start"),
    references=(TO_SLOT, TO_SENTENCE),
    main=True,
)

INCIDENTS = Table(
    "incidents",
    "something that happened, however often reported",
    (
        INCIDENT_ID,
        TEMPLATE_ID.but(meaning="The template of most of its events."),
        Column("label", pl.String, "Its commonest verbs."),
        *DATES,
        PLACE_ID,
        Column("place", pl.String, "That place's name.", nullable=True),
        Column("latitude", pl.Float64, "The place's latitude in degrees.", nullable=True, low=-90, high=90),
        Column("longitude", pl.Float64, "Its longitude.", nullable=True, low=-180, high=180),
        Column("reports", pl.Int64, "The articles that report it in a sentence that is no reprint.", low=1),
        Column(
            "participants",
            pl.List(pl.Struct(PARTICIPANT)),
            "Who and what took part, by role. `text` is an entity's name or a noun, and `quantity` the latest given.",
        ),
    ),
    key=("incident_id",),
    references=(TO_TEMPLATE,),
    main=True,
)

EVENTS = Table(
    "events",
    "a clause, or a noun, that reports an event",
    (
        *EVENT_COLUMNS,
        INCIDENT_ID.but(meaning="Its incident; null if it is hedged, or too vague.", nullable=True),
    ),
    key=("doc_id", "start"),
    references=(TO_SENTENCE, TO_TEMPLATE),
    main=True,
)

FITTED_TABLES = (
    WORD_RARITIES,
    SENSE_COUNTS,
    GRAPH_EDGES,
    GRAPH_CLUSTERS,
    TEMPLATES,
    TEMPLATE_TUPLES,
    VERB_SENSES,
    TRIGGERS,
    CONCURRENT_SENSES,
    TEMPLATE_SLOTS,
    SENSE_SLOTS,
    TEMPLATE_STEPS,
)
TABLES = (
    *FITTED_TABLES,
    ARTICLE_EVENTS,
    ARTICLE_REPORTS,
    ARTICLE_KEYWORDS,
    EVENT_ARGUMENTS,
    REPORT_LINKS,
    INCIDENTS,
    REPORT_INCIDENTS,
    EVENTS,
)
