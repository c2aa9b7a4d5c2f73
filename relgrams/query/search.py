"""Full-text search of the sentences, by BM25 over words, their inflections and the entities that they name."""

import logging
import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from relgrams.english.folding import fold
from relgrams.errors import RelgramsError
from relgrams.query.concordance import Concordance
from relgrams.query.names import respelt, sound_alike
from relgrams.query.narrowing import chosen_articles, stand_ins
from relgrams.query.sources import SENTENCE, SOURCE, with_sources
from relgrams.query.terms import Term, terms_of, words_of
from relgrams.query.threads import side_by_side
from relgrams.release.tables import Tables

log = logging.getLogger(__name__)

LOOSE = 0.7
"""What a word of like meaning, or a place inside the one that was named, counts for."""
STRENGTHS = np.array([0, LOOSE, 1], np.float32)
CONTEXT = 0.5
"""What a term counts for when it is elsewhere in the article."""
SUBJECT = 0.2
"""What it adds when the article opens with it."""
LEAD = 0.15
"""The share that is added to an article's first sentence. Later ones get less."""
COMPACT = 0.2
"""The most that is added, as a share, when the terms stand close together."""
TOGETHER = 0.3
"""The share that is added when a sentence has the words just as they were typed."""
REREAD = 300
"""So many of the best sentences are read for those two."""
OPENING = 3
"""So many sentences say what an article is about."""
USUAL_BYTES = 140
PARTIAL_MATCHES = 20
"""Sentences that lack some term are listed only to make up this many."""


@dataclass(frozen=True)
class Matches:
    """Where the typed words occur. Each array has a row a term, and says which of `STRENGTHS` the term has there."""

    words: list[str]
    """As typed, with any slip in a name put right."""
    terms: list[Term]
    concordance: Concordance
    in_sentences: np.ndarray
    in_articles: np.ndarray
    in_openings: np.ndarray
    favour: np.ndarray | float = 0
    """What each article adds to its sentences' scores."""

    @property
    def unknown(self) -> list[Term]:
        """The terms that no sentence has."""
        return [term for term, found in zip(self.terms, self.in_articles, strict=True) if not found.any()]

    def scores(self, lines: np.ndarray) -> np.ndarray:
        """A term counts once in a sentence, so BM25 is the terms' weight over a function of the length."""
        own, articles = self.shares(self.in_sentences[:, lines]), self.concordance.article[lines]
        by_article = (
            CONTEXT * self.shares(self.in_articles) + SUBJECT * self.shares(self.in_openings) + self.favour
        )
        lead = LEAD * OPENING / (OPENING + self.concordance.sentence_no[lines])
        length = np.maximum(self.concordance.size[lines] / USUAL_BYTES, 0.5)
        return np.asarray(own * (1 / (0.92 + 0.08 * length) - CONTEXT + lead) + by_article[articles])

    def shares(self, found: np.ndarray) -> np.ndarray:
        """For each column of one of the arrays, the share of the terms' weight that it has."""
        weights = np.array([term.weight for term in self.terms], np.float32)
        return np.asarray(np.einsum("t,tl->l", weights / (weights.sum() or 1), STRENGTHS[found]))

    def best(self, lines: np.ndarray, top: int) -> pl.DataFrame:
        """The best of these sentences, in order, with their `line` and `score`."""
        scores = self.scores(lines)
        if top < len(lines):
            good = scores >= np.partition(scores, -top)[-top]
            lines, scores = lines[good], scores[good]
        order = np.argsort(-scores, kind="stable")[:top]
        rows = self.concordance.sentences[lines[order]]
        return rows.with_columns(line=lines[order].astype(np.uint32), score=scores[order])


def find_terms(tables: Tables, text: str, *, guessing: bool = True) -> Matches:
    """Unless `guessing`, a word is put right only if it sounds the same, or then completes a longer name."""
    words = words_of(text)
    found = _find(tables, words)
    slips = {
        term.place: guess
        for term in found.unknown
        if term.size == 1 and not term.entity_ids and (guess := respelt(tables, term.text))
    }
    if tables.narrowed and slips:  # a word that other articles have is no slip
        unknown = {term.place for term in _find(tables.whole, words).unknown}
        slips = {place: guess for place, guess in slips.items() if place in unknown}
    if slips and not guessing:
        terms = terms_of(tables, [slips.get(n, word) for n, word in enumerate(words)])
        in_names = {term.place + n for term in terms if term.size > 1 for n in range(term.size)}
        slips = {n: guess for n, guess in slips.items() if n in in_names or sound_alike(words[n], guess)}
    for place, guess in slips.items():
        log.warning("No article has %r, so this is about %r.", words[place], guess)
    return _find(tables, [slips.get(n, word) for n, word in enumerate(words)]) if slips else found


def counted_lines(tables: Tables) -> np.ndarray:
    """Whether each sentence is searched: the filter chose it, and it is no reprint."""
    concordance = tables.whole.once(Concordance)
    if not tables.narrowed:
        return tables.table("sentences").select("counted").collect().to_series().to_numpy()
    firsts = concordance.numbered(tables.table("documents").select("doc_id", sentence_no=0)).collect()["line"]
    chosen = np.zeros(concordance.article_count, bool)
    chosen[concordance.article[firsts]] = True
    counted: np.ndarray = tables.whole.once(counted_lines) & chosen[concordance.article]
    standing_in = stand_ins(tables.whole, tables.once(chosen_articles))
    counted[concordance.numbered(standing_in.lazy()).collect()["line"]] = True
    return counted


def _find(tables: Tables, words: list[str]) -> Matches:
    # Polars reads the sentences while Python reads its word lists.
    terms, counted = side_by_side(lambda: terms_of(tables, words), lambda: tables.once(counted_lines))
    concordance = tables.whole.once(Concordance)
    spelt = concordance.spelling([group for term in terms for group in (term.like, term.sought)])
    named = concordance.naming([group for term in terms for group in (term.inner_places, term.entity_ids)])
    in_sentences = np.zeros((len(terms), len(counted)), np.uint8)
    in_articles, in_openings = np.zeros((2, len(terms), concordance.article_count), np.uint8)
    for n, term in enumerate(terms):
        count = 0
        for group, strength in ((2 * n, 1), (2 * n + 1, 2)):
            lines = np.concatenate([spelt[group], named[group]])
            lines = lines[counted[lines]]
            in_sentences[n, lines] = strength
            in_articles[n, concordance.article[lines]] = strength
            in_openings[n, concordance.article[lines[concordance.sentence_no[lines] < OPENING]]] = strength
            count = int(np.count_nonzero(in_sentences[n] == strength)) or count
        term.sentences = count
        term.weight = math.log(1 + (np.count_nonzero(counted) - count + 0.5) / (count + 0.5))
    return Matches(words, terms, concordance, in_sentences, in_articles, in_openings)


def search(tables: Tables, words: str, top: int) -> pl.DataFrame:
    if not tables.settings.get("publish", {}).get("wording", True):
        log.warning("This release leaves the articles' wording out, so only names are found.")
    found = find_terms(tables, words)
    if not found.terms:
        raise RelgramsError(
            'Give a name or a telling word to search for. Put "common words" in double quotes.'
        )
    return cited(tables, best_sentences(found, top))


def cited(tables: Tables, sentences: pl.DataFrame) -> pl.DataFrame:
    return with_sources(tables, sentences).select("text", *SOURCE, "score", "complete", *SENTENCE)


def best_sentences(found: Matches, top: int) -> pl.DataFrame:
    """The `top` sentences. All that have every term, and so are `complete`, come first."""
    terms_in = (found.in_sentences > 0).sum(axis=0, dtype=np.uint8)
    complete = np.flatnonzero((terms_in == len(found.terms)) & (terms_in > 0))
    rows = _reread(found, found.best(complete, max(top, REREAD))).with_columns(complete=True)
    if rows.height < PARTIAL_MATCHES:
        partial = found.best(np.flatnonzero((terms_in < len(found.terms)) & (terms_in > 0)), REREAD)
        rows = pl.concat([rows, _reread(found, partial).with_columns(complete=False)]).head(PARTIAL_MATCHES)
    return rows.head(top).with_columns(pl.col("score").round(4))


def _reread(found: Matches, rows: pl.DataFrame) -> pl.DataFrame:
    """Raise the first sentences' scores by how the terms stand in them."""
    if len(found.terms) < 2:
        return rows
    text = pl.col("text")
    places = [term.found_in(text) for term in found.terms]
    spread = (pl.max_horizontal(places) - pl.min_horizontal(places)).fill_null(USUAL_BYTES)
    typed = r"\W+".join(map(pl.escape_regex, fold(" ".join(found.words)).split()))
    together = text.str.contains(f"(?i){typed}")
    gain = (1 + COMPACT * USUAL_BYTES / (USUAL_BYTES + 3 * spread)) * (
        1 + TOGETHER * together.fill_null(False)
    )
    first = rows.head(REREAD).with_columns(pl.col("score") * gain)
    return pl.concat([first.sort("score", descending=True, maintain_order=True), rows.slice(REREAD)])
