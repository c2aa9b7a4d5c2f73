"""Print the top ten of `next` for random queries, to be labelled; or, with --fit, fit its weights to the demo's labels.

`grams_next.tsv` says, for the ids of a pattern and of a neighbour, whether the neighbour is an event that a reader
would see as closely related to the pattern. It is model-labelled.
"""

import argparse
from pathlib import Path

import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import relgrams
from relgrams.english.verb_classes import LIGHT_VERBS, SPEECH_VERBS, STATE_VERBS
from relgrams.grams.levels import in_words
from relgrams.grams.paper import DELTA
from relgrams.query.neighbours import MIN_RELEVANCE, NextQuery, surroundings
from relgrams.query.relevance import WEIGHTS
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


def fit(release: relgrams.Release) -> None:
    labels = pl.read_csv(Path(__file__).with_suffix(".tsv"), separator="\t")
    patterns = rows_of(release.table("tuples"), labels["pattern_id"].alias("tuple_id"))
    described = []
    for pattern_id, text in patterns.select("tuple_id", in_words()).collect().rows():
        query = NextQuery(text, "after", "relevance", 10, 10, None, False, False, False, DELTA)
        found = surroundings(release, query).relevance_features()
        described.append(found.join(labels.filter(pattern_id=pattern_id), on="tuple_id"))
    rows = pl.concat(described).sort("pattern_id", "tuple_id")
    given, related = rows.select(pl.col(WEIGHTS).cast(pl.Float64)).to_numpy(), rows["related"].to_numpy()
    model = LogisticRegression(C=30, fit_intercept=False, max_iter=1000)
    held_out = cross_val_predict(
        model, given, related, groups=rows["pattern_id"].to_numpy(), cv=GroupKFold(5), method="predict_proba"
    )
    listed = held_out[:, 1] >= MIN_RELEVANCE
    print(
        f"Of {rows.height:,} rows, {listed.sum()} would be listed; {related[listed].mean():.2f} of those are related."
    )
    print(dict(zip(WEIGHTS, model.fit(given, related).coef_[0].round(2).tolist(), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--queries", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--by", default="relevance")
    options = parser.parse_args()
    release = relgrams.open(options.store)
    if options.fit:
        fit(release)
        return
    for pattern in draw(release, options.queries, options.seed):
        print(
            f"{pattern}:", *release.next(pattern, by=options.by, top=10, examples=False)["tuple"], flush=True
        )


if __name__ == "__main__":
    main()
