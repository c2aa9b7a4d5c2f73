"""A proposition, and the names that can be its two arguments."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from relgrams.english.nouns import class_of, nouns
from relgrams.english.roles import BODIES, REGIONS, SETTLEMENTS
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.clauses import Clause
from relgrams.extraction.heads import of_object
from relgrams.extraction.name import Name
from relgrams.extraction.sentence import Sentence
from relgrams.schemas.extraction import NAME_TYPES

MOST_BETWEEN_CONJUNCTS = 5
NAMING_NOUNS = SETTLEMENTS | REGIONS
"""`The city of Mosul` and `Idlib province` are those places."""


class Participant(NamedTuple):
    """A name as the argument of a proposition."""

    name: str
    """The document's fullest form of it."""
    type: str
    first: int
    last: int
    token: int
    """The token that holds its place in the parse."""
    source: str
    """`name`, `demonym`, `description` (the mayor, Ann Lee), `noun` (the company) or `pronoun`."""
    link_confidence: float = 1.0
    """The chance that a noun or pronoun stands for this name."""


class Predicate(NamedTuple):
    """What a proposition says, without its tense, articles or incidental words."""

    head: str
    """A verb with its particle, or a noun."""
    preposition: str = ""
    modifier: str = ""
    """What narrows the head: a verb's object, or the `press` of a press secretary."""
    qualifier: str = ""
    form: str = "active"
    """`active`, `passive` or `noun`."""

    @property
    def phrase(self) -> str:
        if self.form == "noun":
            words = (self.qualifier, self.modifier, self.head, self.preposition)
        else:
            words = ("be" if self.form == "passive" else "", self.head, self.modifier, self.preposition)
        return " ".join(filter(None, words))


@dataclass(slots=True)
class Proposition:
    """`subject wording object complement` is a sentence of English."""

    rule: str
    subject: Participant
    wording: str
    object: Participant
    predicate: Predicate
    trigger: int
    """The verb or noun that states it."""
    clause: Clause | None = None
    """The clause that states it. One with none is taken for granted by whoever speaks."""
    complement: str = ""
    features: list[str] = field(default_factory=list)
    """What its rule noticed that bears on whether it is misread."""


def from_name(name: Name, token: int = -1, source: str = "") -> Participant:
    source = source or ("demonym" if name.demonym else "name")
    return Participant(name.text, name.type, name.first, name.last, name.head if token < 0 else token, source)


def is_label(sentence: Sentence, name: Name) -> bool:
    """Whether a name only classes people, as `Republican` and `Muslims` do."""
    if name.type in ("person", "place"):
        return False
    word = sentence.words[name.last].lower()
    of_people = word in ("gop", "democratic") or "person" in (
        class_of(word),
        class_of(word.removesuffix("s")),
    )
    adjective = sentence.tags[name.last] == "JJ" and not sentence.words[name.last].isupper()
    return name.first == name.last and (adjective or of_people)


def participant(analysis: Analysis, token: int) -> Participant | None:
    """The name that the noun phrase at `token` is, or stands for."""
    if token < 0:
        return None
    sentence = analysis.sentence
    if name := sentence.name_at.get(token):
        usable = not name.demonym and not is_label(sentence, name)
        return from_name(name, token) if usable else None
    if name := _name_of_description(analysis, token):
        return from_name(name, token, "description")
    argument = analysis.written.get(token)
    if (
        argument
        and argument.name
        and argument.type in NAME_TYPES
        and sentence.tags[token] in ("PRP", "PRP$", "NN")
    ):
        source = "noun" if sentence.tags[token] == "NN" else "pronoun"
        if source == "pronoun" or sentence.lemmas[token - 1] == "the":
            kind = argument.type or "other"
            return Participant(argument.name, kind, token, token, token, source, argument.link_confidence)
    return None


def participants(analysis: Analysis, token: int) -> list[Participant]:
    """The participants among a noun phrase and those that `and` joins to it."""
    if token < 0:
        return []
    sentence = analysis.sentence
    items = sentence.conjuncts(token)
    if any(sentence.lemmas[kid] in ("or", "nor") for item in items for kid in sentence.kids[item]):
        return []
    # The parser also joins phrases that lie far apart, and is then mostly wrong.
    items.sort()
    near = takewhile(
        lambda pair: sentence.first(pair[1]) - pair[0] <= MOST_BETWEEN_CONJUNCTS, pairwise(items)
    )
    joined = [items[0], *(later for _, later in near)]
    # With no `and`, the next name more often starts a clause: "her talks with Lee, Ray said".
    if not any(sentence.kid(item, "cc") >= 0 for item in items):
        del joined[1:]
    found = filter(None, (participant(analysis, item) for item in joined))
    return list({each.name: each for each in found if not _is_an_owner(sentence, each)}.values())


def _is_an_owner(sentence: Sentence, found: Participant) -> bool:
    """`Lee's plan` and `Lee and Ray's plan` are not Lee, whatever the parser makes of them."""
    last = found.last
    if sentence.lemmas[last + 1 : last + 2] == ["and"] and (other := sentence.name_at.get(last + 2)):
        last = other.last if other.type == found.type else last
    tags = [*sentence.tags, "", "."]
    owns = tags[last + 1] == "POS" and tags[last + 2] not in (",", ".")  # "a friend of Lee's" is her friend
    return owns and sentence.deps[found.token] != "poss"


def owner_of_unit(analysis: Analysis, noun: int) -> tuple[Participant | None, str]:
    """`Vexo` and `'s research division` in `Vexo's research division`: the body that opens a phrase, and the rest."""
    sentence = analysis.sentence
    if noun < 0 or noun in sentence.name_at or class_of(sentence.lemmas[noun]) != "organization":
        return None, ""
    first = sentence.first(noun)
    name = sentence.name_at.get(first + (sentence.lemmas[first] == "the"))
    if (
        name is None
        or name.type != "organization"
        or is_label(sentence, name)
        or sentence.kid(noun, "prep") >= 0
    ):
        return None, ""
    plain = all(tag in ("POS", "NN", "NNS", "JJ") for tag in sentence.tags[name.last + 1 : noun])
    return (from_name(name), sentence.spelled(name.last + 1, noun)) if plain else (None, "")


def _name_of_description(analysis: Analysis, noun: int) -> Name | None:
    sentence, name_at = analysis.sentence, analysis.sentence.name_at
    lemma = sentence.lemmas[noun]
    if sentence.tags[noun] not in ("NN", "NNP"):
        return None
    apposed = (name_at.get(thing) for thing, description in analysis.apposed if description == noun)
    # In "Ann Lee of Vexo, a firm based in Oslo", the parser may hang the firm on her.
    candidates: list[Name | None] = [
        name for name in apposed if name and (name.type != "person" or class_of(lemma) != "organization")
    ]
    if (before := name_at.get(noun - 1)) and not before.demonym:
        place = before.type == "place" and lemma in REGIONS | {"city"} and of_object(sentence, noun) < 0
        definite = sentence.lemmas[sentence.first(noun)] not in ("a", "an")
        if definite and (place or (before.type == "organization" and lemma in BODIES)):
            candidates.append(before)
    clause = analysis.clauses.get(sentence.heads[noun])
    if (
        clause
        and sentence.deps[noun] == "attr"
        and sentence.lemmas[clause.verb] == "be"
        and not clause.negated
    ):
        candidates.append(name_at.get(subject_of(sentence, clause)))  # "Vexo is a firm based in Oslo"
    if lemma in NAMING_NOUNS:
        candidates.append(named_place(sentence, noun))
    return next(
        (name for name in candidates if name and not name.demonym and not is_label(sentence, name)),
        None,
    )


def subject_of(sentence: Sentence, clause: Clause) -> int:
    """The clause's subject; -1 if it is in doubt, as in `an aide to Lee, who served as mayor`."""
    if clause.subject == clause.antecedent >= 0 and sentence.deps[clause.subject] == "pobj":
        above = sentence.heads[sentence.heads[clause.subject]]
        pronoun = sentence.lemma(clause.by_dep.get("nsubj", clause.by_dep.get("nsubjpass", -1)))
        if pronoun == "who" and sentence.tags[above] == "NN" and class_of(sentence.lemmas[above]) == "person":
            return -1
    # In "Ann Lee (born in Oslo) is", the parser takes a word in the brackets for the subject.
    name = next(iter(sentence.names), None)
    if name and name.first <= 1 and sentence.tags[name.last + 1 : name.last + 2] == ["-LRB-"]:
        between = sentence.tags[name.last + 1 : clause.first]
        if between[-1:] == ["-RRB-"] and between.count("-LRB-") == 1:
            return name.head
    return clause.subject


def preposition_object(sentence: Sentence, preposition: int) -> int:
    """Its object; but a name just after it that ends the phrase, wherever the parser hung that."""
    start = preposition + 1 + (sentence.lemmas[preposition + 1 : preposition + 2] == ["the"])
    name = sentence.name_at.get(start)
    if name and sentence.tags[name.last + 1 : name.last + 2] in ([], [","], ["."], ["-LRB-"]):
        return name.head
    return sentence.kid(preposition, "pobj")


def named_place(sentence: Sentence, noun: int) -> Name | None:
    """`Mosul` in `the Iraqi city of Mosul`. Nothing in `the capital of Iraq` or `the Panyu district of Guangzhou`."""
    name = sentence.name_at.get(noun + 2) if sentence.lemmas[noun + 1 : noun + 2] == ["of"] else None
    first = sentence.first(noun)
    if name is None or name.type != "place" or sentence.lemmas[first] in ("a", "an"):
        return None
    if sentence.lemmas[name.last + 1 : name.last + 2] in (["'s"], ["’s"]):
        return None
    inner = [sentence.name_at[token] for token in range(first, noun) if token in sentence.name_at]
    owned = "POS" in sentence.tags[first:noun] or any(each.demonym or is_country(each.text) for each in inner)
    lemma = sentence.lemmas[noun]
    if owned or lemma in ("city", "town", "village") or (inner and lemma == "suburb"):
        return name
    return name if not inner and lemma in ("state", "province", "island", "port") else None


def is_country(name: str) -> bool:
    return name in nouns().countries or name.replace(".", "") in nouns().countries


def bucket(count: int, most: int = 4) -> int:
    """A size in powers of two."""
    return min(max(count, 0).bit_length(), most)
