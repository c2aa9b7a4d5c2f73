"""Which column of a table holds what."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from relgrams.reading.drafts import Draft, FileFault
from relgrams.reading.settings import ReadSettings
from relgrams.schemas.fields import FIELDS

# The first name that a table has wins. Case, spaces and punctuation do not count.
USUAL_NAMES = {
    "text": "text body content article_text article_body article_content full_text main_text body_text "
    "plain_text news_text story_text text_content content_text contents body_html content_html "
    "article story",
    "source_id": "id article_id doc_id document_id guid uuid news_id story_id uid doc_no source_id",
    "date": "publish_date publication_date published_date date_published date_publish pub_date "
    "published_at published_on published_time publish_time web_publication_date date published "
    "article_date date_time timestamp created_at created",
    "updated": "updated updated_at update_date date_updated last_updated modified modified_at "
    "modified_date date_modified date_modify last_modified updated_date",
    "title": "title headline article_title web_title heading",
    "url": "url link article_url web_url article_link article_source_link permalink",
    "publisher": "publisher publisher_name publication publication_name publication_title outlet news_outlet "
    "newspaper source_name media_name site_name news_source source source_domain domain",
    "byline": "byline author authors author_name creator",
    "section": "section section_name category",
}
"""A field that is not listed is found by its own name."""
_NAMES = {field.name: field.name for field in FIELDS} | USUAL_NAMES
_SETTINGS = {field: f"{field.removeprefix('source_')}_column" for field in _NAMES}
_MAIN_FIELDS = frozenset(["text", "source_id", "date", "updated", "title", "url"])
"""The fields that tell a row or an object to be an article. An export's own heading has a source too."""

# Scrapers and search engines nest an article's fields under these.
_WRAPPERS = ("meta.", "metadata.", "fields.", "_source.", "article.", "attributes.", "data.", "doc.")

HEADER_SEARCH_ROWS = 30
LONGEST_NAME = 4
"""In words."""
_DATUM = re.compile(r"[\d./: -]*\d|.{80,}|(?:\S+ ){2,}\S+[.!]", re.DOTALL)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_PLAIN_NAMES = {field: [_plain(name) for name in names.split()] for field, names in _NAMES.items()}
_COPIES = frozenset([*_PLAIN_NAMES["text"], "html", "rawhtml", "articlehtml", "bodyxhtml"])
_ROW_NUMBERS = re.compile(r"Unnamed: \d+|__index_level_\d+__|")


@lru_cache(maxsize=256)
def match_columns(names: tuple[str, ...], settings: ReadSettings) -> dict[str, int]:
    """Each field that the columns hold, with its column's position."""
    positions: dict[str, int] = {}
    for position, name in enumerate(names):
        positions.setdefault(_plain(name), position)
    for position, name in enumerate(names):
        if name.startswith(_WRAPPERS):
            positions.setdefault(_plain(name.partition(".")[2]), position)
    found: dict[str, int] = {}
    named = named_columns(settings)
    for field, name in named.items():
        if name in names:
            found[field] = names.index(name)
        elif _plain(name) in positions:
            found[field] = positions[_plain(name)]
    # In news APIs this is the publisher's id, and would make all its articles revisions of one.
    if "source.id" in names or "sourcename" in positions:
        positions.pop("sourceid", None)
    for field, usual in _PLAIN_NAMES.items():
        if field not in named and (first := next(filter(positions.__contains__, usual), None)):
            found[field] = positions[first]
    # A column named as the text is not the title too, though it be called so.
    return {field: at for field, at in found.items() if field == "text" or at != found.get("text")}


def require_columns(names: Sequence[str], fields: Iterable[str], settings: ReadSettings) -> None:
    """Refuse a table that lacks a text column, or a column that the settings name."""
    shown = ", ".join(name.strip()[:40] for name in names[:30] if name.strip()) or "none"
    for field, name in named_columns(settings).items():
        if field not in fields:
            setting = f"reading.{_SETTINGS[field]} (--{_SETTINGS[field].replace('_', '-')})"
            raise FileFault(f"it has no column {name!r}, which {setting} names. Its columns are: {shown}.")
    if "text" not in fields:
        raise FileFault(
            f"it has no text column (text, body, content or the like). Its columns are: {shown}. "
            "Name the one that holds the articles in the setting reading.text_column (--text-column)."
        )


@lru_cache(maxsize=16)
def named_columns(settings: ReadSettings) -> dict[str, str]:
    """The columns that the settings name, by field."""
    return {field: name for field, key in _SETTINGS.items() if (name := getattr(settings, key, None))}


def count_main_fields(fields: Iterable[str]) -> int:
    """How many of `fields` are signs of an article."""
    return len(_MAIN_FIELDS.intersection(fields))


@dataclass(frozen=True)
class Header:
    """The row that names a table's columns."""

    row: int
    names: tuple[str, ...]
    fields: dict[str, int]

    @property
    def score(self) -> tuple[bool, int, int]:
        """A title, such as "Content", names fewer fields and fills fewer cells. Prose cut at commas has long ones."""
        cells = sum(1 if name.count(" ") < LONGEST_NAME else -1 for name in self.names if name)
        return "text" in self.fields, count_main_fields(self.fields), cells

    @cached_property
    def other_columns(self) -> dict[str, int]:
        """The columns that are kept under their own names. `author` is one, although it also gives the byline."""
        used = {
            at
            for field, at in self.fields.items()
            if field in _MAIN_FIELDS or _plain(self.names[at]) == field
        }
        return {
            name: at
            for at, name in enumerate(self.names)
            if at not in used
            and not _ROW_NUMBERS.fullmatch(name)
            and _plain(name.rpartition(".")[2]) not in _COPIES
        }

    def draft(self, place: str, cells: Sequence[object]) -> Draft:
        fields = {field: cells[at] for field, at in self.fields.items() if at < len(cells)}
        return Draft(
            place,
            text=fields.pop("text", None),
            source_id=fields.pop("source_id", None),
            updated=fields.pop("updated", None),
            fields=fields,
            other_columns={name: cells[at] for name, at in self.other_columns.items() if at < len(cells)},
        )

    def drafts(self, place: str, cells: Sequence[object]) -> Iterator[Draft]:
        """A row's record. An empty row has none, nor has the header again, where files were joined."""
        written = [str(cell).strip() for cell in cells]
        if any(written) and tuple(written) != self.names:
            yield self.draft(place, cells)


@lru_cache(maxsize=256)
def header_of(names: tuple[str, ...], settings: ReadSettings) -> Header:
    return Header(0, names, match_columns(names, settings))


def find_header(rows: Iterable[Sequence[object]], settings: ReadSettings) -> Header:
    """The likeliest header among a table's first rows."""
    best = Header(0, (), {})
    for number, cells in enumerate(islice(rows, HEADER_SEARCH_ROWS)):
        names = tuple(str(cell).strip() for cell in cells)
        # A row of data may hold the word "article" too.
        if best.names and any(map(_DATUM.fullmatch, names)):
            continue
        header = Header(number, names, match_columns(tuple(name[:200] for name in names), settings))
        if header.score > best.score or not any(best.names):
            best = header
        if "text" in best.fields and count_main_fields(best.fields) > 1:
            break
    return best
