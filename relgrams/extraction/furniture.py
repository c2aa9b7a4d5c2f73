"""What a web page sets into an article's sentences: photo credits, and the cards that open over a person's name."""

import re
from collections.abc import Iterator

from relgrams.extraction.sentence import Sentence

LONGEST_CARD = 90
"""In tokens: a full name and three headlines."""
LONGEST_CARD_NAME = 9

_NAME = r"[A-Z][\w'’-]*(?: [A-Z]\.| de| van)?(?: [A-Z][\w'’-]*)?"
_AGENCY = r"(?:AP Photos?|AP|AFP|REUTERS|Reuters|EPA-EFE|Getty(?: Images)?|Shutterstock|Flickr|File Photo)\b"
_BY = r"(?: ?/ ?| via )"
_CREDIT = re.compile(
    rf"\b(?:{_NAME}{_BY})+{_AGENCY}(?:{_BY}{_NAME})*|\b{_AGENCY}(?: ?/ ?{_NAME})+"
    r"|\b(?:AP Photo|FILE PHOTO|File Photo)\b|(?<=\()Getty Images(?=\))"
)
_HAS_AGENCY = re.compile(r"AP|AFP|REUTERS|Reuters|EPA-|Getty|Shutterstock|Flickr|PHOTO|Photo")


def mark_furniture(sentences: list[Sentence]) -> None:
    """Fill in `furniture` for the sentences of one article."""
    for sentence in sentences:
        if not sentence.dateline and _HAS_AGENCY.search(sentence.text):
            for credit in _CREDIT.finditer(sentence.text):
                covered = range(*credit.span())
                sentence.furniture |= {at for at, start in enumerate(sentence.offsets) if start in covered}
    if any("MORE" in sentence.words for sentence in sentences):
        tokens = [(sentence, token) for sentence in sentences for token in range(len(sentence.words))]
        for at in _card_tokens([sentence.words[token] for sentence, token in tokens]):
            sentence, token = tokens[at]
            sentence.furniture |= {token}


def _card_tokens(words: list[str]) -> Iterator[int]:
    """In `Ann Lee Ann Marie LeeSenate votes today MORE said`, all that follows the first `Lee`, up to `said`.

    A `MORE` with no card before it is a link.
    """
    start = 0
    for end in (at for at, word in enumerate(words) if word == "MORE"):
        surnames = (at for at in range(max(start, end - LONGEST_CARD), end) if _opens_card(words, at))
        yield from range(next(surnames, end - 1) + 1, end + 1)
        start = end + 1


def _opens_card(words: list[str], at: int) -> bool:
    """Whether a name follows that ends in this word again, run into a headline."""
    surname = words[at]
    if not surname[0].isupper() or len(surname) < 2:
        return False
    for word in words[at + 1 : at + 1 + LONGEST_CARD_NAME]:
        if word.startswith(surname) and word != surname and not word[len(surname)].islower():
            return True
        if word in (",", ".") or (word.islower() and len(word) > 3):
            return False
    return False
