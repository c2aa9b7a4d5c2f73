"""How many or how much an argument is: `at least 26 people`, `dozens of homes`, `$38 million`."""

from typing import NamedTuple

from relgrams.english.lexicon import CURRENCIES
from relgrams.english.numbers import BOUNDS, PLURAL_SCALES, SHORT_SCALES, is_number, value_of
from relgrams.english.words import word_set
from relgrams.extraction.heads import content_head, is_time, of_object
from relgrams.extraction.sentence import Sentence, Span

_COLLECTIONS = word_set("group total band gang crowd series number")
_SEVERAL = 3


class Quantity(NamedTuple):
    value: float | None = None
    bound: str | None = None


NO_QUANTITY = Quantity()


def quantity_of(sentence: Sentence, noun: int) -> Quantity:
    """The count of the argument that `noun` heads or, if that is a unit or a number, its amount."""
    if noun < 0 or not (sentence.kids[noun] or sentence.tags[noun] == "CD"):
        return NO_QUANTITY
    if sentence.lemmas[noun] in _COLLECTIONS and (inner := of_object(sentence, noun)) > noun:
        noun = inner
    if is_number(sentence.words[noun].lower()):
        number = noun
    else:
        number = sentence.kid(noun, "nummod")
        if sentence.lemma(number - 1) == "from" and sentence.lemmas[number + 1 : number + 2] == ["to"]:
            number += 2 * (number + 2 < noun and is_number(sentence.lemmas[number + 2]))
        # "40% of voters" and "5 tonnes of cocaine" count no voters and no cocaine.
        if not 0 <= number < noun or content_head(sentence, noun) != noun:
            return NO_QUANTITY
    if sentence.lemma(number - 1) == "no" or _is_score(sentence, number):
        return NO_QUANTITY
    if number in sentence.name_at or is_time(sentence, number if number == noun else noun):
        return NO_QUANTITY
    # "The 2016 election", "a 30-year sentence".
    if number != noun and (
        sentence.tags[number + 1] == "HYPH" or (sentence.tags[noun] != "NNS" and is_time(sentence, number))
    ):
        return NO_QUANTITY
    return _read(sentence, _number_span(sentence, number))


def _is_score(sentence: Sentence, number: int) -> bool:
    """`A 2-0 win`."""
    words = sentence.words
    return (
        any(
            words[dash : dash + 1] == ["-"] and "".join(words[dash - 1 : dash + 2 : 2]).isdigit()
            for dash in (number - 1, number + 1)
        )
        and sentence.tags[sentence.heads[number]] == "NN"
    )


def _number_span(sentence: Sentence, token: int) -> Span:
    """All the words of the number that `token` is part of."""
    words = sentence.words

    def joins(left: int) -> bool:
        """Whether the word after `left` only links two parts: `twenty-six`, `tens of thousands`."""
        before, link, after = (word.lower() for word in words[left : left + 3])
        if link == "of":
            return before in PLURAL_SCALES and after in PLURAL_SCALES
        if link == "a":
            return before == "half"
        spelled = before.isalpha() and is_number(before) and is_number(after)
        return spelled and (link == "-" or (link == "and" and before == "hundred"))

    first = last = token
    while first and ((near := is_number(words[first - 1].lower())) or (first > 1 and joins(first - 2))):
        if near and words[first][0].isdigit():
            break  # "On May 5 26 people died"
        first -= 1 if near else 2
    while last + 1 < len(words):
        after = words[last + 1].lower()
        if after.isalpha() and is_number(after):
            last += 1
        elif last + 2 < len(words) and joins(last):
            last += 2
        else:
            break
    return first, last


def _read(sentence: Sentence, span: Span) -> Quantity:
    first, last = span
    words = [word.lower() for word in sentence.words[first : last + 1]]
    words = [word for word in words if word not in ("-", "of", "and", "a")]
    before = [word.lower() for word in sentence.words[max(first - 5, 0) : first]]
    money = bool(before) and before[-1] in CURRENCIES
    if money and (after := "".join(sentence.words[last + 1 : last + 2]).lower()) in SHORT_SCALES:
        words.append(after)
    if money or before[-1:] == ["a"]:
        before.pop()
    value = value_of(words, money=money)
    if value is None:
        return NO_QUANTITY
    if before[-1:] in (["several"], ["few"]) and value > 10:
        return Quantity(_SEVERAL * value, "about")
    if len(before) > 1 and before[-1] in ("to", "-", "–", "or") and is_number(before[-2]):
        return Quantity(value, "exactly" if before[-3:-2] == ["from"] and before[-1] == "to" else "at most")
    # In "a story about two men" and "clashed over two towns", the word is a preposition.
    preposition = (
        before[-1:] in (["about"], ["over"], ["under"], ["around"]) and sentence.deps[first - 1] == "prep"
    )
    for size in () if preposition else (3, 2, 1):
        if bound := BOUNDS.get(" ".join(before[-size:])):
            return Quantity(value, bound)
    return Quantity(value, "at least" if words[0] in PLURAL_SCALES else "exactly")
