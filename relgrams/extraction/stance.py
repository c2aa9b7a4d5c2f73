"""Whether a clause is denied, whether it is only entertained, and who says so."""

from relgrams.english.lexicon import (
    ACHIEVING,
    ACTUAL_PREPOSITIONS,
    ALLEGING,
    CONDITIONS,
    CONTESTING,
    DOUBT_ADVERBS,
    DOUBTING,
    FAILING,
    JUDGING,
    MODALS,
    NO_ONE,
    PRESUPPOSING,
    PREVENTING,
    REPORTING,
)
from relgrams.extraction.clauses import Clause
from relgrams.extraction.sentence import Sentence

_NOT_DOING = FAILING | {"failure", "refusal", "inability"}
_MERELY = frozenset({"only", "just", "merely", "simply"})
_MISTAKENLY = frozenset({"falsely", "wrongly", "mistakenly", "incorrectly", "erroneously"})
_SUPPOSING = frozenset({"in case", "in event", "as long", "so long"})


def mark_stances(sentence: Sentence, clauses: dict[int, Clause]) -> None:
    """Set `negated`, `hedged` and `speaker` on each clause."""
    asked = "?" in sentence.words[-2:]
    for clause in clauses.values():
        _read_own_words(sentence, clause, clauses)
        if clause.governor:
            _inherit(sentence, clause, clause.governor)
        elif asked:
            clause.hedged = True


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
            if lemma in MODALS or inverted or sentence.tags[kid] == "MD":
                clause.hedged = True
        elif dep == "neg" or dep == "preconj":
            if lemma not in ("both", "either", "only") and _MERELY.isdisjoint(lemmas[kid + 1 : kid + 2]):
                clause.negated = True
        elif dep == "advmod":
            if lemma in DOUBT_ADVERBS or lemma == "whether":
                clause.hedged = True
            elif lemma in ("never", "nowhere") or (
                kid and lemmas[kid - 1] == "no" and lemma in ("long", "longer", "more")
            ):
                clause.negated = True
        elif dep == "mark":
            clause.hedged = clause.hedged or lemma in CONDITIONS
        elif dep == "advcl":
            if _is_condition(sentence, kid):
                clause.hedged = True
        elif dep == "cc":
            if lemma == "nor" and kid < clause.verb:
                clause.negated = True
        elif dep == "prep":
            _read_adjunct(sentence, clause, kid)
        elif dep == "parataxis" and lemma in REPORTING and kid in clauses:
            by_dep = clauses[kid].by_dep
            clause.speaker = by_dep.get("nsubj", -1)
            clause.hedged = clause.hedged or lemma in DOUBTING
    if clause.subject >= 0 and clause.link not in ("acl", "relcl") and not clause.controller:
        clause.negated = clause.negated or is_denied(sentence, clause.subject)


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
        clause.hedged = True
    elif lemmas[preposition + 1 : preposition + 2] == ["no"] and lemmas[preposition] in (
        "at",
        "under",
        "by",
        "in",
    ):
        noun = sentence.kid(preposition, "pobj")
        if lemmas[noun] in ("point", "circumstance", "means", "mean", "way", "stage"):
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
        if clause.infinitive or (governor.hedged and not past) or (governor.negated and not finite):
            clause.hedged = True
    elif link == "relcl" and governor.hedged and sentence.tags[clause.verb] in ("VBZ", "VBP"):
        # "Would ban any firm that trades": no such firm need exist.
        clause.hedged = clause.hedged or sentence.lemmas[sentence.first(sentence.heads[clause.verb])] in (
            "any",
            "a",
        )


def _inherit_as_conjunct(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    by_dep = clause.by_dep
    conjunction = sentence.lemmas[governor.by_dep["cc"]] if "cc" in governor.by_dep else "and"
    own_subject = "nsubj" in by_dep or "nsubjpass" in by_dep
    tag = sentence.tags[clause.verb]
    shares_auxiliary = (
        not own_subject and ("aux" not in by_dep or clause.infinitive) and tag in ("VB", "VBN", "VBG")
    )
    if shares_auxiliary:
        clause.hedged = clause.hedged or governor.hedged
        if governor.negated and conjunction != "but" and (conjunction != "and" or tag == "VB"):
            clause.negated = True
    elif governor.link != "ROOT" and governor.hedged and conjunction != "but":
        clause.hedged = clause.hedged or "aux" not in governor.by_dep or "mark" in governor.by_dep
    if conjunction == "nor" or (conjunction == "or" and governor.negated and not own_subject):
        clause.negated = True
    elif conjunction == "or":
        clause.hedged = governor.hedged = True
    elif sentence.lemmas[clause.first - 1] == "than":
        clause.negated = True


def _inherit_by_control(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    controller = clause.controller
    preposition = controller.partition(" ")[2]
    clause.hedged = clause.hedged or governor.hedged
    yet = controller in ("have", "be") and "yet" in sentence.lemmas[governor.verb : clause.verb]
    if controller in _NOT_DOING or controller in PREVENTING or controller == "refrain from" or yet:
        # "Did not refuse to go" does not say that anyone went.
        clause.hedged = clause.hedged or governor.negated
        clause.negated = clause.negated == governor.negated
    elif preposition == "without" or controller == "instead of":
        clause.negated = not governor.negated
    elif controller in ALLEGING:
        clause.hedged = True
        if clause.subject != governor.subject:
            clause.speaker = governor.subject
    elif controller in JUDGING or preposition in ACTUAL_PREPOSITIONS:
        clause.hedged = clause.hedged or (
            governor.negated and preposition not in ("after", "since", "despite")
        )
    else:
        had_to = controller == "have" and sentence.tags[governor.verb] == "VBD"
        clause.hedged = clause.hedged or not (controller in ACHIEVING or had_to)
        clause.negated = clause.negated != governor.negated


def _inherit_as_complement(sentence: Sentence, clause: Clause, governor: Clause) -> None:
    head = sentence.heads[clause.verb]
    lemma = sentence.lemmas[head]
    if lemma == "be" and head < clause.verb:
        lemma = sentence.lemmas[governor.by_dep.get("acomp", governor.by_dep.get("attr", head))]
    if head == governor.verb and reports(sentence, governor):
        impersonal = governor.passive and "agent" not in governor.by_dep
        if not impersonal and governor.subject >= 0 and lemma not in CONTESTING:
            agent = governor.by_dep.get("agent", -1)
            clause.speaker = sentence.kid(agent, "pobj") if agent >= 0 else governor.subject
        doubted = lemma in DOUBTING or lemma in CONTESTING or sentence.lemmas[head - 1] in _MISTAKENLY
        clause.hedged = clause.hedged or doubted or impersonal or governor.negated or governor.hedged
    elif clause.verb > head or "mark" in clause.by_dep:
        # A clause before a verb that reports nothing is its equal, as across a semicolon.
        clause.hedged = clause.hedged or lemma not in PRESUPPOSING or governor.negated or governor.hedged
