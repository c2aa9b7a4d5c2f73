"""Whether a text is in another language than English. In doubt, it is English.

CLD2 names the language. It takes lists of names and tables of figures for all sorts of languages, so it is
believed only if the text lacks English's function words, and has ordinary words that are not English either.
"""

import re

import pycld2

from relgrams.english.words import word_set

SAMPLE_CHARACTERS = 1200
# English prose has one of the function words below in every 40 characters. Other languages reach one in 200, by
# quoting English names.
CHARACTERS_A_FUNCTION_WORD = 100
# With fewer words, CLD2 took "He gave no precise sum." for Faroese, so only the widespread languages count.
FEW_WORDS = 12
FEWEST_WORDS = 5

_LINK = re.compile(r"https?://\S+|www\.\S+|\S*[@#/]\S+")
_WORD = re.compile(r"[^\W\d_]+")
_INITIAL = re.compile(r"\b[A-Z]\.")
_NOT_ASCII = re.compile(r"[^\W\d_a-zA-Z]")

# Common in English, and not in the languages around it: so no "a", "in", "was", "will", "is" or "of".
_FUNCTION_WORDS = word_set(
    "the and that with from this said says have has been were they their which would after about his she its "
    "are not but who you when he be had it vs"
)
# CLD2 gives these for lists of names and for filler, and no news comes in them.
_NOT_NEWS = frozenset(["la", "sco", "ia", "ie", "eo", "vo", "tlh", "zzp"])
_WIDESPREAD = word_set(
    "German French Spanish Portuguese Italian Dutch Swedish Polish Czech Romanian Hungarian Finnish Turkish Vietnamese"
)


def other_language(text: str, title: str | None = None) -> str | None:
    """The name of the text's language, if surely not English. The title speaks for a text of a few names."""
    sample = _sample(text)
    function_words = sum(map(_FUNCTION_WORDS.__contains__, sample.lower().split()))
    if function_words * CHARACTERS_A_FUNCTION_WORD > len(sample) or _identify(sample) == "English":
        return None
    words = _WORD.findall(sample := _LINK.sub(" ", sample))
    letters = sum(map(len, words))
    if len(_NOT_ASCII.findall(sample)) > 0.5 * letters > 1:
        name = _identify(sample, best_effort=True)
        return None if name == "English" else name or "unknown"
    if sample.isupper():
        # Nothing tells a name from a word here, so a table is known by its figures and its commas.
        ordinary = [] if len(re.findall(r"[\d,:]", sample)) > 0.2 * len(words) else words
    else:
        ordinary = [word for word in words if not word[0].isupper()]
    if (
        len(words) - len(_INITIAL.findall(sample)) >= FEWEST_WORDS
        and sum(map(len, ordinary)) >= 0.25 * letters
    ):
        if _identify(" ".join(ordinary), best_effort=True) == "English":
            return None
        name = _identify(sample)
        believed = name and name != "English" and (len(words) >= FEW_WORDS or name in _WIDESPREAD)
        return name if believed else None
    if title and len(words) < FEW_WORDS and not _says_something(sample):
        return other_language(title)
    return None


def _says_something(text: str) -> bool:
    """Whether a few words may be a sentence, where a byline or a caption is not."""
    return text.rstrip("\"'”’").endswith((".", "!", "?"))


def _sample(text: str) -> str:
    """The start, the middle and the end, lest one long quotation decide."""
    if len(text) <= SAMPLE_CHARACTERS:
        return text
    third, middle = SAMPLE_CHARACTERS // 3, len(text) // 2
    return " ".join([text[:third], text[middle - third // 2 : middle + third // 2], text[-third:]])


def _identify(text: str, *, best_effort: bool = False) -> str | None:
    """The language of most of the text, if CLD2 can tell."""
    text = text.replace("\n", " ")
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    _, _, languages = pycld2.detect(text, isPlainText=True, bestEffort=best_effort)
    name, code, _, _ = languages[0]
    if code == "en":
        return "English"
    return None if code == "un" or code in _NOT_NEWS else name.replace("_", " ").title()
