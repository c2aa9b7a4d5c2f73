"""Which articles tell one story, so that a story told many times counts once."""

import numpy as np
import polars as pl
from scipy import sparse

from relgrams.ids import content_id

KEYWORDS = 12
WIDEST_SHARE = 0.08
"""A word in more of the articles than this marks a kind of story, and is no keyword."""
LIKENESS = 0.3
"""The cosine that links two articles. At 0.25, unrelated ones on one subject were often linked."""
LOOKAHEAD = 25
"""An article is compared with this many later ones for each keyword, which keeps the work linear."""


def stories_of(counted: pl.LazyFrame, documents: pl.LazyFrame) -> pl.DataFrame:
    """Each `doc_id` that has tuples, with its `story`: a Markov cluster of articles with like keywords."""
    from relgrams.templates.markov import cluster

    articles = (
        documents.join(counted, on="doc_id", how="semi").sort("date", "doc_id").select("doc_id").collect()
    )
    keywords = _keywords(counted, articles.with_row_index("article"))
    word, article, weight = (keywords[name].to_numpy() for name in ("word", "article", "weight"))
    cosines = sparse.csr_array((articles.height, articles.height), dtype=np.int64)
    for lag in range(1, LOOKAHEAD + 1):
        one = np.flatnonzero(word[lag:] == word[:-lag])
        products = (weight[one] * weight[one + lag], (article[one], article[one + lag]))
        cosines += sparse.csr_array(products, cosines.shape)
    cosines.data[cosines.data < LIKENESS * 1e6] = 0
    told = articles.with_columns(label=cluster(cosines + cosines.T))
    return told.select("doc_id", story=content_id(pl.first("doc_id").over("label")))


def _keywords(counted: pl.LazyFrame, articles: pl.DataFrame) -> pl.DataFrame:
    """Each article's top names and nouns by tf-idf, as a vector of length 1,000, sorted by word and article."""
    words = pl.concat(
        counted.filter(pl.col(f"{arg}_kind").is_in(["name", "noun"])).select("doc_id", word=arg)
        for arg in ("arg1", "arg2")
    )
    holders, score = pl.len().over("word"), pl.col("score")
    return (
        words.group_by("doc_id", "word")
        .len("mentions")
        .filter(holders > 1, holders <= max(WIDEST_SHARE * articles.height, 5))
        .with_columns(
            score=(100 * pl.col("mentions").log1p() * (articles.height / holders).log()).cast(pl.Int64)
        )
        .filter(score > 0, pl.struct("score", "word").rank(descending=True).over("doc_id") <= KEYWORDS)
        .join(articles.lazy(), on="doc_id")
        .select(
            pl.col("word").rank("dense"),
            "article",
            weight=(1000 * score / (score * score).sum().over("doc_id").sqrt()).cast(pl.Int64),
        )
        .sort("word", "article")
        .collect()
    )
