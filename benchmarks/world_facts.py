"""The precision of the surest facts of the 20 commonest relations, model-labelled against their evidence.

A fact is right if its evidence says that the relation's label (or one of its alternatives) holds between those
two entities. `world_facts.tsv` has a hash of each judged fact, and 1 if it is right.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams
from relgrams.ids import content_id
from relgrams.release.tables import Tables

LABELS = Path(__file__).with_suffix(".tsv")
SURE = 0.9


def sure_facts(release: Tables) -> pl.DataFrame:
    """In the order of their hashes, which is as good as random."""
    names = release.table("entities").select("entity_id", "name")
    return (
        release.table("facts")
        .filter(pl.col("probability") >= SURE, pl.col("relation_id") < 20)
        .join(release.table("relations").select("relation_id", "label"), on="relation_id")
        .join(names.rename({"entity_id": "arg1_id", "name": "arg1"}), on="arg1_id")
        .join(names.rename({"entity_id": "arg2_id", "name": "arg2"}), on="arg2_id")
        .select("arg1", "label", "arg2", pl.col("evidence").list.first().struct.unnest())
        .join(
            release.table("sentences").select("doc_id", "sentence_no", "text"), on=["doc_id", "sentence_no"]
        )
        .with_columns(hash=content_id("arg1", "label", "arg2"))
        .sort("hash")
        .collect()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the demo's store")
    parser.add_argument("--unjudged", type=int, default=0, help="print this many of the next facts to judge")
    given = parser.parse_args()
    release = relgrams.open(given.store)
    facts = sure_facts(release).join(pl.read_csv(LABELS, separator="\t"), on="hash", how="left").sort("hash")
    sure = release.table("facts").filter(pl.col("probability") >= SURE).select(pl.len()).collect().item()
    judged = facts["right"].drop_nulls()
    print(
        f"{sure:,} facts have probability {SURE} or more; {facts.height:,} are of the 20 commonest relations."
    )
    print(f"{judged.sum()} of the {len(judged)} judged are right.")
    for fact in facts.filter(pl.col("right").is_null()).head(given.unjudged).iter_rows(named=True):
        print("{hash}\t{arg1} | {label} | {arg2}\t{text!r}".format(**fact))


if __name__ == "__main__":
    main()
