"""A sentence's clauses: each verb with its dependents sorted by role, its subject, and its stance."""

from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.lexicon import (
    ACHIEVING,
    ALLEGING,
    FAILING,
    INTENDING,
    JUDGING,
    OBJECT_CONTROL,
    PREVENTING,
    RESULTING,
    SAYING,
    SELDOM_PASSIVE,
)
from relgrams.english.nouns import class_of
from relgrams.english.words import word_set
from relgrams.extraction.sentence import Sentence, Span

_VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
_CLAUSE_DEPS = frozenset(
    {"ROOT", "conj", "ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "parataxis", "csubj", "dep"}
)
_VERB_GROUP = frozenset({"aux", "auxpass", "neg", "advmod"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass"})
_RELATIVES = frozenset({"who", "whom", "which", "that"})
_CATENATIVES = ACHIEVING | FAILING | INTENDING
_OBJECT_GERUNDS = ALLEGING | JUDGING | PREVENTING
# Nouns whose infinitive is done by their owner, or by whoever has or makes them.
_UNDERTAKINGS = word_set(
    "plan decision attempt effort agreement intention offer proposal bid promise failure refusal right option deal "
    "contract approval permission threat pledge"
)
_UNDERTAKING_VERBS = word_set("have make announce reach sign win get receive unveil")
_BOUND_PREPOSITIONS = word_set("at in on of to from about")
HEDGES = ("", "claimed", "planned", "hypothetical", "denied")
DEEPEST = 40
"""A clause nested deeper than this is read on its own, which bounds the recursion."""


class Clause:
    """A verb and what depends on it. A missing token is -1."""

    __slots__ = (
        "antecedent", "by_dep", "controller", "first", "governor", "hedge", "infinitive", "link", "modal",
        "negated", "passes_on", "passive", "speaker", "subject", "tense", "time", "verb",
    )  # fmt: skip

    def __init__(self, sentence: Sentence, verb: int, governor: "Clause | None") -> None:
        deps = sentence.deps
        self.verb = verb
        self.governor = governor
        """The clause that this one lies in."""
        self.link = deps[verb]
        by_dep = self.by_dep = {deps[kid]: kid for kid in reversed(sentence.kids[verb])}
        """The verb's first dependent with each label."""
        if "nsubj" in by_dep:
            # Of two subjects, the first is a dateline or the like.
            for kid in sentence.kids[verb]:
                if deps[kid] == "nsubj" and kid < verb:
                    by_dep["nsubj"] = kid
        self.infinitive = "aux" in by_dep and sentence.tags[by_dep["aux"]] == "TO"
        self.passive = "auxpass" in by_dep
        self.subject = -1
        self.antecedent = -1
        """For a relative clause, the noun that it describes."""
        self.controller = ""
        """The word that hands this clause its subject: `fail`, `order`, `accuse of`."""
        self.passes_on = False
        """Whether this verb only leads up to another, as in `tried to`."""
        self.negated = False
        self.hedge = self.tense = self.modal = ""
        self.time: Span | None = None
        self.speaker = -1
        first = verb
        while first and deps[first - 1] in _VERB_GROUP and sentence.tags[first - 1] != "WRB":
            first -= 1
        self.first = first
        """Where the verb group starts."""

    @property
    def hedged(self) -> bool:
        return bool(self.hedge)

    def add_hedge(self, kind: str) -> None:
        """Of several hedges, keep the one that is furthest from a fact."""
        self.hedge = max(self.hedge, kind, key=HEDGES.index)


def find_clauses(sentence: Sentence) -> dict[int, Clause]:
    """The clause of each verb. A clause comes after the one that it lies in."""
    deps = sentence.deps
    verbs = [
        token for token, tag in enumerate(sentence.tags) if tag in _VERB_TAGS and deps[token] in _CLAUSE_DEPS
    ]
    clauses: dict[int, Clause] = {}
    for verb in verbs:
        if verb not in clauses:
            _read_clause(sentence, verb, verbs, clauses, 0)
    return clauses


def _read_clause(
    sentence: Sentence, verb: int, verbs: list[int], clauses: dict[int, Clause], depth: int
) -> Clause:
    heads, above = sentence.heads, verb
    governor = None
    while governor is None and above != heads[above] and depth < DEEPEST:
        above = heads[above]
        if above in verbs:
            governor = clauses.get(above) or _read_clause(sentence, above, verbs, clauses, depth + 1)
    clause = clauses[verb] = Clause(sentence, verb, governor)
    if governor and clause.link == "conj" and _is_finite(sentence, clause):
        clause.governor = _first_conjunct(sentence, clause, governor)
    _find_subject(sentence, clause)
    return clause


def _first_conjunct(sentence: Sentence, clause: Clause, governor: Clause) -> Clause:
    """The clause that a finite verb is joined to, which is often higher than where the parser hung it."""
    # In "told us to go and left", "left" is joined to "told".
    while governor.governor and governor.link != "conj" and not _is_finite(sentence, governor):
        governor = governor.governor
    outer = governor.governor
    if outer is None or outer.verb > governor.verb or not _SUBJECTS.isdisjoint(clause.by_dep):
        return governor
    lemmas, tags = sentence.lemmas, sentence.tags
    alike = tags[_finite_word(clause)] == tags[_finite_word(outer)]
    if governor.link == "ccomp":
        # "Said the plan was sound and added that ..."
        higher = lemmas[clause.verb] in SAYING and lemmas[outer.verb] in SAYING and "ccomp" in clause.by_dep
    else:
        # "Left before Lee was sworn in and told nobody": the voice or the tense changes back.
        changes = (governor.passive and not clause.passive and not outer.passive) or (
            tags[_finite_word(governor)] != tags[_finite_word(clause)]
        )
        higher = changes and governor.link in ("advcl", "relcl")
    return outer if alike and higher else governor


def _finite_word(clause: Clause) -> int:
    return min(clause.by_dep.get("aux", clause.verb), clause.by_dep.get("auxpass", clause.verb))


def _is_finite(sentence: Sentence, clause: Clause) -> bool:
    first = _finite_word(clause)
    return sentence.tags[first] in ("VBD", "VBZ", "MD") or (
        sentence.tags[first] == "VBP" and clause.link != "conj"
    )


def is_relative(sentence: Sentence, token: int) -> bool:
    """Whether `token` is a relative pronoun that stands alone."""
    return sentence.lemmas[token] in _RELATIVES and not sentence.kids[token]


def _find_subject(sentence: Sentence, clause: Clause) -> None:
    verb, by_dep, governor = clause.verb, clause.by_dep, clause.governor
    head = sentence.heads[verb]
    direct = governor is not None and governor.verb == head
    if clause.link == "relcl" and not direct:
        clause.antecedent = head
    own = by_dep.get("nsubj", by_dep.get("nsubjpass", by_dep.get("csubj", -1)))
    if own >= 0:
        if is_relative(sentence, own) and (sentence.tags[own] != "DT" or clause.link == "relcl"):
            joined = governor is not None and clause.link in ("conj", "ccomp")
            own = governor.antecedent if governor and joined else clause.antecedent
            clause.antecedent = own
            if sentence.lemmas[verb] == "mean" and sentence.set_off(verb):
                return  # ", which means" is about the whole clause before it.
        elif sentence.tags[verb] == "VBN" and "aux" not in by_dep and "dobj" not in by_dep and direct:
            clause.passive = clause.passive or clause.link != "conj" or "agent" in by_dep
        clause.subject = own
        if governor and direct and clause.link == "ccomp" and clause.infinitive:
            clause.controller = sentence.lemmas[head]
        return
    if "expl" in by_dep:
        clause.subject = by_dep.get("attr", -1)
        return
    bare_participle = sentence.tags[verb] == "VBN" and "aux" not in by_dep
    if clause.link in ("acl", "relcl") and not direct:
        _describe_noun(sentence, clause, head)
        clause.passive = clause.passive or bare_participle
    elif governor is None:
        return
    elif clause.link == "conj":
        if (
            sentence.tags[head][0] == "V"
            or sentence.deps[head] in ("acomp", "attr")
            or _is_finite(sentence, clause)
        ):
            _share_subject(sentence, clause, governor, bare_participle)
    elif clause.link == "pcomp":
        _control_gerund(sentence, clause, governor, head)
    elif clause.link in ("xcomp", "advcl", "ccomp") and (clause.link != "ccomp" or clause.infinitive):
        _control(sentence, clause, governor, head)
        clause.passive = clause.passive or (bare_participle and "dobj" not in by_dep)


def _share_subject(sentence: Sentence, clause: Clause, governor: Clause, bare_participle: bool) -> None:
    clause.subject = governor.subject
    if governor.antecedent == governor.subject:
        clause.antecedent = governor.antecedent
    if "aux" not in clause.by_dep or clause.infinitive:
        clause.controller = governor.controller
    past = bare_participle or (sentence.tags[clause.verb] == "VBD" and "aux" not in clause.by_dep)
    if past and "dobj" not in clause.by_dep:
        shares = bare_participle and governor.passive and sentence.lemmas[clause.verb] not in SELDOM_PASSIVE
        clause.passive = clause.passive or shares or "agent" in clause.by_dep


def _describe_noun(sentence: Sentence, clause: Clause, noun: int) -> None:
    """`Bombs planted by rebels`, `a law banning guns`, `its plan to cut jobs`."""
    if not clause.infinitive:
        if sentence.tags[clause.verb] in ("VBN", "VBG", "VBD"):
            clause.subject = noun
        return
    clause.controller = sentence.lemmas[noun]
    if clause.controller in _UNDERTAKINGS:
        clause.subject = sentence.kid(noun, "poss")
        governor = clause.governor
        if (
            governor
            and sentence.deps[noun] == "dobj"
            and (clause.subject < 0 or sentence.tags[clause.subject] == "PRP$")
        ):
            own = sentence.lemmas[governor.verb] in _UNDERTAKING_VERBS
            clause.subject = governor.subject if own else clause.subject
    elif clause.link == "relcl" and ("dobj" in clause.by_dep or clause.passive):
        # "A law to ban guns" bans them; "a way to ban guns" does not.
        acts = (
            class_of(clause.controller) in ("person", "organization", "message")
            or clause.controller == "first"
        )
        clause.subject = noun if acts or clause.passive else -1


def _control(sentence: Sentence, clause: Clause, governor: Clause, head: int) -> None:
    """`Tried to flee`, `ordered troops to fire`, `is likely to win`, `fled, leaving a note`."""
    lemma = sentence.lemmas[head]
    clause.subject = governor.subject
    if head != governor.verb:
        predicative = sentence.deps[head] in ("acomp", "oprd") and sentence.lemma(governor.subject) != "it"
        if predicative or lemma in ("likely", "unlikely", "able", "unable", "ready", "willing", "due"):
            clause.controller, clause.link = lemma, "xcomp"
            _pass_on(clause, governor)
        else:
            clause.subject = -1
        return
    target = governor.by_dep.get("dobj", -1)
    if target < 0 and lemma in ("call", "count", "rely", "appeal", "wait"):
        target = sentence.kid(governor.by_dep.get("prep", head), "pobj")
    complement = clause.link == "xcomp" or (clause.infinitive and not sentence.set_off(clause.verb))
    if not complement or clause.verb < head:
        clause.link = "advcl"
        if "expl" in governor.by_dep or (lemma == "be" and clause.infinitive) or _is_result(sentence, clause):
            clause.subject = -1
    elif target >= 0:
        if (
            lemma in OBJECT_CONTROL
            or "dobj" not in governor.by_dep
            or (lemma in FAILING and not clause.infinitive)
        ):
            clause.subject, clause.controller, clause.link = target, lemma, "xcomp"
        else:
            clause.link = "advcl"
    elif lemma == "be" and ("acomp" in governor.by_dep or "attr" in governor.by_dep):
        clause.subject = -1
    elif (lemma in _CATENATIVES or (governor.passive and lemma in OBJECT_CONTROL)) and (
        clause.link == "xcomp" or clause.first == head + 1
    ):
        # "Stopped to rest" is no failure to rest.
        purpose = lemma == "stop" and clause.infinitive
        clause.controller, clause.link = ("", "advcl") if purpose else (lemma, "xcomp")
        if not purpose:
            _pass_on(clause, governor)
    else:
        clause.link = "advcl"


def _is_result(sentence: Sentence, clause: Clause) -> bool:
    """`Lee was accused of fraud, prompting an inquiry`: it was not Lee who prompted it."""
    governor = clause.governor
    if governor is None or sentence.tags[clause.verb] != "VBG" or clause.verb < governor.verb:
        return False
    name = sentence.name_at.get(governor.subject)
    personal = name is not None and name.type == "person"
    lemma = sentence.lemmas[clause.verb]
    if governor.passive and lemma in ("kill", "wound", "injure"):
        return personal or class_of(sentence.lemma(governor.subject)) == "person"
    return lemma in RESULTING and (personal or governor.passive)


def _pass_on(clause: Clause, governor: Clause) -> None:
    governor.passes_on = True
    clause.first = min(clause.first, governor.first)


def _is_actor(sentence: Sentence, noun: int) -> bool:
    kind = class_of(sentence.lemmas[noun])
    return noun in sentence.name_at or sentence.tags[noun] == "PRP" or kind in ("person", "organization")


def _control_gerund(sentence: Sentence, clause: Clause, governor: Clause, preposition: int) -> None:
    """`Escaped by jumping`, `accused him of lying`."""
    above = sentence.heads[preposition]
    clause.controller = f"{sentence.lemmas[above]} {sentence.lemmas[preposition]}"
    target = governor.by_dep.get("dobj", -1)
    pair = f"{sentence.lemmas[governor.verb]} {sentence.lemmas[preposition]}"
    word = sentence.lemmas[preposition]
    if not sentence.kids[clause.verb] and sentence.words[clause.verb].lower() in EVENT_NOUNS:
        return  # "Died after shelling": a noun.
    if pair in _OBJECT_GERUNDS and above in (governor.verb, target):
        clause.controller = pair
        clause.subject = target if target >= 0 else governor.subject
    elif word == "for" and 0 <= target < preposition and _is_actor(sentence, target):
        # "Ousted Lee for lying" gives Lee's fault, whatever the verb.
        clause.subject = target
    elif governor.passive and word in ("by", "during") and not clause.passive:
        return  # "Was freed by bribing a guard" does not say who paid.
    elif above == governor.verb or sentence.deps[above] == "acomp":
        clause.subject = governor.subject
    bound = preposition == above + 1 and sentence.lemmas[preposition] in _BOUND_PREPOSITIONS
    if bound and clause.subject == governor.subject and target < 0:
        _pass_on(clause, governor)
