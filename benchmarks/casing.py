"""Restored case against the 100 MUC-4 documents that exist both in capitals and in ordinary case.

    python -m benchmarks.casing DATA

The rules were developed on the even-numbered documents, so this scores the odd ones.
"""

import argparse
from pathlib import Path

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.extraction.stages import extract_rules


def words(parses: pl.DataFrame) -> set[tuple[str, int, str]]:
    tokens = parses.select("text_id", pl.col("offsets") + pl.col("start"), "words").explode(
        "offsets", "words"
    )
    return set(tokens.filter(pl.col("words").str.contains(r"^\pL")).rows())


def found(parses: pl.DataFrame, table: str, middle: str) -> set[tuple[str, ...]]:
    rows = extract_rules(parses.lazy())[table].lazy().collect()
    return set(rows.select("text_id", pl.col("arg1", middle, "arg2").str.to_lowercase()).rows())


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    columns = dict.fromkeys(("id", "text", "text_mixed_case"), pl.String)
    docs = pl.read_ndjson(options.parse_args().data / "muc4/docs.jsonl.gz", schema=columns).drop_nulls()[1::2]
    restored, ordinary = (
        annotate(docs.select(text_id="id", text=column), ModelSettings())
        for column in ("text", "text_mixed_case")
    )
    print(f"{len(words(restored) & words(ordinary)) / len(words(ordinary)):.1%} of the words get their case")
    for what, table, middle in (("tuples", "clauses", "rel"), ("pairs of names", "propositions", "phrase")):
        ours, theirs = found(restored, table, middle), found(ordinary, table, middle)
        print(
            f"F1 {200 * len(ours & theirs) / (len(ours) + len(theirs)):.1f} against the ordinary text's {what}"
        )


if __name__ == "__main__":
    main()
