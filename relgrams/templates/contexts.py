"""The default Rel-graph: cues joined where they meet in independent stories and keep the same company.

On a few thousand articles most pairs meet two or three times, and chance alone gives thousands of such pairs.
What tells them apart is the rest of each cue's surroundings, so an edge's normalized PMI is multiplied by the
likeness of its two ends' contexts.
"""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.schemas.templates import CUE_CONTEXTS, GRAPH_EDGES
from relgrams.templates.meetings import REACH, meetings
from relgrams.templates.settings import GraphSettings

CONTEXTS = 400
"""A cue is described by this many of the cues and nouns near it."""
DIMENSIONS = 100
SCALE = 1000
"""Vectors are rounded to whole numbers at this length, so that their products are exact."""
# Below this many cues there is too little to smooth over, and contexts are compared as they stand.
FEWEST_TO_REDUCE = 3 * DIMENSIONS


def story_graph(
    cues: pl.DataFrame, occurrences: pl.DataFrame, nouns: pl.DataFrame, settings: GraphSettings
) -> dict[str, pl.DataFrame]:
    """`graph_edges` and `cue_contexts`, from the `clock` and `story` of each `cue_id` and of each common `noun`."""
    if cues.is_empty():
        return {table.name: table.empty() for table in (GRAPH_EDGES, CUE_CONTEXTS)}
    cues = cues.sort("cue_id").with_row_index("code")
    anchors = occurrences.join(cues, on="cue_id").select("code", "clock", "story")
    company = nouns.filter(pl.col("story").n_unique().over("noun") >= settings.min_stories).select(
        (pl.col("noun").rank("dense") - 1 + cues.height).alias("code"), "clock", "story"
    )
    pairs, totals, contexts = _count(anchors, pl.concat([anchors, company]), cues["verb"])

    first, second, count = (pairs[name].to_numpy() for name in ("code", "other", "stories"))
    shares = totals / totals.sum()
    # One is added to what was seen and to what chance expects, which discounts rare pairs.
    pmi = np.log((count + 1.0) / (totals.sum() * shares[first] * shares[second] + 1))
    lifted = pmi >= np.log(settings.min_lift)
    first, second, count, pmi = first[lifted], second[lifted], count[lifted], pmi[lifted]
    vectors = _reduced(contexts)
    likeness = sum(dimension[first] * dimension[second] for dimension in vectors.T.copy()) / SCALE**2
    weight = pmi / -np.log(np.maximum(shares[first], shares[second])) * likeness
    ends = [cues["tuple_id"].gather(codes) for codes in (first, second)]
    edges = pl.DataFrame({"one": ends[0], "other": ends[1], "count": count, "weight": weight.round(4)})
    return {
        "graph_edges": _strongest(edges.filter(likeness >= settings.min_likeness), settings.neighbours),
        "cue_contexts": cues.select("tuple_id", context=pl.Series(vectors.astype(np.int16)).arr.to_list()),
    }


def _count(
    anchors: pl.DataFrame, others: pl.DataFrame, verbs: pl.Series
) -> tuple[pl.DataFrame, npt.NDArray[np.float64], sparse.csr_array]:
    """The pairs of cues that meet twice, each cue's meetings with all cues, and its contexts' positive PMI."""
    # The power keeps rare contexts from scoring highest (Levy, Goldberg and Dagan 2015).
    spread = np.bincount(others.select("code", "story").unique()["code"].to_numpy()) ** 0.75
    spread /= spread.sum()
    verb = np.zeros(len(spread), np.uint32)
    verb[: len(verbs)] = verbs.rank("dense").to_numpy()
    pairs, contexts, totals = [], [], np.zeros(len(verbs))
    for block in meetings(anchors, others, REACH):
        code, other, count = (block[name].to_numpy() for name in ("code", "other", "stories"))
        is_cue, apart = other < len(verbs), verb[code] != verb[other]
        totals += np.bincount(code[is_cue], count[is_cue], len(verbs))
        pairs.append(block.filter(is_cue & apart & (code < other) & (count > 1)))
        pmi = np.log((count + 0.5) / (np.bincount(code, count)[code] * spread[other] + 0.5))
        telling = block.with_columns(pmi=pmi).filter(apart & (pmi > 0))
        contexts.append(telling.filter(pl.col("pmi").rank("min", descending=True).over("code") <= CONTEXTS))
    code, other, pmi = (pl.concat(contexts)[name].to_numpy() for name in ("code", "other", "pmi"))
    return pl.concat(pairs), totals, sparse.csr_array((pmi, (code, other)), shape=(len(verbs), len(spread)))


def _reduced(contexts: sparse.csr_array) -> npt.NDArray[np.int64]:
    """The contexts after latent semantic analysis, as whole numbers, each of length `SCALE`."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    contexts = normalize(contexts)
    if contexts.shape[0] < FEWEST_TO_REDUCE:
        left, strengths, _ = randomized_svd(contexts, contexts.shape[0], random_state=0)
        vectors = left * strengths
    else:
        left, strengths, _ = randomized_svd(contexts, DIMENSIONS + 1, n_iter=3, random_state=0)
        # The first dimension is what all cues have in common.
        vectors = left[:, 1:] * np.sqrt(strengths[1:])
    return np.rint(SCALE * normalize(vectors.round(9))).astype(np.int64)


def _strongest(edges: pl.DataFrame, neighbours: int) -> pl.DataFrame:
    """The edges that are among the heaviest of either end."""
    turned = edges.select(pl.col("other").alias("one"), pl.col("one").alias("other"), "count", "weight")
    ends = pl.col("one", "other")
    return (
        pl.concat([edges, turned])
        .filter(pl.col("weight") > 0, pl.col("weight").rank("min", descending=True).over("one") <= neighbours)
        .select("count", "weight", first_id=pl.min_horizontal(ends), second_id=pl.max_horizontal(ends))
        .unique()
    )
