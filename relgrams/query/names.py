"""From a name as someone types it to the entities that it may stand for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl

from relgrams.english.folding import fold
from relgrams.errors import RelgramsError
from relgrams.query.arguments import valid_text
from relgrams.release.tables import Tables

SAME = pl.Schema(
    {"first": pl.String(), "second": pl.String(), "probability": pl.Float64(), "entities": pl.List(pl.String)}
)
LEAST_SHARE = 0.05
"""`same` names an entity that both stand for at least this often."""
SHORTEST_MISSPELT = 5
LONG_WORD = 9
"""A word of this length may have two slips in it."""


@dataclass(frozen=True)
class Entity:
    entity_id: int
    name: str
    type: str
    aliases: list[str]
    mentions: int
    geonames_id: int | None


def without_initials(name: str) -> str:
    """`fold`, less any middle initial."""
    words = fold(name).split()
    return " ".join(word for n, word in enumerate(words) if len(word) > 1 or n in (0, len(words) - 1))


class Names:
    """Each `name` of each entity, with a `plain` form in which a typed word is quick to find."""

    def __init__(self, tables: Tables) -> None:
        entities = tables.table("entities").select("entity_id", "mentions", "name", "aliases").collect()
        unlisted = entities.remove(pl.col("aliases").list.contains(pl.col("name"))).drop("aliases")
        aliases = entities.select("entity_id", "mentions", name="aliases").explode("name").drop_nulls()
        rows = pl.concat([aliases, unlisted]).with_columns(plain=pl.col("name").str.to_lowercase())
        plain, accented = pl.col("plain"), pl.col("plain").str.len_bytes() > pl.col("plain").str.len_chars()
        unaccented = plain.str.normalize("NFKD").str.replace_all(r"[\p{Mn}’]", "")
        rows = pl.concat(
            [rows.remove(accented), rows.filter(accented).with_columns(unaccented)], rechunk=True
        )
        self.rows = rows.with_columns(plain.str.replace_many({".": "", "'": ""}))
        # One long text is searched ten times as fast as many short ones.
        self._text = self.rows["plain"].str.join("\n").item().encode()
        self._ends = (self.rows["plain"].str.len_bytes() + 1).cum_sum().to_numpy()

    def having(self, words: Iterable[str], *, whole: bool = True) -> pl.DataFrame:
        """The rows with one of these words, or unless `whole` with a word that starts so."""
        patterns = (re.escape(word.encode()) + rb"\b" * whole for word in words)
        starts = [found.start() for pattern in patterns for found in re.finditer(pattern, self._text)]
        at_words = [start for start in starts if not self._text[start - 1 : start].isalnum()]
        return self.rows[np.unique(np.searchsorted(self._ends, at_words, side="right"))]


def entities_named(tables: Tables, names: Iterable[str]) -> dict[str, list[Entity]]:
    """For each of `names` that the corpus has, its entities, the most mentioned first."""
    names = list(names)
    keys = set(map(without_initials, names))
    longest = {max(words, key=len) for name in [*keys, *names] if (words := name.lower().split())}
    near = tables.whole.once(Names).having(longest)
    # Of the thousands of names with "Trump" in them, few are short enough to be what was typed.
    near = near.filter(
        pl.col("plain").str.count_matches(" ") <= max((key.count(" ") for key in keys), default=0) + 3
    )
    spellings: dict[str, dict[int, set[str]]] = {key: {} for key in keys}
    for name, entity_id in near.select("name", "entity_id").iter_rows():
        spellings.get(without_initials(name), {}).setdefault(entity_id, set()).add(fold(name))
    ids = pl.Series("entity_id", [entity_id for own in spellings.values() for entity_id in own], pl.Int64)
    entities = sorted(_entities(tables, ids), key=lambda entity: (-entity.mentions, entity.entity_id))
    found: dict[str, list[Entity]] = {}
    for name, entity in product(dict.fromkeys(names), entities):
        key = without_initials(name)
        own = spellings[key].get(entity.entity_id)
        # An initial may be left out on either side, but "George H. W. Bush" is not "George W. Bush".
        if own and (fold(name) in own or fold(name) == key or own == {key}):
            found.setdefault(name, []).append(entity)
    return found


def _entities(tables: Tables, ids: pl.Series) -> list[Entity]:
    rows = tables.whole.rows("entities", ids, list(Entity.__annotations__)).collect()
    return [Entity(*row) for row in rows.iter_rows()]


def respelt(tables: Tables, word: str) -> str | None:
    """The word of some name that `word` misses by its accents or by a slip of the hand, if there is one."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    from relgrams.english.nouns import is_region, nouns

    typed = fold(word)
    names = tables.whole.once(Names)
    holding = names.having([typed]).sort("mentions", "name")["name"]
    accented = [
        part for name in holding for part in name.split() if fold(part) == typed and not part.isascii()
    ]
    if accented and accented[-1].lower() != word.lower():
        return accented[-1]
    # Slovenia is no slip for Slovakia, even in a corpus that has only the one.
    if len(typed) < SHORTEST_MISSPELT or not typed.isalpha() or is_region(word.title()):
        return None
    if typed in nouns().classes or word.title() in nouns().classes:
        return None
    words = (
        names.rows.filter(pl.col("plain").str.contains(rf"(?-u:\b){typed[0]}"))
        .select("mentions", word=pl.col("plain").str.extract_all(rf"\b{typed[0]}\w+"))
        .explode("word")
        .group_by("word")
        .agg(pl.max("mentions"))
        .sort("mentions", "word", descending=True)
    )
    slips = 1 + (len(typed) >= LONG_WORD)
    near = extract(typed, words["word"].to_list(), scorer=OSA.distance, score_cutoff=slips, limit=1)
    return near[0][0].title() if near and near[0][0] != typed else None


def sound_alike(word: str, other: str) -> bool:
    """Whether they differ only in vowels and doubled letters. `Johnston` may be no slip for `Johnson`."""
    first, second = (re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]", "", fold(one))) for one in (word, other))
    return first == second


def find_entities(tables: Tables, name: str) -> list[Entity]:
    """The entities with this name or id, the likeliest first. Case, accents, initials and a typo do not matter."""
    name = valid_text(name)
    if name.isascii() and name.isdecimal() and len(name) < 20 and int(name) < 2**63:
        ids = pl.Series("entity_id", [int(name)], pl.Int64)
        if found := _entities(tables, ids):
            return found
    if found := entities_named(tables, [name]).get(name, []):
        return found
    words = name.split()
    guesses = [
        " ".join([*words[:n], guess, *words[n + 1 :]])
        for n, word in enumerate(words)
        if (guess := respelt(tables, word))
    ]
    return next(iter(entities_named(tables, guesses).values()), []) if guesses else []


def ids_named_like(tables: Tables, words: str) -> pl.Series:
    """The entities with a name that holds every one of `words`."""
    longest, *others = sorted(fold(words).split(), key=len, reverse=True) or ["\0"]
    names = tables.whole.once(Names).having([longest], whole=False)
    holds = (pl.col("plain").str.contains(rf"\b{pl.escape_regex(word)}") for word in others)
    return names.filter(pl.lit(True), *holds)["entity_id"]


def names_like(tables: Tables, words: str, top: int) -> list[str]:
    """The names of the most mentioned of those."""
    rows = tables.rows("entities", ids_named_like(tables, words), ["name", "mentions"])
    return rows.sort("mentions", "name", descending=[True, False]).head(top).collect()["name"].to_list()


def places_within(tables: Tables, places: Iterable[Entity]) -> list[int]:
    """The entities that lie in one of these places: Mosul, for Iraq."""
    ids = [place.geonames_id for place in places if place.geonames_id is not None]
    if not ids:
        return []
    inside = pl.any_horizontal(pl.col("part_of").list.contains(geonames_id) for geonames_id in ids)
    return tables.whole.table("entities").filter(inside).select("entity_id").collect().to_series().to_list()


def same(tables: Tables, first: str, second: str) -> pl.DataFrame:
    one, other = (_uses(tables, given) for given in (first, second))
    if one.is_empty() or other.is_empty():
        return pl.DataFrame(schema=SAME)
    both = one.join(other, on="entity_id").select("entity_id", joint=pl.col("share") * pl.col("share_right"))
    names = tables.whole.rows("entities", both["entity_id"], ["entity_id", "name"]).collect()
    named = both.join(names, on="entity_id").sort("joint", "name", descending=True)
    shared = named.filter(pl.col("joint") >= LEAST_SHARE)["name"].to_list()
    return pl.DataFrame(
        [(valid_text(first), valid_text(second), round(named["joint"].sum(), 4), shared)], SAME, orient="row"
    )


def _uses(tables: Tables, given: str) -> pl.DataFrame:
    """Each entity's `share` of the uses of `NAME`, or of `NAME@DOCUMENT`."""
    name, document = valid_text(given), ""
    if "@" in name and name not in entities_named(tables, [name]):
        name, _, document = name.partition("@")
    entities = entities_named(tables, [name]).get(name, [])
    ids = pl.Series("entity_id", [entity.entity_id for entity in entities], pl.Int64)
    uses = tables.rows("entity_mentions", ids, ["doc_id", "entity_id", "text"]).collect()
    if document:
        uses = uses.filter(doc_id=find_document(tables, document.strip()))
    spellings = [
        text
        for text in uses["text"].drop_nulls().unique()
        if without_initials(text) == without_initials(name)
    ]
    # A country may be named only by its adjective, and a release may leave the wording out.
    counts = (uses.filter(pl.col("text").is_in(spellings)) if spellings else uses).group_by("entity_id").len()
    return counts.select("entity_id", share=pl.col("len") / pl.col("len").sum())


def find_document(tables: Tables, given: str) -> str:
    """The `doc_id` of the one document that has this `doc_id` or `source_id`."""
    found = tables.table("documents").filter((pl.col("doc_id") == given) | (pl.col("source_id") == given))
    ids = found.select("doc_id").collect().to_series()
    if len(ids) != 1:
        cause = (
            "several documents have that source_id"
            if len(ids)
            else "no document has that doc_id or source_id"
        )
        raise RelgramsError(f"Cannot tell which document {given!r} is: {cause}. Give its doc_id.")
    return ids[0]
