"""The Rel-grams database: tuples, their counts, and what the language model is fitted to."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, TUPLE_ID
from relgrams.schemas.table import Column, Table

LEVELS: dict[str, tuple[str, str]] = {
    "concrete": ("word", "word"),
    "word_any": ("word", "any"),
    "any_word": ("any", "word"),
    "any_any": ("any", "any"),
    "type_any": ("type", "any"),
    "any_type": ("any", "type"),
    "type_word": ("type", "word"),
    "word_type": ("word", "type"),
    "type_type": ("type", "type"),
}
"""What stands for each argument at each level. An extraction has at most one tuple at a level."""

PLACES = ("arg1_arg1", "arg1_arg2", "arg2_arg1", "arg2_arg2")
"""Where two tuples can share an argument: its place in the first, then in the second."""

SHARED_AT = tuple(f"shared_{place}" for place in PLACES)

MODEL_PARTS = ("arg1", "rel", "arg2", "tuple", "coherence")

LEVEL = Column(
    "level",
    pl.String,
    "What stands for each argument: its `word`, its `type` or the wildcard `any`. Sum within one level.",
    choices=tuple(LEVELS),
)
COUNT = Column("count", pl.Int64, "Its occurrences in counted sentences.", low=1)
DOCUMENTS = Column("documents", pl.Int64, "The documents that those occurrences are in.", low=1)
LAYER = Column("layer", pl.Int32, "The run of articles, oldest first, that was counted last.", low=0)
LAYER_SIZE = 2**32
TUPLE_NO = Column("tuple_no", pl.Int64, "The tuple's row in this release, from `layer` × 2³².", low=0)

# A pair's `count` and `shared` are stored as differences, which are mostly 0 and take far less room.
REPEATS = Column(
    "repeats", pl.Int32, "The pair's `count` less its `documents`, if it grows here.", nullable=True, low=0
)
FOLLOWED, PRECEDED = (
    pl.col("documents").cast(pl.Int64) + pl.col(name) for name in ("repeats", "preceding_repeats")
)
"""Of a row of `layer_pairs`: the occurrences of the first tuple that the second follows, and the converse."""

OCCURRENCES = Table(
    "occurrences",
    "a counted extraction, as the ids of its tuples",
    (
        DOC_ID,
        Column("position", pl.Int32, "Its place among the document's.", low=0),
        Column("coref1", pl.Int32, "Equal for arguments of a document that corefer; 0 for none."),
        Column("coref2", pl.Int32, "As `coref1`, for `arg2`."),
        *(
            TUPLE_ID.but(name=level, meaning="Its tuple at this level, if any.", nullable=True)
            for level in LEVELS
        ),
    ),
    key=("doc_id", "position"),
    published=False,
)

LAYER_TUPLES = Table(
    "layer_tuples",
    "a concrete or generalized tuple that a layer holds, with its totals to the end of that layer",
    (
        LAYER,
        TUPLE_NO,
        TUPLE_ID,
        Column("arg1", pl.String, "A word, a type such as `<person>`, or null for any.", nullable=True),
        Column("rel", pl.String, "The relation."),
        Column("arg2", pl.String, "As `arg1`; empty where the clause has none.", nullable=True),
        LEVEL,
        COUNT.but(low=0),
        DOCUMENTS.but(low=0),
    ),
    key=("tuple_no",),
    row_group=524_288,
)

LAYER_PAIRS = Table(
    "layer_pairs",
    "a pair of tuples that a layer holds, at each distance where a total to the end of that layer grows",
    (
        LAYER,
        TUPLE_NO.but(name="first_no", meaning="The earlier tuple's `tuple_no`."),
        TUPLE_NO.but(name="second_no", meaning="The later tuple's."),
        Column("k", pl.Int32, "The distance in tuples; 1 is the very next.", low=1),
        DOCUMENTS.but(
            dtype=pl.Int32, meaning="The documents in which the second follows the first within `k`."
        ),
        REPEATS,
        REPEATS.but(name="preceding_repeats", meaning="The same of `preceding_counts`, unless it is pruned."),
        *(
            Column(
                f"shared_{place}",
                pl.Int32,
                f"The occurrences in which the first tuple's `{place[:4]}` is the second's `{place[5:]}`.",
                low=0,
            )
            for place in PLACES
        ),
        Column(
            "overlap", pl.Int32, "The sum of those four, less the occurrences that share any argument.", low=0
        ),
    ),
    key=("first_no", "second_no", "k"),
)

LAYER_LEVELS = Table(
    "layer_levels",
    "a level of generalization in one layer",
    (
        LAYER,
        LEVEL,
        Column(
            "tuples",
            pl.Int64,
            "Its tuples that no earlier layer counts. Their sum is equation 1's |V|.",
            low=0,
        ),
        COUNT,
    ),
    key=("layer", "level"),
)

ARGUMENT_COUNTS = Table(
    "argument_counts",
    "a word or type that one layer counts as an argument",
    (
        LAYER,
        Column("argument", pl.String, "The word, or the type in angle brackets."),
        Column("as_arg1", pl.Int64, "Its occurrences as the first argument.", low=0),
        Column("as_arg2", pl.Int64, "Its occurrences as the second.", low=0),
    ),
    key=("layer", "argument"),
)

MARKER_COUNTS = Table(
    "marker_counts",
    "a word or form that hints where a sentence stands, as `meanwhile` does",
    (
        Column(
            "marker",
            pl.String,
            "A word; `^word` for a first word; `#shape`; or `*`, which every sentence has.",
        ),
        COUNT.but(meaning="The sentences that have it."),
        DOCUMENTS,
        Column("opening", pl.Int64, "Those sentences that open their article.", low=0),
        Column("closing", pl.Int64, "Those that close it.", low=0),
        Column("lateness", pl.Int64, "The sum of their places, from -50 for a first to 50 for a last."),
    ),
    key=("marker",),
)

SHAPE_COUNTS = Table(
    "shape_counts",
    "two adjacent forms of sentence, such as a quotation and then `he said`",
    (
        Column("first_shape", pl.String, "How the earlier sentence starts, quotes and attributes."),
        Column("second_shape", pl.String, "The same of the later."),
        COUNT.but(meaning="How often."),
    ),
    key=("first_shape", "second_shape"),
)

CONTEXT_LENGTH = 60

WORD_CONTEXTS = Table(
    "word_contexts",
    "a common verb or noun of the fitted sample",
    (
        Column("word", pl.String, "Its lemma."),
        Column("is_verb", pl.Boolean, "Whether it is the verb."),
        COUNT.but(meaning="The passages that hold it."),
        DOCUMENTS.but(meaning="The documents that do."),
        Column(
            "context",
            pl.List(pl.Int8),
            f"A vector of length {CONTEXT_LENGTH} that stands for the words near it.",
        ),
    ),
    key=("is_verb", "word"),
)

MODEL_WEIGHTS = Table(
    "model_weights",
    "a weight of the language model, fitted on held-out documents",
    (
        Column(
            "part",
            pl.String,
            "`coherence`, or the mixture that it is in.",
            choices=MODEL_PARTS,
        ),
        Column("name", pl.String, "The component or feature that it weighs."),
        Column("weight", pl.Float64, "The weight. Those of a mixture sum to one."),
    ),
    key=("part", "name"),
)

COUNT_TABLES = (LAYER_TUPLES, LAYER_PAIRS, LAYER_LEVELS, ARGUMENT_COUNTS)
TABLES = (OCCURRENCES, *COUNT_TABLES, MARKER_COUNTS, SHAPE_COUNTS, MODEL_WEIGHTS, WORD_CONTEXTS)
