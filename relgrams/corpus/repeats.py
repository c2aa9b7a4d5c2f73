"""Reprinted articles and repeated sentences, which count once.

The copy that counts is the earliest by date, then by `doc_id`, so the order of arrival plays no part.
Near duplicates are found by MinHash over runs of three words, with banding to propose the pairs.
"""

import numpy as np
import polars as pl

from relgrams.ids import combine, content_id, hash_strings, scramble
from relgrams.schemas.corpus import PAIR_KEYS, TEXT_SKETCHES

HASHES = 128
# Four hashes a band propose a pair of similarity 0.7 with probability 0.9998, and one of 0.5 with 0.87.
BAND = 4
# In a shorter text, one changed name leaves 80% of the runs alike, though it is other news.
FEWEST_WORDS = 30
# A row of share buttons runs into a different sentence on every page, and was the demo's third most reported fact.
# So a pair of names is a repeat too when this many characters before it are the same.
LEAD_IN = 30

_MULTIPLIERS = scramble(np.arange(HASHES, dtype=np.uint64)) | np.uint64(1)
_WORDS = pl.col("text").str.to_lowercase().str.extract_all(r"\w+")


def sketch(
    texts: pl.LazyFrame, parses: pl.LazyFrame, name_pairs: pl.LazyFrame
) -> dict[str, pl.DataFrame | pl.LazyFrame]:
    """The hashes by which a shard's texts, sentences and pairs of names are later compared with all others."""
    keys = parses.select("text_id", "sentence_no", key=content_id(_WORDS.list.join(" ")))
    long = texts.select("text_id", words=_WORDS).filter(pl.col("words").list.len() >= FEWEST_WORDS).collect()
    lead_in = pl.col("arg1_start") - pl.col("start") - LEAD_IN
    phrase = pl.col("text").str.slice(lead_in, pl.col("arg2_end") - pl.col("arg1_start") + LEAD_IN)
    pairs = name_pairs.join(
        parses.select("text_id", "sentence_no", "start", "text"), on=["text_id", "sentence_no"]
    )
    return {
        "text_sketches": _minhash(long) if long.height else TEXT_SKETCHES.empty(),
        "sentence_keys": keys,
        "pair_keys": pairs.filter(lead_in >= 0).select(*PAIR_KEYS.key, key=content_id(phrase, "path")),
    }


def _minhash(texts: pl.DataFrame) -> pl.DataFrame:
    words = hash_strings(texts["words"].explode())
    lengths = texts["words"].list.len().to_numpy().astype(np.int64)
    ends = lengths.cumsum()
    runs = combine(words, np.roll(words, -1), np.roll(words, -2)).astype(np.uint64)
    # A text's last two runs would reach into the next text.
    runs[ends - 1] = runs[ends - 2] = runs[ends - 3]
    least = [np.minimum.reduceat(runs * multiplier, ends - lengths) for multiplier in _MULTIPLIERS]
    return texts.select(
        "text_id", sketch=pl.Series((np.stack(least, axis=1) >> np.uint64(24)).astype(np.uint32))
    )


def mark_duplicates(articles: pl.DataFrame, sketches: pl.LazyFrame, similarity: float) -> pl.DataFrame:
    """`articles` in order of precedence, numbered by `precedence`, with `duplicate_of`."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ranked = articles.sort("date", "doc_id", nulls_last=True).with_row_index("precedence")
    first_copy = ranked.select(pl.col("precedence").min().over("text_id")).to_series().to_numpy()
    sketched = (
        ranked.lazy()
        .unique("text_id", keep="first", maintain_order=True)
        .join(sketches, on="text_id")
        .select("precedence", "sketch")
        .sort("precedence")
        .collect()
    )
    near = sketched["precedence"].to_numpy()[_similar_pairs(sketched["sketch"].to_numpy(), similarity)]
    links = np.concatenate([np.stack([ranked["precedence"].to_numpy(), first_copy]), near], axis=1)
    graph = coo_array((np.ones(links.shape[1]), links), shape=(ranked.height, ranked.height))
    story = pl.Series("story", connected_components(graph, directed=False)[1])
    original = pl.col("doc_id").first().over("story")
    return ranked.with_columns(story).with_columns(
        duplicate_of=pl.when(original != pl.col("doc_id")).then(original)
    )


def _similar_pairs(sketches: np.ndarray, similarity: float) -> np.ndarray:
    """Two rows of indices. Each text meets only the first of its bucket, which keeps the work linear."""
    pairs = [np.empty((2, 0), dtype=np.int64)]
    for start in range(0, HASHES if len(sketches) else 0, BAND):
        buckets = combine(*sketches[:, start : start + BAND].astype(np.uint64).T)
        _, firsts, bucket = np.unique(buckets, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[bucket] != np.arange(len(sketches)))
        earlier = firsts[bucket[later]]
        alike = (sketches[later] == sketches[earlier]).mean(axis=1) >= similarity
        pairs.append(np.stack([later[alike], earlier[alike]]))
    return np.unique(np.concatenate(pairs, axis=1), axis=1)


def first_sentences(documents: pl.DataFrame, sentence_keys: pl.LazyFrame) -> pl.LazyFrame:
    """The `precedence` and `sentence_no` of the one copy of each sentence that counts."""
    place = pl.col("precedence").cast(pl.Int64) * 2**31 + pl.col("sentence_no")
    return (
        sentence_keys.join(_originals(documents), on="text_id")
        .group_by("key")
        .agg(place=place.min())
        .select(
            precedence=(pl.col("place") // 2**31).cast(documents.schema["precedence"]),
            sentence_no=(pl.col("place") % 2**31).cast(pl.Int32),
        )
    )


def repeated_pairs(documents: pl.DataFrame, pair_keys: pl.LazyFrame) -> pl.LazyFrame:
    """The pairs of names that an earlier sentence has in the very same words."""
    return (
        pair_keys.join(_originals(documents), on="text_id")
        .filter(pl.col("key").is_duplicated())
        .sort("precedence", "sentence_no", "pair_no")
        .filter(~pl.col("key").is_first_distinct())
    )


def _originals(documents: pl.DataFrame) -> pl.LazyFrame:
    return documents.lazy().filter(pl.col("duplicate_of").is_null()).select("text_id", "precedence")
