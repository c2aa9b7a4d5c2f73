"""A verb's complements, each with the relation that it makes: `call off`, `march to`, `set fire to`."""

from dataclasses import dataclass

from relgrams.english.lexicon import (
    IDIOMS,
    LIGHT_VERBS,
    LOCATING,
    SAYING,
)
from relgrams.extraction.adjuncts import QUESTION_TAGS, Oblique, read_adjuncts, shared_with_conjunct
from relgrams.extraction.clauses import Clause, is_relative
from relgrams.extraction.heads import common_head, is_time, of_object
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import reports
from relgrams.extraction.times import is_misread_date
from relgrams.extraction.triples import Relation

_OBJECT_DEPS = ("dobj", "attr", "acomp", "oprd")
_ENDS_CLAUSE = frozenset({"cc", "conj", "parataxis", "nsubj", "dep"})
_EMPTY_ALONE = frozenset({"be", "do", "have", "get"})
_NO_OBJECTS = frozenset({"way", "reason", "place", "manner", "extent"})
_NEVER_SMALL = (SAYING - {"tell", "warn"}) | {"think", "believe", "hope", "be", "know"}
_LINKING = frozenset({"be", "become", "remain"})
_BE = Relation("be")


@dataclass(slots=True)
class Complement:
    pattern: str
    relation: Relation
    token: int
    """The head of the second argument, or -1."""
    rel_span: Span
    span: Span | None


class Predicate:
    """The complements of a clause that has a subject, the main one first.

    Under an agent their relations are active, and the main one is the agent.
    """

    __slots__ = ("adjuncts", "clause", "complements", "end", "last", "object", "relation", "sentence")

    def __init__(self, sentence: Sentence, clause: Clause) -> None:
        self.sentence, self.clause = sentence, clause
        self.complements: list[Complement] = []
        adjuncts = self.adjuncts = read_adjuncts(sentence, clause)
        verb, lemmas = clause.verb, sentence.lemmas
        words = lemmas[verb] if adjuncts.particle < 0 else f"{lemmas[verb]} {lemmas[adjuncts.particle]}"
        self.relation = Relation(words, passive=clause.passive and adjuncts.agent < 0)
        self.object = -1
        """The verb's own object, unless it is part of the relation."""
        extended = verb + 1 < len(lemmas) and (
            verb + 1 == adjuncts.particle or sentence.deps[verb + 1] == "neg"
        )
        self.last = verb + extended
        """Where the verb group ends."""
        self.end = _clause_end(sentence, clause, adjuncts.particle)
        self._add_main()
        if adjuncts.obliques:
            self._add_obliques()
        if not self.complements:
            self._add_bare()

    def _add(self, pattern: str, relation: Relation, token: int, last: int, stop: int) -> None:
        """The relation is written up to `last`, and the argument from there to `stop`."""
        sentence = self.sentence
        span: Span | None
        if 0 <= token <= last:
            pattern, last, span = "gap", self.last, _gap_span(sentence, self.clause, token)
        else:
            first, stop = last + 1, max(stop, sentence.end(token)) if token >= 0 else stop
            while first < stop and sentence.deps[first] == "punct":
                first += 1
            span = (first, stop) if first <= stop else None
        self.complements.append(Complement(pattern, relation, token, (self.clause.first, last), span))

    def _add_main(self) -> None:
        sentence, clause, adjuncts = self.sentence, self.clause, self.adjuncts
        if adjuncts.agent >= 0:
            self._add("active", self.relation, adjuncts.agent, self.last, self.end)
        elif (target := _object(sentence, clause, adjuncts.obliques)) >= 0:
            self._add_object(target)
        elif (shared := shared_with_conjunct(sentence, clause, "dobj")) >= 0:
            self.object, span = shared, sentence.phrase(shared, joined=True)
            self.complements.append(
                Complement("shared", self.relation, shared, (clause.first, self.last), span)
            )
        elif adjuncts.amount >= 0:
            self.object = adjuncts.amount
            self._add("object", self.relation, adjuncts.amount, self.last, self.end)
        elif "ccomp" in clause.by_dep and (clause.by_dep["ccomp"] > clause.verb or reports(sentence, clause)):
            self.complements.append(_clausal(sentence, clause, self.relation, self.last))

    def _add_object(self, target: int) -> None:
        sentence, verb, adjuncts = self.sentence, self.clause.verb, self.adjuncts
        lemmas = sentence.lemmas
        fixed = f"{lemmas[verb]} {lemmas[target]}" if target > verb else ""
        if fixed and (inner := _completion(sentence, target, fixed, adjuncts.obliques)):
            if sentence.deps[target] == "acomp":
                self.relation = self.relation._replace(complement=lemmas[target])
            else:
                self.relation = self.relation._replace(verb=f"{self.relation.verb} {lemmas[target]}")
            self._add("phrasal", self.relation.to(inner.words), inner.noun, inner.last, self.end)
        elif lemmas[verb] == "set" and (blaze := _blaze(sentence, target, self.end)) >= 0:
            adjuncts.obliques = [oblique for oblique in adjuncts.obliques if oblique.first > blaze]
            self.relation = Relation("set fire")
            self._add("object", self.relation.to("to"), target, self.last, self.end)
        elif fixed in IDIOMS:
            self.relation = Relation(fixed)
            self._add("bare", self.relation, -1, target, self.end)
        elif self.clause.passes_on and sentence.deps[target] != "dobj":
            return
        elif self.relation.text in _LINKING and sentence.tags[target][0] == "N":
            self.object = target
            self._add("copula", self.relation, target, self.last, self.end)
            owner = of_object(sentence, target)
            if fixed and owner in sentence.name_at and target not in sentence.name_at:
                role = Relation(self.relation.verb, "of", complement=common_head(sentence, target)[0])
                self._add("role", role, owner, target + 1, owner)
        else:
            self.object = target
            self._add("object", self.relation, target, self.last, self.end)

    def _add_obliques(self) -> None:
        sentence, obliques = self.sentence, self.adjuncts.obliques
        if self.complements and self.relation == _BE:
            obliques = [oblique for oblique in obliques if oblique.is_location(sentence)]
        for oblique in obliques:
            relation = self.relation.to(oblique.words)
            if self.complements or oblique.first < self.clause.verb:
                self._add("further", relation, oblique.noun, max(oblique.last, self.last), oblique.noun)
            else:
                last = oblique.last if oblique.first == self.last + 1 else self.last
                self._add("preposition", relation, oblique.noun, last, self.end)

    def _add_bare(self) -> None:
        """With no complement, `resigned` says something, and `is` or `did` does not."""
        sentence, clause, after = self.sentence, self.clause, self.last + 1
        if "expl" in clause.by_dep:
            self.complements += _existence(sentence, clause)
        elif (
            self.relation == _BE
            and clause.time
            and clause.time[0] == after
            and sentence.kid(after, "pobj") > after
        ):
            # "The vote is on Friday": here alone a date is the argument.
            self._add(
                "preposition", _BE.to(sentence.lemmas[after]), sentence.kid(after, "pobj"), after, self.end
            )
        elif (
            not clause.passes_on
            and self.relation.text not in _EMPTY_ALONE
            and clause.verb not in sentence.name_at
        ):
            self._add("bare", self.relation, -1, self.last, self.end)


def _blaze(sentence: Sentence, target: int, end: int) -> int:
    """Where `on fire` or `ablaze` follows the object of `set`; else -1."""
    lemmas = sentence.lemmas
    for token in range(target + 1, end + 1):
        if lemmas[token] in ("ablaze", "alight", "afire") or lemmas[token - 1 : token + 1] == ["on", "fire"]:
            return token
    return -1


def _existence(sentence: Sentence, clause: Clause) -> list[Complement]:
    """`There was a blast in the market`, where the parser hangs the place from the noun."""
    verb = (clause.first, clause.verb)
    for kid in sentence.kids[clause.subject]:
        if sentence.deps[kid] == "prep" and sentence.lemmas[kid] in LOCATING:
            noun = sentence.kid(kid, "pobj")
            if noun > kid and not is_time(sentence, noun):
                return [
                    Complement("existence", _BE.to(sentence.lemmas[kid]), noun, verb, sentence.phrase(kid))
                ]
    return []


def _object(sentence: Sentence, clause: Clause, obliques: list[Oblique]) -> int:
    by_dep, antecedent = clause.by_dep, clause.antecedent
    if "expl" in by_dep:
        return -1
    for dep in _OBJECT_DEPS:
        if (
            dep in by_dep
            and (token := by_dep[dep]) != clause.subject
            and not is_misread_date(sentence, token)
        ):
            if token < clause.verb and is_relative(sentence, token):
                return antecedent
            return -1 if sentence.tags[token] in QUESTION_TAGS else token
    # "The loophole that firms exploit", with or without "that".
    if antecedent in (-1, clause.subject) or clause.passive or clause.passes_on or "ccomp" in by_dep:
        return -1
    if sentence.tags[sentence.first(clause.verb)] in ("WRB", "WP$") or any(
        each.noun == antecedent for each in obliques
    ):
        return -1
    return -1 if sentence.lemmas[antecedent] in _NO_OBJECTS or is_time(sentence, antecedent) else antecedent


def _completion(sentence: Sentence, target: int, fixed: str, obliques: list[Oblique]) -> Oblique | None:
    """The preposition that completes a light verb (`set fire to`) or an adjective (`is proud of`)."""
    adjective = sentence.deps[target] == "acomp"
    if not adjective and fixed not in LIGHT_VERBS:
        return None
    for kid in sentence.kids[target]:
        if sentence.deps[kid] == "prep" and kid > target:
            noun, words = sentence.kid(kid, "pobj"), sentence.lemmas[kid]
            if noun > kid and (adjective or words in LIGHT_VERBS[fixed]) and not is_time(sentence, noun):
                return Oblique(words, kid, kid, noun)
    for oblique in obliques:
        if oblique.first > target and (
            oblique.first == target + 1 if adjective else oblique.words in LIGHT_VERBS[fixed]
        ):
            obliques.remove(oblique)
            return oblique
    return None


def _clausal(sentence: Sentence, clause: Clause, relation: Relation, last: int) -> Complement:
    """`Said that ...` has no second argument; `urged them to go` has the inner subject."""
    inner = clause.by_dep["ccomp"]
    first, stop = sentence.first(inner), sentence.last(inner)
    subject = sentence.kid(inner, "nsubj")
    finite = sentence.tags[inner] in ("VBD", "VBZ", "VBP") or any(
        sentence.deps[kid] in ("aux", "auxpass", "mark") and sentence.tags[kid] not in ("TO", "VB")
        for kid in sentence.kids[inner]
    )
    if inner < clause.verb:
        stop = min(stop, clause.first - 1)
    elif sentence.lemmas[first] == "that" and first == last + 1 and first < stop:
        first, last = first + 1, first
    small = not finite and inner > clause.verb and subject >= 0 and relation.text not in _NEVER_SMALL
    pattern = "small" if small else "clause"
    return Complement(
        pattern, relation, subject if small else -1, (clause.first, last), (first, max(first, stop))
    )


def _clause_end(sentence: Sentence, clause: Clause, particle: int) -> int:
    """The last token of the verb's complements and of the adjuncts that no comma sets off."""
    verb, deps = clause.verb, sentence.deps
    kept = verb
    for kid in sentence.kids[verb]:
        if kid > verb and kid != particle:
            if deps[kid] in _ENDS_CLAUSE or (kept != verb and sentence.set_off(kid)):
                break
            kept = kid
    return verb if kept == verb else sentence.end(kept)


def _gap_span(sentence: Sentence, clause: Clause, noun: int) -> Span:
    """The span of an argument that is written before the verb."""
    first, last = sentence.phrase(noun)
    if last >= clause.first:
        last = max(noun, sentence.first(clause.verb) - 1)
        while last > noun and sentence.deps[last] == "punct":
            last -= 1
    return first, last
