"""Whether two neighbouring pieces are one name: `White` and `House`, but not `Pakistani` and `Taliban`."""

from relgrams.english.folding import LEGAL_FORMS, is_acronym
from relgrams.english.names import GENERATIONS, PARTICLES, is_given_name
from relgrams.english.nouns import class_of, is_region, nouns
from relgrams.english.proper import (
    GOVERNING,
    INSTITUTIONS,
    LINKS,
    is_common,
    is_place_word,
    is_shouted,
    is_title,
)
from relgrams.english.titles import BEFORE_NAMES
from relgrams.english.words import word_set
from relgrams.extraction.name_pieces import Piece, is_after_gap
from relgrams.extraction.sentence import Sentence

MODIFIERS = word_set("compound amod nmod nummod npadvmod")
TYPE_OF_CLASS = {"organization": "organization", "place": "place", "building": "place"}
_AFTER_PEOPLE = word_set("administration government campaign cabinet presidency")
_WITH_PORTFOLIOS = word_set("minister secretary adviser advisor commissioner correspondent editor")
_OWNERS = word_set("People Women Men Children Workers King Queen")
_IN_PLACE_NAMES = word_set("a de el en es la le on sur upon")


def joined_type(sentence: Sentence, left: Piece, right: Piece) -> str | None:
    """The type of the one name that two pieces make; None if they are two names."""
    words = sentence.words
    between = words[left.last + 1 : right.first]
    if not between and _is_given_and_surname(sentence, left, right):
        return "person"
    if is_after_gap(sentence, right.first):
        return None
    if words[left.last] in LINKS or words[left.last] in PARTICLES:
        return (left.type or right.type) if between in ([], ["the"]) else None
    if between in (["v."], ["v"]):
        return "other"  # a court case
    if between in (["of"], ["of", "the"], ["for"]):
        return left.type if _takes_complement(sentence, left, right, between[0]) else None
    if between in (["and"], ["and", "the"]):
        return left.type if _ends_in_two_places(sentence, left, right) else None
    if between in (["'s"], ["’s"]):  # "St Patrick's Day", "People's Daily"
        feast = words[right.first] in ("Day", "Eve")
        founder = (
            left.type == "organization" and _is_one_word(left, right) and is_given_name(words[left.last])
        )
        plain = all_common(sentence, right) and (
            founder or (all_common(sentence, left) and words[left.last] in _OWNERS)
        )
        return "other" if feast else (right.type or left.type) if plain else None
    if len(between) == 3 and between[::2] == ["-", "-"] and between[1] in _IN_PLACE_NAMES:
        return left.type or right.type
    if between in (["-"], ["&"]):
        ends = (sentence.spelled(left.first, left.last), sentence.spelled(right.first, right.last))
        one_word = sentence.offsets[right.first] - sentence.offsets[left.last + 1] == 1
        same = left.type == right.type or "" in (left.type, right.type)
        joined = (
            same
            and (one_word or (between == ["&"] and _is_one_word(left, right)))
            and not any(map(is_place_word, ends))
        )
        return (left.type or right.type) if joined else None
    if between == [","] and words[right.first] in ("Jr", "Jr.", "Sr", "Sr.") and right.first == right.last:
        return left.type
    if between:
        personal = left.type == "person" and right.type in ("person", "")
        return "person" if personal and between in (["de"], ["bin"], ["van"], ["von"]) else None
    if words[right.first].lower().rstrip(".") in GENERATIONS and right.first == right.last:
        return left.type
    if not left.type and left.first == left.last and right.first == right.last and right.type == "person":
        return None if is_common(words[left.first]) or is_acronym(words[left.first]) else "person"
    if sentence.deps[left.last] not in MODIFIERS or sentence.heads[left.last] < left.first:
        return None
    return _compound_type(sentence, left, right)


def _is_given_and_surname(sentence: Sentence, left: Piece, right: Piece) -> bool:
    """Left apart, the surname could be taken for a better-known bearer's."""
    given, surname = sentence.words[left.first], sentence.words[right.first]
    personal = right.type == "person" and left.type in ("person", "") and given != surname
    return (
        personal
        and _is_one_word(left, right)
        and is_given_name(given)
        and sentence.deps[left.first] != "dative"
    )


def _is_one_word(*pieces: Piece) -> bool:
    return all(piece.first == piece.last for piece in pieces)


def _takes_complement(sentence: Sentence, left: Piece, right: Piece, link: str) -> bool:
    """`Bank of England` and `Institute for Peace` are one name, and `Airbus of France` is two."""
    if left.type not in ("organization", "place") or right.type == "person":
        return False
    if link == "for" and not all_common(sentence, right):
        return False
    plain = all(is_common(word) or word.endswith("ic") for word in sentence.words[left.first : left.last])
    return sentence.words[left.last].lower() in INSTITUTIONS and plain


def _ends_in_two_places(sentence: Sentence, left: Piece, right: Piece) -> bool:
    """`Trinidad and Tobago`, `Port Authority of New York and New Jersey`."""
    owner = sentence.spelled(left.first, left.last).partition(" of ")[2]
    if not is_region(owner):
        return right.type == "place" and is_place_word(sentence.spelled(left.first, right.last))
    abbreviated = "(" in sentence.words[right.last + 1 : right.last + 3] and right.type != "person"
    listed = right.type == "place" and left.first < sentence.heads[right.last] <= left.last
    region = (
        sentence.words[right.first - 1] == "the"
        and nouns().classes.get(sentence.words[right.first]) == "place"
    )
    return (
        abbreviated
        or (listed and left.type == "organization")
        or (region and not is_region(sentence.words[right.first]))
    )


def _compound_type(sentence: Sentence, left: Piece, right: Piece) -> str | None:
    """For two pieces side by side, of which the first modifies something after it."""
    words = sentence.words
    alone = left.first == left.last
    generic = all_common(sentence, right)
    if right.type == "person":
        if left.type == "person":
            again = words[right.first] in words[left.first : left.last + 1]
            return "person" if (alone or right.first == right.last) and not again else None
        return "person" if alone and not left.type and is_given_name(words[left.first]) else None
    if left.type == "person":
        if words[right.first].lower() in _AFTER_PEOPLE or is_acronym(words[right.first]):
            return None
        if right.first == right.last and alone and is_given_name(words[left.first]) and not right.type:
            return "person"
        if not generic:
            return "person" if right.first == right.last and not is_place_word(words[right.first]) else None
        if not alone and not right.type and class_of(words[right.last].lower()) == "other":
            return None
    elif not right.type and is_portfolio(sentence, right):
        return None
    elif not left.type:
        if (left.first == 0 and is_common(words[0])) or (is_place_word(words[right.first]) and not generic):
            return None
    elif _are_two(sentence, left, right, generic=generic):
        return None
    return right.type or TYPE_OF_CLASS.get(class_of(words[right.last].lower()), left.type)


def _are_two(sentence: Sentence, left: Piece, right: Piece, *, generic: bool) -> bool:
    """For two tagged pieces, neither a person. `generic` tells that the second is all common words."""
    text, noun = sentence.spelled(left.first, left.last), sentence.words[right.last].lower()
    if is_acronym(text) and is_shouted(sentence.words[right.first]):
        return False  # USA TODAY
    if is_acronym(sentence.words[right.first]) or is_place_word(sentence.words[right.first]):
        return True
    if right.type == "other" and _is_one_word(right) and is_title(noun.removesuffix("s")):
        return True  # a "Texas Democrat"
    if sentence.words[left.last].lower().rstrip(".") in LEGAL_FORMS and left.first < left.last:
        return noun.rstrip(".") not in LEGAL_FORMS
    if left.type == "other" and left.first == left.last and not is_place_word(text):
        # A "Republican Senate" is the Senate.
        return right.first == right.last and noun in GOVERNING and noun != "council"
    if generic or (is_place_word(text) and right.first < right.last and noun in INSTITUTIONS):
        return False
    # A place or a people starts no other name of its own accord: "Pakistani Taliban".
    ended = left.first < left.last and sentence.words[left.last].lower() in INSTITUTIONS
    return ended or is_place_word(text) or is_acronym(text)


def is_portfolio(sentence: Sentence, piece: Piece) -> bool:
    """`Foreign` in `Foreign Minister`."""
    words = [word.lower() for word in sentence.words[piece.first : piece.last + 2]]
    if len(words) <= piece.last - piece.first + 1 or words.pop() not in (
        _WITH_PORTFOLIOS if piece.type else BEFORE_NAMES
    ):
        return False
    is_body = not INSTITUTIONS.isdisjoint(words) or class_of(words[-1]) in TYPE_OF_CLASS
    return not is_body and all_common(sentence, piece)


def all_common(sentence: Sentence, piece: Piece) -> bool:
    words = sentence.words[piece.first : piece.last + 1]
    return all(
        not word[0].isalpha() or word in LINKS or (is_common(word) and not is_acronym(word)) for word in words
    )
