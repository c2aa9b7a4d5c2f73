"""The names in an article: their spans, their types, and the full names that short ones stand for."""

from collections import defaultdict
from typing import Any

from relgrams.english.folding import LEGAL_FORMS, is_acronym
from relgrams.english.lexicon import PARTISANS
from relgrams.english.names import is_given_name
from relgrams.english.nouns import class_of, is_region
from relgrams.english.proper import (
    GOVERNING,
    INSTITUTIONS,
    TRADES,
    demonym_place,
    is_common,
    is_generic,
    is_place_word,
)
from relgrams.english.titles import BEFORE_NAMES
from relgrams.english.words import word_set
from relgrams.extraction.aliases import link_aliases
from relgrams.extraction.name import Name
from relgrams.extraction.name_edges import NameSpan
from relgrams.extraction.name_people import link_people
from relgrams.extraction.name_spans import find_spans
from relgrams.extraction.sentence import Sentence

_CITIES_TOO = ("New York", "Washington")
"""The American states whose names alone mean a city."""
_OF_STATES = PARTISANS | word_set(
    "state governor gov. senator sen. rep. representative congressman congresswoman primary legislature"
)
_OF_LANGUAGES = word_set("language speaker teacher class lesson word translation version subtitle learner")
_SPEAKING = 100.0
"""The vote of a speaker that was tagged as a place. No mere town says anything, so it decides."""
_TITLED = 2.0
"""The vote of a title before a name, where the tagger's is at most 1."""


def mark_names(sentences: list[Sentence]) -> None:
    """Fill in `names` and `name_at` for the sentences of one article."""
    spans = find_spans(sentences)
    _keep_possessives(sentences, spans)
    for sentence, found in zip(sentences, spans, strict=True):
        for span in found:
            _add_name(sentence, span)
    _settle_types(sentences)
    link_people(sentences)
    link_aliases(sentences)
    for sentence in sentences:
        for name in sentence.names:
            if name.text in _CITIES_TOO and name.type == "place" and _is_state(sentence, name):
                name.text += " State"


def name_rows(text_id: str, sentences: list[Sentence]) -> list[tuple[Any, ...]]:
    """The rows of `text_names`, with their values in the declared order of the columns."""
    rows = []
    for sentence in sentences:
        for name in sentence.names:
            start = sentence.offsets[name.first]
            end = sentence.ends[name.last]
            place = (text_id, sentence.sentence_no, sentence.start + start, sentence.start + end)
            meaning = (name.text, name.type, name.confidence, name.demonym, sentence.dateline)
            rows.append((*place, sentence.text[start:end], *meaning, name.form, name.gender, name.declared))
    return rows


def _add_name(sentence: Sentence, span: NameSpan) -> None:
    first, last = span.first, span.last
    text = sentence.spelled(first, last)
    if sentence.words[last].lower().removesuffix(".") in LEGAL_FORMS:
        text = text.removesuffix(".")
    name = Name(
        first, last, _head(sentence, first, last), text, span.type, bool(span.type), text, span.confidence
    )
    sentence.names.append(name)
    for token in range(first, last + 1):
        sentence.name_at[token] = name


def _head(sentence: Sentence, first: int, last: int) -> int:
    """The token of a span that the rest of the sentence depends on, or that depends on the rest."""
    heads, deps = sentence.heads, sentence.deps
    outer = [at for at in range(first, last + 1) if not first <= heads[at] <= last or heads[at] == at]
    return next((token for token in reversed(outer) if deps[token] not in ("punct", "case")), outer[-1])


def _keep_possessives(sentences: list[Sentence], spans: list[list[NameSpan]]) -> None:
    """The `'s` of `Macy's` is a part of the name, if somewhere the tagger says so and nothing is possessed."""
    possessive = [
        (sentence, span, sentence.spelled(span.first, span.last))
        for sentence, found in zip(sentences, spans, strict=True)
        for span in found
        if sentence.words[span.last + 1 : span.last + 2] in (["'s"], ["’s"])
    ]
    kept = {
        text
        for sentence, span, text in possessive
        if sentence.entities[span.last + 1] == "I-organization" and sentence.deps[span.last] != "poss"
    }
    for _, span, text in possessive:
        span.last += text in kept


def _settle_types(sentences: list[Sentence]) -> None:
    """Give all mentions of one form the type for which the tagger and the titles before it vote most."""
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for sentence in sentences:
        for name in sentence.names:
            if _is_titled(sentence, name):
                name.type = "person"
                votes[name.text]["person"] += _TITLED
            elif name.text.lower().removesuffix("s") in PARTISANS:
                votes[name.text]["other"] += 1
            elif name.type == "place" and _speaks(sentence, name):
                votes[name.text]["person"] += _SPEAKING
            elif name.type:
                votes[name.text][name.type] += name.confidence * (0.5 if name.type == "other" else 1)
    for sentence in sentences:
        for name in sentence.names:
            vote = votes[name.text]
            if not is_place_word(name.text):
                name.type = max(vote, key=vote.__getitem__) if vote else _guessed_type(name.text)
                if is_generic(name.text) and name.text.lower().split()[-1] in GOVERNING:
                    name.type = "organization"
            elif name.type != "person" or not (_is_titled(sentence, name) or vote["person"] >= vote["place"]):
                _type_place_word(sentence, name)


def _is_titled(sentence: Sentence, name: Name) -> bool:
    """A title stands before a person's name, but also before the subject of `he told the president China would`."""
    if not name.first or name.last - name.first > 2 or is_acronym(name.text):
        return False
    title = sentence.words[name.first - 1]
    modifies = name.first <= sentence.heads[name.first - 1] <= name.last
    heads_phrase = sentence.deps[name.head] not in ("compound", "amod", "nmod")
    certain = name.type in ("person", "") or (heads_phrase and not is_place_word(name.text))
    return title.istitle() and title.lower() in BEFORE_NAMES and modifies and certain


def _speaks(sentence: Sentence, name: Name) -> bool:
    """Only a well-known place, such as a capital, tells anyone anything."""
    verb = sentence.lemmas[sentence.heads[name.head]]
    alone = sentence.first(name.head) == name.first == name.last and not is_place_word(name.text)
    return alone and sentence.deps[name.head] == "nsubj" and verb in ("say", "tell")


def _type_place_word(sentence: Sentence, name: Name) -> None:
    """A country is a place however it is tagged, as is `German` but not `Germans`. `Leeds` may be a club."""
    name.demonym = demonym_place(name.text) is not None
    bare = sentence.deps[name.head] in ("dobj", "pobj", "nsubj") and sentence.first(name.head) == name.head
    spoken = not _OF_LANGUAGES.isdisjoint(sentence.lemmas[name.last + 1 : name.last + 2])
    if (
        name.demonym
        and (bare or spoken)
        and name.text.endswith(("ish", "ese", "ch", "an"))
        and name.first == name.last
    ):
        name.text, name.type, name.demonym = f"{name.text} language", "other", False  # "in French"
    elif name.demonym:
        name.type = "place" if sentence.tags[name.last] == "JJ" or name.text[-1] != "s" else "other"
    elif name.type != "organization" or is_acronym(name.text) or is_region(name.text):
        name.type = "place"


def _is_state(sentence: Sentence, name: Name) -> bool:
    """`Washington state`, `New York Gov. Ann Lee`, `the governor of New York`, `Sen. Ann Lee of Washington`."""
    if not _OF_STATES.isdisjoint(map(str.lower, sentence.words[name.last + 1 : name.last + 2])):
        return True
    if sentence.lemma(name.first - 1) != "of":
        return False
    holder = sentence.name_at.get(name.first - 2)
    titled = holder.first - 1 if holder and holder.type == "person" else name.first - 2
    return titled >= 0 and sentence.words[titled].lower() in _OF_STATES


def _guessed_type(text: str) -> str:
    """The type that the words of an untagged name suggest."""
    *before, last = text.lower().split()
    if before and (last in TRADES or last in INSTITUTIONS):
        return "organization"
    if before and is_given_name(before[0]) and not is_common(last):
        return "person"
    return "place" if before and class_of(last) in ("place", "building") else "other"
