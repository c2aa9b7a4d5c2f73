"""Propositions that a verb states, or a noun for a deed: `met Putin`, `Trump's visit to Japan`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from relgrams.english.grammar import american, conjugate, is_verb
from relgrams.english.lexicon import COMMENTING, MUTUAL, REPORTING
from relgrams.english.roles import DEEDS, DIRECTIONS
from relgrams.extraction.adjuncts import shared_with_conjunct
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.clauses import Clause, is_relative
from relgrams.extraction.heads import is_time
from relgrams.extraction.proposition_parts import (
    Participant,
    Predicate,
    Proposition,
    bucket,
    containers,
    participant,
    participants,
    preposition_object,
    subject_of,
)
from relgrams.extraction.sentence import Sentence

MOST_IN_OBJECT = 6
"""Tokens of an object that stands between the verb and the preposition."""
MOST_IN_COMPLEMENT = 10

_COMPLETING = ("oprd", "xcomp", "dative", "dobj", "acomp", "attr")
_BREAKS = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-"})
_PERSONAL = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
_LASTING = ("own", "lead", "run", "head", "control", "chair", "back")
_PLACING = frozenset({"in", "at", "during", "from", "near"})
"""A clause is whole without a phrase that starts with one of these."""
_ASIDES = COMMENTING | {"after", "before", "since", "until", "while", "as", "without", "ahead"}


@dataclass(frozen=True, slots=True)
class _Verb:
    clause: Clause
    head: str
    """Its lemma and particle."""
    particle: int
    features: tuple[str, ...]


def verb_propositions(analysis: Analysis) -> Iterator[Proposition]:
    sentence = analysis.sentence
    for clause in analysis.clauses.values():
        if (
            clause.subject < 0
            or clause.passes_on
            or "ccomp" in clause.by_dep
            or clause.verb in sentence.name_at
        ):
            continue
        if not sentence.lemmas[clause.verb].replace("-", "").isalpha() or "expl" in clause.by_dep:
            continue
        verb, subjects = _verb(sentence, clause), participants(analysis, subject_of(sentence, clause))
        if sentence.lemmas[clause.by_dep.get("nsubj", clause.by_dep.get("nsubjpass", clause.verb))] == "who":
            subjects = [each for each in subjects if each.type == "person"]
        if "dative" in clause.by_dep and sentence.tags[clause.by_dep["dative"]] not in ("IN", "TO"):
            continue
        if clause.passive:
            yield from _by_agent(analysis, verb, subjects)
        for subject in subjects:
            stated = [*_direct(analysis, verb, subject), *_oblique(analysis, verb, subject)]
            if len(subjects) > 1 and "respectively" in sentence.lemmas:
                stated = [stated[subjects.index(subject)]] if len(stated) == len(subjects) else []
            for found in stated:
                found.features += _subject_features(sentence, clause, subject)
                yield found
        yield from _mutual(sentence, verb, subjects)
    yield from _deeds(analysis)


def _verb(sentence: Sentence, clause: Clause) -> _Verb:
    particle, head = clause.by_dep.get("prt", -1), american(sentence.lemmas[clause.verb])
    features = (
        f"link={clause.link}",
        f"tag={sentence.tags[clause.verb]}{' passive' * clause.passive}",
        f"verb={head}",
    )
    if sentence.lemmas[clause.verb + 1 : clause.verb + 2] == ["dead"]:
        particle = clause.verb + 1
    if clause.controller:
        features += ("controlled",)
    if not is_verb(head):
        features += ("unknown verb",)
    return _Verb(clause, f"{head} {sentence.lemmas[particle]}" if particle >= 0 else head, particle, features)


def _subject_features(sentence: Sentence, clause: Clause, subject: Participant) -> list[str]:
    between = range(subject.last + 1, clause.verb)
    features = [f"subject gap={bucket(len(between), 5)}"]
    features += ["inherited subject"] * (sentence.heads[clause.subject] != clause.verb)
    features += ["joined subject"] * (len(sentence.conjuncts(clause.subject)) > 1)
    features += ["name before verb"] * any(token in sentence.name_at for token in between)
    features += ["subject after verb"] * (subject.first > clause.verb)
    if clause.link in ("relcl", "acl"):
        above = sentence.heads[clause.subject]
        nested = sentence.deps[clause.subject] == "pobj" and sentence.tags[sentence.heads[above]][0] == "N"
        features += ["antecedent in a longer phrase"] * nested
    return features


def _finite(sentence: Sentence, verb: _Verb, *, passive: bool) -> str:
    """The verb as a statement has it: `met`, `is visiting`, `was born`."""
    clause, word = verb.clause, sentence.words[verb.clause.verb].lower()
    lemma, _, particle = verb.head.partition(" ")
    if "-" in lemma and "-" not in word:
        word = f"{lemma.rpartition('-')[0]}-{word}"
    past = clause.tense != "present"
    auxiliaries = {
        sentence.words[kid].lower() for kid in sentence.kids[clause.verb] if sentence.deps[kid][:3] == "aux"
    }
    past = past or bool(auxiliaries & {"has", "have"})
    if passive:
        lasting = lemma in ("base", "locate", "situate", "headquarter") and not auxiliaries & {
            "was",
            "were",
            "had",
        }
        form = f"{'is' if lasting or (auxiliaries and not past) else 'was'} {word}"
    elif word.endswith("ing") and auxiliaries & {"is", "are", "was", "were"} and not clause.passive:
        form = f"{'was' if past else 'is'} {word}"
    else:
        form = ("was" if past else "is") if lemma == "be" else conjugate(lemma, past=past)
    return f"{form} {particle}".strip()


def _object_of(sentence: Sentence, clause: Clause) -> int:
    """The direct object; for `whom she met`, the noun that the clause describes."""
    token = clause.by_dep.get("dobj", shared_with_conjunct(sentence, clause, "dobj"))
    gapped = clause.antecedent not in (-1, clause.subject)
    if token >= 0:
        return clause.antecedent if gapped and is_relative(sentence, token) else token
    adverbial = any(
        sentence.tags[kid] == "WRB" or sentence.lemmas[kid + 1 : kid + 2] == ["which"]
        for kid in sentence.kids[clause.verb]
    )
    return clause.antecedent if gapped and not adverbial and not clause.passive else -1


def _direct(analysis: Analysis, verb: _Verb, subject: Participant) -> Iterator[Proposition]:
    sentence, clause = analysis.sentence, verb.clause
    token = _object_of(sentence, clause)
    if clause.passive or verb.head in ("be", "say", "tell", "have", "do", "include", "become"):
        return
    for target in participants(analysis, token):
        if found := _transitive(sentence, verb, subject, target, token, "verb"):
            found.features += [f"object gap={bucket(target.first - clause.verb - 1)}"]
            found.features += ["object before verb"] * (token < clause.verb) + ["joined object"] * (
                target.token != token
            )
            yield found


def _by_agent(analysis: Analysis, verb: _Verb, patients: list[Participant]) -> Iterator[Proposition]:
    """`Otto was bought by Uber` says that Uber bought Otto."""
    sentence, by = (
        analysis.sentence,
        verb.clause.by_dep.get("agent", shared_with_conjunct(analysis.sentence, verb.clause, "agent")),
    )
    for agent in participants(analysis, sentence.kid(by, "pobj")) if by >= 0 else ():
        for patient in patients:
            if found := _transitive(sentence, verb, agent, patient, by, "agent"):
                if "auxpass" not in verb.clause.by_dep:  # "a firm owned by", "a film directed by"
                    lemma, _, particle = verb.head.partition(" ")
                    found.wording = f"{conjugate(lemma, past=lemma not in _LASTING)} {particle}".strip()
                found.features += _subject_features(sentence, verb.clause, patient)
                yield found


def _transitive(
    sentence: Sentence, verb: _Verb, subject: Participant, target: Participant, token: int, rule: str
) -> Proposition | None:
    completion = _completion(sentence, verb, token)
    if completion is None:
        return None
    complement, kind = completion
    # To call someone is not to call them a liar.
    predicate = Predicate(verb.head, modifier="someone " + kind if kind in ("as", "to do") else "")
    wording, features = _finite(sentence, verb, passive=False), [*verb.features, f"complement={kind}"]
    return Proposition(
        rule, subject, wording, target, predicate, verb.clause.verb, verb.clause, complement, features
    )


def _completion(sentence: Sentence, verb: _Verb, used: int) -> tuple[str, str] | None:
    """The words that complete the clause after the dependent `used`, and their kind; None if they are too many."""
    token = verb.clause.verb
    rest = [
        kid
        for kid in sentence.kids[token]
        if kid > token and kid not in (used, verb.particle) and not _is_temporal(sentence, kid)
    ]
    # The parser often hangs the `of fraud` of `accused Ray of fraud` on the name.
    rest = [
        kid
        for kid in sentence.kids[used]
        if kid > used > token
        and sentence.lemmas[kid] in ("of", "for")
        and kid not in sentence.name_at
        and sentence.kid(kid, "pobj") not in sentence.name_at
    ] + rest
    needed = [kid for kid in rest if sentence.deps[kid] in _COMPLETING or _is_infinitive(sentence, kid)]
    if needed:
        words = _words(sentence, needed[0])
        kind = {"xcomp": "to do", "advcl": "to do", "oprd": "as"}.get(sentence.deps[needed[0]], "object")
        if sentence.deps[needed[0]] == "dative" and sentence.tags[needed[0]] == "IN":
            kind = "preposition"
        return (words, kind) if words and kind != "object" and needed[0] > used else None
    for kid in rest:
        if sentence.deps[kid] == "prep" and not sentence.set_off(kid):
            lemma, words = sentence.lemmas[kid], _words(sentence, kid)
            if lemma == "as" or lemma not in _ASIDES:
                if words:
                    return words, "as" if lemma == "as" else "preposition"
                return ("", "cut") if lemma in _PLACING else None
    return "", "none"


def _is_infinitive(sentence: Sentence, token: int) -> bool:
    first = sentence.first(token)
    return sentence.deps[token] == "advcl" and sentence.tags[first] == "TO" and not sentence.set_off(token)


def _is_temporal(sentence: Sentence, token: int) -> bool:
    noun = sentence.kid(token, "pobj") if sentence.deps[token] == "prep" else token
    return noun >= 0 and is_time(sentence, noun)


def _words(sentence: Sentence, token: int) -> str:
    """The phrase of `token` as written, or as much as makes a phrase; empty if it cannot stand in a statement."""
    first, last = sentence.first(token), sentence.end(token)
    if last - first >= MOST_IN_COMPLEMENT:
        # End before the last preposition or clause that starts within reach.
        starts = [
            sentence.first(inner)
            for inner in range(token + 2, last + 1)
            if sentence.deps[inner] in ("advcl", "conj")
            or (
                sentence.deps[inner] == "prep"
                and sentence.lemmas[inner] != "of"
                and sentence.tags[inner - 1][0] == "N"
            )
        ]
        last = max((start - 1 for start in starts if start - first <= MOST_IN_COMPLEMENT), default=first)
        last -= sentence.tags[last] == "CC"
    span = range(first, last + 1)
    if last <= first and sentence.tags[first][0] not in "NJ":
        return ""
    if any(
        sentence.tags[each] in _BREAKS or sentence.words[each].lower() in _PERSONAL
        for each in span
        if each not in sentence.name_at
    ):
        return ""
    return (
        sentence.spelled(first, last)
        if sentence.tags[last] not in ("IN", "DT", "TO", "CC", "POS", "HYPH")
        else ""
    )


def _oblique(analysis: Analysis, verb: _Verb, subject: Participant) -> Iterator[Proposition]:
    """`Flew to Oslo`, `was born in Oslo`, `signed a deal with Vexo`. An object is part of the wording."""
    sentence, clause = analysis.sentence, verb.clause
    token = _object_of(sentence, clause)
    middle = _middle(analysis, verb, token)
    named = verb.head == "bear" and clause.passive  # "was born Ann Lee in Oslo"
    if named:
        token, middle = -1, range(0)
    if middle is None or (not named and any(dep in clause.by_dep for dep in ("attr", "oprd", "xcomp"))):
        return
    holders = [clause.verb, *filter(lambda each: each > clause.verb, (token, clause.by_dep.get("acomp", -1)))]
    holders += [
        kid for kid in sentence.kids[clause.verb] if sentence.lemmas[kid] in DIRECTIONS and kid > clause.verb
    ]
    start = max(clause.verb, verb.particle, middle.stop - 1)
    prepositions = sorted(
        kid
        for each in holders
        for kid in sentence.kids[each]
        if kid > start and sentence.deps[kid] in ("prep", "dative")
    )
    earlier: list[int] = []
    for at in prepositions:
        if (
            sentence.lemmas[at] in _ASIDES
            or sentence.words[at].lower() in _ASIDES
            or sentence.set_off(at)
            or _is_temporal(sentence, at)
        ):
            continue
        for target in participants(analysis, preposition_object(sentence, at)):
            found = _with_preposition(sentence, verb, subject, middle, token, at, target)
            if found and not (earlier and sentence.heads[at] != clause.verb):
                found.features += [
                    f"earlier preposition={bool(earlier)}",
                    f"preposition gap={bucket(at - start - 1)}",
                ]
                yield found
                if found.predicate.preposition == "in" and not middle and not found.complement:
                    for region in containers(analysis, target):
                        yield replace(found, object=region, features=[*found.features, "region"])
        if sentence.lemmas[at] not in _PLACING:
            return
        earlier.append(at)


def _middle(analysis: Analysis, verb: _Verb, token: int) -> range | None:
    """The tokens of the object or adjective after the verb; None if a statement cannot hold them."""
    sentence, clause = analysis.sentence, verb.clause
    if token < 0:
        token = clause.by_dep.get("acomp", -1)
    if token < 0:
        speaks = (
            verb.head in REPORTING and not clause.passive and verb.head not in ("agree", "testify", "respond")
        )
        return None if speaks else range(0)
    first = sentence.first(token)
    if token < clause.verb or sentence.tags[token][0] not in "NJ" or participant(analysis, token):
        return None
    last = sentence.name_at[token].last if token in sentence.name_at else token
    span = range(first, last + 1)
    plain = not any(
        sentence.tags[each] in _BREAKS or sentence.words[each].lower() in _PERSONAL for each in span
    )
    alone = all(sentence.deps[kid] == "prep" for kid in sentence.kids[token] if kid > last)
    return span if plain and alone and len(span) <= MOST_IN_OBJECT else None


def _with_preposition(
    sentence: Sentence,
    verb: _Verb,
    subject: Participant,
    middle: range,
    token: int,
    at: int,
    target: Participant,
) -> Proposition | None:
    clause, preposition, head = verb.clause, sentence.lemmas[at], sentence.heads[at]
    if sentence.deps[target.token] == "pobj" and sentence.tags[target.last + 1 : target.last + 2] == ["POS"]:
        return None
    if preposition in ("between", "among") or (verb.head == "be" and preposition == "to"):
        return None
    if (
        not preposition.isalpha()
        or not at < target.first <= at + MOST_IN_COMPLEMENT
        or (preposition == "by" and clause.passive)
    ):
        return None
    if middle and sentence.lemmas[middle.stop : middle.stop + 1] == ["of"] and middle.stop != at:
        return None
    words = sentence.spelled(middle[0], middle[-1]) if middle else ""
    modifier = sentence.lemmas[middle[-1]] if middle else ""
    if sentence.lemmas[head] in DIRECTIONS and not middle:
        words = modifier = sentence.lemmas[head]
    completion = _completion_after(sentence, verb, token, at)
    if completion is None:
        return None
    wording = " ".join(filter(None, (_finite(sentence, verb, passive=clause.passive), words, preposition)))
    predicate = Predicate(verb.head, preposition, modifier, form="passive" if clause.passive else "active")
    features = [*verb.features, f"preposition={preposition}", f"anchor gap={bucket(target.first - at - 1)}"]
    features += [f"complement={completion[1]}"] + ["on the object"] * (head != clause.verb)
    features += ["joined object"] * (sentence.deps[target.token] == "conj")
    rule = "verb and object" if middle else "verb and preposition"
    return Proposition(
        rule, subject, wording, target, predicate, clause.verb, clause, completion[0], features
    )


def _completion_after(sentence: Sentence, verb: _Verb, token: int, at: int) -> tuple[str, str] | None:
    """`to resign` in `called on Ann Lee to resign`, and `to Oslo` in `flew from Rome to Oslo`."""
    for kid in sentence.kids[verb.clause.verb]:
        if kid > at and kid != token and not _is_temporal(sentence, kid):
            if _is_infinitive(sentence, kid):
                words = _words(sentence, kid)
                return (
                    (words, "to do")
                    if words
                    else None
                    if sentence.lemmas[at] in ("on", "for")
                    else ("", "cut")
                )
            if sentence.deps[kid] == "prep" and sentence.lemmas[kid] in (
                "to",
                "for",
                "as",
                "with",
                "by",
                "of",
            ):
                words = "" if sentence.set_off(kid) else _words(sentence, kid)
                return words, "preposition" if words else "cut"
    return "", "none"


def _mutual(sentence: Sentence, verb: _Verb, subjects: list[Participant]) -> Iterator[Proposition]:
    """`Ann Lee and Bob Ray met`."""
    clause = verb.clause
    if len(subjects) != 2 or verb.head not in MUTUAL or any(dep in clause.by_dep for dep in _COMPLETING):
        return
    if clause.passive or any(
        sentence.lemmas[kid] in ("with", "against", "to") for kid in sentence.kids[clause.verb]
    ):
        return
    preposition = "" if verb.head in ("meet", "marry", "divorce", "wed", "date", "debate") else "with"
    wording = f"{_finite(sentence, verb, passive=False)} {preposition}".strip()
    for one, other in combinations(subjects, 2):
        predicate = Predicate(verb.head, preposition)
        yield Proposition(
            "mutual", one, wording, other, predicate, clause.verb, clause, "", list(verb.features)
        )


def _deeds(analysis: Analysis) -> Iterator[Proposition]:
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
