"""How often `ask` is right: `python -m benchmarks.questions CORPUS=STORE... [--fit]`.

Each question is about one corpus: `demo`, `allsides`, `reuters` or `wikinews`. Those of the corpora given are asked.

The questions are model-written, from the openings of articles drawn at random or about the period's main stories. The
test questions were written before any was tried, and are never fitted to. `--fit` fits the weights of
`relgrams/query/asking/weighing.json` to the development questions, of which some have no answer. An answer is right
if it holds one of the accepted strings.
"""

import argparse
import json
import logging
import re
from pathlib import Path

import numpy as np
from anyascii import anyascii
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

import relgrams
from relgrams.query.asking import answers
from relgrams.query.asking.weighing import SHARPNESS, WEIGHTS
from relgrams.weights import load_weights

CONFIDENT = (0.5, 0.8)
PULL = 1.5
"""How hard a weight is drawn to where it starts."""

START = {
    "kind_who": -7.5, "kind_what": -7.5, "kind_where": -8, "kind_when": -6.5, "kind_how many": -7.5,
    "kind_whether": -6, "kind_said": -4.5, "kind_description": -7.5, "in_sentence": 2, "in_article": 2,
    "all_in_sentence": 0.5, "name_elsewhere": -0.7, "no_predicate": -1.5, "stated": 2, "like_word": -0.7,
    "all_in_clause": 1.2, "hedged": -1.5, "open": -1, "other_agent": -3.5, "no_agent": -2, "part_of_agent": -1.5,
    "name_missing": -1, "possessor": -1.5, "percentage": -1, "others_missing": -2, "other_object": -2.5,
    "other_preposition": -2.5, "fact": 1, "passing_office": -1, "other_office": -2, "office_within": -0.8,
    "bare_title": -1, "demonym": -1, "unnamed": -1.2, "unnamed_choice": -1.5, "wrong_type": -2, "what_person": -1,
    "vague_date": -0.8, "near": 0.5, "near_all": 1.5, "other_parse": -1.5, "other_answer": -0.5, "wrong_side": -1,
    "located": 1.2, "counts_focus": 2, "after_name": -2, "wholly_described": 1, "described_as_former": -1,
    "described_by_focus": 1, "wrong_tense": -1, "day_of_report": -1.5, "name_between": -0.5, "kind_why": -7,
    "kind_how": -7.5, "kind_happened": -8.5, "why_because": 2.5, "why_because of": 2.5, "why_due to": 2.5,
    "why_over": 1.5, "why_amid": 1.5, "why_citing": 2, "why_after": 1, "why_following": 1, "why_in protest": 2,
    "why_in response to": 2, "why_to": -0.5, "how_by": 1, "how_with": 1, "how_using": 2, "how_of": 1,
    "opens_with_name": -1.5, "asked_owner": 2.5, "undergoes": 1, "reports": 1, "other_time": -1.5,
    "years_old": -1.5, "weeks_old": -5, "latest": 1.5, "latest and contradicted": -5, "contradicted": -2,
    "news_of_the_famous": -1, "described_as_new": 1.5, "ended": -0.5, "by_chance": -1, "topic_elsewhere": -0.7,
    "office and name_elsewhere": -2, "names_apart and no_agent": -2, "names_apart and told_of_others": -2,
    "office_narrowed": -1.5, "unstated and no_predicate and kind_who": -2,
    "unnamed and wrong_type and kind_where": -2, "rarest_absent": -1, "unnamed_choice and wants_name": -1,
    "circumstantial and other_parse": -1, "described_as_doer": 1.5, "fame": -1, "overlong": -1.5,
    "less_in_view": -3,
}  # fmt: skip
"""The weights that the fit is drawn to. Any other is drawn to 0."""


def questions(file, split, corpora):
    """Those that name no corpus are about the demo."""
    rows = map(json.loads, Path(file).read_text(encoding="utf-8").splitlines())
    rows = [{"corpus": "demo", "split": split} | row for row in rows]
    return [row for row in rows if row["split"] == split and row["corpus"] in corpora]


def is_right(answer, accepted):
    """Accepted strings match at the start of a word, and numbers as a whole."""
    text = anyascii(answer).lower().replace("-", " ")
    ends = {want.replace("-", " "): r"(?!,?\d)" * want[-1].isdigit() for want in accepted}
    return any(re.search(rf"\b{re.escape(want)}{end}", text) for want, end in ends.items())


def score(release, rows, show):
    right = found = 0
    wrong = []
    for row in rows:
        top = next(release.ask(row["question"]).iter_rows(named=True), None)
        good = is_right(top["answer"], row["answers"]) if top else not row["answers"]
        right += good
        wrong += [top["probability"]] if top and not good else []
        if row["answers"] and row["answers"] != ["yes"]:
            found += any(
                is_right(text, row["answers"]) for text in release.search(row["question"], top=1)["text"]
            )
        if show and not good:
            said = top and f"{top['probability']:.2f} {top['answer']} | {top['evidence'][0]['text']}"
            print(f"  {row['question']} -> {' '.join(str(said).split())[:260]}")
    confident = ", ".join(
        f"{sum(chance >= least for chance in wrong)} at {least} or more" for least in CONFIDENT
    )
    print(
        f"{len(rows)} questions: {right} right at the top, {len(rows) - right - len(wrong)} unanswered, "
        f"{len(wrong)} wrong ({confident}). The first sentence of `search` holds the answer to {found}."
    )


class Cases:
    """Every candidate of every question as a row of `features`, in runs by question, answer and article."""

    def __init__(self, releases, rows, all_asked):
        entities = (release.table("entities").select("entity_id", "name") for release in releases.values())
        names = {entity_id: name for table in entities for entity_id, name in table.collect().rows()}
        features, articles, self.article_answer, self.answer_question = [], [], [], []
        self.right, self.rivalry = [], []
        for number, (row, asked) in enumerate(zip(rows, all_asked, strict=True)):
            for offers in asked.offers.values():
                doc_ids = sorted({offer.sentence[0] for offer in offers})
                articles += [len(self.article_answer) + doc_ids.index(offer.sentence[0]) for offer in offers]
                features += [offer.features for offer in offers]
                self.article_answer += [len(self.right)] * len(doc_ids)
                self.right.append(is_right(names.get(offers[0].entity_id, offers[0].answer), row["answers"]))
                self.answer_question.append(number)
                self.rivalry.append(asked.rivalry)
        vectorizer = DictVectorizer().fit([START, *features])
        self.names, self.features = vectorizer.feature_names_, vectorizer.transform(features)
        self.article = np.array(articles)


def fit(cases, used=None):
    """The weights by which each question's best answer has its chance of being right, and a right one is best."""
    answer, question, right, rivalry = map(
        np.array, (cases.article_answer, cases.answer_question, cases.right, cases.rivalry)
    )
    start = np.array([START.get(name, 0.0) for name in cases.names])
    counted = np.ones(len(right)) if used is None else used[question]

    def per_question(values):
        return np.bincount(question, values)[question]

    def loss(weights):
        scores = cases.features @ weights
        best = first_of_each(cases.article, scores)
        powers = np.exp(SHARPNESS * scores[best])
        sums = np.bincount(answer, powers)
        odds = sums ** (1 / SHARPNESS)
        # Ranking: the right answers' share of all the odds.
        everyone, rightful = per_question(odds), per_question(odds * right)
        first = np.zeros(len(odds))
        first[first_of_each(question, odds)] = 1
        total = first * np.log(everyone / np.where(rightful > 0, rightful, everyone))
        slope = (rightful > 0) * odds * (1 / everyone - right / np.maximum(rightful, 1e-300))
        # Calibration: the log loss of the first answer.
        against = 1 + rivalry * (everyone - odds)
        margin = np.log(odds / against)
        total += first * (np.logaddexp(0, margin) - right * margin)
        error = first * (expit(margin) - right)
        slope += error - (1 - first) * rivalry * odds * per_question(error / against)
        gradient = cases.features[best].T @ ((counted * slope / sums)[answer] * powers)
        return counted @ total + PULL * np.sum((weights - start) ** 2), gradient + 2 * PULL * (
            weights - start
        )

    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x


def first_of_each(groups, values):
    """The index of the greatest value in each group."""
    greatest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(greatest, groups, values)
    tied = np.flatnonzero(values == greatest[groups])
    return tied[np.unique(groups[tied], return_index=True)[1]]


def save(names, weights):
    WEIGHTS.write_text(json.dumps(dict(zip(names, weights.round(2).tolist(), strict=True)), indent=1) + "\n")
    load_weights.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="+", metavar="CORPUS=STORE", help="a bare store is the demo's")
    parser.add_argument("--questions", default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--split", default="test", choices=("development", "test"))
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--show", action="store_true", help="print the questions that were missed")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    named = (store.rpartition("=") for store in given.stores)
    releases = {corpus or "demo": relgrams.open(store) for corpus, _, store in named}
    if given.fit:
        rows = questions(given.questions, "development", releases)
        cases = Cases(releases, rows, (answers.ask(releases[row["corpus"]], row["question"]) for row in rows))
        save(cases.names, fit(cases))
    for corpus, release in releases.items():
        if rows := questions(given.questions, given.split, [corpus]):
            print(corpus, end=": ")
            score(release, rows, given.show)


if __name__ == "__main__":
    main()
