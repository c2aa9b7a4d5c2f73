"""How much a neighbour tells of a pattern: the default ranking of `next`."""

import numpy as np
import polars as pl

from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.grams.levels import ARGUMENTS
from relgrams.release.tables import Tables, rows_of
from relgrams.templates.contexts import SCALE, context_matrix

LEAST_LIKENESS, LONE_LIKENESS = 0.38, 0.55
"""Verbs whose contexts are less alike are seldom related. More is asked if only one document has them together."""
TRUST = 5
"""A likeness is halved for a sense that only so many stories hold."""


def with_relevance(
    tables: Tables, scored: pl.DataFrame, beside: pl.DataFrame, own_verbs: pl.Series
) -> pl.DataFrame:
    """Add each neighbour's `verb`, whether it `tells_an_event`, and its `relevance`.

    Relevance is the cube of the likeness of the two verbs' contexts, times the logarithms of the documents that have
    the verb, and the tuple, beside the pattern; half that for a tuple with a name.
    It is 0 for a tuple that tells no other event, is no commoner there
    than elsewhere, or has only a pronoun. `beside` has the generalized tuples of the pattern's windows.
    """
    pronoun, name = (
        pl.any_horizontal(
            pl.col(arg).is_not_null() & pl.col(f"{arg}_kind").eq_missing(kind) for arg in ARGUMENTS
        )
        for kind in ("pronoun", "name")
    )
    verbs = (
        beside.with_columns(verb_documents=pl.n_unique("doc_id").over("verb"))
        .group_by("tuple_id")
        .agg(pl.min("verb", "verb_documents"), vague=pronoun.any(), named=name.any())
    )
    own = own_verbs.unique() if own_verbs.n_unique() == 1 else own_verbs.clear()
    telling = ~pl.col("verb").is_in([*SPEECH_VERBS, *STATE_VERBS, *LIGHT_VERBS, *own]).fill_null(True)
    likenesses = _likenesses(tables, verbs["verb"], own_verbs)
    # A verb too rare to have a context is like all others alike.
    likeness = pl.col("likeness").fill_null(0 if likenesses.height else LEAST_LIKENESS)
    least = pl.when(pl.col("verb_documents") > 1).then(LEAST_LIKENESS).otherwise(LONE_LIKENESS)
    related = telling & ~pl.col("vague") & (pl.col("association") > 0) & (likeness >= least)
    relevance = (
        likeness**3 * pl.col("verb_documents").log1p() * pl.col("documents").log1p() / (1 + pl.col("named"))
    )
    return (
        scored.join(verbs, on="tuple_id", how="left")
        .join(likenesses, on="verb", how="left")
        .with_columns(tells_an_event=telling, relevance=pl.when(related).then(relevance).otherwise(0))
    )


def _likenesses(tables: Tables, verbs: pl.Series, own_verbs: pl.Series) -> pl.DataFrame:
    """The cosine between the context of each verb's commonest sense and that of the pattern's verbs."""
    contexts = (
        rows_of(tables.table("triggers"), pl.concat([verbs, own_verbs]))
        .sort("stories", "sense")
        .unique("verb", keep="last")
        .drop("stories")
        .join(tables.table("verb_senses").select("sense", "context", "stories"), on="sense")
        .select("verb", "context", "stories")
        .collect()
    )
    own = own_verbs.to_frame().join(contexts, on="verb")
    if own.is_empty():
        return contexts.clear().select("verb", likeness=pl.lit(0.0))
    vectors, centre = context_matrix(contexts), context_matrix(own).sum(axis=0)
    cosines = pl.Series(vectors @ centre / (SCALE * max(float(np.linalg.norm(centre)), 1)))
    return contexts.select("verb", likeness=pl.lit(cosines) * pl.col("stories") / (pl.col("stories") + TRUST))
