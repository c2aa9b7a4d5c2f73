"""All the candidates for a question by the answer that they give, with what the other sentences say of that answer."""

import math
from collections import Counter, defaultdict

from relgrams.query.asking.candidates import candidates
from relgrams.query.asking.gathering import Gathered
from relgrams.query.asking.questions import Question
from relgrams.query.asking.reader import Candidate, Reader
from relgrams.query.asking.surroundings import Features

ANYWHERE = ("wholly_described", "side_by_side")
"""A name has the most of each of these that any sentence gives it: one gives his office, another says he died."""
TOGETHER = (
    ("names_apart", "no_agent"),
    ("names_apart", "told_of_others"),
    ("unstated", "no_predicate", "kind_who"),
    ("unnamed", "wrong_type", "kind_where"),
    ("unnamed_choice", "wants_name"),
    ("circumstantial", "other_parse"),
    ("office", "early"),
    ("office", "name_elsewhere"),
    ("latest", "contradicted"),
    ("office", "others_missing"),
)
"""The product of each of these is a feature too."""
OBSCURE, FAMOUS = 12, 1000
"""In so many sentences a name begins to have fame, and has a fame of 1."""


def offers_for(question: Question, gathered: Gathered) -> dict[str | int, list[Candidate]]:
    offers, misfits = defaultdict(list), Counter[int | str | None]()
    readers = [Reader(question, sentence) for sentence in gathered.sentences]
    most_in_view = max((reader.shared["in_view"] for reader in readers), default=0)
    for reader in readers:
        # Of two attacks in one city, the question is about the one that a sentence and its headline describe best.
        reader.shared["less_in_view"] = most_in_view - reader.shared.pop("in_view")
        misfits.update(reader.other_holders())
        for candidate in candidates(reader):
            offers[candidate.key].append(candidate)
    articles = len({sentence.key[0] for sentence in gathered.sentences})
    premise = _premise(question, [offer for own in offers.values() for offer in own])
    for key, own in offers.items():
        support = _support(own, articles) | premise
        support["contradicted"] = misfits[key] / (
            misfits[key] + sum(bool(offer.statement) for offer in own) + 1
        )
        support["fame"] = math.sqrt(gathered.fame.get(key, 0)) if isinstance(key, int) else 0
        for offer in own:
            offer.features.update(support)
            offer.features.update(_products(offer.features))
    return dict(offers)


def _premise(question: Question, offers: list[Candidate]) -> Features:
    """Had someone much in the news done what is asked, some clause would say so."""
    whole = (
        offer for offer in offers if offer.features.get("all_in_clause") and not offer.features.get("hedged")
    )
    none_stated = not any(not offer.features.get("others_within") for offer in whole)
    sentences = min((term.sentences for term in question.terms if term.proper), default=0)
    fame = math.log(max(sentences / OBSCURE, 1), FAMOUS / OBSCURE)
    return {"none_stated": none_stated, "news_of_the_famous": none_stated * min(fame, 1.5)}


def _support(own: list[Candidate], articles: int) -> Features:
    named = (offer for offer in own if offer.entity_id)
    best = dict.fromkeys(ANYWHERE, 0.0)
    for offer in named:
        best = {name: max(most, offer.features.get(name, 0)) for name, most in best.items()}
    return {f"{name}_anywhere": most for name, most in best.items()} | {
        "share_of_articles": len({offer.sentence[0] for offer in own}) / articles,
        "sentences": math.log(len({offer.sentence for offer in own})) / 3 if own[0].entity_id else 0,
    }


def _products(features: Features) -> Features:
    present = (names for names in TOGETHER if all(map(features.get, names)))
    return {" and ".join(names): math.prod(features[name] for name in names) for names in present}
