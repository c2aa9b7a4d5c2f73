"""Propositions that a verb states: `met Putin`, `took a dig at Ryan`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from relgrams.english.grammar import american, conjugate, is_verb
from relgrams.english.lexicon import MUTUAL
from relgrams.english.roles import DIRECTIONS, NEEDS_A_COMPLEMENT, NEEDS_AN_OBJECT, ONCE
from relgrams.extraction.adjuncts import shared_with_conjunct
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import is_time
from relgrams.extraction.propositions.complements import (
    ASIDES,
    COMPLETING,
    MOST_IN_COMPLEMENT,
    PLACING,
    Verb,
    complement_after,
    complement_of,
    is_temporal,
    middle_of,
    object_of,
)
from relgrams.extraction.propositions.parts import (
    Participant,
    Predicate,
    Proposition,
    bucket,
    participants,
    preposition_object,
    subject_of,
)
from relgrams.extraction.propositions.places import containers
from relgrams.extraction.sentence import Sentence

_LASTING = ("own", "lead", "run", "head", "control", "chair", "back")
_LISTING = ("follow", "join")
"""`Lee, followed by Ray` only lists the two."""


def verb_propositions(analysis: Analysis) -> Iterator[Proposition]:
    sentence = analysis.sentence
    for clause in analysis.clauses.values():
        if clause.subject < 0 or clause.passes_on or "ccomp" in clause.by_dep or "expl" in clause.by_dep:
            continue
        if not _is_a_verb(sentence, clause.verb):
            continue
        if _has_two_subjects(sentence, clause) or _may_be_perfect(sentence, clause) or _dangles(clause):
            continue
        verb, subjects = _verb(sentence, clause), participants(analysis, subject_of(sentence, clause))
        pronoun = sentence.lemma(clause.by_dep.get("nsubj", clause.by_dep.get("nsubjpass", -1)))
        if pronoun in ("who", "which"):
            subjects = [each for each in subjects if (each.type == "person") == (pronoun == "who")]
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


def _is_a_verb(sentence: Sentence, token: int) -> bool:
    """The parser takes `writers` and `confidant` for verbs. One that no dictionary has must end in `ed`."""
    word, lemma = sentence.words[token], sentence.lemmas[token]
    if token in sentence.name_at or not word.replace("-", "").isalpha():
        return lemma == "be"  # `'s`
    return lemma == "be" or is_verb(american(lemma)) or is_verb(word.lower()) or word.endswith("ed")


def _has_two_subjects(sentence: Sentence, clause: Clause) -> bool:
    """In `Lee spoke to them before Ray took office and misled Moss`, either may have misled."""
    inner = clause.governor
    if clause.link != "conj" or inner is None or inner.link != "advcl" or inner.subject != clause.subject:
        return False
    outer = inner.governor
    return outer is not None and outer.verb < inner.verb and outer.subject != inner.subject


def _dangles(clause: Clause) -> bool:
    """In `Lee won the seat, held by Ray`, the participle need not be about the subject."""
    bare = clause.passive and "auxpass" not in clause.by_dep and "nsubjpass" not in clause.by_dep
    return bare and clause.link == "advcl" and clause.subject < clause.verb and "mark" not in clause.by_dep


def _may_be_perfect(sentence: Sentence, clause: Clause) -> bool:
    """The parser takes `she's met` for a passive."""
    contracted = clause.passive and sentence.words[clause.by_dep.get("auxpass", clause.verb)] in ("'s", "’s")
    return contracted and "agent" not in clause.by_dep


def _verb(sentence: Sentence, clause: Clause) -> Verb:
    word = sentence.words[clause.verb].lower()
    bare = sentence.tags[clause.verb] == "VB" and is_verb(word)  # in "helped found", it is no form of `find`
    particle, head = clause.by_dep.get("prt", -1), american(word if bare else sentence.lemmas[clause.verb])
    features: tuple[str, ...] = (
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
    return Verb(clause, f"{head} {sentence.lemmas[particle]}" if particle >= 0 else head, particle, features)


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


def _finite(sentence: Sentence, verb: Verb, *, passive: bool) -> str:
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
        lasting = lasting and sentence.lemmas[clause.verb - 1] not in ONCE
        form = f"{'is' if lasting or (auxiliaries and not past) else 'was'} {word}"
    elif word.endswith("ing") and auxiliaries & {"is", "are", "was", "were"} and not clause.passive:
        form = f"{'was' if past else 'is'} {word}"
    elif lemma == "lie" and past:
        form = "lay" if word in ("lay", "lain") else "lied"
    else:
        form = _conjugated(lemma, word, past=past)
    return f"{form} {particle}".strip()


def _conjugated(lemma: str, word: str, *, past: bool) -> str:
    """A verb that no dictionary has stays as it is written."""
    if lemma == "be":
        return "was" if past else "is"
    return conjugate(lemma, past=past) if is_verb(lemma) else word


def _direct(analysis: Analysis, verb: Verb, subject: Participant) -> Iterator[Proposition]:
    sentence, clause = analysis.sentence, verb.clause
    token = object_of(sentence, clause)
    if (
        clause.passive
        or sentence.words[clause.verb].lower() == "born"
        or verb.head in ("be", "say", "tell", "have", "do", "include", "become")
    ):
        return
    for target in participants(analysis, token):
        if found := _transitive(sentence, verb, subject, target, token, "verb"):
            found.features += [f"object gap={bucket(target.first - clause.verb - 1)}"]
            found.features += ["object before verb"] * (token < clause.verb) + ["joined object"] * (
                target.token != token
            )
            yield found


def _by_agent(analysis: Analysis, verb: Verb, patients: list[Participant]) -> Iterator[Proposition]:
    """`Otto was bought by Uber` says that Uber bought Otto."""
    sentence = analysis.sentence
    by = verb.clause.by_dep.get("agent", shared_with_conjunct(sentence, verb.clause, "agent"))
    if by < 0 or verb.head in _LISTING:
        return
    for agent in participants(analysis, sentence.kid(by, "pobj")):
        for patient in patients:
            if found := _transitive(sentence, verb, agent, patient, by, "agent"):
                if "auxpass" not in verb.clause.by_dep:  # "a firm owned by", "a film directed by"
                    lemma, _, particle = verb.head.partition(" ")
                    past = sentence.lemma(verb.clause.verb - 1) in ONCE or lemma not in _LASTING
                    form = _conjugated(lemma, sentence.words[verb.clause.verb].lower(), past=past)
                    found.wording = f"{form} {particle}".strip()
                found.features += _subject_features(sentence, verb.clause, patient)
                yield found


def _transitive(
    sentence: Sentence, verb: Verb, subject: Participant, target: Participant, token: int, rule: str
) -> Proposition | None:
    completion = complement_of(sentence, verb, token)
    if completion is None:
        return None
    complement, kind = completion
    if not complement and verb.head in NEEDS_A_COMPLEMENT:
        return None
    # To call someone is not to call them a liar.
    predicate = Predicate(verb.head, modifier="someone " + kind if kind in ("as", "to do") else "")
    wording, features = _finite(sentence, verb, passive=False), [*verb.features, f"complement={kind}"]
    return Proposition(
        rule, subject, wording, target, predicate, verb.clause.verb, verb.clause, complement, features
    )


def _oblique(analysis: Analysis, verb: Verb, subject: Participant) -> Iterator[Proposition]:
    """`Flew to Oslo`, `was born in Oslo`, `signed a deal with Vexo`. An object is part of the wording."""
    sentence, clause = analysis.sentence, verb.clause
    token = object_of(sentence, clause)
    middle = middle_of(analysis, verb, token)
    named = verb.head == "bear" and clause.passive  # "was born Ann Lee in Oslo"
    if named:
        token, middle = -1, range(0)
    if middle is None or (not named and any(dep in clause.by_dep for dep in ("attr", "oprd", "xcomp"))):
        return
    holders = [clause.verb, *filter(lambda each: each > clause.verb, (token, clause.by_dep.get("acomp", -1)))]
    holders += [clause.by_dep["oprd"]] if named and "oprd" in clause.by_dep else []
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
        if sentence.lemmas[at] == "as":
            return  # "served as counsel to Lee" is not "served to Lee"
        if (
            sentence.lemmas[at] in ASIDES
            or sentence.words[at].lower() in ASIDES
            or sentence.set_off(at)
            or is_temporal(sentence, at)
        ):
            continue
        for target in participants(analysis, preposition_object(sentence, at)):
            found = _with_preposition(sentence, verb, subject, middle, token, at, target)
            if found and not (earlier and sentence.heads[at] != clause.verb):
                found.features += [
                    f"earlier preposition={bool(earlier)}",
                    f"preposition gap={bucket(at - start - 1)}",
                    *_skipped(sentence, range(start + 1, at)),
                ]
                yield found
                if found.predicate.preposition in ("in", "from") and not middle and not found.complement:
                    for region in containers(analysis, target):
                        yield replace(found, object=region, features=[*found.features, "region"])
        if sentence.lemmas[at] not in PLACING:
            return
        earlier.append(at)


def _skipped(sentence: Sentence, tokens: range) -> list[str]:
    """A statement that leaves out a common noun or a verb has often lost its point."""
    tags = {sentence.tags[token] for token in tokens if not is_time(sentence, token)}
    return ["skips a noun"] * (not tags.isdisjoint(("NN", "NNS"))) + ["skips a verb"] * any(
        tag[0] == "V" for tag in tags
    )


def _with_preposition(
    sentence: Sentence,
    verb: Verb,
    subject: Participant,
    middle: range,
    token: int,
    at: int,
    target: Participant,
) -> Proposition | None:
    clause, preposition, head = verb.clause, sentence.lemmas[at], sentence.heads[at]
    lacking = verb.head in NEEDS_AN_OBJECT or (verb.head in MUTUAL and preposition in PLACING)
    if lacking and not middle and not clause.passive:
        return None  # "gave in Oslo", "met in Oslo"
    if preposition in ("between", "among") or (verb.head == "be" and preposition == "to" and not middle):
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
    completion = complement_after(sentence, verb, token, at)
    if completion is None:
        return None
    wording = " ".join(filter(None, (_finite(sentence, verb, passive=clause.passive), words, preposition)))
    predicate = Predicate(verb.head, preposition, modifier, form="passive" if clause.passive else "active")
    features = [*verb.features, f"preposition={preposition}", f"anchor gap={bucket(target.first - at - 1)}"]
    features += [f"complement={completion[1]}"] + ["on the object"] * (head != clause.verb)
    features += ["joined object"] * (sentence.deps[target.token] == "conj")
    features += [f"object starts with={sentence.tags[middle[0]]}"] if middle else []
    features += _skipped(sentence, range(at + 1, target.first)) if target.source == "name" else []
    rule = "verb and object" if middle else "verb and preposition"
    return Proposition(
        rule, subject, wording, target, predicate, clause.verb, clause, completion[0], features
    )


def _mutual(sentence: Sentence, verb: Verb, subjects: list[Participant]) -> Iterator[Proposition]:
    """`Ann Lee and Bob Ray met`."""
    clause = verb.clause
    if len(subjects) != 2 or verb.head not in MUTUAL or any(dep in clause.by_dep for dep in COMPLETING):
        return
    words = {
        sentence.lemmas[kid]
        for token in (clause.verb, *sentence.conjuncts(clause.subject))
        for kid in sentence.kids[token]
    }
    if clause.passive or not words.isdisjoint(("with", "against", "to", "both", "each")):
        return
    preposition = "" if verb.head in ("meet", "marry", "divorce", "wed", "date", "debate") else "with"
    wording = f"{_finite(sentence, verb, passive=False)} {preposition}".strip()
    for one, other in combinations(subjects, 2):
        predicate = Predicate(verb.head, preposition)
        yield Proposition(
            "mutual", one, wording, other, predicate, clause.verb, clause, "", list(verb.features)
        )
