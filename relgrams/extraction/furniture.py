"""What a web page sets into an article's sentences: photo credits, buttons, and the cards that open over a name."""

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
_SITE = r"(?:Facebook|Twitter|Google\+|Whats[Aa]pp|Tumblr|[Ll]inked[Ii]n|Pinterest|[Rr]eddit|Digg|Newsvine)"
_BUTTONS = re.compile(rf"(?:(?:Send|Share) )?{_SITE}(?:\s+(?:[a-z]+ )?{_SITE}){{2,}}(?: Permalink)?")
_POINTER = re.compile(
    r"(?i)(?:story|article) continue[sd] (?:below|after)(?: \w+)?(?: ad\w*)?\W*|advertisement"
)
_HAS_AGENCY = re.compile(r"AP|AFP|REUTERS|Reuters|EPA-|Getty|Shutterstock|Flickr|PHOTO|Photo")


def mark_furniture(sentences: list[Sentence]) -> None:
    """Fill in `furniture` for the sentences of one article."""
    for sentence in sentences:
        for piece in _pieces(sentence):
            covered = range(*piece.span())
            sentence.furniture |= {at for at, start in enumerate(sentence.offsets) if start in covered}
    if any("MORE" in sentence.words for sentence in sentences):
        tokens = [(sentence, token) for sentence in sentences for token in range(len(sentence.words))]
        for at in _card_tokens([sentence.words[token] for sentence, token in tokens]):
            sentence, token = tokens[at]
            sentence.furniture |= {token}


def _pieces(sentence: Sentence) -> Iterator[re.Match[str]]:
    text = sentence.text
    if not sentence.dateline and _HAS_AGENCY.search(text):
        yield from _CREDIT.finditer(text)
    if text.startswith("CLOSE ") and (button := re.match("CLOSE", text)):
        yield button
    if "Twitter" in text:
        yield from _BUTTONS.finditer(text)
    if len(sentence.words) < 8 and (pointer := _POINTER.fullmatch(text)):
        yield pointer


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
