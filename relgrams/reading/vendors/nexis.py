"""Nexis and Nexis Uni.

Nexis begins an article with "3 of 40 DOCUMENTS", then its publication, date and headline. Nexis Uni puts the
headline first, the word "Body" before the text, and "End of Document" last. Both have labelled fields above the
text and below it.
"""

import re
from collections.abc import Iterator, Sequence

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

_COUNTER = whole_line(
    r"(?:[A-Z]+ - )?\d+ (?:of|de|van|von|sur|di) \d+ (?i:DO[CK]UMENT[A-Z]{0,2})|Dokument \d+ von \d+"
)
_END = whole_line("End of Document|Ende des Dokuments|Fin du document")
_BODY = whole_line("Body")
LENGTH = whole_line(r"(?:LENGTH|Length):\s*[\d,.]+ \w+")

_LABEL = re.compile(r"([A-Z][A-Za-zÄÉ-]+(?: [A-Z][A-Za-z]+)?) ?:\s*")
_TRANSLATIONS = {
    "AUTOR": "BYLINE",
    "AUTEUR": "BYLINE",
    "RUBRIK": "SECTION",
    "RUBRIQUE": "SECTION",
    "LÄNGE": "LENGTH",
    "LONGUEUR": "LENGTH",
    "UPDATE": "LOAD-DATE",
    "DATE-CHARGEMENT": "LOAD-DATE",
    "SPRACHE": "LANGUAGE",
    "LANGUE": "LANGUAGE",
    "GRAFIK": "GRAPHIC",
}
_ABOVE = re.compile(
    "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|SERIES|TYPE|NAME|DISTRIBUTION|BODY"
)
_BELOW = re.compile(
    "URL|NOTES?|SUBJECT|ORGANIZATION|COMPANY|TICKER|INDUSTRY|PERSON|GEOGRAPHIC|COUNTRY|STATE|CITY|REGION|TYPE|"
    "CONTACT|SOURCE|CORRECTION(?:-DATE)?|DOCUMENT-TYPE|JOURNAL.CODE|LANGUAGE|PUB(?:LICATION)?-TYPE|ACC-NO"
)
# No article's own paragraph begins in these ways.
_TEXT_HAS_ENDED = re.compile(
    r"(?:LOAD-DATE|Load-Date|DATE-CHARGEMENT|GRAPHIC|GRAFIK|CORRECTION-DATE|Correction-Date|PUBLICATION-TYPE):|"
    r"(?:LANGUAGE|SPRACHE|LANGUE): *\S+(?: \S+){0,3}$|UPDATE: \d\d?\. \w+ \d{4}$|(?:Classification|Graphic)$"
)
_EDITION = re.compile(r".{0,50}\b(?:edition|ausgabe|final)\b.{0,25}|correction appended", re.IGNORECASE)
_PAGE = re.compile(r"(?:^|[;,] *)(?:Pg\.|Version:|S\. \d|Blz\.).*")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FURNITURE = re.compile(r"Link to (?:Image|PDF file)|Bookmark_\d+|(?:BODY|FULL TEXT):?|Page \d+ of \d+")
HEADING_BLOCKS = 10
"""The publication and the date stand within so many paragraphs of the article's edge."""


def _nexis(lines: Iterator[str]) -> Iterator[Draft]:
    had_fields_below = False
    for number, (held, counter) in enumerate(pieces(lines, _COUNTER)):
        paragraphs = blocks(held)
        flat = list(map(one_line, paragraphs))
        has_fields_below = any(map(_TEXT_HAS_ENDED.match, flat)) or any(map(is_copyright, flat[-1:]))
        # Before the first counter stands the cover page.
        if number == 0 and counter and not any(map(LENGTH.match, flat)):
            continue
        is_cut = not counter and (not paragraphs or (had_fields_below and not has_fields_below))
        yield cut_short() if is_cut else _nexis_article(paragraphs)
        had_fields_below = has_fields_below


def _nexis_article(paragraphs: list[str]) -> Draft:
    heading = list(map(one_line, paragraphs[:HEADING_BLOCKS]))
    labelled = next((at for at, line in enumerate(heading) if _is_above_in_capitals(line)), None)
    dated = _date_among(paragraphs, range(len(heading) if labelled is None else labelled))
    if dated is None and labelled is None:
        return unknown("Nexis", "date and no LENGTH")
    date, publisher = None, None
    if dated is not None:
        date, above_date = _date_line(paragraphs[dated])
        publisher = next(
            (line for line in [*above_date, *heading[:dated][::-1]] if not is_copyright(line)), None
        )
    first = 1 if dated is None else dated + 1
    start = first + 1 if labelled is None else labelled
    headlines = [line for line in heading[first:start] if not is_copyright(line)]
    if headlines and _EDITION.fullmatch(headlines[0]) and (headlines[1:] or _is_centred(paragraphs[first])):
        headlines = headlines[2 if headlines[0].endswith(";") and headlines[2:] else 1 :]
    # Some papers have labels of their own, but none puts its text above the length.
    length = next((at for at, line in enumerate(heading) if LENGTH.match(line)), 0)
    fields = {}
    while start < len(paragraphs) and (
        _is_above_in_capitals(line := one_line(paragraphs[start])) or start < length
    ):
        label, value = _field(line)
        if label == "BODY":
            paragraphs[start] = value or "BODY"
            break
        fields[label] = value
        start += 1
    title = fields.get("HEADLINE") or " ".join(headlines)
    return _draft(paragraphs[start:], fields, title=title, date=date, publisher=publisher)


def _nexis_uni(lines: Iterator[str]) -> Iterator[Draft]:
    for number, (held, end) in enumerate(pieces(lines, _END)):
        paragraphs = blocks(held)
        if end or number == 0:
            yield _uni_article(paragraphs)
        elif len(paragraphs) > 2:
            yield cut_short()


def _uni_article(paragraphs: list[str]) -> Draft:
    body = next((at for at, block in enumerate(paragraphs) if _BODY.search(block)), None)
    if body is None:
        return unknown("Nexis Uni", '"Body" line')
    # In plain text, a heading's lines need not have empty ones between them.
    above, below = _BODY.split(paragraphs[body], maxsplit=1)
    heading = [*paragraphs[:body], *filter(None, above.split("\n"))]
    heading = [one_line(line) for block in heading for line in _apart(block)]
    heading = [line for line in heading if not _FURNITURE.fullmatch(line)]
    fields = dict(_field(line) for line in heading if _is_above(line))
    notice = max((at for at, line in enumerate(heading) if LENGTH.match(line)), default=len(heading))
    dated = _date_among(heading, range(notice - 1, max(0, notice - HEADING_BLOCKS - 1), -1))
    if dated is None:
        return unknown("Nexis Uni", "date under its headline and publication")
    # A blog's name may follow its syndicator's. In a file's first article, the cover stands above the headline.
    title = heading[0 if dated == 3 else dated - 2] if dated > 1 else None
    text = [*blocks(below.split("\n")), *paragraphs[body + 1 :]]
    return _draft(text, fields, title=title, date=heading[dated], publisher=heading[dated - 1])


def _apart(block: str) -> list[str]:
    """A block's lines if it holds a date or fields. Any other is one headline, wrapped or in two parts."""
    lines = block.split("\n")
    return lines if any(_is_above(line.strip()) or is_date(line) for line in lines[1:]) else [block]


def _draft(paragraphs: list[str], labelled: dict[str, str], *, title: str | None, **fields: object) -> Draft:
    lines = [one_line(block) for block in paragraphs]
    end = next((at for at, line in enumerate(lines) if _TEXT_HAS_ENDED.match(line)), len(lines))
    while end > 1 and _BELOW.fullmatch(_field(lines[end - 1])[0]):
        end -= 1
    if "Notes" in lines[max(1, end - 4) : end]:
        end = lines.index("Notes", max(1, end - 4))
    start = lines.index("FULL TEXT") if lines[:1] == ["ABSTRACT"] and "FULL TEXT" in lines[:end] else 0
    labelled = dict(map(_field, lines[end:])) | labelled
    return article(
        [line for line in unwrapped(paragraphs[start:end]) if not _FURNITURE.fullmatch(line)],
        None,
        title=None if (title or "").lower().startswith("no headline in original") else title,
        byline=labelled.get("BYLINE"),
        section=_PAGE.sub("", labelled.get("SECTION", "")),
        url=next(iter(labelled.get("URL", "").split()), None),
        **fields,
    )


def _field(line: str) -> tuple[str, str]:
    """A line's label, in English capitals, and its value."""
    found = _LABEL.match(line)
    label = found[1].upper() if found else ""
    return _TRANSLATIONS.get(label, label), line[found.end() if found else 0 :]


def _is_above(line: str) -> bool:
    return bool(_ABOVE.fullmatch(_field(line)[0]))


def _is_above_in_capitals(line: str) -> bool:
    return _is_above(line) and line.partition(":")[0].isupper()


def _is_centred(block: str) -> bool:
    return block.startswith("    ")


def _date_among(paragraphs: Sequence[str], order: range) -> int | None:
    """Where the date stands: the first whole date, or else the first line with a year, as a monthly has."""
    places = [
        at for at in order if not is_copyright(line := one_line(paragraphs[at])) and not _is_above(line)
    ]
    whole = (at for at in places if any(map(is_date, paragraphs[at].split("\n")[:3])))
    in_part = (
        at for at in places if at and _YEAR.search(paragraphs[at]) and len(one_line(paragraphs[at])) < 60
    )
    return next(whole, next(in_part, None))


def _date_line(block: str) -> tuple[str, list[str]]:
    """The date in a block that may name the edition too, and the lines above it, nearest first."""
    lines = [one_line(line) for line in block.split("\n")]
    at = next((at for at, line in enumerate(lines) if is_date(line)), 0)
    return lines[at], lines[:at][::-1]


LAYOUTS = (
    Layout((_END, _BODY), _nexis_uni),
    Layout((_COUNTER,), _nexis),
    # One article, saved alone.
    Layout((_BODY, LENGTH, re.compile(r"\A(?!(?s:.*?\nLength:){2})")), _nexis_uni),
    Layout((LENGTH, whole_line("LOAD-DATE:.*"), re.compile(r"\A(?!(?s:.*?\nLOAD-DATE:){2})")), _nexis),
)
