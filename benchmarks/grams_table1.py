"""The paper's Table 1 on a store of Reuters-21578, and the precision of 20 queries' top predictions.

The queries were drawn at random from the tuples (noun; relation; ?) that 30 articles or more hold. The labels in
`grams_labels.tsv` are model-labelled, by the paper's test: 1 for a close semantic relation to the query.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams
from relgrams.cli.output import print_rows
from relgrams.grams.neighbours import RANKINGS

LABELS = Path(__file__).with_name("grams_labels.tsv")
OPTIONS = {"k": 5, "top": 10, "level": "word_any"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store made from DATA/news/reuters21578.jsonl.gz")
    release = relgrams.open(parser.parse_args().store)
    labels = pl.read_csv(LABELS, separator="\t", quote_char=None)
    for by in RANKINGS:
        for pattern in ("treasury bond; fall; ?", "price; fall; ?"):
            rows = release.next(pattern, by=by, **OPTIONS)
            print(f"\nAfter {rows['given'][0]}, which occurs {rows['given_count'][0]} times, by {by}:")
            print_rows(rows, as_json=False, columns=["tuple", by, "count", "arg2_values"])
        queries = labels["given"].unique(maintain_order=True)
        predicted = pl.concat(release.next(query, by=by, **OPTIONS) for query in queries)
        related = predicted.join(labels, on=["given", "tuple"], how="left")["related"]
        print(
            f"By {by}: precision {related.mean():.2f} over {related.count()} labelled predictions (the paper: 0.96); "
            f"{related.null_count()} have no label."
        )


if __name__ == "__main__":
    main()
