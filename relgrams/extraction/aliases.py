"""The fullest name that an article has for an organization, a place or another thing: `FBI`, `Acme`, `the Times`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from relgrams.english.folding import fold, is_acronym
from relgrams.english.nouns import class_of, is_region
from relgrams.english.proper import (
    INSTITUTIONS,
    LINKS,
    TRADES,
    is_common,
    is_generic,
    is_place_word,
    is_title,
    split_owner,
)
from relgrams.english.spellings import spellings
from relgrams.english.titles import BEFORE_NAMES
from relgrams.extraction.name import Name
from relgrams.extraction.sentence import Sentence

_KNOWN_AS = re.compile(
    r"(?:group |militants |movement |party )?(?:[,(—–-]+ )?(?:(?:which|who) (?:is|was) )?"
    r"(?:(?:also|better|more|commonly|otherwise|widely|often|sometimes|formerly|previously|now|officially) )*"
    r"(?:(?:known|referred to) (?:as|by (?:its|the) (?:\w+ )?(?:acronym|initials|name)(?: ,| of)?)|aka|a\.k\.a\.?)"
    r"(?: the)?|[,(] (?:which is )?also called(?: the)?"
)
_KNOWN_BY_KIND = frozenset({"court", "committee", "commission", "department", "agency", "council"})
_KOREAS = ("north korea", "south korea")
_QUOTES = frozenset({"``", "''"})


def link_aliases(sentences: list[Sentence]) -> None:
    """Give each name that is no person's the article's fullest form, and any name the one that it is declared to be."""
    declared: dict[str, Name] = {}
    for sentence in sentences:
        _add_owners(sentence)
        for alias, name in _declarations(sentence):
            full = declared.get(fold(name.text), name)
            if fold(alias.text) != fold(full.text):
                declared.setdefault(fold(alias.text), full)
    things = [name for sentence in sentences for name in sentence.names if name.type != "person"]
    fuller = _fuller_names(things) | declared
    # Of the names with one key, such as "Acme" and "Acme Corp", the longest stands.
    longest = {
        fold(name.text): name for name in sorted(things, key=_fullness) if not is_place_word(name.text)
    }
    meant = {key: _followed(key, fuller) for key in fuller}
    meant = longest | {key: longest.get(fold(name.text), name) for key, name in meant.items()}
    texts = {key: (name.text, name.type) for key, name in meant.items()}
    cases = _court_cases(sentences)
    for sentence in sentences:
        for name in sentence.names:
            key = fold(name.text)
            if name.text in cases:  # "Roe", where nobody has that surname
                name.text, name.type = cases[name.text], "other"
            elif key in declared or (
                key in texts and name.type != "person" and (key in fuller or not is_place_word(name.text))
            ):
                name.text, name.type = texts[key][0], texts[key][1] or name.type
                name.declared, name.demonym = fold(name.form) in declared, False


def _court_cases(sentences: list[Sentence]) -> dict[str, str]:
    """`Roe v. Wade` for `Roe`, unless that has a title somewhere or says something, as a person would."""
    names = [(sentence, name) for sentence in sentences for name in sentence.names]
    cases = {found[1]: name.text for _, name in names if (found := re.match(r"(\S+) v\.? ", name.text))}
    for sentence, name in names if cases else ():
        titled = sentence.lemma(name.first - 1) in BEFORE_NAMES
        if titled or sentence.lemmas[sentence.heads[name.head]] in ("say", "tell", "administration"):
            cases.pop(name.text, None)
    return cases


def _fullness(name: Name) -> tuple[bool, int]:
    return not name.text.isupper(), len(name.text)


def _followed(key: str, fuller: dict[str, Name]) -> Name:
    """The end of a chain: `ISIS`, `ISIL`, `Islamic State`."""
    seen = {key}
    name = fuller[key]
    while (key := fold(name.text)) in fuller and key not in seen:
        seen.add(key)
        name = fuller[key]
    return name


def _add_owners(sentence: Sentence) -> None:
    """Many countries have a `Foreign Ministry`, so the full name is `Russia's Foreign Ministry`."""
    for owner, name in pairwise(sentence.names):
        owns = name.first == owner.last + 2 and sentence.tags[owner.last + 1] == "POS"
        if owns and is_place_word(owner.text) and name.type != "person" and is_generic(name.text):
            name.text = f"{owner.text}'s {name.text}"


def _declarations(sentence: Sentence) -> Iterator[tuple[Name, Name]]:
    """Each alias with its name: `the Food Agency (FA)`, `ISIL, also known as ISIS or Daesh`."""
    named: Name | None = None
    for name, alias in pairwise(sentence.names):
        if alias.first - name.last > 12:
            named = None
            continue
        tokens = [at for at in range(name.last + 1, alias.first) if sentence.tags[at] not in _QUOTES]
        between = " ".join(sentence.words[at].lower() for at in tokens)
        after = sentence.words[alias.last + 1 : alias.last + 2]
        ends = (
            not after
            or not after[0][0].isalnum()
            or sentence.deps[alias.head] not in ("compound", "amod", "poss")
        )
        if named and between in (",", "or", ", or", "and", "/") and ends and _is_listed(between, alias):
            yield alias, named
        elif (
            _KNOWN_AS.fullmatch(between)
            or (named and between.startswith(") ") and _KNOWN_AS.fullmatch(between[2:]))
        ) and ends:
            named = (
                name if _are_alike(name, alias) and not _is_object(sentence, name, alias, between) else None
            )
            if named:
                yield alias, name
        elif between in ("(", ", or", "or") and (pair := _abbreviation(name, alias, between, after)):
            named = pair[1]
            yield pair
        else:
            named = None


def _is_object(sentence: Sentence, name: Name, alias: Name, between: str) -> bool:
    """In `exit from the EU, known as Brexit`, it is the exit that has another name."""
    related = is_acronym(alias.text) or not set(fold(name.text).split()).isdisjoint(fold(alias.text).split())
    familiar = " " not in name.text or name.text.lower() in spellings().names
    return sentence.deps[name.head] in ("pobj", "dobj") and familiar and not related and "also" not in between


def _is_listed(between: str, alias: Name) -> bool:
    return "or" in between or is_acronym(alias.text)


def _are_alike(name: Name, alias: Name) -> bool:
    """`Known as the Butcher of Lyon` and `known as the Paris of the East` describe; they do not name."""
    if alias.demonym or name.demonym or (is_place_word(alias.text) and name.type != "place"):
        return False
    if is_region(name.text) and not is_place_word(alias.text):
        return False  # "a treaty with Russia, known as New START"
    if name.type == "place" and all(map(is_common, alias.text.split())):
        return False
    if "person" in (name.type, alias.type) or "place" in (name.type, alias.type):
        return name.type == alias.type or (" " not in alias.text and name.type == "organization")
    # "to leave the EU, known as Brexit"
    return is_acronym(alias.text) or not is_acronym(name.text) or name.type == alias.type == "organization"


def _abbreviation(name: Name, alias: Name, between: str, after: list[str]) -> tuple[Name, Name] | None:
    """The acronym and the name, if one of the two spells the other out."""
    short, full = (alias, name) if is_acronym(alias.text) else (name, alias)
    if not is_acronym(short.text) or " " not in full.text or full.type == "person":
        return None
    letters, key = fold(short.text), fold(full.text)
    if letters in _initials(full.text):
        return short, full
    if between != "(" or after not in ([")"], [","]) or short is name or is_place_word(short.text):
        return None
    # A party's initials are often those of its name in its own language.
    rest = iter(key)
    spelt = letters[0] == key[0] and all(letter in rest for letter in letters)
    shared = not set(letters).isdisjoint(word[0] for word in key.split())
    return (short, full) if spelt or (shared and full.type == "organization") else None


def _initials(text: str) -> set[str]:
    words = re.findall(r"[^\W_][\w'’]*", text)
    every = "".join(word[0] for word in words).lower()
    main = "".join(word[0] for word in words if word not in LINKS).lower()
    return {every, main, "".join(word[0] for word in fold(text).split() if word not in LINKS)}


def _fuller_names(names: list[Name]) -> dict[str, Name]:
    """For the key of each short name that can stand for just one of the article's others, that other."""
    firsts: dict[str, tuple[int, Name]] = {}
    for order, name in enumerate(names):
        firsts.setdefault(fold(name.text), (order, name))
    found: dict[str, list[Name]] = {}
    for key, (order, full) in firsts.items():
        if " " not in key or full.demonym or key.count(" ") > 8:
            continue
        for letters in _initials(full.text) & firsts.keys():
            if _are_initials(firsts[letters][1], full):
                found.setdefault(letters, []).append(full)
        for short in set(_short_forms(full, key)):
            if short in firsts and _may_shorten(firsts[short][1], full, introduced=order < firsts[short][0]):
                found.setdefault(short, []).append(full)
    return {key: fuller[0] for key, fuller in found.items() if len(fuller) == 1}


def _are_initials(short: Name, full: Name) -> bool:
    """`US` is not the `University of Sheffield`."""
    if not is_acronym(short.text) or any(map(is_acronym, full.text.split())):
        return False
    if is_place_word(short.text) or short.type == "place":
        return is_place_word(full.text) and not is_place_word(short.text)
    letters, known = fold(short.text), spellings().names
    if len(letters) == 2:  # so many names have these initials that a well-known pair keeps its meaning
        return full.type == "organization" and (letters not in known or full.text.lower() in known)
    return full.type != "place"


def _short_forms(full: Name, key: str) -> Iterator[str]:
    words = key.split()
    if full.type == "organization":
        kept = len(words)
        while kept > 1 and words[kept - 1] in TRADES:
            kept -= 1
            yield " ".join(words[:kept])
        if len(words) < 4 and _is_team(words):
            yield words[-1]  # "the Times", "the Colts"
        if words[-1] in _KNOWN_BY_KIND:
            yield words[-1]  # "the Court"
        if "of" in words[2:] or (words[1] == "of" and words[0] in INSTITUTIONS):
            yield " ".join(words[: words.index("of", 1)])
    if key in _KOREAS:
        yield words[0]  # "the North"
    owner, rest = split_owner(full.text)
    if owner and (
        is_generic(rest)
        or (full.type == "organization" and is_common(rest) and not is_title(rest.lower()[:-1]))
    ):
        yield fold(rest)  # "the Russian Foreign Ministry", then "the Foreign Ministry"


def _is_team(words: list[str]) -> bool:
    """The last word of `Leeds Colts` stands for it, and that of `House Democrats` does not."""
    last = words[-1]
    people = last[:-1] in spellings().names and class_of(last[:-1]) == "person"
    return last.endswith("s") and last not in TRADES | INSTITUTIONS and "of" not in words and not people


def _may_shorten(short: Name, full: Name, *, introduced: bool) -> bool:
    """`China` is never short for `China Airlines`."""
    if fold(full.text) in _KOREAS:
        return True
    if short.demonym or is_place_word(short.text) or (short.type == "place" and not is_generic(short.text)):
        return False
    return (
        introduced
        or not is_common(short.text.split()[0])
        or (short.type == "organization" and short.text.endswith("s"))
    )
