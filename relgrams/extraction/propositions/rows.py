"""The rows of `propositions`: all that a sentence says of two names, with its stance and signs of misreading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from relgrams.english.nouns import class_of
from relgrams.english.titles import TITLES
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.appositions import enclosing_clause, noun_hedge
from relgrams.extraction.paths import dependency_path
from relgrams.extraction.propositions.deeds import deed_propositions
from relgrams.extraction.propositions.links import link_propositions
from relgrams.extraction.propositions.parts import Participant, Proposition, bucket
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
_PROSPECTS = word_set(
    "possibility prospect chance hope plan idea preparation prepare arrange propose request seek call push offer "
    "schedule expect cancel postpone announce date agenda"
)
_WORD = re.compile(r"\w")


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
    for number, found in enumerate(_propositions(analysis)):
        subject, target, predicate, clause = found.subject, found.object, found.predicate, found.clause
        time, bound, tense = when(sentence, found)
        ended = tense == "past" and predicate.form == "noun" and found.wording.startswith("is ")
        wording = "was" + found.wording.removeprefix("is") if ended else found.wording
        speaker = analysis.speaker_of(clause or enclosing_clause(sentence, found.trigger, analysis.clauses))
        negated, hedged = _stance(analysis, found)
        path = dependency_path(sentence.heads, sentence.deps, sentence.lemmas, subject.token, target.token)
        yield PropositionRow(
            text_id, sentence.sentence_no, number, subject.name, wording, target.name, found.complement or None,
            predicate.phrase, predicate.head, predicate.preposition or None, predicate.modifier or None,
            predicate.qualifier or None, predicate.form, subject.type, target.type,
            *_span(sentence, subject), *_span(sentence, target), path, found.rule, tense,
            negated, hedged, speaker.head or None, time, bound,
            _is_definite(sentence, subject), _is_definite(sentence, target),
            _passage(sentence, found), _features(sentence, found, path),
        )  # fmt: skip


def _propositions(analysis: Analysis) -> list[Proposition]:
    """One for each phrase and two names, in the order of the sentence."""
    if not 1 <= len(analysis.sentence.names) <= MOST_NAMES:
        return []
    distinct: dict[tuple[str, str, str], Proposition] = {}
    for rules in (role_propositions, verb_propositions, deed_propositions, link_propositions):
        for found in rules(analysis):
            told = found.rule == "address" or not analysis.sentence.dateline
            if told and found.subject.name != found.object.name:
                distinct.setdefault((found.subject.name, found.predicate.phrase, found.object.name), found)
    return sorted(distinct.values(), key=lambda found: found.trigger)


def _stance(analysis: Analysis, found: Proposition) -> tuple[bool, bool]:
    """Whether it is negated, and whether it is hedged. What a noun takes for granted escapes its clause's stance."""
    sentence, clause = analysis.sentence, found.clause
    nouns = [found.trigger] if sentence.tags[found.trigger][0] == "N" else []
    if clause and "dobj" in clause.by_dep:
        nouns.append(clause.by_dep["dobj"])
    negated = any(is_denied(sentence, noun) for noun in nouns)
    hedged = any(noun_hedge(sentence, noun) for noun in nouns) or not _NOT_YET.isdisjoint(
        found.wording.split()
    )
    if found.rule == "deed":
        hedged = hedged or _is_in_prospect(analysis, found.trigger)
    return (negated or clause.negated, hedged or clause.hedged) if clause else (negated, hedged)


def _is_in_prospect(analysis: Analysis, deed: int) -> bool:
    """`Her next visit`, `ahead of their talks`, `the chance of a meeting`, `their talks will be brief`."""
    sentence = analysis.sentence
    around = enclosing_clause(sentence, deed, analysis.clauses)
    above = sentence.heads[sentence.heads[deed] if sentence.deps[deed] == "pobj" else deed]
    words = [sentence.words[kid] for kid in sentence.kids[deed]] + [sentence.lemmas[above]]
    unrealized = around is not None and (around.hedged or around.tense == "future" or around.infinitive)
    return (
        unrealized
        or not _NOT_YET.isdisjoint(words)
        or "ahead" in sentence.lemmas[:deed]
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


def _features(sentence: Sentence, found: Proposition, path: str) -> list[str]:
    """The rule's own features, and those of the two names, the path and the sentence."""
    family = "noun" if found.predicate.form == "noun" else "verb" if found.clause else "link"
    subject, target = found.subject, found.object
    features = [f"rule={found.rule}", f"{family}: types={subject.type} {target.type}"]
    features += [f"{family}: {feature}" for feature in found.features]
    features.append(f"{family}: path={min((path.count('<-') + path.count('->')) // 2, 7)}")
    features += [
        f"path through {dep}"
        for dep in ("conj", "appos", "dep", "nmod")
        if f"-{dep}<" in path or f">{dep}-" in path
    ]
    for side, participant in (("subject", subject), ("object", target)):
        features.append(f"{family}: {side} is {participant.source}")
        features += _name_features(sentence, participant)
    features += [f"{family}: {sign}" for sign in _edges(sentence, found)]
    words = [word for word in sentence.words if word.isalpha()]
    features.append(f"length={bucket(len(words) // 8, 3)}")
    features += ["web address"] * ("://" in sentence.text)
    features += ["no full stop"] * {".", "''"}.isdisjoint(sentence.tags[-2:])
    features += ["many capitals"] * (sum(word[0].isupper() for word in words) > 0.6 * len(words))
    return sorted(set(features))


def _edges(sentence: Sentence, found: Proposition) -> list[str]:
    """What stands just outside its words. A proposition that a comma or full stop ends has lost nothing."""
    subject, target, tags = found.subject, found.object, sentence.tags
    start, end = min(subject.first, target.first), max(subject.last, target.last, found.trigger) + 1
    after = "complement" if found.complement else tags[end][:2] if end < len(tags) else "nothing"
    return [f"before={tags[start - 1][:2] if start else 'nothing'}", f"after={after}"]


def _name_features(sentence: Sentence, participant: Participant) -> list[str]:
    """Signs that the tagger cut the name wrongly, or that it is no name."""
    name = sentence.name_at.get(participant.first)
    single = " " not in participant.name
    if name is None:
        return []
    tags, words, before, after = sentence.tags, sentence.words, name.first - 1, name.last + 1
    features = [f"tagger below {level}" for level in (0.99, 0.9, 0.7) if name.confidence < level]
    features += ["untagged"] * (not name.tagged)
    features += [f"shortened {name.type}"] * (sentence.spelled(name.first, name.last) != name.text)
    features += ["common word"] * (single and tags[name.last] not in ("NNP", "NNPS", "JJ"))
    features += [f"{name.type} is a noun"] * (single and class_of(participant.name.lower()) != "other")
    features += ["name of lower case"] * (words[name.first].islower() and name.type == "person")
    features += ["name starts with a title"] * (
        name.type == "person" and sentence.lemmas[name.first] in TITLES
    )
    if before >= 0:
        features += ["hyphen by a name"] * (tags[before] == "HYPH")
        features += [f"capital before {name.type}"] * (before > 0 and words[before][0].isupper())
    if after < len(words):
        features += ["hyphen by a name"] * (tags[after] == "HYPH")
        features += ["possessive after a name"] * (
            tags[after] == "POS" and sentence.deps[participant.token] != "poss"
        )
        features += ["noun after a name"] * (
            tags[after] in ("NN", "NNS") and sentence.deps[participant.token][1:] == "obj"
        )
        features += [f"capital after {name.type}"] * words[after][0].isupper()
        runs_on = sentence.lemmas[after] in ("of", "for", "and", "on") and words[after + 1 : after + 2] != []
        features += [f"{sentence.lemmas[after]} after {name.type}"] * (
            runs_on and words[after + 1][0].isupper()
        )
    return features
