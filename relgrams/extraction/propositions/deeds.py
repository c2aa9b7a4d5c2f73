"""Propositions that a noun for a deed states: `Trump's visit to Japan`."""

from collections.abc import Iterator

from relgrams.english.grammar import conjugate
from relgrams.english.roles import DEEDS
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.propositions.parts import (
    Predicate,
    Proposition,
    bucket,
    participant,
    participants,
)


def deed_propositions(analysis: Analysis) -> Iterator[Proposition]:
    """`Russia's annexation of Crimea`, `the annexation of Crimea by Russia`."""
    sentence = analysis.sentence
    lemmas = sentence.lemmas
    for noun in range(len(lemmas) - 2):
        if sentence.tags[noun] not in ("NN", "NNS") or not (
            words := DEEDS.get(f"{lemmas[noun]} {lemmas[noun + 1]}")
        ):
            continue
        by = (sentence.kid(kid, "pobj") for kid in sentence.kids[noun] if lemmas[kid] == "by")
        doer = participant(analysis, next(by, sentence.kid(noun, "poss")))
        lemma, _, preposition = words.partition(" ")
        wording = f"{conjugate(lemma, past=True)} {preposition}".strip()
        predicate = Predicate(words) if preposition == "over" else Predicate(lemma, preposition)
        above = sentence.heads[noun]
        features = [f"deed={lemmas[noun]}", f"under={lemmas[above] if sentence.deps[noun] == 'pobj' else ''}"]
        features += [f"modifiers={bucket(sum(sentence.deps[kid] == 'amod' for kid in sentence.kids[noun]))}"]
        for target in participants(analysis, sentence.kid(noun + 1, "pobj")) if doer else ():
            assert doer
            yield Proposition("deed", doer, wording, target, predicate, noun, features=list(features))
