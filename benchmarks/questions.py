"""How often `ask` is right on the demo corpus: `python -m benchmarks.questions DATA [--fit]`.

The questions are model-written. The test questions were written from the openings of articles drawn at random, before
any was tried, and are never fitted to. `--fit` fits the weights of `relgrams/query/answers.json` to the development
questions, which are of the same kind, or about the period's main stories, or have no answer. An answer is right if
it holds one of the accepted strings.
"""

import argparse
import json
import logging
import re
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

import relgrams
from relgrams.english.folding import fold
from relgrams.query import answers

CONFIDENT = 0.8
PULL = 0.5
"""How hard a weight is drawn to where it starts."""

START = {
    "kind_who": -7.5, "kind_what": -7.5, "kind_where": -8, "kind_when": -6.5, "kind_how many": -7.5,
    "kind_whether": -6, "kind_said": -4.5, "kind_description": -7.5,
    "in_sentence": 2.5, "in_article": 2.5, "all_in_sentence": 0.5, "name_elsewhere": -0.7, "no_predicate": -1.5,
    "no_focus": -0.3, "stated": 2.5, "like_word": -0.7, "all_in_clause": 1.2, "hedged": -1.5, "from_noun": -0.3,
    "other_agent": -3.5, "no_agent": -2, "part_of_agent": -1.5, "name_missing": -1, "possessor": -1.5,
    "percentage": -1, "others_missing": -2, "others_within": -0.3, "other_object": -2.5,
    "other_preposition": -2.5, "fact": 0.3, "reworded": -0.3, "incident": 0, "quoted": 0.5,
    "passing_office": -1, "other_office": -2, "office_within": -0.8, "bare_title": -1,
    "unnamed": -1.2, "wrong_type": -2, "person": 0.3, "what_person": -1, "vague_date": -0.8,
    "near": 0.5, "near_all": 1.5, "parsed_otherwise": -1, "beside_office": 0.7, "wrong_side": -1.5, "located": 1.2,
    "in_opening": 0.5, "early": 0, "counts_focus": 2, "after_name": -2,
}  # fmt: skip
"""Weights set by hand, from which the fit starts."""


def questions(file, split=None):
    rows = map(json.loads, Path(file).read_text(encoding="utf-8").splitlines())
    return [row for row in rows if row.get("split", split) == split]


def is_right(answer, accepted):
    """Accepted strings match at the start of a word, and numbers as a whole."""
    ends = {want: r"(?! ?\d)" * want[-1].isdigit() for want in accepted}
    return any(re.search(rf"\b{re.escape(fold(want))}{end}", fold(answer)) for want, end in ends.items())


def score(release, rows, show):
    right = wrong = confident = found = 0
    for row in rows:
        top = next(release.ask(row["question"]).iter_rows(named=True), None)
        good = is_right(top["answer"], row["answers"]) if top else not row["answers"]
        right += good
        wrong += bool(top) and not good
        confident += bool(top) and not good and top["probability"] >= CONFIDENT
        if row["answers"] and row["answers"] != ["yes"]:
            found += any(
                is_right(text, row["answers"]) for text in release.search(row["question"], top=1)["text"]
            )
        if show and not good:
            said = top and f"{top['probability']:.2f} {top['answer']} | {top['evidence'][0]['text']}"
            print(f"  {row['question']} -> {' '.join(str(said).split())[:260]}")
    print(
        f"{len(rows)} questions: {right} right at the top, {len(rows) - right - wrong} unanswered, {wrong} wrong, "
        f"{confident} of them at {CONFIDENT} or more. The first sentence of `search` holds the answer to {found}."
    )


def fit(release, rows):
    """Each answer's odds should say whether it is right, and a right one should come first."""
    names = dict(release.table("entities").select("entity_id", "name").collect().rows())
    cases = []
    for row in rows:
        offers = answers.gather(release, row["question"]).offers.values()
        cases.append([(_by_article(group), _verdict(group, names, row["answers"])) for group in offers])
    start = np.array(list(START.values()), float)

    def loss(weights):
        total, slope = PULL * np.sum((weights - start) ** 2), 2 * PULL * (weights - start)
        for case in filter(None, cases):
            odds, slopes = map(
                np.array, zip(*(_odds(articles, weights) for articles, _ in case), strict=True)
            )
            right = np.array([verdict for _, verdict in case])
            first = odds.argmax()
            total += np.logaddexp(0, odds[first]) - right[first] * odds[first]
            slope += (expit(odds[first]) - right[first]) * slopes[first]
            if right.any():
                total += logsumexp(odds) - logsumexp(odds[right])
                slope += np.exp(odds - logsumexp(odds)) @ slopes
                slope -= np.exp(odds[right] - logsumexp(odds[right])) @ slopes[right]
        return total, slope

    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 25}).x
    weights = dict(zip(START, fitted.round(2).tolist(), strict=True))
    Path(answers.__file__).with_suffix(".json").write_text(json.dumps(weights, indent=1) + "\n")
    answers.weights.cache_clear()


def _verdict(offers, names, accepted):
    return is_right(names.get(offers[0].entity_id, offers[0].answer), accepted)


def _by_article(offers):
    """The features of an answer's candidates, and which article each is from."""
    features = np.array([[offer.features.get(name, 0) for name in START] for offer in offers])
    return features, np.unique([offer.place[0] for offer in offers], return_inverse=True)[1]


def _odds(articles, weights):
    """An answer's log odds, as `answers` adds them up before any ceiling, and their gradient."""
    features, article = articles
    scores = features @ weights
    if len(scores) == 1:
        return scores[0], features[0]
    order = np.argsort(-scores)
    best = order[np.unique(article[order], return_index=True)[1]]
    shares = np.exp(answers.SHARPNESS * (scores[best] - scores.max()))
    return scores.max() + np.log(shares.sum()) / answers.SHARPNESS, shares @ features[best] / shares.sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the demo's store")
    parser.add_argument("--questions", default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--split", default="test", choices=("development", "test"))
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--show", action="store_true", help="print the questions that were missed")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    release = relgrams.open(given.data)
    if given.fit:
        fit(release, questions(given.questions, "development"))
    score(release, questions(given.questions, given.split), given.show)


if __name__ == "__main__":
    main()
