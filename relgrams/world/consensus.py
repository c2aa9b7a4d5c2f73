"""What the samples agree on. A relation's number means nothing across samples, so they are matched first."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from relgrams.schemas.world import TRACED
from relgrams.world.chains import Chain
from relgrams.world.model import Evidence, Floats, Hypothesis, Ints

UNMATCHED = -1
ONE_PHRASE = 0.8
"""A relation is known by one phrase if that has this share of its mentions."""
UNSTATED_VOTE = 0.01
"""What a mention that states nothing counts for, when relations are matched."""


@dataclass(frozen=True)
class Consensus:
    """A reading is twice a relation of the reference sample, plus one if the mention is flipped against it."""

    samples: list[Hypothesis]
    matches: list[Ints]
    """For each sample, the reading of an unflipped mention of each of its relations, or UNMATCHED."""
    readings: Ints
    """Each mention's likeliest reading; or, numbered past every relation, its group of unstated mentions."""
    probability: Floats
    """The share of samples in which it is stated, with that reading."""
    stated: Floats
    """The share of samples in which it is stated at all."""
    entities: Ints
    """Each referent's likeliest entity."""


def matched_readings(sample: Hypothesis, match: Ints) -> Ints:
    found = match[sample.relations]
    return np.where(found == UNMATCHED, UNMATCHED, found ^ sample.flipped)


def agree(chains: list[Chain], evidence: Evidence, group: Callable[[Ints, Ints], Ints]) -> Consensus:
    """Match every sample to the last one of the chain whose log joint is highest, and let them vote.

    `group` is given the mentions that no relation can claim, with their arguments' types.
    """
    column = 1 + TRACED.index("log_joint")
    reference = max(chains, key=lambda chain: chain.trace[len(chain.trace) // 2 :, column].mean()).samples[-1]
    reference = _fold_twins(reference, evidence)
    samples = [sample for chain in chains for sample in chain.samples]
    phrases = evidence.wordings[:, 1]
    favourites = _commonest_phrases(reference, phrases)
    matches = [
        _match(sample, reference, _commonest_phrases(sample, phrases), favourites) for sample in samples
    ]

    stated = np.array([sample.stated for sample in samples], dtype=bool)
    votes = np.array(
        [matched_readings(*pair).astype(np.int32) for pair in zip(samples, matches, strict=True)]
    )
    share = stated.mean(axis=0)
    readings = _commonest(votes, stated | (share < 0.5))
    readings = np.where(readings == UNMATCHED, 2 * reference.relations + reference.flipped, readings)
    named = np.array([sample.entities for sample in samples])
    entities = _commonest(named, named >= 0)
    pairs = entities[evidence.names.referents]
    unplaced = _unplaced(readings, share >= 0.5, pairs)
    groups = group(unplaced, evidence.names.categories[pairs[unplaced], 0])
    readings[unplaced] = 2 * (len(readings) + 1 + groups)
    probability = ((votes == readings) & stated).mean(axis=0)
    return Consensus(samples, matches, readings, probability, share, entities)


def _fold_twins(world: Hypothesis, evidence: Evidence) -> Hypothesis:
    """Make one relation of those that a reader could not tell apart: they have one phrase and the same types."""
    types = evidence.names.categories[world.entities[evidence.names.referents], 0]
    columns = {"relation": world.relations, "flipped": world.flipped, "phrase": evidence.wordings[:, 1]}
    rows = pl.DataFrame(columns | {"types": types[:, 0] * (types.max() + 1) + types[:, 1]}).filter(
        world.stated > 0
    )
    twins = (
        rows.group_by("relation")
        .agg(pl.all().mode().min(), share=pl.col("phrase").unique_counts().max() / pl.len())
        .filter(pl.col("share") >= ONE_PHRASE)
        .sort("relation")
        .with_columns(pl.col("relation", "flipped").first().over("phrase", "types").name.suffix("_kept"))
    )
    kept = np.arange(world.relations.max() + 1)
    turned = np.zeros_like(kept)
    kept[twins["relation"].to_numpy()] = twins["relation_kept"].to_numpy()
    turned[twins["relation"].to_numpy()] = (twins["flipped"] != twins["flipped_kept"]).to_numpy()
    return replace(world, relations=kept[world.relations], flipped=world.flipped ^ turned[world.relations])


def _unplaced(readings: Ints, stated: np.ndarray, pairs: Ints) -> Ints:
    """The mentions that state nothing, and repeat no stated fact."""
    rows = pl.DataFrame({"relation": readings >> 1, "stated": stated, "pair": np.sort(pairs, axis=1)})
    return np.flatnonzero(rows.select(~pl.col("stated").any().over("pair", "relation")).to_series())


def _match(sample: Hypothesis, reference: Hypothesis, phrases: Ints, reference_phrases: Ints) -> Ints:
    """A relation matches the one that has most of its mentions, if that is mutual or their commonest phrase is one."""
    shared = (
        pl.DataFrame(
            {
                "own": sample.relations,
                "reading": 2 * reference.relations + (sample.flipped ^ reference.flipped),
                "stated": sample.stated & reference.stated,
            }
        )
        .group_by("own", "reading")
        .agg(votes=pl.col("stated").cast(pl.Int64).sum() + UNSTATED_VOTE * pl.len())
        .sort("votes", "own", "reading", descending=[True, False, False])
        .filter(pl.col("own").is_first_distinct())
        .with_columns(mutual=(pl.col("reading") // 2).is_first_distinct())
    )
    own, reading, mutual = (shared[name].to_numpy() for name in ("own", "reading", "mutual"))
    holds = mutual | (phrases[own] == reference_phrases[reading // 2])
    match = np.full(sample.relations.max() + 1, UNMATCHED)
    match[own[holds]] = reading[holds]
    return match


def _commonest_phrases(sample: Hypothesis, phrases: Ints) -> Ints:
    """For each relation, the phrase that states it most often, or −1."""
    stated = sample.stated > 0
    frame = pl.DataFrame({"relation": sample.relations[stated], "phrase": phrases[stated]})
    found = frame.group_by("relation").agg(pl.col("phrase").mode().min())
    result = np.full(sample.relations.max() + 1, -1)
    result[found["relation"].to_numpy()] = found["phrase"].to_numpy()
    return result


def _commonest(votes: Ints, counted: np.ndarray) -> Ints:
    """In each column, the commonest counted vote but UNMATCHED; the least of those that tie."""
    ordered = np.where(counted, votes, UNMATCHED)
    ordered.sort(axis=0)
    best = np.full(votes.shape[1], UNMATCHED)
    longest, run, previous = np.zeros_like(best), np.zeros_like(best), best.copy()
    for row in ordered:
        run = np.where(row == previous, run + 1, 1) * (row != UNMATCHED)
        best, longest, previous = np.where(run > longest, row, best), np.maximum(run, longest), row
    return best
