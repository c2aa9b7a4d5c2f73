"""The paper's model on a frame of mentions: each one's relation, as the samples agree on it."""

from typing import Any

import numpy as np
import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.world import CHAIN_TRACES, CHECK_RATES, SENSES
from relgrams.world.diagnostics import Floats, Ints, trace_table
from relgrams.world.model import AFFIRMED, Fit
from relgrams.world.senses import SENSE
from relgrams.world.settings import WorldSettings

_ORDER = ["arg1_id", "arg2_id", "sense", "doc_id", "sentence_no", "pair_no"]


def assign(
    mentions: pl.DataFrame, settings: WorldSettings, **options: Any
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The mentions with `relation_id` and its `probability`, and the traces. `options` are those of `run_chains`."""
    from relgrams.world.paper.chains import TRACED, run_chains  # these load Numba
    from relgrams.world.paper.evidence import Evidence

    if mentions.is_empty():
        return mentions.with_columns(relation_id=pl.lit(0, pl.Int64)), CHAIN_TRACES.empty()
    # Sorting makes the result independent of the input's order, and keeps a pair's counts in the cache.
    rows = mentions.sort(_ORDER)
    pairs = np.unique(rows.select("arg1_id", "arg2_id").to_numpy(), return_inverse=True)[1].reshape(-1, 2)
    paths = rows["sense"].rank("dense").to_numpy().astype(np.int64) - 1
    chains = run_chains(Evidence(pairs, paths, int(paths.max()) + 1), settings, **options)
    relations, shares = _consensus([sample for chain in chains for sample in chain.samples])
    rows = rows.with_columns(number=relations, probability=shares)
    # A path may have two senses, and so be the commonest of two relations.
    mains = (
        rows.group_by("number", "sense")
        .len()
        .sort(["len", "sense", "number"], descending=[True, False, False])
        .unique("number", keep="first", maintain_order=True)
        .select("number", relation_id=content_id("sense", pl.int_range(pl.len()).over("sense")))
    )
    return rows.join(mains, on="number").drop("number"), trace_table(
        [chain.trace for chain in chains], TRACED
    )


def fit_paper(mentions: pl.DataFrame, settings: WorldSettings, **options: Any) -> Fit:
    """Give each sense the relation that most of its mentions have."""
    assigned, traces = assign(mentions.filter(AFFIRMED), settings, **options)
    counts = assigned.group_by(*SENSE, "relation_id").len().sort("len", "relation_id", descending=True)
    senses = counts.unique(SENSE, keep="first").with_columns(reversed=False)
    return Fit(SENSES.conform(senses), CHECK_RATES.empty(), traces)


def _consensus(samples: list[Ints]) -> tuple[Ints, Floats]:
    """Each mention's commonest relation, once every sample's relations are matched to the first's, and its share."""
    reference = samples[0].astype(np.int64)
    votes = pl.concat(
        pl.DataFrame({"own": sample, "reference": reference})
        .with_row_index("mention")
        .with_columns(overlap=pl.len().over("own", "reference"))
        .select("mention", pl.col("reference").sort_by("overlap", "reference").last().over("own"))
        for sample in samples
    )
    best = (
        votes.group_by("mention", "reference")
        .len()
        .sort("len", "reference")
        .unique("mention", keep="last")
        .sort("mention")
    )
    return best["reference"].to_numpy(), best["len"].to_numpy() / len(samples)
