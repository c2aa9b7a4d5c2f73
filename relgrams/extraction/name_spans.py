"""Where each name of a sentence starts and ends.

A tagger often starts anew in the midst of a name (`White`, `House`), takes in a title or a suffix (`Sen. Ann Lee`,
`US-backed`), or stops short (`Port Authority of`). So its spans are only pieces. Each is trimmed, neighbours that
make one noun phrase are joined, and what is still no whole name is dropped.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from relgrams.english.folding import is_acronym
from relgrams.english.lexicon import DATES
from relgrams.english.names import GENERATIONS, PARTICLES, is_given_name
from relgrams.english.nouns import class_of, is_region
from relgrams.english.proper import INSTITUTIONS, LINKS, TRADES, is_common, is_place_word, is_title
from relgrams.english.titles import BEFORE_NAMES, OFFICES
from relgrams.english.words import word_set
from relgrams.extraction.sentence import Sentence

UNTAGGED_CONFIDENCE = 0.5
LONGEST_NAME = 12
"""In tokens. A longer run of capitals is a headline or a list."""

_MODIFIERS = word_set("compound amod nmod nummod npadvmod")
_AFTER_PEOPLE = word_set("administration government campaign cabinet presidency")
_SURNAMES_TOO = word_set("king pope bishop major prince lord judge justice")
_GARBLED = re.compile(
    r"[\ufffd@#|<>=_*:\\\"“”()\[\]]|[-$]$|-\s|\w[?,;]\w|[,.)]-|\s[-/]\s|/\w*/|^\W|\.(?:com|org)/"
)
_TYPE_OF_CLASS = {"organization": "organization", "place": "place", "building": "place"}


@dataclass(slots=True)
class Piece:
    """Tokens `first` to `last`. The type is empty for proper nouns that the tagger passed over."""

    first: int
    last: int
    type: str
    confidence: float


def find_spans(sentence: Sentence) -> list[Piece]:
    """The sentence's whole names, in order."""
    pieces = [part for piece in _pieces(sentence) for part in _parts(sentence, piece)]
    pieces = list(_without_titles(sentence, pieces))
    spans: list[Piece] = []
    for piece in pieces:
        if spans and (kind := _joined_type(sentence, spans[-1], piece)) is not None:
            scores = [each.confidence for each in (spans[-1], piece) if each.type] or [UNTAGGED_CONFIDENCE]
            spans[-1] = Piece(spans[-1].first, piece.last, kind, min(scores))
        else:
            spans.append(piece)
    return [span for span in spans if _is_whole(sentence, span)]


def missed_spans(sentence: Sentence, spans: list[Piece], known: set[str]) -> list[Piece]:
    """The proper nouns outside `spans` that the article has elsewhere as a name or a surname, common words or not."""
    if known.isdisjoint(sentence.words):
        return []
    taken = {token for span in spans for token in range(span.first - 1, span.last + 2)}
    pieces = [
        Piece(token, token, "", UNTAGGED_CONFIDENCE)
        for token, word in enumerate(sentence.words)
        if word in known and token not in taken and sentence.tags[token] == "NNP"
    ]
    return [
        piece
        for piece in pieces
        if sentence.deps[piece.first] not in _MODIFIERS and not _is_in_a_word(sentence, piece)
    ]


def _pieces(sentence: Sentence) -> list[Piece]:
    """The tagger's spans, and each run of proper nouns between them."""
    words, tags, lemmas = sentence.words, sentence.tags, sentence.lemmas
    pieces: list[Piece] = []
    for token, label in enumerate(sentence.entities):
        follows = pieces[-1] if pieces and pieces[-1].last == token - 1 else None
        if label != "O":
            if follows and follows.type and label[0] == "I":
                follows.last = token
            else:
                pieces.append(Piece(token, token, label[2:], sentence.entity_scores[token]))
        elif tags[token] in ("NNP", "NNPS") and not words[token].islower() and words[token][0].isalpha():
            if lemmas[token] in DATES and not _is_surname(sentence, token, follows):
                continue
            if token == 0 and sentence.deps[0] == "advmod":
                continue
            if follows and not follows.type:
                follows.last = token
            else:
                pieces.append(Piece(token, token, "", UNTAGGED_CONFIDENCE))
    return pieces


def _is_surname(sentence: Sentence, month: int, before: Piece | None) -> bool:
    """`Theresa May`, `Mrs May`."""
    if before is None or sentence.tags[month + 1 : month + 2] == ["CD"]:
        return False
    word = sentence.words[month - 1]
    named = word.lower() in BEFORE_NAMES or (before.first == before.last and is_given_name(word))
    return named and sentence.heads[month - 1] == month and not sentence.words[month].endswith("day")


def _parts(sentence: Sentence, piece: Piece) -> Iterator[Piece]:
    """Cut a piece at a bracket, at the comma of `Lyon, France`, and at the hyphen of `US-China` or `US-led`."""
    first = piece.first
    words = sentence.words[piece.first : piece.last + 1]
    half = len(words) // 2
    if half > 1 and words[:half] == words[half:]:  # a caption, and the sentence after it
        yield Piece(first, first + half - 1, piece.type, piece.confidence)
        first += half
    for token in range(first + 1, piece.last):
        word = sentence.words[token]
        left, right = sentence.spelled(first, token - 1) if first < token else "", sentence.words[token + 1]
        if word == ",":
            cut = piece.type == "place" or is_region(sentence.spelled(token + 1, piece.last))
        elif word in ("-", "–", "/"):
            cut = _is_cut_at_hyphen(left, right, sentence.spelled(first, piece.last), piece.type)
        else:
            cut = word in ("(", ")", "[", "]", ":", "--", "—")
        if cut:
            yield from _trimmed(sentence, Piece(first, token - 1, piece.type, piece.confidence))
            first = token + 1
    yield from _trimmed(sentence, Piece(first, piece.last, piece.type, piece.confidence))


def _is_cut_at_hyphen(left: str, right: str, whole: str, kind: str) -> bool:
    if left.islower():
        return left not in PARTICLES
    if right.islower():
        return kind != "person" and len(left) > 1 and len(right) > 2 and is_common(right)
    if kind == "person" or is_place_word(whole) or right in ("American", "Americans"):
        return False
    return is_place_word(left) or is_place_word(right)


def _trimmed(sentence: Sentence, piece: Piece) -> Iterator[Piece]:
    """Without the marks and small words at its ends. A link such as `of` is left for `_joined_type` to find."""
    words = sentence.words

    def is_edge(token: int) -> bool:
        word = words[token]
        if word.islower():
            if piece.type == "person" and token > piece.first + 1 and words[token - 1] == "-":
                return word in ("led", "backed", "owned", "style", "era", "like")  # unlike "Ki-moon"
            personal = word in PARTICLES and token < piece.last + (piece.type == "person")
            return not personal and (word in LINKS or word in ("a", "an", "'s", "’s") or is_common(word))
        return not any(map(str.isalnum, word))

    first, last = piece.first, piece.last
    while first <= last and (is_edge(first) or words[first] in ("The", "A", "An")):
        first += 1
    while first <= last and is_edge(last):
        last -= 1
    if first <= last:
        stranded = piece.type != "person" and words[piece.last] in LINKS
        yield Piece(first, piece.last if stranded else last, piece.type, piece.confidence)


def _without_titles(sentence: Sentence, pieces: list[Piece]) -> Iterator[Piece]:
    """What follows a title is a person's name, and untagged words before it are the holder's portfolio."""
    words, lemmas = sentence.words, sentence.lemmas
    for piece, after in zip(pieces, [*pieces[1:], None], strict=False):
        before_person = after is not None and after.first - piece.last <= 1 and after.type == "person"
        if piece.type in ("person", ""):
            last = piece.last if before_person or not piece.type else piece.last - 1
            titles = [at for at in range(piece.first, last + 1) if _is_title_here(sentence, at, piece)]
            if titles:
                piece = Piece(titles[-1] + 1, piece.last, "person", piece.confidence)
        elif words[piece.last].lower() in BEFORE_NAMES and (before_person or piece.first == piece.last):
            piece.last -= 1
        if piece.first > 1 and " ".join(lemmas[piece.first - 2 : piece.first + 1]) in OFFICES:
            piece.first += 1
        if piece.first < piece.last and lemmas[piece.last : piece.last + 2] == ["press", "secretary"]:
            piece.last -= 1
        yield from _trimmed(sentence, piece)


def _is_title_here(sentence: Sentence, token: int, piece: Piece) -> bool:
    word = sentence.words[token].lower()
    if piece.type:
        return word in BEFORE_NAMES or (token == piece.first < piece.last and _is_calling(sentence, piece))
    last = sentence.words[piece.last].lower()
    if last in INSTITUTIONS or last in TRADES or is_place_word(sentence.words[token]):
        return False  # Justice Department, General Motors
    if token == piece.last > piece.first and is_given_name(sentence.words[token - 1]):
        return False  # John Smith
    return is_title(word)


def _is_calling(sentence: Sentence, person: Piece) -> bool:
    """Whether the first word of a tagged name only says what the person is: `Midfielder Tom Ray`, `TD Ann Lee`."""
    first, second = sentence.words[person.first : person.first + 2]
    if is_given_name(first) or len(first) < 2 or second == "-":
        return False
    full_without = person.last - person.first > 1 and is_given_name(second)
    if first.isupper():
        return full_without and "." not in first and not second.isupper()
    return (
        len(first) > 3 and is_common(first) and (full_without or (len(first) > 6 and is_title(first.lower())))
    )


def _joined_type(sentence: Sentence, left: Piece, right: Piece) -> str | None:
    """The type of the one name that two pieces make; None if they are two names."""
    words = sentence.words
    between = words[left.last + 1 : right.first]
    if words[left.last] in LINKS:
        return (left.type or right.type) if between in ([], ["the"]) else None
    if between in (["of"], ["of", "the"], ["for"]):
        return left.type if _takes_complement(sentence, left, right, between[0]) else None
    if between in (["and"], ["and", "the"]):
        return left.type if _ends_in_two_places(sentence, left, right) else None
    if between in (["-"], ["&"]):
        ends = (sentence.spelled(left.first, left.last), sentence.spelled(right.first, right.last))
        one_word = sentence.offsets[right.first] - sentence.offsets[left.last + 1] == 1
        same = left.type == right.type or "" in (left.type, right.type)
        joined = same and (one_word or between == ["&"]) and not any(map(is_place_word, ends))
        return (left.type or right.type) if joined else None
    if between:
        personal = left.type == "person" and right.type in ("person", "")
        return "person" if personal and between in (["de"], ["bin"], ["van"], ["von"]) else None
    if words[right.first].lower().rstrip(".") in GENERATIONS and right.first == right.last:
        return left.type
    if sentence.deps[left.last] not in _MODIFIERS or sentence.heads[left.last] < left.first:
        return None
    return _compound_type(sentence, left, right)


def _takes_complement(sentence: Sentence, left: Piece, right: Piece, link: str) -> bool:
    """`Bank of England` and `Institute for Peace` are one name, and `Airbus of France` is two."""
    if left.type not in ("organization", "place") or right.type == "person":
        return False
    if link == "for" and not _all_common(sentence, right):
        return False
    return sentence.words[left.last].lower() in INSTITUTIONS and _all_common(sentence, left)


def _ends_in_two_places(sentence: Sentence, left: Piece, right: Piece) -> bool:
    """`Trinidad and Tobago`, `Port Authority of New York and New Jersey`."""
    if right.type != "place" and not is_place_word(sentence.words[right.first]):
        return False
    if left.type == "place":
        return is_place_word(sentence.spelled(left.first, right.last))
    owner = sentence.spelled(left.first, left.last).partition(" of ")[2]
    abbreviated = sentence.words[right.last + 1 : right.last + 2] == ["("]
    listed = left.first < sentence.heads[right.last] <= left.last
    return left.type == "organization" and is_region(owner) and (abbreviated or listed)


def _compound_type(sentence: Sentence, left: Piece, right: Piece) -> str | None:
    """For two pieces side by side, of which the first modifies something after it."""
    words = sentence.words
    alone = left.first == left.last
    generic = _all_common(sentence, right)
    if right.type == "person":
        if left.type == "person":
            again = words[right.first] in words[left.first : left.last + 1]
            return "person" if (alone or right.first == right.last) and not again else None
        return "person" if alone and not left.type and not is_common(words[left.first]) else None
    if left.type == "person":
        if words[right.first].lower() in _AFTER_PEOPLE or is_acronym(words[right.first]):
            return None
        if right.first == right.last and alone and is_given_name(words[left.first]) and not right.type:
            return "person"
        if not generic:
            return "person" if right.first == right.last and not is_place_word(words[right.first]) else None
        if not alone and not right.type and class_of(words[right.last].lower()) == "other":
            return None
    elif not right.type and _is_portfolio(sentence, right):
        return None
    elif not left.type:
        if (left.first == 0 and is_common(words[0])) or (is_place_word(words[right.first]) and not generic):
            return None
    elif _are_two(sentence, left, right, generic=generic):
        return None
    return right.type or _TYPE_OF_CLASS.get(class_of(words[right.last].lower()), left.type)


def _are_two(sentence: Sentence, left: Piece, right: Piece, *, generic: bool) -> bool:
    """For two tagged pieces, neither a person. `generic` tells that the second is all common words."""
    text, noun = sentence.spelled(left.first, left.last), sentence.words[right.last].lower()
    if is_acronym(sentence.words[right.first]) or is_place_word(sentence.words[right.first]):
        return True
    if left.type == "other" and left.first == left.last and not is_place_word(text):
        # A "Republican Senate" is the Senate.
        return right.first == right.last and noun in INSTITUTIONS and noun not in ("party", "league", "union")
    if generic or (is_place_word(text) and right.first < right.last and noun in INSTITUTIONS):
        return False
    # A place or a people starts no other name of its own accord: "Pakistani Taliban".
    ended = left.first < left.last and sentence.words[left.last].lower() in INSTITUTIONS
    return ended or is_place_word(text) or is_acronym(text)


def _is_portfolio(sentence: Sentence, piece: Piece) -> bool:
    """`Foreign` in `Foreign Minister`."""
    after = sentence.words[piece.last + 1 : piece.last + 2]
    last = sentence.words[piece.last].lower()
    generic = (
        last not in INSTITUTIONS and class_of(last) not in _TYPE_OF_CLASS and _all_common(sentence, piece)
    )
    return bool(after) and after[0].lower() in BEFORE_NAMES and generic


def _all_common(sentence: Sentence, piece: Piece) -> bool:
    words = sentence.words[piece.first : piece.last + 1]
    return all(
        not word[0].isalpha() or word in LINKS or (is_common(word) and not is_acronym(word)) for word in words
    )


def _is_whole(sentence: Sentence, span: Piece) -> bool:
    words, text = sentence.words, sentence.spelled(span.first, span.last)
    if words[span.last] in LINKS or span.last - span.first >= LONGEST_NAME or _GARBLED.search(text):
        return False
    if (
        _is_in_a_word(sentence, span)
        or text.islower()
        or len(text.rstrip(".")) < 2
        or not re.search(r"[^\W\d]", text)
    ):
        return False
    if span.first == span.last:
        word, before = text.lower(), sentence.tags[span.first - 1] if span.first else ""
        if word in BEFORE_NAMES:
            return word in _SURNAMES_TOO and span.type == "person" and before != "DT"
        if (word in DATES and span.type != "person") or (
            sentence.tags[span.first] == "PRP" and not text.isupper()
        ):
            return False
    if span.type == "person":
        return True
    if not span.type:
        return not _all_common(sentence, span) or (
            span.first < span.last and not _is_portfolio(sentence, span)
        )
    return is_place_word(text) or not _is_portfolio(sentence, span)


def _is_in_a_word(sentence: Sentence, span: Piece) -> bool:
    """Whether letters, or a character that was lost in decoding, run on from either end."""
    start, end = sentence.offsets[span.first], sentence.ends[span.last]
    return any(
        mark in "\ufffd@#" or mark.isalpha()
        for mark in sentence.text[max(start - 1, 0) : start] + sentence.text[end : end + 1]
        if sentence.text[end - 1] != "." or mark == "\ufffd"
    )
