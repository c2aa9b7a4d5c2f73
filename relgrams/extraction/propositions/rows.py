"""The rows of `propositions`: all that a sentence says of two names, with its stance and signs of misreading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from relgrams.english.event_nouns import UNREALIZING
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import enclosing_clause, noun_hedge
from relgrams.extraction.paths import dependency_path
from relgrams.extraction.propositions.deeds import deed_propositions
from relgrams.extraction.propositions.features import features_of, layout_features
from relgrams.extraction.propositions.links import link_propositions
from relgrams.extraction.propositions.parts import Participant, Proposition
from relgrams.extraction.propositions.roles import role_propositions
from relgrams.extraction.propositions.times import when
from relgrams.extraction.propositions.verbs import verb_propositions
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.stance import is_denied
from relgrams.ids import digest

MOST_NAMES = 24
"""A sentence with more names is a table or a list of results."""
PASSAGE_MARGIN = 4
"""Words on either side of the two names that a reprint must share."""

_NOT_YET = frozenset({"upcoming", "forthcoming", "next", "scheduled", "expected", "would-be", "presumptive"})
_PROSPECTS = UNREALIZING | word_set(
    "possibility prospect chance hope idea preparation arrange request push offer schedule expect date agenda "
    "cancellation postponement rumor rumour allegation accusation claim denial evidence proof"
)
"""A deed under one of these may not have happened."""
_WORD = re.compile(r"\w")


class Stance(NamedTuple):
    negated: bool
    hedged: bool


class PropositionRow(NamedTuple):
    """The columns of `schemas.propositions.PROPOSITIONS`, in order."""

    text_id: str
    sentence_no: int
    pair_no: int
    arg1: str
    wording: str
    arg2: str
    complement: str | None
    phrase: str
    head: str
    preposition: str | None
    modifier: str | None
    qualifier: str | None
    form: str
    arg1_type: str
    arg2_type: str
    arg1_start: int
    arg1_end: int
    arg2_start: int
    arg2_end: int
    path: str
    rule: str
    tense: str | None
    negated: bool
    hedged: bool
    attribution: str | None
    time: str | None
    time_bound: str | None
    arg1_definite: bool | None
    arg2_definite: bool | None
    passage: str
    features: list[str]


def proposition_rows(text_id: str, analysis: Analysis) -> Iterator[PropositionRow]:
    sentence = analysis.sentence
    propositions = _propositions(analysis)
    layout = layout_features(sentence) if propositions else []
    for number, (found, (negated, hedged)) in enumerate(propositions):
        subject, target, predicate, clause = found.subject, found.object, found.predicate, found.clause
        time, bound, tense = when(sentence, found)
        ended = tense == "past" and predicate.form == "noun" and found.wording.startswith("is ")
        wording = "was" + found.wording.removeprefix("is") if ended else found.wording
        speaker = analysis.speaker_of(clause or enclosing_clause(sentence, found.trigger, analysis.clauses))
        path = dependency_path(sentence.heads, sentence.deps, sentence.lemmas, subject.token, target.token)
        yield PropositionRow(
            text_id, sentence.sentence_no, number, subject.name, wording, target.name, found.complement or None,
            predicate.phrase, predicate.head, predicate.preposition or None, predicate.modifier or None,
            predicate.qualifier or None, predicate.form, subject.type, target.type,
            *_span(sentence, subject), *_span(sentence, target), path, found.rule, tense,
            negated, hedged, speaker.head or None, time, bound,
            _is_definite(sentence, subject), _is_definite(sentence, target),
            _passage(sentence, found), sorted({*features_of(sentence, found, path), *layout}),
        )  # fmt: skip


def _propositions(analysis: Analysis) -> list[tuple[Proposition, Stance]]:
    """One for each phrase, two names and stance, in the order of the sentence."""
    if not 1 <= len(analysis.sentence.names) <= MOST_NAMES:
        return []
    distinct: dict[tuple[str, str, str, Stance], tuple[Proposition, Stance]] = {}
    for rules in (role_propositions, verb_propositions, deed_propositions, link_propositions):
        for found in rules(analysis):
            told = found.rule == "address" or not analysis.sentence.dateline
            if told and found.subject.name != found.object.name:
                stance = _stance(analysis, found)
                key = (found.subject.name, found.predicate.phrase, found.object.name, stance)
                distinct.setdefault(key, (found, stance))
    return sorted(distinct.values(), key=lambda each: each[0].trigger)


def _stance(analysis: Analysis, found: Proposition) -> Stance:
    """What a noun takes for granted escapes its clause's stance."""
    sentence, clause = analysis.sentence, found.clause
    nouns = [found.trigger] if sentence.tags[found.trigger][0] == "N" else []
    if clause and "dobj" in clause.by_dep:
        nouns.append(clause.by_dep["dobj"])
    if found.rule == "deed":
        nouns.append(_governor(sentence, found.trigger))  # "no evidence of their meeting"
    negated = any(is_denied(sentence, noun) for noun in (*nouns, found.object.token))
    hedged = any(noun_hedge(sentence, noun) for noun in nouns) or not _NOT_YET.isdisjoint(
        found.wording.split()
    )
    if found.rule == "deed":
        hedged = hedged or _is_in_prospect(analysis, found.trigger)
    return Stance(negated or clause.negated, hedged or clause.hedged) if clause else Stance(negated, hedged)


def _governor(sentence: Sentence, noun: int) -> int:
    """The word that a noun depends on, past its preposition."""
    return sentence.heads[sentence.heads[noun] if sentence.deps[noun] == "pobj" else noun]


def _is_in_prospect(analysis: Analysis, deed: int) -> bool:
    """`Her next visit`, `a desired meeting`, `ahead of their talks`, `the chance of a meeting`."""
    sentence = analysis.sentence
    around = enclosing_clause(sentence, deed, analysis.clauses)
    above = _governor(sentence, deed)
    words = [sentence.words[kid] for kid in sentence.kids[deed]] + [sentence.lemmas[above]]
    unrealized = around is not None and (
        around.hedged or around.negated or around.tense == "future" or around.infinitive
    )
    return (
        unrealized
        or not _NOT_YET.isdisjoint(words)
        or any(sentence.tags[kid] == "VBN" for kid in sentence.kids[deed] if kid < deed)
        or not {"ahead", "before"}.isdisjoint(sentence.lemmas[max(deed - 6, 0) : deed])
        or words[-1] in _PROSPECTS
    )


def _span(sentence: Sentence, participant: Participant) -> tuple[int, int]:
    end = sentence.ends[participant.last]
    return sentence.start + sentence.offsets[participant.first], sentence.start + end


def _is_definite(sentence: Sentence, participant: Participant) -> bool | None:
    """Whether the full name, as a whole noun phrase, has `the`."""
    first, last = participant.first, participant.last
    if participant.source != "name" or sentence.deps[participant.token] in ("compound", "nmod", "amod"):
        return None
    if sentence.spelled(first, last) != participant.name or sentence.first(participant.token) < first - 1:
        return None
    return first > 0 and sentence.lemmas[first - 1] == "the"


def _passage(sentence: Sentence, found: Proposition) -> str:
    start = max(min(found.subject.first, found.object.first) - PASSAGE_MARGIN, 0)
    end = max(found.subject.last, found.object.last) + PASSAGE_MARGIN + 1
    return digest(" ".join(word for word in sentence.words[start:end] if _WORD.match(word)).lower(), size=6)
