"""Datelines: the place, date and agency that open a report, as in `DUBAI, March 3 (Reuters) -`."""

import re
from collections.abc import Iterator, Sequence

from relgrams.annotation.labels import Entity
from relgrams.english.spellings import spellings

REACH = 600
"""A dateline starts within this many characters of the text's start, after any headline and byline."""

_MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
_WEEKDAY = r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_DAY = rf"(?:{_MONTH} \d\d?(?:,? \d{{4}})?|\d\d? {_MONTH}(?:,? \d{{2,4}})?)"
_DATE = rf"(?:{_WEEKDAY}(?:,? {_DAY})?|{_DAY})"
_LINK = r"(?:de|del|da|do|la|es|al|el|of|on|upon|and|the|am)"
_WORD = rf"(?!{_DATE})(?:(?:al|el)-)?[A-ZÀ-Þ](?:[^\W\d_]|[.'’]|-(?=[^\W\d_]))*+"
_PLACE = rf"{_WORD}(?: (?:{_LINK} )?{_WORD}){{0,3}}"
_DASH = r"(?:-{2,3}|[—–―]|[-_•|](?=\s)|(?<=[\s)])-)"
_DATELINE = re.compile(
    rf"""(?P<places>{_PLACE}(?:(?:,\ |\ ?/\ ?){_PLACE}){{0,3}})??
    (?P<date>,?\ \(?{_DATE}\)?\.?)?
    (?P<agency>,?\ ?(?:--)?(?:\([A-Z][^()\n]{{1,30}}\)|(?<=\ )/[A-Z][\w -]{{1,30}}/\.?))?
    (?P<mark>\ ?{_DASH}|:)?
    (?:(?<=[^\w\s])|(?<=_))\s*+(?=[\["“‘'$]*(?:[A-ZÀ-Þ\d]|[a-z]+[A-Z]))""".replace("\n    ", "")
)
_SENTENCE_END = re.compile(r"(?<=[.!?\"”])\s+|\n\s*")
_AGENCY = re.compile(
    r"(?i)\b(?:AP|AFP|UPI|CNN\w*|dpa|EFE|ANSA|TASS|PTI|IANS|ANI|CP|AAP|NPR|CBS\w*|Reuters?|Xinhua|Bloomberg|Kyodo|Yonhap"
    r"|Sputnik|Interfax|\w*wire|news|press)\b"
)
_NO_PLACES = re.compile(
    r"(?i)\b(?:note|updated?|exclusive|breaking|video|analysis|opinion|correction|watch|live|photos?|report|read"
    r"|editorial|review|source|related|alert|urgent|warning|attention|published|by|summary|poll|factbox|interview)\b"
)


def find_dateline(text: str) -> tuple[int, int] | None:
    """The start and end of the text's dateline."""
    first = len(text) - len(text.lstrip())
    for start in (first, *(end.end() for end in _SENTENCE_END.finditer(text, first, REACH))):
        match = _DATELINE.match(text, start)
        opens_line = start == first or text[:start].rstrip(" \t").endswith("\n")
        if match and _is_dateline(match, opens_line=opens_line):
            return start, start + len(match[0].rstrip())
    return None


def _is_dateline(match: re.Match[str], *, opens_line: bool) -> bool:
    """The less of a dateline's form there is, the more its words must look like a place."""
    places, date, agency, mark = (part or "" for part in match.group("places", "date", "agency", "mark"))
    city = re.split("[,/]", places)[0].strip()
    if _NO_PLACES.search(city):
        return False
    if _AGENCY.search(agency) and (mark or (opens_line and not _AGENCY.search(places))):
        return True
    if not city or not mark:
        return False
    following = match.string[match.end() : match.end() + 200].partition("\n")[0]
    in_capitals = city.removeprefix("Mc").isupper() and len(city) > 3
    if (date or agency) and (in_capitals or (opens_line and date)):
        return True
    if mark == ":":
        return opens_line and in_capitals and _names_place(places)
    # `Paris - Europe's busiest city - has voted` opens with its subject.
    aside = mark.strip() in re.split(r"[.!?] ", following)[0].split()
    if in_capitals and not following.isupper():
        return not aside or places != city or _names_place(places)
    return opens_line and not aside and not agency and _names_place(places)


def _names_place(places: str) -> bool:
    """Whether the dictionary has one of them as a place."""
    return any(part.strip().lower() in spellings().places for part in re.split("[,/]", places))


def in_ordinary_case(dateline: str) -> str:
    """`RIO DE JANEIRO (AP)` as `Rio de Janeiro (AP)`."""
    places = re.split(r"\(| /\w+/", dateline)[0]
    cased = re.sub(r"[^\W\d_]{2,}", _in_ordinary_case, places)
    return cased + dateline[len(places) :] if len(cased) == len(places) else dateline


def _in_ordinary_case(match: re.Match[str]) -> str:
    word, before = match[0], match.string[: match.start()]
    if not word.removeprefix("Mc").isupper() or (before.endswith(", ") and word in ("UAE", "USA", "DRC")):
        return word
    if before[-2:-1].isalpha() and before[-1] in " -" and re.fullmatch(_LINK, word.lower()):
        return word.lower()
    if len(word) == 2 and before.endswith(", ") and word != "EL":
        return word  # a postal code
    return "Mc" + word[2:].title() if word[:2].upper() == "MC" else word.title()


def dateline_names(words: Sequence[str]) -> Iterator[Entity]:
    """The places and the agency among a dateline's tokens."""
    start = None
    kind = "place"
    for n, word in enumerate([*words, ""]):
        inner = start is not None and n + 1 < len(words) and words[n + 1][0].isalpha()
        if any(map(str.isupper, word)) or (inner and (word in ("-", ".", "'s") or word.islower())):
            if start is None:
                start, kind = n, "organization" if _AGENCY.fullmatch(word) or "(" in words[:n] else kind
        elif start is not None:
            if not re.fullmatch(f"{_MONTH}|{_WEEKDAY}", words[n - 1]):
                yield Entity(start, n, kind, 1.0)
            elif n - start > 1:
                yield Entity(start, n - 1, kind, 1.0)
            start = None
