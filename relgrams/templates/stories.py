"""Which articles tell one story: so that a story told many times counts once, and its events can be joined."""

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.ids import content_id

LEAD_WORDS = 250
"""An article is described by its first so many words."""
KEYWORDS = 50
NAME_WEIGHT = 2
WIDEST_SHARE = 0.1
"""A word in more of the articles than this marks a kind of story, and is no keyword."""
LEAST_COSINE = 0.15
LOOKAHEAD = 30
"""An article is compared with this many later ones for each keyword, which keeps the work linear."""


def words_of(sentences: pl.LazyFrame, entity_mentions: pl.LazyFrame) -> pl.LazyFrame:
    """The rows of `article_words`: the words of each article's lead, with their `mentions`."""
    words = pl.col("text").str.to_lowercase().str.extract_all(r"\w{2,}")
    named = entity_mentions.select("doc_id", word=words).explode("word").unique().with_columns(in_name=True)
    return (
        sentences.filter(pl.col("start") < 10 * LEAD_WORDS)
        .sort("doc_id", "sentence_no")
        .select("doc_id", word=words)
        .explode("word")
        .drop_nulls()
        .filter(pl.int_range(pl.len()).over("doc_id") < LEAD_WORDS)
        .group_by("doc_id", "word")
        .len("mentions")
        .join(named, on=["doc_id", "word"], how="left")
        .with_columns(pl.col("in_name").fill_null(False), word=content_id("word"))
    )


def likenesses(words: pl.LazyFrame, doc_ids: pl.Series) -> sparse.csr_array:
    """The cosines of articles' keywords, in millionths, above the diagonal. `doc_ids` are in order of date."""
    keywords = _keywords(words, doc_ids.to_frame().with_row_index("article"))
    word, article, weight = (keywords[name].to_numpy() for name in ("word", "article", "weight"))
    cosines = sparse.csr_array((len(doc_ids), len(doc_ids)), dtype=np.int64)
    for lag in range(1, LOOKAHEAD + 1):
        one = np.flatnonzero(word[lag:] == word[:-lag])
        products = (weight[one] * weight[one + lag], (article[one], article[one + lag]))
        cosines += sparse.csr_array(products, cosines.shape)
    cosines.data[cosines.data < LEAST_COSINE * 1e6] = 0
    cosines.eliminate_zeros()
    return cosines


def stories_of(words: pl.LazyFrame, documents: pl.LazyFrame) -> pl.DataFrame:
    """Each `doc_id` with its `story`: a Markov cluster of articles with like keywords."""
    articles = documents.sort("date", "doc_id").select("doc_id").collect()
    told = articles.with_columns(label=story_labels(likenesses(words, articles["doc_id"]), sharpness=1))
    return told.select("doc_id", story=content_id(pl.first("doc_id").over("label")))


def story_labels(cosines: sparse.csr_array, *, sharpness: float) -> npt.NDArray[np.int64]:
    """Markov clusters of the `likenesses` to this power. A higher one parts two stories on one subject."""
    from relgrams.templates.markov import cluster

    weights = (cosines / 1e6).power(sharpness)
    return cluster(weights + weights.T)


def _keywords(words: pl.LazyFrame, articles: pl.DataFrame) -> pl.DataFrame:
    """Each article's top words by tf-idf, as a vector of length 1,000, sorted by word and article."""
    holders, score = pl.len().over("word"), pl.col("score")
    rarity = ((articles.height + 1) / holders).log()
    weight = pl.when("in_name").then(NAME_WEIGHT).otherwise(1)
    return (
        words.join(articles.lazy(), on="doc_id")
        .filter(holders > 1, holders <= max(WIDEST_SHARE * articles.height, 10))
        .with_columns(score=(100 * pl.col("mentions").log1p() * rarity * weight).cast(pl.Int64))
        .filter(score > 0, pl.struct("score", "word").rank(descending=True).over("article") <= KEYWORDS)
        .select(
            "word",
            "article",
            weight=(1000 * score / (score * score).sum().over("article").sqrt()).cast(pl.Int64),
        )
        .sort("word", "article")
        .collect()
    )
