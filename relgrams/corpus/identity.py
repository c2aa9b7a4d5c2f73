"""Which document each record of a file belongs to.

Losing an article is worse than keeping it twice, so two records are one document only on evidence about those
two: a URL, GUID or stable id that they share; or a file and a row id, and texts that are alike. A record gets its
`doc_id` once, as it enters the store, so nothing that arrives or is erased later can change it.
"""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from posixpath import basename

import polars as pl

from relgrams.corpus.sources import Given
from relgrams.ids import digest
from relgrams.store.ledger import KnownFile

Texts = Callable[[Collection[str]], Mapping[str, str]]
"""The texts with these `text_id`s, less any that were erased."""

# Unrelated articles share about a quarter of their words and pairs of words. A five-word text with one word
# corrected keeps two thirds, and so does an article that has doubled in length.
ALIKE = 0.6
# A rolling file has had a row 1 every day. Only its last few holders are compared with today's.
HOLDERS_COMPARED = 3

# A URL that is only a host names a site, not an article.
_URL_OR_GUID = re.compile(
    r"[a-z][a-z0-9+.-]*://[^/?]*[/?].|urn:|tag:[^,]+,\d{4}|\{?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\}?$",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Record:
    """What identity needs of a row of `records` that has a text."""

    record_no: int
    place: str | None
    part: str | None
    source_id: str | None
    url: str | None
    title: str | None
    date: datetime.date | None
    updated: datetime.datetime | None
    publisher: str | None
    text_id: str
    identity: str = ""
    doc_id: str = ""
    same_bytes: bool = False
    """Of an earlier record: whether it came from these very bytes, read another way."""
    row_id: str | None = None
    """Its `source_id`, unless that column is no id."""
    has_global_id: bool = False
    url_is_id: bool = False


@dataclass(frozen=True)
class Origin:
    """The file that records come from."""

    name: str
    """Its base name, which holds when it moves or when a namesake arrives."""
    stable_source: str | None
    """Its source's name, if an id means one article in all that source's files."""

    @classmethod
    def of(cls, file: KnownFile | Given) -> "Origin":
        return cls(basename(file.path), file.source_name if file.stable_ids else None)


@dataclass
class KnownIds:
    """What the store's other files say of identity."""

    kept: dict[str, str] = field(default_factory=dict)
    """A `doc_id` is its first record's identity. This has the `doc_id` of every other identity that one has had."""
    by_url: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The `doc_id` and `text_id` of a record at each URL."""

    def add(self, records: pl.DataFrame) -> None:
        columns = (records[name].to_list() for name in ("identity", "doc_id", "text_id", "url"))
        for identity, doc_id, text_id, url in zip(*columns, strict=True):
            if identity != doc_id:
                self.kept[identity] = doc_id
            if url and doc_id:
                self.by_url[url] = doc_id, text_id


def name_documents(
    records: pl.DataFrame, origin: Origin, history: pl.DataFrame, known: KnownIds, texts: Texts
) -> pl.DataFrame:
    """`records` with their `identity` and `doc_id`. `history` holds the file's earlier records, newest first."""
    new = articles_of(records)
    set_identities(new, origin, texts)
    _inherit(new, articles_of(history), known.kept, texts)
    _inherit_by_url(new, known.by_url, texts)
    identities = {record.record_no: record.identity for record in new}
    doc_ids = {record.record_no: record.doc_id or record.identity for record in new}
    numbers = records["record_no"].to_list()
    named = [
        pl.Series(name, [ids.get(number) for number in numbers], pl.String)
        for name, ids in (("identity", identities), ("doc_id", doc_ids))
    ]
    return pl.DataFrame([column for column in records if column.name not in ("identity", "doc_id")] + named)


def alike(one: str, other: str) -> bool:
    """Whether two texts share most of their words and pairs of words (Dice's coefficient)."""
    words = [re.findall(r"\w+", text.casefold()) for text in (one, other)]
    first, second = (Counter([*each, *pairwise(each)]) for each in words)
    return 2 * (first & second).total() >= ALIKE * (first.total() + second.total()) > 0


def articles_of(rows: pl.DataFrame) -> list[Record]:
    """The rows that have a text. An archive may be a million files, so this starts no Polars query."""
    columns = {column.name: column.to_list() for column in rows if column.name in Record.__slots__}
    records = (Record(**dict(zip(columns, row, strict=True))) for row in zip(*columns.values(), strict=True))
    return [record for record in records if record.text_id]


def set_identities(records: Sequence[Record], origin: Origin, texts: Texts) -> None:
    """A record's identity is its GUID or stable id, else its URL, else all that it says and where it stands."""
    by_id, by_url = _repeats(records, "source_id"), _repeats(records, "url")
    # A log may list the revisions of an article. Any other repeat shows that the column is no id.
    logged = {key: group for key, group in by_id.items() if all(record.updated for record in group)}
    by_guid = {key: group for key, group in by_id.items() if _URL_OR_GUID.match(key[1])}
    revised = _revisions(logged | by_guid, texts)
    parts_without_id = {part for part, _ in by_id.keys() - by_guid.keys() - revised}
    void = (by_guid.keys() - revised) | (by_url.keys() - _revisions(by_url, texts))

    def is_global(record: Record, value: str | None) -> bool:
        return bool(value and _URL_OR_GUID.match(value)) and (record.part, value) not in void

    for record in records:
        if record.part not in parts_without_id and (record.part, record.source_id) not in void:
            record.row_id = record.source_id
        record.url_is_id = is_global(record, record.url)
        parts: tuple[object, ...]
        if is_global(record, record.source_id):
            parts = ("id", "", record.source_id)
        elif record.row_id and origin.stable_source is not None:
            parts = ("id", origin.stable_source, record.row_id)
        elif record.url_is_id:
            parts = ("id", "", record.url)
        else:
            where = (origin.name, record.part, record.source_id) if record.source_id else ()
            parts = ("row", *where, record.text_id, record.title, record.date, record.publisher, record.url)
        record.has_global_id = parts[0] == "id"
        record.identity = digest(*(str(part or "") for part in parts), size=8)


Groups = dict[tuple[str | None, str], list[Record]]


def _repeats(records: Sequence[Record], column: str) -> Groups:
    """The records of each value that stands beside more than one text, in one part of the file."""
    groups: Groups = defaultdict(list)
    for record in records:
        if value := getattr(record, column):
            groups[record.part, value].append(record)
    return {key: group for key, group in groups.items() if len({record.text_id for record in group}) > 1}


def _revisions(groups: Groups, texts: Texts) -> set[tuple[str | None, str]]:
    """The groups in which each text is like the one before it."""

    def are_alike(checked: Groups, count: int | None) -> Groups:
        known = texts({record.text_id for group in checked.values() for record in group[:count]})
        return {
            key: group
            for key, group in checked.items()
            if all(
                alike(known.get(a.text_id, ""), known.get(b.text_id, "")) for a, b in pairwise(group[:count])
            )
        }

    # A column that holds one URL for a million articles is ruled out by its first two.
    return set(are_alike(are_alike(groups, 2), None))


def _inherit(
    new: Sequence[Record], earlier: Sequence[Record], kept_ids: Mapping[str, str], texts: Texts
) -> None:
    """Give each record the `doc_id` of the earlier one that it repeats or revises, strongest evidence first."""
    taken: set[str] = set()

    def link(
        key: Callable[[Record], Hashable],
        fits: Callable[[Record, Record], bool],
        *,
        by_likeness: bool = False,
    ) -> None:
        waiting = [record for record in new if not record.doc_id]
        holders = defaultdict(list)
        for old in earlier if waiting else ():
            if old.doc_id not in taken and (value := key(old)):
                holders[value].append(old)
        choices = [
            (record, [old for old in holders[key(record)] if fits(record, old)])
            for record in waiting
            if key(record) in holders
        ]
        if by_likeness:
            choices = [(record, olds[:HOLDERS_COMPARED]) for record, olds in choices if olds]
            known = texts({each.text_id for record, olds in choices for each in (record, *olds)})
            choices = [
                (
                    record,
                    [old for old in olds if alike(known.get(record.text_id, ""), known.get(old.text_id, ""))],
                )
                for record, olds in choices
            ]
        for record, olds in choices:
            record.doc_id = next((old.doc_id for old in olds if old.doc_id not in taken), "")
            taken.add(record.doc_id)

    link(lambda record: (record.identity, record.text_id), lambda record, old: True)
    in_file = {old.identity: old.doc_id for old in reversed(earlier)}
    for record in new:
        record.doc_id = record.doc_id or kept_ids.get(record.identity) or in_file.get(record.identity, "")
        taken.add(record.doc_id)
    if earlier:
        link(lambda record: record.source_id and (record.source_id, record.text_id), _same_outlet)
        link(lambda record: (record.text_id, record.title, record.date), _renumbered)
        link(lambda record: record.source_id and (record.part, record.source_id), _same_row, by_likeness=True)
        link(_headline, _same_headline, by_likeness=True)
        link(lambda record: (record.record_no,), lambda record, old: old.same_bytes, by_likeness=True)


def _inherit_by_url(new: Sequence[Record], by_url: Mapping[str, tuple[str, str]], texts: Texts) -> None:
    """Some exports give an article a new GUID each time. Since live blogs do too, the texts must be alike."""
    others = [
        (record, *by_url[record.url])
        for record in new
        if not record.doc_id and record.url and record.url_is_id and record.url in by_url
        if by_url[record.url][0] != record.identity
    ]
    known = texts({text_id for record, _, old_text in others for text_id in (record.text_id, old_text)})
    for record, doc_id, text_id in others:
        if alike(known.get(record.text_id, ""), known.get(text_id, "")):
            record.doc_id = doc_id


def _agree(one: object, other: object) -> bool:
    return one is None or other is None or one == other


def _same_outlet(record: Record, old: Record) -> bool:
    return old.same_bytes or (_agree(record.url, old.url) and _agree(record.publisher, old.publisher))


def _renumbered(record: Record, old: Record) -> bool:
    """A story that is carried over, or an export that is sorted anew, has the same article under another id."""
    return old.same_bytes or (not record.has_global_id and _same_outlet(record, old))


def _same_row(record: Record, old: Record) -> bool:
    """A daily market report keeps its row and most of its words. Its date, or else its headline, tells it apart."""
    if not record.row_id or not _same_outlet(record, old):
        return False
    if record.date and old.date:
        return old.same_bytes or record.date == old.date
    return old.same_bytes or not (record.title and old.title) or alike(record.title, old.title)


def _headline(record: Record) -> Hashable:
    return record.title and record.date and (record.title, record.date)


def _same_headline(record: Record, old: Record) -> bool:
    """Where there is no id, the title and the date stand for one."""
    return not record.row_id and not record.has_global_id and _same_outlet(record, old)
