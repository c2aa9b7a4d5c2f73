"""The values of numbers as they are written: `26`, `twenty-six`, `3.8 million`, `dozens`."""

import re
from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
SCALES = {
    "dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "mln": 10**6, "crore": 10**7,
    "billion": 10**9, "bln": 10**9, "bn": 10**9, "trillion": 10**12,
}  # fmt: skip
PLURAL_SCALES = {"tens": 10, "scores": 20} | {word + "s": value for word, value in SCALES.items()}
"""`Dozens` are two dozen at least."""
SHORT_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "tn": 10**12}
"""Only after a currency's sign, since `5m` is as often metres."""

BOUNDS = {
    words: bound
    for bound, listed in {
        "at least": "at least, more than, over, no fewer than, no less than, upwards of, in excess of, between",
        "at most": "at most, up to, as many as, as much as, less than, fewer than, under, no more than, not more than",
        "about": "about, around, some, nearly, almost, roughly, approximately, estimated, close to, several, few",
    }.items()
    for words in listed.split(", ")
}

_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})?(\.\d{1,9})?(bn|mln|bln|[kmb]|tn)?", re.ASCII)


def is_number(word: str) -> bool:
    """Whether a lower-case word can be part of a number."""
    return word in CARDINALS or word in SCALES or word in PLURAL_SCALES or word.lstrip(".")[:1].isdigit()


def value_of(words: Sequence[str], *, money: bool = False) -> float | None:
    """The number that lower-case `words` spell, less their hyphens, `and` and `of`; None if they spell none."""
    scales = SCALES | SHORT_SCALES if money else SCALES
    total = part = 0.0
    for word in words:
        if word in CARDINALS:
            if part % (10 if CARDINALS[word] < 10 else 100):
                return None
            part += CARDINALS[word]
        elif word in PLURAL_SCALES:
            part = (part or 2) * PLURAL_SCALES[word]
        elif word == "half":
            part += 0.5
        elif word in scales:
            part = (part or 1) * scales[word]
            if scales[word] >= 1000:
                total, part = total + part, 0
        elif not part and (found := _DIGITS.fullmatch(word)) and (found[1] or found[2]):
            if found[3] and found[3] not in scales:
                return None
            part = float((found[1] or "").replace(",", "") + (found[2] or "")) * scales.get(found[3], 1)
        else:
            return None
    return round(total + part, 9) if words else None
