"""The Rel-graph, as a table of edges and as a sparse matrix."""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.ids import content_id
from relgrams.schemas.templates import CUE_CONTEXTS
from relgrams.templates.contexts import story_graph
from relgrams.templates.cues import CUE, cues_in
from relgrams.templates.meetings import clock
from relgrams.templates.paper import paper_edges
from relgrams.templates.portions import sample_of
from relgrams.templates.predicates import FRESH
from relgrams.templates.settings import GraphSettings
from relgrams.templates.stories import stories_of


def graph(
    extractions: pl.LazyFrame, documents: pl.LazyFrame, *, templates_graph: GraphSettings
) -> dict[str, pl.DataFrame]:
    """Each article's story, the cues that enough stories hold, and the edges of the Rel-graph."""
    counted = extractions.drop_nulls("position")
    stories = stories_of(counted, documents)
    fresh = _without_formulas(sample_of(extractions).filter(FRESH)).join(stories.lazy(), on="doc_id")
    occurrences = (
        cues_in(fresh).select("clock", "story", "cue_id", *CUE, "arg1", "rel", "arg2", "core").collect()
    )
    cues = _common_cues(occurrences, templates_graph.min_stories)
    if templates_graph.recipe == "paper":
        edges = paper_edges(extractions, templates_graph.paper_window, templates_graph.paper_min_count)
        return {"stories": stories, "cues": cues, "graph_edges": edges, "cue_contexts": CUE_CONTEXTS.empty()}
    occurrences = occurrences.select("clock", "story", "cue_id").unique()
    nouns = pl.concat(
        fresh.filter(pl.col(f"{arg}_kind") == "noun").select("clock", "story", noun=arg)
        for arg in ("arg1", "arg2")
    )
    found = story_graph(cues, occurrences, nouns.unique().collect(), templates_graph)
    return {"stories": stories, "cues": cues, **found}


def _without_formulas(counted: pl.LazyFrame) -> pl.LazyFrame:
    """Each long wording once. A share button or a famous quotation is one clause in many different sentences."""
    opening = pl.col("arg2_text").str.extract(r"^((?:\S+ ){4}\S+)")
    wording = pl.concat_str("arg1", "rel_text", opening, separator=";")
    earliest = pl.col("clock").min().over(wording)
    kept = counted.with_columns(clock=clock()).filter(opening.is_null() | (pl.col("clock") == earliest))
    columns = ("doc_id", "clock", "arg1", "rel", "arg2", "arg1_kind", "arg2_kind", "negated", "core")
    return kept.select(columns).collect().lazy()


def _common_cues(occurrences: pl.DataFrame, min_stories: int) -> pl.DataFrame:
    """Each cue that enough stories hold, with the commonest of its counted tuples to stand for it."""
    return (
        occurrences.with_columns(stories=pl.col("story").n_unique().over("cue_id"))
        .filter(pl.col("stories") >= min_stories, "core")
        .group_by("cue_id", *CUE, "stories", "arg1", "rel", "arg2")
        .len()
        .with_columns(tuple_id=content_id("arg1", "rel", "arg2"))
        .sort("len", "tuple_id")
        .unique("cue_id", keep="last")
    )


def adjacency(edges: pl.DataFrame) -> tuple[npt.NDArray[np.int64], sparse.csr_array]:
    """The tuple ids of the vertices, in order, and the symmetric matrix of weights between them."""
    ids, ends = np.unique(edges.select("first_id", "second_id").to_numpy(), return_inverse=True)
    half = sparse.coo_array((edges["weight"].to_numpy(), ends.reshape(-1, 2).T), shape=(len(ids), len(ids)))
    return ids, (half + half.T).tocsr()
