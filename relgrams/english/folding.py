"""A name without what writers vary freely: case, accents, punctuation, `the` and `Inc`."""

import re
from functools import lru_cache

from anyascii import anyascii

from relgrams.english.words import word_set

LEGAL_FORMS = word_set("inc incorporated corp corporation co ltd limited plc llc llp ag sa nv gmbh spa")

_DOTTED = re.compile(r"\b(?:[a-z]\. ?){2,}|\b(?:[a-z]\.)+[a-z]\b")
_HYPHEN = re.compile(r"(?<=\w)(?<!\b[AaEe]l)[-‐‑](?=\w)")
_WORD = re.compile(r"[a-z0-9+#]+")


@lru_cache(maxsize=100_000)
def fold(name: str) -> str:
    """`The U.S. Steel Corp.` gives `us steel`, and `Erdoğan` gives `erdogan`."""
    plain = anyascii(name).lower().replace("&", " and ").replace("'", "").replace("`", "")
    words = _WORD.findall(_DOTTED.sub(lambda letters: re.sub("[. ]", "", letters[0]) + " ", plain))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        del words[-1]
    return " ".join(words) or name


@lru_cache(maxsize=100_000)
def name_key(name: str) -> str:
    """As `fold`, but a hyphen holds its word together, so `Kara-Murza` is one surname. `al-Assad` is `al assad`."""
    return fold(_HYPHEN.sub("", name))


def is_acronym(name: str) -> bool:
    """`FBI`, `U.N.`, `AfD` and `G20` are; `McCain` is not."""
    capitals = sum(map(str.isupper, name))
    return " " not in name and len(name) > 1 and capitals > sum(map(str.islower, name))
