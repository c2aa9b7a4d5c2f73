"""Which of a lower-cased passage's words take capitals, judged from their tags and a dictionary."""

import re
from collections.abc import Mapping

from spacy.lang.en.stop_words import STOP_WORDS

from relgrams.english.spellings import spellings


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_SHORTENED = _words("mr mrs ms dr gen col lt maj sgt capt msgr sen rep gov rev st jr sr inc corp co ltd plc")
_LOWER = _words("de del la las los y da al van von bin aka vs etc a.m p.m km kg mln bln pct dlr dlrs cts")
_OPENERS = _words("the he she it they we but however")
_TITLES = _words(
    "president minister secretary senator governor mayor general colonel major captain lieutenant sergeant admiral "
    "commander ambassador judge justice bishop archbishop monsignor father pope king queen prince chancellor premier "
    "director chairman deputy doctor professor"
)
_INSTITUTIONS = _words(
    "academy agency airport alliance army assembly association avenue bank battalion brigade bureau church college "
    "command commission committee confederation congress corporation council court department detachment "
    "directorate embassy federation foundation front guard hospital hotel institute league ministry movement "
    "organization party republic river secretariat society street union university inc corp co ltd plc"
)
"""Nouns that end the name of a body or a place when they have modifiers: `National Liberation Front`."""

_OFFICIAL = _words("national armed united federal supreme central royal international air")
"""Modifiers that make a name of a few more nouns: `Armed Forces`, `National Police`."""
_BODIES = _words("force forces police service office staff board command reserve fund")
_DESCRIPTIVE = _words(
    "former new other same local own several many few such various large small so-called main"
)

_DERIVED = re.compile(
    r"..(?:ed|ing|ly|tions?|isms?|ists?|ments?|ness|able|ical|ive|ous|ize|ity|ies)$|^(?:anti|non)."
)
_UNSPEAKABLE = re.compile(
    r"^(?![cpt]h|[bcdfgkpt][lr]|s[chklmnptw]|[dkt]w|ts|w[hr]|[kz]h|ll)[^aeiou][^aeiouy]|[^aeiouy]{3}$|^[^aeiouy]+$"
)


def capitalize(words: list[str], tags: list[str], written: Mapping[str, str], *, opens: bool) -> list[str]:
    """The words in ordinary case. `written` has the names in the rest of the text; `opens` starts a sentence."""
    # An acronym in brackets follows what it stands for. At a paragraph's start they hold a speaker's name.
    bracketed = {n for n in range(2, len(words) - 1) if words[n - 1] + words[n + 1] in ("()", "[]", "<>")}
    spelt = [_spell(word, tags[n], written, bracketed=n in bracketed) for n, word in enumerate(words)]
    _spell_phrases(words, tags, spelt)
    _spell_institutions(words, tags, spelt)
    _spell_openings(words, spelt, opens)
    return [new if len(new) == len(word) else word for word, new in zip(words, spelt, strict=True)]


def _spell(word: str, tag: str, written: Mapping[str, str], *, bracketed: bool) -> str:
    """One word, as it would be written inside a sentence."""
    known, proper = spellings(), tag.startswith("NNP")
    if word.rstrip(".") in _LOWER or word[0] in "'’" or word in ("a", "n't", "n’t"):
        return word
    if not re.sub("['’]", "", word).isalpha():
        if word[0].isdigit() or "/" in word or "@" in word:
            return word
        return word.upper() if re.search(r"\d|&|^.\.|\..\.?$", word) else word.capitalize()
    if len(word) == 1 or (word == "us" and proper):
        return word.upper()
    if word in STOP_WORDS:
        return word.title() if proper and word in ("may", "first", "third", "front") else word
    if word in _SHORTENED or word == "el":
        return word.title()
    name = written.get(word) or known.names.get(word)
    if not known.is_common(word):
        return name or _spell_unknown(word, proper=proper, bracketed=bracketed)
    if proper or word in written:
        return name or word.title()
    mostly_a_name = word in known.common and word in known.names and tag[0] in "NJ"
    return known.names[word] if mostly_a_name and len(word) > 3 else word


def _spell_unknown(word: str, *, proper: bool, bracketed: bool) -> str:
    if word.startswith("mc"):
        return "Mc" + word[2:].title()
    if (bracketed and len(word) <= 6) or (len(word) <= 5 and _UNSPEAKABLE.search(word)):
        return word.upper()
    if word[:-1] in spellings().names or proper or not _DERIVED.search(word):
        return word.upper() if len(word) == 3 and word[0] in "aeiou" and word[1] != "l" else word.title()
    return word


def _spell_phrases(words: list[str], tags: list[str], spelt: list[str]) -> None:
    """Names that the dictionary has, such as `Red Cross`."""
    names = spellings().names
    for size in (2, 3, 4):
        for start in range(len(words) - size + 1):
            name = names.get(" ".join(words[start : start + size]))
            if name and words[start] not in STOP_WORDS and tags[start + size - 1][0] == "N":
                spelt[start : start + size] = name.split()


def _spell_institutions(words: list[str], tags: list[str], spelt: list[str]) -> None:
    """An institution with its modifiers, and a title with its own where a name follows."""
    for last in reversed(range(len(words))):
        word, start = words[last], last
        if tags[last][0] not in "NJ" and word not in _SHORTENED:
            continue
        titled = word in _TITLES and "".join(spelt[last + 1 : last + 2]).istitle()
        if titled or word in _INSTITUTIONS or word in _BODIES:
            while start > max(0, last - 4) and _modifies(words[start - 1], tags[start - 1]):
                start -= 1
            indefinite = start > 0 and words[start - 1] in ("a", "an")
            named = word in _INSTITUTIONS or not _OFFICIAL.isdisjoint(words[start:last])
            if titled or (named and start < last and not indefinite):
                spelt[start : last + 1] = [new[0].upper() + new[1:] for new in spelt[start : last + 1]]


def _modifies(word: str, tag: str) -> bool:
    return word in _OFFICIAL or (tag in ("NN", "NNP", "NNPS", "JJ") and word not in _DESCRIPTIVE)


def _spell_openings(words: list[str], spelt: list[str], opens: bool) -> None:
    for n, word in enumerate(words):
        before, after = "".join(words[n - 1 : n]), "".join(words[n + 1 : n + 2])
        if word[0].isalnum():
            if opens and before != "[":
                spelt[n] = spelt[n][0].upper() + spelt[n][1:]
            opens = word[-1] == "." and after in _OPENERS
        elif word == ".":
            opens = after in _OPENERS or not (before in _SHORTENED or len(before) == 1 or "." in before)
        elif word in ("!", "?") or (word == ":" and after in ('"', "“")):
            opens = True
