"""Which articles tell one story: so that a story told many times counts once, and its events can be joined."""

from itertools import pairwise

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.ids import content_id

LEAD_WORDS = 250
"""An article is described by its first so many words."""
KEYWORDS = 40
NAME_WEIGHT = 2
WIDEST_SHARE = 0.1
"""A word in more of the articles than this marks a kind of story, and is no keyword."""
UNSEEN_SHARE = 0.5
"""A name that the sample lacks counts for this share of its rarest word."""
BLOCK = 1000
NEAREST, CLOSE_INFLATION = 3, 1.35
_ENDS = pl.selectors.starts_with("article")
LEAST_COSINE = 0.15
LOOKAHEAD = 30
"""An article is compared with this many later ones for each keyword, which keeps the work linear."""


def words_of(sentences: pl.LazyFrame, entity_mentions: pl.LazyFrame) -> pl.DataFrame:
    """Each `word` of each article's lead, with its `mentions` and whether it is `in_name`."""
    words = pl.col("text").str.to_lowercase().str.extract_all(r"\w{2,}")
    in_lead = pl.col("start") < 10 * LEAD_WORDS
    named = entity_mentions.filter(in_lead).select("doc_id", word=words).explode("word").unique()
    return (
        sentences.filter(in_lead)
        .sort("doc_id", "sentence_no")
        .group_by("doc_id")
        .agg(pl.col("text").str.join(" "))
        .select("doc_id", word=words.list.head(LEAD_WORDS))
        .explode("word")
        .drop_nulls()
        .group_by("doc_id", "word")
        .len("mentions")
        .join(named.with_columns(in_name=True), on=["doc_id", "word"], how="left")
        .with_columns(pl.col("in_name").fill_null(False), word=content_id("word"))
        .collect()
    )


def rarities_of(words: pl.DataFrame) -> pl.DataFrame:
    """The rows of `word_rarities`: the inverse document frequency of each word that several articles have."""
    articles, holders = words["doc_id"].n_unique(), pl.col("len")
    rare = holders <= max(WIDEST_SHARE * articles, 10)
    rarity = pl.when(rare).then(((articles + 1) / holders).log().round(2)).otherwise(0)
    return words.group_by("word").len().filter(holders > 1).select("word", rarity=rarity)


def keywords_of(words: pl.DataFrame, rarities: pl.DataFrame) -> pl.DataFrame:
    """The rows of `article_keywords`: each article's top words by tf-idf, as a vector of length 1,000.

    A word that the fitted sample lacks is a keyword only in a name, which may be that of a new story.
    """
    score, name = pl.col("score"), pl.col("in_name")
    unseen = pl.when(name).then(UNSEEN_SHARE * pl.lit(rarities["rarity"].max(), pl.Float64)).fill_null(0)
    weight = pl.col("rarity").fill_null(unseen) * pl.when(name).then(NAME_WEIGHT).otherwise(1)
    return (
        words.join(rarities, on="word", how="left")
        .with_columns(score=(100 * pl.col("mentions").log1p() * weight).cast(pl.Int64))
        .filter(score > 0)
        .sort("score", "word", descending=True)
        .filter(pl.int_range(pl.len()).over("doc_id") < KEYWORDS)
        .select("doc_id", "word", weight=_scaled(score), name_weight=_scaled(score * name))
    )


def _scaled(score: pl.Expr) -> pl.Expr:
    return (1000 * score / (score * score).sum().over("doc_id").sqrt()).fill_nan(0).cast(pl.Int64)


def likenesses(keywords: pl.LazyFrame, doc_ids: pl.Series) -> sparse.csr_array:
    """The cosines of articles' keywords, in millionths, above the diagonal. `doc_ids` are in order of date."""
    numbered = keywords.join(doc_ids.to_frame().with_row_index("article").lazy(), on="doc_id")
    rows = (
        numbered.select("word", "article", pl.col("weight").cast(pl.Int32)).sort("word", "article").collect()
    )
    word, article, weight = (column.to_numpy() for column in rows)
    # Each article's keywords, as places in `rows`, where the next holders of the word follow.
    places = np.argsort(article, kind="stable")
    blocks = np.searchsorted(article[places], np.arange(0, len(doc_ids) + BLOCK, BLOCK))
    found = [(np.zeros(0, np.int64),) * 3]
    for first, end in pairwise(blocks):
        one = np.repeat(places[first:end], LOOKAHEAD)
        other = one + np.tile(np.arange(1, LOOKAHEAD + 1), end - first)
        same = (other < len(word)) & (word.take(other, mode="clip") == word[one])
        one, other = one[same], other[same]
        sums = sparse.csr_array(
            (weight[one] * weight[other], (article[one], article[other])), (len(doc_ids),) * 2
        ).tocoo()
        kept = sums.data >= LEAST_COSINE * 1e6
        found.append((sums.data[kept], sums.row[kept], sums.col[kept]))
    cosine, row, column = map(np.concatenate, zip(*found, strict=True))
    return sparse.csr_array((cosine, (row, column)), (len(doc_ids),) * 2)


def stories_of(keywords: pl.DataFrame, documents: pl.LazyFrame) -> pl.DataFrame:
    """Each `doc_id` with its `story`: a Markov cluster of articles with like keywords."""
    from relgrams.templates.markov import cluster

    articles = documents.sort("date", "doc_id").select("doc_id").collect()
    cosines = likenesses(keywords.lazy(), articles["doc_id"]) / 1e6
    told = articles.with_columns(label=cluster(cosines + cosines.T))
    return told.select("doc_id", story=content_id(pl.first("doc_id").over("label")))


def like_articles(keywords: pl.LazyFrame, doc_ids: pl.Series) -> pl.DataFrame:
    """The pairs of an `article` and a later `article_right` that are alike, as places in `doc_ids`.

    A pair has the `cosine` of its keywords, that of its names, and its better `rank` among either one's pairs.
    """
    by_names = keywords.filter(pl.col("name_weight") > 0).with_columns(weight="name_weight")
    words, names = (
        pl.DataFrame({"article": rows.row, "article_right": rows.col, name: rows.data / 1e6}).cast(
            {_ENDS: pl.UInt32}
        )
        for name, source in (("cosine", keywords), ("name_cosine", by_names))
        for rows in [likenesses(source, doc_ids).tocoo()]
    )
    numbered = words.with_row_index("pair")
    ranks = (
        pl.concat(numbered.select("pair", "cosine", end=end) for end in ("article", "article_right"))
        .with_columns(rank=pl.col("cosine").rank("min", descending=True).over("end"))
        .group_by("pair")
        .agg(pl.min("rank"))
    )
    return (
        numbered.join(ranks, on="pair").join(names, on=["article", "article_right"], how="left").drop("pair")
    )


def close_stories(alike: pl.DataFrame, articles: int) -> npt.NDArray[np.int64]:
    """A label for each article, from the graph of its few nearest. This parts two happenings on one subject."""
    from relgrams.templates.markov import cluster

    near = alike.filter(pl.col("rank") <= NEAREST)
    ends = (near["article"].to_numpy(), near["article_right"].to_numpy())
    weights = sparse.csr_array((near["cosine"].to_numpy() ** 3, ends), (articles, articles))
    return cluster(weights + weights.T, inflation=CLOSE_INFLATION)
