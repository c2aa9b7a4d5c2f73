"""The paper's Table 1 on a store of Reuters-21578, under each ranking of `next`."""

import argparse

import relgrams
from relgrams.cli.output import print_rows
from relgrams.query.neighbours import RANKINGS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store made from DATA/news/reuters21578.jsonl.gz")
    release = relgrams.open(parser.parse_args().store)
    for by in RANKINGS:
        for pattern in ("treasury bond; fall; ?", "price; fall; ?"):
            print(f"\nAfter ({pattern}), by {by}:")
            rows = release.next(pattern, by=by, k=5, top=10, level="word_any")
            print_rows(rows, as_json=False, columns=["tuple", by, "count", "arg2_values"])


if __name__ == "__main__":
    main()
