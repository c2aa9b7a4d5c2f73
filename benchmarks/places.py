"""Places on LGL (Lieberman et al. 2010), from the published tables of an ordinary run.

    python -m benchmarks.places DATA [--store DIR]

The even-numbered reports were used in tuning. The baseline takes the most populous place of each name.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl

import relgrams
from relgrams.entities.gazetteer import gazetteer, name_key

NEAR_KM = 161
EARTH_KM = 6371


def read_reports(data: Path) -> pl.DataFrame:
    return pl.read_ndjson(data / "events/lgl.jsonl.gz", infer_schema_length=None)


def labelled_places(data: Path) -> pl.DataFrame:
    places = read_reports(data).explode("places").unnest("places").drop_nulls("geonames_id")
    return places.select(
        "id",
        "text",
        tuning=pl.col("id").str.extract(r"(\d+)").cast(int) % 2 == 0,
        start=pl.col("span").list.first(),
        end=pl.col("span").list.last(),
        true_id="geonames_id",
        true_latitude="latitude",
        true_longitude="longitude",
    )


def is_right() -> pl.Expr:
    """Whether the ids are equal, or the points lie within 100 miles."""
    here, there = pl.col("latitude").radians(), pl.col("true_latitude").radians()
    apart = (pl.col("longitude") - pl.col("true_longitude")).radians()
    angle = (here.sin() * there.sin() + here.cos() * there.cos() * apart.cos()).clip(-1, 1).arccos()
    return ((pl.col("geonames_id") == pl.col("true_id")) | (EARTH_KM * angle <= NEAR_KM)).fill_null(False)


def scores(located: pl.DataFrame) -> str:
    right, resolved = located.select(is_right().sum().alias("right"), pl.col("geonames_id").count()).row(0)
    return f"{right / len(located):.1%} of {len(located):,} right; {right / resolved:.1%} of those resolved"


def matched(labelled: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """Each labelled place with the first located mention that overlaps it."""
    overlaps = (pl.col("start_right") < pl.col("end")) & (pl.col("start") < pl.col("end_right"))
    pairs = labelled.join(mentions.drop_nulls("geonames_id"), on="id").filter(overlaps).sort("start_right")
    found = pairs.unique(["id", "start"], keep="first").select(
        "id", "start", "geonames_id", "latitude", "longitude"
    )
    return labelled.join(found, on=["id", "start"], how="left")


def most_populous(mentions: pl.DataFrame) -> pl.DataFrame:
    places = gazetteer().names.join(gazetteer().places, on="geonames_id").sort("population", "geonames_id")
    largest = places.unique("key", keep="last").select("key", "geonames_id", "latitude", "longitude")
    named = mentions.filter(type="place", nested=False).select(
        "id", "start", "end", key=name_key(pl.col("text"))
    )
    return named.join(largest, on="key")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--store", type=Path, help="a store that has published LGL; by default one is built")
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = given.store or Path(scratch) / "store"
        if not given.store:
            read_reports(given.data).select("id", "date", "text").write_ndjson(
                file := Path(scratch) / "lgl.jsonl"
            )
            subprocess.run([sys.executable, "-m", "relgrams", "run", file, "--data", store], check=True)
        mentions = relgrams.open(store).sql(
            "SELECT d.source_id AS id, m.start, m.end, m.text, m.nested, "
            "e.type, e.geonames_id, e.latitude, e.longitude "
            "FROM entity_mentions m JOIN entities e ON m.entity_id = e.entity_id "
            "JOIN documents d ON m.doc_id = d.doc_id"
        )
    labelled = labelled_places(given.data).drop("text")
    for system, found in (("relgrams", mentions), ("the most populous", most_populous(mentions))):
        for half, tuning in (("held out", False), ("tuning", True)):
            print(f"{system}, {half}: {scores(matched(labelled.filter(tuning=tuning), found))}")


if __name__ == "__main__":
    main()
