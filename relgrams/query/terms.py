"""The words of a search or a question as terms: names and other words, each with the ways that a text may put it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.folding import fold, is_acronym
from relgrams.english.inflection import forms_of, lemmas_of, listed_lemmas
from relgrams.english.nouns import nouns
from relgrams.english.questions import (
    CANDIDATES,
    CONVERSES,
    FUNCTION_WORDS,
    LEADERS,
    LEADING,
    LIKE_WORDS,
    RACES,
)
from relgrams.english.synonyms import synonyms
from relgrams.english.titles import SHORT_TITLES, TITLES
from relgrams.errors import RelgramsError
from relgrams.query.arguments import valid_text
from relgrams.query.concordance import pattern, python_regex
from relgrams.query.names import Entity, entities_named, places_within, without_initials
from relgrams.release.tables import Tables

MOST_WORDS = 40
LONGEST_WORD = 100
LONGEST_NAME = 8
MOST_SPELLINGS = 12
SURE_NAME = 20
"""Mentions that make a name of dictionary words in lower case. A large corpus has a false name for most words."""

_WORD = re.compile(
    r"""["“][^"“”]*\w[^"“”]*["”] | \? | ['’][sS]\b | n['’]t\b | (?:[^\W\d]\.){2,}
    | \w(?:(?!n['’]t\b)\w | [.&-](?=\w) | (?<=\d),(?=\d) | ['’](?![sS]\b)(?=\w))*
    | [\u2600-\u27bf\U0001f000-\U0001faff]""",
    re.VERBOSE,
)
_PHRASES = frozenset(word for group in LIKE_WORDS for word in group if " " in word)


@dataclass(eq=False)
class Term:
    """One thing that the typed words speak of."""

    text: str
    place: int
    """Its first word's place among the typed words."""
    size: int
    """How many words it has."""
    spellings: list[str]
    """Its inflections, or its entity's other names."""
    like: list[str] = field(default_factory=list)
    """Spellings of words that mean nearly the same."""
    lemmas: frozenset[str] = frozenset()
    like_lemmas: frozenset[str] = frozenset()
    converse_lemmas: frozenset[str] = frozenset()
    """Verbs that say the same with another subject: `die`, for `kill`."""
    entity_ids: frozenset[int] = frozenset()
    inner_places: frozenset[int] = frozenset()
    aliases: Sequence[str] = ()
    """Its entities' commonest names. Some may be a namesake's too."""
    proper: bool = False
    """Whether it is a name, be it an entity's or not."""
    sentences: int = 0
    weight: float = 1.0
    """How many sentences have it, and so how rare it is, once that is known."""
    _spans: dict[str, list[tuple[int, int]]] = field(default_factory=dict, repr=False)

    @property
    def sought(self) -> list[str]:
        """The spellings to search for. `entity_mentions` has an entity's other names."""
        return [self.text] if self.entity_ids and not self.lemmas else self.spellings

    def found_in(self, text: pl.Expr, *, loosely: bool = True) -> pl.Expr:
        """Where each text first has one of its spellings, or loosely a like word; else null."""
        return text.str.find(pattern(self.spellings + self.like * loosely))

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        if text not in self._spans:
            self._spans[text] = [found.span() for found in self._regex.finditer(text)]
        return self._spans[text]

    def ends(self, text: str) -> bool:
        """Whether a phrase ends in it, and so is it: "the ambassador", and not "the ambassador's car"."""
        return any(text[end:] in ("", "'s", "’s") for _, end in self.spans_in(text))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return python_regex(self.spellings + self.like)


def share(terms: Iterable[Term], strengths: Mapping[Term, float]) -> float:
    """The share of the terms' weight that is found. Of no terms, all is."""
    found = total = 0.0
    for term in terms:
        found, total = found + term.weight * strengths[term], total + term.weight
    return found / total if total else 1.0


def words_of(text: str) -> list[str]:
    """The typed words. A quoted phrase is one, and so are a question mark and `'s`."""
    words = [word.replace("’", "'") for word in _WORD.findall(valid_text(text))]
    if len(words) > MOST_WORDS or any(len(word) > LONGEST_WORD for word in words):
        raise RelgramsError(f"Give at most {MOST_WORDS} words, of at most {LONGEST_WORD} characters each.")
    return words


def terms_of(tables: Tables, words: Sequence[str]) -> list[Term]:
    """The terms among `words`, in order. The longest name wins."""
    cased = any(word != word.lower() for word in words[1:]) and not "".join(words).isupper()
    spans = {
        (start, end): " ".join(words[start:end]).replace(" 's", "'s")
        for start in range(len(words))
        for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1)
        if _may_be_name(words[start:end], cased)
    }
    known = entities_named(tables, spans.values()) if spans else {}
    terms, start = [], 0
    while start < len(words):
        term = None
        for end in range(len(words), start, -1):
            entities = known.get(spans[start, end], []) if (start, end) in spans else []
            if entities and (cased or _is_surely_name(words[start:end], entities[0])):
                term = _name_term(tables, spans[start, end], start, end - start, entities, cased)
                break
        term = term or _word_term(words, start, cased)
        terms += [term] if term else []
        start += term.size if term else 1
    return terms


def _is_function_word(word: str, cased: bool) -> bool:
    """`US` and `WHO` are names, and so is `May` in a text with capitals."""
    return word.lower() in FUNCTION_WORDS and not (cased and (is_acronym(word) or word in ("May", "Will")))


def _may_be_name(words: Sequence[str], cased: bool) -> bool:
    first, last = words[0], words[-1]
    if any(word[0] in '?"“' for word in words) or (len(words) == 1 and first.lower() in TITLES):
        return False
    if _is_function_word(last, cased) or (_is_function_word(first, cased) and first.lower() != "new"):
        return False
    return not cased or (not (first.islower() and "-" not in first) and not last.islower())


def _is_surely_name(words: Sequence[str], entity: Entity) -> bool:
    """Whether words are this entity's name, in a text whose capitals do not tell."""
    return entity.mentions >= SURE_NAME or not listed_lemmas(words[-1].lower())


def _name_term(tables: Tables, text: str, place: int, size: int, entities: list[Entity], cased: bool) -> Term:
    # A name that is mostly one entity's is taken as that one's.
    entities = [entity for entity in entities if entity.mentions * 20 >= entities[0].mentions]
    names = [name for entity in entities for name in (entity.name, *entity.aliases)]
    # A surname alone may be a relative's, so `entity_mentions` must say whose it is.
    sure = [n for n in names if without_initials(n) == without_initials(text) or is_acronym(n) or " " in n]
    adjectives = [word for word, country in nouns().places.items() if country in names]
    term = _word_term([text], 0, cased=False) if not cased and size == 1 else None
    spellings = [text, *(term.spellings if term else ()), *sure[:MOST_SPELLINGS], *adjectives]
    return Term(
        text,
        place,
        size,
        list(dict.fromkeys(spellings)),
        lemmas=term.lemmas if term else frozenset(),
        entity_ids=frozenset(entity.entity_id for entity in entities),
        inner_places=frozenset(places_within(tables, entities)),
        aliases=names[:MOST_SPELLINGS],
        proper=True,
    )


def _word_term(words: Sequence[str], place: int, cased: bool) -> Term | None:
    word, pair = words[place], " ".join(words[place : place + 2]).lower()
    if word[0] in '"“':
        return Term(word[1:-1], place, 1, [word[1:-1].strip()], proper=True)
    if word == "?" or _is_function_word(word, cased and place > 0):
        return None
    phrases = _PHRASES & {f"{first} {pair.partition(' ')[2]}" for first in lemmas_of(word.lower())}
    text = pair if phrases else word
    lower = text.lower().replace("vice-", "vice ")
    lemmas = phrases or frozenset([lower, *(listed_lemmas(lower) or lemmas_of(lower))])
    standing = "run" in lemmas and pair.endswith(" for")
    like, converse = (CANDIDATES, frozenset[str]()) if standing else _like_lemmas(lemmas)
    proper = cased and place > 0 and word[0].isupper() and lower not in TITLES and not like
    like |= {RACES[lower]} if lower in RACES and words[place - 1] == "for" else set()
    like |= {short for short, title in SHORT_TITLES.items() if title in lemmas and "." not in short}
    spellings = [lower, fold(word) if word.isalpha() else lower, *(() if proper else _inflected(lemmas))]
    return Term(
        text,
        place,
        len(text.split()),
        [text] if proper and is_acronym(text) else list(dict.fromkeys(spellings)),
        _inflected(like | converse),
        lemmas,
        like,
        converse,
        proper=proper,
    )


def _like_lemmas(lemmas: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The words that mean the same as one of `lemmas`, and the verbs that do so with another subject."""
    like = {word for group in LIKE_WORDS if group & lemmas for word in group}
    like |= LEADERS | LEADING if lemmas & LEADING else set()
    like |= {variant for lemma in lemmas for variant in _other_spellings(lemma)}
    like |= {noun for noun, event in EVENT_NOUNS.items() if event.verb in lemmas}
    like |= {EVENT_NOUNS[lemma].verb for lemma in lemmas & EVENT_NOUNS.keys()}
    meanings = {verb.meaning for verb in synonyms() if verb.verb in lemmas}
    converses = {other for pair in CONVERSES for one, other in (pair, pair[::-1]) if one in meanings}
    like |= {verb.verb for verb in synonyms() if verb.meaning in meanings}
    converse = {verb.verb for verb in synonyms() if verb.meaning in converses}
    return frozenset(like - lemmas), frozenset(converse - like - lemmas)


def _other_spellings(lemma: str) -> set[str]:
    endings = (("ise", "ize"), ("ence", "ense"), ("our", "or"), ("tre", "ter"))
    return {
        lemma.removesuffix(one) + other
        for pair in endings
        for one, other in (pair, pair[::-1])
        if lemma.endswith(one) and len(lemma) > len(one) + 2
    }


def _inflected(lemmas: Iterable[str]) -> list[str]:
    """Of several words, the first is inflected if they are a verb and its particle."""
    parts = (lemma.partition(" ") for lemma in sorted(lemmas))
    return [form + space + rest for first, space, rest in parts for form in (first, *forms_of(first))]
