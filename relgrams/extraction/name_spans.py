"""Where each name of a sentence starts and ends.

A tagger often starts anew in the midst of a name (`White`, `House`), takes in a title or a suffix (`Sen. Ann Lee`,
`US-backed`), or stops short (`Port Authority of`). So its spans are only pieces. Each is trimmed, neighbours that
make one noun phrase are joined, and what is still no whole name is dropped.
"""

import re
from itertools import pairwise

from relgrams.english.folding import LEGAL_FORMS
from relgrams.english.lexicon import DATES
from relgrams.english.names import is_given_name
from relgrams.english.nouns import is_region
from relgrams.english.proper import LINKS, is_common, is_place_word, is_shouted
from relgrams.english.titles import BEFORE_NAMES
from relgrams.english.words import word_set
from relgrams.extraction.name_joins import MODIFIERS, all_common, is_portfolio, joined_type
from relgrams.extraction.name_pieces import UNTAGGED_CONFIDENCE, Piece, find_pieces
from relgrams.extraction.sentence import Sentence

LONGEST_NAME = 12
"""In tokens. A longer run of capitals is a headline or a list."""
_SURNAMES_TOO = word_set("king pope bishop major prince lord judge justice")
_GARBLED = re.compile(
    r"[\ufffd@#|<>=_*:\\\"“”()\[\]]|[-$]$|^[DRI]-[A-Z][\w.]*\.$|-\s|\w[?,;]\w|[,.)]-|\s[-/]\s|/\w*/|^\W|\.(?:com|org)/"
)


def find_spans(sentence: Sentence) -> list[Piece]:
    """The sentence's whole names, in order."""
    spans: list[Piece] = []
    for piece in find_pieces(sentence):
        if spans and (kind := joined_type(sentence, spans[-1], piece)) is not None:
            scores = [each.confidence for each in (spans[-1], piece) if each.type] or [UNTAGGED_CONFIDENCE]
            spans[-1] = Piece(spans[-1].first, piece.last, kind, min(scores))
        else:
            spans.append(piece)
    for span, after in zip(spans, [*spans[1:], None], strict=False):
        span.last = _end_of_name(sentence, span)
        span.first -= 2 * _is_anti(sentence, span)
        span.last += _is_numbered(sentence, span) and not (after and after.first == span.last + 1)
    return [span for span in _with_titles_of_works(sentence, spans) if _is_whole(sentence, span)]


def _end_of_name(sentence: Sentence, span: Piece) -> int:
    """Web pages run a name into a link or a card about its bearer: `Ann Lee MORE`, `Ann Lee Ann Marie LeeSenate`."""
    words = sentence.words[span.first : span.last + 1]
    if len(words) > 1 and is_shouted(words[-1]) and not words[-2].isupper():
        return span.last - 1
    if span.type == "person" or (is_given_name(words[0]) and LINKS.isdisjoint(words)):
        for later in range(2, len(words)):
            if words[later] == words[0] and len(words[0]) > 2:
                return span.first + later - 1
            for earlier in range(later):
                if len(words[earlier]) > 3 and re.match(
                    re.escape(words[earlier]) + "(?![a-z])", words[later]
                ):
                    return span.first + earlier
    return span.last


def _is_anti(sentence: Sentence, span: Piece) -> bool:
    """`anti-Semitism` is not about `Semitism`, as `anti-Trump` is about `Trump`."""
    prefix = [word.lower() for word in sentence.words[max(span.first - 2, 0) : span.first]]
    lower = sentence.words[span.first - 2].islower() if prefix == ["anti", "-"] else False
    return (
        lower
        and sentence.entities[span.first - 2] in ("O", "B-other")
        and sentence.words[span.first].endswith(("ism", "itic"))
    )


def _is_numbered(sentence: Sentence, span: Piece) -> bool:
    """`Highway 93`, `Article 50`."""
    number = span.last + 1
    if (
        span.type in ("person", "")
        or number == len(sentence.words)
        or not is_common(sentence.words[span.last])
    ):
        return False
    word = sentence.words[number]
    return (
        word.isdigit()
        and len(word) < 4
        and (sentence.heads[number], sentence.deps[number]) == (span.last, "nummod")
    )


def _with_titles_of_works(sentence: Sentence, spans: list[Piece]) -> list[Piece]:
    """A few capitalized words in quotation marks are one name, whatever is tagged in them."""
    words = sentence.words
    marks = [token for token, word in enumerate(words) if word in ('"', "“", "”")] if spans else []
    for opening, closing in pairwise(marks):
        first, last = opening + 1, closing - 1 - (words[closing - 1] in ",.")
        inside = [span for span in spans if first <= span.first and span.last <= last]
        if not inside or (inside[0].first <= first + (words[first] == "The") and inside[0].last == last):
            continue
        glued = (
            sentence.offsets[first] == sentence.ends[opening]
            and sentence.offsets[closing] == sentence.ends[closing - 1]
        )
        small = (word.istitle() or word in LINKS or word in ("a", "'s") for word in words[first : last + 1])
        if (
            glued
            and all(small)
            and words[last].istitle()
            and words[first].istitle()
            and words[inside[-1].first - 1].lower() not in BEFORE_NAMES
        ):
            work = Piece(first, last, "other", min(span.confidence for span in inside))
            spans = sorted(
                [*(span for span in spans if span not in inside), work], key=lambda span: span.first
            )
    return spans


def missed_spans(sentence: Sentence, spans: list[Piece], known: set[str]) -> list[Piece]:
    """The proper nouns outside `spans` that the article has elsewhere as a name or a surname, common words or not."""
    if known.isdisjoint(sentence.words):
        return []
    taken = {token for span in spans for token in range(span.first - 1, span.last + 2)}
    pieces = [
        Piece(token, token, "", UNTAGGED_CONFIDENCE)
        for token, word in enumerate(sentence.words)
        if word in known and token not in taken and _stands_as_name(sentence, token)
    ]
    return [piece for piece in pieces if not _is_in_a_word(sentence, piece)]


def _stands_as_name(sentence: Sentence, token: int) -> bool:
    """`May` and `Sessions` are people where they do or say something."""
    word, dep = sentence.words[token].lower(), sentence.deps[token]
    says = sentence.lemmas[token + 1 : token + 2] in (["say"], ["tell"], ["add"])
    if word in DATES:
        return says or (dep == "nsubj" and sentence.tags[token] == "NNP" and not sentence.kids[token])
    return says or (
        dep not in MODIFIERS and (sentence.tags[token] in ("NNP", "NNPS") or (token > 0 and dep == "nsubj"))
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
        if word.rstrip(".") in LEGAL_FORMS - {"sa"} or (
            word.rstrip(".")[:-1] in BEFORE_NAMES
            and word.rstrip(".")[-1] == "s"
            and word[:-1] not in _SURNAMES_TOO
        ):
            return False
        if text[:2] in ("D-", "R-") and is_region(text[2:]):  # a senator's party and state
            return False
        if word in BEFORE_NAMES:
            return word in _SURNAMES_TOO and span.type == "person" and before != "DT"
        if (word in DATES and span.type != "person") or (
            sentence.tags[span.first] == "PRP" and not text.isupper()
        ):
            return False
    if span.type == "person":
        if _is_list_of_people(words[span.first : span.last + 1]):
            return False
        # Of "Kim Jong-nam", half is no name.
        rest = re.match(r"-([a-z]+)", sentence.text[sentence.ends[span.last] :])
        return not rest or is_common(rest[1])
    if not span.type:
        return not all_common(sentence, span) or (span.first < span.last and not is_portfolio(sentence, span))
    return is_place_word(text) or not is_portfolio(sentence, span)


def _is_list_of_people(words: list[str]) -> bool:
    """`Ann Quill Tom Voss`, from a table or a menu. In one person's name, no given name follows a surname."""
    given = [is_given_name(word) for word in words if word.istitle() and "." not in word]
    return any(given[at : at + 4] == [True, False, True, False] for at in range(len(given)))


def _is_in_a_word(sentence: Sentence, span: Piece) -> bool:
    """Whether letters, or a character that was lost in decoding, run on from either end."""
    start, end = sentence.offsets[span.first], sentence.ends[span.last]
    return any(
        mark in "\ufffd@#" or mark.isalpha()
        for mark in sentence.text[max(start - 1, 0) : start] + sentence.text[end : end + 1]
        if sentence.text[end - 1] != "." or mark == "\ufffd"
    )
