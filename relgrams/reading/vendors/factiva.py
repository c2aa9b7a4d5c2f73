"""Factiva.

An article ends with "Document" and its accession number. With indexing, each field has a code: HD is the
headline. Without, the fields stand in a fixed order around the count of words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from relgrams.reading.dates import is_date
from relgrams.reading.drafts import Draft
from relgrams.reading.lines import blocks, one_line, unwrapped
from relgrams.reading.vendors.layout import (
    Layout,
    article,
    cut_short,
    is_copyright,
    pieces,
    unknown,
    whole_line,
)

_END = whole_line(
    r"(?:AN\s+)?(?:Do[ck]umento?|Документ|文件|文档|文書|문서)\s+(?=\w*(?:19|20)\d{6})(?P<number>[A-Za-z0-9]{18,30})"
)
_CODE = re.compile(
    r"\s*(CLM|SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|CO|IN|NS|RE|IPC|IPD|PUB|AN|ART|CX|DE|FDS)"
    r"(?:$|(\t|\s\s)\s*|\s)"
)
# Within the text, "IN " may begin a sentence. As a code it stands apart, or before "i351 : Motor Vehicles".
_CODE_IN_TEXT = re.compile(r"\s*(?:(?:TD|PUB|IP[CD]) |[A-Z]{2} \w+ : )")
_WORD_COUNT = re.compile(r"\d[\d,. ]* ?(?:words?|Wörter|mots|palabras|parole|palavras|слов\w*|字|語|단어)")
_TIME = re.compile(r"\d\d?:\d\d.{0,12}")
_ENGLISH = re.compile(
    r"English|Englisch|Anglais|Inglés|Inglese|Inglês|Английский|英文|英语|英語|영어", re.IGNORECASE
)
_NOTICE = re.compile(
    r".{0,100}\b(?:19|20)\d\d\b.{0,30}|.*(?:©|\(c\)|copyright|rights reserved|(?:distributed|provided) by).*",
    re.I,
)
_FURNITURE = re.compile(
    r"(?:Dow Jones ?)?(?:Factiva)?|.{0,40}© \d{4} Factiva.*|Page \d+ of \d+|.*\.{5,} ?\d+"
)
# The source's owner may close the text, as in "Reuters Limited" or "Herald Digital (Full Text)".
_OWNER = re.compile(r"(?:(?:[A-Z(]\S*|&|of|and) ){1,8}(?:[A-Z(][\w)]*|plc|(?:Ltd|Inc|Co|Corp)\.)")
_BY = re.compile(r"(?:By|BY|by|From) (?=[A-Z])")
_NAME = r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){1,2}"
_NAMES = re.compile(rf"{_NAME}(?:(?:, | and ){_NAME})*(?:(?:,| in) .*)?")
HEADING_LINES = 10
"""So many lines at most stand between the date and the text."""


def html_label(attributes: Mapping[str, str]) -> str:
    """The code for a field that a saved page marks by its style alone."""
    style = attributes.get("class", "")
    if attributes.get("id") == "hd" or re.fullmatch(r"[a-z]{2,4}Headline", style):
        return "HD\t"
    return "BY\t" if style == "author" else ""


def urn(accession_number: str | None) -> str | None:
    return accession_number and f"urn:factiva:{accession_number}"


def _articles(lines: Iterator[str]) -> Iterator[Draft]:
    for held, end in pieces(lines, _END):
        held = [line for line in held if not (line and _FURNITURE.fullmatch(line.strip()))]
        codes = {found[1] for line in held if (found := _CODE.match(line))}
        if end:
            read = _with_codes if {"PD", "SN"} <= codes else _without_codes
            yield read(held, urn(end["number"]))
        elif "PD" in codes or any(_WORD_COUNT.fullmatch(one_line(line)) for line in held):
            yield cut_short()


def _with_codes(lines: list[str], source_id: str | None) -> Draft:
    fields: dict[str, list[str]] = defaultdict(list)
    code = ""
    for line in lines:
        found = _CODE.match(line)
        apart = found and (found[2] or found.end() == len(line))
        if found and (apart or code not in ("LP", "TD") or _CODE_IN_TEXT.match(line)):
            code, line = found[1], line[found.end() :]
        fields[code].append(line)
    title, date, publisher, byline, section = (
        one_line(" ".join(fields[code])) for code in ("HD", "PD", "SN", "BY", "SE")
    )
    text = unwrapped(blocks([*fields["LP"], "", *fields["TD"]]))
    return article(
        text, source_id, title=title, date=date, publisher=publisher, byline=byline, section=section
    )


def _without_codes(lines: list[str], source_id: str | None) -> Draft:
    places = [at for at, line in enumerate(lines) if line]
    filled = [one_line(lines[at]) for at in places]
    count = next((at for at, line in enumerate(filled[:-2]) if _WORD_COUNT.fullmatch(line)), None)
    dated = (
        count + 1
        if count is not None
        else next((at for at, line in enumerate(filled[:6]) if is_date(line)), None)
    )
    if dated is None:
        return unknown("Factiva", "count of words and no date")
    under = filled[dated + 1 : dated + 1 + HEADING_LINES]
    start = dated + 1 + _length_of_heading(under)
    text = unwrapped(blocks(lines[places[start] :])) if start < len(places) else []
    return article(
        text[:-1] if text[1:] and _OWNER.fullmatch(text[-1]) else text,
        source_id,
        date=filled[dated],
        publisher=next((line for line in under if not _TIME.fullmatch(line)), None),
        **_above_the_count([lines[at].strip() for at in places[: dated if count is None else count]][-5:]),
    )


def _length_of_heading(lines: list[str]) -> int:
    """Under the date: perhaps a time, the source and its code, perhaps edition and page, language, copyright."""
    language = next((at for at, line in enumerate(lines) if _ENGLISH.fullmatch(line)), None)
    if language is not None:
        end = language + 1 + any(map(_NOTICE.fullmatch, lines[language + 1 : language + 2]))
    else:
        end = next((at + 1 for at, line in enumerate(lines) if is_copyright(line)), 2)
    return end


def _above_the_count(lines: list[str]) -> dict[str, str | None]:
    """Perhaps a section, then the headline, then perhaps a byline and a credit."""
    if not lines:
        return {}
    below_first = range(1, len(lines))
    headline = next((at for at, line in enumerate(lines) if line.startswith("HD\t")), None)
    signed = next((at for at in below_first if lines[at].startswith("BY\t") or _BY.match(lines[at])), None)
    if headline is None and signed is not None:
        headline = signed - 1
    elif headline is None:
        # A section is shorter than a headline, and a byline is only names.
        candidates = [0, *(at for at in below_first if not _NAMES.fullmatch(lines[at]))]
        headline = max(candidates, key=lambda at: len(lines[at]))
        signed = headline + 1 if headline + 1 in below_first else None
    return {
        "section": lines[headline - 1] if headline else None,
        "title": lines[headline].removeprefix("HD\t"),
        "byline": None if signed is None else lines[signed].removeprefix("BY\t"),
    }


LAYOUTS = (Layout((_END,), _articles),)
