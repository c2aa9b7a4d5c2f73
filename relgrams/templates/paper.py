"""The Rel-graph and its templates as section 3 of the Rel-grams paper (Balasubramanian et al. 2012) has them.

The paper prints its PMI on raw counts, where it is always negative; here it is on probabilities.
"""

import polars as pl

from relgrams.grams.levels import PARTS, TYPED_PARTS, generalize
from relgrams.grams.windows import count_pairs
from relgrams.templates.listing import ranked_templates
from relgrams.templates.members import template_ids
from relgrams.templates.predicates import PREDICATE
from relgrams.templates.settings import GraphSettings, MemberSettings

LEVELS = ("word_any", "any_word")


def edges_of(extractions: pl.LazyFrame, settings: GraphSettings) -> pl.DataFrame:
    """Edges between the forms `(arg1; rel; ?)` and `(?; rel; arg2)`, where their PMI is positive.

    With N counted tuples, p(a) = #a / N and p(a, b) = (#(a, b, window) + #(b, a, window)) / N. The weight is
    log(p(a, b) / (p(a) p(b))) / -log max(p(a), p(b)).
    """
    window, min_count = settings.paper_window, settings.paper_min_count
    counted = extractions.drop_nulls("position").select("doc_id", "position", *TYPED_PARTS).collect()
    forms = generalize(counted, LEVELS).filter(pl.col("arg2").ne_missing(""))
    shares = forms.group_by("tuple_id").agg(p=pl.len() / counted.height, count=pl.len())
    # An occurrence is counted once with a follower, and with `window` forerunners at most.
    possible = shares.filter(pl.col("count") * (window + 1) >= min_count).drop("count")
    ids = pl.col("first_id", "second_id")
    joint, first, second = pl.col("count") / counted.height, pl.col("p"), pl.col("p_right")
    return (
        count_pairs(forms.join(possible, on="tuple_id", how="semi"), window)
        .lazy()
        .filter(pl.col("first_id") != pl.col("second_id"))
        .group_by(ids)
        .agg(pl.max("count"))
        .group_by(first_id=pl.min_horizontal(ids), second_id=pl.max_horizontal(ids))
        .agg(pl.sum("count"))
        .filter(pl.col("count") >= min_count)
        .join(possible.lazy(), left_on="first_id", right_on="tuple_id")
        .join(possible.lazy(), left_on="second_id", right_on="tuple_id")
        .select(
            ids, "count", weight=(joint / (first * second)).log() / -pl.max_horizontal(first, second).log()
        )
        .filter(pl.col("weight") > 0, pl.col("weight").is_finite())
        .collect()
    )


def templates_of(
    members: pl.DataFrame,
    extractions: pl.LazyFrame,
    clauses: pl.DataFrame,
    senses: pl.DataFrame,
    settings: MemberSettings,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The templates, their tuples in order, and the senses that they hold.

    The paper fills no templates. So that they can be filled, a sense goes to the one whose tuples state it most.
    """
    members = members.sort("cluster_id", "rank")
    hubs = members.select(pl.first("tuple_id").over("cluster_id").cast(pl.String)).to_series()
    members = members.with_columns(template_ids(hubs))
    counted = extractions.drop_nulls("position").select(
        *PREDICATE, "sentence_no", "story", "time", *TYPED_PARTS
    )
    occurrences = (
        generalize(counted.collect(), LEVELS).join(members, on="tuple_id").with_columns(member="rel")
    )
    tuples = members.join(
        occurrences.select("tuple_id", *PARTS).unique(), on="tuple_id", maintain_order="left"
    )
    label = pl.concat_str(PARTS, separator=" ", ignore_nulls=True)
    labelled = tuples.with_columns(label=label)
    templates = ranked_templates(labelled, occurrences).filter(pl.col("stories") >= settings.min_stories)
    holders = (
        occurrences.join(templates, on="template_id", how="semi")
        .join(clauses.select(*PREDICATE, "sense"), on=PREDICATE)
        .group_by("sense", "template_id")
        .len()
        .sort("len", "template_id")
        .unique("sense", keep="last")
    )
    held = senses.join(holders.drop("len"), on="sense", how="left", maintain_order="left").with_columns(
        weight=0.0
    )
    return templates, tuples.join(templates, on="template_id", how="semi", maintain_order="left"), held
