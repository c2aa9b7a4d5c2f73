"""Which senses are one relation: the paper's bootstrapping, on whole senses and with a prior from their words.

A sense either has a relation of its own, or is a variant of one commoner sense. If two are one relation, a pair
that is reported several times is reported now by one and now by the other, as often as their frequencies predict.
If they are only correlated, far fewer pairs have both. Each sense's choice is independent of the others', so its
posterior is exact.
"""

import numpy as np
import polars as pl
from scipy.stats import nbinom

from relgrams.english.paraphrases import contrasted, synonym_group
from relgrams.world.senses import GENERAL_WORDINGS, SENSE, SIGNATURE, TYPES, own_relation
from relgrams.world.settings import WorldSettings

SYNONYM_ODDS = 20.0
"""The prior odds that two listed synonyms are one relation."""
UNRELATED_ODDS = 0.01
# The shape and mean of Gamma priors on the number of shared pairs, over the number that one relation predicts.
SYNONYM_OVERLAP = (4.0, 0.8)
"""Reporters repeat each other's words, so this is under 1."""
UNRELATED_OVERLAP = (30.0, 1.0)
"""Words that nothing else ties are one relation only if they fit the paper's model closely."""
CORRELATED_OVERLAP = (1.0, 0.08)
"""For distinct relations: the paper's ρ."""
MOST_SENSES = 4
"""A pair with more senses is in all the news, and that two of them share it is no evidence."""
MOST_REPORTS = 4
"""Reports of a pair that count, since a long story keeps to its first words."""

_PAIR = ["arg1_id", "arg2_id"]


def join_senses(reports: pl.DataFrame, settings: WorldSettings) -> pl.DataFrame:
    """The `relation_id` and `reversed` of each sense of some independent reports."""
    words = pl.col("head", "qualifier").min()
    counts = reports.group_by(*SENSE, *_PAIR).agg(words, reports=pl.len().cast(pl.Int64))
    senses = (
        counts.group_by(SENSE)
        .agg(pl.col("reports").sum(), words, pairs=pl.len())
        .with_columns(general=pl.col("sense").is_in(list(GENERAL_WORDINGS)))
        .sort(["general", "pairs", *SENSE], descending=[True, True, *[False] * len(SENSE)])
        .with_columns(relation_id=own_relation(), number=pl.int_range(pl.len()))
    )
    # An article that says two things of a pair, as in `founder and chairman`, does not repeat itself.
    alone = pl.col("doc_id").is_null() | (pl.col("sense").n_unique().over("doc_id", *_PAIR) == 1)
    uses = (
        reports.filter(alone)
        .join(senses.select(*SENSE, "number"), on=SENSE)
        .group_by("number", *_PAIR)
        .agg(reports=pl.len().cast(pl.Int64))
    )
    if settings.reporting_bias:
        uses = uses.filter(pl.len().over(pl.min_horizontal(_PAIR), pl.max_horizontal(_PAIR)) <= MOST_SENSES)
    candidates = _candidates(senses, uses, settings)
    return _follow(senses, _with_odds(candidates, senses, uses))


def _candidates(senses: pl.DataFrame, uses: pl.DataFrame, settings: WorldSettings) -> pl.DataFrame:
    """Each sense and commoner `parent` that share pairs or are `listed` synonyms."""
    turned = uses.rename(dict(zip(_PAIR, reversed(_PAIR), strict=True)))
    shared = pl.concat(
        uses.join(other.select(*_PAIR, parent="number", parent_reports="reports"), on=_PAIR)
        .group_by("number", "parent")
        .agg(shared=pl.struct("reports", "parent_reports"))
        .with_columns(reversed=pl.lit(other is turned))
        for other in ([uses, turned] if settings.direction else [uses])
    )
    groups = pl.Series(
        [synonym_group(sense) if settings.sharing else None for sense in senses["sense"]], dtype=pl.Int64
    )
    listed = senses.select("number", *SIGNATURE, group=groups)
    synonyms = listed.join(listed.rename({"number": "parent"}), on=["group", *SIGNATURE]).select(
        "number", "parent", reversed=False, listed=True
    )
    both = shared.join(synonyms, on=["number", "parent", "reversed"], how="full", coalesce=True)
    traits = senses.select("number", "general", "qualifier", *SIGNATURE)
    both = both.join(traits, on="number").join(traits, left_on="parent", right_on="number", suffix="_parent")
    first, second = (pl.col(f"{name}_parent") for name in TYPES)
    parents_types = (
        pl.when("reversed").then(pl.concat_list(second, first)).otherwise(pl.concat_list(first, second))
    )
    # A general sense holds of a pair wherever a narrower one does, so sharing pairs with it shows nothing.
    comparable = pl.col("listed").is_not_null() | ~pl.col("general_parent")
    return both.filter(
        pl.col("number") > pl.col("parent"),
        pl.concat_list(TYPES) == parents_types,
        pl.col("qualifier").eq_missing(pl.col("qualifier_parent")) | pl.col("general_parent"),
        pl.col("arg2_country") == pl.col("arg2_country_parent"),
        comparable,
    ).with_columns(pl.col("listed").fill_null(False))


def _with_odds(candidates: pl.DataFrame, senses: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """The posterior odds of each candidate, against the sense's having its own relation."""
    repeated: dict[int, list[tuple[int, int]]] = {}
    tallies = (
        uses.filter(pl.col("reports") > 1).group_by("number", pl.col("reports").clip(0, MOST_REPORTS)).len()
    )
    for number, reports, pairs in tallies.sort("number", "reports").iter_rows():
        repeated.setdefault(number, []).append((reports, pairs))
    totals, predicted, observed = senses["reports"].to_list(), [], []
    for number, parent, shared in candidates.select("number", "parent", "shared").iter_rows():
        share = totals[number] / (totals[number] + totals[parent])
        # The pairs of either sense alone, with each shared pair's reports put together.
        pairs = repeated.get(number, []) + repeated.get(parent, [])
        for each in shared or ():
            pairs += [(sum(each.values()), 1), *((reports, -1) for reports in each.values())]
        predicted.append(round(sum(count * _mixed(share, reports) for reports, count in pairs), 9))
        observed.append(len(shared or ()))
    expected = pl.Series(predicted, dtype=pl.Float64).clip(1e-9).to_numpy()
    synonym, unrelated, correlated = (
        nbinom.logpmf(observed, shape, shape / (shape + mean * expected))
        for shape, mean in (SYNONYM_OVERLAP, UNRELATED_OVERLAP, CORRELATED_OVERLAP)
    )
    same = np.where(candidates["listed"], synonym, unrelated)
    prior = pl.when("listed").then(SYNONYM_ODDS).otherwise(UNRELATED_ODDS)
    return candidates.with_columns(
        odds=prior * pl.Series(same - correlated, dtype=pl.Float64).clip(None, 99).exp()
    )


def _mixed(share: float, reports: int) -> float:
    """The chance that so many reports of one fact use both of two wordings, of which one has this share."""
    reports = min(reports, MOST_REPORTS)
    return 1 - share**reports - (1 - share) ** reports


def _follow(senses: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """Give each sense that is more likely a variant than not the relation of its likeliest parent."""
    best = (
        candidates.filter(pl.col("odds").sum().over("number") > 1)
        .sort(["number", "odds", "parent", "reversed"], descending=[False, True, False, False])
        .unique("number", keep="first", maintain_order=True)
    )
    heads, roots, turned = senses["head"].to_list(), list(range(senses.height)), [False] * senses.height
    members: dict[int, list[int]] = {}
    for number, parent, is_reversed in best.select("number", "parent", "reversed").iter_rows():
        joined = members.setdefault(roots[parent], [roots[parent]])
        if not any(contrasted(heads[number], heads[other]) for other in joined):
            roots[number], turned[number] = roots[parent], turned[parent] ^ is_reversed
            joined.append(number)
    return senses.select(
        *SENSE,
        pl.col("relation_id").gather(pl.Series(roots, dtype=pl.Int64)),
        reversed=pl.Series(turned, dtype=pl.Boolean),
    )
