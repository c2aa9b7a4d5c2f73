"""The Rel-grams database: tuples, their counts, and what the language model is fitted to."""

import polars as pl

from relgrams.schemas.columns import DOC_ID, SENTENCE_NO, TO_SENTENCE, TUPLE_ID
from relgrams.schemas.table import Column, Reference, Table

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

MODEL_PARTS = ("arg1", "rel", "arg2", "tuple", "coherence")

LEVEL = Column(
    "level",
    pl.String,
    "What stands for each argument: its `word`, its `type` or the wildcard `any`. Sum within one level.",
    choices=tuple(LEVELS),
)
COUNT = Column("count", pl.Int64, "Its occurrences in counted sentences.", low=1)
DOCUMENTS = Column("documents", pl.Int64, "The documents that those occurrences are in.", low=1)
FIRST_ID = TUPLE_ID.but(name="first_id", meaning="The earlier tuple.")
SECOND_ID = TUPLE_ID.but(name="second_id", meaning="The later tuple.")
K = Column("k", pl.Int32, "The distance in tuples; 1 is the very next.", low=1)
TO_TUPLE = Reference(("tuple_id",), "tuples")
TO_BOTH = (Reference(("first_id",), "tuples"), Reference(("second_id",), "tuples"))

TUPLES = Table(
    "tuples",
    "a concrete or generalized tuple",
    (
        TUPLE_ID,
        Column("arg1", pl.String, "A word, a type such as `<person>`, or null for any.", nullable=True),
        Column("rel", pl.String, "The relation."),
        Column("arg2", pl.String, "As `arg1`; empty where the clause has none.", nullable=True),
        LEVEL,
    ),
    key=("tuple_id",),
    row_group=32_768,
)

UNIGRAM_COUNTS = Table(
    "unigram_counts",
    "a tuple that was counted",
    (TUPLE_ID, COUNT, DOCUMENTS),
    key=("tuple_id",),
    references=(TO_TUPLE,),
    row_group=16_384,
)

LEVEL_COUNTS = Table(
    "level_counts",
    "a level of generalization",
    (LEVEL, Column("tuples", pl.Int64, "Its distinct counted tuples: |V| in equation 1.", low=1), COUNT),
    key=("level",),
)

TUPLE_EXAMPLES = Table(
    "tuple_examples",
    "a tuple that can be predicted, with its commonest arguments and a sentence that holds it",
    (
        *TUPLES.columns,
        Column("arg1_values", pl.List(pl.String), "The commonest words behind a wildcard or type in `arg1`."),
        Column("arg2_values", pl.List(pl.String), "The same for `arg2`."),
        DOC_ID,
        SENTENCE_NO,
    ),
    key=("tuple_id",),
    references=(TO_TUPLE, TO_SENTENCE),
    # `next` fetches some twenty scattered tuples from here alone, and pays for a whole row group each.
    row_group=2048,
)

BIGRAM_COUNTS = Table(
    "bigram_counts",
    "a pair of tuples, at each distance where its count grows",
    (
        FIRST_ID,
        SECOND_ID,
        K,
        COUNT.but(meaning="The occurrences of the first tuple that the second follows within `k`."),
        DOCUMENTS,
        Column(
            "shared", pl.Int32, "Those of `count` that share an argument with their nearest follower.", low=0
        ),
        *(
            Column(
                f"shared_{place}",
                pl.Int32,
                f"Those in which the first tuple's `{place[:4]}` is the second's `{place[5:]}`.",
                low=0,
            )
            for place in PLACES
        ),
        COUNT.but(name="second_count", meaning="All occurrences of the second tuple."),
    ),
    key=("first_id", "second_id", "k"),
    references=TO_BOTH,
)

PRECEDING_COUNTS = Table(
    "preceding_counts",
    "a pair of tuples seen from the later one, at each distance where its count grows",
    (
        SECOND_ID,
        FIRST_ID,
        K,
        COUNT.but(meaning="The occurrences of the second tuple that the first precedes within `k`."),
        DOCUMENTS,
        COUNT.but(name="first_count", meaning="All occurrences of the first tuple."),
    ),
    key=("second_id", "first_id", "k"),
    references=TO_BOTH,
)

ARGUMENT_COUNTS = Table(
    "argument_counts",
    "a word or type that was counted as an argument",
    (
        Column("argument", pl.String, "The word, or the type in angle brackets."),
        Column("as_arg1", pl.Int64, "Its occurrences as the first argument.", low=0),
        Column("as_arg2", pl.Int64, "Its occurrences as the second.", low=0),
    ),
    key=("argument",),
)

MARKER_COUNTS = Table(
    "marker_counts",
    "a marker to where a sentence stands in an article",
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
    "two shapes of sentence, one right after the other",
    (
        Column("first_shape", pl.String, "How the earlier sentence starts, quotes and attributes."),
        Column("second_shape", pl.String, "The same of the later."),
        COUNT.but(meaning="How often."),
    ),
    key=("first_shape", "second_shape"),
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

COUNT_TABLES = (TUPLES, UNIGRAM_COUNTS, LEVEL_COUNTS, TUPLE_EXAMPLES, BIGRAM_COUNTS, PRECEDING_COUNTS)
TABLES = (*COUNT_TABLES, ARGUMENT_COUNTS, MARKER_COUNTS, SHAPE_COUNTS, MODEL_WEIGHTS)

VIEWS: dict[str, str] = {
    "unigrams": """
        SELECT t.arg1, t.rel, t.arg2, t.level, u.count, u.documents, t.tuple_id
        FROM unigram_counts AS u JOIN tuples AS t ON u.tuple_id = t.tuple_id
    """,
    "bigrams": """
        SELECT a.arg1 AS first_arg1, a.rel AS first_rel, a.arg2 AS first_arg2,
               b.arg1 AS second_arg1, b.rel AS second_rel, b.arg2 AS second_arg2,
               p.k, p.count, p.documents, p.shared,
               a.level AS first_level, b.level AS second_level, p.first_id, p.second_id
        FROM bigram_counts AS p
        JOIN tuples AS a ON p.first_id = a.tuple_id
        JOIN tuples AS b ON p.second_id = b.tuple_id
    """,
}
"""The counts with words in place of ids, as SQL that Polars and DuckDB both run."""
