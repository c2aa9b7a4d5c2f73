"""The Rel-graph, as a table of edges and as a sparse matrix."""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.ids import content_id
from relgrams.schemas.templates import GRAPH_EDGES
from relgrams.templates.cues import cues_in
from relgrams.templates.meetings import clock, meetings
from relgrams.templates.paper import paper_edges
from relgrams.templates.settings import GraphSettings
from relgrams.templates.stories import stories_of


def graph(extractions: pl.LazyFrame, *, templates_graph: GraphSettings) -> dict[str, pl.DataFrame]:
    """The edges of the Rel-graph."""
    if templates_graph.recipe == "paper":
        edges = paper_edges(extractions, templates_graph.paper_window, templates_graph.paper_min_count)
    else:
        edges = story_edges(extractions.drop_nulls("position"))
    return {"graph_edges": edges}


def story_edges(counted: pl.LazyFrame) -> pl.DataFrame:
    cues = cues_in(counted).select("doc_id", "sentence_no", "cue_id", "verb", "arg1", "rel", "arg2").collect()
    cues = cues.join(stories_of(counted), on="doc_id").filter(pl.col("story").n_unique().over("cue_id") >= 5)
    if cues.is_empty():
        return GRAPH_EDGES.empty()
    vertices = (
        cues.group_by("cue_id", "verb", tuple_id=content_id("arg1", "rel", "arg2"))
        .len()
        .sort("len", "tuple_id")
        .unique("cue_id", keep="last")
        .select("tuple_id", "verb", code="cue_id")
    )
    cues = cues.select("story", code="cue_id", clock=clock())
    pairs = pl.concat(meetings(cues, cues, 3)).with_columns(count=pl.col("stories").cast(pl.Int64))
    count = pl.col("count")
    chance = count.sum().over("code") * count.sum().over("other") / count.sum()
    return (
        pairs.with_columns(weight=((count + 1) / (chance + 1)).log())
        .filter(count >= 3, pl.col("weight") > 1.1)
        .join(vertices, on="code")
        .join(vertices, left_on="other", right_on="code")
        .filter(pl.col("verb") != pl.col("verb_right"), pl.col("tuple_id") < pl.col("tuple_id_right"))
        .select("count", "weight", first_id="tuple_id", second_id="tuple_id_right")
    )


def adjacency(edges: pl.DataFrame) -> tuple[npt.NDArray[np.int64], sparse.csr_array]:
    """The tuple ids of the vertices, in order, and the symmetric matrix of weights between them."""
    ids, ends = np.unique(edges.select("first_id", "second_id").to_numpy(), return_inverse=True)
    half = sparse.coo_array((edges["weight"].to_numpy(), ends.reshape(-1, 2).T), shape=(len(ids), len(ids)))
    return ids, (half + half.T).tocsr()
