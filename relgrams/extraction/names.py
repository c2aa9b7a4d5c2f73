"""The names in a document: their spans, their types, and the full names that short ones stand for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from relgrams.english.lexicon import BEFORE_NAMES, COMPANY_ENDINGS, DATES, GENDERS, OFFICES, word_set
from relgrams.english.nouns import class_of, is_region, nouns
from relgrams.extraction.aliases import full_names
from relgrams.extraction.sentence import Sentence

_PROPER = frozenset({"NNP", "NNPS"})
_AFTER_HYPHEN = word_set(
    "based backed led linked born owned run held controlled made funded listed appointed"
)
_NAME_TYPE_OF_CLASS = {"organization": "organization", "place": "place", "building": "place"}


@dataclass(slots=True)
class Name:
    """A name where it is written."""

    first: int
    last: int
    head: int
    text: str
    """At first as written here; in the end the document's fullest form of it."""
    type: str
    """Empty until known."""
    tagged: bool
    """Whether the tagger found it here; if not, it is a run of proper nouns."""
    form: str = ""
    """As written here, with its case restored."""
    confidence: float = 1.0
    gender: str | None = None
    """`he` or `she` for a person, if the article or a given name tells."""
    demonym: bool = False


def name_rows(text_id: str, sentences: list[Sentence]) -> list[tuple[Any, ...]]:
    """The rows of `text_names`, with their values in the declared order of the columns."""
    rows = []
    for sentence in sentences:
        for name in sentence.names:
            start, end = (
                sentence.offsets[name.first],
                sentence.offsets[name.last] + len(sentence.words[name.last]),
            )
            place = (text_id, sentence.sentence_no, sentence.start + start, sentence.start + end)
            meaning = (name.text, name.type, name.confidence, name.demonym, False)
            rows.append((*place, sentence.text[start:end], *meaning, name.form, name.gender, False, None))
    return list({row[2]: row for row in rows}.values())


def mark_names(sentences: list[Sentence]) -> None:
    """Fill in `names` and `name_at` for the sentences of one document."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    by_first_word: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for sentence in sentences:
        if sentence.entities is not None:
            _mark_tagged(sentence, sentence.entities)
            for name in sentence.names:
                votes[name.text][name.type] += 1
                if name.last > name.first:
                    words = tuple(sentence.words[name.first : name.last + 1])
                    by_first_word[words[0]].add(words)
    types = {text: max(vote, key=vote.__getitem__) for text, vote in votes.items()}
    for sentence in sentences:
        for name in _mark_untagged(sentence, by_first_word):
            if not types.get(name.text):
                types[name.text] = _guess_type(sentence, name)
    full = full_names(types, Counter(name.text for sentence in sentences for name in sentence.names))
    types |= {text: types[fullest] for fullest, text in full.items() if len(fullest) > len(text)}
    for sentence in sentences:
        for name in sentence.names:
            if name.text in full:
                name.text = full[name.text]
                name.type = types[name.text]
            else:
                name.type = name.type or types[name.text]
        if any(not name.type for name in sentence.names):
            _settle_untyped(sentence)


def _settle_untyped(sentence: Sentence) -> None:
    """A word that nothing types is no name if it is a common noun used as one: `the Treaty`, `Rebels`."""
    for name in [name for name in sentence.names if not name.type]:
        name.type, lemma = "other", sentence.lemmas[name.head]
        if name.first == name.last:
            plural = lemma[-1] == "s" and class_of(lemma[:-1]) != "other"
            if plural or (sentence.first(name.head) < name.head and class_of(lemma) != "other"):
                sentence.names.remove(name)
                del sentence.name_at[name.head]
                sentence.tags[name.head] = "NNPS" if plural else "NNP"


def head_of(sentence: Sentence, first: int, last: int) -> int:
    """The token of a span that the rest of the sentence depends on, or that depends on the rest."""
    heads, deps = sentence.heads, sentence.deps
    outer = [
        token
        for token in range(first, last + 1)
        if not first <= heads[token] <= last or heads[token] == token
    ]
    return next((token for token in reversed(outer) if deps[token] not in ("punct", "case")), outer[-1])


def add_name(sentence: Sentence, first: int, last: int, kind: str, *, tagged: bool = True) -> Name:
    head = first if first == last else head_of(sentence, first, last)
    text = sentence.spelled(first, last)
    if sentence.lemmas[last] in COMPANY_ENDINGS:
        text = text.removesuffix(".")
    name = Name(first, last, head, text, kind, tagged, text, demonym=text in nouns().places)
    sentence.names.append(name)
    for token in range(first, last + 1):
        sentence.name_at[token] = name
    return name


def _mark_tagged(sentence: Sentence, entities: list[str]) -> None:
    spans: list[list[int]] = []
    for token, tag in enumerate(entities):
        if spans and token - spans[-1][1] <= 2 and _continues(sentence, entities, spans[-1], token):
            spans[-1][1] = token
        elif tag != "O":
            spans.append([token, token])
    lemmas, tags = sentence.lemmas, sentence.tags
    for first, last in spans:
        kinds = [tag[2:] for tag in entities[first : last + 1] if tag[2:] not in ("", "other")]
        kind = kinds[0] if kinds else "other"
        while first < last and (
            lemmas[first] == "the"
            or tags[first] == "``"
            or (kind == "person" and lemmas[first] in BEFORE_NAMES)
        ):
            first += 1
        if "," in lemmas[first + 1 : last]:
            comma = lemmas.index(",", first + 1)
            if kind == "place" or is_region(sentence.spelled(comma + 1, last)):
                add_name(sentence, first, comma - 1, kind := "place")
                first = comma + 1
        if "-LRB-" in tags[first + 1 : last + 1]:
            last = tags.index("-LRB-", first + 1) - 1
        if _ends_office(lemmas, first):
            if first == last:
                continue
            first += 1
        if last > first + 1 and tags[last - 1] == "HYPH" and sentence.words[last] in _AFTER_HYPHEN:
            last -= 2
        if first < last and lemmas[last : last + 2] == ["press", "secretary"]:
            last -= 1
        while first < last and tags[last] in ("POS", "''", "``", ",", ".", "HYPH", ":"):
            last -= 1
        word = sentence.words[first]
        if first < last or (
            not word.islower() and word[0].isalpha() and lemmas[first] not in DATES and tags[first] != "PRP"
        ):
            add_name(sentence, first, last, kind)
            if sentence.names[-1].text in nouns().places and (kind == "other" or tags[last] == "JJ"):
                sentence.names[-1].type = "place"


def _continues(sentence: Sentence, entities: list[str], span: list[int], token: int) -> bool:
    """Whether `token` belongs to the name whose first and last tokens are `span`.

    Taggers often start anew in the midst of `Jean-Paul Sartre`, `Kuala Lumpur` or `White House`, or stop short of
    `Theresa May`.
    """
    first, last = span
    before, kind, words = entities[last][2:], entities[token][2:], sentence.words
    if last < token - 1:
        return before == kind == "person" and words[token - 1] == "-"
    if entities[token][0] == "I":
        return True
    if before == "person":
        lemma = sentence.lemmas[token]
        proper = sentence.tags[token] == "NNP" and (
            lemma == "may" or (lemma not in DATES and class_of(lemma) == "other")
        )
        surname = (
            proper and first == last and sentence.heads[last] == token and sentence.lemmas[last] in GENDERS
        )
        return sentence.deps[last] == "compound" and (kind == "person" or (not kind and surname))
    if kind in ("", "person") or first < last or sentence.deps[last] not in ("compound", "amod"):
        return False
    if f"{words[last]} {words[token]}".lower() in nouns().classes:
        return True
    # These start no name of their own accord: "Russian Foreign Ministry", "Texas Senate", "Republican Congress".
    if words[last] in nouns().places or is_region(words[last]) or class_of(words[last].lower()) == "person":
        return False
    generic = class_of(sentence.lemmas[token]) in _NAME_TYPE_OF_CLASS
    return sentence.heads[last] == token and (
        before == kind == "place" or (generic and before != "organization")
    )


def _ends_office(lemmas: list[str], token: int) -> bool:
    """`State` is no name in `Secretary of State`."""
    return token > 1 and lemmas[token - 1] == "of" and f"{lemmas[token - 2]} of {lemmas[token]}" in OFFICES


def _mark_untagged(sentence: Sentence, by_first_word: dict[str, set[tuple[str, ...]]]) -> list[Name]:
    """Take each run of proper nouns, less its titles, unless a name that was tagged elsewhere starts there."""
    words, lemmas, tags = sentence.words, sentence.lemmas, sentence.tags
    name_at = sentence.name_at
    proper = [
        token
        for token, tag in enumerate(tags)
        if tag in _PROPER and token not in name_at and not words[token].islower()
    ]
    found = []
    last = -1
    for first in proper:
        if (
            first <= last
            or _ends_office(lemmas, first)
            or (lemmas[first] in DATES and lemmas[first - 1] not in BEFORE_NAMES)
        ):
            continue
        last = first
        while last + 1 in proper or (
            last + 2 in proper and tags[last + 1] in ("HYPH", "CC") and words[last + 1] in "-&"
        ):
            last += 1
        if last > first and lemmas[last] in DATES and lemmas[last] != "may":
            last -= 1
        titles = [token for token in range(first, last) if lemmas[token] in BEFORE_NAMES]
        if (
            titles
            and (titles[-1] > first or lemmas[first] != "general")
            and lemmas[last] not in COMPANY_ENDINGS
        ):
            first = titles[-1] + 1
        for known in by_first_word.get(words[first], ()):
            if first + len(known) > last and tuple(words[first : first + len(known)]) == known:
                last = first + len(known) - 1 if sentence.entities is None else last
        before_name = last + 1 in name_at
        if words[last][0].isalnum() and lemmas[last] not in BEFORE_NAMES and not before_name:
            found.append(add_name(sentence, first, last, "", tagged=False))
    if found and sentence.entities is not None:
        sentence.names.sort(key=lambda name: name.first)
    return found


def _guess_type(sentence: Sentence, name: Name) -> str:
    """The type that a name's own words and title suggest; empty if none."""
    lemmas, classes = sentence.lemmas, nouns().classes
    if lemmas[name.last] in COMPANY_ENDINGS:
        return "organization"
    if name.first and lemmas[name.first - 1] in BEFORE_NAMES:
        return "person"
    if classes.get(name.text.replace(".", "")) == "place":
        return "place"
    if name.last == name.first:
        return ""
    if lemmas[name.first] in GENDERS:
        return "person"
    return _NAME_TYPE_OF_CLASS.get(classes.get(lemmas[name.last], ""), "")
