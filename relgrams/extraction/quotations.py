"""Where the quotations of a text start and end. One may run over sentences and paragraphs."""

from collections.abc import Iterator
from typing import NamedTuple

from relgrams.extraction.sentence import Sentence, Span

LONGEST_SILENCE = 12
"""In sentences. An opening mark that no other mark follows by then is taken for a stray one."""

_OPENING = frozenset({"“", "``", "„", "«"})
_CLOSING = frozenset({"”", "»"})
_STRAIGHT = frozenset({'"', "''"})
_SINGLE = frozenset({"‘", "’", "'", "`"})
_MARKS = _OPENING | _CLOSING | _STRAIGHT | _SINGLE
_STOPS = frozenset(",.?!")


class TokenAt(NamedTuple):
    """A token, by the index of its sentence in the text and its own in that sentence."""

    sentence: int
    token: int


class Quotation(NamedTuple):
    """The first and last of the quoted tokens."""

    first: TokenAt
    last: TokenAt

    def stretches(self, sentences: list[Sentence]) -> Iterator[tuple[int, Span]]:
        """The index of each sentence that it touches, with the tokens that it covers there."""
        for index in range(self.first.sentence, self.last.sentence + 1):
            first = self.first.token if index == self.first.sentence else 0
            last = self.last.token if index == self.last.sentence else len(sentences[index].words) - 1
            yield index, (first, last)


def find_quotations(sentences: list[Sentence]) -> Iterator[Quotation]:
    """Whatever stands between quotation marks, in order. Single marks count only outside double ones."""
    opened: TokenAt | None = None
    single, last_seen = False, 0
    for mark in _marks(sentences):
        sentence = sentences[mark.sentence]
        if mark.sentence - last_seen > LONGEST_SILENCE:
            opened = None
        is_single = _spelling(sentence, mark.token) in _SINGLE
        if opened and is_single and not single:
            continue
        opens = _opens(sentence, mark.token, inside=opened is not None and not single)
        if opens is None or (opened and single and not is_single and opened.token == 0):
            continue
        last_seen = mark.sentence
        if opens:
            # A quotation of several paragraphs opens each, and closes only the last.
            if opened is None or not opens_sentence(sentence, mark.token + 1) or single != is_single:
                opened, single = mark, is_single
        elif opened and single == is_single:
            first, last = _step(sentences, opened, 1), _step(sentences, mark, -1)
            if first <= last:
                yield Quotation(first, last)
            opened = None


def opens_sentence(sentence: Sentence, token: int) -> bool:
    """Whether nothing but quotation marks comes before `token`."""
    return _MARKS.issuperset(sentence.words[:token])


def ends_sentence(sentence: Sentence, token: int) -> bool:
    """Whether no word comes after `token`."""
    return not any(word[0].isalnum() for word in sentence.words[token + 1 :])


def quoted_tokens(sentences: list[Sentence], quotations: list[Quotation]) -> list[set[int]]:
    """For each sentence, its tokens that lie in a quotation."""
    quoted: list[set[int]] = [set() for _ in sentences]
    for quotation in quotations:
        for index, (first, last) in quotation.stretches(sentences):
            quoted[index].update(range(first, last + 1))
    return quoted


def _marks(sentences: list[Sentence]) -> Iterator[TokenAt]:
    for index, sentence in enumerate(sentences):
        if not _MARKS.isdisjoint(sentence.words):
            for token, word in enumerate(sentence.words):
                if word in _MARKS and sentence.words[token : token + 2] != ["`", "`"]:
                    yield TokenAt(index, token)


def _spelling(sentence: Sentence, token: int) -> str:
    """The tokenizer splits the two grave accents that open a wire's quotations."""
    return "``" if token and sentence.words[token - 1 : token + 1] == ["`", "`"] else sentence.words[token]


def _opens(sentence: Sentence, token: int, *, inside: bool) -> bool | None:
    """Whether a mark opens or closes; None for an apostrophe."""
    word, start = _spelling(sentence, token), sentence.offsets[token]
    if word in _OPENING or word in _CLOSING:
        return word in _OPENING
    before, after = sentence.text[max(start - 1, 0) : start], sentence.text[start + len(word) :][:1]
    if word in _SINGLE:
        if not before.strip() and (after.isalpha() or word == "‘") and word != "’":
            return True
        return None if after.isalnum() or (before == "s" and after == " ") or not before.strip() else False
    if not before.strip() and after.strip() and after not in _STOPS:
        # Text that was once cut into tokens has `"A, "Lee said`.
        tagged = sentence.lemma(token - 1) == "," and "said" in sentence.words[token + 1 : token + 5]
        return not (inside and tagged)
    if before.strip() and (not after.strip() or (after in _STOPS and not inside and before.isalnum())):
        return False
    return not inside and word != "''"


def _step(sentences: list[Sentence], place: TokenAt, step: int) -> TokenAt:
    """The token after or before `place`, which may lie in the neighbouring sentence."""
    token = place.token + step
    if 0 <= token < len(sentences[place.sentence].words):
        return TokenAt(place.sentence, token)
    index = place.sentence + step
    return TokenAt(index, 0 if step > 0 else len(sentences[index].words) - 1)


def written_out(sentences: list[Sentence], quotation: Quotation) -> tuple[int, int, str]:
    """Where a quotation starts and ends in the document, and its text.

    Parses do not keep the space between sentences: it is given as line breaks before a new paragraph's mark.
    """
    start, end, text = -1, 0, ""
    for index, (first, last) in quotation.stretches(sentences):
        sentence = sentences[index]
        left, right = sentence.offsets[first], sentence.points((last, last))[1]
        if start < 0:
            start = sentence.start + left
        else:
            text += ("\n" if sentence.words[0] in _MARKS else " ") * (sentence.start + left - end)
        text += sentence.text[left:right]
        end = sentence.start + right
    return start, end, text
