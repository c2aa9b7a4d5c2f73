"""The repeats stage: which sentences repeat an earlier one, and which articles are reprints.

The copy that counts is the earliest by date, then by `doc_id`, so the order of arrival plays no part.
"""

import numpy as np
import polars as pl

from relgrams.buckets import ONE_BUCKET, Buckets, height
from relgrams.corpus.settings import RepeatSettings
from relgrams.ids import combine

# Four hashes a band propose a pair of similarity 0.7 with probability 0.9998, and one of 0.5 with 0.87.
BAND = 4
SENTENCE_BYTES = 100


def find_repeats(
    articles: pl.LazyFrame,
    text_sketches: pl.LazyFrame,
    text_sentences: pl.LazyFrame,
    *,
    repeats: RepeatSettings,
    buckets: Buckets = ONE_BUCKET,
) -> dict[str, pl.DataFrame]:
    """The documents, each with the article that it reprints; and the sentences that do not count."""
    ordered = articles.sort("date", "doc_id", nulls_last=True).collect()
    ranked = ordered.select("doc_id", "text_id").with_row_index("rank")
    sentences = text_sentences.select("text_id", "sentence_no", "key", "has_tuple").join(
        ranked.lazy(), on="text_id"
    )
    copies = np.stack(
        [ranked["rank"].to_numpy(), ranked.select(pl.min("rank").over("text_id"))["rank"].to_numpy()]
    )
    near = _without_other_news(_similar_texts(ranked, text_sketches, repeats.similarity), sentences)
    original = ranked["doc_id"].gather(
        _first_of_component(np.concatenate([copies, near], axis=1), ranked.height)
    )
    placed = sentences.select("key", place=pl.col("rank").cast(pl.Int64) * 2**31 + pl.col("sentence_no"))
    by_key = buckets.of(placed, "key", needs=height(text_sentences) * SENTENCE_BYTES)
    return {
        "documents": ordered.with_columns(duplicate_of=pl.when(original != pl.col("doc_id")).then(original)),
        "repeated_sentences": pl.concat(_repeated(rows, ranked["doc_id"]) for rows in by_key),
    }


def _repeated(sentences: pl.DataFrame, doc_ids: pl.Series) -> pl.DataFrame:
    """Those that are not the first of their `key`. A `place` is a rank among `doc_ids`, and a sentence's number."""
    place, first, doc_id = pl.col("place"), pl.col("first"), pl.lit(doc_ids).gather
    # Sorting bare numbers finds the few keys that recur in a fraction of a grouping's time.
    keys = np.sort(sentences["key"].to_numpy())
    recurring = sentences.filter(pl.col("key").is_in(pl.Series(keys[1:][keys[1:] == keys[:-1]]).implode()))
    later = recurring.with_columns(first=place.min().over("key")).filter(place > first)
    return later.select(
        doc_id=doc_id(place // 2**31),
        sentence_no=place % 2**31,
        repeats_doc_id=doc_id(first // 2**31),
        repeats_sentence_no=first % 2**31,
    )


def _similar_texts(ranked: pl.DataFrame, text_sketches: pl.LazyFrame, similarity: float) -> pl.DataFrame:
    """The ranks of pairs that MinHash finds alike. Each text meets only the first of its bucket, so work is linear."""
    distinct = ranked.lazy().group_by("text_id").agg(pl.min("rank"))
    sketched = distinct.join(text_sketches, on="text_id").sort("rank").collect()
    sketches, ranks = sketched["sketch"].to_numpy(), sketched["rank"].to_numpy()
    pairs = [np.empty((2, 0), dtype=np.int64)]
    for start in range(0, sketches.shape[1] if len(sketches) else 0, BAND):
        buckets = combine(*sketches[:, start : start + BAND].astype(np.uint64).T)
        _, firsts, bucket = np.unique(buckets, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[bucket] != np.arange(len(sketches)))
        earlier = firsts[bucket[later]]
        alike = (sketches[later] == sketches[earlier]).mean(axis=1) >= similarity
        pairs.append(np.stack([later[alike], earlier[alike]]))
    later, earlier = ranks[np.unique(np.concatenate(pairs, axis=1), axis=1)]
    return pl.DataFrame({"later": later, "earlier": earlier})


def _without_other_news(pairs: pl.DataFrame, sentences: pl.LazyFrame) -> np.ndarray:
    """A reprint adds or cuts. Where each text states something that the other does not, they only share a formula."""
    involved = pl.col("rank").is_in(pl.concat([pairs["later"], pairs["earlier"]]).implode())
    statements = (
        sentences.filter("has_tuple", involved).group_by("rank").agg(pl.col("key").unique()).collect()
    )
    for side in pairs.columns:
        pairs = pairs.join(statements.rename({"rank": side, "key": f"{side}_keys"}), on=side, how="left")
    one, other = (pl.col(name).fill_null([]).list for name in ("later_keys", "earlier_keys"))
    shared = one.set_intersection(pl.col("earlier_keys").fill_null([])).list.len()
    nested = pairs.filter(shared == pl.min_horizontal(one.len(), other.len()))
    return nested.select("later", "earlier").to_numpy().T


def _first_of_component(links: np.ndarray, count: int) -> np.ndarray:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(links.shape[1]), links), shape=(count, count))
    _, firsts, component = np.unique(
        connected_components(graph, directed=False)[1], return_index=True, return_inverse=True
    )
    return firsts[component]
