"""Whether a clause is denied, whether it is only entertained, and who says so."""

from relgrams.english.lexicon import (
    ACHIEVING,
    ACTUAL_PREPOSITIONS,
    ALLEGING,
    BELIEVING,
    CONDITIONS,
    CONTESTING,
    DENYING,
    DOUBTING,
    FAILING,
    HEARSAY,
    HEDGING_ADVERBS,
    JUDGING,
    MODALS,
    NO_ONE,
    PLANNING,
    PRESUPPOSING,
    PREVENTING,
    PROMISING,
    REPORTING,
    SAYING,
)
from relgrams.english.words import word_set
from relgrams.extraction.clauses import Clause
from relgrams.extraction.sentence import Sentence
from relgrams.extraction.tense import mark_tense

_NOT_DOING = FAILING | {"failure", "refusal", "inability"}
_MERELY = frozenset({"only", "just", "merely", "simply"})
_MISTAKENLY = frozenset({"falsely", "wrongly", "mistakenly", "incorrectly", "erroneously"})
_SUPPOSING = frozenset({"in case", "in event", "as long", "so long"})
_WILL = word_set("will wo shall 'll ’ll ll")
_CLAIMS = word_set("allegation accusation assertion charge rumor rumour suspicion belief suggestion")
_UNCERTAINTY = word_set("doubt question deny dispute secret")
"""Denied, these assert their clause: `there is no doubt that`, `nobody disputes that`."""


def mark_stances(sentence: Sentence, clauses: dict[int, Clause]) -> None:
    """Set `negated`, `hedge`, `speaker`, `tense` and `modal` on each clause."""
    asked = "?" in sentence.words[-2:]
    for clause in clauses.values():
        _read_own_words(sentence, clause, clauses)
        if clause.governor:
            _inherit(sentence, clause, clause.governor)
        elif asked:
            clause.add_hedge("hypothetical")
        mark_tense(sentence, clause)


def is_denied(sentence: Sentence, noun: int) -> bool:
    """`No official`, `nobody`, `neither side`, `not one`; but not `no fewer than ten`."""
    lemmas = sentence.lemmas
    if lemmas[noun] in NO_ONE:
        return lemmas[noun + 1 : noun + 2] not in (["but"], ["other"])
    if not sentence.kids[noun]:
        return False
    first = sentence.first(noun)
    return (
        first < noun
        and lemmas[first] in ("no", "neither", "not")
        and sentence.tags[first + 1] not in ("JJR", "RBR", ".")
        and lemmas[first + 1] not in _MERELY
    )


def reports(sentence: Sentence, clause: Clause) -> bool:
    """Whether a verb gives the clause under it as someone's words or thoughts."""
    inner, lemma = clause.by_dep.get("ccomp", -1), sentence.lemmas[clause.verb]
    if inner < 0 or inner > clause.verb:
        return lemma in REPORTING
    if "xcomp" in clause.by_dep and lemma not in ("say", "tell"):
        return False
    after = sentence.last(inner) + 1
    return lemma in REPORTING or ("''" in sentence.tags[after : after + 2] and "dobj" not in clause.by_dep)


def _read_own_words(sentence: Sentence, clause: Clause, clauses: dict[int, Clause]) -> None:
    lemmas, deps = sentence.lemmas, sentence.deps
    for kid in sentence.kids[clause.verb]:
        dep, lemma = deps[kid], lemmas[kid]
        if dep == "aux":
            # "Had it rained, ..." is a condition.
            inverted = clause.link == "advcl" and kid < clause.subject and not clause.infinitive
            if inverted or lemma in MODALS or sentence.tags[kid] == "MD":
                clause.add_hedge("planned" if _is_will(sentence, clause, kid) else "hypothetical")
        elif dep == "neg" or dep == "preconj":
            if lemma not in ("both", "either", "only") and _MERELY.isdisjoint(lemmas[kid + 1 : kid + 2]):
                clause.negated = True
        elif dep == "advmod":
            if lemma in HEDGING_ADVERBS:
                clause.add_hedge(HEDGING_ADVERBS[lemma])
            elif lemma in ("never", "nowhere") or (
                kid and lemmas[kid - 1] == "no" and lemma in ("long", "longer", "more")
            ):
                clause.negated = True
        elif dep == "mark":
            if lemma in CONDITIONS:
                clause.add_hedge("hypothetical")
        elif dep == "advcl":
            if _is_condition(sentence, kid):
                clause.add_hedge("hypothetical")
        elif dep == "cc":
            if lemma == "nor" and kid < clause.verb:
                clause.negated = True
        elif dep == "prep":
            _read_adjunct(sentence, clause, kid)
        elif dep == "parataxis" and lemma in REPORTING and kid in clauses:
            by_dep = clauses[kid].by_dep
            clause.speaker = by_dep.get("nsubj", -1)
            if lemma in DOUBTING:
                clause.add_hedge(_complement_hedge(lemma))
    if clause.subject >= 0 and clause.link not in ("acl", "relcl") and not clause.controller:
        clause.negated = clause.negated or is_denied(sentence, clause.subject)
    if clause.negated and happened_late(sentence, clause):
        clause.negated = False


def _is_will(sentence: Sentence, clause: Clause, modal: int) -> bool:
    """`Will`, or the `would` that stands for it in `said it would`."""
    word, governor = sentence.words[modal].lower(), clause.governor
    reported = clause.link == "ccomp" and governor is not None and sentence.lemmas[governor.verb] in SAYING
    return word in _WILL or (word == "would" and reported)


def happened_late(sentence: Sentence, clause: Clause) -> bool:
    """`Did not disclose it until March` says that it was disclosed; `had not, until now` need not."""
    lemmas, by_dep = sentence.lemmas, clause.by_dep
    auxiliary = by_dep.get("aux", by_dep.get("auxpass", -1))
    if (
        "neg" not in by_dep
        or auxiliary < 0
        or sentence.words[auxiliary].lower() not in ("did", "was", "were")
    ):
        return False
    return sentence.tags[clause.verb] != "VBG" and any(
        kid > clause.verb and lemmas[sentence.first(kid)] in ("until", "till")
        for kid in sentence.kids[clause.verb]
    )


def _is_condition(sentence: Sentence, verb: int) -> bool:
    """`If it rains`, `should it rain`, `as long as it rains`; `even if` and `as if` set no condition."""
    first = sentence.first(verb)
    lemmas = sentence.lemmas
    if sentence.words[first].lower() in CONDITIONS or " ".join(lemmas[first : first + 2]) in _SUPPOSING:
        return True
    if lemmas[first] == "only" and first < verb:
        return lemmas[first + 1] == "if"
    return (
        sentence.deps[first] == "aux" and first < sentence.kid(verb, "nsubj") and sentence.tags[first] != "TO"
    )


def _read_adjunct(sentence: Sentence, clause: Clause, preposition: int) -> None:
    lemmas = sentence.lemmas
    if lemmas[preposition] in ("accord", "according"):
        to = sentence.kid(preposition, "prep")
        clause.speaker = sentence.kid(to if to >= 0 else preposition, "pobj")
    elif sentence.words[preposition].lower() in CONDITIONS:
        clause.add_hedge("hypothetical")
    elif lemmas[preposition + 1 : preposition + 2] == ["no"] and lemmas[preposition] in (
        "at",
        "under",
        "by",
        "in",
    ):
        noun = sentence.kid(preposition, "pobj")
        if sentence.lemma(noun) in ("point", "circumstance", "means", "mean", "way", "stage"):
            clause.negated = True


def _inherit(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    link = clause.link
    if clause.speaker < 0 and not (link == "parataxis" and governor.speaker == clause.subject):
        clause.speaker = governor.speaker
    if link == "conj":
        _inherit_as_conjunct(sentence, clause, governor)
    elif clause.controller:
        _inherit_by_control(sentence, clause, governor)
    elif link == "ccomp" or (link == "acl" and "mark" in clause.by_dep):
        _inherit_as_complement(sentence, clause, governor)
    elif link in ("advcl", "xcomp", "pcomp", "csubj"):
        finite = (
            clause.subject != governor.subject or "nsubj" in clause.by_dep or "nsubjpass" in clause.by_dep
        )
        past = sentence.tags[clause.verb] == "VBD"
        if governor.negated and not finite:
            clause.add_hedge("hypothetical")
        if clause.infinitive:
            clause.add_hedge("planned")
        if not past:
            clause.add_hedge(governor.hedge)
    elif link == "relcl" and _is_cleft(sentence, clause, governor):
        clause.negated = clause.negated != governor.negated
        clause.add_hedge(governor.hedge)
    elif link == "relcl" and governor.hedged and sentence.tags[clause.verb] in ("VBZ", "VBP"):
        # "Would ban any firm that trades": no such firm need exist.
        determiner = sentence.lemmas[sentence.first(sentence.heads[clause.verb])]
        if determiner in ("any", "a"):
            clause.add_hedge("hypothetical")


def _is_cleft(sentence: Sentence, clause: Clause, governor: Clause) -> bool:
    """`It was not Lee who won`."""
    named = clause.antecedent in sentence.name_at and governor.by_dep.get("attr") == clause.antecedent
    return named and sentence.lemma(governor.subject) == "it" and not sentence.set_off(clause.verb)


def _inherit_as_conjunct(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    by_dep = clause.by_dep
    conjunction = sentence.lemmas[governor.by_dep["cc"]] if "cc" in governor.by_dep else "and"
    own_subject = "nsubj" in by_dep or "nsubjpass" in by_dep
    tag = sentence.tags[clause.verb]
    shares_auxiliary = (
        not own_subject and ("aux" not in by_dep or clause.infinitive) and tag in ("VB", "VBN", "VBG")
    )
    if shares_auxiliary:
        clause.add_hedge(governor.hedge)
        if governor.negated and conjunction != "but" and (conjunction != "and" or tag == "VB"):
            clause.negated = True
    elif (
        governor.link != "ROOT"
        and conjunction != "but"
        and ("aux" not in governor.by_dep or "mark" in governor.by_dep)
    ):
        clause.add_hedge(governor.hedge)
    if conjunction == "nor" or (conjunction == "or" and governor.negated and not own_subject):
        clause.negated = True
    elif conjunction == "or":
        clause.add_hedge("hypothetical")
        governor.add_hedge("hypothetical")
    elif sentence.lemmas[clause.first - 1] == "than":
        clause.negated = True


def _inherit_by_control(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    controller = clause.controller
    preposition = controller.partition(" ")[2]
    clause.add_hedge(governor.hedge)
    if preposition:  # "Was held, allegedly for robbing a bank"
        clause.add_hedge(HEDGING_ADVERBS.get(sentence.lemma(sentence.heads[clause.verb] - 1), ""))
    yet = controller in ("have", "be") and "yet" in sentence.lemmas[governor.verb : clause.verb]
    if controller in _NOT_DOING or controller in PREVENTING or controller == "refrain from" or yet:
        # "Did not refuse to go" does not say that anyone went.
        if governor.negated:
            clause.add_hedge("hypothetical")
        clause.negated = clause.negated == governor.negated
    elif preposition == "without" or controller == "instead of":
        clause.negated = not governor.negated
    elif controller in ALLEGING:
        clause.add_hedge("claimed")
        if clause.subject != governor.subject:
            clause.speaker = governor.subject
    elif controller in JUDGING and not _MISTAKENLY.isdisjoint(sentence.lemmas[governor.first : clause.verb]):
        clause.add_hedge("denied")
    elif controller in JUDGING or preposition in ACTUAL_PREPOSITIONS:
        if governor.negated and preposition not in ("after", "since", "despite"):
            clause.add_hedge("hypothetical")
    else:
        clause.add_hedge(_control_hedge(sentence, controller, governor))
        clause.negated = clause.negated != governor.negated


def _control_hedge(sentence: Sentence, controller: str, governor: Clause) -> str:
    tag = sentence.tags[governor.verb]
    if controller == "go" and tag == "VBG":
        return "planned"
    if controller in ACHIEVING or (controller == "have" and tag == "VBD"):
        return ""
    if controller in DENYING:
        return "denied"
    return "planned" if controller in PLANNING else "claimed" if controller in HEARSAY else "hypothetical"


def _complement_hedge(lemma: str) -> str:
    """The hedge of a clause under a word that does not take it for granted."""
    if lemma in DENYING or lemma in ("false", "untrue", "denial"):
        return "denied"
    if lemma in BELIEVING or lemma in SAYING or lemma in _CLAIMS:
        return "claimed"
    return "planned" if lemma in PROMISING else "hypothetical"


def _inherit_as_complement(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    head = sentence.heads[clause.verb]
    if sentence.lemmas[head] == "be" and head < clause.verb:
        head = governor.by_dep.get("acomp", governor.by_dep.get("attr", head))
    lemma = sentence.lemmas[head]
    doubtless = governor.negated or is_denied(sentence, head) or sentence.lemmas[head - 1] in ("no", "little")
    if lemma in _UNCERTAINTY and doubtless and "whether" not in sentence.lemmas[head : clause.verb]:
        clause.add_hedge(governor.hedge)
    elif head == governor.verb and reports(sentence, governor):
        _inherit_as_report(sentence, clause, governor)
    elif clause.verb > head or "mark" in clause.by_dep:
        # A clause before a verb that reports nothing is its equal, as across a semicolon.
        clause.add_hedge(governor.hedge)
        if (governor.negated and lemma == "true") or (
            sentence.deps[head] == "dobj" and sentence.lemmas[governor.verb] in DENYING
        ):
            clause.add_hedge("denied")
        elif lemma not in PRESUPPOSING:
            clause.add_hedge(_complement_hedge(lemma))
        elif governor.negated:
            clause.add_hedge("hypothetical")


def _inherit_as_report(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    lemma = sentence.lemmas[governor.verb]
    agent = governor.by_dep.get("agent", -1)
    if governor.passive and agent < 0:
        clause.add_hedge("claimed")
    elif governor.subject >= 0 and (lemma not in CONTESTING or clause.verb < governor.verb):
        clause.speaker = sentence.kid(agent, "pobj") if agent >= 0 else governor.subject
    if lemma in DOUBTING or lemma in CONTESTING:
        clause.add_hedge(_complement_hedge(lemma))
    if sentence.lemmas[governor.verb - 1] in _MISTAKENLY:
        clause.add_hedge("denied")
    clause.add_hedge("hypothetical" if governor.negated else governor.hedge)
