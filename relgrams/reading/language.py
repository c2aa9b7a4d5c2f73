"""Whether a text is in another language than English. In doubt, it is English."""

import re

import pycld2

SAMPLE = 1200
_LINK = re.compile(r"https?://\S+|www\.\S+|\S+@\S+")
_WORD = re.compile(r"[^\W\d_]+")

# Common in English, and not in the languages around it: so no "a", "in", "was", "will", "is" or "of".
_ENGLISH = frozenset(
    "the and that with from this said says have has been were they their which would after about his she "  # noqa: SIM905
    "its are not but who you when".split()
)
# CLD2 gives these for lists of names and for filler, and no news comes in them.
_NOT_NEWS = frozenset(["un", "en", "la", "sco", "ia", "ie", "eo", "vo", "tlh", "zzp"])


def other_language(text: str) -> str | None:
    """The name of the text's language, if it is surely not English."""
    sample = _sample(text)
    name = _identify(sample)
    if name is None:
        return None
    words = _WORD.findall(_LINK.sub(" ", sample))
    if sum(word.lower() in _ENGLISH for word in words) > 0.06 * len(words):
        return None
    # Names are as foreign in an English table of results as anywhere, so the other words must agree.
    common = [word for word in words if not word[0].isupper()]
    if sample.isupper():
        return name if len(words) >= 8 and sum(map(str.isdigit, sample)) < 0.05 * len(sample) else None
    if sum(map(len, common)) < 0.3 * sum(map(len, words)):
        return None
    return name if _identify(" ".join(common), best_effort=True) else None


def _sample(text: str) -> str:
    """The start, the middle and the end, lest one long quotation decide."""
    if len(text) <= SAMPLE:
        return text
    third, middle = SAMPLE // 3, len(text) // 2
    return " ".join([text[:third], text[middle - third // 2 : middle + third // 2], text[-third:]])


def _identify(text: str, *, best_effort: bool = False) -> str | None:
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    _, _, languages = pycld2.detect(text, isPlainText=True, bestEffort=best_effort)
    name, code, _, _ = languages[0]
    english = sum(percent for _, other, percent, _ in languages if other == "en")
    return None if code in _NOT_NEWS or english >= 30 else name.replace("_", " ").title()
