"""Where sentences start. Punctuation settles most places, and the parser decides the doubtful ones.

Left to itself, spaCy's small parser also breaks sentences at commas and in mid-phrase.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import numpy.typing as npt

STARTS, MAY_START, CONTINUES = 1, 0, -1
"""Whether a token starts a sentence, in spaCy's coding."""

_OPENING = re.compile(r"[\"'`«(\[$£€#@<]*(\w)")
_CLOSERS = "\"'»)]"
_TITLE = re.compile(
    r"(?:^|\W)(?:[A-Z]|Mrs?|Ms|Dr|Prof|Gen|Col|Lt|Maj|Brig|Sgt|Capt|Cpl|Adm|Sens?|Reps?|Gov|Rev|Pres|Mt|vs?)\.$"
)
_INITIALISM = re.compile(r"\w\.\w\.$")
_RUN_TOGETHER = re.compile(
    r"""[.!?](?<=[\w)%"”’][.!?])[”’")]?"""
    r"""(?=[“"]?(?!(?:Com|Net|Org|Va)\b)(?:[A-Z][a-z]|(?<=[a-z\d]\.)(?:[AI] |[A-Z]{2})))"""
)
_ADDRESS = re.compile(r"(?:://|www\.|@)\S*$")


def run_together(text: str, start: int, end: int) -> Iterator[int]:
    """Where the space after a stop has been lost: `in 2021.The union`."""
    for match in _RUN_TOGETHER.finditer(text, start, end):
        if not _ADDRESS.search(text, max(start, match.start() - 100), match.start()):
            opens_quotation = match[0][-1] == '"' and text.count('"', start, match.start()) % 2 == 0
            yield match.end() - opens_quotation


def opening(chunk: str) -> int:
    """Whether a run without spaces can be a sentence's first."""
    first = _OPENING.match(chunk)
    if not first or first[1].islower():
        # A lone quotation mark may open or close, and `iPhone` opens in lower case.
        return MAY_START if chunk in ('"', "``", "(") or (first and chunk != chunk.lower()) else CONTINUES
    return MAY_START if first[1].isdigit() or chunk[0] in "([" else STARTS


def closing(words: Sequence[str]) -> int:
    """Whether a sentence can start after the run without spaces that has these tokens."""
    chunk = "".join(words)
    bare = [word for word in words if word.strip(_CLOSERS)]
    if not bare or chunk[-1] == "|":
        return MAY_START
    if bare[-1][-1] in "!?":
        return STARTS if chunk[-1] in "!?" and chunk != "Yahoo!" else MAY_START
    if bare[-1][-1] not in ".…" or (_TITLE.search(chunk) and not _INITIALISM.search(chunk)):
        return CONTINUES
    # The tokenizer keeps the stop on abbreviations that it knows. A short capitalized word may be another.
    abbreviated = bare[-1] != "." or (len(bare) > 1 and len(bare[-2]) < 5 and bare[-2].istitle())
    return MAY_START if abbreviated else STARTS


def cut_long(starts: npt.NDArray[np.int8], words: Sequence[str], limit: int) -> None:
    """Put a sure start wherever `limit` tokens have had none, at the best place in their second half."""

    def merit(index: int) -> tuple[bool, bool, bool, int]:
        return starts[index] == MAY_START, words[index - 1] in (".", ";"), words[index - 1] == ",", index

    sure = np.append(np.flatnonzero(starts == STARTS), len(starts))
    for long in np.flatnonzero(np.diff(sure) > limit):
        start = sure[long]
        while sure[long + 1] - start > limit:
            start = max(range(start + limit // 2, start + limit + 1), key=merit)
            starts[start] = STARTS
