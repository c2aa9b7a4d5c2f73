"""The tuples that a clause states: one for its object, and one for each preposition."""

from relgrams.english.lexicon import MUTUAL, SHARING
from relgrams.extraction.clauses import Clause
from relgrams.extraction.complements import Complement, Predicate
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import is_denied
from relgrams.extraction.triples import Triple, joint

MOST_COMBINATIONS = 64
"""Past this many pairs of joined subjects and joined objects, the subjects stay together."""

_Item = tuple[int, Span]
_NOUN_TAGS = frozenset(
    {"NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "CD", "DT", "JJ", "JJS", "JJR", "VBG", "FW", "$"}
)


def clause_triples(sentence: Sentence, clause: Clause) -> list[Triple]:
    """Every tuple of one clause; none if it has no subject."""
    if clause.subject < 0 or sentence.tags[clause.subject] not in _NOUN_TAGS:
        return []
    if sentence.tags[clause.subject] == "VBG" and sentence.kid(clause.subject, "nsubj") >= 0:
        return []
    verb = sentence.lemmas[clause.verb]
    if verb == "not" or not verb.replace("-", "").isalpha():  # "Nots", a slip for "notes"
        return []
    predicate = Predicate(sentence, clause)
    if not predicate.complements:
        return []
    subjects = _subjects(sentence, clause, predicate)
    if predicate.adjuncts.agent >= 0:
        return _turned_active(sentence, clause, predicate, subjects)
    triples = []
    for complement in predicate.complements:
        relation = complement.relation
        # "Is president of" restates "is president", and "the problem is that" only points at what follows.
        core = complement.pattern != "role" and (relation.text != "be" or complement.token >= 0)
        own_object = predicate.object if relation.preposition else -1
        objects = _objects(sentence, complement)
        for place, (arg2, arg2_span, denied) in enumerate(objects):
            for arg1, arg1_span in _partners(sentence, subjects, place, len(objects)):
                triples.append(
                    Triple(
                        complement.pattern, arg1, relation, arg2, arg1_span, complement.rel_span, arg2_span,
                        clause.verb, clause, clause.negated or denied, clause.hedge, clause.time, core, own_object,
                    )
                )  # fmt: skip
    return triples


def _partners(sentence: Sentence, items: list[_Item], place: int, others: int) -> list[_Item]:
    """The `items` that go with the one at `place` in another list: all, unless the lists pair off `respectively`."""
    if others == 1 or "respectively" not in sentence.lemmas:
        return items
    if len(items) == 1 and sentence.tags[items[0][0]] in ("NN", "NNP"):
        return items
    return [items[place]] if len(items) == others else []


def _joined(sentence: Sentence, token: int) -> list[int]:
    """The nouns or adjectives joined to `token`, less those that are part of its name."""
    items = sentence.conjuncts(token)
    if len(items) == 1:
        # "Three cities, Oslo, Rome and Lima, have banned it."
        listed = sentence.kid(token, "appos") if sentence.tags[token] == "NNS" else -1
        names = sentence.conjuncts(listed) if listed in sentence.name_at else []
        whole = len(names) > 1 and all(name in sentence.name_at for name in names)
        return names if whole else items
    name_at, tags = sentence.name_at, sentence.tags
    return [token] + [
        item
        for item in items[1:]
        if tags[item] in _NOUN_TAGS and (item not in name_at or name_at[item].head == item)
    ]


def _subjects(sentence: Sentence, clause: Clause, predicate: Predicate) -> list[tuple[int, Span]]:
    """Each subject with its span."""
    subject = clause.subject
    items = _joined(sentence, subject)
    if len(items) == 1 or (subject < clause.verb < items[1]):
        return [(subject, _before_verb(sentence, clause, sentence.phrase(subject)))]
    objects = sum(len(sentence.conjuncts(each.token)) for each in predicate.complements)
    if _is_joint(sentence, clause, predicate) or len(items) * objects > MOST_COMBINATIONS:
        return [(joint(items[0]), _before_verb(sentence, clause, sentence.phrase(items[0], joined=True)))]
    return [(item, _before_verb(sentence, clause, sentence.phrase(item))) for item in items]


def _before_verb(sentence: Sentence, clause: Clause, span: Span) -> Span:
    """Cut a noun's span short of the clause that describes it."""
    first, last = span
    if "expl" in clause.by_dep:
        place = sentence.kid(clause.subject, "prep")
        return first, place - 1 if first < place <= last else last
    if first < clause.verb <= last:
        top = clause.verb
        while first <= sentence.heads[top] <= last and sentence.heads[top] not in (top, clause.subject):
            top = sentence.heads[top]
        last = max(first, min(sentence.first(top), clause.first) - 1)
        while last > first and sentence.deps[last] in ("punct", "cc"):
            last -= 1
    return first, last


def _is_joint(sentence: Sentence, clause: Clause, predicate: Predicate) -> bool:
    """Whether what is said holds of the subjects together, as in `are rivals`, and not of each."""
    lemmas = sentence.lemmas
    if lemmas[sentence.first(clause.subject)] in ("both", "neither", "either") or "respectively" in lemmas:
        return False
    verb, main = lemmas[clause.verb], predicate.complements[0]
    after = lemmas[clause.verb : clause.verb + 8]
    if (
        "together" in after
        or "jointly" in lemmas
        or ("each" in after and "other" in after)
        or "another" in after[2:4]
    ):
        return True
    if verb in ("be", "become", "remain") and main.token >= 0:
        return (
            main.pattern == "copula"
            or lemmas[main.token] in MUTUAL
            or lemmas[main.token] in ("odd", "odds", "war", "talk")
        )
    if main.pattern == "object":
        return verb in SHARING or lemmas[main.token] in ("talk", "force", "hand", "war")
    return verb in MUTUAL and main.relation.preposition != "with"


def _objects(sentence: Sentence, complement: Complement) -> list[tuple[int, Span | None, bool]]:
    """Each joined object, its span, and whether it is denied. The last one's span runs to the clause's end."""
    token, span = complement.token, complement.span
    if token < 0 or span is None:
        return [(token, span, False)]
    denied = is_denied(sentence, token)
    items = _joined(sentence, token)
    if len(items) == 1 or complement.relation.preposition == "between":
        return [(token, span, denied)]
    found: list[tuple[int, Span | None, bool]] = []
    for item in items:
        first, last = sentence.phrase(item)
        before = sentence.lemmas[first - 1]
        own = before in ("not", "than") or is_denied(sentence, item)
        shared = denied and before in ("or", "nor", ",")
        first, last = (
            span[0] if item == items[0] else first,
            max(span[1], last) if item == items[-1] else last,
        )
        found.append((item, (first, last), own or shared))
    return found


def _turned_active(
    sentence: Sentence, clause: Clause, predicate: Predicate, subjects: list[tuple[int, Span]]
) -> list[Triple]:
    """`Was raided by police` as `police raid`."""
    agents = _joined(sentence, predicate.adjuncts.agent)
    if len(agents) * len(subjects) > MOST_COMBINATIONS:
        agents = agents[:1]
    main, *others = predicate.complements
    verb = (clause.verb, clause.verb)
    negated = clause.negated or is_denied(sentence, predicate.adjuncts.agent)
    shared = (clause.verb, clause, negated, clause.hedge, clause.time)
    triples = []
    for place, agent in enumerate(agents):
        span = sentence.phrase(agent)
        for subject, subject_span in _partners(sentence, subjects, place, len(agents)):
            triples.append(Triple("active", agent, main.relation, subject, span, verb, subject_span, *shared))
        for other in others:
            for arg2, arg2_span, _ in _objects(sentence, other):
                triples.append(
                    Triple(
                        "further",
                        agent,
                        other.relation,
                        arg2,
                        span,
                        other.rel_span,
                        arg2_span,
                        *shared,
                        object=subjects[0][0],
                    )
                )
    return triples
