"""Which articles tell one story: so that a story told many times counts once, and its events can be joined."""

import numpy as np
import polars as pl
from scipy import sparse

from relgrams.ids import content_id

WORDS = 60
"""An article is described by this many of its commonest words."""
KEYWORDS = 20
WIDEST_SHARE = 0.1
"""A word in more of the articles than this marks a kind of story, and is no keyword."""
STORY_LIKENESS = 0.3
"""The cosine that links two articles. At 0.25, unrelated ones on one subject were often linked."""
LOOKAHEAD = 40
"""An article is compared with this many later ones for each keyword, which keeps the work linear."""


def words_of(extractions: pl.LazyFrame, entity_mentions: pl.LazyFrame) -> pl.LazyFrame:
    """The rows of `article_words`: each article's commonest entities and nouns, with their `mentions`."""
    nouns = (
        extractions.filter(pl.col(f"{arg}_kind") == "noun").select(
            "doc_id", "sentence_no", word=content_id(arg)
        )
        for arg in ("arg1", "arg2")
    )
    names = entity_mentions.select("doc_id", "sentence_no", word="entity_id")
    return (
        pl.concat([*nouns, names])
        .group_by("doc_id", "word")
        .agg(mentions=pl.col("sentence_no").n_unique(), first=pl.min("sentence_no"))
        .sort("doc_id", -pl.col("mentions").cast(pl.Int64), "first", "word")
        .filter(pl.int_range(pl.len()).over("doc_id") < WORDS)
        .drop("first")
    )


def likenesses(words: pl.LazyFrame, doc_ids: pl.Series, least: float) -> sparse.csr_array:
    """The cosines of articles' keywords, in millionths, above the diagonal. `doc_ids` are in order of date."""
    keywords = _keywords(words, doc_ids.to_frame().with_row_index("article"))
    word, article, weight = (keywords[name].to_numpy() for name in ("word", "article", "weight"))
    cosines = sparse.csr_array((len(doc_ids), len(doc_ids)), dtype=np.int64)
    for lag in range(1, LOOKAHEAD + 1):
        one = np.flatnonzero(word[lag:] == word[:-lag])
        products = (weight[one] * weight[one + lag], (article[one], article[one + lag]))
        cosines += sparse.csr_array(products, cosines.shape)
    cosines.data[cosines.data < least * 1e6] = 0
    cosines.eliminate_zeros()
    return cosines


def stories_of(words: pl.LazyFrame, documents: pl.LazyFrame) -> pl.DataFrame:
    """Each `doc_id` with its `story`: a Markov cluster of articles with like keywords."""
    from relgrams.templates.markov import cluster

    articles = documents.sort("date", "doc_id").select("doc_id").collect()
    cosines = likenesses(words, articles["doc_id"], STORY_LIKENESS)
    told = articles.with_columns(label=cluster(cosines + cosines.T))
    return told.select("doc_id", story=content_id(pl.first("doc_id").over("label")))


def _keywords(words: pl.LazyFrame, articles: pl.DataFrame) -> pl.DataFrame:
    """Each article's top words by tf-idf, as a vector of length 1,000, sorted by word and article."""
    holders, score = pl.len().over("word"), pl.col("score")
    rarity = ((articles.height + 1) / holders).log()
    return (
        words.join(articles.lazy(), on="doc_id")
        .filter(holders > 1, holders <= max(WIDEST_SHARE * articles.height, 10))
        .with_columns(score=(100 * pl.col("mentions").log1p() * rarity).cast(pl.Int64))
        .filter(score > 0, pl.struct("score", "word").rank(descending=True).over("article") <= KEYWORDS)
        .select(
            "word",
            "article",
            weight=(1000 * score / (score * score).sum().over("article").sqrt()).cast(pl.Int64),
        )
        .sort("word", "article")
        .collect()
    )
