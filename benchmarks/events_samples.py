"""Random samples of a release's arguments, incidents or steps, with their sentences, for labelling.

python -m benchmarks.events_samples STORE arguments|incidents|steps [--size N] [--seed N]
"""

import argparse
from collections.abc import Iterator

import polars as pl

import relgrams
from relgrams.query.incidents import FIXED, TRAILING

SENTENCE = ["doc_id", "sentence_no"]
TOP_TEMPLATES, MOST_SENTENCES = 20, 6
SEEDS = ("?; attack; ?", "?; arrest; ?", "?; meet; ?")


def _drawn(rows: pl.DataFrame, size: int, seed: int) -> pl.DataFrame:
    print(f"{min(size, rows.height):,} of {rows.height:,} rows")
    return rows.sample(min(size, rows.height), seed=seed)


def arguments(release: relgrams.Release, size: int, seed: int) -> Iterator[str]:
    """Rows of `event_arguments` of the top templates. Are the kind of event and the role right?"""
    top = (
        release.table("templates").filter(pl.col("rank") <= TOP_TEMPLATES).select("template_id", kind="label")
    )
    rows = (
        release.table("event_arguments")
        .join(top, on="template_id")
        .join(release.table("template_slots").select("slot_id", role="label"), on="slot_id")
        .join(release.table("events").select("event_id", "trigger"), on="event_id")
        .join(release.table("sentences").select(*SENTENCE, sentence="text"), on=SENTENCE)
        .sort("event_id", "slot_id", "start")
    )
    for row in _drawn(rows.collect(), size, seed).iter_rows(named=True):
        yield "{kind} | {trigger} | {role} = {text} | {sentence}".format(**row)


def incidents(release: relgrams.Release, size: int, seed: int) -> Iterator[str]:
    """Incidents of attacks, arrests and meetings. Is every filled column right?"""
    rows = pl.concat(map(release.incidents, SEEDS), how="diagonal").unique("incident_id").sort("incident_id")
    print(
        f"With date and place: {(rows['date_from'].is_not_null() & rows['place'].is_not_null()).mean():.0%}"
    )
    drawn = _drawn(rows, size, seed)
    reports = release.table("events").join(drawn.lazy(), on="incident_id", how="semi")
    reports = reports.join(release.table("sentences").select(*SENTENCE, "text"), on=SENTENCE)
    reports = reports.join(release.table("documents").select("doc_id", "date"), on="doc_id").collect()
    dated = pl.concat_str(pl.col("date").dt.strftime("[%a %F]"), "text", separator=" ", ignore_nulls=True)
    known = pl.sum_horizontal(pl.col("date_from", "place_id").is_not_null())
    for row in drawn.iter_rows(named=True):
        filled = [
            f"{name}={row[name]}"
            for name in row
            if name not in (*TRAILING, FIXED[0]) and row[name] is not None
        ]
        told = reports.filter(incident_id=row["incident_id"]).sort(known, "event_id", descending=True)
        told = told.select(dated).to_series().unique(maintain_order=True).head(MOST_SENTENCES)
        yield " | ".join([*filled, *told])


def steps(release: relgrams.Release, size: int, seed: int) -> Iterator[str]:
    """Rows of `template_steps`. Does the first verb's event come first?"""
    for row in _drawn(release.table("template_steps").collect(), size, seed).iter_rows(named=True):
        yield "{first_verb} then {second_verb}".format(**row)


def main() -> None:
    samples = {
        "arguments": (arguments, 300),
        "incidents": (incidents, 100),
        "steps": (steps, 100),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("store")
    parser.add_argument("sample", choices=samples)
    parser.add_argument("--size", type=int)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    draw, size = samples[given.sample]
    for number, line in enumerate(draw(relgrams.open(given.store), given.size or size, given.seed)):
        print(number, " ".join(line.split()))


if __name__ == "__main__":
    main()
