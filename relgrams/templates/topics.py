"""A template's topic: the mean of its members' contexts. It says which members stray, and which other cues belong."""

import numpy as np
import numpy.typing as npt
import polars as pl

Matrix = npt.NDArray[np.float64]

OUTER_LIKENESS = 0.3
"""A cue that is in no template evokes the nearest, if its context has this cosine with the topic."""
FIRM_SHARE = 0.5
"""A member with this share of the best one's weight stays, though a common verb's context is often diffuse."""
LEADERS, ENOUGH_TIES, TIE_WORTH = 8, 4, 0.035
"""Past the leaders, a member needs more likeness for each edge that it lacks; else 13% of the demo's are off topic."""
BLOCK_CUES = 2000


def on_topic(members: pl.DataFrame, contexts: pl.DataFrame, least: float) -> pl.DataFrame:
    """The `members` whose context has at least this cosine with the topic of the rest of their cluster, reranked."""
    if members.is_empty() or contexts.is_empty():
        return members
    members = members.join(contexts, on="tuple_id").sort("cluster_id", "rank")
    pulls, topics, owners = _topics(members, "cluster_id")
    likeness = (_unit(pulls) * _unit(topics[owners] - pulls)).sum(axis=1)
    firm = pl.col("weight") >= FIRM_SHARE * pl.max("weight").over("cluster_id")
    lacking = (ENOUGH_TIES - pl.col("ties").clip(upper_bound=ENOUGH_TIES)) * (pl.col("rank") > LEADERS)
    kept = members.filter(firm | (pl.Series(likeness) >= least + TIE_WORTH * lacking)).drop("context")
    return kept.with_columns(pl.col("rank").rank("ordinal").over("cluster_id"))


def outer_cues(members: pl.DataFrame, contexts: pl.DataFrame) -> pl.DataFrame:
    """The `tuple_id` of each cue that is no member but is like some template's topic, with that `template_id`."""
    others = contexts.join(members, on="tuple_id", how="anti")
    if members.is_empty() or others.is_empty():
        return members.select("template_id", "tuple_id").clear()
    members = members.join(contexts, on="tuple_id").sort("template_id", "rank")
    topics, names = (
        _unit(_topics(members, "template_id")[1]),
        members["template_id"].unique(maintain_order=True),
    )
    found = []
    for block in others.iter_slices(BLOCK_CUES):
        likeness = (_unit(_vectors(block)) @ topics.T).round(6)
        nearest = block.select(names.gather(likeness.argmax(axis=1)), "tuple_id")
        found.append(nearest.filter(likeness.max(axis=1) >= OUTER_LIKENESS))
    return pl.concat(found)


def _topics(members: pl.DataFrame, group: str) -> tuple[Matrix, Matrix, npt.NDArray[np.uint32]]:
    """Each member's pull, each group's sum of them, and each member's group. Members are sorted by group."""
    pulls = _vectors(members) * np.sqrt(members["weight"].to_numpy())[:, None]
    owners = members[group].rle_id().to_numpy()
    return pulls, np.add.reduceat(pulls, np.unique(owners, return_index=True)[1]), owners


def _vectors(rows: pl.DataFrame) -> Matrix:
    return rows["context"].explode().to_numpy().reshape(rows.height, -1).astype(np.float64)


def _unit(vectors: Matrix) -> Matrix:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
