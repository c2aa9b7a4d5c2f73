"""Corrections to the spans of names that rest on more of the sentence than the network sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from relgrams.english.folding import LEGAL_FORMS
from relgrams.english.names import is_given_name
from relgrams.english.nouns import class_of, nouns
from relgrams.english.proper import INSTITUTIONS, LINKS, is_common, is_generic, is_place_word, is_shouted
from relgrams.english.titles import TITLES
from relgrams.english.words import word_set
from relgrams.extraction.sentence import Sentence

LONGEST_TITLE = 7
"""In tokens. More capitals between quotation marks are a headline."""

_IN_TITLES = LINKS | word_set("a an with from by or is as 's ’s -")
_MINISTERS = word_set("Adviser Advisor Minister Secretary Commissioner")
_UNNAMED_TITLES = TITLES - word_set("king pope bishop major prince judge justice cardinal queen")
"""Some titles are surnames too."""
_AROUND_NICKNAMES = frozenset("\"“”‘’'()")
_PREFIXES = word_set("Co Inter Non Anti Trans Counter")
_SUFFIXES = word_set("led era like style run built born made held won type esque area")
_PARTNERS = [[link, rest] for link in ("and", "&") for rest in ("Co", "Co.", "Company", "Sons")]
_DAMAGED = re.compile(r" (?:[A-Z]\w?\ufffd|[\ufffd?]+[a-z])")
"""A next word that lost a letter, and may be the rest of the name."""


@dataclass(slots=True)
class NameSpan:
    """Tokens `first` to `last`. The type is empty for a name that the tagger passed over."""

    first: int
    last: int
    type: str
    confidence: float


def mend_edges(sentence: Sentence, spans: list[NameSpan]) -> list[NameSpan]:
    """The spans of a sentence, in order, made whole or dropped."""
    if not _AROUND_NICKNAMES.isdisjoint(sentence.words):
        spans = _with_nicknames(sentence, spans)
    titles = list(_titles_of_works(sentence, spans)) if "``" in sentence.tags else []
    mended: list[NameSpan] = []
    for span in spans:
        span = next((title for title in titles if title.first <= span.first <= title.last), span)
        if (mended and span.first <= mended[-1].last) or _is_no_name(sentence, span):
            continue
        if mended and _are_one(sentence, mended[-1], span):
            first = mended.pop().first
            kind = "place" if is_place_word(sentence.spelled(first, span.last)) else "organization"
            span = NameSpan(first, span.last, kind, span.confidence)
        if span.type == "person":
            span.first += _opens_with_occupation(sentence, span)
        if sentence.words[span.last + 1 : span.last + 3] in _PARTNERS:
            span.last, span.type = span.last + 2, "organization"
            if mended and _is_partner(sentence, mended[-1], span):
                span.first = mended.pop().first
        span.last = _end_of_word(sentence, span)
        span.last = _end_of_list(sentence, span)
        mended.append(span)
    return mended


def _with_nicknames(sentence: Sentence, spans: list[NameSpan]) -> list[NameSpan]:
    """`William "Bill" Ray` is one name. Cut, its bare surname would go to a relative."""
    words = sentence.words
    for span in spans:
        close = span.first - 1
        marks = [at for at in range(max(close - 4, 1), close - 1) if words[at] in _AROUND_NICKNAMES]
        if not marks or words[close] not in _AROUND_NICKNAMES:
            continue
        if span.type != "person" and (span.first < span.last or is_place_word(words[span.first])):
            continue
        given = marks[-1] - 1
        first = next((each.first for each in spans if each.last == given), given)
        nickname = all(word.isalpha() for word in words[given + 2 : close]) and words[given + 1] != ")"
        before = [word for word in words[first : given + 1] if len(word.rstrip(".")) > 1]
        if nickname and before and all(word.istitle() and is_given_name(word) for word in before):
            others = [each for each in spans if each.last < first or each.first > span.last]
            whole = NameSpan(first, span.last, "person", span.confidence)
            return _with_nicknames(sentence, sorted([*others, whole], key=lambda each: each.first))
    return spans


def _titles_of_works(sentence: Sentence, spans: list[NameSpan]) -> Iterator[NameSpan]:
    """`"Gone with the Wind"`: a few capitalized words in quotation marks, of which some were taken for a name."""
    words, tags = sentence.words, sentence.tags
    for first in (at + 1 for at, tag in enumerate(tags) if tag == "``"):
        end = next((at for at in range(first, len(tags)) if tags[at] == "''"), first)
        last = end - 1 - (words[end - 1] in (",", "."))
        inner = [span for span in spans if first <= span.first and span.last <= last]
        capitalized = all(word.istitle() or word in _IN_TITLES for word in words[first : last + 1])
        if inner and capitalized and last - first < LONGEST_TITLE and words[first].istitle():
            whole = inner[0].first == first and inner[0].last == last
            if not whole and all(span.type != "person" for span in inner):
                yield replace(inner[0], first=first, last=last, type="other")


def _is_no_name(sentence: Sentence, span: NameSpan) -> bool:
    """A bare title, a label such as `UPDATE:`, a minister's portfolio, or the start of a damaged name."""
    words = sentence.words
    following = words[span.last + 1] if span.last + 1 < len(words) else ""
    if span.first == span.last:
        word = words[span.first]
        if word.lower().rstrip(".") in LEGAL_FORMS and not word.isupper():
            return True
        if word.lower() in _UNNAMED_TITLES or (following == ":" and is_shouted(word)):
            return True
    after_office = (
        span.first > 1 and words[span.first - 1] in ("of", "for") and words[span.first - 2] in _MINISTERS
    )
    if (after_office or following in _MINISTERS) and span.type in ("organization", "other", ""):
        body = words[span.last].lower() in INSTITUTIONS - {"state"}
        return not body and all(
            word.istitle() and is_common(word) for word in words[span.first : span.last + 1]
        )
    return bool(_DAMAGED.match(sentence.text, sentence.ends[span.last]))


def _are_one(sentence: Sentence, before: NameSpan, span: NameSpan) -> bool:
    """`Trinidad and Tobago`, `the Ann and Tom Ray Foundation`, `the Port Authority of New York and New Jersey`."""
    words = sentence.words
    link = words[before.last + 1] if before.last + 2 == span.first else ""
    if link not in ("and", "of"):
        return False
    first, second = words[before.first : before.last + 1], words[span.first : span.last + 1]
    place = " ".join(second) if sentence.deps[span.last] in ("pobj", "conj") else ""
    if link == "of":
        return (
            len(first) > 1 and is_generic(" ".join(first)) and is_place_word(place) and span.type == "place"
        )
    if len(first) == 1 and len(second) > 2 and span.type == "organization":
        return is_given_name(first[0]) and is_given_name(second[0]) and second[-1].lower() in INSTITUTIONS
    body, _, owner = " ".join(first).partition(" of ")
    shared = " " in body and all(
        is_place_word(name) and name not in nouns().countries for name in (owner, place)
    )
    return (shared and is_generic(body)) or is_place_word(" ".join([first[-1], "and", *second]))


def _is_partner(sentence: Sentence, before: NameSpan, span: NameSpan) -> bool:
    """`Goldman, Sachs and Co`: one word, a comma, and one word."""
    adjoins = before.first == before.last == span.first - 2 and sentence.words[before.last + 1] == ","
    return (
        adjoins
        and span.last == span.first + 2
        and sentence.lemma(before.first - 1) != ","
        and before.type != "place"
    )


def _opens_with_occupation(sentence: Sentence, span: NameSpan) -> bool:
    """`Striker Tom Ray`."""
    if span.last - span.first < 2:
        return False
    word, given = sentence.words[span.first : span.first + 2]
    return (
        is_common(word)
        and class_of(word.lower()) == "person"
        and not is_given_name(word)
        and is_given_name(given)
    )


def _end_of_word(sentence: Sentence, span: NameSpan) -> int:
    """The tokenizer parts `Ing-wen` and `Co-operation`, as it does `Vexo-backed`."""
    words, last = sentence.words, span.last
    if words[last + 1 : last + 2] != ["-"] or last + 2 >= len(words) or span.first == last:
        return last
    rest = words[last + 2]
    joined = sentence.offsets[last + 2] == sentence.ends[last] + 1 and rest.isalpha() and rest.islower()
    syllable = (
        span.type == "person"
        and len(rest) < 6
        and rest not in _SUFFIXES
        and not is_given_name(words[span.first])
    )
    return last + 2 if joined and (syllable or words[last] in _PREFIXES) else last


def _end_of_list(sentence: Sentence, span: NameSpan) -> int:
    """`The Bureau of Alcohol, Tobacco, Firearms and Explosives` ends in a list of ordinary words."""
    words = sentence.words
    inside = words[span.first : span.last]
    if span.type != "organization" or "and" in inside or {"of", "for"}.isdisjoint(inside):
        return span.last
    if not is_common(words[span.last]) or is_place_word(words[span.last]):
        return span.last
    for at in range(span.last + 1, len(words) - 1, 2):
        item = words[at + 1]
        plain = item.istitle() and is_common(item) and item.lower() not in INSTITUTIONS | TITLES
        if words[at] not in (",", "and") or not plain:
            break
        if words[at] == "and":
            return span.last if "".join(words[at + 2 : at + 3]).istitle() else at + 1
    return span.last
