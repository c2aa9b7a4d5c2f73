"""How many quotations have a speaker, and how many of a model-labelled sample have the right one.

python -m benchmarks.speakers STORE [--show]

The sample is the 200 rows of `quotes` with the highest hashes. `speakers.tsv` holds, for each speaker that was
labelled, a hash of the quotation and that speaker, and the verdict. `--show` prints those that have none yet.
"""

import argparse
import hashlib
from pathlib import Path

import polars as pl

import relgrams

SAMPLE = 200
LABELS = Path(__file__).with_suffix(".tsv")
CONTEXT = 3
"""The sentences shown before a quotation."""


def digest(*columns: str) -> pl.Expr:
    joined = pl.concat_str(columns, separator="\t", ignore_nulls=True)
    return joined.map_elements(lambda text: hashlib.sha256(text.encode()).hexdigest()[:12], pl.String)


def show(quotes: pl.DataFrame, sentences: pl.DataFrame) -> None:
    for quote in quotes.iter_rows(named=True):
        around = sentences.filter(
            pl.col("doc_id") == quote["doc_id"],
            pl.col("sentence_no") >= quote["sentence_no"] - CONTEXT,
            pl.col("start") <= quote["end"],
        )
        print(quote["key"], quote["speaker"], quote["text"][:30], " ".join(around["text"]), sep="\t")


def report(name: str, given: pl.Expr, quotes: pl.DataFrame, sample: pl.DataFrame) -> None:
    labelled = sample.filter(given).drop_nulls("right")
    share = quotes.select(given.mean()).item()
    print(
        f"{name:<22}given {share:.1%} of {quotes.height:,}; in the sample {sample.filter(given).height}, "
        f"of which {labelled.height} are labelled and {labelled['right'].sum()} right"
    )


def nearest_person(sample: pl.DataFrame, mentions: pl.LazyFrame) -> None:
    """The baseline: the person named nearest to the quotation, scored where a right speaker is known."""
    known = sample.filter("right").drop_nulls("speaker_id")
    people = mentions.filter(type="person").select("doc_id", "entity_id", at="start").collect()
    gap = pl.max_horizontal(pl.col("start") - pl.col("at"), pl.col("at") - pl.col("end"))
    outside = known.join(people, on="doc_id").filter(gap >= 0).sort(gap, "at")
    same = outside.unique(["doc_id", "quote_no"], keep="first").filter(speaker_id=pl.col("entity_id"))
    print(f"{'the nearest person':<22}right for {same.height} of the {known.height} whose speaker is known")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    release = relgrams.open(options.store)
    quotes = (
        release.table("quotes").collect().with_columns(speaker=pl.coalesce("speaker_name", "attribution"))
    )
    drawn = quotes.sort(digest("text"), "doc_id", "quote_no").tail(SAMPLE)
    labels = pl.read_csv(LABELS, separator="\t", schema={"key": pl.String, "right": pl.Boolean})
    sample = drawn.with_columns(key=digest("text", "speaker")).join(labels, on="key", how="left")
    if options.show:
        unlabelled = sample.drop_nulls("speaker").filter(pl.col("right").is_null())
        show(unlabelled, release.table("sentences").sort("doc_id", "sentence_no").collect())
    report("an entity", pl.col("speaker_id").is_not_null(), quotes, sample)
    described = pl.col("speaker_id").is_not_null() | ~pl.col("attribution").is_in(["he", "she", "it", "they"])
    report("or a description", described.fill_null(value=False), quotes, sample)
    nearest_person(sample, release.table("entity_mentions"))


if __name__ == "__main__":
    main()
