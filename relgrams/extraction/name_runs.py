"""The runs of a sentence: capitalized words and the small words among them. Every name lies within one."""

import re
from dataclasses import dataclass

from relgrams.english.lexicon import DATES
from relgrams.english.names import PARTICLES
from relgrams.english.proper import LINKS, is_common
from relgrams.extraction.sentence import Sentence

_INSIDE = (LINKS - {"at", "to"}) | PARTICLES | {"-", "'s", "’s", "'", "’", "v", "v.", "a", ".", "without"}
_AFTER_COMMA = frozenset({"Jr", "Jr.", "Sr", "Sr.", "Inc", "Inc.", "LLC"})
_SMALL_WORDS = frozenset({"DT", "PRP", "PRP$", "IN", "CC", "WRB", "WP", "WDT", "EX", "TO", "MD", "UH"})
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_GARBLED = re.compile(
    r"[\ufffd@#|<>=_*:\\\"“”()\[\]]|[-$]$|^[DRI]-[A-Z]|\w[?,;]\w|[,.)]-|/\w*/|\.(?:com|org)/"
)
"""Links, party labels such as `R-Tenn.`, and words that lost a letter or a space."""


@dataclass(slots=True, eq=False)
class Run:
    sentence: Sentence
    edges: list[int]
    """The tokens at which a name may start or end, in order."""
    words: tuple[str, ...] = ()


def find_runs(sentence: Sentence) -> list[Run]:
    runs: list[Run] = []
    words, labels = sentence.words, sentence.entities
    for token in [at for at, word in enumerate(words) if word != word.lower() or labels[at] != "O"]:
        if token in sentence.furniture or not _is_edge(sentence, token):
            continue
        if runs and _are_linked(sentence, runs[-1].edges[-1], token):
            runs[-1].edges.append(token)
        else:
            runs.append(Run(sentence, [*_opening(sentence, token), token]))
        runs[-1].edges.extend(_ending(sentence, token))
    for run in runs:
        run.words = tuple(words[run.edges[0] : run.edges[-1] + 1])
    return runs


def _is_edge(sentence: Sentence, token: int) -> bool:
    word, tag = sentence.words[token], sentence.tags[token]
    if not word[0].isalnum() or word in LINKS or _is_garbled(sentence, token):
        return False
    if sentence.entities[token] != "O" or word == "US":
        return True
    if tag in _SMALL_WORDS and word != "May":
        return word in ("This", "My") and sentence.tags[token + 1 : token + 2] == ["NNP"]
    if word in ("TV", "OK"):
        return token > 0 and sentence.entities[token - 1] != "O"
    if sentence.lemmas[token] in DATES and word.endswith("day"):
        return sentence.words[token + 1 : token + 2] == ["Night"]
    opens = token == 0 or sentence.tags[token - 1] == "``"
    return tag.startswith("NNP") or word == "May" or not (opens and is_common(word))


def _is_garbled(sentence: Sentence, token: int) -> bool:
    word, start, end = sentence.words[token], sentence.offsets[token], sentence.ends[token]
    beside = sentence.text[start - 1 : start] + sentence.text[end : end + 1]
    return (
        "\ufffd" in beside or beside[:1] in ("@", "#") or (not word.isalpha() and bool(_GARBLED.search(word)))
    )


def _opening(sentence: Sentence, token: int) -> list[int]:
    """The untagged token with no capital that may open a name: `9th Circuit`, `al Qaeda`, `anti-Semitism`."""
    words = sentence.words
    if token and (words[token - 1] in PARTICLES or _ORDINAL.fullmatch(words[token - 1])):
        return [token - 1]
    return [token - 2] if token > 1 and words[token - 2] == "anti" and words[token - 1] == "-" else []


def _ending(sentence: Sentence, token: int) -> list[int]:
    """The untagged token with no capital that may end a name: `Article 50`, `Ban Ki-moon`."""
    after, labels = sentence.words[token + 1 : token + 3], sentence.entities
    if not after or labels[token + 1] != "O":
        return []
    if after[0] == "-" and len(after) == 2 and labels[token].endswith("person"):
        return [token + 2] if labels[token + 2] == "O" and after[1].islower() and len(after[1]) < 6 else []
    return (
        [token + 1]
        if after[0].isdigit() and len(after[0]) < 4 and sentence.lemmas[token] not in DATES
        else []
    )


def _are_linked(sentence: Sentence, last: int, token: int) -> bool:
    between = sentence.words[last + 1 : token]
    if between == [","]:
        return sentence.words[token] in _AFTER_COMMA
    if len(between) > 3 or last + 1 in sentence.furniture or "(" in between:
        return False
    return _INSIDE.issuperset(between) or all(
        label[0] == "I" for label in sentence.entities[last + 1 : token + 1]
    )
