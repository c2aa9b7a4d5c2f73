"""A caller's own paths as predicates: `wrote`, `, a unit of`, or `<-nsubj<-own->dobj->`."""

import re
from typing import NamedTuple

from relgrams.english.grammar import american, conjugate, indefinite, participle
from relgrams.english.inflection import listed_lemmas
from relgrams.english.paraphrases import PREPOSITIONS
from relgrams.english.questions import FORMS_OF_BE
from relgrams.english.roles import SOLE_OFFICES
from relgrams.english.titles import QUALIFIERS, RANKS
from relgrams.extraction.propositions.parts import Predicate

_STEP = re.compile(r"(<-|->)([\w:]+)\1([^<>]*?)(?=<-|->|$)")
_ARTICLES = frozenset({"a", "an", "the"})
_SUBJECTS = ("nsubj", "nsubjpass")


class PathMeaning(NamedTuple):
    predicate: Predicate
    wording: str
    inverted: bool
    """Whether the wording's subject is the path's second name."""


def read_path(path: str) -> PathMeaning:
    steps = _STEP.findall(path)
    if steps and "".join(f"{arrow}{dep}{arrow}{word}" for arrow, dep, word in steps) == path:
        words = [word.replace("_", " ") for _, _, word in steps[:-1]]
        if found := _read_steps([dep for _, dep, _ in steps], words):
            return found
    return PathMeaning(_read_words(path), path.strip(" ,") or "is related to", False)


def _read_steps(deps: list[str], words: list[str]) -> PathMeaning | None:
    """Read from the subject of a verb, or from the holder of a role."""
    inverted = deps[-1] in (*_SUBJECTS, "appos", "compound") and deps[0] not in (*_SUBJECTS, "appos")
    if inverted:
        deps, words = deps[::-1], words[::-1]
    if "agent" in deps and words:
        return PathMeaning(Predicate(words[0]), _finite(words[0]), not inverted)
    content = [word for word in words if word not in PREPOSITIONS and word != "be"]
    if len(content) != 1:
        return None
    preposition = words[-1] if words[-1] in PREPOSITIONS else ""
    if deps[0] in ("appos", "compound") or "attr" in deps:
        predicate = _noun(content[0].split(), preposition or "of")
        noun = (
            f"the {content[0]}"
            if predicate.head in SOLE_OFFICES and not predicate.qualifier
            else indefinite(content[0])
        )
        return PathMeaning(predicate, f"is {noun} {predicate.preposition}", inverted)
    if deps[0] not in (*_SUBJECTS, "acl"):
        return None
    passive = deps[0] != "nsubj"
    verb = f"was {participle(content[0])}" if passive else _finite(content[0])
    predicate = Predicate(content[0], preposition, form="passive" if passive else "active")
    return PathMeaning(predicate, f"{verb} {preposition}".strip(), inverted)


def _finite(verb: str) -> str:
    lemma, _, particle = verb.partition(" ")
    return f"{conjugate(lemma, past=False)} {particle}".strip()


def _noun(words: list[str], preposition: str) -> Predicate:
    qualifiers = [word for word in words[:-1] if word in QUALIFIERS or word in RANKS]
    modifiers = [word for word in words[:-1] if word not in qualifiers]
    return Predicate(words[-1], preposition, " ".join(modifiers), " ".join(qualifiers), "noun")


def _read_words(path: str) -> Predicate:
    tokens = re.findall(r"[\w'-]+", path.lower())
    words = [word for word in tokens if word not in FORMS_OF_BE | _ARTICLES]
    preposition = words.pop() if words and words[-1] in PREPOSITIONS else ""
    if not words or "<-" in path or "->" in path:
        return Predicate("be", preposition) if preposition and not words else Predicate(path)
    lemma = american(next(iter(listed_lemmas(words[0])), words[0]))
    passive = tokens[0] in FORMS_OF_BE and participle(lemma) == words[0]
    if (
        preposition
        and not passive
        and (tokens[0] in FORMS_OF_BE | _ARTICLES or (preposition == "of" and lemma == words[0]))
    ):
        return _noun(words, preposition)
    return Predicate(lemma, preposition, " ".join(words[1:]), form="passive" if passive else "active")
