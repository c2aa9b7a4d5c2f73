"""Fit the logistic models of events, roles and links to the model-labelled rows of `events_labels/`.

    python -m benchmarks.events_fit STORE... [--data DATA] [--write]

The rows are from the demo corpus, AllSides, ECB+ and MUC-4's `dev`; each store gives those of its own texts. With
`--data`, ECB+'s own chains label more links. An argument's verdict is `right`, `role` (the event is right but the
filler is not) or `event` (the sentence tells of no such event).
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
from relgrams.templates import logistic
from relgrams.templates.accounts import Article, accounts_of
from relgrams.templates.candidates import Fitted, candidates
from relgrams.templates.comparisons import paired
from relgrams.templates.events import events_of
from relgrams.templates.linking import ACROSS_ARTICLES, in_order, pairs_across_articles
from relgrams.templates.logistic import NUMBERS, Model, Weights
from relgrams.templates.predicates import PREDICATE, Predicates
from relgrams.templates.probability import EVENT, ROLE
from relgrams.templates.reports import IN_ARTICLE, pairs_in_articles, reports_of
from relgrams.templates.stories import keywords_of, rarities_of, words_of

LABELS = Path(__file__).with_name("events_labels")
BINS = [0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
CATEGORY_SCALE = 0.8
"""A category's values are scaled by this, which shrinks their weights more than the numbers'."""
CHAINED_PAIRS = 1500
LEAST_ROWS, LEAST_WEIGHT = 3, 0.1
MODELS = (EVENT, ROLE, IN_ARTICLE, ACROSS_ARTICLES)
READ = (*Fitted._fields, *Article._fields, "concurrent_senses")

Tables = Mapping[str, pl.LazyFrame]


def examples(model: Model, rows: pl.DataFrame, *, right: pl.Expr, fold: pl.Expr) -> pl.DataFrame:
    """The rows' features. Those with one `fold` are held out together."""
    categories = (value.alias(name) for name, value in model.categories.items())
    return rows.select(*model.number_columns(), *categories, right=right, fold=fold.cast(pl.String))


def fit(model: Model, rows: pl.DataFrame, *, category_scale: float = CATEGORY_SCALE) -> Weights:
    """A model's weights. Prints how often the rows of each cross-validated probability are right."""
    rows, numbers = rows.sort(pl.all()), ["bias", *model.numbers]
    values = [
        (name, value)
        for name in model.categories
        for value, count in rows[name].drop_nulls().value_counts().sort(name).rows()
        if count >= LEAST_ROWS
    ]
    marks = (category_scale * rows[name].eq_missing(value).to_numpy() for name, value in values)
    features = sparse.csr_array(np.column_stack([rows.select(numbers).to_numpy(), *marks]))
    right, regression = rows["right"].to_numpy(), LogisticRegression(C=1, fit_intercept=False, max_iter=1000)
    # Agreement never counts against a link, nor disagreement for one. A feature that would is left out.
    signs = np.zeros(features.shape[1])
    if model in (IN_ARTICLE, ACROSS_ARTICLES):
        signs[: len(numbers)] = [name.startswith("same_") - name.startswith("other_") for name in numbers]
    while (contrary := signs * regression.fit(features, right).coef_[0] < 0).any():
        features = features @ sparse.diags_array(1.0 - contrary)
    held_out = cross_val_predict(
        regression, features, right, groups=rows["fold"].to_numpy(), cv=GroupKFold(8), method="predict_proba"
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
    for (name, value), weight in zip(values, (category_scale * fitted[len(numbers) :]).round(2), strict=True):
        if abs(weight) >= LEAST_WEIGHT:
            weights[name][value] = float(weight)
    return weights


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


def examples_of(tables: Tables, data: Path | None) -> dict[str, pl.DataFrame]:
    """The labelled rows of one store, for each model. Each model's rows rest on the weights of those before it."""
    model = Fitted(*(tables[name].collect() for name in Fitted._fields))
    texts = tables["sentences"], tables["extractions"], tables["entity_mentions"]
    found, articles = events_of(*texts, model), Article(*(tables[name] for name in Article._fields))
    concurrent, links = tables["concurrent_senses"].collect(), labels_of("links", tables)
    events = accounts_of(found, articles)
    members = events.select("doc_id", "start", "event_id").with_row_index("account")
    chains = (
        chain_labels(data, tables, members)
        if data
        else members.select("event_id", chain=pl.lit(None, pl.String))
    )
    members = members.join(chains, on="event_id", how="left")

    reports, report_ids = reports_of(found, articles, concurrent)
    words = words_of(tables["sentences"], tables["entity_mentions"])
    keywords = keywords_of(words, rarities_of(words))
    reports, alike = in_order(reports.lazy(), keywords.lazy())
    numbered = reports.select("report_id").with_row_index("account").join(report_ids, on="report_id")
    across = paired(reports, pairs_across_articles(reports, alike))
    return argument_examples(candidates(*texts, model), labels_of("arguments", tables)) | {
        IN_ARTICLE.name: link_examples(
            IN_ARTICLE, pairs_in_articles(events, concurrent), members.cast({"account": pl.Int64}), links
        ),
        ACROSS_ARTICLES.name: link_examples(
            ACROSS_ARTICLES, across, members.drop("account").join(numbered, on="event_id"), links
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
    weights = {model.name: fit(model, pl.concat(rows[model.name] for rows in found)) for model in MODELS}
    if given.write:
        text = json.dumps(weights, indent=1, ensure_ascii=False)
        Path(logistic.__file__).with_name(logistic.WEIGHTS_FILE).write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
