"""How much a neighbour tells of a pattern: the default ranking of `next`."""

import numpy as np
import polars as pl

from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.grams.levels import ARGUMENTS
from relgrams.release.tables import Tables, rows_of
from relgrams.templates.contexts import SCALE, context_matrix

UNKNOWN_LIKENESS = 0.15
"""Stands in for the likeness of a verb that is too rare to have a context."""


def with_relevance(
    tables: Tables, scored: pl.DataFrame, beside: pl.DataFrame, own_verbs: pl.Series
) -> pl.DataFrame:
    """Add each neighbour's `verb`, whether it `tells_an_event`, and its `relevance`.

    Relevance is association, times the logarithm of the documents that bear it out, times the squared likeness of
    the two verbs' contexts. It is 0 for a tuple that tells no other event, or whose argument is only a pronoun.
    `beside` has the generalized tuples of the pattern's windows.
    """
    pronoun = pl.any_horizontal(
        pl.col(arg).is_not_null() & (pl.col(f"{arg}_kind") == "pronoun") for arg in ARGUMENTS
    )
    verbs = beside.group_by("tuple_id").agg(pl.min("verb"), vague=pronoun.any())
    own = own_verbs.unique() if own_verbs.n_unique() == 1 else own_verbs.clear()
    telling = ~pl.col("verb").is_in([*SPEECH_VERBS, *STATE_VERBS, *LIGHT_VERBS, *own]).fill_null(True)
    likeness = pl.col("likeness").fill_null(UNKNOWN_LIKENESS).clip(0)
    relevance = pl.col("association").clip(0) * pl.col("documents").log1p() * likeness**2
    return (
        scored.join(verbs, on="tuple_id", how="left")
        .join(_likenesses(tables, verbs["verb"], own_verbs), on="verb", how="left")
        .with_columns(
            tells_an_event=telling, relevance=pl.when(telling, ~pl.col("vague")).then(relevance).otherwise(0)
        )
    )


def _likenesses(tables: Tables, verbs: pl.Series, own_verbs: pl.Series) -> pl.DataFrame:
    """The cosine between the context of each verb's commonest sense and that of the pattern's verbs."""
    contexts = (
        rows_of(tables.table("triggers"), pl.concat([verbs, own_verbs]))
        .sort("stories", "sense")
        .unique("verb", keep="last")
        .join(tables.table("verb_senses").select("sense", "context"), on="sense")
        .select("verb", "context")
        .collect()
    )
    own = own_verbs.to_frame().join(contexts, on="verb")
    if own.is_empty():
        return contexts.clear().select("verb", likeness=pl.lit(0.0))
    vectors, centre = context_matrix(contexts), context_matrix(own).sum(axis=0)
    return contexts.select(
        "verb", likeness=pl.Series(vectors @ centre / (SCALE * max(np.linalg.norm(centre), 1)))
    )
