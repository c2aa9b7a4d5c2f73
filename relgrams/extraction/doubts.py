"""Signs of a false fact: the tagger cut a name wrongly, or a path would tie it to the wrong word."""

import re
from collections.abc import Collection

from relgrams.english.lexicon import BEFORE_NAMES, TITLES, word_set
from relgrams.english.nouns import class_of, is_region
from relgrams.extraction.heads import of_object
from relgrams.extraction.names import Name
from relgrams.extraction.sentence import Sentence

MODIFIERS = ("compound", "amod", "nmod")
OF_DEPARTMENTS = ("head", "director")
"""Titles that are held of a department as often as of the whole."""

Step = tuple[str, int]
"""A dependency label, and the token that it leads up to."""

_LEADS_ON = word_set("of for and the on in at to &")
_PARTS_OF_THE_WORLD = word_set("africa america americas asia caribbean east europe pacific")
_PARTIES = word_set("republican democrat democratic gop")
_OFFICES_OF_STATE = word_set("president governor mayor")
_PERSONAL = (TITLES | {"head"}) - {"leader"}
_GARBLED = re.compile(r"^\W|^TV$|@|,-|[a-z]{2}\.-| - ")


def is_whole(sentence: Sentence, name: Name) -> bool:
    """False for `Board of`, for `State` in `Penn State`, and for a name that runs on into an e-mail address."""
    if sentence.words[name.last] in _LEADS_ON or _GARBLED.search(name.text):
        return False
    if sentence.tags[name.last + 1 : name.last + 2] == ["-RRB-"] and name.last + 2 in sentence.name_at:
        return name.type != "person"  # an editor's "[President Ann] Lee"
    before = name.first - 1
    if before < 0 or name.first < name.last or name.type == "person" or not sentence.words[before].istitle():
        return True
    other, lemma = sentence.name_at.get(before), sentence.lemmas[before]
    runs_on = other.type != "place" if other else sentence.tags[before] == "NNP" and lemma not in BEFORE_NAMES
    return not runs_on or class_of(sentence.lemmas[name.head]) == "other"


def is_misattached(sentence: Sentence, name: Name, way: list[Step]) -> bool:
    """Whether these steps up from a name lead to a word that is not really about it."""
    dep, token = way[0]
    role = way[1][1] if dep == "pobj" and len(way) > 1 else token
    if dep != "appos" and _is_role(sentence, role) and _is_not_the_post(sentence, name, dep, role):
        return True
    if dep == "pobj":
        return len(way) > 1 and _is_second_post(sentence, name, token, way[1][1])
    if dep == "appos":
        # In "the chairman, Ann Lee, and Bob Ray", there is one chairman.
        return sentence.deps[name.head] == "conj" and sentence.tags[token] in ("NN", "NNP")
    between = [other for other in sentence.names if other.tagged and name.last < other.first < token]
    if dep == "poss":  # "Israel's UN ambassador" is Israel's, and "Russia's Gazprom's chairman" is Gazprom's
        return any("POS" in sentence.tags[other.last + 1 : token] for other in between)
    # France has another president than the "French Senate President" or the "French president of UEFA".
    return dep in MODIFIERS and (bool(between) or (_is_role(sentence, token) and _has_post(sentence, token)))


def is_miscast(sentence: Sentence, name: Name, words: Collection[int]) -> bool:
    """Whether one of a path's `words` is a title in apposition to a name that is no person's."""
    heads, deps = sentence.heads, sentence.deps
    return name.type != "person" and any(
        sentence.lemmas[word] in _PERSONAL
        and (
            (heads[word], deps[word]) == (name.head, "appos")
            or (heads[name.head], deps[name.head]) == (word, "appos")
        )
        for word in words
    )


def _is_not_the_post(sentence: Sentence, name: Name, dep: str, role: int) -> bool:
    """An `Africa director` directs no continent, nor is a `Republican president` the party's.

    A `NATO ambassador` may be sent to it or by it.
    """
    title, last = sentence.lemmas[role], sentence.words[name.last].lower()
    if title in ("director", "head", "chief", "spokesman") and name.type == "place":
        return title == "director" if is_region(name.text) else last in _PARTS_OF_THE_WORLD
    return dep in MODIFIERS and (
        (title in _OFFICES_OF_STATE and last in _PARTIES)
        or (title == "ambassador" and name.type == "organization")
    )


def _is_second_post(sentence: Sentence, name: Name, preposition: int, noun: int) -> bool:
    """A `professor of English at Yale` is Yale's, as is `Yale's head of Admissions` or `a lawyer for Yale in Rome`."""
    if not _is_role(sentence, noun):
        return False
    others = [
        kid
        for kid in sentence.kids[noun]
        if kid != preposition
        and sentence.deps[kid] == "prep"
        and sentence.kid(kid, "pobj") in sentence.name_at
    ]
    if sentence.lemmas[preposition] != "of":
        if sentence.lemmas[noun] in OF_DEPARTMENTS and of_object(sentence, noun) in sentence.name_at:
            return True
        return name.type == "place" and sentence.lemmas[preposition] == "at" and bool(others)
    if sentence.lemmas[noun] in ("professor", "lecturer", "teacher"):
        return name.type != "organization" or bool(others)
    return sentence.kid(noun, "poss") in sentence.name_at and sentence.lemmas[noun] in OF_DEPARTMENTS


def _is_role(sentence: Sentence, noun: int) -> bool:
    return noun not in sentence.name_at and (
        sentence.lemmas[noun] in TITLES or class_of(sentence.lemmas[noun]) == "person"
    )


def _has_post(sentence: Sentence, role: int) -> bool:
    """Whether `of` and an organization follow it. A ministry's portfolio is none."""
    post = sentence.name_at.get(of_object(sentence, role))
    return bool(post and post.type == "organization") and sentence.lemmas[role] not in (
        "minister",
        "secretary",
    )
