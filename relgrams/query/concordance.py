"""A release's sentences in memory, numbered in order, and which of them have a word or name an entity.

One query scans them. The explorer, which answers many, has them indexed first.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any

import numpy as np
import polars as pl

from relgrams.english.folding import is_acronym
from relgrams.english.questions import FUNCTION_WORDS
from relgrams.query.sources import SENTENCE
from relgrams.release.tables import Tables

LONGEST_ACRONYM = 4
"""Up to this length its case tells a name from a word: `US`, `WHO`."""
_TOKEN = r"[a-z0-9_]+"
_UNINDEXED = FUNCTION_WORDS - {"us", "who", "may", "will"}
_NONE = np.empty(0, np.uint32)


class Concordance:
    def __init__(self, tables: Tables) -> None:
        self.sentences = tables.table("sentences").select(*SENTENCE, "start", "text").collect()
        articles = self.sentences["doc_id"].rle()
        self.article_count = len(articles)
        self.article = np.repeat(np.arange(len(articles)), articles.struct["len"].to_numpy())
        """The number of each sentence's article."""
        self.sentence_no = self.sentences["sentence_no"].to_numpy()
        self.size = self.sentences["text"].str.len_bytes().fill_null(0).to_numpy()
        self._first_lines = articles.struct.unnest().select(
            doc_id="value", first_line=pl.col("len").cum_sum() - pl.col("len")
        )
        self._tables = tables
        self._mentions = self.numbered(tables.table("entity_mentions")).select("entity_id", "line")
        self._index: dict[str, np.ndarray] | None = None
        self._named: dict[int, np.ndarray] | None = None

    @cached_property
    def dates(self) -> pl.Series:
        """Each article's day of publication."""
        dated = self._first_lines.lazy().join(
            self._tables.table("documents"), on="doc_id", how="left", maintain_order="left"
        )
        return dated.select("date").collect().to_series()

    def numbered(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Rows that point at sentences, with each one's number here as `line`."""
        line = pl.col("first_line") + pl.col("sentence_no").cast(pl.UInt32)
        return (
            rows.join(self._first_lines.lazy(), on="doc_id", maintain_order="left")
            .with_columns(line=line)
            .drop("first_line")
        )

    def texts(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Rows that point at sentences, in order, with each one's `text`."""
        lines = self.numbered(rows.lazy()).collect()["line"]
        return rows.with_columns(self.sentences["text"][lines])

    def build_index(self) -> None:
        self._named = _lines_of(self._mentions, "entity_id")
        tokens = pl.col("text").str.to_lowercase().str.extract_all(_TOKEN)
        self._index = self._lines_by(tokens, skipped=_UNINDEXED)

    def naming(self, groups: Sequence[frozenset[int]]) -> list[np.ndarray]:
        """For each group of entities, the lines that name one of them. A line may come twice."""
        ids = [entity_id for group in groups for entity_id in group]
        named = self._named
        if named is None:
            named = (
                _lines_of(self._mentions.filter(pl.col("entity_id").is_in(ids)), "entity_id") if ids else {}
            )
        return [_joined(named.get(entity_id, _NONE) for entity_id in group) for group in groups]

    def spelling(self, groups: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """For each group of spellings, the lines that have one of them. A line may come twice."""
        if self._index is not None:
            return [self._looked_up(self._index, group) for group in groups]
        spellings = [spelling for group in groups for spelling in group]
        found = self._lines_by(pl.col("text").str.extract_all(pattern(spellings))) if spellings else {}
        # A match may hold a shorter one: "prime minister" has "minister".
        regexes = [python_regex(group) for group in groups]
        return [_joined(lines for text, lines in found.items() if regex.search(text)) for regex in regexes]

    def _lines_by(self, words: pl.Expr, skipped: Iterable[str] = ()) -> dict[str, np.ndarray]:
        rows = self.sentences.lazy().with_row_index("line").select("line", word=words).explode("word")
        return _lines_of(rows.filter(~pl.col("word").is_in(list(skipped))), "word")

    def _looked_up(self, index: Mapping[str, np.ndarray], spellings: Sequence[str]) -> np.ndarray:
        """The index knows neither case nor order, so the lines with a phrase's words are then read."""
        sure, likely = [], {}
        for spelling in spellings:
            tokens = [token for token in re.findall(_TOKEN, spelling.lower()) if token not in _UNINDEXED]
            postings = [index.get(token, _NONE) for token in tokens] or [np.arange(len(self.size))]
            lines = reduce(lambda few, many: few[np.isin(few, many, kind="table")], sorted(postings, key=len))
            if tokens == [spelling.lower()] and not _is_cased(spelling):
                sure.append(lines)
            elif len(lines):
                likely[spelling] = lines
        if likely:
            read = pl.Series(_joined(likely.values())).unique().sort()
            sure.append(read.filter(self.sentences["text"][read].str.contains(pattern(likely))).to_numpy())
        return _joined(sure)


def _lines_of(rows: pl.LazyFrame, key: str) -> dict[Any, np.ndarray]:
    groups = rows.group_by(key).agg("line").collect()
    ends = groups["line"].list.len().cum_sum().to_numpy()
    return dict(zip(groups[key], np.split(groups["line"].explode().to_numpy(), ends), strict=False))


def _joined(postings: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([_NONE, *postings])


def _is_cased(spelling: str) -> bool:
    return is_acronym(spelling) and len(spelling) <= LONGEST_ACRONYM


def pattern(spellings: Iterable[str], ascii_flag: str = "-u") -> str:
    """A regular expression for any of these as whole words. In ASCII a scan is three times as fast."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for spelling in sorted(set(spellings), key=lambda spelling: (-len(spelling), spelling)):
        words = r"[\s-]+".join(pl.escape_regex(word) for word in re.split(r"[\s-]+", spelling) if word)
        edges = (r"\b" * edge.isalnum() for edge in (spelling[0], spelling[-1]))
        flags = "i" * (not _is_cased(spelling)) + ascii_flag * (spelling.isascii() and "'" not in spelling)
        alike.setdefault((flags, *edges), []).append(words.replace("'", "['’]"))
    groups = (f"(?{flags}:{start}(?:{'|'.join(words)}){end})" for (flags, start, end), words in alike.items())
    return "|".join(groups) or r"[^\s\S]"


def python_regex(spellings: Iterable[str]) -> re.Pattern[str]:
    return re.compile(pattern(spellings, ascii_flag="a"))
