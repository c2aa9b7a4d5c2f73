"""How many of a release's 300 most mentioned entities are wrongly merged, and how many are split or cut.

The verdicts are model-labelled, on Wikinews, from each entity's names and the other entities
whose names share a word with it; `--show` prints those of the entities that have no verdict yet.
`entity_linking.tsv` has, for each judged entity, its id and `right`, `merged` (a twentieth or more of its mentions
are something else's) or `split` (other entities have a twentieth or more of its mentions, or its name is cut).

The baseline is one entity for each name as written. It is split wherever an entity judged right has a second
name with a twentieth of its mentions.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams
from relgrams.english.folding import fold
from relgrams.english.proper import is_common

LABELS = Path(__file__).with_suffix(".tsv")
TOP = 300
LEAST_SHARE = 0.05


def show(top: pl.DataFrame, entities: pl.DataFrame, mentions: pl.DataFrame, sentences: int) -> None:
    words = pl.col("name").map_elements(lambda name: fold(name).split(), return_dtype=pl.List(pl.String))
    by_word = entities.with_columns(word=words).explode("word")
    for entity in top.iter_rows(named=True):
        own = mentions.filter(entity_id=entity["entity_id"])
        names = own["text"].value_counts().sort("count", "text", descending=True).head(8)
        shared = [
            word
            for word in fold(entity["name"]).split()
            if not is_common(word) or word == fold(entity["name"]).split()[-1]
        ]
        others = by_word.filter(pl.col("word").is_in(shared), pl.col("entity_id") != entity["entity_id"])
        others = others.unique("entity_id").group_by("name").agg(pl.col("mentions").sum())
        others = others.filter(pl.col("mentions") >= LEAST_SHARE * entity["mentions"] / 2).sort(
            "mentions", "name", descending=True
        )
        print(entity["entity_id"], entity["name"], entity["country"] or entity["type"], sep="\t", end="\t")
        print(*(f"{name} {count}" for name, count in names.rows()), sep=", ", end="\tnot: ")
        print(*(f"{name} {count}" for name, count in others.head(4).rows()), sep=", ")
        for sentence in own.sort("doc_id", "start")["context"].sample(min(sentences, own.height), seed=0):
            print("   ", " ".join(sentence.split()))


def report(judged: pl.DataFrame, mentions: pl.DataFrame) -> None:
    for verdict in ("merged", "split"):
        count = judged.filter(verdict=verdict).height
        print(f"{verdict}: {count} of {judged.height} ({count / judged.height:.1%})")
    names = mentions.join(judged.filter(verdict="right"), on="entity_id").group_by("entity_id", "text").len()
    common = names.filter(pl.col("len") >= LEAST_SHARE * pl.col("len").sum().over("entity_id"))
    split = common.filter(pl.len().over("entity_id") > 1)["entity_id"].n_unique()
    split += judged.filter(verdict="split").height
    print(f"split, with one entity for each name as written: {split / judged.height:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--show", type=int, metavar="SENTENCES", help="print each unjudged entity")
    options = parser.parse_args()
    release = relgrams.open(options.store)
    entities = release.table("entities").collect()
    before = (pl.col("start") - pl.col("start_right") - 50).clip(0)
    mentions = (
        release.table("entity_mentions")
        .join(release.table("sentences"), on=["doc_id", "sentence_no"])
        .select("doc_id", "start", "text", "entity_id", context=pl.col("text_right").str.slice(before, 110))
        .collect()
    )
    labels = pl.read_csv(LABELS, separator="\t", schema={"entity_id": pl.Int64, "verdict": pl.String})
    top = entities.sort("mentions", "entity_id", descending=True).head(TOP)
    top = top.join(labels, on="entity_id", how="left", maintain_order="left")
    unjudged = top.filter(pl.col("verdict").is_null())
    if options.show is not None:
        show(unjudged, entities, mentions, options.show)
    print(f"{unjudged.height} of the top {top.height} have no verdict")
    if unjudged.height < top.height:
        report(top.drop_nulls("verdict"), mentions)


if __name__ == "__main__":
    main()
