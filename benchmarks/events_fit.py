"""Fit the logistic models of events, roles, links and cells to the model-labelled rows of `events_labels/`.

    python -m benchmarks.events_fit STORE... [--data DATA] [--write]

The rows are from the demo corpus, AllSides, ECB+ and MUC-4's `dev`; each store gives those of its own texts. With
`--data`, ECB+'s own chains label more links. An argument's verdict is `right`, `role` (the event is right but the
filler is not) or `event` (the sentence tells of no such event). Each model's rows rest on the models before it, so
after a change of features, run it until the losses hold still.
"""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold, cross_val_predict

import relgrams
from benchmarks.events_ecbplus import read_mentions
from relgrams.english.word_vectors import form_vectors
from relgrams.templates import logistic
from relgrams.templates.accounts import Article, accounts_of
from relgrams.templates.candidates import Fitted, candidates
from relgrams.templates.cells import CELL, cells_of
from relgrams.templates.comparisons import paired
from relgrams.templates.events import events_of
from relgrams.templates.linking import ACROSS_ARTICLES, numbered_reports, pairs_across_articles
from relgrams.templates.logistic import DIMENSIONS, NUMBERS, Model, Weights
from relgrams.templates.predicates import PREDICATE, Predicates
from relgrams.templates.probability import EVENT, ROLE
from relgrams.templates.reports import IN_ARTICLE, in_reports, pairs_in_articles, reports_of
from relgrams.templates.stories import keywords_of, rarities_of, words_of

LABELS = Path(__file__).with_name("events_labels")
BINS = [0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
CATEGORY_SCALE = 0.8
"""A category's values are scaled by this, which shrinks their weights more than the numbers'."""
TEXT_SCALE = 0.7
CHAINED_PAIRS = 1500
LEAST_ROWS, LEAST_WEIGHT = 3, 0.1
MODELS = (EVENT, ROLE, IN_ARTICLE, CELL, ACROSS_ARTICLES)
SCALES = {model.name: CATEGORY_SCALE for model in MODELS} | {CELL.name: CATEGORY_SCALE / 2}
READ = (*Fitted._fields, *Article._fields, "concurrent_senses")

Tables = Mapping[str, pl.LazyFrame]


def examples(model: Model, rows: pl.DataFrame, *, right: pl.Expr, fold: pl.Expr) -> pl.DataFrame:
    """The rows' features. Those with one `fold` are held out together."""
    categories = (value.alias(name) for name, value in model.categories.items())
    return rows.select(
        *model.number_columns(), *categories, *model.word_columns(), right=right, fold=fold.cast(pl.String)
    )


def fit(model: Model, rows: pl.DataFrame, *, category_scale: float = CATEGORY_SCALE) -> Weights:
    """A model's weights. Prints how often the rows of each cross-validated probability are right."""
    rows, numbers = rows.sort(pl.exclude(list(model.texts))), ["bias", *model.numbers]
    values = [
        (name, value)
        for name in model.categories
        for value, count in rows[name].drop_nulls().value_counts().sort(name).rows()
        if count >= LEAST_ROWS
    ]
    marks = (category_scale * rows[name].eq_missing(value).to_numpy() for name, value in values)
    vectors = (TEXT_SCALE * text_vectors(rows[name]) for name in model.texts)
    features = sparse.csr_array(np.column_stack([rows.select(numbers).to_numpy(), *marks, *vectors]))
    right, regression = rows["right"].to_numpy(), LogisticRegression(C=1, fit_intercept=False, max_iter=1000)
    # Agreement never counts against a link, nor disagreement for one. A feature that would is left out.
    signs = np.zeros(features.shape[1])
    if model in (IN_ARTICLE, ACROSS_ARTICLES):
        signs[: len(numbers)] = [name.startswith("same_") - name.startswith("other_") for name in numbers]
    while (contrary := signs * regression.fit(features, right).coef_[0] < 0).any():
        features = features @ sparse.diags_array(1.0 - contrary)
    held_out = cross_val_predict(
        regression, features, right, groups=rows["fold"].to_numpy(), cv=GroupKFold(5), method="predict_proba"
    )[:, 1]
    print(
        f"{model.name}: {rows.height:,} rows, {right.mean():.0%} right, loss {log_loss(right, held_out):.3f}"
    )
    bins = np.digitize(held_out, BINS)
    print(
        *(f"{[0, *BINS][n]}+: {right[bins == n].mean():.0%} of {(bins == n).sum()}" for n in np.unique(bins)),
        sep="; ",
    )
    fitted = regression.fit(features, right).coef_[0]
    weights: Weights = {NUMBERS: dict(zip(numbers, fitted.round(2).tolist(), strict=False))}
    weights |= {name: {} for name in model.categories}
    for (name, value), weight in zip(
        values, (category_scale * fitted[len(numbers) :]).round(2), strict=False
    ):
        if abs(weight) >= LEAST_WEIGHT:
            weights[name][value] = float(weight)
    dimensions = (TEXT_SCALE * fitted[len(numbers) + len(values) :]).round(3).reshape(-1, DIMENSIONS)
    for name, vector in zip(model.texts, dimensions.tolist(), strict=True):
        weights[name] = {str(number): weight for number, weight in enumerate(vector)}
    return weights


def text_vectors(words: pl.Series) -> np.ndarray:
    forms, vectors = form_vectors()
    rows = words.to_frame("word").with_row_index("row").with_columns(size=pl.col("word").list.len())
    rows = rows.explode("word").join(pl.DataFrame({"word": forms}).with_row_index("code"), on="word")
    shares = (rows["size"].to_numpy() ** -0.5, (rows["row"].to_numpy(), rows["code"].to_numpy()))
    return sparse.csr_array(shares, (len(words), len(forms))) @ vectors[:, :DIMENSIONS]


def labels_of(name: str, tables: Tables) -> pl.DataFrame:
    """The rows of a file of labels whose texts are in this store, with a `doc_id` for each `text_id`."""
    labels = pl.read_csv(LABELS / f"{name}.tsv", separator="\t").with_columns(
        pl.col("^.*start.*$").cast(pl.Int32)
    )
    documents = tables["documents"].group_by("text_id").agg(pl.min("doc_id")).collect()
    for column in labels.select("^text_id.*$").columns:
        suffix = column.removeprefix("text_id")
        labels = labels.join(documents.select(pl.all().name.suffix(suffix)), on=column)
    return labels


def argument_examples(found: Predicates, labels: pl.DataFrame) -> dict[str, pl.DataFrame]:
    verdict, key = pl.col("verdict"), [*PREDICATE, "start"]
    events = found.clauses.join(labels.unique(PREDICATE, keep="first"), on=PREDICATE)
    roles = (
        found.arguments.join(labels.filter(verdict != "event"), on=key).sort("slot").unique(key, keep="first")
    )
    return {
        EVENT.name: examples(EVENT, events, right=verdict != "event", fold=pl.col("text_id")),
        ROLE.name: examples(ROLE, roles, right=verdict == "right", fold=pl.col("text_id")),
    }


def chain_labels(data: Path, tables: Tables, events: pl.DataFrame) -> pl.DataFrame:
    """The `chain` of each event that ECB+ labels."""
    documents = tables["documents"].select("doc_id", "source_id").collect()
    return (
        read_mentions(data)
        .join(documents, on="source_id")
        .join(events.select("doc_id", "event_id", "start"), on="doc_id")
        .filter(pl.col("start").is_between("first", "last", closed="left"))
        .group_by("event_id")
        .agg(chain=pl.min("chain"))
    )


def link_examples(
    model: Model, pairs: pl.DataFrame, members: pl.DataFrame, labels: pl.DataFrame
) -> pl.DataFrame:
    """`members` have the `doc_id`, `start` and `chain` of each event of each `account`."""
    ends = ["one", "other"]
    judged = labels.join(members.select("doc_id", "start", one="account"), on=["doc_id", "start"]).join(
        members.select(doc_id_right="doc_id", start_right="start", other="account"),
        on=["doc_id_right", "start_right"],
    )
    chains = members.drop_nulls("chain").group_by("account").agg(pl.col("chain").unique())
    # ECB+ holds a blast and the deaths that it causes to be two events, and here they are one.
    of_one_kind = pairs.filter(pl.col("kind") == pl.col("kind_right")) if model is IN_ARTICLE else pairs
    chained = (
        of_one_kind.select(ends)
        .join(chains, left_on="one", right_on="account")
        .join(chains, left_on="other", right_on="account")
        .select(*ends, same=pl.col("chain").list.set_intersection("chain_right").list.len() > 0)
        .sort(ends)
    )
    chained = chained.sample(min(chained.height, CHAINED_PAIRS), seed=0)
    rows = pairs.join(
        pl.concat([judged.select(chained.columns), chained]).unique(ends, keep="first"), on=ends
    )
    return examples(model, rows, right=pl.col("same"), fold=pl.col("doc_id"))


def report_examples(
    events: pl.DataFrame, concurrent: pl.DataFrame, chains: pl.DataFrame, labels: pl.DataFrame
) -> pl.DataFrame:
    members = events.select("doc_id", "start", "event_id", account=pl.int_range(pl.len()))
    members = members.join(chains, on="event_id", how="left")
    return link_examples(IN_ARTICLE, pairs_in_articles(events, concurrent), members, labels)


def incident_examples(
    reports: pl.DataFrame,
    keywords: pl.LazyFrame,
    events: pl.DataFrame,
    chains: pl.DataFrame,
    labels: pl.DataFrame,
) -> pl.DataFrame:
    """`events` have their `report_id`."""
    reports, alike = numbered_reports(reports.lazy(), keywords)
    numbered = reports.select("report_id").with_row_index("account")
    members = events.select("doc_id", "start", "event_id", "report_id").join(numbered, on="report_id")
    members = members.join(chains, on="event_id", how="left")
    labelled = pl.col("doc_id").is_in(pl.concat([labels["doc_id"], labels["doc_id_right"]]).implode())
    known = members.filter(labelled | pl.col("chain").is_not_null())["account"].implode()
    pairs = pairs_across_articles(reports, alike).filter(
        pl.col("one").is_in(known), pl.col("other").is_in(known)
    )
    return link_examples(ACROSS_ARTICLES, paired(reports.drop("cells"), pairs), members, labels)


def cell_examples(cells: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    rows = examples(CELL, cells, right=pl.lit(None), fold=pl.col("doc_id")).drop("right")
    key = [*PREDICATE, "start", "slot"]
    return rows.hstack(cells.select(key)).join(labels.select(*key, "right"), on=key).drop(key)


def examples_of(tables: Tables, data: Path | None) -> dict[str, pl.DataFrame]:
    """The labelled rows of one store, for each model."""
    model = Fitted(*(tables[name].collect() for name in Fitted._fields))
    arguments, links, cells = (labels_of(name, tables) for name in ("arguments", "links", "cells"))
    articles = Article(*(tables[name] for name in Article._fields))
    found, concurrent = events_of(*articles[1:], model), tables["concurrent_senses"].collect()
    events = accounts_of(found, articles)
    chains = (
        chain_labels(data, tables, events)
        if data
        else events.select("event_id", chain=pl.lit(None, pl.String))
    )
    reported = in_reports(events, concurrent)
    words = words_of(tables["sentences"], tables["entity_mentions"])
    keywords = keywords_of(words, rarities_of(words)).lazy()
    return argument_examples(candidates(*articles[1:], model), arguments) | {
        IN_ARTICLE.name: report_examples(events, concurrent, chains, links),
        CELL.name: cell_examples(cells_of(reported, found.arguments), cells),
        ACROSS_ARTICLES.name: incident_examples(
            reports_of(reported, found.arguments), keywords, reported, chains, links
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stores", nargs="+")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    given = parser.parse_args()
    releases = map(relgrams.open, given.stores)
    found = [examples_of({name: release.table(name) for name in READ}, given.data) for release in releases]
    weights = {
        model.name: fit(
            model, pl.concat(rows[model.name] for rows in found), category_scale=SCALES[model.name]
        )
        for model in MODELS
    }
    if given.write:
        text = json.dumps(weights, indent=1, ensure_ascii=False)
        logistic.WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
