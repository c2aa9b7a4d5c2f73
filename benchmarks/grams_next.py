"""Print the top ten of `next` for random queries, to be labelled; or, with --fit, fit its weights to labels.

`grams_next.tsv` says, for the ids of a pattern and of a neighbour, whether the neighbour is an event that a reader
would see as closely related to the pattern. It is model-labelled, for patterns of the demo corpus and of AllSides.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams
from benchmarks.events_fit import examples
from benchmarks.templates_fit import refit
from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.grams.levels import in_words
from relgrams.grams.paper import DELTA
from relgrams.query.neighbours import NextQuery, surroundings
from relgrams.query.relevance import RELATED
from relgrams.release.tables import rows_of

QUERY_DOCUMENTS = 10


def draw(release: relgrams.Release, size: int, seed: int) -> pl.Series:
    """Patterns (noun; verb; ?) and (?; verb; noun) of events, drawn evenly from those that `QUERY_DOCUMENTS` hold."""
    dull = [*SPEECH_VERBS, *STATE_VERBS, *LIGHT_VERBS]
    events = (
        release.table("extractions")
        .drop_nulls("position")
        .filter(~pl.col("negated"), ~pl.col("verb").is_in(dull))
    )
    subjects = events.filter(arg1_kind="noun").select(
        "doc_id", pattern=pl.format("({}; {}; ?)", "arg1", "rel")
    )
    objects = events.filter(arg2_kind="noun").select(
        "doc_id", pattern=pl.format("(?; {}; {})", "rel", "arg2")
    )
    held = pl.concat([subjects, objects]).group_by("pattern").agg(pl.n_unique("doc_id"))
    patterns = held.filter(pl.col("doc_id") >= QUERY_DOCUMENTS).collect()["pattern"]
    return patterns.sort().sample(min(size, len(patterns)), seed=seed)


def labelled(release: relgrams.Release) -> pl.DataFrame:
    """The features of the labelled neighbours that this release has."""
    labels = pl.read_csv(Path(__file__).with_suffix(".tsv"), separator="\t")
    patterns = rows_of(release.table("tuples"), labels["pattern_id"].alias("tuple_id"))
    described = []
    for pattern_id, text in patterns.select("tuple_id", in_words()).collect().rows():
        query = NextQuery(text, "after", "relevance", 10, 10, None, False, False, False, DELTA)
        found = surroundings(release, query).relevance_features()
        rows = found.join(labels.filter(pattern_id=pattern_id), on="tuple_id")
        described.append(examples(RELATED, rows, right=pl.col("related") == 1, fold=pl.col("pattern_id")))
    return pl.concat(described)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="+")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--write", action="store_true", help="with --fit, replace the product's weights")
    parser.add_argument("--queries", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--by", default="relevance")
    options = parser.parse_args()
    releases = map(relgrams.open, options.stores)
    if options.fit:
        refit(RELATED, pl.concat(map(labelled, releases)), write=options.write)
        return
    for release in releases:
        for pattern in draw(release, options.queries, options.seed):
            print(
                f"{pattern}:",
                *release.next(pattern, by=options.by, top=10, examples=False)["tuple"],
                flush=True,
            )


if __name__ == "__main__":
    main()
