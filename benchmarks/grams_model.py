"""Test a release's language model on articles from another source: coherence, order and held-out tuples."""

import argparse

import numpy as np
import polars as pl
from scipy.stats import kendalltau

import relgrams
from relgrams.entities.texts import read_texts
from relgrams.grams.counts import Counts
from relgrams.grams.fitting import pseudo_documents
from relgrams.grams.levels import TYPED_PARTS, with_ids
from relgrams.grams.prediction import CACHED_TUPLES, Evidence, Weights, mix
from relgrams.grams.scoring import MODELS, PASSAGE_SENTENCES, LanguageModel
from relgrams.reading.records import read_articles
from relgrams.release.tables import rows_of
from relgrams.settings import load_settings

Read = tuple[pl.DataFrame, pl.DataFrame]
"""Sentences and extractions."""

FEWEST_SENTENCES = 5
TOP = 50


def as_texts(sentences: pl.DataFrame) -> pl.Series:
    return sentences.group_by("passage", maintain_order=True).agg(pl.col("text").str.join("\n\n"))["text"]


def report_coherence(counts: Counts, real: Read, pooled: Read, shuffled: Read) -> None:
    for name in MODELS:
        own, pseudo, mixed = (LanguageModel(counts, name).score(*read) for read in (real, pooled, shuffled))
        for measure in ("coherence", "log_likelihood")[: 2 if name == "fitted" else 1]:
            wins = [(own[measure] > other[measure]).fill_null(False).mean() for other in (pseudo, mixed)]
            print(f"{name} {measure}: beats a pseudo-document {wins[0]:.1%}, a shuffle {wins[1]:.1%}")
        ratio = own["log_likelihood"].exp().mean() / pseudo["log_likelihood"].exp().mean()
        print(f"{name}: likelihood ratio {ratio:.2f}")


def report_order(model: LanguageModel, shuffled: Read, truth: pl.DataFrame, articles: int) -> None:
    """Kendall's tau, where the shuffled text was split into the very sentences that made it."""
    taus, openings = [], []
    for given, known in zip(shuffled[0].partition_by("doc_id"), truth.partition_by("passage"), strict=True):
        if len(taus) < articles and given.height <= PASSAGE_SENTENCES and given["text"].equals(known["text"]):
            places = known["sentence_no"].gather(model.order(given, shuffled[1]))
            taus.append(kendalltau(places, range(len(places))).statistic)
            openings.append(places[0] == 0)
    print(
        f"order, {len(taus)} articles: tau {np.mean(taus):.2f}, first sentence right {np.mean(openings):.0%}"
    )


def report_intruders(model: LanguageModel, real: Read) -> None:
    """Put one sentence of each article into the middle of the next, and see whether it is the least expected."""
    middles = real[0].group_by("doc_id", maintain_order=True).agg(middle=pl.len().cast(pl.Int32) // 2)
    moves = middles.with_columns(
        host=pl.col("doc_id").shift(-1), place=pl.col("middle").shift(-1)
    ).drop_nulls()
    sentences, tuples = (
        pl.concat(
            [
                rows.with_columns(pl.col("sentence_no") * 2),
                rows.join(
                    moves,
                    left_on=["doc_id", "sentence_no"],
                    right_on=["doc_id", "middle"],
                    maintain_order="left",
                )
                .with_columns(doc_id="host", sentence_no=2 * pl.col("place") + 1)
                .select(rows.columns),
            ]
        ).sort("doc_id", "sentence_no", maintain_order=True)
        for rows in (real[0], real[1].drop_nulls("position"))
    )
    scores = model.score(sentences, tuples.with_columns(position=pl.int_range(pl.len()).over("doc_id")))
    planted = pl.col("least_expected").list.eval(pl.element().struct.field("sentence_no") % 2 == 1)
    first, listed = scores.select(first=planted.list.first().mean(), listed=planted.list.any().mean()).row(0)
    print(f"a planted sentence is the least expected {first:.0%}, and among the three least {listed:.0%}")


def candidates_for(counts: Counts, tuples: pl.DataFrame, contexts: pl.DataFrame) -> pl.DataFrame:
    """Guesses made without seeing the answer: common tuples, earlier ones, and earlier arguments' likely tuples."""
    corpus = counts.table("extractions").drop_nulls("position").group_by(TYPED_PARTS).len().collect()
    corpus = corpus.sort("len", *TYPED_PARTS, descending=True)
    earlier = contexts.join(tuples, on="doc_id").filter(
        (pl.col("context") - pl.col("row")).is_between(1, CACHED_TUPLES)
    )
    names = pl.concat(
        earlier.select("context", "row", arg1=arg, arg1_type=f"{arg}_type") for arg in ("arg1", "arg2")
    )
    recent = names.filter(pl.col("arg1") != "").sort("row", descending=True, maintain_order=True).drop("row")
    recent = (
        recent.unique(["context", "arg1"], keep="first", maintain_order=True).group_by("context").head(12)
    )
    endings = corpus.group_by("rel", "arg2").agg(pl.sum("len"), pl.first("arg2_type"))
    relations = (
        endings.sort("len", "rel", "arg2", descending=True).group_by("rel", maintain_order=True).head(1)
    )
    pools = [
        contexts.join(corpus.head(200), how="cross"),
        earlier,
        recent.join(relations.head(40), how="cross"),
        recent.join(corpus.group_by("arg1").head(20).drop("arg1_type"), on="arg1"),
    ]
    guesses = pl.concat(pool.select("context", *TYPED_PARTS) for pool in pools)
    return guesses.sort(pl.all())


def probability_at(level: str, evidence: Evidence, weights: Weights) -> pl.Series:
    """Of the whole tuple or, at the level `word_any`, of its `arg1` and `rel`."""
    if level == "concrete":
        return evidence.probability(weights)
    parts = mix(evidence.factors["arg1"], weights["arg1"]) * mix(evidence.factors["rel"], weights["rel"])
    return weights["tuple"]["parts"] * parts + weights["tuple"]["word_any_grams"] * evidence.grams["word_any"]


def report_recall(model: LanguageModel, extractions: pl.DataFrame, tests: int) -> None:
    counts, levels = model.counts, ("concrete", "word_any")
    tuples = (
        with_ids(extractions.drop_nulls("position"), levels).with_row_index("row").cast({"row": pl.Int64})
    )
    later = tuples.filter(pl.col("position") > 0).rename({"row": "context"})
    held = later.sample(min(tests, later.height), seed=0)
    candidates = with_ids(candidates_for(counts, tuples, held.select("context", "doc_id")), levels)
    evidence = Evidence(counts, tuples, candidates)
    for level in levels:
        scored = candidates.with_columns(score=probability_at(level, evidence, model.weights))
        best = scored.group_by("context", level).agg(pl.max("score")).sort("score", level, descending=True)
        found = held.join(best.group_by("context").head(TOP), on=["context", level], how="semi").height
        of_level = counts.table("unigrams").filter(level=level)
        commonest = of_level.top_k(TOP, by=["count", "tuple_id"]).collect()["tuple_id"].alias(level)
        baseline = rows_of(held.lazy(), commonest).collect().height
        print(
            f"recall at {TOP}, {level}, {held.height} tuples: {found / held.height:.1%} "
            f"against the unigrams' {baseline / held.height:.1%}, {found / max(baseline, 1):.1f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store whose corpus does not hold the articles")
    parser.add_argument("news", help="the articles, such as DATA/news/wikinews_2004_2018.jsonl.gz")
    parser.add_argument("--articles", type=int, default=400)
    parser.add_argument("--orderings", type=int, default=100)
    parser.add_argument("--tuples", type=int, default=2000)
    options = parser.parse_args()
    release, settings, random = relgrams.open(options.store), load_settings(), np.random.default_rng(0)
    counts = Counts(release)

    texts = read_articles([options.news], settings.reading)["text"].unique(maintain_order=True)
    texts = texts.filter(texts.str.count_matches(r"[a-zA-Z]{2}[.!?]\W") >= FEWEST_SENTENCES).shuffle(seed=0)
    sentences, extractions, *_ = read_texts(texts.head(options.articles * 11 // 10), settings.models)
    long_enough = sentences.filter(pl.len().over("doc_id") >= FEWEST_SENTENCES)["doc_id"]
    chosen = long_enough.unique(maintain_order=True).head(options.articles)
    real = tuple(rows_of(rows.lazy(), chosen).collect() for rows in (sentences, extractions))
    print(f"{len(chosen)} articles of {real[0].height / len(chosen):.0f} sentences on average")

    # Spoilt documents are read afresh, so that no resolved pronoun gives the real order away.
    passages = real[0].with_columns(passage="doc_id")
    mixed = passages[np.lexsort((random.random(passages.height), passages["passage"].rle_id()))]
    pooled, shuffled = (
        read_texts(as_texts(rows), settings.models)[:2]
        for rows in (pseudo_documents(passages, random), mixed)
    )
    report_coherence(counts, real, pooled, shuffled)
    model = LanguageModel(counts)
    report_order(model, shuffled, mixed, options.orderings)
    report_intruders(model, real)
    report_recall(model, real[1], options.tuples)


if __name__ == "__main__":
    main()
