"""The top templates' support and overlap, recounted from `extractions`.

python -m benchmarks.templates_support STORE [--sample 300]
"""

import argparse
from itertools import combinations

import polars as pl

import relgrams
from relgrams.grams.levels import TYPED_PARTS, generalize

TOP = 50
ARTICLES = 10


def report(release: relgrams.Release, sample: int) -> None:
    top = release.templates(top=TOP)
    members = release.table("template_tuples").collect().join(top, on="template_id", how="semi")

    counted = release.table("extractions").drop_nulls("position").select("doc_id", *TYPED_PARTS).collect()
    support = (
        generalize(counted, ("any_any", "word_any", "any_word"))
        .join(members, on="tuple_id")
        .group_by("template_id", "doc_id")
        .agg(pl.col("rel").n_unique())
        .filter(pl.col("rel") > 1)
        .group_by("template_id")
        .len()["len"]
    )
    sets = [set(ids) for ids in members.group_by("template_id").agg("tuple_id")["tuple_id"].to_list()]
    overlap = max((len(a & b) / min(len(a), len(b)) for a, b in combinations(sets, 2)), default=0)
    print(
        f"{(support >= ARTICLES).sum()} of {top.height} have {ARTICLES} articles that hold two of their relations"
    )
    print(
        f"The fewest is {min(support, default=0)}. The most that two share is {overlap:.0%}. Tuples: {members.height:,}"
    )
    drawn = members.sample(min(sample, members.height), seed=0).group_by("template_id").agg("tuple")
    for rank, label, tuples in (
        top.join(drawn, on="template_id").sort("rank").select("rank", "label", "tuple").rows()
    ):
        print(f"{rank}. {label}: {' '.join(tuples)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("store")
    parser.add_argument("--sample", type=int, default=0, help="tuples to list, for labelling on or off topic")
    given = parser.parse_args()
    report(relgrams.open(given.store), given.sample)


if __name__ == "__main__":
    main()
