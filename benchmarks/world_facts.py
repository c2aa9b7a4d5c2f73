"""How many published facts are right, by band of probability, and how many implied ones.

A fact is right if a reader who sees only its statement learns something that its first sentence says: both names
whole, the direction, the qualifiers, nothing missing. An implied fact is right if it follows from its premises'
sentences. `world_facts.tsv` has a hash of each model-labelled statement, and 1 if it is right. Facts are labelled in
the order of their hashes, which is as good as random. Labels made on another store also match some of this one's
facts, unevenly, so the even sample is the first facts, up to one that has no label.
"""

import argparse
from pathlib import Path

import polars as pl
from sklearn.metrics import log_loss

import relgrams
from benchmarks.world_relations import Table
from relgrams.ids import content_id

LABELS = Path(__file__).with_suffix(".tsv")
BANDS = {"0.9 to 1": (0.9, 1.1), "0.7 to 0.9": (0.7, 0.9), "0.5 to 0.7": (0.5, 0.7)}


def samples(table: Table) -> dict[str, pl.DataFrame]:
    """Each band's facts and the implied ones, with `hash`, `probability`, `statement` and the `text` behind it."""
    facts = (
        table("facts")
        .select("fact_id", "statement", "probability", pl.col("evidence").list.first().struct.unnest())
        .join(table("sentences").select("doc_id", "sentence_no", "text"), on=["doc_id", "sentence_no"])
        .collect()
    )
    implied = (
        table("implied_facts")
        .collect()
        .explode("premises")
        .join(facts.select("text", premises="fact_id"), on="premises")
        .group_by("fact_id", "statement", "probability")
        .agg(pl.col("text").sort().str.join(" | "))
    )
    bands = {
        name: facts.filter(pl.col("probability").is_between(*ends, closed="left"))
        for name, ends in BANDS.items()
    }
    return {
        name: rows.with_columns(hash=content_id("statement")).sort("hash")
        for name, rows in (bands | {"implied": implied}).items()
    }


def report(table: Table, unlabelled: int = 0) -> None:
    labels = pl.read_csv(LABELS, separator="\t", schema={"hash": pl.Int64, "right": pl.Int8})
    stated = (
        table("facts").select("probability", hash=content_id("statement")).collect().join(labels, on="hash")
    )
    if stated["right"].n_unique() > 1:
        print(
            f"log loss of {stated.height} labelled facts: {log_loss(stated['right'], stated['probability']):.4f}"
        )
    for name, rows in samples(table).items():
        rows = rows.join(labels, on="hash", how="left", maintain_order="left")
        known = rows.drop_nulls("right")
        mean = known.select(pl.col("probability").mean().round(2)).item()
        tally = f"{known['right'].sum()} right of {known.height} labelled"
        first = rows.filter(pl.col("right").is_null().cum_sum() == 0)
        even = f"{first['right'].sum()} right of the first {first.height}"
        print(f"{name}: {rows.height:,} facts; {even}; {tally}, mean probability {mean}")
        for row in rows.filter(pl.col("right").is_null()).head(unlabelled).iter_rows(named=True):
            print("{hash}\t{statement}\t{text!r}".format(**row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--unlabelled", type=int, default=0, help="print this many of each band's next facts")
    given = parser.parse_args()
    report(relgrams.open(given.store).table, given.unlabelled)


if __name__ == "__main__":
    main()
