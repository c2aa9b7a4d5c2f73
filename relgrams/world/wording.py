"""What a path says: its subject, its phrase, its words for a reader, and how plainly it states anything.

A path in the notation `<-nsubj<-own->dobj->` is read by its syntax. Any other string is read as plain words.
"""

import re
from dataclasses import dataclass
from functools import cache

from lemminflect import getAllLemmas, getInflection

from relgrams.english.nouns import class_of
from relgrams.world.phrases import (
    ABBREVIATIONS,
    AGENTS,
    ARTICLES,
    BELONGING,
    FORMS_OF_BE,
    OF_A_COUNTRY,
    OWNER,
    PREPOSITIONS,
    content,
)

# The odds that a path states a relation, by its shape. They grow with the square of the number of pairs that
# share the phrase, raised to the second figure, since a wording that recurs is seldom an accident of the parse.
PLAIN = (100.0, 1.0)  # one content word, next to its subject
LONG = (0.03, 1.0)  # two content words; each further one divides the odds by 30
BARE = (0.03, 0.0)  # "Dayton, Ohio", "Russia's Gazprom", "talks in Geneva"
STRAY = (0.003, 0.0)  # no subject, as between the objects of two prepositions

_NOTATION = re.compile(r"(<-|->)[\w:]+\1(?:.+?(<-|->)[\w:]+\2)*")
_STEP = re.compile(r"(<-|->)([\w:]+)\1")
_MODIFIERS = ("poss", "amod", "compound", "nmod", "nn")
_UNDER_VERBS = ("nsubj", "nsubjpass", "dobj", "agent", "xcomp", "ccomp", "attr", "acomp", "dative", "oprd")
_VERBS_UNDER = ("relcl", "rcmod", "acl", "partmod", "xcomp", "ccomp", "pcomp", "advcl")
_NAMING = ("capital", "city", "town", "village", "port", "province", "state", "region", "island", "district")
"""After these, "of" only gives a name: "the Syrian city of Homs" says that Homs is a city of Syria."""
_SUBJECT_RANK = {"nsubj": 4, "nsubjpass": 3, "appos": 3, "attr": 2, "poss": 1.5, "dobj": 0.5}


@dataclass(frozen=True, slots=True)
class Wording:
    inverted: bool
    """Whether its subject is the later name."""
    shape: str
    """The path, written from its subject, so that mirror images are equal."""
    phrase: str
    head: str
    """The phrase's last content word, which a synonym may replace; empty if it has none."""
    head_is_verb: bool
    text: str
    """To be read between the two names: `owns`, `president of`, `born in`."""
    copular: bool
    """Whether a sentence needs `is` before the text."""
    odds: tuple[float, float]


@dataclass(frozen=True, slots=True)
class _Step:
    label: str
    up: bool
    """Whether it leads from a dependent to its head."""


def read_path(path: str) -> Wording:
    if len(path) > 1000 or not _NOTATION.fullmatch(path):
        return _read_words(path)
    parts = _STEP.split(path)
    steps = [_Step(label, arrow == "<-") for arrow, label in zip(parts[1::3], parts[2::3], strict=True)]
    steps, words = _skip_description(*_mirror(*_skip_description(steps, parts[3:-1:3])))
    inverted = _rank(steps) > _rank(_mirror(steps, words)[0])
    if not inverted:
        steps, words = _mirror(steps, words)
    if steps[0].label in _MODIFIERS and steps[0].up and words[1:] == ["of"] and words[0] in _NAMING:
        steps, words, inverted = (
            [_Step("appos", False), _mirror(steps, words)[0][-1]],
            words[:1],
            not inverted,
        )
    arrows = ["<-" if step.up else "->" for step in steps]
    shape = "".join(
        f"{a}{step.label}{a}{word}" for a, step, word in zip(arrows, steps, [*words, ""], strict=True)
    )
    return _read_steps(inverted, shape, steps, words)


def _mirror(steps: list[_Step], words: list[str]) -> tuple[list[_Step], list[str]]:
    return [_Step(step.label, not step.up) for step in reversed(steps)], words[::-1]


def _skip_description(steps: list[_Step], words: list[str]) -> tuple[list[_Step], list[str]]:
    """Read "Fox, a network owned by" and "Fox is a network owned by" as "Fox, owned by"."""
    is_a = steps[:2] == [_Step("nsubj", True), _Step("attr", False)] and words[0] == "be"
    skipped = 2 if is_a else int(steps[0] == _Step("appos", False))
    if (
        skipped
        and len(steps) > skipped + 1
        and not steps[skipped].up
        and steps[skipped].label in _VERBS_UNDER[:4]
    ):
        return steps[skipped:], words[skipped:]
    return steps, words


def _rank(steps: list[_Step]) -> float:
    """How well the name at the start of these steps would do as their subject."""
    first = steps[0]
    if not first.up:
        return 3.5  # the rest of the path describes it
    if first.label == "pobj":
        return 5 if steps[1:2] == [_Step("agent", True)] else 0
    return _SUBJECT_RANK.get(first.label, 1)


def _read_steps(inverted: bool, shape: str, steps: list[_Step], words: list[str]) -> Wording:
    rank = _rank(steps)
    if rank == 5:  # a passive with an agent is turned active
        steps, words = [_Step("nsubj", True), *steps[2:]], words[1:]
    first, last = steps[0], steps[-1]
    owned = first.up and first.label in _MODIFIERS and bool(words)
    lemmas, text = [OWNER] * owned, [OWNER] * owned
    head, head_is_verb, finite, after_noun = "", False, False, False
    for word, enter, leave in zip(words, steps, steps[1:], strict=False):
        under = [step.label for step, below in ((enter, enter.up), (leave, not leave.up)) if below]
        over = [step.label for step, above in ((enter, not enter.up), (leave, leave.up)) if above]
        if "pobj" in under or "prep" in over or "agent" in over or word in PREPOSITIONS:
            lemmas.append("of" if after_noun and word in BELONGING else word)
            text.append(word)
            after_noun = False
        elif word != "be":
            head, head_is_verb = (
                ABBREVIATIONS.get(word, word),
                any(n in _UNDER_VERBS for n in under) or any(n in _VERBS_UNDER for n in over),
            )
            passive = enter.label in ("nsubjpass", "dobj") if enter.up else enter.label in ("acl", "partmod")
            passive = passive and head_is_verb and (enter.up or leave.label != "dobj")
            finite = finite or (head_is_verb and not passive and not text)
            tag = (
                "VBN"
                if passive
                else "VBG"
                if enter.label == "pcomp"
                else "VB"
                if enter.label == "xcomp"
                else "VBZ"
            )
            lemmas += ["be"] * passive + [ABBREVIATIONS.get(word, word)]
            text += ["to"] * (tag == "VB") + [inflect(word, tag) if head_is_verb else word.replace("_", " ")]
            after_noun = not head_is_verb
    if not last.up and last.label in _MODIFIERS:
        # A French president is one of France; a French director only comes from there.
        noun = head.rpartition("_")[2]
        origin = last.label == "amod" and class_of(noun) == "person" and noun not in OF_A_COUNTRY
        lemmas.append("from" if origin else "of")
        text.append(lemmas[-1])
    if not lemmas:
        lemmas = text = ["in" if first.label == "appos" else "be"]

    phrase = " ".join(lemmas)
    extra = len(content(phrase)) - 1
    dangles = bool(words) and (
        last.up or last.label == "appos" or (head_is_verb and last.label in _MODIFIERS)
    )
    dangles = dangles or phrase == "say"  # a name that is said is the subject of a clause, misparsed
    if rank < 1 or (dangles and not owned) or any(step.up and step.label == "pobj" for step in steps):
        odds = STRAY
    elif extra < 0 or (owned and dangles):
        odds = BARE
    else:
        odds = PLAIN if extra == 0 and not owned else (LONG[0] / 30 ** max(extra - 1, 0), LONG[1])
    if phrase == f"{head} of" and head in AGENTS:
        phrase, head, head_is_verb = AGENTS[head], AGENTS[head], True
    spoken = "is" if text == ["be"] else " ".join(text)
    return Wording(
        inverted, shape, phrase, head, head_is_verb, spoken, not (finite or owned or spoken == "is"), odds
    )


def _read_words(path: str) -> Wording:
    """`is owned by` is `own`, inverted; `, a unit of` is `unit of`; a string with no words stands for itself."""
    words = [word for word in re.findall(r"[^\W_]+", path.lower()) if word not in ARTICLES]
    words = [word for word in words if word not in FORMS_OF_BE] or words
    named = [word for word in words if word not in PREPOSITIONS]
    verbs = getAllLemmas(named[-1], "VERB").get("VERB") if named else None
    head = verbs[0] if verbs else named[-1] if named else ""
    inverted = bool(verbs) and words[-2:] == [named[-1], "by"]
    lemmas = [head if word in named[-1:] else word for word in words[: len(words) - inverted]]
    text = " ".join([*words[:-2], inflect(head, "VBZ")]) if inverted else " ".join(path.split())
    odds = PLAIN if len(named) in (1, 2) else LONG if named else BARE
    return Wording(inverted, path, " ".join(lemmas) or path, head, bool(verbs), text, False, odds)


@cache
def inflect(verb: str, tag: str) -> str:
    """A verb, with any particle, in the form that a Penn Treebank tag names."""
    stem, *particles = verb.split("_")
    forms = getInflection(stem, tag) if stem.isalpha() and len(stem) > 1 else ()
    return " ".join(["born" if (stem, tag) == ("bear", "VBN") else forms[0] if forms else stem, *particles])
