"""The words of a role: its noun phrase, the predicate that they make, and their English."""

from dataclasses import dataclass

from relgrams.english.inflection import listed_lemmas
from relgrams.english.nouns import class_of
from relgrams.english.roles import (
    ENDED,
    PLAIN_MODIFIERS,
    SAME_NOUN,
    SOLE_OFFICES,
)
from relgrams.english.titles import QUALIFIERS, RANKS, SHORT_TITLES
from relgrams.english.words import word_set
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.name import Name
from relgrams.extraction.propositions.holders import MODIFIER_TAGS, Role, role_class
from relgrams.extraction.propositions.parts import (
    Participant,
    Predicate,
    participant,
)
from relgrams.extraction.sentence import Sentence

MOST_MODIFIERS = 7
"""Tokens before a role's noun."""
_SOLE_WORDS = word_set("secretary-general director-general chief ambassador treasurer")
_IN_TITLES = word_set("managing founding ranking visiting operating executive sitting presiding")
_RANKING = word_set("first second third fourth fifth sixth seventh eighth ninth tenth last next most only")
_GENERALS = ("attorney general", "secretary general", "director general")
_ONE_OF_MANY = RANKS | {"former", "past"}
_QUALIFYING = QUALIFIERS | RANKS | ENDED


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """A role's noun with the words around it."""

    article: str
    owner: Participant | None
    modifiers: range
    portfolio: range
    """`of defence` in `minister of defence`, and `-general` in `secretary-general`."""


def noun_phrase(analysis: Analysis, role: Role) -> NounPhrase | None:
    """Read leftwards from the noun, since the parser is least sure within a run of nouns."""
    sentence, start = analysis.sentence, role.noun
    tags, lemmas = sentence.tags, sentence.lemmas
    edge = min(
        sentence.first(role.noun), sentence.first(role.holder.token) if role.rule == "title" else start
    )
    if role.features:
        edge = role.holder.last + 1
    while start and _modifies(sentence, start - 1, edge):
        start -= 1
    while tags[start] == "HYPH":  # half of `over-rated` is no modifier
        start = min(start + 2, role.noun)
    if role.noun - start > MOST_MODIFIERS or role.holder.first in range(start, role.noun):
        return None
    if any(_may_be_a_verb(sentence, token) for token in range(start + 1, role.noun)):
        return None
    if any(lemmas[token] in RANKS and token in sentence.name_at for token in range(start, role.noun)):
        return None  # the `Vice` of `Chinese Vice-Foreign Minister` has been taken into a name
    article, owner, before = "", None, start - 1
    if start and tags[before] == "POS":
        owner = participant(analysis, before - 1) if before - 1 in sentence.name_at else None
        if owner is None or sentence.lemmas[owner.first - 1] in QUALIFIERS:
            return None  # in "a former Vexo's fan", it is unclear what is former
    elif start and tags[before] == "PRP$":
        owner = participant(analysis, before)
    elif start and lemmas[before] in ("a", "an", "the"):
        article = "the" if lemmas[before] == "the" else "a"
    return NounPhrase(article, owner, range(start, role.noun), _portfolio(sentence, role))


def _modifies(sentence: Sentence, token: int, edge: int) -> bool:
    word, tag = sentence.words[token].lower(), sentence.tags[token]
    if word in _QUALIFYING - RANKS and word not in ("then", "fired", "sacked"):
        return token >= edge or tag[0] != "V" or word == "acting"
    if name := sentence.name_at.get(token):
        return name.last >= edge - 1 or name.type != "person"
    if tag in ("-LRB-", "-RRB-"):  # "Vexo Training Center (VTC) chief"
        before = sentence.name_at.get(token - 1)
        opening = token if tag == "-LRB-" else before.first - 1 if before else 0
        return sentence.tags[opening] == "-LRB-" and opening - 1 in sentence.name_at and before is not None
    if token < edge or (class_of(word) == "time" and word != "second") or "/" in word or word in ("a", "the"):
        return False
    hyphenated = "HYPH" in sentence.tags[max(token - 1, 0) : token + 2]
    return (
        tag in MODIFIER_TAGS
        or hyphenated
        or word in _IN_TITLES
        or sentence.deps[token] in ("amod", "advmod", "compound")
    )


def _may_be_a_verb(sentence: Sentence, token: int) -> bool:
    """The parser takes `Lee nominated lawyer Bob Ray` for one noun phrase."""
    before = sentence.name_at.get(token - 1)
    follows = before is not None and not before.demonym and token not in sentence.name_at
    return follows and sentence.tags[token] in ("VBN", "VBD", "VBZ") and not is_qualifying(sentence, token)


def _portfolio(sentence: Sentence, role: Role) -> range:
    lemmas, start = sentence.lemmas, role.noun + 1
    end = start
    if lemmas[start : start + 1] == ["general"]:
        end += 1
    while (
        end + 1 < role.end and lemmas[end] == "-" and sentence.offsets[end] + 1 == sentence.offsets[end + 1]
    ):
        end += 2
    if end + 1 >= role.end or lemmas[end] not in ("of", "for") or role.holder.type != "person":
        return range(start, end)
    last = end + 1
    name = sentence.name_at.get(last)
    if name and _is_department(sentence, role, name):
        return range(start, name.last + 1)
    definite = lemmas[last] == "the"
    last += definite
    while (
        last < role.end and last not in sentence.name_at and sentence.tags[last] in ("NN", "NNS", "NNP", "JJ")
    ):
        last += 1
    # "The head of the health section of Vexo" is Vexo's, but "the wife of the head of Vexo" is not.
    if definite and (
        lemmas[last : last + 1] not in (["at"], ["of"]) or role_class(lemmas[last - 1]) != "organization"
    ):
        return range(start, end)
    bare = (
        last > end + 1
        and sentence.tags[last - 1][0] == "N"
        and (last == role.end or last not in sentence.name_at)
    )
    return range(start, last if bare else end)


def _is_department(sentence: Sentence, role: Role, name: Name) -> bool:
    """`Defense` in `Secretary of Defense`, and `English` in `a professor of English at Yale`."""
    if name.type in ("place", "person") and not name.demonym:
        return False
    employed = sentence.lemmas[name.last + 1 : name.last + 2] == ["at"]
    lemma, common = sentence.lemmas[role.noun], listed_lemmas(sentence.words[name.last].lower())
    return employed or lemma in ("minister", "professor") or (lemma == "secretary" and bool(common))


def is_qualifying(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token].lower()
    return word in _QUALIFYING or is_ordinal(sentence, token)


def is_ordinal(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token].lower()
    numbered = word[0].isdigit() and word.endswith(("st", "nd", "rd", "th"))
    return numbered or sentence.tags[token] == "JJS" or word in _RANKING


def is_unique(
    sentence: Sentence, role: Role, phrase: NounPhrase, modifiers: list[int], predicate: Predicate, words: str
) -> bool:
    """Whether the role takes `the`."""
    if any(is_ordinal(sentence, token) for token in modifiers):
        return True
    if words.endswith(_GENERALS) and not predicate.qualifier:
        return True
    one_of_many = not _ONE_OF_MANY.isdisjoint(predicate.qualifier.split()) or predicate.preposition == "from"
    if (
        phrase.article == "a"
        or role.rule == "titles"
        or one_of_many
        or (role.rule == "naming" and predicate.head != "capital")
    ):
        return False
    lemma = sentence.lemmas[role.noun]
    sole = SHORT_TITLES.get(lemma, lemma) in SOLE_OFFICES or not _SOLE_WORDS.isdisjoint(words.split())
    return sole or phrase.article == "the"


def spelled_role(sentence: Sentence, tokens: list[int], singular: int = -1) -> str:
    """The words with titles in full, in lower case but for names and initials, and one noun made singular."""
    text = ""
    for token in tokens:
        word = sentence.lemmas[token] if token == singular else sentence.words[token]
        if word in (".", "(", ")"):
            continue
        if token not in sentence.name_at and not (word.isupper() and len(word) <= 4):
            word = SHORT_TITLES.get(word.lower(), word.lower())
        word = "former" if word == "ex" and token + 2 not in tokens else word
        text += word if word == "-" or text.endswith("-") else " " + word
    return text.strip(" -")


def role_predicate(
    sentence: Sentence, role: Role, modifiers: list[int], portfolio: range, preposition: str
) -> Predicate:
    """A `minister of defence` is a `defense minister`, and an `ex-president` a `former president`."""
    ranking = sentence.lemmas[role.noun] in ("minister", "lady", "secretary")  # "first minister"
    tokens = [
        token
        for token in modifiers
        if token not in sentence.name_at
        and (not is_ordinal(sentence, token) or (ranking and token + 1 == role.noun))
    ]
    tokens += [token for token in portfolio if sentence.lemmas[token] not in ("of", "for", "the")]
    words = [part for token in tokens for part in sentence.words[token].lower().split("-") if part.isalpha()]
    *prefixes, head = SHORT_TITLES.get(sentence.lemmas[role.noun], sentence.lemmas[role.noun]).split("-")
    words = ["former" if word == "ex" else word for word in dict.fromkeys(words + prefixes)]
    if "co" in words:
        head, words = f"co-{head}", [word for word in words if word != "co"]
    if words[-2:] == ["in", "law"]:
        head, words = f"{head}-in-law", words[:-2]
    qualifiers = [word for word in words if word in _QUALIFYING]
    narrowing = [word for word in words if word not in qualifiers and word not in PLAIN_MODIFIERS]
    noun = " ".join([*narrowing, head])
    modifier, _, head = SAME_NOUN.get(noun, " ".join([*narrowing, SAME_NOUN.get(head, head)])).rpartition(" ")
    return Predicate(head, preposition, modifier, " ".join(qualifiers), "noun")
