"""The pieces of a sentence's names: the tagger's spans and other proper nouns, less titles, suffixes and marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from relgrams.english.lexicon import DATES
from relgrams.english.names import PARTICLES, is_given_name
from relgrams.english.nouns import is_region
from relgrams.english.proper import (
    INSTITUTIONS,
    LINKS,
    TRADES,
    demonym_place,
    is_common,
    is_place_word,
    is_title,
)
from relgrams.english.titles import BEFORE_NAMES, OFFICES
from relgrams.english.words import word_set
from relgrams.extraction.sentence import Sentence

UNTAGGED_CONFIDENCE = 0.5
_BEFORE_TITLES = word_set("High Foreign Special Prime Deputy Vice Executive Managing Senior Assistant")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


@dataclass(slots=True)
class Piece:
    """Tokens `first` to `last`. The type is empty for proper nouns that the tagger passed over."""

    first: int
    last: int
    type: str
    confidence: float


def find_pieces(sentence: Sentence) -> list[Piece]:
    """The sentence's pieces, in order."""
    parts = [part for piece in _pieces(sentence) for part in _parts(sentence, piece)]
    return list(_without_titles(sentence, parts))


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
                first = token - (not follows and _follows_ordinal(sentence, token))
                pieces.append(Piece(first, token, label[2:], sentence.entity_scores[token]))
        elif words[token][0].isupper() and (tags[token] in ("NNP", "NNPS") or _opens_name(sentence, token)):
            if lemmas[token] in DATES and not (
                _is_surname(sentence, token, follows) or _is_given(sentence, token)
            ):
                continue
            if token == 0 and sentence.deps[0] == "advmod":
                continue
            if follows and not follows.type:
                follows.last = token
            else:
                pieces.append(Piece(token, token, "", UNTAGGED_CONFIDENCE))
    return pieces


def _follows_ordinal(sentence: Sentence, token: int) -> bool:
    """`9th Circuit`."""
    numbered = token > 0 and _ORDINAL.fullmatch(sentence.words[token - 1]) is not None
    return numbered and sentence.entities[token].endswith("organization") and is_common(sentence.words[token])


def _opens_name(sentence: Sentence, token: int) -> bool:
    """An unknown word before a surname is a given name, whatever part of speech the parser guesses."""
    before_person = sentence.entities[token + 1 : token + 2] == ["B-person"]
    return (
        before_person
        and sentence.tags[token] in ("JJ", "NN", "FW")
        and not is_common(sentence.words[token])
        and not is_place_word(sentence.words[token])
    )


def _is_given(sentence: Sentence, month: int) -> bool:
    """`April Ryan`, but not `in April Ryan said`."""
    before_person = sentence.entities[month + 1 : month + 3] in (["B-person"], ["B-person", "O"])
    dated = month > 0 and (
        sentence.tags[month - 1] in ("IN", "CD") or sentence.lemmas[month - 1] in ("last", "this")
    )
    return before_person and not dated and is_given_name(sentence.words[month])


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
    for token in range(first + 1, piece.last + 1):
        if first < token and is_after_gap(sentence, token):
            yield from _trimmed(sentence, Piece(first, token - 1, piece.type, piece.confidence))
            first = token
        if token in (first, piece.last):
            continue
        word = sentence.words[token]
        left, right = sentence.spelled(first, token - 1), sentence.words[token + 1]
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


def is_after_gap(sentence: Sentence, token: int) -> bool:
    """Two spaces within a line are all that is left of the break after a caption or a heading."""
    gap = sentence.text[sentence.ends[token - 1] : sentence.offsets[token]]
    return len(gap) > 1 and "\n" not in gap


def _is_cut_at_hyphen(left: str, right: str, whole: str, kind: str) -> bool:
    if left.islower():
        return left not in PARTICLES
    if right.islower():
        return kind != "person" and len(left) > 1 and len(right) > 2 and is_common(right)
    if kind == "person" or is_place_word(whole) or right in ("American", "Americans"):
        return False
    return any(
        is_region(side) or demonym_place(side) or (side.isupper() and is_place_word(side))
        for side in (left, right)
    )


def _trimmed(sentence: Sentence, piece: Piece) -> Iterator[Piece]:
    """Without the marks and small words at its ends. A link such as `of` is left for `joined_type` to find."""
    words = sentence.words

    def is_edge(token: int) -> bool:
        word = words[token]
        if word.islower() and word[0].isalpha():
            if piece.type == "person" and token > piece.first + 1 and words[token - 1] == "-":
                return word in ("led", "backed", "owned", "style", "era", "like")  # unlike "Ki-moon"
            personal = word in PARTICLES and token < piece.last + (piece.type == "person")
            return not personal and (word in LINKS or word in ("a", "an", "'s", "’s") or is_common(word))
        return not any(map(str.isalnum, word))

    first, last = piece.first, piece.last
    while first <= last and (
        is_edge(first)
        or (words[first] in ("The", "A", "An") and words[first + 1 : first + 2] not in (["-"], ["&"]))
    ):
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
        elif (
            after
            and not after.type
            and words[piece.last] in _BEFORE_TITLES
            and words[after.first].lower() in BEFORE_NAMES
        ):
            piece.last -= 1  # "UN High" in "UN High Commissioner"
        if piece.first > 1 and " ".join(lemmas[piece.first - 2 : piece.first + 1]) in OFFICES:
            piece.first += 1
        if piece.first < piece.last and lemmas[piece.last : piece.last + 2] == ["press", "secretary"]:
            piece.last -= 1
        yield from _trimmed(sentence, piece)


def _is_title_here(sentence: Sentence, token: int, piece: Piece) -> bool:
    word = sentence.words[token].lower()
    if piece.type:
        if any(_is_plain_given_name(given) for given in sentence.words[piece.first : token]):
            return False  # Martin Luther King Jr.
        return word in BEFORE_NAMES or (token == piece.first < piece.last and _is_calling(sentence, piece))
    last = sentence.words[piece.last].lower()
    if last in INSTITUTIONS or last in TRADES or is_place_word(sentence.words[token]):
        return False  # Justice Department, General Motors
    if token == piece.last > piece.first and _is_plain_given_name(sentence.words[token - 1]):
        return False  # John Smith
    return is_title(word)


def _is_plain_given_name(word: str) -> bool:
    """The lists have `General` and `Major` too."""
    return is_given_name(word) and word.lower() not in BEFORE_NAMES


def _is_calling(sentence: Sentence, person: Piece) -> bool:
    """Whether the first word of a tagged name only says what the person is: `Midfielder Tom Ray`, `TD Ann Lee`."""
    first, second = sentence.words[person.first : person.first + 2]
    if is_given_name(first) or len(first) < 2 or second == "-":
        return False
    full_without = person.last - person.first > 1 and is_given_name(second)
    if first.isupper():
        return full_without and "." not in first and not second.isupper()
    if len(first) > 6 and is_title(first.lower()):
        return True
    return len(first) > 3 and is_common(first) and full_without
