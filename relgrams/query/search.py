"""Full-text search of the sentences, by BM25 over words, their inflections and the entities that they name."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from relgrams.english.folding import fold
from relgrams.errors import RelgramsError
from relgrams.query.names import respelt
from relgrams.query.terms import Term, terms_of, words_of
from relgrams.release.tables import Tables

log = logging.getLogger(__name__)

SENTENCE = ["doc_id", "sentence_no"]
SOURCE = ["title", "publisher", "date", "url"]

LOOSE = 0.7
"""What a word of like meaning, or a place inside the one that was named, counts for."""
CONTEXT = 0.5
"""What a term counts for when it is elsewhere in the article."""
COMPACT = 0.2
"""The most that is added, as a share, when the terms stand close together."""
TOGETHER = 0.3
"""The share that is added when a sentence has the words just as they were typed."""
OPENING = 3
"""So many sentences say what an article is about."""
USUAL_BYTES = 140
PARTIAL_MATCHES = 20
"""Sentences that lack some term are listed only to make up this many."""


@dataclass(frozen=True)
class Matches:
    """Where the typed words occur."""

    words: list[str]
    """As typed, with any slip in a name put right."""
    terms: list[Term]
    unknown: list[Term]
    """The terms that no sentence has."""
    sentences: pl.DataFrame
    """Those with any: each strength `term_N`, and the shares `in_sentence`, `in_opening` and `in_article`."""


def match(tables: Tables, text: str) -> Matches:
    words = words_of(text)
    found = _match(tables, words)
    slips = {
        term.place: guess
        for term in found.unknown
        if term.size == 1 and not term.entity_ids and (guess := respelt(tables, term.text))
    }
    if tables.narrowed and slips:  # a word that other articles have is no slip
        unknown = {term.place for term in _match(tables.whole, words).unknown}
        slips = {place: guess for place, guess in slips.items() if place in unknown}
    for place, guess in slips.items():
        log.warning("The corpus never has %r; this is %r.", words[place], guess)
    return _match(tables, [slips.get(n, word) for n, word in enumerate(words)]) if slips else found


def _match(tables: Tables, words: list[str]) -> Matches:
    terms = terms_of(tables, words)
    columns = [f"term_{n}" for n in range(len(terms))]
    rows = _occurrences(tables, terms)
    total = tables.once(_sentence_count)
    counts = [int((rows[column] == 1).sum() or (rows[column] > 0).sum()) for column in columns]
    for term, count in zip(terms, counts, strict=True):
        term.weight = math.log(1 + (total - count + 0.5) / (count + 0.5))

    def share(strengths: Sequence[pl.Expr]) -> pl.Expr:
        weighted = (strength * term.weight for strength, term in zip(strengths, terms, strict=True))
        return pl.sum_horizontal(pl.lit(0.0), *weighted) / (sum(term.weight for term in terms) or 1)

    opening = pl.col("sentence_no") < OPENING
    rows = rows.with_columns(
        in_sentence=share([pl.col(column) for column in columns]),
        in_article=share([pl.max(column).over("doc_id") for column in columns]),
        in_opening=share([(pl.col(column) * opening).max().over("doc_id") for column in columns]),
    )
    return Matches(words, terms, [term for term, count in zip(terms, counts, strict=True) if not count], rows)


def _sentence_count(tables: Tables) -> int:
    return int(tables.table("sentences").select(pl.len()).collect().item())


def _occurrences(tables: Tables, terms: Sequence[Term]) -> pl.DataFrame:
    """The counted sentences that have a term, by its spelling or by its entity, and the `spread` of those terms."""
    text, numbered = pl.col("text"), list(enumerate(terms))
    named = _named(tables, terms)
    spelt = {f"spelt_{n}": term.found_in(text, loosely=True) for n, term in numbered}
    found = pl.any_horizontal(pl.lit(False), *(pl.col(name).is_not_null() for name in spelt))
    rows = (
        tables.table("sentences")
        .filter("counted")
        .with_columns(**spelt)
        .filter(found | pl.col("doc_id").is_in(named["doc_id"].unique().implode()))
        .join(named.lazy(), on=SENTENCE, how="left")
        .filter(found | pl.col("names").is_not_null())
    )
    strengths = {
        f"term_{n}": pl.max_horizontal(
            pl.col(f"spelt_{n}").is_not_null() * (LOOSE if term.like else 1.0),
            term.found_in(text, loosely=False).is_not_null() if term.like else 0.0,
            f"named_{n}",
        )
        for n, term in numbered
    }
    places = [pl.coalesce(f"spelt_{n}", pl.col(f"named_at_{n}") - pl.col("start")) for n, _ in numbered]
    spread = pl.max_horizontal(places) - pl.min_horizontal(places) if places else pl.lit(0)
    return rows.select(*SENTENCE, "start", "text", spread=spread, **strengths).collect()


def _named(tables: Tables, terms: Sequence[Term]) -> pl.DataFrame:
    """The sentences that name a term's entity or a place within it: how strongly, and where."""
    ids = pl.Series("entity_id", [i for term in terms for i in term.entity_ids | term.inner_places], pl.Int64)
    columns = {"names": pl.len()}
    for n, term in enumerate(terms):
        itself, inner = (pl.col("entity_id").is_in(list(ids)) for ids in (term.entity_ids, term.inner_places))
        columns[f"named_{n}"] = pl.max_horizontal(itself, LOOSE * inner).max()
        columns[f"named_at_{n}"] = pl.when(itself | inner).then("start").min()
    rows = tables.rows("entity_mentions", ids, [*SENTENCE, "start", "entity_id"])
    return rows.group_by(SENTENCE).agg(**columns).collect()


def ranked(found: Matches) -> pl.DataFrame:
    """The matching sentences with their `score`, best first.

    A term counts once in a sentence, so BM25 is the terms' weight over a function of the length.
    """
    length = pl.col("text").str.len_bytes().fill_null(USUAL_BYTES).clip(USUAL_BYTES // 2) / USUAL_BYTES
    compact = 1 + COMPACT * USUAL_BYTES / (USUAL_BYTES + 3 * pl.col("spread"))
    context = CONTEXT * (pl.col("in_article") - pl.col("in_sentence"))
    score = pl.col("in_sentence") * compact / (0.92 + 0.08 * length) + context
    order = ["score", *SENTENCE]
    return found.sentences.with_columns(score=score).sort(order, descending=[True, False, False])


def search(tables: Tables, words: str, top: int) -> pl.DataFrame:
    if not tables.settings.get("publish", {}).get("wording", True):
        log.warning("This release leaves the articles' wording out, so only names are found.")
    found = match(tables, words)
    if not found.terms:
        raise RelgramsError(
            'Give a name or a telling word to search for. Put "common words" in double quotes.'
        )
    return best_sentences(tables, found, top)


def best_sentences(tables: Tables, found: Matches, top: int) -> pl.DataFrame:
    """The `top` sentences with their sources. All that have every term come first."""
    typed = r"\W+".join(map(pl.escape_regex, fold(" ".join(found.words)).split()))
    together = pl.col("text").str.contains(f"(?i){typed}").fill_null(False) & pl.lit(len(found.terms) > 1)
    complete = pl.all_horizontal(pl.lit(True), *(pl.col(f"term_{n}") > 0 for n in range(len(found.terms))))
    rows = (
        ranked(found)
        .with_columns(complete=complete)
        .filter(pl.col("complete") | (pl.int_range(pl.len()) < PARTIAL_MATCHES))
        .with_columns((pl.col("score") * (1 + TOGETHER * together)).round(4))
        .sort("complete", "score", descending=True, maintain_order=True)
        .filter(pl.col("complete") | (pl.int_range(pl.len()) < PARTIAL_MATCHES))
        .head(top)
    )
    return with_sources(tables, rows).select("text", *SOURCE, "score", "complete", *SENTENCE)


def with_sources(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    """`rows`, in order, with the headline, publisher, date and URL of each one's document."""
    sources = tables.rows("documents", rows["doc_id"], ["doc_id", *SOURCE]).collect()
    return rows.join(sources, on="doc_id", how="left", maintain_order="left")
