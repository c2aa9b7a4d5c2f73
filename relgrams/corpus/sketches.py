"""The sketch stage: the hashes by which a shard's texts and sentences are later compared with all others."""

import numpy as np
import polars as pl

from relgrams.ids import combine, content_id, hash_strings, scramble
from relgrams.schemas.corpus import TEXT_SKETCHES

HASHES = 128
# In a shorter text, one changed name leaves 80% of the runs alike, though it is other news.
FEWEST_WORDS = 30

_MULTIPLIERS = scramble(np.arange(HASHES, dtype=np.uint64)) | np.uint64(1)
_WORDS = pl.col("text").str.to_lowercase().str.extract_all(r"\w+")
# A minus sign or another currency makes other news.
_WORDS_AND_SIGNS = pl.col("text").str.to_lowercase().str.extract_all(r"\B-\d+|\w+|\p{Sc}")
_SENTENCE = ["text_id", "sentence_no"]


def sketch(
    texts: pl.LazyFrame, parses: pl.LazyFrame, clauses: pl.LazyFrame
) -> dict[str, pl.DataFrame | pl.LazyFrame]:
    """The MinHash of each text, and the key of each sentence."""
    long = texts.select("text_id", words=_WORDS).filter(pl.col("words").list.len() >= FEWEST_WORDS).collect()
    return {
        "text_sketches": _minhash(long) if long.height else TEXT_SKETCHES.empty(),
        "text_sentences": _keyed_sentences(parses, clauses),
    }


def _keyed_sentences(parses: pl.LazyFrame, clauses: pl.LazyFrame) -> pl.LazyFrame:
    """Two sentences have one key if they have the same words, resolved arguments and stance.

    Where it is not known who `he` or `the company` is, the sentence before must be the same too.
    """
    tuples = clauses.filter("core")
    arguments = [pl.coalesce(pl.col(f"{side}_name").str.to_lowercase(), side) for side in ("arg1", "arg2")]
    said = tuples.group_by(_SENTENCE).agg(
        says=pl.concat_str(*arguments, "negated", "hedged", separator="\t").sort().str.join("\n"),
        refers_back=(_is_unresolved("arg1") | _is_unresolved("arg2")).any(),
    )
    sentences = parses.select(*_SENTENCE, "start", "text", words=_WORDS_AND_SIGNS.list.join(" "))
    context = pl.when("refers_back").then(pl.col("words").shift().over("text_id"))
    asks = pl.col("text").str.contains("?", literal=True)
    return (
        sentences.join(said, on=_SENTENCE, how="left")
        .sort(_SENTENCE)
        .with_columns(context=context)
        .with_columns(
            key=content_id("words", asks, "says", "context"), has_tuple=pl.col("says").is_not_null()
        )
    )


def _is_unresolved(side: str) -> pl.Expr:
    """Boilerplate says `we`, `you` and `the views`, and must repeat wherever it stands. So these are left out."""
    written = pl.col(f"{side}_text").str.to_lowercase()
    pronoun = written.str.contains(r"^(he|she|they|him|her|them|his|their|its)\b")
    description = written.str.starts_with("the ") & pl.col(f"{side}_type").is_in(["person", "organization"])
    return (pronoun | description) & pl.col(f"{side}_name").is_null()


def _minhash(texts: pl.DataFrame) -> pl.DataFrame:
    """Over each text's runs of three words."""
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
