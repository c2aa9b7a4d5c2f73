"""From a noun phrase to its head: the word that it is about, with any fixed compound, and its class."""

import re

from relgrams.english.lexicon import (
    CURRENCIES,
    EDGES,
    MISTAKEN_LEMMAS,
    MONTHS,
    NUMBERS,
    PLAIN_ADJECTIVES,
    QUANTITIES,
    TIMES,
)
from relgrams.english.nouns import class_of, nouns
from relgrams.english.titles import OFFICES, RANKS, SHORT_TITLES
from relgrams.extraction.sentence import Sentence

_YEAR_OR_CLOCK = re.compile(
    r"(mid-)?(1[0-9]|20)\d\d(s|[-/]\d+)?|'?\d0s|\d\d?:\d\d|[\d.:]+[ap]m|[123]?\d(st|nd|rd|th)"
)


def of_object(sentence: Sentence, noun: int) -> int:
    """The noun after `NOUN of`, or -1."""
    after = noun + 1
    if after < len(sentence.lemmas) and sentence.lemmas[after] == "of" and after not in sentence.name_at:
        return sentence.kid(after, "pobj")
    return -1


def content_head(sentence: Sentence, noun: int) -> int:
    """`Protesters` in `dozens of protesters`; any other noun is its own."""
    while sentence.lemmas[noun] in QUANTITIES or sentence.tags[noun] == "CD":
        inner = of_object(sentence, noun)
        if inner <= noun or sentence.tags[inner] in ("CD", "WDT", "WP"):
            break
        noun = inner
    return noun


def is_time(sentence: Sentence, noun: int) -> bool:
    """Whether the phrase of `noun` is a date, a time of day or a stretch of time."""
    lemmas = sentence.lemmas
    lemma = lemmas[noun].removeprefix("mid-")
    if sentence.words[noun] in ("march", "marches", "may"):
        return False
    if lemma in TIMES:
        return noun not in sentence.name_at or lemma in ("christmas", "easter", "eve", "day", "gmt")
    if sentence.tags[noun] == "CD" or lemma[:1].isdigit():
        if _YEAR_OR_CLOCK.fullmatch(lemma):
            return lemmas[noun - 1] not in CURRENCIES
        return not MONTHS.isdisjoint(lemmas[max(noun - 1, 0) : noun + 3])
    if lemma in EDGES:
        inner = of_object(sentence, noun)
        return inner > noun and lemmas[inner] not in EDGES and is_time(sentence, inner)
    return False


def common_head(sentence: Sentence, noun: int) -> tuple[str, str]:
    """The lemma of a word that is no name, with the rest of its fixed compound, and its class."""
    head, kind = _compound(sentence, noun)
    if kind == "person":
        before = noun - 1 - (0 if head in OFFICES else head.count(" "))
        if before >= 0 and sentence.lemmas[before] in RANKS:
            return f"{sentence.lemmas[before]} {head}", kind
    return head, kind


def _compound(sentence: Sentence, noun: int) -> tuple[str, str]:
    lemmas, classes = sentence.lemmas, nouns().classes
    lemma = lemmas[noun]
    tag = sentence.tags[noun]
    if lemma in TIMES or tag == "CD" or lemma in NUMBERS or lemma in EDGES:
        if is_time(sentence, noun):
            return lemma, "time"
        if tag == "CD" or lemma in NUMBERS:
            for symbol in lemmas[max(noun - 2, 0) : noun]:
                if symbol in CURRENCIES:
                    return CURRENCIES[symbol], "money"
            return ("percent" if lemma in ("%", "pct") else lemma), "number"
    if tag[0] == "J":
        return lemma, "quality"
    if (
        lemma[-1:] == "s"
        and lemma[:-1] in classes
        and (tag == "NNPS" or (tag != "NN" and lemma not in classes))
    ):
        lemma = lemma[:-1]
    if lemmas[noun + 1 : noun + 2] == ["of"] and (office := " ".join(lemmas[noun : noun + 3])) in OFFICES:
        return office, "person"
    if lemmas[noun + 1 : noun + 5] == ["-", "in", "-", "law"]:
        return f"{lemma}-in-law", "person"
    lemma = MISTAKEN_LEMMAS.get(sentence.words[noun].lower()) or SHORT_TITLES.get(lemma, lemma)
    if noun:
        before = noun - 1
        if sentence.tags[before] == "HYPH" and before:
            before -= 1
            whole = f"{sentence.words[before].lower()}-{lemma}"
            if whole not in classes and f"{lemmas[before]} {lemma}" not in classes:
                return (whole if sentence.heads[before] == noun else lemma), class_of(lemma)
            if whole in classes:
                return whole, classes[whole]
        if sentence.deps[before] in ("compound", "amod") and lemmas[before] not in PLAIN_ADJECTIVES:
            compound = f"{sentence.words[before].lower()} {lemma}"
            if compound in classes:
                return compound, classes[compound]
        # A portfolio is part of the office: a press secretary is not the secretary.
        portfolio = sentence.tags[before][0] == "N" or lemmas[before] in ("first", "chief")
        in_title = sentence.deps[before] == "compound" and sentence.heads[before] == sentence.heads[noun]
        modifies = (sentence.heads[before] == noun or in_title) and before not in sentence.name_at
        if lemma in ("secretary", "minister") and portfolio and modifies:
            return f"{sentence.words[before].lower()} {lemma}", "person"
    return lemma, class_of(lemma)
