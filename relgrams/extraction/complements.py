"""What follows a verb: its particle, object and prepositions, each with the relation that it makes."""

from dataclasses import dataclass

from relgrams.extraction.clauses import Clause, is_relative
from relgrams.extraction.heads import common_head, is_time, of_object
from relgrams.extraction.lexicon import (
    COMMENTING,
    IDIOMS,
    INTRANSITIVE,
    LIGHT_VERBS,
    LOCATING,
    NUMBERS,
    PARTICLES,
    SAYING,
    SET_PHRASES,
)
from relgrams.extraction.sentence import Sentence, Span
from relgrams.extraction.stance import reports

_OBJECT_DEPS = ("dobj", "attr", "acomp", "oprd")
_PREPOSITION_DEPS = frozenset({"prep", "agent", "dative"})
_ENDS_CLAUSE = frozenset({"cc", "conj", "parataxis", "nsubj", "dep"})
_QUESTION_TAGS = frozenset({"WP", "WDT", "WRB"})
_NO_OBJECTS = frozenset({"way", "reason", "place", "manner", "extent"})
_NEVER_SMALL = (SAYING - {"tell", "warn"}) | {"think", "believe", "hope", "be", "know"}
_LINKING = frozenset({"be", "become", "remain"})


@dataclass(slots=True)
class Complement:
    rule: str
    rel: str
    token: int
    """The head of the second argument, or -1."""
    rel_span: Span
    span: Span | None


@dataclass(slots=True)
class Predicate:
    complements: list[Complement]
    """The main one first. Under an agent, their relations are active, and the first is the agent."""
    agent: int = -1
    time: int = -1


@dataclass(slots=True)
class _Oblique:
    """A preposition and its noun."""

    words: str
    first: int
    last: int
    noun: int


def read_predicate(sentence: Sentence, clause: Clause) -> Predicate:
    """The complements of a clause that has a subject."""
    verb, by_dep, lemmas = clause.verb, clause.by_dep, sentence.lemmas
    predicate = Predicate([])
    particle, obliques, amount = _sort_dependents(sentence, clause, predicate)
    rel, last = lemmas[verb], verb
    if particle >= 0:
        rel = f"{rel} {lemmas[particle]}"
    if last + 1 < len(lemmas) and (last + 1 == particle or sentence.deps[last + 1] == "neg"):
        last += 1
    if clause.passive and predicate.agent < 0:
        rel = "be " + rel
    end = _clause_end(sentence, clause, particle)
    found = predicate.complements

    def add(rule: str, rel: str, token: int, last: int, stop: int = end) -> None:
        """The relation is written up to `last`, and the argument from there to `stop`."""
        if token > last:
            stop = max(stop, sentence.end(token))
        elif token >= 0:
            found.append(Complement("gap", rel, token, (clause.first, last), _gap_span(sentence, clause, token)))
            return
        first = last + 1
        while first < stop and sentence.deps[first] == "punct":
            first += 1
        found.append(Complement(rule, rel, token, (clause.first, last), (first, stop) if first <= stop else None))

    target = -1 if predicate.agent >= 0 else _object(sentence, clause, obliques)
    if predicate.agent >= 0:
        add("active", rel, predicate.agent, last)
    elif target >= 0:
        fixed = f"{lemmas[verb]} {lemmas[target]}"
        inner = _completion(sentence, target, fixed, obliques) if target > verb else None
        if inner:
            rel = f"{rel} {lemmas[target]}"
            add("phrasal", f"{rel} {inner.words}", inner.noun, inner.last)
        elif lemmas[verb] == "set" and (blaze := _blaze(sentence, target, end)) >= 0:
            obliques = [oblique for oblique in obliques if oblique.first > blaze]
            rel = "set fire"
            add("object", "set fire to", target, last)
        elif fixed in IDIOMS and target > verb:
            rel = fixed
            add("bare", rel, -1, target)
        elif not (clause.passes_on and sentence.deps[target] != "dobj"):
            add("copula" if rel in _LINKING and sentence.tags[target][0] == "N" else "object", rel, target, last)
            owner = of_object(sentence, target) if rel in _LINKING else -1
            if owner in sentence.name_at and target not in sentence.name_at and target > verb:
                add("role", f"{rel} {common_head(sentence, target)[0]} of", owner, target + 1, sentence.end(owner))
    elif (shared := _shared(sentence, clause, "dobj")) >= 0:
        found.append(Complement("shared", rel, shared, (clause.first, last), sentence.phrase(shared, joined=True)))
    elif amount >= 0:
        add("object", rel, amount, last)
    elif "ccomp" in by_dep and (by_dep["ccomp"] > verb or reports(sentence, clause)):
        _add_clausal(sentence, clause, rel, last, found)
    if found and rel == "be":
        obliques = [oblique for oblique in obliques if oblique.words in LOCATING and oblique.noun in sentence.name_at]
    for oblique in obliques:
        words = f"{rel} {oblique.words}"
        if oblique.first < verb:
            span = _gap_span(sentence, clause, oblique.noun)
            found.append(Complement("fronted", words, oblique.noun, (clause.first, last), span))
        elif found:
            add("further", words, oblique.noun, oblique.last, sentence.end(oblique.noun))
        else:
            add("preposition", words, oblique.noun, oblique.last if oblique.first == last + 1 else last)
    if not found and "expl" in by_dep:
        _add_existence(sentence, clause, found)
    elif not found and rel == "be" and predicate.time == last + 1 and sentence.deps[predicate.time] == "prep":
        add("preposition", f"be {lemmas[last + 1]}", sentence.kid(last + 1, "pobj"), last + 1)
    elif not found and not clause.passes_on and _stands_alone(sentence, clause, rel):
        add("bare", rel, -1, last)
    return predicate


def _sort_dependents(sentence: Sentence, clause: Clause, predicate: Predicate) -> tuple[int, list[_Oblique], int]:
    """The verb's particle, its prepositions and any amount (`rose 5%`). Sets the predicate's time and agent."""
    verb, deps, lemmas = clause.verb, sentence.deps, sentence.lemmas
    particle, amount = clause.by_dep.get("prt", -1), -1
    obliques: list[_Oblique] = []
    fronted: list[_Oblique] = []
    for kid in sentence.kids[verb]:
        dep = deps[kid]
        if dep in _PREPOSITION_DEPS:
            if sentence.tags[kid][0] in "NP" and dep == "dative":
                obliques.append(_Oblique("to", kid, sentence.first(kid) - 1, kid))
                continue
            if kid == verb + 1 and not sentence.kids[kid] and lemmas[kid] in PARTICLES and clause.antecedent < 0:
                particle = kid
            for preposition in sentence.conjuncts(kid):
                oblique = _oblique(sentence, clause, preposition)
                if oblique is None:
                    continue
                if is_time(sentence, oblique.noun):
                    if predicate.time < 0 and oblique.noun > preposition:
                        predicate.time = preposition
                elif oblique.words == "by" and clause.passive and _may_act(sentence, oblique.noun) and predicate.agent < 0:
                    predicate.agent = oblique.noun
                elif preposition > verb:
                    obliques.append(oblique)
                elif oblique.noun == clause.antecedent or (oblique.words in LOCATING and oblique.noun in sentence.name_at):
                    fronted.append(oblique)
        elif dep == "npadvmod":
            if is_time(sentence, kid):
                predicate.time = kid
            elif kid > verb and (lemmas[kid] in NUMBERS or sentence.kid(kid, "nummod") >= 0):
                amount = kid
        elif dep == "advmod":
            if lemmas[kid] == "ago":
                predicate.time = kid
            elif lemmas[kid] == "where" and clause.antecedent >= 0:
                fronted.append(_Oblique("in", kid, kid, clause.antecedent))
            elif kid > verb and lemmas[kid] in PARTICLES and particle < 0:
                particle = kid
                inner = sentence.kid(kid, "prep")
                if inner >= 0 and (oblique := _oblique(sentence, clause, inner)):
                    obliques.append(oblique)
    if clause.passive and predicate.agent < 0 and (by := _shared(sentence, clause, "agent")) >= 0:
        predicate.agent = sentence.kid(by, "pobj")
    return particle, obliques + fronted, amount


def _shared(sentence: Sentence, clause: Clause, dep: str) -> int:
    """What two verbs have in common, as in `stormed and looted the palace`; else -1."""
    verb, by_dep = clause.verb, clause.by_dep
    if by_dep.get("conj") == verb + 2 and sentence.deps[verb + 1] == "cc":
        other = verb + 2
    elif clause.link == "conj" and sentence.heads[verb] == verb - 2:
        other = verb - 2
    else:
        return -1
    token = sentence.kid(other, dep)
    return token if token > verb and sentence.lemmas[verb] not in INTRANSITIVE else -1


def _blaze(sentence: Sentence, target: int, end: int) -> int:
    """Where `on fire` or `ablaze` follows the object of `set`; else -1."""
    lemmas = sentence.lemmas
    for token in range(target + 1, end + 1):
        if lemmas[token] in ("ablaze", "alight", "afire") or lemmas[token - 1 : token + 1] == ["on", "fire"]:
            return token
    return -1


def _add_existence(sentence: Sentence, clause: Clause, found: list[Complement]) -> None:
    """`There was a blast in the market`, where the parser hangs the place from the noun."""
    verb = (clause.first, clause.verb)
    for kid in sentence.kids[clause.subject]:
        if sentence.deps[kid] == "prep" and sentence.lemmas[kid] in LOCATING:
            noun = sentence.kid(kid, "pobj")
            if noun > kid and not is_time(sentence, noun):
                found.append(Complement("existence", f"be {sentence.lemmas[kid]}", noun, verb, sentence.phrase(kid)))
                return


def _oblique(sentence: Sentence, clause: Clause, preposition: int) -> _Oblique | None:
    """None where the preposition has no noun, or only comments on the sentence."""
    lemmas, last = sentence.lemmas, preposition
    words = sentence.words[preposition].lower()
    if words in COMMENTING or not words.isalpha():
        return None
    noun = sentence.kid(preposition, "pobj")
    if noun < 0:
        last = sentence.kid(preposition, "prep")
        if last == preposition + 1:
            words, noun = f"{words} {lemmas[last]}", sentence.kid(last, "pobj")
        elif not sentence.kids[preposition] and clause.antecedent not in (-1, clause.subject):
            last, noun = preposition, clause.antecedent
    elif is_relative(sentence, noun) and noun < clause.verb:
        noun = clause.antecedent
    if noun < 0 or f"{words} {lemmas[noun]}" in SET_PHRASES or sentence.tags[noun] in _QUESTION_TAGS:
        return None
    return _Oblique(words, preposition, last, noun)


def _may_act(sentence: Sentence, noun: int) -> bool:
    """`By 5%` is no agent."""
    lemma = sentence.lemmas[noun]
    amount = lemma in NUMBERS or sentence.tags[noun] == "CD" or lemma in ("point", "half", "cent")
    return not amount or of_object(sentence, noun) >= 0


def _object(sentence: Sentence, clause: Clause, obliques: list[_Oblique]) -> int:
    by_dep, antecedent = clause.by_dep, clause.antecedent
    for dep in _OBJECT_DEPS:
        if dep in by_dep and (token := by_dep[dep]) != clause.subject:
            if token < clause.verb and is_relative(sentence, token):
                return antecedent
            return -1 if sentence.tags[token] in _QUESTION_TAGS else token
    # "The loophole that firms exploit", with or without "that".
    if antecedent in (-1, clause.subject) or clause.passive or clause.passes_on or "ccomp" in by_dep:
        return -1
    if sentence.tags[sentence.first(clause.verb)] in ("WRB", "WP$") or any(each.noun == antecedent for each in obliques):
        return -1
    return -1 if sentence.lemmas[antecedent] in _NO_OBJECTS or is_time(sentence, antecedent) else antecedent


def _completion(sentence: Sentence, target: int, fixed: str, obliques: list[_Oblique]) -> _Oblique | None:
    """The preposition that completes a light verb (`set fire to`) or an adjective (`is proud of`)."""
    adjective = sentence.deps[target] == "acomp"
    if not adjective and fixed not in LIGHT_VERBS:
        return None
    for kid in sentence.kids[target]:
        if sentence.deps[kid] == "prep" and kid > target:
            noun, words = sentence.kid(kid, "pobj"), sentence.lemmas[kid]
            if noun > kid and (adjective or words in LIGHT_VERBS[fixed]) and not is_time(sentence, noun):
                return _Oblique(words, kid, kid, noun)
    for oblique in obliques:
        if oblique.first > target and (oblique.first == target + 1 if adjective else oblique.words in LIGHT_VERBS[fixed]):
            obliques.remove(oblique)
            return oblique
    return None


def _add_clausal(sentence: Sentence, clause: Clause, rel: str, last: int, found: list[Complement]) -> None:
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
    small = not finite and inner > clause.verb and subject >= 0 and rel not in _NEVER_SMALL
    rule = "small" if small else "clause"
    found.append(Complement(rule, rel, subject if small else -1, (clause.first, last), (first, max(first, stop))))


def _stands_alone(sentence: Sentence, clause: Clause, rel: str) -> bool:
    """Whether a verb with no complement says anything: `resigned` does, and `is` or `did` does not."""
    return rel not in ("be", "do", "have", "get") and clause.verb not in sentence.name_at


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
