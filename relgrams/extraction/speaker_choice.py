"""Who speaks a quotation whose tag is a pronoun or a description, or that has none: a log-linear model.

It chooses among the people and organizations that the writer has named near by, and "none of them".
`python -m benchmarks.speakers_fit` fits the weights.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import exp
from pathlib import Path
from typing import NamedTuple

from relgrams.english.lexicon import ANY_BODY, ANY_SPEAKER, QUOTING, SPOKESPEOPLE, UNNAMED_SOURCES, WRITINGS
from relgrams.english.nouns import class_of
from relgrams.english.titles import SHORT_TITLES, TITLES
from relgrams.extraction.analysis import Analysis
from relgrams.extraction.name import Name
from relgrams.extraction.quotations import Quotation, TokenAt, ends_sentence, opens_sentence
from relgrams.extraction.sentence import Sentence
from relgrams.weights import load_weights

WEIGHTS = Path(__file__).with_suffix(".json")
LEAST_PROBABILITY = 0.75
REACH = 8
"""The writer's own sentences before a quotation in which its speaker is looked for."""

_ROLES = ("speaks", "writes", "leads", "acts", "is named")
"""What someone does in a sentence, the most telling first."""
_NOBODY = ""
_INDEFINITE = ("a", "an", "one", "another")

Options = dict[str, list[str]]
"""The features of each full name that may be the speaker's, and of `_NOBODY`."""


class Appearance(NamedTuple):
    who: str
    """A full name, or `_NOBODY` for someone unnamed."""
    role: str
    token: int


class SpeakerChoice:
    """Chooses for the quotations of one text, in order, so that each speaker is evidence for the next."""

    def __init__(self, analyses: list[Analysis]) -> None:
        self._analyses = analyses
        self._mentions: dict[str, list[tuple[Sentence, Name]]] = defaultdict(list)
        for analysis in analyses:
            for name in analysis.sentence.names:
                if name.type in ("person", "organization") and not analysis.sentence.dateline:
                    self._mentions[name.text].append((analysis.sentence, name))

    def choose(self, quotation: Quotation, tag: TokenAt | None) -> tuple[Name, float] | None:
        """The speaker and their probability, if that is high enough. `tag` is the subject of the tag."""
        weights = load_weights(WEIGHTS)
        odds = {
            who: exp(sum(weights.get(feature, 0) for feature in features))
            for who, features in self.options(quotation, tag).items()
        }
        who = max(odds, key=odds.__getitem__)
        probability = round(odds[who] / sum(odds.values()), 2)
        return (self._mentions[who][0][1], probability) if who and probability >= LEAST_PROBABILITY else None

    def options(self, quotation: Quotation, tag: TokenAt | None) -> Options:
        """Each sign counts once by itself, and once more for this kind of tag."""
        sentence = self._analyses[(tag or quotation.first).sentence].sentence
        kind = _kind_of_tag(sentence, tag.token) if tag else self._kind_of_place(quotation)
        if kind == "unnamed":
            return {_NOBODY: []}
        signs = {
            who: found
            for who, found in self._signs_of_place(quotation, tag).items()
            if not who or _may_speak(self._mentions[who][0][1], kind, found)
        }
        quoted = {
            name.text
            for index in range(quotation.first.sentence, quotation.last.sentence + 1)
            for name in self._analyses[index].sentence.names
            if quotation.first <= (index, name.first) <= quotation.last
        }
        for who, found in signs.items():
            if who:
                found += [self._mentions[who][0][1].type, *["in the quotation"] * (who in quoted)]
                found += self._signs_of_fit(who, sentence, tag.token) if tag else ()
            else:
                found += self._signs_of_nobody(tag) if tag else ()
                found[:] = ["nobody", *(f"nobody {sign}" for sign in found)]
        kind = "he" if kind == "she" else kind
        return {who: [*found, *(f"{kind}: {sign}" for sign in found)] for who, found in signs.items()}

    def _kind_of_place(self, quotation: Quotation) -> str:
        """A quotation with no known tag stands alone, before words that may hold one, or inside a sentence."""
        (opening, first), (closing, last) = quotation
        if not opens_sentence(self._analyses[opening].sentence, first):
            return "embedded"
        sentence = self._analyses[closing].sentence
        return "alone" if sentence.words[last] == "." or ends_sentence(sentence, last) else "followed"

    def _signs_of_place(self, quotation: Quotation, tag: TokenAt | None) -> Options:
        """Where each was last, doing what, and whether anyone of its type has done so since."""
        signs: Options = {_NOBODY: []}
        latest: dict[str, str] = {}
        for place, index in self._places(quotation):
            appearances = _appearances(self._analyses[index])
            people = {each.text for each in self._analyses[index].sentence.names if each.type == "person"}
            for who, role, token in appearances:
                if (index, token) == tag or (who and who not in self._mentions):
                    continue
                found = signs.setdefault(who, [])
                if place in ("after", "next"):
                    found.append(f"{role} {place}")
                    continue
                name = self._mentions[who][0][1] if who else None
                if not any(sign.endswith("back") for sign in found):
                    found += [place, f"{role} {place}", *[f"{role} beside another"] * bool(people - {who})]
                groups = (name.type, name.gender) if name else ()
                for done in _ROLES[_ROLES.index(role) :]:
                    ranks = [f"last who {done}", *(f"last {group} who {done}" for group in groups if group)]
                    found += [rank for rank in ranks if latest.setdefault(rank, who) == who]
                found.append(role)
        return {who: list(dict.fromkeys(found)) for who, found in signs.items()}

    def _places(self, quotation: Quotation) -> Iterator[tuple[str, int]]:
        """The sentences around a quotation, each with how far it lies. Wholly quoted ones add no distance."""
        first, last, back = quotation.first.sentence, quotation.last.sentence, 0
        yield (
            ("after" if opens_sentence(self._analyses[first].sentence, quotation.first.token) else "0 back"),
            first,
        )
        if last > first:
            yield "after", last
        for index in range(first - 1, -1, -1):
            analysis = self._analyses[index]
            yield ("1 back", "2 back", "3 back")[back] if back < 3 else "far back", index
            back += len(analysis.sentence.words) - len(analysis.in_quotes) > 3
            if back == REACH:
                break
        if last + 1 < len(self._analyses):
            yield "next", last + 1

    def _signs_of_fit(self, who: str, sentence: Sentence, subject: int) -> list[str]:
        """How well the tag's words suit a name."""
        mentions, word = self._mentions[who], sentence.words[subject].lower()
        if word in ("he", "she"):
            return ["of that gender" if mentions[0][1].gender else f"may be {word}"]
        first, last = sentence.first(subject), sentence.end(subject)
        beside = {lemma for each, name in mentions for lemma in _describing(each, name)}
        modifiers = {sentence.lemmas[at] for at in range(first, last + 1) if sentence.tags[at][0] in "NJ"}
        modifiers.discard(sentence.lemmas[subject])
        signs = {
            "in the tag": any(each is sentence and first <= name.first <= last for each, name in mentions),
            "has the noun": sentence.lemmas[subject] in beside,
            "has a modifier": not modifiers.isdisjoint(beside),
            "owns the noun": any(
                each is sentence and each.deps[name.head] == "poss" for each, name in mentions
            ),
            "acts with the noun": any(
                each.deps[name.head] == "nsubj" and sentence.lemmas[subject] in each.lemmas
                for each, name in mentions
            ),
            "named often": len(mentions) > 3,
        }
        return [sign for sign, holds in signs.items() if holds]

    def _signs_of_nobody(self, tag: TokenAt) -> list[str]:
        """`An official`, `the police`, `the official` after `an official`."""
        analysis = self._analyses[tag.sentence]
        sentence, noun = analysis.sentence, analysis.sentence.lemmas[tag.token]
        opening = sentence.first(tag.token)
        earlier = (each.sentence for each in self._analyses[: tag.sentence] if noun in each.sentence.lemmas)
        signs = {
            "indefinite": sentence.lemmas[opening] != "the" and sentence.tags[tag.token] != "PRP",
            "introduced": any(
                each.lemma(each.first(each.lemmas.index(noun))) in _INDEFINITE for each in earlier
            ),
            "antecedent": sentence.tags[tag.token] == "PRP" and analysis.named[tag.token].kind == "noun",
            "any speaker": noun in ANY_SPEAKER or noun in TITLES,
        }
        return [sign for sign, holds in signs.items() if holds]


def _kind_of_tag(sentence: Sentence, subject: int) -> str:
    """`Officials` and `an analyst` are unnamed, whoever else the text names."""
    noun = sentence.lemmas[subject]
    if sentence.tags[subject] == "PRP":
        return noun if noun in ("he", "she", "it") else "unnamed"
    if noun in SPOKESPEOPLE:
        return "spokesman"
    if noun in WRITINGS or class_of(noun) == "message":
        return "writing"
    indefinite = sentence.lemmas[sentence.first(subject)] in _INDEFINITE
    if indefinite or noun in UNNAMED_SOURCES or sentence.tags[subject] == "NNS":
        return "unnamed"
    return "body" if noun in ANY_BODY or class_of(noun) in ("organization", "building") else "description"


def _may_speak(name: Name, kind: str, signs: list[str]) -> bool:
    if kind in ("he", "she"):
        return name.type == "person" and name.gender in (kind, None)
    if kind == "alone":
        return "speaks" in signs or "leads beside another" not in signs
    if kind == "embedded":
        return "0 back" in signs or "speaks 1 back" in signs
    return name.type != "person" or kind not in ("it", "body", "spokesman")


def _appearances(analysis: Analysis) -> list[Appearance]:
    """Who appears in the writer's own words, the most telling first. A quotation's speaker speaks."""
    sentence = analysis.sentence
    who = {name.head: name.text for name in sentence.names if name.head not in sentence.furniture}
    for token, argument in analysis.named.items():
        if argument.name or (argument.type == "person" and sentence.deps[token] == "nsubj"):
            who[token] = argument.name or _NOBODY
    speakers = {clause.speaker for clause in analysis.clauses.values()}
    found = [Appearance(speaker.name or _NOBODY, "speaks", -1) for _, speaker in analysis.quoted]
    for token, name in who.items():
        hears = sentence.deps[token] == "nsubjpass" and sentence.lemmas[sentence.heads[token]] in (
            "tell",
            "ask",
        )
        if token not in analysis.in_quotes and not hears:
            found.append(Appearance(name, "speaks" if token in speakers else _role(sentence, token), token))
    return sorted(found, key=lambda each: (_ROLES.index(each.role), not each.who, each.token))


def _role(sentence: Sentence, token: int) -> str:
    head = sentence.heads[token]
    if sentence.deps[token] == "appos":
        token, head = head, sentence.heads[head]
    if sentence.deps[token] in ("nsubj", "nsubjpass"):
        means = (sentence.lemma(sentence.kid(kid, "pobj")) for kid in sentence.kids[head])
        if sentence.deps[token] == "nsubj" and (
            sentence.lemmas[head] in QUOTING or not WRITINGS.isdisjoint(means)
        ):
            return "speaks"
        return "leads" if sentence.deps[head] == "ROOT" else "acts"
    owned = sentence.lemmas[sentence.heads[head] if sentence.deps[token] == "pobj" else head]
    return (
        "writes" if owned in WRITINGS or owned in SPOKESPEOPLE or class_of(owned) == "message" else "is named"
    )


def _describing(sentence: Sentence, name: Name) -> Iterator[str]:
    """The words of the phrase that a name stands in, and of what is set beside it."""
    head = (
        sentence.heads[name.head] if sentence.deps[name.head] in ("appos", "poss", "compound") else name.head
    )
    first = max(min(sentence.first(head), name.first - 1), name.first - 8, 0)
    for lemma in sentence.lemmas[first : min(max(sentence.last(head), name.last), name.last + 10) + 1]:
        yield SHORT_TITLES.get(lemma, lemma)
