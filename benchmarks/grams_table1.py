"""The paper's Table 1 on a store of Reuters-21578, and the precision of 20 queries' top predictions.

The queries were drawn at random from the tuples (noun; relation; ?) that 20 articles or more hold, less those of
reporting and light verbs. `grams_labels.tsv` is model-labelled by the paper's test: 1 for a close semantic relation to
the query. Forms of the query's own verb would pass that test for nothing, so they are left out.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams
from relgrams.cli.output import print_rows
from relgrams.grams.levels import in_words
from relgrams.query.neighbours import RANKINGS

LABELS = Path(__file__).with_name("grams_labels.tsv")


def verb(rel: pl.Expr) -> pl.Expr:
    return rel.str.extract(r"^(?:not )?(?:be )?(\S+)")


def predictions(release: relgrams.Release, pattern: str, by: str) -> pl.DataFrame:
    """The top ten by P_5, or by association within 5."""
    rows = release.next(pattern, by=by, k=5, top=50, level="word_any")
    return rows.filter(verb(pl.col("rel")) != verb(pl.col("given").str.split("; ").list.get(1))).head(10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store made from DATA/news/reuters21578.jsonl.gz")
    release = relgrams.open(parser.parse_args().store)
    labels = pl.read_csv(LABELS, separator="\t", quote_char=None)
    asked = release.table("tuples").filter(pl.col("tuple_id").is_in(labels["given_id"].to_list()))
    queries = asked.select("tuple_id", tuple=in_words()).collect()
    for by in RANKINGS:
        for pattern in ("treasury bond; fall; ?", "price; fall; ?"):
            rows = predictions(release, pattern, by)
            print(f"\nAfter {rows['given'][0]}, which occurs {rows['given_count'][0]} times, by {by}:")
            print_rows(rows, as_json=False, columns=["tuple", by, "count", "arg2_values"])
        predicted = pl.concat(
            predictions(release, query, by).with_columns(given_id=pl.lit(given_id, pl.Int64))
            for given_id, query in queries.iter_rows()
        )
        related = predicted.join(labels, on=["given_id", "tuple_id"], how="left")["related"]
        print(
            f"By {by}: precision {related.mean():.2f} over {related.count()} labelled predictions (the paper: 0.96); "
            f"{related.null_count()} have no label."
        )


if __name__ == "__main__":
    main()
