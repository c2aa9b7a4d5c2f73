"""The lemmas that a typed word may stand for, and the forms of a lemma.

Irregular forms are lemminflect's. Its table is read as a file, since importing it loads spaCy, which takes seconds.
"""

import gzip
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

# The extractor's own heads for these differ from a dictionary's.
_HEADS = {"people": "person", "me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}

ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("es", "is"),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
)


def lemminflect_table(name: str) -> str:
    """The text of one of lemminflect's tables."""
    file = Path(str(distribution("lemminflect").locate_file(f"lemminflect/resources/{name}.csv.gz")))
    return gzip.decompress(file.read_bytes()).decode()


@cache
def _table() -> str:
    """Lines of `form,part of speech,lemma`, where several lemmas are parted by slashes."""
    return "\n" + lemminflect_table("lemma_lu")


@lru_cache(maxsize=1 << 12)
def listed_lemmas(word: str) -> list[str]:
    """The lemmas that the dictionary gives for a noun or verb."""
    entries = re.findall(rf"\n{re.escape(word)},(?:noun|verb|aux),(.+)", _table())
    return [lemma for entry in entries for lemma in entry.split("/")]


@cache
def _forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {lemma: [form] for form, lemma in _HEADS.items()}
    for form, lemmas in re.findall(r"\n([^,]+),(?:noun|verb|aux),(.+)", _table()):
        for lemma in lemmas.split("/"):
            forms.setdefault(lemma, []).append(form)
    return forms


def forms_of(lemma: str) -> list[str]:
    """`lemma` itself, then its forms as a noun or a verb; regular ones for a word that is not listed."""
    stem = lemma.removesuffix("e")
    return list(dict.fromkeys([lemma, *_forms().get(lemma, (lemma + "s", stem + "ed", stem + "ing"))]))


def lemmas_of(word: str) -> list[str]:
    """`word` itself, then whatever it may be an inflection of. Guesses are generous: the corpus chooses."""
    guesses = [word, _HEADS.get(word, word), *listed_lemmas(word)]
    for ending, replacement in ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) > 1:
            guesses.append(stem + replacement)
            if ending in ("ed", "ing") and not replacement and stem[-1] == stem[-2]:
                guesses.append(stem[:-1])
    return list(dict.fromkeys(guesses))
